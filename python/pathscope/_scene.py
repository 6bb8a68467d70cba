"""A scene, and the commands that need one."""

from __future__ import annotations

import copy
import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack

from ._build import BuiltScene
from ._commands import Command
from ._errors import Error, kind_of
from ._picture import Picture
from ._sources import Source
from ._types import Definitions, StrPath
from ._words import spell
from .results import AliasResult, CheckResult, FrameResult, NamesResult

if TYPE_CHECKING:
    from .options import AliasOptions, FrameOptions, LintOptions, RenderOptions


class Scene(Source):
    """A scene file or a dictionary, with its definitions. `load` makes one.

    Each call reads the scene again, as a command does. So it sees edits to the file, holds no
    memory between calls, and can be used from several threads or sent to another process.
    """

    __module__ = "pathscope"

    names: NamesResult
    """Its objects, materials, lights and media when it was loaded."""

    def __init__(
        self,
        source: StrPath | Mapping[str, Any],
        definitions: Definitions | None = None,
        *,
        strict: bool = False,
    ) -> None:
        self._built: BuiltScene | None = None
        if isinstance(source, Mapping):
            self._built, self._name = BuiltScene(source), ""
        elif isinstance(source, str | os.PathLike):
            self._name = os.fsdecode(source)
        else:
            raise TypeError(f"a scene is a file, a name or a dictionary, not {kind_of(source)}")
        if self._name.lower().endswith((".jsonl", ".ndjson", ".parquet")):
            raise Error(f"{self._name} is a recording; open it with pathscope.Recording")
        self._folder = os.getcwd() if os.path.isfile(self._name) else None
        self._flags: list[str] = []
        self._told: set[str] = set()
        self._read({"define": definitions, "strict": strict})

    @property
    def path(self) -> str:
        """Its file or its built-in name. That of a dictionary lasts as long as the scene."""
        if self._built is not None:
            return str(self._built.path)
        has_moved = self._folder not in (None, os.getcwd())
        return os.path.join(self._folder or "", self._name) if has_moved else self._name

    def define(self, definitions: Definitions) -> Scene:
        """A copy with further definitions, such as `{"camera.fov": 30}` or a cause's `fix`."""
        scene = copy.copy(self)
        scene._read({"define": definitions})
        return scene

    def render(self, **options: Unpack[RenderOptions]) -> Picture:
        """Renders it to arrays. `size` is (width, height), and `output=` writes files too."""
        if "shard" in options:
            raise TypeError('a shard has no picture; make one with pathscope.run("render", ...)')
        if options.get("frames") and not (options.get("output") or options.get("outputs")):
            raise TypeError('frames needs output=; for one frame, define "animation.frame"')
        command = self._command("render", options)
        picture = command.run(Picture)
        picture._take(command.ending["picture"])
        return picture

    def lint(self, **options: Unpack[LintOptions]) -> CheckResult:
        """Finds mistakes in its geometry, materials and parameters, without rendering it."""
        return self._command("lint", options).run(CheckResult)

    def frame(self, **options: Unpack[FrameOptions]) -> FrameResult:
        """Renders it, and measures dead black, clipping and NaN, with the objects that are black."""
        return self._command("frame", options).run(FrameResult)

    def alias(self, **options: Unpack[AliasOptions]) -> AliasResult:
        """Grades its aliasing and snapping."""
        return self._command("alias", options).run(AliasResult)

    def save(self, path: StrPath) -> None:
        """Writes the dictionary of a scene as a TOML file, with its large arrays beside it."""
        if self._built is None:
            raise Error(f"only a scene from a dictionary can be saved, and this is {self._name}")
        if any(it.startswith("--define=") for it in self._flags):
            raise Error(
                "a scene's definitions cannot be saved; put them into its dictionary, "
                "or save it without them and give them to the command with -D"
            )
        self._built.save(path)

    def __repr__(self) -> str:
        name = "a dictionary" if self._built else repr(self._name)
        return f"<Scene of {name}, with {len(self.names.objects)} objects>"

    def _read(self, options: Mapping[str, object]) -> None:
        """Loads it once, so that its errors and warnings come now."""
        command = self._command("names", {})
        added = spell("names", options, command.scratch)
        command.words += added
        self.names = command.run(NamesResult)
        self._flags, self._told = self._flags + added, self._told | command.said.keys()

    def _command(self, name: str, options: Mapping[str, Any]) -> Command:
        command = Command(name, options)
        # A later definition overrides an earlier one, but a switch may be given only once.
        command.words[:0] = (it for it in self._flags if it not in command.words)
        command.arguments.append(self.path)
        command.told = self._told
        command.built += [self._built] if self._built else []
        return command

    def _add_to_verify(self, command: Command, side: str) -> None:
        own = (it.replace("--define=", f"--define-{side}=", 1) for it in self._flags)
        command.words[:0] = [it for it in own if it not in command.words]
        command.arguments.append(self.path)
        command.told = {*command.told, *self._told}
        command.built += [self._built] if self._built else []


def load(
    source: StrPath | Mapping[str, Any],
    definitions: Definitions | None = None,
    *,
    strict: bool = False,
) -> Scene:
    """Loads a scene file of any format, a built-in scene by its name, or a dictionary.

    A dictionary has the keys of the TOML format, and may hold arrays. `definitions` are those of
    `-D`. With `strict`, whatever would be dropped or approximated is an error and not a warning.
    """
    return Scene(source, definitions, strict=strict)
