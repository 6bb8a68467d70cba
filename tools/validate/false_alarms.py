"""Counts what `check` reports on scenes that are sound. The exit status is 1 on any defect."""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.binaries import ROOT, pathscope_binary

BUILT_IN = ["cornell", "subsurface", "gallery", "shafts", "nested", "shapes"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=2)
    args = parser.parse_args()
    files = [
        *ROOT.glob("tests/scenes/*.xml"),
        *ROOT.glob("tests/cases/*/clean.xml"),
        *ROOT.glob("tests/cases/placement/*.xml"),
    ]
    scenes, binary = BUILT_IN + sorted(map(str, files)), pathscope_binary()
    samples, defects = 0, Counter[str]()
    advice = Counter[str]()
    for scene in scenes:
        for seed in range(args.seeds):
            command = [
                str(binary),
                "check",
                scene,
                "--size=160x120",
                "--spp=32",
                f"--seed={seed}",
                "--json",
            ]
            result = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
            samples += result["samples"]
            for finding in result["findings"]:
                if finding["severity"] == "defect":
                    defects[f"{finding['detector']} in {scene}"] += finding["count"]
                else:
                    advice[finding["detector"]] += 1
    print(f"{len(scenes)} scenes, {samples:,} samples")
    print(f"Defects: {defects.total() * 1e6 / samples:.3f} in a million samples {dict(defects)}")
    print(f"Findings of advice: {dict(advice)}")
    return int(bool(defects))


if __name__ == "__main__":
    sys.exit(main())
