"""Measures how fast `check --events` reads, and its memory on a recording ten times the size.

The exit status is 1 if JSON Lines are read at under a million events a second, or if the larger
recording takes a tenth more memory than the smaller. The defaults need 4 GB in the temporary folder.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from renderers import pathscope_binary

LEAST_RATE = 1e6
MOST_GROWTH = 1.1


def measure(command: list[str], output: Path) -> tuple[float, float, float]:
    """The wall seconds, CPU seconds and peak megabytes of a command."""
    start = time.perf_counter()
    with output.open("w") as out:
        process = subprocess.Popen(command, stdout=out)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) != 0:
        raise SystemExit(f"{' '.join(command)} failed")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return seconds, usage.ru_utime + usage.ru_stime, megabytes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scene", default="cornell")
    parser.add_argument("--size", default="128x128")
    parser.add_argument("--spp", type=int, default=6, help="of the smaller recording")
    args = parser.parse_args()
    binary, passed = str(pathscope_binary()), True

    print("| format | events | file | written | checked | checked, by CPU time | peak memory |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "output.json"
        for extension in ["jsonl", "parquet"]:
            file, peaks = Path(folder) / f"events.{extension}", []
            for spp in [args.spp, 10 * args.spp]:
                flags = [args.scene, f"--size={args.size}", f"--spp={spp}", "-o", str(file)]
                writing, _, _ = measure([binary, "record", *flags, "--json"], output)
                recorded = json.loads(output.read_text())
                wall, cpu, peak = measure([binary, "check", f"--events={file}", "--json"], output)
                if json.loads(output.read_text())["samples"] != recorded["samples"]:
                    raise SystemExit("the check did not read every sample")
                events, megabytes = recorded["events"], file.stat().st_size / 1e6
                rates = " | ".join(f"{events / s / 1e6:.2f} M/s" for s in [writing, wall, cpu])
                print(
                    f"| {extension} | {events:,} | {megabytes:,.0f} MB | {rates} | {peak:.1f} MB |"
                )
                passed &= extension != "jsonl" or events / wall >= LEAST_RATE
                peaks.append(peak)
                file.unlink()
            passed &= extension != "jsonl" or peaks[1] <= MOST_GROWTH * peaks[0]
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
