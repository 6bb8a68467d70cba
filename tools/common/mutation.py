"""Makes mechanical mutants of a small path tracer in C++, and tabulates what came of them.

Comments give each region of the tracer's logic a family. Every edit of `edits` is made at every
place in those regions, so nobody chooses the bugs. All mutants are compiled into one program, and
the variable MUTANT switches one on.
"""

import os
import random
import re
import subprocess
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from common.cpp_expressions import TOKEN, Node, Parser

FAMILIES = [
    *("camera", "random", "intersection", "normal", "scatter", "refraction"),
    *("light", "mis", "shadow", "roulette", "medium", "film"),
]
SET_ASIDE = ["crashed", "hung", "same picture"]
VERDICTS = ["right family", "wrong family", "no cause", "unnoticed", "refused"]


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


def build(files: Sequence[Path], includes: Path, folder: Path, mutate: bool) -> list[Mutant]:
    """Compiles `main.cpp` of these files to `tracer` in the folder, with every mutant that is valid C++."""
    folder, sources = folder.resolve(), {file.name: file.read_text() for file in files}
    mutants = make_mutants(sources) if mutate else []
    (folder / "switch.h").write_text(SWITCH)
    compiler = [os.environ.get("CXX", "c++"), "-std=c++17", "-w", f"-I{includes}"]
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
    return mutants


@dataclass(frozen=True)
class Outcome:
    mutant: Mutant
    verdict: str
    """One of SET_ASIDE or VERDICTS."""
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.mutant}: {self.verdict}" + (f": {self.detail}" if self.detail else "")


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
