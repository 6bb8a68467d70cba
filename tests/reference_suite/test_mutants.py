"""A seeded sample of the mechanical mutants, and the sound tracer that they are made of."""

import os
import subprocess
import sys
from pathlib import Path

TOOL = Path(__file__).parents[2] / "tools/validate/mutants.py"


def test_most_mutants_of_light_transport_get_their_family_and_the_sound_tracer_no_defect(binary):
    families = [f"--family={name}" for name in ["scatter", "refraction", "light", "mis", "shadow"]]
    command = [sys.executable, TOOL, *families, "--sample=24", "--sound=1", "--image", "--geometry"]
    run = subprocess.run(
        command, env=os.environ | {"PATHSCOPE": str(binary)}, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr
    total = next(line for line in run.stdout.splitlines() if line.startswith("all "))
    counted, _, right = map(int, total.split()[1:4])
    assert counted >= 12 and right >= 0.6 * counted, run.stdout
