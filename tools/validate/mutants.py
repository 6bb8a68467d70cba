"""Measures how often `check` names the right family of a bug, on mutants of a small path tracer.

    python tools/validate/mutants.py --sample 100 --verbose
    python tools/validate/mutants.py --family light --family mis --keep recordings
    python tools/validate/mutants.py --agreement

The tracer is in `mutants/`, and `common/mutation.py` makes the mutants.

A mutant is set aside if it crashes, hangs, or draws the sound picture up to noise. Pathscope has
no say in that. Some that remain are still lawful renderers, such as one with another field of
view or with more noise, so no checker can notice them all.

The exit status is 1 if the sound tracer gets a defect, or if its estimators disagree.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common import mutation
from common.binaries import ROOT, pathscope_binary
from common.mutation import FAMILIES, Mutant, Outcome, choose, table
from common.picture_noise import Noise, Pixels, blocks

SOURCES = Path(__file__).resolve().parent / "mutants"
ESTIMATORS = ["mis", "light", "scatter"]

Finding = dict[str, Any]


@dataclass(frozen=True)
class Frame:
    width: int = 32
    height: int = 24
    spp: int = 16
    estimator: str = "mis"


@dataclass(frozen=True)
class Tracer:
    program: Path
    mutants: list[Mutant]

    def run(
        self, mutant: int, frame: Frame, seed: int, timeout: float | None = None, **files: Path
    ) -> None:
        """Mutant 0 is the sound tracer. Each keyword is a flag that names a file to write."""
        flags = {
            "size": f"{frame.width}x{frame.height}",
            "spp": frame.spp,
            "estimator": frame.estimator,
            "seed": seed,
            **files,
        }
        words = [word for flag, value in flags.items() for word in (f"--{flag}", str(value))]
        subprocess.run(
            [self.program, *words],
            env=os.environ | {"MUTANT": str(mutant)},
            cwd=self.program.parent,
            capture_output=True,
            timeout=timeout,
            check=True,
        )

    def picture(self, mutant: int, frame: Frame, seed: int, timeout: float | None = None) -> Pixels:
        file = self.program.with_name("picture.ppm")
        self.run(mutant, frame, seed, timeout, picture=file)
        values = np.frombuffer(file.read_bytes().split(b"\n", 3)[3], np.uint8)
        return values.reshape(frame.height, frame.width, 3).astype(np.float64)

    def radiance(self, frame: Frame, seed: int) -> Pixels:
        file = self.program.with_name("picture.pfm")
        self.run(0, frame, seed, linear=file)
        values = np.frombuffer(file.read_bytes().split(b"\n", 3)[3], "<f4")
        return values.reshape(frame.height, frame.width, 3)[::-1].astype(np.float64)


def build(folder: Path, mutate: bool = True) -> Tracer:
    files = sorted(SOURCES.iterdir())
    return Tracer(folder / "tracer", mutation.build(files, ROOT / "emitters", folder, mutate))


def estimators_agree(tracer: Tracer, seeds: int = 48, spp: int = 256) -> bool:
    """Compares their unclamped radiance, whole and in blocks, by standard errors over seeds."""
    renders = {
        name: np.stack(
            [
                tracer.radiance(Frame(spp=spp, estimator=name), index * seeds + seed)
                for seed in range(seeds)
            ]
        )
        for index, name in enumerate(ESTIMATORS)
    }

    def scores(first: Pixels, second: Pixels) -> Pixels:
        variance = (first.var(axis=0, ddof=1) + second.var(axis=0, ddof=1)) / seeds
        return np.asarray(np.abs(first.mean(axis=0) - second.mean(axis=0)) / np.sqrt(variance))

    means = {name: pictures.mean(axis=(1, 2, 3)) for name, pictures in renders.items()}
    for name, mean in means.items():
        print(f"{name}: mean radiance {mean.mean():.5f} +- {mean.std(ddof=1) / seeds**0.5:.5f}")
    agree = True
    for first, second in combinations(ESTIMATORS, 2):
        whole = float(scores(means[first], means[second]))
        parts = scores(blocks(renders[first], 4), blocks(renders[second], 4))
        print(
            f"{first} and {second} differ by {whole:.1f} standard errors; blocks by"
            f" {np.sqrt(np.mean(parts**2)):.2f} (RMS; 1 is expected) and at most {parts.max():.1f}"
        )
        agree &= bool(whole < 4 and parts.max() < 5)
    return agree


class RefusedError(Exception):
    """`check` gave no findings for a recording."""


def describe(finding: Finding) -> str:
    code = (finding.get("cause") or {}).get("code", "no cause")
    return f"{finding['severity']} {finding['detector']} [{code}] {finding.get('message', '')}"


def defects(findings: Sequence[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding["severity"] == "defect"]


def verdict(findings: Sequence[Finding], families: Sequence[str]) -> str:
    if not defects(findings):
        return "unnoticed"
    if not (cause := findings[0].get("cause")):
        return "no cause"
    return "right family" if cause["code"].split("/")[0] in families else "wrong family"


class Experiment:
    """Records the tracer and checks the recordings. `keep` is a folder to leave them in."""

    def __init__(
        self,
        tracer: Tracer,
        binary: Path,
        frame: Frame,
        *,
        image: bool = False,
        geometry: bool = False,
        keep: Path | None = None,
    ) -> None:
        self.tracer, self.binary, self.frame = tracer, binary, frame
        self.image, self.geometry, self.keep = image, geometry, keep
        self.folder = keep.resolve() if keep else tracer.program.parent
        self.folder.mkdir(parents=True, exist_ok=True)
        self.model = self.folder / "scene.obj"
        tracer.run(0, Frame(spp=1), 0, geometry=self.model)
        dense = Frame(spp=48, estimator=frame.estimator)
        self.noise = Noise(lambda mutant, seed, limit: tracer.picture(mutant, dense, seed, limit))

    def findings(self, name: str, mutant: int, frame: Frame, seed: int) -> list[Finding]:
        stem = self.folder / (name if self.keep else "recording")
        events, picture = stem.with_suffix(".jsonl"), stem.with_suffix(".ppm")
        # Printing takes many times as long as tracing.
        timeout = 10 * self.noise.timeout * max(1, frame.width * frame.height * frame.spp / 36_000)
        self.tracer.run(mutant, frame, seed, timeout, events=events, picture=picture)
        command = [str(self.binary), "check", "--events", str(events), "--json"]
        command += ["--image", str(picture)] if self.image else []
        command += ["--geometry", str(self.model)] if self.geometry else []
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode not in (0, 1):
            said = " ".join((result.stderr + result.stdout).split())
            raise RefusedError(f"exit status {result.returncode}: {said[:400]}")
        return list(json.loads(result.stdout)["findings"])

    def try_mutant(self, mutant: Mutant, seed: int = 0) -> Outcome:
        try:
            if not self.noise.differs(mutant.number, seed):
                return Outcome(mutant, "same picture")
            name = f"{mutant.families[0]}-{mutant.number}"
            findings = self.findings(name, mutant.number, self.frame, seed)
        except subprocess.CalledProcessError:
            return Outcome(mutant, "crashed")
        except subprocess.TimeoutExpired:
            return Outcome(mutant, "hung")
        except RefusedError as error:
            return Outcome(mutant, "refused", str(error))
        detail = describe(findings[0]) if findings else ""
        return Outcome(mutant, verdict(findings, mutant.families), detail)

    def false_alarms(self, seeds: int) -> list[str]:
        """The defects that the sound tracer gets, with that many seeds for each estimator."""
        alarms = []
        for estimator in ESTIMATORS:
            frame = Frame(self.frame.width, self.frame.height, self.frame.spp, estimator)
            for seed in range(seeds):
                name = f"sound-{estimator}-{seed}"
                found = defects(self.findings(name, 0, frame, seed))
                alarms += [f"{name}: {describe(finding)}" for finding in found]
        return alarms


def natural(text: str) -> int:
    if (number := int(text)) < 0:
        raise ValueError(text)
    return number


def size(text: str) -> tuple[int, int]:
    width, height = map(natural, text.split("x"))
    return width, height


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--family", action="append", choices=FAMILIES, help="only this one; may be repeated")
    add("--sample", type=natural, metavar="N", help="only N mutants, drawn at random")
    add("--mutant", action="append", type=int, metavar="N", help="only this one; may be repeated")
    add("--seed", type=natural, default=0, help="of the sample, and of the mutants' renders")
    add("--sound", type=natural, default=3, metavar="N", help="sound seeds for each estimator")
    add("--size", type=size, default=(32, 24), metavar="WxH", help="of the recordings")
    add("--spp", type=natural, default=8, help="of the recordings")
    add("--estimator", choices=ESTIMATORS, default="mis", help="that the mutants use")
    add("--image", action="store_true", help="give `check` the saved picture too")
    add("--geometry", action="store_true", help="give `check` the scene's model too")
    add("--keep", type=Path, metavar="FOLDER", help="leave the recordings there, about 30 MB each")
    add("--verbose", action="store_true", help="print a line for each mutant")
    add("--agreement", action="store_true", help="only test that the sound estimators agree")
    args = parser.parse_args()
    if 0 in (*args.size, args.spp):
        parser.error("--size and --spp must be positive")
    return args


def main() -> int:
    args = arguments()
    with tempfile.TemporaryDirectory() as folder:
        if args.agreement:
            return int(not estimators_agree(build(Path(folder), mutate=False)))
        binary, tracer = pathscope_binary(), build(Path(folder))
        frame = Frame(args.size[0], args.size[1], args.spp, args.estimator)
        experiment = Experiment(
            tracer, binary, frame, image=args.image, geometry=args.geometry, keep=args.keep
        )
        try:
            alarms = experiment.false_alarms(args.sound)
        except RefusedError as error:
            print(f"check refuses the sound tracer's recording, with {error}", file=sys.stderr)
            return 2
        mutants = [m for m in tracer.mutants if not args.mutant or m.number in args.mutant]
        outcomes = []
        for mutant in choose(mutants, args.family or FAMILIES, args.sample, args.seed):
            outcomes.append(experiment.try_mutant(mutant, args.seed))
            if args.verbose:
                print(outcomes[-1], flush=True)
    print(table(outcomes))
    print(f"Defects in {args.sound * len(ESTIMATORS)} sound recordings: {len(alarms)}")
    for alarm in alarms:
        print(f"  {alarm}")
    return int(bool(alarms))


if __name__ == "__main__":
    sys.exit(main())
