"""Arrays as an OpenEXR file with layers, for pixels that the renderer no longer has."""

import pathlib
import struct
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import write

_MAGIC = 20000630
_VERSION_WITH_LONG_NAMES = 0x402
_FLOAT = 2


def write_exr(
    path: pathlib.Path, channels: Mapping[str, NDArray[Any]], texts: Mapping[str, str]
) -> pathlib.Path:
    """Uncompressed rows of 32-bit floats. Each channel has the shape (height, width)."""
    names = sorted(channels)
    height, width = channels[names[0]].shape
    described = (it.encode() + struct.pack("<xi4x2i", _FLOAT, 1, 1) for it in names)
    window = struct.pack("<4i", 0, 0, width - 1, height - 1)
    attributes = [
        ("channels", "chlist", b"".join(described) + b"\0"),
        ("compression", "compression", b"\0"),
        ("dataWindow", "box2i", window),
        ("displayWindow", "box2i", window),
        ("lineOrder", "lineOrder", b"\0"),
        ("pixelAspectRatio", "float", struct.pack("<f", 1)),
        ("screenWindowCenter", "v2f", struct.pack("<2f", 0, 0)),
        ("screenWindowWidth", "float", struct.pack("<f", 1)),
        *((name, "string", text.encode()) for name, text in texts.items()),
    ]
    header = struct.pack("<2i", _MAGIC, _VERSION_WITH_LONG_NAMES)
    for name, kind, content in attributes:
        header += f"{name}\0{kind}\0".encode() + struct.pack("<i", len(content)) + content
    header += b"\0"

    rows = np.empty(height, [("y", "<i4"), ("size", "<i4"), ("pixels", "<f4", (len(names), width))])
    rows["y"], rows["size"] = np.arange(height), 4 * len(names) * width
    for index, name in enumerate(names):
        rows["pixels"][:, index] = channels[name]
    offsets = len(header) + 8 * height + rows.itemsize * np.arange(height, dtype=np.int64)
    return write(path, header, offsets.astype("<u8"), rows.view("u1"))
