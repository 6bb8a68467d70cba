"""Times `alias --frames`, `compare` and `frame` against their targets. Linux only.

python tools/bench/image_metrics.py [--size 1920x1080] [--repeats 5] [--threads 2]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.binaries import example, pathscope_binary
from common.pictures import game_frame, write_picture
from common.process_cost import fastest

# Reads the two files and evaluates them, as `compare` does. Python's own start is not timed.
FLIP_EVALUATOR = """
import json, sys, time, flip_evaluator
wall, cpu = time.perf_counter(), time.process_time()
mean = flip_evaluator.evaluate(*sys.argv[1:], applyMagma=False)[1]
print(json.dumps([time.perf_counter() - wall, time.process_time() - cpu, mean]))
"""


def bench_alias(binary: Path, folder: Path, size: tuple[int, int], repeats: int) -> bool:
    """At most 5 times the time of decoding, within 1 GB."""
    listed = subprocess.check_output([binary, "alias", "--offsets", "--json"])
    for index, (right, down) in enumerate(json.loads(listed)["offsets"]):
        write_picture(folder / f"{index}.png", game_frame(size, right, down))
    decoding = fastest(repeats, example(binary, "decode"), *folder.iterdir())
    grading = fastest(repeats, binary, "alias", "--frames", folder)
    ratio = grading.wall / decoding.wall
    print(f"decoding 16 frames: {decoding}\ngrading them: {grading}")
    print(f"  {ratio:.2f} times the time, {grading.cpu / decoding.cpu:.2f} times the CPU time")
    return ratio <= 5 and grading.megabytes <= 1000


def bench_flip(binary: Path, folder: Path, size: tuple[int, int], repeats: int) -> bool:
    """Within 1% of flip-evaluator, and no slower."""
    pair, met = [game_frame(size, 0, 0), 0.97 * game_frame(size, 0.6, 0.3)], True
    for kind, suffix in [("LDR", "png"), ("HDR", "exr")]:
        paths = [folder / f"{name}.{suffix}" for name in "ab"]
        for path, pixels in zip(paths, pair, strict=True):
            write_picture(path, pixels if kind == "LDR" else 40 * pixels**6)
        ours = fastest(repeats, binary, "compare", "--json", *paths)
        command = [sys.executable, "-c", FLIP_EVALUATOR, *map(str, paths), kind]
        wall, cpu, mean = min(json.loads(subprocess.check_output(command)) for _ in range(repeats))
        found = json.loads(ours.output)["flip"]
        print(f"{kind}-FLIP: {found:.6f} in {ours}")
        print(f"  flip-evaluator: {mean:.6f} in {wall:.3f} s, {cpu:.3f} CPU s")
        met &= abs(found / mean - 1) <= 0.01 and ours.wall <= wall
    return met


def bench_test(binary: Path, folder: Path, size: tuple[int, int], repeats: int) -> bool:
    """`compare --test` takes under a second, whatever the verdict."""
    random, truth, slowest = np.random.default_rng(1), game_frame(size, 0, 0) ** 2, 0.0
    for suffix in ("exr", "png"):
        paths = [folder / f"{name}.{suffix}" for name in "ab"]
        for change, factor in [("none", 1.0), ("3% darker", 0.97)]:
            for path, gain in zip(paths, (1.0, factor), strict=True):
                write_picture(path, gain * truth * random.gamma(16, 1 / 16, (*truth.shape[:2], 1)))
            cost = fastest(repeats, binary, "compare", "--test", *paths)
            print(f"--test on {suffix}, change {change}: {cost}")
            slowest = max(slowest, cost.wall)
    return slowest < 1


def bench_sequence(binary: Path, folder: Path, size: tuple[int, int], repeats: int) -> bool:
    """Each frame adds only its line of results to the memory, which is under 2 kB."""
    small, costs = (size[0] // 4, size[1] // 4), {}
    for index in range(2):
        write_picture(folder / f"{index}.png", game_frame(small, index, 0))
    for count in (200, 5000):
        for index in range(len(os.listdir(folder)), count):
            os.link(folder / f"{index % 2}.png", folder / f"{index}.png")
        costs[count] = fastest(min(repeats, 2), binary, "frame", "--json", folder)
        print(f"frame on {count} frames of {small[0]}x{small[1]}: {costs[count]}")
    return costs[5000].megabytes - costs[200].megabytes < 0.002 * 4800


def main() -> int:
    """Gives 1 if a target is missed."""
    benches = {
        "alias": bench_alias,
        "flip": bench_flip,
        "test": bench_test,
        "sequence": bench_sequence,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--threads", default=str(os.cpu_count()))
    parser.add_argument("--only", choices=benches)
    args = parser.parse_args()
    os.environ["RAYON_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = args.threads
    width, height = map(int, args.size.split("x"))
    binary, missed = pathscope_binary(), []
    for name in [args.only] if args.only else benches:
        with tempfile.TemporaryDirectory() as folder:
            if not benches[name](binary, Path(folder), (width, height), args.repeats):
                missed.append(name)
    print(f"Missed: {', '.join(missed)}" if missed else "All targets are met")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
