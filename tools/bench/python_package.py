"""Measures the installed Python package: its import, its renders beside the command's, and detectors.

    python tools/bench/python_package.py [SCENE...]

The command is the one that $PATHSCOPE names, which should have the wheel's profile.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import pathscope
from common.binaries import pathscope_binary

SIZE = (256, 192)


def seconds(work: Callable[[], object]) -> tuple[float, float]:
    """On the clock, and of all processors."""

    def now() -> tuple[float, float]:
        both = map(resource.getrusage, [resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN])
        return time.perf_counter(), sum(it.ru_utime + it.ru_stime for it in both)

    before, _, after = now(), work(), now()
    return after[0] - before[0], after[1] - before[1]


def measure_import(turns: int) -> None:
    for line in ["import pathscope", "from pathscope import load"]:
        timed = f"import time; t = time.perf_counter(); {line}; print(time.perf_counter() - t)"
        times = [
            float(subprocess.check_output([sys.executable, "-c", timed])) for _ in range(turns)
        ]
        print(f"{line}: {statistics.median(times):.3f} s")


def measure_render(name: str, spp: int, turns: int) -> None:
    """Both write the same file, so that they do the same work."""
    scene, ratios = pathscope.load(name), []
    with tempfile.TemporaryDirectory() as folder:
        output = os.path.join(folder, "out.png")
        flags = ["--size={}x{}".format(*SIZE), f"--spp={spp}", f"--output={output}"]
        words = [str(pathscope_binary()), "render", name, *flags]
        for _ in range(turns):
            command = seconds(partial(subprocess.run, words, check=True, capture_output=True))
            module = seconds(partial(scene.render, size=SIZE, spp=spp, output=output))
            ratios.append([ours / theirs for ours, theirs in zip(module, command, strict=True)])
    clock, processor = (
        f"{statistics.median(it):.3f} ({min(it):.2f} to {max(it):.2f})"
        for it in zip(*ratios, strict=True)
    )
    print(f"{name}: module / command is {clock} on the clock, and {processor} in CPU time")


def through_floor(batch: pathscope.Batch) -> None:
    inside = (batch.event == "surface_hit") & (batch.object == "floor") & ~batch.front_face
    batch.flag(inside, "A path hit the floor from inside.")


def event_through_floor(event: pathscope.Event) -> None:
    if event.name == "surface_hit" and event.object == "floor" and not event.front_face:
        event.flag("A path hit the floor from inside.")


def measure_detectors(name: str, spp: int, turns: int) -> None:
    """Tracing the paths is part of each time."""
    scene = pathscope.load(name)

    def check(detector: pathscope.Detector, spp: int) -> None:
        scene.check(size=SIZE, spp=spp, detectors=[detector])

    def stream(spp: int) -> None:
        for it in scene.batches(size=SIZE, spp=spp):
            ((it.event == "surface_hit") & (it.object == "floor") & ~it.front_face).sum()

    ways: list[tuple[str, Callable[[int], None], int]] = [
        ("batches()", stream, spp),
        ("on_batch", partial(check, pathscope.on_batch(through_floor)), spp),
        ("on_event", partial(check, pathscope.on_event(event_through_floor)), max(spp // 16, 1)),
    ]
    for title, work, samples in ways:
        events = sum(map(len, scene.batches(size=SIZE, spp=samples))) / 1e6
        times = [seconds(partial(work, samples)) for _ in range(turns)]
        clock, processor = (events / statistics.median(it) for it in zip(*times, strict=True))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(
            f"{name}, {title}: {events:.1f} million events, {clock:.2f} million a second, "
            f"{processor:.2f} million a CPU second; peak so far {peak:.0f} MB"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", default=["cornell", "subsurface"], help="with a floor")
    parser.add_argument("--spp", type=int, default=32)
    parser.add_argument("--turns", type=int, default=7)
    args = parser.parse_args()
    measure_import(args.turns)
    for name in args.scenes:
        measure_render(name, args.spp, args.turns)
    for name in args.scenes:
        measure_detectors(name, args.spp, (args.turns + 1) // 2)


if __name__ == "__main__":
    main()
