"""Makes the table and the picture of docs/aliasing.md: the three modes of --aa on one scene.

python tools/bench/antialiasing.py [--picture docs/images/antialiasing.png]
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.binaries import pathscope_binary
from common.renderers import mitsuba

MODES = ["point", "sampled", "fins"]
SCENE = ["shapes", "--shading=preview", "--filter=box"]
SIZE, PICTURE_SIZE, ZOOM = "320x200", "80x50", 4


def ask(binary: Path, command: str, *flags: str | Path) -> Any:
    """The JSON of a command on the scene. A verdict of ALIASED is no failure here."""
    done = subprocess.run([binary, command, *SCENE, *flags, "--json"], stdout=subprocess.PIPE)
    if done.returncode > 1:
        raise SystemExit(done.returncode)
    return json.loads(done.stdout)


def print_table(binary: Path, folder: Path) -> None:
    print(
        "| `--aa` | verdict | `score` | `independent_score` | `alias_rms` | rays a pixel | time |"
    )
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for mode in MODES:
        flags = [f"--aa={mode}", f"--size={SIZE}"]
        grade = ask(binary, "alias", *flags)
        runs = [
            ask(binary, "render", *flags, "--threads=1", "-o", folder / "a.png") for _ in range(9)
        ]
        rays = runs[0]["rays"] / (runs[0]["width"] * runs[0]["height"])
        time = 1000 * min(run["render_seconds"] for run in runs)
        scores = "{score:.2f} | {independent_score:.2f} | {alias_rms:.4f}".format(**grade)
        print(f"| `{mode}` | `{grade['verdict']}` | {scores} | {rays:.2f} | {time:.1f} ms |")
    print(f"\nThe floor is {grade['floor']:.2f}.")


def write_picture(binary: Path, folder: Path, path: Path) -> None:
    """Each mode's frame above its crawl map, enlarged so that the pixels show."""
    columns = []
    for mode in MODES:
        flags = [f"--aa={mode}", f"--size={PICTURE_SIZE}"]
        ask(binary, "render", *flags, "-o", folder / "frame.png")
        ask(binary, "alias", *flags, "--maps", folder)
        files = [folder / "frame.png", folder / "crawl.png"]
        columns.append(np.vstack([np.array(mitsuba().Bitmap(str(file))) for file in files]))
    mitsuba().Bitmap(np.hstack(columns).repeat(ZOOM, 0).repeat(ZOOM, 1)).write(str(path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", type=Path)
    args, binary = parser.parse_args(), pathscope_binary()
    with tempfile.TemporaryDirectory() as folder:
        print_table(binary, Path(folder))
        if args.picture:
            write_picture(binary, Path(folder), args.picture)


if __name__ == "__main__":
    main()
