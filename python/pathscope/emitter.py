"""Writes a renderer's paths for `pathscope check --events`. Copy this file; it needs nothing else.

    floor = {"name": "floor", "opaque": True, "closed": True}
    with Recording("events.jsonl", width, height, objects=[floor], spp=spp) as recording:
        with recording.path(x, y, sample) as path:
            path.event("surface_hit", object="floor", front_face=True)
            path.terminal("absorbed")

Threads may share a recording. Vectors may be of any type that can be iterated, such as NumPy's.
MIT OR Apache-2.0.
"""

from __future__ import annotations

import json
import math
import os
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal, TextIO

Reason = Literal["no_hit", "absorbed", "roulette", "max_depth"]


class PathEvents:
    """The events of one sample."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._has_ended = False

    def event(self, name: str, /, **fields: object) -> None:
        """Adds an event. `None` means vacuum for a medium, none for a blocker, and else unknown."""
        self._lines.append(_line({"event": name, **fields}))
        self._has_ended = name == "terminal"

    def terminal(self, reason: Reason, /, **fields: object) -> None:
        """Adds the last event."""
        self.event("terminal", reason=reason, **fields)

    def _text(self) -> str:
        return "".join(self._lines) + ("" if self._has_ended else _line({"event": "unfinished"}))


class Recording:
    """A file of events. The target is a file's name, `-` for standard output, or an open file.

    Other keyword arguments, such as `spp` or `cropped`, go into the header.
    """

    def __init__(
        self,
        target: str | os.PathLike[str] | TextIO,
        width: int,
        height: int,
        objects: Iterable[Mapping[str, object]] = (),
        precision: Literal["f32", "f64"] = "f32",
        **facts: object,
    ) -> None:
        header = {"format": "pathscope-events", "version": 1, "width": width, "height": height}
        line = _line({**header, "precision": precision, "objects": objects, **facts})
        target = sys.stdout if target == "-" else target
        self._owns_file = isinstance(target, (str, os.PathLike))
        self._file: TextIO = (
            open(target, "w", encoding="ascii")  # noqa: SIM115
            if isinstance(target, (str, os.PathLike))
            else target
        )
        self._lock = threading.Lock()
        self._file.write(line)

    @contextmanager
    def path(self, x: int, y: int, sample: int, **fields: object) -> Iterator[PathEvents]:
        """Starts a path, with the fields of its `new` event. The pixel counts from the top left.

        The path is written when the block ends, as unfinished if it has no terminal.
        """
        path = PathEvents()
        path.event("new", pixel=(x, y), sample=sample, **fields)
        try:
            yield path
        finally:
            with self._lock:
                self._file.write(path._text())

    def close(self) -> None:
        self._file.flush()
        if self._owns_file:
            self._file.close()

    def __enter__(self) -> Recording:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        """After an exception the recording is marked as cut off, so that `check` cannot pass it."""
        is_clean_exit = isinstance(error, SystemExit) and not error.code
        if error is not None and not is_clean_exit:
            with self._lock:
                self._file.write(_line({"event": "cut"}))
        self.close()


def _line(fields: Mapping[str, object]) -> str:
    return json.dumps(_plain(fields), separators=(",", ":")) + "\n"


def _plain(value: Any) -> object:
    """The value in JSON's own types. NaN and infinity are the evidence, so they become text."""
    if isinstance(value, float):
        return value if math.isfinite(value) else str(float(value))
    if value is None or isinstance(value, (int, str)):
        return value
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    try:
        items = iter(value)
    except TypeError:
        return _plain(float(value))
    return [_plain(item) for item in items]
