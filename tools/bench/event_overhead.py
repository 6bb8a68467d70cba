"""Counts the instructions that events cost when nobody observes.

It builds a copy of the sources with every `publish` statement cut out, and runs both binaries under
Valgrind's callgrind. The exit status is 1 if events cost 1% or more.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.binaries import ROOT, pathscope_binary

SCENES = ["cornell", "subsurface", "gallery"]
STATEMENT = "self.sink.publish("


def without_events(source: str) -> str:
    while (start := source.find(STATEMENT)) >= 0:
        end, depth = start + len(STATEMENT), 1
        while depth:
            depth += {"(": 1, ")": -1}.get(source[end], 0)
            end += 1
        source = source[:start] + source[end:]
    return source


def build_without_events(folder: Path) -> Path:
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns("target", ".*"))
    removed = 0
    for path in (folder / "crates" / "render").rglob("*.rs"):
        source = path.read_text()
        removed += source.count(STATEMENT)
        path.write_text(without_events(source))
    if removed == 0:
        raise SystemExit(f"found no {STATEMENT!r} to cut out")
    print(f"Cut out {removed} statements.")
    target = ROOT / "target" / "without-events"
    environment = {**os.environ, "CARGO_TARGET_DIR": str(target)}
    subprocess.run(
        ["cargo", "build", "--release"],
        cwd=folder,
        env=environment,
        check=True,
        capture_output=True,
    )
    return target / "release" / "pathscope"


def instructions(binary: Path, scene: str, folder: Path) -> int:
    """Those of 32 samples a pixel. Taking the difference of two runs leaves out loading and saving."""

    def count(spp: int) -> int:
        valgrind = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={folder / 'profile'}"]
        flags = ["--size=48x32", f"--spp={spp}", "--threads=1", "-o", str(folder / "out.png")]
        log = subprocess.run(
            [*valgrind, str(binary), "render", scene, *flags],
            capture_output=True,
            text=True,
            check=True,
        )
        return int(re.findall(r"Collected : (\d+)", log.stderr)[0])

    return count(33) - count(1)


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        binaries = [pathscope_binary(), build_without_events(folder / "sources")]
        costs = []
        for scene in SCENES:
            with_events, without = (instructions(binary, scene, folder) for binary in binaries)
            costs.append(with_events / without - 1)
            print(
                f"{scene}: {with_events:,} instructions with events, {without:,} without: {costs[-1]:+.3%}"
            )
    return int(max(costs) >= 0.01)


if __name__ == "__main__":
    sys.exit(main())
