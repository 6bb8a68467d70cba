"""A Mitsuba BSDF as the routines that `pathscope.validate.material` takes.

    bsdf = mitsuba.load_dict({"type": "roughdielectric", "alpha": 0.3})
    report = pathscope.validate.material(*routines(bsdf), two_sided=True)

It needs an RGB variant. A scalar one is called row by row, which is far slower than a JIT one.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import mitsuba as mi
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Routines(NamedTuple):
    sample: Callable[[Floats, Floats], tuple[Floats, ...]]
    evaluate: Callable[[Floats, Floats], Floats]
    pdf: Callable[[Floats, Floats], Floats]


def routines(bsdf: Any) -> Routines:
    """Those of the BSDF at the middle of its textures."""
    if mi.variant() is None:
        raise ValueError('call mitsuba.set_variant first, as with "llvm_ad_rgb" or "scalar_rgb"')
    if not mi.variant().endswith("_rgb"):
        raise ValueError(f"this needs an RGB variant of Mitsuba, not {mi.variant()}")
    if not isinstance(bsdf, mi.BSDF):
        raise TypeError(f"this takes a BSDF, as mitsuba.load_dict gives, not {type(bsdf).__name__}")
    import drjit

    context, hit = mi.BSDFContext(), drjit.zeros(mi.SurfaceInteraction3f)
    hit.n, hit.uv = mi.Normal3f(0, 0, 1), mi.Point2f(0.5, 0.5)
    hit.sh_frame = mi.Frame3f(mi.Vector3f(1, 0, 0), mi.Vector3f(0, 1, 0), mi.Vector3f(0, 0, 1))
    hit.dp_du, hit.dp_dv = hit.sh_frame.s, hit.sh_frame.t

    def over_rows(routine: Callable[[Any], list[Any]], viewers: Floats, inputs: Floats) -> Floats:
        """A column for each number that the routine gives."""

        def call(viewer: Any, given: Any) -> list[Any]:
            hit.wi = mi.Vector3f(viewer)
            return routine(mi.Vector3f(given))

        if mi.variant().startswith("scalar"):
            return np.array(list(map(call, viewers.tolist(), inputs.tolist())))
        columns = call(*(np.ascontiguousarray(it.T, np.float32) for it in (viewers, inputs)))
        drjit.eval(columns)
        return np.stack([np.broadcast_to(np.array(it), len(viewers)) for it in columns], axis=1)

    def sample_once(random: Any) -> list[Any]:
        it, weight = bsdf.sample(context, hit, random.z, mi.Point2f(random.x, random.y))
        is_delta = mi.has_flag(it.sampled_type, mi.BSDFFlags.Delta)
        return [*it.wo, *weight, drjit.select(is_delta, np.inf, it.pdf), it.eta]

    def sample(viewers: Floats, random: Floats) -> tuple[Floats, ...]:
        rows = over_rows(sample_once, viewers, random)
        return rows[:, :3], rows[:, 3:6], rows[:, 6], rows[:, 7]

    def evaluate(viewers: Floats, lights: Floats) -> Floats:
        return over_rows(lambda light: [*bsdf.eval(context, hit, light)], viewers, lights)

    def pdf(viewers: Floats, lights: Floats) -> Floats:
        return over_rows(lambda light: [bsdf.pdf(context, hit, light)], viewers, lights)

    return Routines(sample, evaluate, pdf)
