"""Blender's images as files that Pathscope reads, wherever they come from."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np

from .document import Array, Document, Table

# Pathscope decodes these as Blender does, so they are copied. Others are written anew.
COPIED_FORMATS = {"PNG": ".png", "JPEG": ".jpg", "HDR": ".hdr"}
LINEAR_SPACES = ("Non-Color", "Linear Rec.709", "Linear", "scene_linear", "Raw")
# What Cycles shows in the place of an image that it cannot load.
MISSING = np.array([1.0, 0.0, 1.0])


def source_path(block: Any) -> Path:
    """The file of an image, a library or the like."""
    return Path(bpy.path.abspath(block.filepath, library=block.library).replace("\\", "/"))


def is_loadable(image: Any) -> bool:
    return bool(image.size[0] and image.size[1])


def is_srgb(image: Any) -> bool:
    return image.colorspace_settings.name not in LINEAR_SPACES


def has_known_space(image: Any) -> bool:
    """Blender converts the pixels of a float image, and hands out bytes as they are stored."""
    return bool(image.is_float or image.colorspace_settings.name in ("sRGB", *LINEAR_SPACES))


def stored_pixels(image: Any) -> Array:
    """RGBA rows, from the top."""
    (width, height), channels = image.size, image.channels
    values = np.empty(width * height * channels, np.float32)
    image.pixels.foreach_get(values)
    rows = np.nan_to_num(values, copy=False, posinf=65504).reshape(height, width, channels)[::-1]
    if channels == 4:
        return rows
    return np.dstack([np.broadcast_to(rows, (height, width, 3)), np.ones_like(rows[..., 0])])


def uses_alpha(image: Any) -> bool:
    """Whether alpha is a coverage, and not ignored or just a fourth number."""
    is_data = image.colorspace_settings.is_data
    return image.alpha_mode in ("STRAIGHT", "PREMUL") and not is_data


def is_translucent(image: Any) -> bool:
    has_alpha = image.depth in (16, 32, 64, 128) and image.file_format not in ("JPEG", "HDR")
    return bool(has_alpha and uses_alpha(image) and stored_pixels(image)[..., 3].min() < 1)


def linear_pixels(image: Any, premultiplied: bool) -> Array:
    """RGBA rows from the top, as a shader gets them."""
    pixels = stored_pixels(image)
    color, alpha = pixels[..., :3], pixels[..., 3:]
    if uses_alpha(image):
        is_premultiplied = image.is_float or image.alpha_mode == "PREMUL"
        if premultiplied and not is_premultiplied:
            color *= alpha
        elif is_premultiplied and not premultiplied:
            np.divide(color, alpha, out=color, where=alpha > 0)
    if is_srgb(image) and not image.is_float:
        color[:] = np.where(color <= 0.04045, color / 12.92, ((color + 0.055) / 1.055) ** 2.4)
    return pixels


def copy(image: Any, document: Document) -> Table | None:
    """The keys that name a copy of an image's file, if that holds just what Blender shows."""
    suffix = COPIED_FORMATS.get(image.file_format)
    spaces = LINEAR_SPACES if suffix == ".hdr" else ("sRGB", *LINEAR_SPACES)
    is_plain = image.colorspace_settings.name in spaces and image.alpha_mode != "PREMUL"
    if not (suffix and is_plain and image.source == "FILE") or image.is_dirty:
        return None
    content = image.packed_file.data if image.packed_file else source_path(image).read_bytes()
    return {
        "file": document.store(Path(image.name).stem, suffix, content),
        "encoding": "srgb" if is_srgb(image) else "linear",
        "ignore_tags": True,
    }


def store(name: str, pixels: Array, document: Document, encoding: str | None = None) -> Table:
    """The keys that name a new file of RGB rows: of bytes in an encoding, or else of floats."""
    height, width, _ = pixels.shape
    pixels = np.maximum(np.nan_to_num(pixels), 0)
    if encoding is None or pixels.max() > 1:
        content = f"PF\n{width} {height}\n-1.0\n".encode() + pixels[::-1].astype("<f4").tobytes()
        return {"file": document.store(name, ".pfm", content)}
    if encoding == "srgb":
        pixels = np.where(pixels <= 0.0031308, 12.92 * pixels, 1.055 * pixels ** (1 / 2.4) - 0.055)
    content = f"P6\n{width} {height}\n255\n".encode() + np.rint(255 * pixels).astype("u1").tobytes()
    return {"file": document.store(name, ".ppm", content), "encoding": encoding}
