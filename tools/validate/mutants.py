"""Measures how often `check` names the right family of a bug, on mutants of a small path tracer.

    python tools/validate/mutants.py --sample 100 --verbose
    python tools/validate/mutants.py --family light --family mis --keep recordings
    python tools/validate/mutants.py --agreement

The tracer is in `mutants/`, where comments give each region of its logic a family. Every edit of
`edits` is made at every place in those regions, so nobody chooses the bugs. All mutants are
compiled into one program, and the variable MUTANT switches one on.

A mutant is set aside if it crashes, hangs, or draws the sound picture up to noise. Pathscope has
no say in that. Some that remain are still lawful renderers, such as one with another field of
view or with more noise, so no checker can notice them all.

The exit status is 1 if the sound tracer gets a defect, or if its estimators disagree.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.binaries import ROOT, pathscope_binary

SOURCES = Path(__file__).resolve().parent / "mutants"
FAMILIES = [
    *("camera", "random", "intersection", "normal", "scatter", "refraction"),
    *("light", "mis", "shadow", "roulette", "medium", "film"),
]
ESTIMATORS = ["mis", "light", "scatter"]

Pixels = NDArray[np.float64]
Finding = dict[str, Any]

# Reading expressions of C++

TOKEN = re.compile(
    r"""//.*|"(?:\\.|[^"\\])*"|\d(?:[eEp][+-]|[\w.])*|\w+(?:::\w+)*|->|<<|>>|&&|\|\||[<>=!]=|\S"""
)
BINARY = ["||", "&&", "^", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"]
PRECEDENCE = {symbol: level for level, group in enumerate(BINARY) for symbol in group.split()}
CLOSING = {"(": ")", "{": "}", "[": "]"}


@dataclass(frozen=True)
class Node:
    """An expression. Its operator is a symbol, or for a call the function's name."""

    kind: str
    start: int
    end: int
    operator: str = ""
    operands: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()


class Parser:
    """Parses one expression, in as much of C++ as the tracer uses."""

    def __init__(self, tokens: Sequence[re.Match[str]], index: int) -> None:
        self.tokens, self.index = tokens, index

    def peek(self) -> str:
        return self.tokens[self.index][0]

    def take(self, expected: str | None = None) -> re.Match[str]:
        token = self.tokens[self.index]
        if expected not in (None, token[0]):
            line = token.string.count("\n", 0, token.start()) + 1
            raise SyntaxError(f"line {line}: expected {expected}, not {token[0]}")
        self.index += 1
        return token

    def expression(self) -> Node:
        condition = self.binary(0)
        if self.peek() != "?":
            return condition
        self.take()
        then = self.expression()
        self.take(":")
        otherwise = self.expression()
        return Node("choice", condition.start, otherwise.end, "?", (condition, then, otherwise))

    def binary(self, level: int) -> Node:
        left = self.unary()
        while PRECEDENCE.get(symbol := self.peek(), -1) >= level:
            self.take()
            right = self.binary(PRECEDENCE[symbol] + 1)
            left = Node("binary", left.start, right.end, symbol, (left, right))
        return left

    def unary(self) -> Node:
        token = self.take()
        start = token.start()
        if token[0] in ("-", "!", "*", "&"):
            operand = self.unary()
            return Node("unary", start, operand.end, token[0], (operand,))
        if token[0] in CLOSING:
            operands, end = self.list_until(CLOSING[token[0]])
            node = Node("group", start, end, token[0], operands)
        else:
            node = Node("atom", start, token.end())
        while self.peek() in (".", "->", *CLOSING):
            symbol = self.take()[0]
            if symbol in CLOSING:
                operands, end = self.list_until(CLOSING[symbol])
                kind = "call" if symbol == "(" and node.kind == "atom" else "other"
                node = Node(kind, start, end, token.string[start : node.end], operands)
            else:
                node = Node("other", start, self.take().end(), symbol, (node,))
        return node

    def list_until(self, closing: str) -> tuple[tuple[Node, ...], int]:
        items: list[Node] = []
        while self.peek() != closing:
            if items:
                self.take(",")
            items.append(self.expression())
        return tuple(items), self.take().end()


def marked_expressions(source: str) -> Iterator[tuple[Node, tuple[str, ...]]]:
    """What marked regions assign, return or test, each with its region's families."""
    families: tuple[str, ...] = ()
    tokens, families_at = [], []
    for token in TOKEN.finditer(source):
        if mark := re.fullmatch(r"// family: (.*)", token[0]):
            families = () if mark[1] == "none" else tuple(mark[1].split(", "))
            if not set(families) <= set(FAMILIES):
                raise SyntaxError(f"unknown family in {token[0]}")
        elif not token[0].startswith("//"):
            tokens.append(token)
            families_at.append(families)
    for index, token in enumerate(tokens):
        if families_at[index] and token[0] in ("=", "return", "if") and tokens[index + 1][0] != ";":
            first = index + (2 if token[0] == "if" else 1)
            node = Parser(tokens, first).expression()
            # A bare list in braces has no type, so it cannot be a branch of the switch.
            for part in node.operands if node.operator == "{" else (node,):
                yield part, families_at[index]


# Making mutants

REPLACEMENTS = {
    **{"*": "/", "/": "*", "+": "-", "-": "+", "&&": "||", "||": "&&", ">>": "<<"},
    **{"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "!=", "!=": "=="},
}
TWINS = {"min": "max", "max": "min", "sin": "cos", "cos": "sin"}


def edits(node: Node, source: str) -> Iterator[str]:
    """Every text that may take the place of this node. The compiler drops those of a wrong type."""
    parts = [source[part.start : part.end] for part in node.operands]
    parts = [
        f"({text})" if part.kind in ("binary", "choice") else text
        for text, part in zip(parts, node.operands, strict=True)
    ]
    operator = node.operator
    if node.kind == "binary":
        left, right = parts
        if operator in REPLACEMENTS:
            yield f"{left} {REPLACEMENTS[operator]} {right}"
        if operator in ("*", "/", "+", "-", "^", ">>", "&&", "||"):
            yield left
        if operator in ("*", "+", "^", "&&", "||"):
            yield right
        if operator in ("/", "-"):
            yield f"{right} {operator} {left}"
    elif node.kind == "unary" and operator in ("-", "!"):
        yield parts[0]
    elif node.kind == "choice":
        condition, then, otherwise = parts
        yield from (f"{condition} ? {otherwise} : {then}", then, otherwise)
    elif node.kind == "call":
        if len(parts) == 1 or operator == "pow":
            yield parts[0]
        if operator in ("min", "max"):
            yield from parts
        elif operator != "dot":
            for first in range(len(parts) - 1):
                swapped = [*parts[:first], parts[first + 1], parts[first], *parts[first + 2 :]]
                yield f"{operator}({', '.join(swapped)})"
        if operator in TWINS:
            yield f"{TWINS[operator]}({', '.join(parts)})"


@dataclass(frozen=True)
class Mutant:
    number: int
    families: tuple[str, ...]
    file: str
    line: int
    before: str
    after: str
    span: tuple[int, int]
    """Where the whole expression is in the file."""
    expression: str
    """The whole expression, with the edit."""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}"
        return f"#{self.number} {'|'.join(self.families)} {place} `{self.before}` -> `{self.after}`"


def read_sources() -> dict[str, str]:
    files = sorted([*SOURCES.glob("*.h"), *SOURCES.glob("*.cpp")])
    return {file.name: file.read_text() for file in files}


def make_mutants(sources: dict[str, str]) -> list[Mutant]:
    mutants: list[Mutant] = []
    for file, source in sources.items():
        for whole, families in marked_expressions(source):
            span = whole.start, whole.end
            seen = {without_brackets(source[whole.start : whole.end])}
            for node in whole.walk():
                line = source.count("\n", 0, node.start) + 1
                before = source[node.start : node.end]
                for after in edits(node, source):
                    text = (
                        f"{source[whole.start : node.start]}({after}){source[node.end : whole.end]}"
                    )
                    if without_brackets(text) not in seen:
                        seen.add(without_brackets(text))
                        number = len(mutants) + 1
                        mutants.append(
                            Mutant(number, families, file, line, before, after, span, text)
                        )
    return mutants


def without_brackets(text: str) -> str:
    """A key by which to drop repeats, since two edits can give the same expression."""
    return re.sub(r"[()\s]", "", text)


SWITCH = """#include <cstdlib>
#include <type_traits>
static const int MUTANT = std::getenv("MUTANT") ? std::atoi(std::getenv("MUTANT")) : 0;
template <class T> static inline T converted(T value) { return value; }
"""


def with_switches(source: str, mutants: Sequence[Mutant]) -> str:
    """Turns each mutated expression into a choice by MUTANT."""
    for start, end in sorted({mutant.span for mutant in mutants}, reverse=True):
        here = [mutant for mutant in mutants if mutant.span == (start, end)]
        sound = f"({source[start:end]})"
        convert = f"converted<std::decay_t<decltype({sound})>>"
        # The line's number lets a compiler's error say which mutant it is about.
        branches = "".join(
            f'\n#line {m.number} "mutant"\nMUTANT == {m.number} ? {convert}({m.expression}) :'
            for m in here
        )
        is_here = f"__builtin_expect(MUTANT >= {here[0].number} && MUTANT <= {here[-1].number}, 0)"
        switch = f'({is_here} ? ({branches}\n#line 1 "sound"\n{sound}) : {sound})'
        source = source[:start] + switch + source[end:]
    return source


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
    """Compiles the tracer into the folder, with every mutant that is valid C++."""
    folder, sources = folder.resolve(), read_sources()
    mutants = make_mutants(sources) if mutate else []
    (folder / "switch.h").write_text(SWITCH)
    compiler = [os.environ.get("CXX", "c++"), "-std=c++17", "-w", f"-I{ROOT / 'emitters'}"]
    compiler += ["-include", "switch.h", "main.cpp"]
    while True:
        for name, source in sources.items():
            (folder / name).write_text(
                with_switches(source, [m for m in mutants if m.file == name])
            )
        trial = subprocess.run(
            [*compiler, "-fsyntax-only"], cwd=folder, capture_output=True, text=True, check=False
        )
        if trial.returncode == 0:
            break
        invalid = set(map(int, re.findall(r"^mutant:(\d+):\d+: error", trial.stderr, re.MULTILINE)))
        valid = [mutant for mutant in mutants if mutant.number not in invalid]
        if len(valid) == len(mutants):
            raise RuntimeError(f"the tracer does not compile:\n{trial.stderr}")
        mutants = valid
    subprocess.run([*compiler, "-O2", "-o", "tracer"], cwd=folder, check=True)
    return Tracer(folder / "tracer", mutants)


# Judging pictures


def blocks(pictures: Pixels, side: int) -> Pixels:
    """The means of square blocks, in each of a stack of pictures."""
    count, height, width, _ = pictures.shape
    shape = count, height // side, side, width // side, side, 3
    return np.asarray(pictures.reshape(shape).mean(axis=(2, 4)))


class Noise:
    """How far sound pictures stray from each other, and so whether another picture is one of them."""

    SEEDS, SPP, MARGIN = 40, 48, 1.2

    def __init__(self, tracer: Tracer, estimator: str) -> None:
        self.tracer, self.frame = tracer, Frame(spp=self.SPP, estimator=estimator)
        start = time.monotonic()
        seeds = range(-self.SEEDS, 0)
        self.sound = np.stack([tracer.picture(0, self.frame, seed) for seed in seeds])
        self.seconds = (time.monotonic() - start) / self.SEEDS
        strays = [
            self.distances(picture, np.delete(self.sound, index, axis=0))
            for index, picture in enumerate(self.sound)
        ]
        self.limits = self.MARGIN * np.max(strays, axis=0)

    @staticmethod
    def distances(picture: Pixels, sound: Pixels) -> Pixels:
        """In standard deviations: the typical and the worst block of each size, and the whole."""
        stack = np.concatenate([picture[None], sound])
        found = []
        for means in [*(blocks(stack, side) for side in (1, 2, 4, 8)), stack.mean(axis=(1, 2))]:
            # A block at a lamp's edge may vary so seldom that no sound picture shows it.
            variance = means[1:].var(axis=0)
            variance = np.maximum(variance, np.median(variance))
            scores = (means[0] - means[1:].mean(axis=0)) / np.sqrt(variance)
            found += [np.sqrt(np.mean(scores**2)), np.abs(scores).max()]
        return np.array(found)

    def timeout(self, frame: Frame) -> float:
        """Far more than a sound picture of that frame takes."""
        samples = frame.width * frame.height * frame.spp
        return 1 + 20 * self.seconds * samples / (self.frame.width * self.frame.height * self.SPP)

    def differs(self, mutant: int, seed: int) -> bool:
        """A near thing must happen twice, since a firefly can do it once."""
        for attempt in range(2):
            picture = self.tracer.picture(
                mutant, self.frame, seed + attempt, self.timeout(self.frame)
            )
            excess = np.max(self.distances(picture, self.sound) / self.limits)
            if not 1 < excess < 3:
                return bool(excess > 1)
        return True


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


# Asking Pathscope

SET_ASIDE = ["crashed", "hung", "same picture"]
VERDICTS = ["right family", "wrong family", "no cause", "unnoticed", "refused"]


class RefusedError(Exception):
    """`check` gave no findings for a recording."""


@dataclass(frozen=True)
class Outcome:
    mutant: Mutant
    verdict: str
    """One of SET_ASIDE or VERDICTS."""
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.mutant}: {self.verdict}" + (f": {self.detail}" if self.detail else "")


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
        self.noise = Noise(tracer, frame.estimator)

    def findings(self, name: str, mutant: int, frame: Frame, seed: int) -> list[Finding]:
        stem = self.folder / (name if self.keep else "recording")
        events, picture = stem.with_suffix(".jsonl"), stem.with_suffix(".ppm")
        # Printing takes many times as long as tracing.
        timeout = 10 * self.noise.timeout(frame)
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


def choose(
    mutants: Sequence[Mutant], families: Sequence[str], sample: int | None, seed: int = 0
) -> list[Mutant]:
    chosen = [mutant for mutant in mutants if mutant.families[0] in families]
    if sample is not None and sample < len(chosen):
        chosen = random.Random(seed).sample(chosen, sample)
    return sorted(chosen, key=lambda mutant: (FAMILIES.index(mutant.families[0]), mutant.number))


def table(outcomes: Sequence[Outcome]) -> str:
    """By family. `mutants` are those that were not set aside."""
    named = VERDICTS[:3]
    columns = {
        "mutants": VERDICTS,
        "noticed": named,
        **{name: [name] for name in [*named, "refused", *SET_ASIDE]},
    }
    lines = ["  ".join([f"{'family':12}", *columns])]
    for family in [*FAMILIES, "all"]:
        counts = Counter(o.verdict for o in outcomes if family in ("all", o.mutant.families[0]))
        if counts:
            cells = [
                f"{sum(counts[name] for name in names):{len(title)}}"
                for title, names in columns.items()
            ]
            lines.append("  ".join([f"{family:12}", *cells]))
    return "\n".join(lines)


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
