"""Arrays as files that lose none of their bits, so that they are read as any other input is."""

import os
import pathlib
import re
import shutil
import tempfile
import weakref
from collections.abc import Iterable
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from ._errors import Error, kind_of

_COMMAND = re.compile(r"(\bpathscope [a-z]+ .*)")


def as_numbers(value: object, what: str) -> NDArray[Any]:
    """Whatever NumPy can read as an array of real numbers."""
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise Error(f"{what} is no array: its rows differ in length") from error
    if array.dtype.kind not in "fiub":
        given = array.dtype if isinstance(value, np.ndarray) else kind_of(value)
        raise TypeError(f"{what} must be an array of real numbers, not {given}")
    return array


def as_image(value: object, what: str) -> NDArray[Any]:
    """An array of (height, width, 3), in float32, uint8 or uint16. Alpha is dropped."""
    array = as_numbers(value, what)
    shape = array.shape
    if array.ndim == 2:
        array = array[..., None]
    if array.ndim != 3 or array.shape[2] not in (1, 3, 4) or array.size == 0:
        is_planar = len(shape) == 3 and shape[0] in (1, 3, 4) and array.size > 0
        hint = "; numpy.moveaxis(image, 0, -1) puts the channels last" if is_planar else ""
        raise Error(f"{what} must have the shape (height, width, 3), not {shape}{hint}")
    if array.dtype.kind == "f":
        with np.errstate(over="ignore"):
            array = array.astype(np.float32, copy=False)
    elif array.dtype.kind != "u" or array.dtype.itemsize > 2:
        raise TypeError(
            f"{what} must hold linear floats, or sRGB in uint8 or uint16, not {array.dtype}"
        )
    return np.broadcast_to(array[..., :3], (*shape[:2], 3))


def as_linear(colors: NDArray[Any]) -> NDArray[Any]:
    """uint8 and uint16 are sRGB, and any other type is linear already."""
    if colors.dtype.kind != "u" or colors.dtype.itemsize > 2:
        return colors
    encoded = colors / np.iinfo(colors.dtype).max
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def is_several_images(value: object) -> TypeGuard[Iterable[object]]:
    """A list of files or of arrays, or what NumPy reads with one axis more than an image."""
    if not isinstance(value, list | tuple):
        return hasattr(value, "__array__") and np.asarray(value).ndim == 4
    if not value or any(isinstance(it, str | os.PathLike) for it in value):
        return True
    axes = as_numbers(value[0], "an image").ndim
    return axes > 2 or axes == 2 and hasattr(value[0], "__array__")


def write_image(value: object, what: str, stem: pathlib.Path) -> pathlib.Path:
    """Adds the extension: PFM for floats, and else PPM."""
    image = as_image(value, what)
    height, width, _ = image.shape
    if image.dtype.kind == "f":
        suffix, header, pixels = ".pfm", f"PF\n{width} {height}\n-1\n", image[::-1].astype("<f4")
    else:
        suffix, header = ".ppm", f"P6\n{width} {height}\n{np.iinfo(image.dtype).max}\n"
        pixels = image.astype(image.dtype.newbyteorder(">"))
    return write(stem.with_name(stem.name + suffix), header.encode(), pixels)


def write(path: pathlib.Path, header: bytes, *arrays: NDArray[Any]) -> pathlib.Path:
    with path.open("wb") as file:
        file.write(header)
        for array in arrays:
            file.write(np.ascontiguousarray(array).data)
    return path


class Scratch:
    """A temporary folder, made when it is first needed. Messages call its files by labels."""

    def __init__(self) -> None:
        self._folder: pathlib.Path | None = None
        self._labels: dict[str, str] = {}
        self._is_replayed = False

    @property
    def folder(self) -> pathlib.Path:
        if self._folder is None:
            self._folder = pathlib.Path(tempfile.mkdtemp(prefix="pathscope-"))
            self._finalizer = weakref.finalize(self, _remove, self._folder, os.getpid())
        return self._folder

    def close(self) -> None:
        """Files that a replay command names stay until nothing refers to this."""
        if self._folder is not None and not self._is_replayed:
            self._finalizer()

    def keep(self) -> None:
        """Leaves the files for after this process."""
        if self._folder is not None:
            self._finalizer.detach()

    def is_named_in(self, text: str) -> bool:
        return self._folder is not None and self._folder.name in text

    def __reduce__(self) -> tuple[type["Scratch"], tuple[()]]:
        """A copy owns no files."""
        return Scratch, ()

    def image(self, value: object, label: str) -> str:
        """The file of an image, which may be one already."""
        if isinstance(value, str | os.PathLike):
            return os.fsdecode(value)
        return self._write(value, label, self.folder / f"image-{len(self._labels)}-")

    def images(self, value: object, label: str) -> str:
        """The folder of some images, which may be one already."""
        if isinstance(value, str | os.PathLike):
            return os.fsdecode(value)
        if not isinstance(value, Iterable):
            raise TypeError(f"{label} must be a folder or a list of images, not {kind_of(value)}")
        folder = self.folder / label
        folder.mkdir()
        for index, image in enumerate(value):
            name, stem = f"{label}[{index}]", folder / str(index)
            if isinstance(image, str | os.PathLike):
                try:
                    copy = shutil.copyfile(image, stem.with_suffix(pathlib.Path(image).suffix))
                except OSError as error:
                    raise Error(f"cannot read {os.fsdecode(image)}: {error.strerror}") from None
                self._labels[str(copy)] = os.fsdecode(image)
            else:
                self._write(image, name, stem)
        return self._label(folder, label)

    def relabel(self, text: str) -> str:
        """Puts labels in the place of paths that mean nothing to the caller, except in commands."""
        if not self.is_named_in(text):
            return text
        parts = _COMMAND.split(text)
        self._is_replayed |= any(map(self.is_named_in, parts[1::2]))
        for path, label in self._labels.items():
            parts[::2] = [it.replace(path, label) for it in parts[::2]]
        return "".join(parts)

    def _write(self, image: Any, label: str, stem: pathlib.Path) -> str:
        # A picture's layers, such as its variance, count as they do in its file.
        if hasattr(image, "_write_exr") and image.layers:
            return self._label(image._write_exr(stem.with_suffix(".exr")), label)
        return self._label(write_image(image, label, stem), label)

    def _label(self, path: pathlib.Path, label: str) -> str:
        self._labels[str(path)] = label
        return str(path)


def _remove(folder: pathlib.Path, owner: int) -> None:
    """A forked child must leave its parent's files alone."""
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)
