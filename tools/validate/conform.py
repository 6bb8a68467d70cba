"""Measures `pathscope conform` on sound versions and on mutants of the tracer in `plain_tracer/`.

    python tools/validate/conform.py --sound 200
    python tools/validate/conform.py --sample 150 --seed 2 --verbose

A sound run draws each of the tracer's choices, the shapes and the seed at random. A mutant is set
aside if it crashes or hangs on `plain_tracer/room.txt`, or draws it right up to noise. That scene
is none of the suite's.

The exit status is 1 if a sound run fails.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common import mutation
from common.binaries import ROOT, pathscope_binary
from common.mutation import FAMILIES, Mutant, Outcome
from common.picture_noise import Noise, Pixels

HERE = Path(__file__).resolve().parent
SOURCES = [HERE / "mutants/sampling.h", HERE / "mutants/vec.h"]
SOURCES += sorted(file for file in (HERE / "plain_tracer").iterdir() if file.suffix != ".txt")
CHOICES = {
    "ESTIMATOR": ["mis", "light", "scatter"],
    "ROULETTE": ["throughput", "fixed", "none"],
    "DIFFUSE": ["cosine", "uniform"],
    "FRESNEL": ["exact", "schlick"],
    "PICTURE": ["float", "srgb", "gamma-2"],
    "FILTER_RADIUS": ["0", "1", "2"],
    "MAX_DEPTH": ["8", "12", "50"],
}
SHAPES = ["both", "both", "spheres", "triangles"]


def failures(
    binary: Path, tracer: Path, variables: dict[str, str], *flags: str
) -> list[dict[str, Any]]:
    command = [str(binary), "conform", "run", "--json", "--timeout=10", *flags]
    done = subprocess.run(
        [*command, "--", tracer, "{scene}", "{out}"],
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        check=False,
    )
    return [test for test in json.loads(done.stdout)["tests"] if test["status"] == "failed"]


def describe(test: dict[str, Any]) -> str:
    return f"{test['name']} [{(test['cause'] or {}).get('code')}] {test['message']}"


def sound_run(binary: Path, tracer: Path, seed: int) -> str | None:
    """What failed, if anything did."""
    draw = random.Random(seed).choice
    variables = {name: draw(values) for name, values in CHOICES.items()} | {"SEED": str(seed)}
    shapes = f"--shapes={draw(SHAPES)}"
    failed = failures(binary, tracer, variables, shapes)
    words = " ".join(f"{name}={value}" for name, value in variables.items())
    return f"{words} {shapes}: {'; '.join(map(describe, failed))}" if failed else None


def room(tracer: Path, mutant: int, seed: int, timeout: float | None) -> Pixels:
    out = tracer.with_name(f"room-{mutant}")
    variables = os.environ | {"MUTANT": str(mutant), "SEED": str(seed)}
    command = [tracer, HERE / "plain_tracer/room.txt", out]
    subprocess.run(command, env=variables, capture_output=True, timeout=timeout, check=True)
    values = np.frombuffer(out.with_suffix(".ppm").read_bytes().split(b"\n", 3)[3], np.uint8)
    return values.reshape(24, 32, 3).astype(np.float64)


def try_mutant(binary: Path, tracer: Path, noise: Noise, mutant: Mutant) -> Outcome:
    try:
        if not noise.differs(mutant.number, 0):
            return Outcome(mutant, "same picture")
    except subprocess.CalledProcessError:
        return Outcome(mutant, "crashed")
    except subprocess.TimeoutExpired:
        return Outcome(mutant, "hung")
    failed = failures(binary, tracer, {"MUTANT": str(mutant.number)})
    if not failed:
        return Outcome(mutant, "unnoticed")
    if not (cause := failed[0]["cause"]):
        return Outcome(mutant, "no cause", describe(failed[0]))
    is_right = cause["code"].split("/")[0] in mutant.families
    detail = describe(failed[0]) + f" ({len(failed)} failed)"
    return Outcome(mutant, "right family" if is_right else "wrong family", detail)


def build(folder: Path, mutate: bool) -> tuple[Path, Sequence[Mutant]]:
    folder.mkdir()
    return folder / "tracer", mutation.build(SOURCES, ROOT / "examples/conform", folder, mutate)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--sound", type=int, default=0, metavar="N", help="so many sound runs")
    add("--sample", type=int, default=0, metavar="N", help="so many mutants, drawn at random")
    add("--mutant", action="append", type=int, metavar="N", help="only this one; may be repeated")
    add("--seed", type=int, default=0, help="of the sample, and of the first sound run")
    add("--jobs", type=int, default=os.cpu_count(), help="how many to run at once")
    add("--verbose", action="store_true", help="print a line for each mutant")
    args = parser.parse_args()
    if not (args.sound or args.sample or args.mutant):
        parser.error("give --sound, --sample or --mutant")
    binary, alarms = pathscope_binary(), 0
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(args.jobs) as pool:
        if args.sound:
            tracer, _ = build(Path(folder) / "sound", mutate=False)
            seeds = range(args.seed, args.seed + args.sound)
            for alarm in filter(None, pool.map(partial(sound_run, binary, tracer), seeds)):
                print(alarm, flush=True)
                alarms += 1
            print(f"Failures in {args.sound} sound runs: {alarms}")
        if args.sample or args.mutant:
            tracer, mutants = build(Path(folder) / "mutants", mutate=True)
            mutants = [it for it in mutants if not args.mutant or it.number in args.mutant]
            chosen = mutation.choose(mutants, FAMILIES, args.sample or None, args.seed)
            attempt, outcomes = (
                partial(try_mutant, binary, tracer, Noise(partial(room, tracer))),
                [],
            )
            for outcome in pool.map(attempt, chosen):
                outcomes.append(outcome)
                if args.verbose:
                    print(outcome, flush=True)
            print(f"{len(chosen)} of {len(mutants)} mutants\n{mutation.table(outcomes)}")
    return int(alarms > 0)


if __name__ == "__main__":
    sys.exit(main())
