"""The values that flow between shader nodes, and the Pathscope textures that they become.

A number is a grey. What Pathscope's textures cannot compute is computed here, texel by texel.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from . import color_math, images
from .document import Array, Document, Table
from .graph import Node

LUMINANCE = np.array([0.2126, 0.7152, 0.0722], np.float32)
# The keys of the inputs of each type of texture that computes something.
INPUT_KEYS = {
    "multiply": ("first", "second"),
    "mix": ("first", "second", "share"),
    "threshold": ("texture", "at"),
}
# A colour attribute of floats may be far above 1.
BRIGHTEST_VERTEX = 1e4


@dataclass(frozen=True)
class Layout:
    """How an image lies on the UVs."""

    matrix: tuple[float, ...]
    extension: str
    is_nearest: bool


@dataclass(frozen=True)
class Lookup:
    image: Any
    layout: Layout
    channel: str = "rgb"
    is_premultiplied: bool = False


@dataclass(frozen=True)
class VertexColor:
    channel: str = "rgb"


@dataclass(frozen=True, eq=False)
class Formula:
    function: Callable[..., Array]
    inputs: tuple["Value", ...]
    # Either the type of a texture that computes it, or the node to blame if it cannot be done.
    origin: str | Node
    is_grey: bool
    # Its bounds, where they are narrower than those of its inputs suggest.
    limits: tuple[float, float] | None = None

    @cached_property
    def bounds(self) -> tuple[float, float]:
        if isinstance(self.origin, str):
            # These are monotonic in each input.
            corners = product(*[[constant(end) for end in bounds(it)] for it in self.inputs])
            return extremes(np.array([self.function(*it) for it in corners]))
        if lookups := bakeable(self):
            return extremes(texels(self, full_size(lookups), border(lookups)))
        return bounds(self.first_varying_input())

    def first_varying_input(self) -> "Value":
        return next(it for it in self.inputs if not isinstance(it, np.ndarray))


Value = Array | Lookup | VertexColor | Formula


def constant(value: Any) -> Array:
    """Of a number, a vector or a colour with alpha."""
    return np.resize(np.array(value, np.float32).ravel()[:3], 3)


ZERO, ONE = constant(0), constant(1)


def equals(value: Value, number: float) -> bool:
    return isinstance(value, np.ndarray) and bool(np.all(value == np.float32(number)))


def is_grey(value: Value) -> bool:
    if isinstance(value, np.ndarray):
        return bool(value[0] == value[1] == value[2])
    return value.is_grey if isinstance(value, Formula) else value.channel != "rgb"


def compute(
    origin: str | Node, function: Callable[..., Array], *inputs: Value, grey: bool = False
) -> Value:
    """`function` takes arrays whose last axis is RGB. `grey` says that it always gives a grey."""
    if all(isinstance(it, np.ndarray) for it in inputs):
        with np.errstate(all="ignore"):
            return constant(np.nan_to_num(function(*inputs), posinf=0, neginf=0))
    return Formula(function, inputs, origin, grey)


def luminance(color: Array) -> Array:
    return np.repeat((color @ LUMINANCE)[..., None], 3, -1)


def times(a: Value, b: Value) -> Value:
    if equals(a, 0) or equals(b, 1):
        return a
    if equals(b, 0) or equals(a, 1):
        return b
    return compute("multiply", np.multiply, a, b, grey=is_grey(a) and is_grey(b))


def mix(a: Value, b: Value, share: Value) -> Value:
    if equals(share, 0) or (equals(a, 0) and equals(b, 0)):
        return a
    if equals(share, 1):
        return b
    grey = is_grey(a) and is_grey(b)
    return compute("mix", lambda a, b, t: a + (b - a) * luminance(t), a, b, share, grey=grey)


def as_number(value: Value) -> Value:
    return value if is_grey(value) else mix(ZERO, ONE, value)


def reaches(value: Value, level: Array) -> Value:
    return compute("threshold", lambda a, b: (a >= b).astype(np.float32), value, level, grey=True)


def saturated(node: Node, number: Value) -> Value:
    """Held between 0 and 1."""
    low, high = bounds(number)
    if low >= 0 and high <= 1:
        return number
    if isinstance(number, np.ndarray) or (is_clipped(number) and bakeable(number)):
        return compute(node, color_math.saturate, number, grey=True)
    capped = mix(number, ONE, reaches(number, ONE)) if high > 1 else number
    held = times(capped, reaches(number, ZERO)) if low < 0 else capped
    return replace(held, limits=(0, 1)) if isinstance(held, Formula) else held


def extremes(values: Array) -> tuple[float, float]:
    """Without the rounding error of a luminance."""
    return round(float(values.min()), 5), round(float(values.max()), 5)


def bounds(value: Value) -> tuple[float, float]:
    """No channel of it is ever outside these."""
    if isinstance(value, Formula):
        return value.limits or value.bounds
    if isinstance(value, VertexColor):
        return 0, 1 if value.channel == "a" else BRIGHTEST_VERTEX
    if isinstance(value, Lookup):
        return extremes(texels(value, full_size([value]), 1)) if value.image.is_float else (0, 1)
    return extremes(value)


def is_clipped(value: Value) -> bool:
    """Whether it holds a negative constant or texel, which a scene cannot store."""
    if isinstance(value, Formula) and isinstance(value.origin, str):
        return any(map(is_clipped, value.inputs))
    return bounds(value)[0] < 0


def unclipped(node: Node, value: Value) -> Value:
    """What has negative parts is computed here as a whole."""
    if not (isinstance(value, Formula) and isinstance(value.origin, str) and is_clipped(value)):
        return value
    if bakeable(value):
        return replace(value, origin=node)
    node.warn("takes negative inputs as 0, since they are not all images with one mapping")
    return value


def bakeable(value: Value) -> list[Lookup]:
    """Its images, if it can be computed texel by texel."""
    parts = list(leaves(value))
    lookups = [it for it in parts if isinstance(it, Lookup)]
    return lookups if len(lookups) == len(parts) and len({it.layout for it in lookups}) == 1 else []


def full_size(lookups: list[Lookup]) -> tuple[int, int]:
    width, height = (max(it.image.size[axis] for it in lookups) for axis in (0, 1))
    return width, height


def border(lookups: list[Lookup]) -> int:
    return int(lookups[0].layout.extension == "CLIP")


def leaves(value: Value) -> Iterator[Lookup | VertexColor]:
    if isinstance(value, Formula):
        for part in value.inputs:
            yield from leaves(part)
    elif not isinstance(value, np.ndarray):
        yield value


def texels(value: Value, size: tuple[int, int], border: int = 0) -> Array:
    """At so many places across and down, and a border in which images are black.

    Vertex colours are taken as white.
    """
    if isinstance(value, Formula):
        inputs = np.broadcast_arrays(*[texels(it, size, border) for it in value.inputs])
        with np.errstate(all="ignore"):
            return np.nan_to_num(value.function(*inputs), posinf=0, neginf=0)
    if not isinstance(value, Lookup):
        return ONE if isinstance(value, VertexColor) else value
    pixels = images.linear_pixels(value.image, value.is_premultiplied)
    columns, rows = (
        ((np.arange(wanted) + 0.5) * own / wanted).astype(int)
        for wanted, own in zip(size, value.image.size, strict=True)
    )
    channels = [0, 1, 2] if value.channel == "rgb" else ["rgba".index(value.channel)] * 3
    return np.pad(pixels[np.ix_(rows, columns, channels)], [(border, border)] * 2 + [(0, 0)])


def mean(value: Value) -> Array:
    return constant(texels(value, (64, 64)).reshape(-1, 3).mean(axis=0))


class TextureWriter:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.files: dict[Any, Table] = {}

    def write(self, value: Any) -> Any:
        """A value, or a table that holds some, in the terms of the scene format."""
        if isinstance(value, dict):
            return {key: self.write(it) for key, it in value.items()}
        if isinstance(value, np.ndarray):
            return max(float(value[0]), 0.0) if is_grey(value) else np.maximum(value, 0).tolist()
        if isinstance(value, VertexColor):
            return {"type": "vertex-color", "channel": value.channel}
        if isinstance(value, Lookup):
            return self.lookup(value)
        return self.formula(value) if isinstance(value, Formula) else value

    def formula(self, formula: Formula) -> Any:
        if isinstance(formula.origin, str):
            parts = zip(INPUT_KEYS[formula.origin], formula.inputs, strict=True)
            return self.write({"type": formula.origin, **dict(parts)})
        if not (lookups := bakeable(formula)):
            formula.origin.warn(
                "works only on images with one mapping, so its first varying input is used as it is"
            )
            return self.write(formula.first_varying_input())
        return self.baked(formula, lookups)

    def lookup(self, lookup: Lookup) -> Table:
        image = lookup.image
        is_plain = not lookup.is_premultiplied and lookup.layout.extension != "CLIP"
        if is_plain and image not in self.files:
            self.files[image] = images.copy(image, self.document) or {}
        if not (is_plain and self.files[image]):
            return self.baked(lookup, [lookup])
        channel = {} if lookup.channel == "rgb" else {"channel": lookup.channel}
        return placed(self.files[image] | channel, lookup.layout, image.size)

    def baked(self, value: Lookup | Formula, lookups: list[Lookup]) -> Table:
        sources, layout = [it.image for it in lookups], lookups[0].layout
        size = full_size(lookups)
        if value not in self.files:
            is_srgb = any(images.is_srgb(it.image) and it.channel != "a" for it in lookups)
            encoding: str | None = "srgb" if is_srgb else "linear"
            if any(it.is_float for it in sources):
                encoding = None
            pixels = texels(value, size, border(lookups))
            name = Path(sources[0].name).stem
            self.files[value] = images.store(name, pixels, self.document, encoding)
        return placed(self.files[value], layout, size)


def placed(file: Table, layout: Layout, size: tuple[int, int]) -> Table:
    """The texture of an image of some size. One that is clipped has a black border besides."""
    # Our v runs down an image, both before the mapping and after it.
    flip = np.array([[1, 0, 0], [0, -1, 1], [0, 0, 1]])
    matrix = (flip @ np.array([*layout.matrix, 0, 0, 1]).reshape(3, 3) @ flip)[:2]
    if layout.extension == "CLIP":
        sides = np.array(size)[:, None]
        matrix = (matrix * sides + np.array([0, 0, 1])) / (sides + 2)
    table = {"type": "image", **file}
    if not np.array_equal(matrix, np.eye(2, 3)):
        table["matrix"] = matrix.tolist()
    if layout.extension != "REPEAT":
        table["wrap"] = "mirror" if layout.extension == "MIRROR" else "clamp"
    if layout.is_nearest or file.get("encoding") == "srgb":
        table["filter"] = "nearest" if layout.is_nearest else "bilinear-srgb"
    return table
