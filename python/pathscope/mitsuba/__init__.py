"""Mitsuba 3 under Pathscope's tests. It needs `pip install mitsuba`.

`events` traces a scene with Mitsuba and writes its events, and `bsdf` gives a BSDF's routines to
`pathscope.validate`.
"""
