"""Tests whether Pathscope and Mitsuba 3.9.1 converge to the same picture of Mitsuba XML scenes.

Each renders the scene several times with independent seeds. The mean of the whole frame must agree
within 0.5%, and that of each 8 x 8 block within 2%, in each channel, unless the difference is
within the noise of both sides. The exit status is 1 if any scene differs.
"""

import argparse
import json
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.binaries import pathscope_binary
from common.renderers import Job, Pixels, load_mitsuba, mitsuba, run_mitsuba, run_pathscope

BLOCK = 8
FRAME_TOLERANCE, BLOCK_TOLERANCE = 0.005, 0.02
# In standard errors. There are many blocks, so one of them strays further by chance.
FRAME_NOISE, BLOCK_NOISE = 4.0, 5.0


@dataclass(frozen=True)
class Estimate:
    """Means over independent runs, and their standard errors."""

    mean: Pixels
    error: Pixels

    @staticmethod
    def of(runs: Pixels) -> "Estimate":
        return Estimate(runs.mean(axis=0), runs.std(axis=0, ddof=1) / np.sqrt(len(runs)))


@dataclass(frozen=True)
class Difference:
    """The value that is nearest to failing, or furthest beyond it."""

    index: tuple[int, ...]
    relative: float
    noise: float
    agrees: bool

    def __str__(self) -> str:
        return f"{self.relative:+7.2%} +-{self.noise:6.2%}"


def frame(runs: Pixels) -> Estimate:
    return Estimate.of(runs.mean(axis=(1, 2)))


def blocks(runs: Pixels) -> Estimate:
    count, height, width, _ = runs.shape
    tiled = runs.reshape(count, height // BLOCK, BLOCK, width // BLOCK, BLOCK, 3)
    return Estimate.of(tiled.mean(axis=(2, 4)))


def worst(ours: Estimate, theirs: Estimate, tolerance: float, most_errors: float) -> Difference:
    error = np.hypot(ours.error, theirs.error)
    allowed = np.maximum(tolerance * np.abs(theirs.mean), most_errors * error) + 1e-12
    strain = np.nan_to_num(np.abs(ours.mean - theirs.mean) / allowed, nan=np.inf)
    index = tuple(int(i) for i in np.unravel_index(strain.argmax(), strain.shape))
    scale = max(float(theirs.mean[index]), 1e-12)
    relative = float(ours.mean[index] - theirs.mean[index]) / scale
    return Difference(index, relative, float(error[index]) / scale, bool(strain[index] <= 1))


def judge(ours: Pixels, theirs: Pixels) -> tuple[Difference, Difference]:
    """The worst channel of the frame, and the worst channel of any block."""
    return (
        worst(frame(ours), frame(theirs), FRAME_TOLERANCE, FRAME_NOISE),
        worst(blocks(ours), blocks(theirs), BLOCK_TOLERANCE, BLOCK_NOISE),
    )


def write_reference(path: Path, job: Job, runs: Pixels) -> None:
    """Keeps Mitsuba's side, for the tests that run without it."""

    def rounded(values: Pixels, digits: int) -> list[float]:
        return [float(f"{value:.{digits}g}") for value in values.ravel()]

    parts = {"frame": frame(runs), "blocks": blocks(runs)}
    numbers = {
        k: {"mean": rounded(v.mean, 5), "error": rounded(v.error, 2)} for k, v in parts.items()
    }
    reference = {"size": job.size, "runs": len(runs), "spp": job.spp, **numbers}
    temporary = path.with_suffix(".tmp")
    temporary.write_text(json.dumps(reference, separators=(",", ":")) + "\n")
    temporary.replace(path)


def size(text: str) -> tuple[int, int]:
    width, height = (int(side) for side in text.split("x"))
    if min(width, height) <= 0 or width % BLOCK or height % BLOCK:
        raise argparse.ArgumentTypeError(f"each side must be a multiple of {BLOCK}")
    return width, height


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="+", type=Path, metavar="SCENE.xml")
    parser.add_argument("--size", type=size, default=(64, 48), metavar="WxH")
    parser.add_argument("--runs", type=int, default=12, choices=range(2, 1001), metavar="N")
    parser.add_argument("--spp", type=int, default=64)
    parser.add_argument("-D", dest="define", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--inject", metavar="FAULT", help="give Pathscope a bug, to see it fail")
    parser.add_argument("--save", type=Path, metavar="DIR", help="keep both mean pictures")
    parser.add_argument("--references", type=Path, metavar="DIR", help="keep Mitsuba's statistics")
    return parser.parse_args()


def main() -> int:
    args = arguments()
    binary, mi = pathscope_binary(), mitsuba()
    fault = ["--inject", args.inject] if args.inject else []
    failures = 0
    print(f"{'':8}{'frame':18}{'worst block':18}{'at':8}scene")
    for path in args.scenes:
        job = Job(path, args.size, args.spp, dict(text.split("=", 1) for text in args.define))
        seeds = range(args.runs)
        ours = np.array([run_pathscope(binary, job, f"--seed={s}", *fault)[0] for s in seeds])
        scene = load_mitsuba(mi, job)
        theirs = np.array([run_mitsuba(mi, scene, job.spp, seed) for seed in seeds])

        whole, block = judge(ours, theirs)
        agrees = whole.agrees and block.agrees
        failures += not agrees
        corner = f"{block.index[1] * BLOCK},{block.index[0] * BLOCK}"
        print(
            f"{'agrees' if agrees else 'DIFFERS':8}{whole}  {block}  {corner:8}{path}", flush=True
        )
        if args.references:
            write_reference(args.references / f"{path.stem}.json", job, theirs)
        for name, runs in {"pathscope": ours, "mitsuba": theirs}.items() if args.save else ():
            picture = mi.Bitmap(runs.mean(axis=0).astype(np.float32))
            picture.write(str(args.save / f"{path.parent.name}-{path.stem}-{name}.exr"))
    print(f"{len(args.scenes) - failures} passed, {failures} failed")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
