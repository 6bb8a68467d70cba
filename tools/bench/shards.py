"""Measures what a shard costs besides its samples, and prints a Markdown table.

python tools/bench/shards.py [SCENE] [--shards 1000]
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.binaries import pathscope_binary
from pathscope.cluster import connect


def timed(command: list[str]) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode > 1:
        raise SystemExit(done.stderr)
    return time.perf_counter() - start, done.stdout


def measure(binary: str, job: list[str], count: int, folder: Path) -> str:
    """All that the shards take beyond one run of the same samples is their cost."""
    output = ["-o", str(folder / "out.exr")] if job[0] == "render" else []
    alone, _ = timed([binary, *job, *output, "--json"])
    parts = [folder / str(number) for number in range(1, count + 1)]
    seconds = [
        timed([binary, *job, "--shard", f"{part.name}/{count}", "-o", str(part)])[0]
        for part in parts
    ]
    merging, _ = timed([binary, "merge", *map(str, parts), *output])
    size = statistics.mean(part.stat().st_size for part in parts)
    extra = (sum(seconds) - alone) / count
    return f"| `{job[0]}` | {alone:.1f} | {1e3 * extra:.1f} | {size / 1e3:.0f} | {merging:.2f} |"


def dask_seconds(count: int, size: int) -> float:
    """For tasks that do nothing but return as many bytes as a shard has."""
    with connect(None, 2) as client:
        start = time.perf_counter()
        futures = [client.submit(bytes, size, pure=False) for _ in range(count)]
        for future in futures:
            future.result()
        return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", nargs="?", default="cornell")
    parser.add_argument("--shards", type=int, default=1000)
    parser.add_argument("--size", default="1920x1080")
    parser.add_argument("--spp", default="4")
    args = parser.parse_args()
    binary = str(pathscope_binary())
    scene = [args.scene, "--size", args.size, "--spp", args.spp]

    print("| command | one run, s | extra for each shard, ms | each shard, kB | merge, s |")
    print("| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        for command in ("check", "render"):
            print(measure(binary, [command, *scene], args.shards, Path(scratch)), flush=True)
        size = Path(scratch, "1").stat().st_size
        pixel = ["--crop", "0,0,1,1", "--json", "-o", f"{scratch}/pixel.png"]
        loading = json.loads(timed([binary, "render", *scene, *pixel])[1])["load_seconds"]
    dask = dask_seconds(args.shards, size) / args.shards
    print(f"\nLoading the scene: {1e3 * loading:.1f} ms. Dask: {1e3 * dask:.1f} ms for each shard.")


if __name__ == "__main__":
    main()
