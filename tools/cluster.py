"""The older path of `python -m pathscope.cluster`. It needs no installed package."""

import sys

import common  # noqa: F401
from pathscope.cluster import *  # noqa: F403
from pathscope.cluster import main

if __name__ == "__main__":
    sys.exit(main())
