"""Measures how fast `check --events` reads, and its memory on a recording ten times the size.

The exit status is 1 if JSON Lines are read at under a million events a second, or if the larger
recording takes a tenth more memory than the smaller. The defaults need 4 GB in the temporary folder.
Linux only.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.binaries import pathscope_binary
from common.process_cost import fastest

LEAST_RATE = 1e6
MOST_GROWTH = 1.1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scene", default="cornell")
    parser.add_argument("--size", default="128x128")
    parser.add_argument("--spp", type=int, default=6, help="of the smaller recording")
    parser.add_argument("--repeats", type=int, default=3)
    args = parser.parse_args()
    binary, passed = str(pathscope_binary()), True

    print("| format | events | file | written | checked | checked, by CPU time | peak memory |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for extension in ["jsonl", "parquet"]:
            file, peaks = Path(folder) / f"events.{extension}", []
            for spp in [args.spp, 10 * args.spp]:
                flags = [args.scene, f"--size={args.size}", f"--spp={spp}", "-o", str(file)]
                writing = fastest(1, binary, "record", *flags, "--json")
                reading = fastest(args.repeats, binary, "check", f"--events={file}", "--json")
                recorded = json.loads(writing.output)
                if json.loads(reading.output)["samples"] != recorded["samples"]:
                    raise SystemExit("the check did not read every sample")
                events, megabytes = recorded["events"], file.stat().st_size / 1e6
                times = [writing.wall, reading.wall, reading.cpu]
                rates = " | ".join(f"{events / seconds / 1e6:.2f} M/s" for seconds in times)
                peak = f"{reading.megabytes:.1f} MB"
                print(f"| {extension} | {events:,} | {megabytes:,.0f} MB | {rates} | {peak} |")
                passed &= extension != "jsonl" or events / reading.wall >= LEAST_RATE
                peaks.append(reading.megabytes)
                file.unlink()
            passed &= extension != "jsonl" or peaks[1] <= MOST_GROWTH * peaks[0]
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
