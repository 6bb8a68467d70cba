"""A dictionary as a TOML scene, so that one reader gives each key its meaning."""

import os
import pathlib
import re
import struct
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _toml
from ._arrays import Scratch, as_linear, as_numbers, write, write_image
from ._errors import Error
from ._types import StrPath

# A larger mesh goes into a binary file, which is read many times as fast.
_MOST_TRIANGLES_AS_TEXT = 10_000
# Each array of a mesh, and the names that PLY has for its columns.
_VERTEX_ARRAYS = {
    "positions": "x y z",
    "normals": "nx ny nz",
    "uvs": "u v",
    "colors": "red green blue",
}
_SCENE = "scene.toml"


class BuiltScene:
    """The files of a dictionary. Each key has a line of its own, so a line names its key."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self.scratch = Scratch()
        self._lines: list[tuple[str, str]] = []
        self._assets: dict[str, str] = {}
        for name, value in fields.items():
            self._add(_toml.key(name), name, value)
        self.path.write_text(self._text(""), encoding="utf-8")

    @property
    def path(self) -> pathlib.Path:
        return self.scratch.folder / _SCENE

    def reword(self, message: str) -> str:
        """Names keys in the place of files and lines that the caller has never seen."""

        def place(found: re.Match[str]) -> str:
            if found[1] != _SCENE:
                return self._assets.get(found[1], found[0])
            return self._lines[int(found[2]) - 1][0] if found[2] else "the scene"

        folder = re.escape(f"{self.scratch.folder}{os.sep}")
        return re.sub(folder + r"([\w-]+\.\w+)(?::(\d+))?", place, message)

    def save(self, path: StrPath) -> None:
        target = pathlib.Path(path)
        if target.suffix.lower() != ".toml":
            raise Error(f"cannot write {target}: its name must end in .toml")
        for name in self._assets:
            content = (self.scratch.folder / name).read_bytes()
            target.with_name(f"{target.stem}-{name}").write_bytes(content)
        target.write_text(self._text(f"{target.stem}-"), encoding="utf-8")

    def __getstate__(self) -> dict[str, Any]:
        """Another process gets the files themselves, since this one may delete them."""
        files = {it.name: it.read_bytes() for it in self.scratch.folder.iterdir()}
        return {"_lines": self._lines, "_assets": self._assets, "files": files}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.scratch, self._lines, self._assets = Scratch(), state["_lines"], state["_assets"]
        for name, content in state["files"].items():
            (self.scratch.folder / name).write_bytes(content)

    def _text(self, prefix: str) -> str:
        renamed = {_toml.value(name): _toml.value(prefix + name) for name in self._assets}
        return "".join(f"{key} = {renamed.get(value, value)}\n" for key, value in self._lines)

    def _add(self, key: str, name: str, value: object) -> None:
        if value is None:
            return
        if isinstance(value, Mapping) and value:
            for inner, item in self._stored(key, name, dict(value)).items():
                self._add(f"{key}.{_toml.key(inner)}", inner, item)
            return
        if isinstance(value, _Asset):
            self._assets[value.path.name] = key.removesuffix(".file")
            value = value.path.name
        elif name == "file" and isinstance(value, str | os.PathLike):
            value = os.path.abspath(value)
        elif hasattr(value, "__array__") and np.asarray(value).ndim > 2:
            raise Error(f'{key}: an image is given as {{"type": "image", "file": array}}')
        try:
            self._lines.append((key, _toml.value(value)))
        except TypeError as error:
            raise TypeError(f"{key}: {error}") from None

    def _stored(self, key: str, name: str, table: dict[str, Any]) -> dict[str, Any]:
        """The table, with its arrays checked, and the large ones in files."""
        stem, kind = self.scratch.folder / str(len(self._assets)), str(table.get("type"))
        if kind == "mesh" and "positions" in table and "triangles" in table:
            return _mesh(key, table, stem)
        if kind in ("image", "environment") and not isinstance(
            table.get("file", ""), str | os.PathLike
        ):
            return table | {"file": _Asset(write_image(table["file"], f"{key}.file", stem))}
        if name in ("density", "albedo_grid") and "values" in table and "size" not in table:
            values = as_numbers(table.pop("values"), f"{key}.values")
            return table | {"file": _Asset(_write_grid(values, key, stem))}
        return table


class _Asset:
    def __init__(self, path: pathlib.Path) -> None:
        self.path = path


def _mesh(key: str, table: dict[str, Any], stem: pathlib.Path) -> dict[str, Any]:
    def rows(name: str, width: int) -> NDArray[Any]:
        array = as_numbers(table[name], f"{key}.{name}")
        if array.shape[1:] != (width,) and not (array.ndim == 1 and array.size % width == 0):
            raise Error(f"{key}.{name} must have the shape (n, {width}), not {array.shape}")
        return array.reshape(-1, width)

    given = [name for name in _VERTEX_ARRAYS if table.get(name) is not None]
    arrays = {name: rows(name, len(_VERTEX_ARRAYS[name].split())) for name in given}
    if "colors" in arrays:
        arrays["colors"] = as_linear(arrays["colors"])
    triangles, count = rows("triangles", 3), len(rows("positions", 3))
    for name, array in arrays.items():
        if len(array) != count:
            raise Error(f"{key}.{name} has {len(array)} rows, but there are {count} positions")
    if not ((triangles >= 0) & (triangles < count) & (triangles % 1 == 0)).all():
        raise Error(f"{key}.triangles must hold indices of positions, from 0 to {count - 1}")
    if len(triangles) <= _MOST_TRIANGLES_AS_TEXT:
        return table | arrays | {"triangles": triangles}
    rest = {name: it for name, it in table.items() if name not in (*_VERTEX_ARRAYS, "triangles")}
    return rest | {"file": _Asset(_write_ply(arrays, triangles, stem))}


def _write_ply(
    arrays: dict[str, NDArray[Any]], triangles: NDArray[Any], stem: pathlib.Path
) -> pathlib.Path:
    if "uvs" in arrays:
        # PLY counts v from the bottom.
        arrays = arrays | {"uvs": arrays["uvs"] * [1.0, -1.0] + [0.0, 1.0]}
    vertices = np.hstack(list(arrays.values())).astype("<f8")
    faces = np.empty(len(triangles), [("count", "u1"), ("corners", "<u4", 3)])
    faces["count"], faces["corners"] = 3, triangles
    header = [
        "ply",
        "format binary_little_endian 1.0",
        f"element vertex {len(vertices)}",
        *(f"property double {it}" for name in arrays for it in _VERTEX_ARRAYS[name].split()),
        f"element face {len(faces)}",
        "property list uchar uint vertex_indices",
        "end_header\n",
    ]
    return write(stem.with_suffix(".ply"), "\n".join(header).encode(), vertices, faces.view("u1"))


def _write_grid(values: NDArray[Any], key: str, stem: pathlib.Path) -> pathlib.Path:
    """In Mitsuba's format."""
    if values.ndim < 3 or values.shape[3:] not in [(), (1,), (3,)] or values.size == 0:
        raise Error(
            f"{key}.values must have the shape (z, y, x) or (z, y, x, 3), not {values.shape}"
        )
    depth, height, width, channels = (*values.shape, 1)[:4]
    header = struct.pack("<4s5i6f", b"VOL\3", 1, width, height, depth, channels, 0, 0, 0, 1, 1, 1)
    return write(stem.with_suffix(".vol"), header, values.astype("<f4"))
