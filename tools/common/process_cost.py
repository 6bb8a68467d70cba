"""Measures the time and the memory of a process. Linux only."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

# A child starts with its parent's peak of memory, so the parent must be a small one.
MEASURE = """
import json, os, subprocess, sys, time
start, child = time.perf_counter(), subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, text=True)
output = child.stdout.read()
_, status, used = os.wait4(child.pid, 0)
assert os.waitstatus_to_exitcode(status) in (0, 1)
print(json.dumps([time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024, output]))
"""


@dataclass(frozen=True)
class Cost:
    """What one process took, and what it printed."""

    wall: float
    cpu: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.wall:.3f} s, {self.cpu:.3f} CPU s, {self.megabytes:.0f} MB"


def fastest(repeats: int, *command: str | Path) -> Cost:
    """The run with the least wall time."""
    wrapped = [sys.executable, "-S", "-c", MEASURE, *map(str, command)]
    runs = [Cost(*json.loads(subprocess.check_output(wrapped))) for _ in range(repeats)]
    return min(runs, key=lambda cost: cost.wall)
