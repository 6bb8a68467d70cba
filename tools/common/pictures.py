"""Draws and writes pictures to measure."""

from pathlib import Path

import numpy as np

from common.renderers import Pixels, mitsuba


def game_frame(size: tuple[int, int], right: float, down: float) -> Pixels:
    """Something like a game's frame, from 0 to 1: gradients, fine texture and hard edges."""
    y, x = np.ogrid[: size[1], : size[0]]
    u, v = x + 0.5 + right, y + 0.5 + down
    grain = np.sin(0.9 * u + 3 * np.sin(0.05 * v)) * np.sin(0.7 * v + 4 * np.sin(0.031 * u))
    tiles = np.sin(0.04 * u + 0.03 * v) * np.sin(0.05 * v - 0.035 * u) > 0
    base = 0.25 + 0.4 * tiles + 0.08 * grain
    return np.stack([base + 0.2 * u / size[0], base, 0.7 * base + 0.3 * v / size[1]], axis=-1)


def write_picture(path: Path, pixels: Pixels) -> None:
    """Bytes for a PNG file, and floats for any other."""
    if path.suffix == ".png":
        mitsuba().Bitmap(np.round(255 * pixels.clip(0, 1)).astype(np.uint8)).write(str(path))
    else:
        mitsuba().Bitmap(pixels.astype(np.float32)).write(str(path))
