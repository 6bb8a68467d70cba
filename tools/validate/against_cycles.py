"""Measures how close Pathscope's picture of a .blend file is to that of Cycles.

    python tools/validate/against_cycles.py [FILE.blend | NAME]... [--size 128x96] [--spp 256]

A NAME is one of the scenes in common/blender_scenes.py, and the default is all of them. Each is
compared twice: with Cycles' clamp and blurred caustics as the file has them, and without.
"""

import argparse
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import bpy
from common.binaries import pathscope_binary
from common.blender_scenes import SCENES
from common.cycles import Agreement, compare, render_with_cycles


def cells(agreement: Agreement) -> str:
    return f"{agreement.mean_error:+.1%} | {agreement.blocks_within(0.1):.0%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", default=list(SCENES))
    parser.add_argument("--size", default="128x96")
    parser.add_argument("--spp", type=int, default=256)
    parser.add_argument("--keep", type=Path, help="a folder to leave the files and pictures in")
    arguments = parser.parse_args()
    width, height = map(int, arguments.size.split("x"))
    binary, rows = pathscope_binary(), []
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.scenes:
            folder = Path(arguments.keep or scratch, Path(name).stem).resolve()
            folder.mkdir(parents=True, exist_ok=True)
            if name in SCENES:
                SCENES[name](folder)
            else:
                bpy.ops.wm.open_mainfile(filepath=name, use_scripts=False)
            biased = compare(binary, folder, (width, height), arguments.spp, is_biased=True)
            unbiased = replace(biased, cycles=render_with_cycles(folder, is_biased=False))
            rows.append(
                f"| {name} | {cells(biased)} | {cells(unbiased)} | {len(biased.unsupported)} |"
            )
    print("| scene | mean | blocks within 10% | unbiased: mean | blocks | warnings |")
    print("\n".join(rows))


if __name__ == "__main__":
    main()
