"""The older path of `python -m pathscope.cluster`. It needs no installed package."""

from common.moved import run_at_new_path
from pathscope.cluster import *  # noqa: F403

if __name__ == "__main__":
    # Dask sends the main program's functions whole, so that no worker has to import them.
    run_at_new_path("../python/pathscope/cluster.py")
