"""Keeps the commands of earlier manuals working."""

import runpy

from common.binaries import ROOT


def run_at_new_path(script: str) -> None:
    """Runs a script of tools/ as the main program, with this one's arguments."""
    runpy.run_path(str(ROOT / "tools" / script), run_name="__main__")
