"""The older path of `python -m pathscope.mitsuba.events`. It needs no installed package."""

import common  # noqa: F401
from pathscope.mitsuba.events import *  # noqa: F403
from pathscope.mitsuba.events import main

if __name__ == "__main__":
    main()
