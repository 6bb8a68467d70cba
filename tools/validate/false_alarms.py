"""Counts what `check` and `lint` report on scenes that are sound: ours, or the given ones.

The exit status is 1 on any defect that is not allowed.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.binaries import ROOT, pathscope_binary

BUILT_IN = ["cornell", "subsurface", "gallery", "shafts", "nested", "shapes"]


@dataclass
class Totals:
    runs: int = 0
    failed_runs: int = 0
    samples: int = 0
    failing: Counter[str] = field(default_factory=Counter)
    allowed: Counter[str] = field(default_factory=Counter)
    tested: Counter[str] = field(default_factory=Counter)

    def add(self, scene: str, result: dict[str, Any]) -> bool:
        """Takes in one run, and says whether it failed."""
        has_failed = False
        for finding in result["findings"]:
            if finding["severity"] == "defect":
                counts = self.allowed if finding["allowed"] else self.failing
                counts[f"{finding['detector']} in {scene}"] += finding["count"]
                has_failed |= not finding["allowed"]
            elif finding["cause"] and finding["cause"]["tested"] and not finding["follows"]:
                self.tested[f"{finding['cause']['code']} on {finding['object']} in {scene}"] += 1
        self.runs += 1
        self.failed_runs += has_failed
        self.samples += result["samples"]
        return has_failed


def own_scenes() -> list[str]:
    patterns = ["scenes/*.xml", "cases/*/clean.xml", "cases/placement/*.xml"]
    files = (file for it in patterns for file in (ROOT / "tests").glob(it))
    # Its solids are inside out on purpose.
    return BUILT_IN + sorted(str(file) for file in files if file.name != "mirrored.xml")


def run(binary: Path, words: list[str]) -> dict[str, Any]:
    done = subprocess.run([binary, *words, "--threads=1", "--json"], capture_output=True, text=True)
    if done.returncode not in (0, 1):
        raise SystemExit(done.stderr)
    result: dict[str, Any] = json.loads(done.stdout)
    return result


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", default=own_scenes())
    parser.add_argument("--seeds", type=int, default=2)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--sizes", nargs="+", default=["160x120"])
    parser.add_argument("--spp", type=int, default=32)
    args = parser.parse_args()
    commands = [["lint", scene] for scene in args.scenes] + [
        ["check", scene, f"--size={size}", f"--spp={args.spp}", f"--seed={seed}"]
        for seed in range(args.first_seed, args.first_seed + args.seeds)
        for size in args.sizes
        for scene in args.scenes
    ]
    totals = Totals()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = pool.map(partial(run, pathscope_binary()), commands)
        for words, result in zip(commands, results, strict=True):
            if totals.add(words[1], result):
                print("Failed:", *words, flush=True)
    print(f"{len(args.scenes)} scenes, {totals.samples:,} samples")
    print(f"{totals.failed_runs} of {totals.runs} runs failed")
    for title, counts in [
        ("Samples of defects that fail", totals.failing),
        ("Samples of defects that are too small to see", totals.allowed),
        ("Advice with a tested cause", totals.tested),
    ]:
        print(f"{title}: {counts.total()}")
        for name, count in counts.most_common():
            print(f"  {count} {name}")
    return int(totals.failed_runs > 0)


if __name__ == "__main__":
    sys.exit(main())
