"""Measures what the detectors cost, and how time grows with threads, samples and pixels.

Each figure is a ratio of the fastest of some turns. Loading is left out. Linux only.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.binaries import pathscope_binary
from common.process_cost import Cost, fastest


def row(binary: Path, scene: Path, side: int, spp: int, turns: int, out: Path) -> str:
    def flags(edge: int = side, samples: int = spp, threads: int = 2) -> list[str]:
        return [f"--size={edge}x{edge}", f"--spp={samples}", f"--threads={threads}", "--json"]

    jobs = {
        "render": ["render", *flags()],
        "check": ["check", *flags()],
        "one thread": ["render", *flags(threads=1)],
        "samples": ["render", *flags(samples=10 * spp)],
        "pixels": ["render", *flags(edge=round(side * 10**0.5))],
    }
    best: dict[str, Cost] = {}
    for turn in range(turns):
        for name, (command, *rest) in list(jobs.items())[: 3 if turn else None]:
            cost = fastest(
                1, binary, command, scene, *rest, *([f"-o{out}"] if command == "render" else [])
            )
            best[name] = min(cost, best.get(name, cost), key=lambda it: it.wall)

    def seconds(name: str) -> float:
        return float(json.loads(best[name].output)["render_seconds"])

    load = best["render"].wall - seconds("render")
    # Ten times the samples take no longer to load, so the idle time that they add is the loop's own.
    idle = [2 * best[name].wall - best[name].cpu for name in ["render", "samples"]]
    serial = max(0.0, idle[1] - idle[0]) / (best["samples"].cpu - best["render"].cpu)
    cells = [
        scene.parent.name or str(scene),
        f"{(best['check'].wall - load) / seconds('render'):.2f}",
        f"{seconds('one thread') / seconds('render'):.2f}",
        f"{serial:.1%}",
        f"{idle[0]:.2f} s",
        f"{seconds('samples') / seconds('render'):.1f}",
        f"{seconds('pixels') / seconds('render'):.1f}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="+", type=Path, metavar="SCENE")
    parser.add_argument("--side", type=int, default=192, help="of the frame, in pixels")
    parser.add_argument("--spp", type=int, default=32)
    parser.add_argument("--turns", type=int, default=3)
    args = parser.parse_args()
    binary = pathscope_binary()
    print(
        "| scene | check / render | 1 thread / 2 | serial share | serial start | 10 x samples | 10 x pixels |"
    )
    print("|" + " --- |" * 7)
    with tempfile.TemporaryDirectory() as folder:
        for scene in args.scenes:
            print(
                row(binary, scene, args.side, args.spp, args.turns, Path(folder) / "out.exr"),
                flush=True,
            )


if __name__ == "__main__":
    main()
