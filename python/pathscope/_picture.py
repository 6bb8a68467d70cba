"""The result of a render, with its pixels."""

import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import Error
from ._native import Picture as NativePicture
from ._types import StrPath
from .results import RenderResult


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

    @property
    def _has_layers_to_save(self) -> bool:
        return self._native is not None and bool(self.layers)

    def _take(self, native: NativePicture) -> None:
        shape = (self.height, self.width, 3)
        self._native, self.rgb = native, np.asarray(native.rgb()).reshape(shape)
        alpha = native.alpha()
        self.alpha = None if alpha is None else np.asarray(alpha).reshape(shape[:2])
        self.layers = {name: np.asarray(it).reshape(shape) for name, it in native.layers()}
        self.objects = json.loads(native.object_names() or "[]")

    def __getitem__(self, layer: str) -> NDArray[np.float32]:
        if not isinstance(layer, str):
            raise TypeError("a picture takes the name of a layer; its pixels are in .rgb")
        if layer not in self.layers:
            raise KeyError(f"there is no layer {layer!r}; render with layers=[{layer!r}]")
        return self.layers[layer]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.rgb, dtype) if copy else np.asarray(self.rgb, dtype)

    def __eq__(self, other: object) -> bool:
        """Whether the pixels have the same bits."""
        return isinstance(other, Picture) and self._bits() == other._bits()

    def save(self, path: StrPath) -> None:
        """Writes it as it was rendered: sRGB .png or .jpg, or linear .exr with the layers."""
        if self._native is None:
            raise Error("a copy of a picture has only its arrays; save it where it is rendered")
        self._native.write(path)

    def __str__(self) -> str:
        return f"{self.width}x{self.height} at {self.spp} spp, in {self.render_seconds:.2f} s"

    def _repr_png_(self) -> bytes | None:
        return None if self._native is None else self._native.png()

    def _repr_html_(self) -> None:
        return None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_native": None}

    def _bits(self) -> object:
        layers = {name: pixels.tobytes() for name, pixels in self.layers.items()}
        return self.rgb.shape, self.rgb.tobytes(), layers
