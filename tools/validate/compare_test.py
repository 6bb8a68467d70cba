"""Measures the false alarms and the power of `compare --test`.

    python tools/validate/compare_test.py SCENE.xml... --pictures DIR [--first-seed N]

Each Mitsuba scene is rendered at 128x128 and 16 spp by Pathscope and by Mitsuba, with many seeds,
under a box and a Gaussian filter, and once at 4,096 spp. The pictures stay in DIR for the next run.
Every pair of one renderer, scene and filter has the same expectation, so each DIFFERENT among them
is a false alarm. For the power, one picture of a pair is darkened. It exits with 1 above 3 false
alarms in 1,000.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.binaries import pathscope_binary
from common.pictures import write_picture
from common.renderers import Job, Pixels, load_mitsuba, mitsuba

SIDE, SPP, CONVERGED_SPP, PATCH = 128, 16, 4096, 16
SEEDS = {"box": 24, "gaussian": 10}
# So many seeds are averaged into a reference with more samples.
REFERENCE_SEEDS = 16
Pairs = Iterator[tuple[Pixels, Pixels]]


def render(
    scene: Path, renderer: str, pixel_filter: str, spp: int, seeds: range
) -> Iterator[Pixels]:
    """One picture for each seed."""
    mi = mitsuba()
    if renderer == "mitsuba":
        loaded = load_mitsuba(mi, Job(scene, (SIDE, SIDE), spp), pixel_filter=pixel_filter)
        yield from (np.array(mi.render(loaded, spp=spp, seed=seed))[..., :3] for seed in seeds)
        return
    with tempfile.TemporaryDirectory() as folder:
        for seed in seeds:
            flags = [f"--size={SIDE}x{SIDE}", f"--spp={spp}", f"--seed={seed}"]
            flags += [f"--filter={pixel_filter}", "-o", f"{folder}/out.exr"]
            command = [str(pathscope_binary()), "render", str(scene), *flags]
            subprocess.run(command, check=True, capture_output=True)
            yield np.array(mi.Bitmap(f"{folder}/out.exr"))


def encoded(linear: Pixels) -> Pixels:
    """The sRGB curve."""
    shown = linear.clip(0, 1)
    return np.where(shown < 0.0031308, 12.92 * shown, 1.055 * shown ** (1 / 2.4) - 0.055)


def count_different(pairs: Pairs, suffix: str) -> tuple[int, int]:
    """How many of the pairs are called different, and how many there are."""
    with tempfile.TemporaryDirectory() as folder:
        sides = [Path(folder, side) for side in "ab"]
        for index, pair in enumerate(pairs):
            for side, pixels in zip(sides, pair, strict=True):
                side.mkdir(exist_ok=True)
                stored = encoded(pixels) if suffix == "png" else pixels
                write_picture(side / f"{index}.{suffix}", stored)
        command = [str(pathscope_binary()), "compare", *map(str, sides), "--test", "--json"]
        judged = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return sum(pair["verdict"] != "SAME" for pair in judged["pairs"]), len(judged["pairs"])


def equal_counts(seeds: Pixels) -> Pairs:
    return combinations(seeds, 2)


def neighbours(seeds: Pixels) -> Pairs:
    return zip(seeds, np.roll(seeds, 1, axis=0), strict=True)


def against_mean(count: int) -> Callable[[Pixels], Pairs]:
    """Pairs each picture with the mean of so many others."""
    return lambda seeds: (
        (np.roll(seeds, -index - 1, axis=0)[: min(count, len(seeds) - 1)].mean(axis=0), picture)
        for index, picture in enumerate(seeds)
    )


def against_first(seeds: Pixels) -> Pairs:
    return ((seeds[0], picture) for picture in seeds[1:])


def darkened(factor: float, pairs: Callable[[Pixels], Pairs]) -> Callable[[Pixels], Pairs]:
    return lambda seeds: ((first, factor * second) for first, second in pairs(seeds))


def patched(pairs: Callable[[Pixels], Pairs]) -> Callable[[Pixels], Pairs]:
    """Darkens a patch by 30%, at a random place that is lit."""

    def change(seeds: Pixels) -> Pairs:
        random, is_lit = np.random.default_rng(1), seeds.sum(axis=(0, 3)) > 0
        for first, second in pairs(seeds):
            places = (np.s_[y : y + PATCH, x : x + PATCH] for y, x in corners(random))
            changed = second.copy()
            changed[next(place for place in places if is_lit[place].mean() > 0.9)] *= 0.7
            yield first, changed

    return change


def corners(random: np.random.Generator) -> list[tuple[int, int]]:
    return [(y, x) for y, x in random.integers(0, SIDE - PATCH + 1, (1000, 2))]


# Each trial's name, set of pictures, file format and pairs.
SOUND = [
    ("equal spp", "box", "pfm", equal_counts),
    ("Gaussian", "gaussian", "pfm", equal_counts),
    ("8 bits", "box", "png", neighbours),
    ("32 : 16", "box", "pfm", against_mean(2)),
    ("256 : 16", "box", "pfm", against_mean(REFERENCE_SEEDS)),
    ("256 : 16, 8 bits", "box", "png", against_mean(REFERENCE_SEEDS)),
    ("144 : 16, Gaussian", "gaussian", "pfm", against_mean(REFERENCE_SEEDS)),
    ("4096 : 16", "converged", "pfm", against_first),
    ("4096 : 16, 8 bits", "converged", "png", against_first),
]
CHANGED = [
    ("-3%", "box", "pfm", darkened(0.97, neighbours)),
    ("-10%", "box", "pfm", darkened(0.9, neighbours)),
    ("patch", "box", "pfm", patched(equal_counts)),
    ("patch, Gaussian", "gaussian", "pfm", patched(equal_counts)),
    ("-3%, 256 : 16", "box", "pfm", darkened(0.97, against_mean(REFERENCE_SEEDS))),
    ("-10%, 256 : 16", "box", "pfm", darkened(0.9, against_mean(REFERENCE_SEEDS))),
    ("patch, 256 : 16", "box", "pfm", patched(against_mean(REFERENCE_SEEDS))),
    ("-3%, 4096 : 16", "converged", "pfm", darkened(0.97, against_first)),
    ("patch, 4096 : 16", "converged", "pfm", patched(against_first)),
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="+", type=Path)
    parser.add_argument("--pictures", type=Path, required=True)
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    args.pictures.mkdir(parents=True, exist_ok=True)

    def cached(scene: Path, renderer: str, pixel_filter: str, spp: int, seeds: range) -> Pixels:
        name = f"{scene.parent.name}-{renderer}-{pixel_filter}-{spp}-{seeds.start}.npy"
        if not (args.pictures / name).exists():
            np.save(args.pictures / name, list(render(scene, renderer, pixel_filter, spp, seeds)))
        return np.asarray(np.load(args.pictures / name))

    def pictures(scene: Path, renderer: str, kind: str) -> Pixels:
        """Those of a filter, or the converged one followed by those of the box."""
        pixel_filter = "box" if kind == "converged" else kind
        seeds = range(args.first_seed, args.first_seed + SEEDS[pixel_filter])
        noisy = cached(scene, renderer, pixel_filter, SPP, seeds)
        if kind != "converged":
            return noisy
        other_seed = range(seeds.stop, seeds.stop + 1)
        return np.concatenate([cached(scene, renderer, "box", CONVERGED_SPP, other_seed), noisy])

    totals: Counter[str] = Counter()
    for trials in (SOUND, CHANGED):
        print(" | ".join(["DIFFERENT", *(trial[0] for trial in trials)]))
        for scene in args.scenes:
            for renderer in ("pathscope", "mitsuba"):
                counts = [
                    count_different(pairs(pictures(scene, renderer, kind)), suffix)
                    for _, kind, suffix, pairs in trials
                ]
                cells = (f"{different}/{count}" for different, count in counts)
                print(" | ".join([f"{scene.parent.name}, {renderer}", *cells]), flush=True)
                for different, count in counts if trials is SOUND else []:
                    totals.update(alarms=different, pairs=count)
    print(f"{totals['alarms']} false alarms in {totals['pairs']} pairs")
    return int(totals["alarms"] > 0.003 * totals["pairs"])


if __name__ == "__main__":
    sys.exit(main())
