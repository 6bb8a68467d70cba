"""Measures of pictures from any renderer, in files or in arrays."""

from __future__ import annotations

import math
import os
from typing import TYPE_CHECKING, Unpack

import numpy as np
from numpy.typing import NDArray

from ._arrays import is_several_images
from ._commands import Command
from ._errors import Error
from ._scene import Scene
from ._types import Image, Images, Integer, StrPath
from .results import AliasResult, ComparedPair, CompareFoldersResult, FrameResult, OffsetsResult

if TYPE_CHECKING:
    from .options import AliasOptions, CompareOptions, FrameOptions


def compare(
    reference: Image | Scene, image: Image, /, **options: Unpack[CompareOptions]
) -> ComparedPair:
    """Measures how far an image is from a reference: MAD, RMSE, relative MSE, PSNR and FLIP.

    With `test=True`, its `verdict` says whether they differ by more than noise, and its `regions`
    where. A scene as the reference is rendered, and implies that test.
    """
    if isinstance(reference, Scene):
        command = reference._command("compare", options)
    else:
        command = Command("compare", options)
        command.arguments.append(command.scratch.image(reference, "reference"))
    command.arguments.append(command.scratch.image(image, "image"))
    result = command.run(ComparedPair)
    _restore_psnr(result)
    return result


def compare_folders(
    references: StrPath, images: StrPath, /, **options: Unpack[CompareOptions]
) -> CompareFoldersResult:
    """Holds each image of a folder to the reference of its name."""
    command = Command("compare", options)
    command.arguments += map(os.fsdecode, [references, images])
    if not any(map(os.path.isdir, command.arguments)):
        raise Error("neither {} nor {} is a folder".format(*command.arguments))
    result = command.run(CompareFoldersResult)
    for pair in result.pairs:
        _restore_psnr(pair)
    return result


def _restore_psnr(pair: ComparedPair) -> None:
    """JSON has null for the infinity of equal images."""
    if vars(pair).get("psnr", 0) is None:
        pair.psnr = math.inf


def frame(images: Images | Scene, **options: Unpack[FrameOptions]) -> FrameResult:
    """Measures dead black, clipping and NaN in an image, and also the motion of a list of them."""
    if isinstance(images, Scene):
        return images.frame(**options)
    if isinstance(images, list | tuple) and not images:
        raise Error("the list of images is empty")
    command = Command("frame", options)
    if isinstance(images, list | tuple) and all(isinstance(it, str | os.PathLike) for it in images):
        command.arguments += [command.scratch.image(it, "") for it in images]
    elif is_several_images(images):
        command.arguments.append(command.scratch.images(images, "images"))
    else:
        command.arguments.append(command.scratch.image(images, "image"))
    return command.run(FrameResult)


def alias(frames: Images | Scene, **options: Unpack[AliasOptions]) -> AliasResult:
    """Grades the aliasing and snapping of frames that were rendered at the `alias_offsets`."""
    if isinstance(frames, Scene):
        return frames.alias(**options)
    return Command("alias", {**options, "frames": frames}).run(AliasResult)


def alias_offsets(phases: Integer = 4) -> NDArray[np.float64]:
    """For each frame that `alias` takes, how far to move every sample right and down, in pixels."""
    command = Command("alias", {"phases": phases})
    command.words.append("--offsets")
    return np.array(command.run(OffsetsResult).offsets)
