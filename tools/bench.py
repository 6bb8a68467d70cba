"""Measures Pathscope beside both CPU variants of Mitsuba 3.9.1, on the same files and cores.

The renderers take turns, and each one's fastest turn counts. Loading and the JIT's first
compilation are timed apart from rendering. Run it with nothing else busy.
"""

import argparse
import json
import multiprocessing
import os
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from renderers import Job, load_mitsuba, mitsuba, pathscope_binary, run_mitsuba, run_pathscope

VARIANTS = ["scalar_rgb", "llvm_ad_rgb"]


class Timing(NamedTuple):
    """Seconds to load a scene and to render it."""

    load: float
    render: float


def time_pathscope(binary: Path, job: Job) -> Timing:
    _, report = run_pathscope(binary, job)
    return Timing(report["load_seconds"], report["render_seconds"])


def time_mitsuba(variant: str, job: Job) -> Timing:
    mi = mitsuba(variant)
    start = time.perf_counter()
    scene = load_mitsuba(mi, job, merge_meshes=True)
    loaded = time.perf_counter()
    if variant.startswith("llvm"):
        run_mitsuba(mi, scene, job.spp, seed=1)
    warm = time.perf_counter()
    run_mitsuba(mi, scene, job.spp, seed=0)
    return Timing(loaded - start, time.perf_counter() - warm)


def in_fresh_process(variant: str, job: Job) -> Timing:
    """Keeps one variant's threads and caches from touching the next measurement."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(time_mitsuba, variant, job).result()


def frame_of(binary: Path, scene: Path, pixels: int) -> tuple[int, int]:
    """A size with about so many pixels and the shape of the scene's own."""
    command = [str(binary), "trace", str(scene), "--pixel=0,0", "--sample=0", "--jsonl"]
    header = json.loads(
        subprocess.run(command, capture_output=True, check=True).stdout.splitlines()[0]
    )
    scale = (pixels / (header["width"] * header["height"])) ** 0.5
    return round(header["width"] * scale), round(header["height"] * scale)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="+", type=Path, metavar="SCENE.xml")
    parser.add_argument("--pixels", type=int, default=256 * 256)
    parser.add_argument("--spp", type=int, default=32)
    parser.add_argument("--turns", type=int, default=3)
    args = parser.parse_args()
    # Where Debian's libllvm19 puts the library that the JIT needs.
    for library in Path("/usr/lib").glob("*/libLLVM-19.so"):
        os.environ.setdefault("DRJIT_LIBLLVM_PATH", str(library))

    binary = pathscope_binary()
    print("| scene | renderer | million samples/s | Pathscope's ratio | load, s |")
    print("| --- | --- | --- | --- | --- |")
    for scene in args.scenes:
        job = Job(scene, frame_of(binary, scene, args.pixels), args.spp)
        turns = [
            [time_pathscope(binary, job), *(in_fresh_process(v, job) for v in VARIANTS)]
            for _ in range(args.turns)
        ]
        best = [
            Timing(min(t.load for t in own), min(t.render for t in own))
            for own in zip(*turns, strict=True)
        ]
        for name, timing in zip(["Pathscope", *VARIANTS], best, strict=True):
            rate = job.size[0] * job.size[1] * job.spp / timing.render / 1e6
            print(
                f"| {scene.parent.name} | {name} | {rate:.2f} | {timing.render / best[0].render:.2f} | {timing.load:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
