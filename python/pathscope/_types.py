"""The types that several modules' signatures share."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Integer: TypeAlias = int | np.integer[Any]
Integers: TypeAlias = Sequence[Integer] | NDArray[np.integer[Any]]
Number: TypeAlias = float | np.integer[Any] | np.floating[Any]
Numbers: TypeAlias = Sequence[Number] | NDArray[np.integer[Any] | np.floating[Any]]
StrPath: TypeAlias = str | os.PathLike[str]
Image: TypeAlias = StrPath | ArrayLike
"""A file, or an array of (height, width, 3): linear floats, or sRGB in uint8 or uint16."""
Images: TypeAlias = Image | Sequence[Image]
"""A folder, a list of images, or an array of (frames, height, width, 3)."""
Definitions: TypeAlias = Mapping[str, Any] | Sequence[str]
"""What `-D` takes, as in `{"camera.fov": 30}`."""
Progress: TypeAlias = bool | Callable[[str, int, int], object]
"""Whether to show a bar, or a function of the activity, the work done and the work in all."""
