"""A Pathscope scene while it is being written: its tables, its files and what was left out."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Table = dict[str, Any]

# Blender's +z is up, and Pathscope's +y. This is also the turn of Blender's glTF exporter.
TO_Y_UP = np.array([[1.0, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])

SECTIONS = ("materials", "media", "objects", "lights")


class ExportError(Exception):
    """Why there is no scene, in words for the user."""


class Document:
    def __init__(self, path: Path, assets: Path) -> None:
        """`assets` is a folder beside `path`, for the meshes and images."""
        self.path, self.assets = path, assets
        self.top: Table = {"version": 1}
        self.tables: dict[str, Table] = {"render": {}, "camera": {}}
        self.sections: dict[str, dict[str, Table]] = {name: {} for name in SECTIONS}
        # These are sets that keep their order.
        self.unsupported: dict[str, None] = {}
        self.notes: dict[str, None] = {}
        self.written: dict[str, None] = {}
        self.repeats: dict[tuple[str, str], int] = {}

    def warn(self, message: str) -> None:
        """Names something that is dropped or approximated."""
        self.unsupported[message] = None

    def note(self, message: str) -> None:
        self.notes[message] = None

    def add(self, section: str, name: str, table: Table) -> str:
        """Adds a table, and gives the name that it got."""
        unique = name
        while unique in self.sections[section] or (section, unique) == ("media", "vacuum"):
            self.repeats[section, name] = self.repeats.get((section, name), 1) + 1
            unique = f"{name} {self.repeats[section, name]}"
        self.sections[section][unique] = table
        return unique

    def store(self, name: str, suffix: str, content: bytes) -> str:
        """Writes a file whose name depends on its content, and gives its path from the scene."""
        stem = re.sub(r"[^A-Za-z0-9]+", "_", name)[:40]
        file = self.assets / f"{stem}-{hashlib.sha256(content).hexdigest()[:16]}{suffix}"
        if not file.is_file():
            write(file, content)
        relative = f"{self.assets.name}/{file.name}"
        self.written[relative] = None
        return relative

    def save(self) -> None:
        write(self.path, "\n".join([*self.lines(), ""]).encode(errors="replace"))
        self.written[self.path.name] = None

    def lines(self) -> Iterator[str]:
        yield from pairs(self.top)
        headed = [(name, table) for name, table in self.tables.items() if table]
        for section, tables in self.sections.items():
            headed += [(f"{section}.{quoted(name)}", table) for name, table in tables.items()]
        for head, table in headed:
            yield f"\n[{head}]"
            yield from pairs(table)


def write(file: Path, content: bytes) -> None:
    """An interrupted export leaves no half of a file."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f"{file.name}.partial")
    partial.write_bytes(content)
    partial.replace(file)


def quoted(text: str) -> str:
    """A TOML string, which also serves to name something in a message."""
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")


def pairs(table: Table) -> Iterator[str]:
    return (f"{key} = {toml(value)}" for key, value in table.items())


def toml(value: Any) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if isinstance(value, int):
        return str(value)
    if isinstance(value, float | np.floating):
        # So many digits hold any of Blender's numbers.
        return f"{value + 0.0:.9g}"
    if isinstance(value, dict):
        return "{ " + ", ".join(pairs(value)) + " }"
    items = [toml(item) for item in value]
    if isinstance(value[0], dict):
        return "[\n" + "".join(f"    {item},\n" for item in items) + "]"
    return "[" + ", ".join(items) + "]"
