"""Finds the repository, and builds its programs."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def pathscope_binary() -> Path:
    """The binary that $PATHSCOPE names, or else a fresh release build."""
    if "PATHSCOPE" in os.environ:
        return Path(os.environ["PATHSCOPE"])
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    return Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "pathscope"


def example(binary: Path, name: str) -> Path:
    """One of the examples, built with the same profile as the binary."""
    profile = ["--release"] if binary.parent.name == "release" else []
    subprocess.run(["cargo", "build", "-q", "--example", name, *profile], cwd=ROOT, check=True)
    return binary.parent / "examples" / name
