"""The result of a render, with its pixels."""

import hashlib
import json
import os
import pathlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import as_image, as_linear, as_numbers
from ._errors import Error
from ._exr import write_exr
from ._native import Picture as NativePicture
from ._types import StrPath
from .results import RenderResult

Pixels = NDArray[np.float32]


class Picture(RenderResult):
    """A rendered picture. NumPy takes it for its `rgb`, and a notebook shows it."""

    __module__ = "pathscope"

    rgb: NDArray[np.float32]
    """Linear radiance, of the shape (height, width, 3), from the top left."""
    alpha: NDArray[np.float32] | None
    """With `alpha=True`, of the shape (height, width). `rgb` is then premultiplied."""
    layers: dict[str, NDArray[np.float32]]
    """Those of `layers=` and `lpe=` by name, of the same shape. `picture[name]` gives one."""
    objects: list[str]
    """The names behind the layer `object-id`, if it has that."""
    _native: NativePicture | None = None
    _carried: tuple[dict[str, bytes], bytes]
    """What a copy has in the place of that: the digests of the rendered arrays, and their PNG."""

    def _take(self, native: NativePicture) -> None:
        self._native = native
        self.rgb, self.alpha, self.layers = self._arrays_of(native)
        self.objects = json.loads(native.object_names() or "[]")

    def __getitem__(self, layer: str) -> NDArray[np.float32]:
        if not isinstance(layer, str):
            raise TypeError("a picture takes the name of a layer; its pixels are in .rgb")
        if layer not in self.layers:
            if layer in ("rgb", "alpha"):
                raise KeyError(f"{layer!r} is no layer; it is picture.{layer}")
            raise KeyError(f"there is no layer {layer!r}; render with layers=[{layer!r}]")
        return self.layers[layer]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.rgb, dtype) if copy else np.asarray(self.rgb, dtype)

    def __eq__(self, other: object) -> bool:
        """Whether the pixels have the same bits."""
        return isinstance(other, Picture) and self._digests() == other._digests()

    def save(self, path: StrPath) -> None:
        """Writes sRGB .png or .jpg, or linear .exr with the layers.

        Exposure and tone map are the renderer's, so edited arrays can be saved only as .exr.
        """
        target, is_edited = pathlib.Path(path), self._is_edited()
        if self._native is not None and not is_edited:
            self._native.write(path)
        elif target.suffix.lower() == ".exr":
            self._write_exr(target)
        elif target.suffix.lower() == ".png" and not is_edited:
            target.write_bytes(self._png())
        else:
            kind, ends = ("an edited", ".exr") if is_edited else ("a copied", ".exr or .png")
            raise Error(f"cannot write {os.fspath(path)}: {kind} picture is saved as {ends}")

    def __str__(self) -> str:
        return f"{self.width}x{self.height} at {self.spp} spp, in {self.render_seconds:.2f} s"

    def _repr_png_(self) -> bytes | None:
        return None if self._is_edited() else self._png()

    def _repr_html_(self) -> None:
        return None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_native": None, "_carried": (self._rendered_digests(), self._png())}

    def _arrays_of(self, native: NativePicture) -> tuple[Pixels, Pixels | None, dict[str, Pixels]]:
        shape, alpha = (self.height, self.width, 3), native.alpha()
        return (
            np.asarray(native.rgb()).reshape(shape),
            None if alpha is None else np.asarray(alpha).reshape(shape[:2]),
            {name: np.asarray(it).reshape(shape) for name, it in native.layers()},
        )

    def _png(self) -> bytes:
        return self._carried[1] if self._native is None else self._native.png()

    def _digests(self) -> dict[str, bytes]:
        return _digests(self.rgb, self.alpha, self.layers)

    def _rendered_digests(self) -> dict[str, bytes]:
        native = self._native
        return self._carried[0] if native is None else _digests(*self._arrays_of(native))

    def _is_edited(self) -> bool:
        return self._digests() != self._rendered_digests()

    def _write_exr(self, path: pathlib.Path) -> pathlib.Path:
        """Its arrays as they are now."""
        images = {"": self.rgb} | {f"{name}.": it for name, it in self.layers.items()}
        if "variance" in self.layers:
            # The variance of other pixels could pass a change off as noise.
            now, rendered = self._digests(), self._rendered_digests()
            if now[""] != rendered[""] and now["variance."] == rendered.get("variance."):
                del images["variance."]
        channels = {} if self.alpha is None else {"A": as_numbers(self.alpha, "alpha")}
        for prefix, pixels in images.items():
            linear = as_linear(as_image(pixels, prefix[:-1] or "rgb"))
            channels |= {prefix + name: linear[..., index] for index, name in enumerate("RGB")}
        if len({it.shape for it in channels.values()}) > 1:
            raise Error("the picture's rgb, alpha and layers differ in size; give its .rgb alone")
        names = {"pathscope.objects": json.dumps(self.objects)} if self.objects else {}
        return write_exr(path, channels, names)


def _digests(rgb: Pixels, alpha: Pixels | None, layers: dict[str, Pixels]) -> dict[str, bytes]:
    """By what the names of each array's channels start with."""

    def digest(pixels: Pixels) -> bytes:
        array = np.ascontiguousarray(pixels)
        return f"{array.shape}{array.dtype}".encode() + hashlib.sha256(array.data).digest()

    arrays = {"": rgb, "A": alpha} | {f"{name}.": it for name, it in layers.items()}
    return {name: digest(it) for name, it in arrays.items() if it is not None}
