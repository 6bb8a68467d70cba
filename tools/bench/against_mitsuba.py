"""Measures Pathscope beside Mitsuba 3.9.1, in turn, on the same files and cores.

The time to equal error is the time of one picture times its relative variance: each value's
variance over independent seeds, over its squared mean plus 0.01, with the worst 0.1% left out.
The mean is that of all renderers' pictures. Loading and the JIT's compilation are left out, and
learning Pathscope's guide is not. A sampler of Mitsuba's whose picture is wrong does not count. Run
it with nothing else busy. Linux only.
"""

import argparse
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.binaries import example, pathscope_binary
from common.process_cost import fastest
from common.renderers import Job, Pixels, load_mitsuba, mitsuba, run_mitsuba, run_pathscope

PEER = "llvm_ad_rgb"


class Runs(NamedTuple):
    """One renderer's pictures of a scene, and the median seconds of each."""

    load: float
    render: float
    megabytes: float
    pictures: Pixels

    def error_time(self, mean: Pixels) -> float:
        relative = np.sort((self.pictures.var(axis=0, ddof=1) / (mean**2 + 0.01)).ravel())
        return self.render * float(relative[: int(0.999 * relative.size)].mean())

    def agrees_with(self, other: "Runs") -> bool:
        """Whether the frames' means are within 1% of each other, or within noise."""
        ours, theirs = (runs.pictures.mean(axis=(1, 2, 3)) for runs in [self, other])
        error = np.sqrt((ours.var(ddof=1) + theirs.var(ddof=1)) / len(ours))
        return bool(abs(ours.mean() - theirs.mean()) <= max(0.01 * theirs.mean(), 5 * error))


def measure_pathscope(binary: Path, job: Job, seeds: int) -> Runs:
    pictures, reports = zip(
        *(run_pathscope(binary, job, f"--seed={seed}") for seed in range(seeds)), strict=True
    )
    load, render = (
        median(report[key] for report in reports) for key in ["load_seconds", "render_seconds"]
    )
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--size={}x{}".format(*job.size), "--spp=1", "-o", f"{folder}/out.exr"]
        megabytes = fastest(1, binary, "render", job.scene, *flags).megabytes
    return Runs(load, render, megabytes, np.array(pictures))


def peak_megabytes() -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


def run_variant(variant: str, sampler: str, job: Job, seeds: int) -> Runs:
    # What Python and NumPy take is not held against Mitsuba.
    interpreter = peak_megabytes()
    mi = mitsuba(variant)
    start = time.perf_counter()
    scene = load_mitsuba(mi, job, merge_meshes=True, sampler=sampler)
    load = time.perf_counter() - start
    if variant == PEER:
        run_mitsuba(mi, scene, job.spp, seeds)
    pictures, seconds = [], []
    for seed in range(seeds):
        start = time.perf_counter()
        pictures.append(run_mitsuba(mi, scene, job.spp, seed))
        seconds.append(time.perf_counter() - start)
    return Runs(load, median(seconds), peak_megabytes() - interpreter, np.array(pictures))


def measure_mitsuba(variant: str, sampler: str, job: Job, seeds: int) -> Runs:
    """A fresh process keeps one variant's threads and memory from touching the next measurement."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(run_variant, variant, sampler, job, seeds).result()


def frame_of(binary: Path, scene: Path, pixels: int) -> tuple[int, int]:
    """A size with about so many pixels and the shape of the scene's own."""
    command = [str(binary), "trace", str(scene), "--pixel=0,0", "--sample=0", "--jsonl"]
    header = json.loads(
        subprocess.run(command, capture_output=True, check=True).stdout.splitlines()[0]
    )
    scale = (pixels / (header["width"] * header["height"])) ** 0.5
    return round(header["width"] * scale), round(header["height"] * scale)


def compare(binary: Path, job: Job, seeds: int, samplers: list[str]) -> list[float]:
    """Prints a scene's row, and gives Pathscope's ratios."""
    ours = measure_pathscope(binary, job, seeds)
    peer = measure_mitsuba(PEER, "independent", job, seeds)
    others = {"independent": peer} | {
        name: measure_mitsuba(PEER, name, job, seeds) for name in samplers
    }
    wrong = [name for name, runs in others.items() if not runs.agrees_with(peer)]
    others = {name: runs for name, runs in others.items() if name not in wrong}
    scalar = measure_mitsuba("scalar_rgb", "independent", job, 1)
    ceiling = float(fastest(1, example(binary, "traversal"), job.scene, *map(str, job.size)).output)

    mean = np.mean([runs.pictures for runs in [ours, *others.values()]], axis=(0, 1))
    best = min(others, key=lambda name: others[name].error_time(mean))
    ratios = [runs.error_time(mean) / ours.error_time(mean) for runs in [peer, others[best]]]
    ratios += [runs.render / ours.render for runs in [peer, scalar]]
    samples = job.size[0] * job.size[1] * job.spp
    notes = "".join(f"; {name} is wrong" for name in wrong)
    cells = [
        job.scene.parent.name,
        f"{ratios[0]:.2f}",
        f"{ratios[1]:.2f} ({best}{notes})",
        " / ".join(f"{samples / runs.render / 1e6:.2f}" for runs in [ours, peer, scalar]),
        f"{ceiling / 1e6:.2f}",
        " / ".join(f"{runs.load:.2f}" for runs in [ours, scalar]),
        " / ".join(f"{runs.megabytes:.0f}" for runs in [ours, scalar]),
    ]
    print("|", " | ".join(cells), "|", flush=True)
    return ratios


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="+", type=Path, metavar="SCENE.xml")
    parser.add_argument("--pixels", type=int, default=160 * 160)
    parser.add_argument("--spp", type=int, default=64, help="a power of 4, for Mitsuba's samplers")
    parser.add_argument("--seeds", type=int, default=6)
    parser.add_argument(
        "--samplers",
        nargs="*",
        default=["multijitter", "ldsampler"],
        help="Mitsuba's, besides independent",
    )
    args = parser.parse_args()
    # Where Debian's libllvm19 puts the library that the JIT needs.
    for library in Path("/usr/lib").glob("*/libLLVM-19.so"):
        os.environ.setdefault("DRJIT_LIBLLVM_PATH", str(library))

    binary = pathscope_binary()
    columns = [
        "scene",
        "sooner at equal error",
        "against its best sampler",
        "million samples/s: ours / JIT / scalar",
        "our rays alone",
        "load, s: ours / scalar",
        "peak MB: ours / scalar",
    ]
    print("|", " | ".join(columns), "|\n|" + " --- |" * len(columns))
    jobs = (Job(scene, frame_of(binary, scene, args.pixels), args.spp) for scene in args.scenes)
    ratios = [compare(binary, job, args.seeds, args.samplers) for job in jobs]
    means = map(geometric_mean, zip(*ratios, strict=True))
    print(
        "| geometric mean | {:.2f} | {:.2f} | {:.2f} times the JIT, {:.2f} times scalar | | | |".format(
            *means
        )
    )


if __name__ == "__main__":
    main()
