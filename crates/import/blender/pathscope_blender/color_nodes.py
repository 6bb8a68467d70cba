"""Reads the nodes that give a shader its colours and numbers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from mathutils import Euler, Matrix

from . import color_math, images
from .document import Array, quoted
from .graph import Node
from .textures import (
    ONE,
    ZERO,
    Layout,
    Lookup,
    Value,
    VertexColor,
    as_number,
    compute,
    constant,
    equals,
    is_grey,
    luminance,
    mean,
    mix,
    saturated,
    times,
    unclipped,
)

# What stands in for the outputs that depend on the viewer.
TYPICAL = {"FRESNEL": 0.1, "LAYER_WEIGHT": 0.3, "NEW_GEOMETRY": 0.0}


@dataclass(frozen=True)
class Coordinates:
    """What becomes the UVs of a mesh: a UV map, or two rows that project its points."""

    kind: str = "UV"
    # The map that is active for rendering has no name here.
    uv_map: str = ""
    projection: tuple[float, ...] = ()


class ValueReader:
    """Reads the values of one material, and notes what they need of its meshes."""

    def __init__(self) -> None:
        self.coordinates: Coordinates | None = None
        self.has_images = False
        self.color_attribute: str | None = None
        self.known: dict[tuple[Any, ...], Value] = {}

    def value(self, node: Node, identifier: str) -> Value:
        source = node.input(identifier)
        if source.node is None:
            value: Value = constant(source.constant)
            return as_number(value) if source.is_number else value
        key = (source.node.node, source.node.groups, source.output)
        if key not in self.known:
            read = READERS.get(source.node.type, ValueReader.stand_in)
            self.known[key] = unclipped(source.node, read(self, source.node, source.output))
        return (
            unclipped(source.node, as_number(self.known[key]))
            if source.is_number
            else self.known[key]
        )

    def values(self, node: Node, *identifiers: str) -> list[Value]:
        return [self.value(node, it) for it in identifiers]

    def uniform(self, node: Node, identifier: str) -> Array:
        """An input that cannot vary here."""
        value = self.value(node, identifier)
        if isinstance(value, np.ndarray):
            return value
        node.warn(f"{quoted(identifier)} cannot vary, so its mean is used")
        return mean(value)

    def number(self, node: Node, identifier: str) -> float:
        return float(self.uniform(node, identifier)[0])

    def share(self, node: Node, identifier: str) -> Value:
        return saturated(node, self.value(node, identifier))

    def stand_in(self, node: Node, output: str) -> Value:
        if node.has("Color1") and node.has("Color2") and output == "Color":
            node.warn("is not supported, so the mean of its colours is used")
            return mix(self.value(node, "Color1"), self.value(node, "Color2"), constant(0.5))
        for identifier in ("Color", "Value"):
            if node.has(identifier):
                node.warn(f"is not supported, so its input {quoted(identifier)} is used as it is")
                return self.value(node, identifier)
        typical = TYPICAL.get(node.type, 0.5)
        if node.type == "LIGHT_PATH":
            typical = float(output == "Is Camera Ray")
        node.warn(f"is not supported, so its output {quoted(output)} is {typical:g} everywhere")
        return constant(typical)

    def image(self, node: Node, output: str) -> Value:
        image = node.node.image
        if image is None or not images.is_loadable(image):
            what = f"cannot load {quoted(str(images.source_path(image)))}" if image else "is empty"
            node.warn(f"{what}, so it is magenta")
            return ONE if output == "Alpha" else constant(images.MISSING)
        if node.node.projection != "FLAT":
            node.warn(f"the {node.node.projection.lower()} projection is taken as flat")
        if image.source not in ("FILE", "GENERATED"):
            node.warn(f"only one frame or tile of {quoted(image.name)} is used")
        if not images.has_known_space(image):
            node.warn(f"the colour space {quoted(image.colorspace_settings.name)} is taken as sRGB")
        if node.node.interpolation == "Cubic":
            node.warn("its cubic interpolation is taken as linear")
        is_nearest = node.node.interpolation == "Closest"
        layout = Layout(self.uv_matrix(node), node.node.extension, is_nearest)
        if output == "Alpha":
            return ONE if image.alpha_mode == "NONE" else Lookup(image, layout, "a")
        # Cycles leaves the colour multiplied by alpha, unless something reads the alpha.
        is_premultiplied = not node.node.outputs["Alpha"].is_linked and images.is_translucent(image)
        return Lookup(image, layout, "rgb", is_premultiplied)

    def uv_matrix(self, node: Node) -> tuple[float, ...]:
        """From the mesh's UVs to an image node's. The first one decides what those UVs are."""
        coordinates, matrix = self.vector(node, Coordinates())
        self.has_images = True
        if not matrix[:2, :3].any():
            # All of the surface shows one point of the image.
            return tuple(matrix[:2, [0, 1, 3]].ravel())
        if coordinates.kind != "UV":
            coordinates = replace(coordinates, projection=tuple(matrix[:2].ravel()))
            matrix = np.eye(4)
        self.coordinates = self.coordinates or coordinates
        if coordinates != self.coordinates:
            node.warn("a material has one set of coordinates, so those of its first image are used")
        return tuple(matrix[:2, [0, 1, 3]].ravel())

    def vector(self, node: Node, default: Coordinates) -> tuple[Coordinates, Array]:
        """Where a node's "Vector" starts, and the matrix that Mapping nodes put on it."""
        source = node.input("Vector")
        before = source.node
        if before is None and node.type == "MAPPING":
            # Only a texture node has coordinates of its own.
            point = np.zeros((4, 4))
            point[:, 3] = *constant(source.constant), 1
            return default, point
        if before is None:
            return default, np.eye(4)
        if before.type == "MAPPING":
            coordinates, matrix = self.vector(before, default)
            return coordinates, self.mapping(before) @ matrix
        if before.type == "UVMAP":
            return Coordinates(uv_map=before.node.uv_map), np.eye(4)
        is_own = before.type == "TEX_COORD" and not (
            source.output == "Object" and before.node.object
        )
        if is_own and source.output in ("UV", "Generated", "Object"):
            return Coordinates(source.output), np.eye(4)
        before.warn(f"its output {quoted(source.output)} cannot place an image, so UVs are used")
        return default, np.eye(4)

    def mapping(self, node: Node) -> Array:
        kind, scale = node.node.vector_type, self.uniform(node, "Scale")
        location = self.uniform(node, "Location") if kind in ("POINT", "TEXTURE") else ZERO
        turn = (
            Matrix.Translation(location)
            @ Euler(self.uniform(node, "Rotation")).to_matrix().to_4x4()
        )
        if kind == "NORMAL":
            node.warn('the type "Normal" is taken as "Vector"')
        if kind == "TEXTURE":
            inverse = np.divide(1, scale, out=np.zeros(3), where=scale != 0)
            return np.array(np.diag([*inverse, 1]) @ np.array(turn.inverted()))
        return np.array(np.array(turn) @ np.diag([*scale, 1]))

    def vertex_color(self, node: Node, output: str) -> Value:
        if node.type == "ATTRIBUTE" and node.node.attribute_type != "GEOMETRY":
            return self.stand_in(node, output)
        name = node.node.attribute_name if node.type == "ATTRIBUTE" else node.node.layer_name
        if self.color_attribute not in (None, name):
            node.warn("a material has one colour attribute, so its first is used")
        else:
            self.color_attribute = name
        return VertexColor("a" if output == "Alpha" else "rgb")

    def blend(self, node: Node, output: str) -> Value:
        own, kind = node.node, getattr(node.node, "data_type", "")
        factor = self.share if getattr(own, "clamp_factor", True) else self.value
        if kind == "FLOAT":
            a, b = self.values(node, "A_Float", "B_Float")
            return mix(a, b, factor(node, "Factor_Float"))
        if kind not in ("", "RGBA"):
            return self.stand_in(node, output)
        a, b = self.values(node, *(("A_Color", "B_Color") if kind else ("Color1", "Color2")))
        share = factor(node, "Factor_Float" if kind else "Fac")
        if own.blend_type == "MIX":
            result = mix(a, b, share)
        elif own.blend_type == "MULTIPLY":
            result = times(a, mix(ONE, b, share))
        elif own.blend_type in color_math.BLENDS:
            result = compute(node, color_math.BLENDS[own.blend_type], a, b, share)
        else:
            node.warn(f"the mode {quoted(own.blend_type.lower())} is not supported, so A is used")
            result = a
        is_clamped = own.clamp_result if kind else own.use_clamp
        return compute(node, color_math.saturate, result) if is_clamped else result

    def math(self, node: Node, output: str) -> Value:
        if node.node.operation not in color_math.MATH:
            return self.stand_in(node, output)
        a, b, c = self.values(node, "Value", "Value_001", "Value_002")
        if node.node.operation == "MULTIPLY":
            result = times(a, b)
        else:
            result = compute(node, color_math.MATH[node.node.operation], a, b, c, grey=True)
        return saturated(node, result) if node.node.use_clamp else result

    def map_range(self, node: Node, output: str) -> Value:
        if node.node.data_type != "FLOAT" or node.node.interpolation_type != "LINEAR":
            return self.stand_in(node, output)
        inputs = self.values(node, "Value", "From Min", "From Max", "To Min", "To Max")
        result = compute(node, color_math.map_range, *inputs, grey=True)
        if not node.node.clamp:
            return result
        return compute(node, lambda *three: np.median(three, 0), result, *inputs[3:], grey=True)

    def invert(self, node: Node, output: str) -> Value:
        color, share = self.values(node, "Color", "Fac")
        if is_grey(color) and equals(share, 1):
            return mix(ONE, ZERO, color)
        return compute(node, lambda color, t: color + t * (1 - 2 * color), color, share)

    def separate(self, node: Node, output: str) -> Value:
        if getattr(node.node, "mode", "RGB") != "RGB":
            return self.stand_in(node, output)
        color, index = self.value(node, node.node.inputs[0].identifier), "RGB".index(output[0])
        if is_grey(color):
            return color
        if isinstance(color, Lookup | VertexColor):
            return replace(color, channel="rgb"[index])
        return compute(node, lambda it: it[..., [index] * 3], color, grey=True)

    def combine(self, node: Node, output: str) -> Value:
        if getattr(node.node, "mode", "RGB") != "RGB":
            return self.stand_in(node, output)
        channels = self.values(node, *[it.identifier for it in node.node.inputs])
        return compute(node, lambda *all: np.stack([it[..., 0] for it in all], -1), *channels)

    def ramp(self, node: Node, output: str) -> Value:
        table = np.array([node.node.color_ramp.evaluate(it / 256) for it in range(257)])
        table = table[:, [3, 3, 3]] if output == "Alpha" else table
        return compute(node, lambda it: color_math.interpolated(table, it), self.value(node, "Fac"))

    def curves(self, node: Node, output: str) -> Value:
        mapping = node.node.mapping
        mapping.initialize()
        *channels, common = mapping.curves
        places = [mapping.evaluate(common, it / 256) for it in range(257)]
        table = np.array([[mapping.evaluate(curve, it) for curve in channels] for it in places])
        color = self.value(node, "Color")
        curved = compute(node, lambda it: color_math.interpolated(table, it), color)
        return mix(color, curved, self.value(node, "Fac"))

    def blackbody(self, node: Node, output: str) -> Value:
        color = color_math.blackbody(self.number(node, "Temperature"))
        return constant(color / luminance(color))


Reader = Callable[[ValueReader, Node, str], Value]


def formula(function: Callable[..., Array], *identifiers: str) -> Reader:
    return lambda reader, node, _: compute(node, function, *reader.values(node, *identifiers))


READERS: dict[str, Reader] = {
    "RGB": lambda _, node, __: constant(node.node.outputs[0].default_value),
    "VALUE": lambda _, node, __: constant(node.node.outputs[0].default_value),
    "RGBTOBW": lambda reader, node, _: as_number(reader.value(node, "Color")),
    "TEX_IMAGE": ValueReader.image,
    "VERTEX_COLOR": ValueReader.vertex_color,
    "ATTRIBUTE": ValueReader.vertex_color,
    "MIX": ValueReader.blend,
    "MIX_RGB": ValueReader.blend,
    "MATH": ValueReader.math,
    "MAP_RANGE": ValueReader.map_range,
    "INVERT": ValueReader.invert,
    "SEPARATE_COLOR": ValueReader.separate,
    "COMBINE_COLOR": ValueReader.combine,
    "COMBXYZ": ValueReader.combine,
    "VALTORGB": ValueReader.ramp,
    "CURVE_RGB": ValueReader.curves,
    "BLACKBODY": ValueReader.blackbody,
    "GAMMA": formula(np.power, "Color", "Gamma"),
    "CLAMP": formula(np.clip, "Value", "Min", "Max"),
    "BRIGHTCONTRAST": formula(color_math.bright_contrast, "Color", "Bright", "Contrast"),
    "HUE_SAT": formula(color_math.hue_saturation, "Hue", "Saturation", "Value", "Fac", "Color"),
}
