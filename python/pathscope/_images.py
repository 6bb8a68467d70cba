"""Measures of pictures from any renderer, in files or in arrays."""

from __future__ import annotations

import math
import os
from typing import TYPE_CHECKING, Unpack

import numpy as np
from numpy.typing import NDArray

from ._commands import Command
from ._types import Image, Images
from .results import AliasResult, CompareResult, FrameResult, OffsetsResult

if TYPE_CHECKING:
    from .options import AliasOptions, CompareOptions, FrameOptions


def compare(reference: Image, test: Image, **options: Unpack[CompareOptions]) -> CompareResult:
    """Measures how far two images differ: MAD, RMSE, relative MSE, PSNR and FLIP."""
    command = Command("compare", options)
    command.arguments.append(command.scratch.image(reference, "reference"))
    command.arguments.append(command.scratch.image(test, "test"))
    result = command.run(CompareResult)
    # JSON has no infinity.
    if getattr(result, "psnr", 0) is None:
        result.psnr = math.inf
    return result


def frame(images: Images, **options: Unpack[FrameOptions]) -> FrameResult:
    """Measures dead black, clipping and NaN in an image, and also the motion of a list of them."""
    command = Command("frame", options)
    is_list = isinstance(images, list | tuple)
    if isinstance(images, list | tuple) and all(isinstance(it, str | os.PathLike) for it in images):
        command.arguments += [command.scratch.image(it, "") for it in images]
    elif is_list or hasattr(images, "__array__") and np.asarray(images).ndim == 4:
        command.arguments.append(command.scratch.images(images, "images"))
    else:
        command.arguments.append(command.scratch.image(images, "image"))
    return command.run(FrameResult)


def alias(frames: Images, **options: Unpack[AliasOptions]) -> AliasResult:
    """Grades the aliasing and snapping of frames that were rendered at the `alias_offsets`."""
    return Command("alias", {**options, "frames": frames}).run(AliasResult)


def alias_offsets(phases: int = 4) -> NDArray[np.float64]:
    """For each frame that `alias` takes, how far to move every sample right and down, in pixels."""
    command = Command("alias", {"phases": phases})
    command.words.append("--offsets")
    return np.array(command.run(OffsetsResult).offsets)
