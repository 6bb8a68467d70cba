"""Renders the open Blender scene with Cycles and with Pathscope, and compares them. It needs bpy."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.float32]

BLOCK = 8
# A block that is darker than this share of the frame's mean is judged as if it were that bright.
DARKEST = 0.01


@dataclass
class Agreement:
    cycles: Pixels
    ours: Pixels
    unsupported: list[str]

    @property
    def mean_error(self) -> float:
        """That of the worst channel, as a share."""
        ours, theirs = self.ours.mean(axis=(0, 1)), self.cycles.mean(axis=(0, 1))
        errors = (ours - theirs) / np.maximum(theirs, DARKEST * theirs.mean())
        return float(max(errors, key=abs))

    @property
    def block_errors(self) -> Pixels:
        """Those of each block's worst channel."""
        ours, theirs = blocks(self.ours), blocks(self.cycles)
        errors: Pixels = np.abs(ours - theirs) / np.maximum(theirs, DARKEST * theirs.mean())
        worst: Pixels = errors.max(axis=-1)
        return worst

    def blocks_within(self, error: float) -> float:
        return float(np.mean(self.block_errors <= error))


def blocks(pixels: Pixels) -> Pixels:
    rows, columns = len(pixels) // BLOCK, pixels.shape[1] // BLOCK
    whole = pixels[: rows * BLOCK, : columns * BLOCK].reshape(rows, BLOCK, columns, BLOCK, 3)
    means: Pixels = whole.mean(axis=(1, 3))
    return means


def read_picture(path: Path) -> Pixels:
    """RGB rows from the bottom."""
    image = bpy.data.images.load(str(path))
    pixels = np.empty((image.size[1], image.size[0], 4), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    bpy.data.images.remove(image)
    return pixels[..., :3]


def run_pathscope(binary: Path, folder: Path, *words: Any, **variables: str) -> Any:
    """This Python serves as Blender, and the cache is in `folder`."""
    variables = {
        "PATHSCOPE_BLENDER": sys.executable,
        "PATHSCOPE_CACHE": f"{folder}/cache",
    } | variables
    command = [str(binary.resolve()), *map(str, words)]
    return subprocess.run(
        command, cwd=folder, env=os.environ | variables, capture_output=True, text=True, check=False
    )


def render_with_cycles(folder: Path, is_biased: bool) -> Pixels:
    """Unless it `is_biased`, Cycles stops clamping samples and blurring caustics."""
    render, cycles = bpy.context.scene.render, bpy.context.scene.cycles
    if not is_biased:
        cycles.sample_clamp_direct = cycles.sample_clamp_indirect = cycles.blur_glossy = 0
    render.engine, render.filepath = "CYCLES", str(folder / "cycles.exr")
    render.image_settings.file_format = "OPEN_EXR"
    render.use_compositing = cycles.use_denoising = False
    bpy.ops.render.render(write_still=True)
    return read_picture(folder / "cycles.exr")


def compare(
    binary: Path, folder: Path, size: tuple[int, int], spp: int, is_biased: bool = False
) -> Agreement:
    render, cycles = bpy.context.scene.render, bpy.context.scene.cycles
    render.resolution_x, render.resolution_y, render.resolution_percentage = *size, 100
    cycles.samples, cycles.use_adaptive_sampling = spp, False
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "scene.blend"))
    ended = run_pathscope(binary, folder, "render", "scene.blend", "-o", "ours.exr", "--json")
    if ended.returncode:
        raise RuntimeError(ended.stderr)
    ours, unsupported = read_picture(folder / "ours.exr"), json.loads(ended.stdout)["unsupported"]
    return Agreement(render_with_cycles(folder, is_biased), ours, unsupported)
