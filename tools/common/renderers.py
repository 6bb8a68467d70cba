"""Runs Pathscope and Mitsuba on the same scene file."""

import json
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pathscope.mitsuba.loading import load_scene
from pathscope.mitsuba.loading import mitsuba as mitsuba

Pixels = NDArray[np.float64]


@dataclass(frozen=True)
class Job:
    """A scene, and how both renderers are to render it. The filter is a box by default."""

    scene: Path
    size: tuple[int, int]
    spp: int
    definitions: dict[str, str] = field(default_factory=dict)


def run_pathscope(binary: Path, job: Job, *flags: str) -> tuple[Pixels, dict[str, Any]]:
    """The picture, and what `render --json` says about it."""
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "out.exr"
        command = [str(binary), "render", str(job.scene), "--json", "--filter", "box"]
        command += ["--size", "{}x{}".format(*job.size), "--spp", str(job.spp), "-o", str(output)]
        command += [f"-D{name}={value}" for name, value in job.definitions.items()]
        done = subprocess.run([*command, *flags], capture_output=True, text=True, check=False)
        if done.returncode != 0:
            raise SystemExit(done.stderr.strip())
        import mitsuba as mi

        return np.array(mi.Bitmap(str(output)), dtype=np.float64), json.loads(done.stdout)


def load_mitsuba(
    mi: Any,
    job: Job,
    merge_meshes: bool = False,
    sampler: str = "independent",
    pixel_filter: str = "box",
) -> Any:
    """The job's scene, as Mitsuba holds it."""
    return load_scene(
        mi, job.scene, job.size, job.spp, job.definitions, merge_meshes, sampler, pixel_filter
    )


def run_mitsuba(mi: Any, scene: Any, spp: int, seed: int) -> Pixels:
    """One picture of a loaded scene."""
    return np.array(mi.render(scene, spp=spp, seed=seed), dtype=np.float64)[..., :3]
