"""Runs Pathscope and Mitsuba on the same scene file."""

import json
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.float64]


@dataclass(frozen=True)
class Job:
    """A scene, and how both renderers are to render it. The filter is a box by default."""

    scene: Path
    size: tuple[int, int]
    spp: int
    definitions: dict[str, str] = field(default_factory=dict)


def mitsuba(variant: str = "scalar_rgb") -> Any:
    """The Mitsuba module, set to a variant."""
    import mitsuba as mi

    mi.set_variant(variant)
    mi.set_log_level(mi.LogLevel.Error)
    return mi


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
    """The scene, with a float32 film of the job's size and this sampler.

    Merging meshes is Mitsuba's default, but it fails on those whose normals are flipped.
    """
    resolver = mi.FileResolver()
    resolver.prepend(str(job.scene.resolve().parent))
    resolver.append(str(Path(mi.__file__).parent))
    mi.set_file_resolver(resolver)
    config = mi.parser.ParserConfig(mi.variant())
    config.merge_meshes = merge_meshes
    state = mi.parser.parse_file(config, str(job.scene), **job.definitions)
    mi.parser.transform_all(config, state)
    film = {"type": "hdrfilm", "width": job.size[0], "height": job.size[1]}
    film |= {"component_format": "float32", "rfilter": {"type": pixel_filter}}
    replacements = {
        mi.ObjectType.Film: film,
        mi.ObjectType.Sampler: {"type": sampler, "sample_count": job.spp},
    }
    for node in state.nodes:
        if node.type == mi.ObjectType.Sensor:
            for name, value in list(node.props.items()):
                is_child = isinstance(value, mi.Properties.ResolvedReference)
                if is_child and state.nodes[value.index()].type in replacements:
                    del node.props[name]
            for kind, plugin in replacements.items():
                node.props[kind.name.lower()] = mi.load_dict(plugin)
    scene = mi.parser.instantiate(config, state)
    if scene.integrator() is None:
        raise SystemExit(f"{job.scene}: Mitsuba needs an <integrator>")
    return scene


def run_mitsuba(mi: Any, scene: Any, spp: int, seed: int) -> Pixels:
    """One picture of a loaded scene."""
    return np.array(mi.render(scene, spp=spp, seed=seed), dtype=np.float64)[..., :3]
