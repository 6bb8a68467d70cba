"""The strengths of normal maps and bump maps, which in Cycles depend on the object that has them.

Pathscope's are the same all over a material, so they are fitted to a sample of each object.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from .document import Array, quoted
from .graph import Node
from .textures import Value, bakeable, full_size, texels

TRIANGLES, TEXELS = 128, 64
# A fit gets a warning if its normals are off by more than this angle on average,
MOST_TILT_ERROR = math.radians(2)
# or if its factor on their slopes is off by more than this share.
MOST_SLOPE_ERROR = 0.15


def derivatives(positions: Array, uvs: Array) -> Array:
    """The rows dp/du and dp/dv at some places, spread by area over triangles of three corners."""
    edges, steps = (np.nan_to_num(it[:, 1:] - it[:, :1]).astype(float) for it in (positions, uvs))
    areas = np.linalg.norm(np.cross(edges[:, 0], edges[:, 1]), axis=1)
    sums = np.cumsum(areas * (np.abs(np.linalg.det(steps)) > 1e-20))
    places = (np.arange(TRIANGLES if sums[-1] else 0) + 0.5) / TRIANGLES
    chosen = np.searchsorted(sums, places * sums[-1])
    rows: Array = np.linalg.solve(steps[chosen], edges[chosen])
    return rows


@dataclass
class Sample:
    """Places on an object and its instances."""

    name: str
    derivatives: Array
    matrices: list[Array]

    @cached_property
    def to_world(self) -> Array:
        chosen = np.linspace(0, len(self.matrices) - 1, len(self.derivatives)).round().astype(int)
        return np.array([self.matrices[it][:3, :3] for it in chosen])


@dataclass
class NormalStrength:
    """Cycles tilts a normal before it scales the object, so an uneven scale changes the tilt."""

    node: Node
    factors: Array

    def fit(self, sample: Sample | None) -> Any:
        if sample is None:
            return self.factors.tolist()
        along = sample.derivatives[:, 0]
        normal = np.cross(along, sample.derivatives[:, 1])
        frame = np.stack([along, np.cross(normal, along), normal], axis=1)
        frame /= np.linalg.norm(frame, axis=-1, keepdims=True)
        lengths = np.linalg.norm(frame @ np.linalg.inv(sample.to_world), axis=-1)
        gains = lengths[:, :2] / lengths[:, 2:]
        gain = np.median(gains, axis=0)
        if np.abs(gains / gain - 1).mean() > MOST_SLOPE_ERROR:
            self.node.warn(
                f"its strength is approximated on {quoted(sample.name)}, which is scaled unevenly;"
                " apply that scale"
            )
        return (self.factors * [rounded(it) for it in gain]).tolist()


@dataclass
class BumpHeight:
    """Cycles' Strength mixes the bumped normal with the plain one. On steep slopes that gives much
    less tilt than a lower height does.
    """

    node: Node
    heights: Value
    distance: float
    strength: float

    @cached_property
    def gradients(self) -> Array | None:
        """By u and v, at some texels."""
        if not (lookups := bakeable(self.heights)):
            return None
        width, height = full_size(lookups)
        heights = texels(self.heights, (width, height))[::-1, :, 0]
        x, y = np.random.default_rng(0).integers((width, height), size=(TRIANGLES * TEXELS, 2)).T
        across = heights[y, np.minimum(x + 1, width - 1)] - heights[y, x]
        up = heights[np.minimum(y + 1, height - 1), x] - heights[y, x]
        to_image = np.reshape(lookups[0].layout.matrix, (2, 3))[:, :2]
        gradients: Array = np.column_stack([across * width, up * height]) @ to_image
        return gradients.reshape(TRIANGLES, TEXELS, 2)

    def fit(self, sample: Sample | None) -> Any:
        if sample is None:
            return self.distance * self.strength
        if self.gradients is None:
            self.node.warn('its "Strength" scales the height, so steep bumps are too strong')
            return self.distance * self.strength
        inverses = np.linalg.pinv(sample.to_world @ sample.derivatives.transpose(0, 2, 1))
        slopes = abs(self.distance) * np.linalg.norm(self.gradients @ inverses, axis=-1).ravel()
        full, share = np.arctan(slopes), self.strength
        wanted = np.arctan2(share * np.sin(full), share * np.cos(full) + 1 - share)
        # The brightness goes with the mean square of the tilt.
        low, high = 1e-5 * share, 4 * share
        for _ in range(12):
            factor = math.sqrt(low * high)
            tilts = np.arctan(factor * slopes)
            low, high = (low, factor) if tilts @ tilts > wanted @ wanted else (factor, high)
        if np.abs(tilts - wanted).mean() > MOST_TILT_ERROR:
            self.node.warn(
                f'its "Strength" is approximated on {quoted(sample.name)}, where the bumps are steep;'
                ' lower "Distance" instead'
            )
        return self.distance * rounded(factor if slopes.any() else share)


def rounded(factor: float) -> float:
    """So that objects that are much alike share a material."""
    return float(f"{factor:.2g}")


def fitted(value: Any, sample: Sample | None) -> Any:
    """A material's table with numbers for its strengths."""
    if isinstance(value, dict):
        return {key: fitted(it, sample) for key, it in value.items()}
    return value.fit(sample) if isinstance(value, NormalStrength | BumpHeight) else value
