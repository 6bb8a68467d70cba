"""Tests a renderer that is a Python function."""

from __future__ import annotations

import os
import pathlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Unpack

from numpy.typing import ArrayLike

from . import _native
from ._arrays import write_image
from ._commands import Command
from ._errors import Error, kind_of
from ._types import StrPath
from .results import ConformResult

if TYPE_CHECKING:
    from .options import ConformOptions


@dataclass(frozen=True)
class ConformScene:
    """One scene of `conform`. It can be opened, or given to `load`, as its path can."""

    name: str
    """That of its test."""
    path: pathlib.Path
    """Its file, in the format that was asked for."""
    width: int
    height: int
    spp: int

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def statements(self) -> list[list[Any]]:
        """The lines of the plain format, such as `["sphere", 0.0, 0.0, 0.0, 1.0, "glass", 1.5]`."""
        if self.path.suffix != ".txt":
            raise Error(f'only format="plain" has statements; read scene.path, {self.path.name}')
        lines = map(str.split, self.path.read_text().splitlines())
        return [[it if it.isalpha() else float(it) for it in line] for line in lines if line]

    def __fspath__(self) -> str:
        return str(self.path)


def conform(
    renderer: Callable[[ConformScene], ArrayLike] | Sequence[StrPath],
    **options: Unpack[ConformOptions],
) -> ConformResult:
    """Finds the bug in a renderer from its pictures of small scenes with known answers.

    The renderer is a function from a scene to an array of (height, width, 3). It raises
    `NotImplementedError` for a feature that it lacks, and any other exception ends the run. It may
    also be the words of a command, as `pathscope conform run` takes them.
    """
    command = Command("conform run", options)
    if isinstance(renderer, list | tuple):
        command.arguments += map(os.fsdecode, renderer)
        return command.run(ConformResult)
    if not callable(renderer):
        raise TypeError(f"the renderer is a function or a list of words, not {kind_of(renderer)}")
    if options.get("timeout") is not None:
        raise TypeError("timeout is for a command; a function cannot be stopped from outside")

    def answer(call: _native.Call, asked: tuple[str, str, int, int, int]) -> None:
        path, out = map(pathlib.Path, asked[:2])
        scene = ConformScene(out.name, path, *asked[2:])
        try:
            write_image(renderer(scene), "the renderer's picture", out)
        except NotImplementedError as lack:
            call.reply_rendered(f" It said: {lack}" if str(lack) else "")
        except Exception as error:
            error.add_note(f"in the test {scene.name}")
            raise
        else:
            call.reply_rendered(None)

    command.arguments.append("FUNCTION")
    command.additions["calls_back"] = True
    return command.run(ConformResult, answer)
