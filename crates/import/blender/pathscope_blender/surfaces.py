"""Turns Blender's surface shaders into Pathscope's materials."""

from collections.abc import Callable
from dataclasses import dataclass, field

import bpy
import numpy as np

from .color_math import saturate
from .color_nodes import ValueReader
from .document import Table, quoted
from .graph import Node
from .relief import BumpHeight, NormalStrength
from .textures import (
    ONE,
    ZERO,
    Value,
    as_number,
    bakeable,
    bounds,
    compute,
    constant,
    equals,
    is_clipped,
    mean,
    mix,
    times,
)

BLACK: Table = {"type": "diffuse", "color": 0.0}
INVISIBLE: Table = {"type": "invisible"}
DISTRIBUTIONS = {"BECKMANN": "beckmann", "GGX": "ggx-correlated", "MULTI_GGX": "ggx-multiscatter"}
# Below this roughness a surface is smooth.
LEAST_ROUGHNESS = 0.01


@dataclass
class Surface:
    """The table of a material, with values in it, and the radiance that it gives off."""

    material: Table
    emission: Value = field(default_factory=lambda: ZERO)


class SurfaceReader(ValueReader):
    def __init__(self) -> None:
        super().__init__()
        # The Normal Map nodes, which need tangents, and whether any strength has to be fitted.
        self.normal_maps: list[Node] = []
        self.needs_fit = False
        # The keys that the material's displacement gives to shaders with no normal of their own.
        self.bump: Table = {}

    def surface(self, node: Node, identifier: str) -> Surface:
        shader = node.input(identifier).node
        if shader is None:
            return Surface(BLACK)
        if shader.type in SHADERS:
            return SHADERS[shader.type](self, shader)
        if shader.node.outputs[0].type != "SHADER":
            # A colour in the place of a shader glows.
            return Surface(BLACK, self.value(node, identifier))
        shader.warn("is not supported, so it is diffuse")
        color = self.value(shader, "Color") if shader.has("Color") else constant(0.5)
        return Surface({"type": "diffuse", "color": color})

    def mixed(self, node: Node) -> Surface:
        share = self.share(node, "Fac")
        if equals(share, 0) or equals(share, 1):
            return self.surface(node, "Shader" if equals(share, 0) else "Shader_001")
        a, b = self.surface(node, "Shader"), self.surface(node, "Shader_001")
        return Surface(blend(a.material, b.material, share), mix(a.emission, b.emission, share))

    def added(self, node: Node) -> Surface:
        a, b = self.surface(node, "Shader"), self.surface(node, "Shader_001")
        if equals(a.emission, 0) or equals(b.emission, 0):
            emission = b.emission if equals(a.emission, 0) else a.emission
        else:
            emission = compute(node, np.add, a.emission, b.emission)
        if a.material is BLACK or b.material is BLACK:
            return Surface(b.material if a.material is BLACK else a.material, emission)
        node.warn("cannot add two shaders that scatter light, so it mixes them evenly")
        return Surface(blend(a.material, b.material, constant(0.5)), emission)

    def emission(self, node: Node) -> Surface:
        return Surface(BLACK, times(*self.values(node, "Color", "Strength")))

    def diffuse(self, node: Node) -> Surface:
        color, roughness = self.value(node, "Color"), self.share(node, "Roughness")
        table: Table = {"type": "diffuse", "color": color}
        if not equals(roughness, 0):
            if bpy.app.version < (4, 3):
                node.warn("its roughness is taken as in Blender 4.3, which loses no light")
            table |= {"type": "layered", "specular": 0.0, "diffuse_roughness": roughness}
        return Surface(table | self.relief(node))

    def translucent(self, node: Node) -> Surface:
        return Surface(BLACK | {"transmittance": self.value(node, "Color")} | self.relief(node))

    def transparent(self, node: Node) -> Surface:
        color = self.value(node, "Color")
        if as_number(color) is not color:
            node.warn("its colour is taken as a grey")
        return Surface(blend(BLACK, INVISIBLE, as_number(color)))

    def glossy(self, node: Node) -> Surface:
        self.ignore(node, "Anisotropy")
        table = {"type": "mirror", "color": self.value(node, "Color")}
        return Surface(table | self.facets(node) | self.glossy_relief(node))

    def metallic(self, node: Node) -> Surface:
        self.ignore(node, "Anisotropy", "Thin Film Thickness")
        if node.node.fresnel_type != "F82":
            eta, k = self.uniform(node, "IOR"), self.uniform(node, "Extinction")
            table: Table = {"type": "conductor", "eta": eta, "k": k} | self.facets(node)
            return Surface(table | self.glossy_relief(node))
        if node.node.distribution == "BECKMANN":
            node.warn("its distribution is taken as GGX")
        table = {
            "type": "layered",
            "metallic": 1.0,
            "color": self.value(node, "Base Color"),
            "specular_color": self.value(node, "Edge Tint"),
            "roughness": self.share(node, "Roughness"),
            "multiscatter": node.node.distribution == "MULTI_GGX",
        }
        return Surface(table | self.glossy_relief(node))

    def glass(self, node: Node) -> Surface:
        self.ignore(node, "Thin Film Thickness")
        color = reflectance = self.value(node, "Color")
        if node.type == "BSDF_REFRACTION":
            node.warn("loses the light that glass would reflect")
            reflectance = ZERO
        return Surface(self.dielectric(node, reflectance, color) | self.glossy_relief(node))

    def dielectric(self, node: Node, reflectance: Value, transmittance: Value) -> Table:
        table = {"type": "dielectric", "ior": self.ior(node, "IOR"), "scale_radiance": False}
        colors = {"reflectance": reflectance, "transmittance": transmittance}
        return table | colors | self.facets(node)

    def principled(self, node: Node) -> Surface:
        self.ignore(node, "Subsurface Weight", "Anisotropic", "Thin Film Thickness")
        color, metallic = self.value(node, "Base Color"), self.share(node, "Metallic")
        clear = times(self.share(node, "Transmission Weight"), mix(ONE, ZERO, metallic))
        table = self.opaque_layers(node, color, metallic)
        if not equals(clear, 0):
            if "clearcoat" in table or "sheen" in table or "specular_color" in table:
                node.warn("its transmission gets no coat, sheen or specular tint")
            if not equals(metallic, 0):
                table["metallic"] = compute(node, lambda m, t: m / (1 - t), metallic, clear)
            # Light crosses two surfaces, and takes on the colour once.
            tint = compute(node, lambda it: np.sqrt(saturate(it)), color)
            table = blend(table, self.dielectric(node, ONE, tint), clear)
        is_glossy = mean(metallic)[0] + mean(clear)[0] >= 0.5
        relief = self.glossy_relief(node) if is_glossy else self.relief(node)
        table, alpha = table | relief, self.share(node, "Alpha")
        strength = self.value(node, "Emission Strength")
        emission = ZERO if equals(strength, 0) else self.value(node, "Emission Color")
        opacity = {} if equals(alpha, 1) else {"opacity": alpha}
        return Surface(table | opacity, times(times(emission, strength), alpha))

    def opaque_layers(self, node: Node, color: Value, metallic: Value) -> Table:
        table = {
            "type": "layered",
            "color": color,
            "metallic": metallic,
            "roughness": self.share(node, "Roughness"),
            "ior": self.ior(node, "IOR"),
            "specular": times(self.value(node, "Specular IOR Level"), constant(2)),
        }
        if node.node.distribution != "MULTI_GGX":
            table["multiscatter"] = False
        if not node.has("Coat IOR"):
            node.warn("is approximated by that of Blender 4, without sheen or tints")
            coat = times(self.share(node, "Coat Weight"), constant(0.25))
            roughness = self.share(node, "Coat Roughness")
            layer = {} if equals(coat, 0) else {"clearcoat": coat, "clearcoat_roughness": roughness}
            return table | {"ior": 1.5} | layer
        if not equals(tint := self.value(node, "Specular Tint"), 1):
            table["specular_color"] = tint
        if node.has("Diffuse Roughness") and not equals(self.share(node, "Diffuse Roughness"), 0):
            table["diffuse_roughness"] = self.share(node, "Diffuse Roughness")
        if not equals(coat := self.share(node, "Coat Weight"), 0):
            if node.input("Coat Normal").node != node.input("Normal").node:
                node.warn("the coat follows the normals of the base")
            table |= {
                "clearcoat": coat,
                "clearcoat_roughness": self.share(node, "Coat Roughness"),
                "clearcoat_ior": self.ior(node, "Coat IOR"),
                "clearcoat_color": self.value(node, "Coat Tint"),
            }
        if not equals(sheen := self.value(node, "Sheen Weight"), 0):
            table["sheen"] = times(sheen, self.value(node, "Sheen Tint"))
            table["sheen_roughness"] = self.share(node, "Sheen Roughness")
        return table

    def sheen(self, node: Node) -> Surface:
        if node.node.distribution != "MICROFIBER":
            node.warn("its distribution is taken as microfiber")
        table: Table = {"type": "layered", "color": 0.0, "specular": 0.0}
        table["sheen"], table["sheen_roughness"] = self.values(node, "Color", "Roughness")
        return Surface(table | self.relief(node))

    def ior(self, node: Node, identifier: str) -> float:
        return max(self.number(node, identifier), 1e-4)

    def facets(self, node: Node) -> Table:
        roughness, name = self.share(node, "Roughness"), node.node.distribution
        if name == "SHARP" or isinstance(roughness, np.ndarray) and roughness[0] < LEAST_ROUGHNESS:
            return {}
        if name not in DISTRIBUTIONS:
            node.warn("its distribution is taken as GGX")
        return {"roughness": roughness, "distribution": DISTRIBUTIONS.get(name, "ggx-correlated")}

    def ignore(self, node: Node, *identifiers: str) -> None:
        """Names the inputs that are used, though they are not supported."""
        for identifier in filter(node.has, identifiers):
            if not equals(self.value(node, identifier), 0):
                node.warn(f"{quoted(identifier)} is ignored")

    def glossy_relief(self, shader: Node) -> Table:
        """Cycles bends the normals of glossy lobes alone. Here all lobes of a shader share theirs."""
        relief = self.relief(shader)
        return relief and relief | {"keep_reflections": True}

    def relief(self, shader: Node) -> Table:
        node = shader.input("Normal").node
        if node is None:
            return self.bump
        if node.type == "NORMAL_MAP" and node.node.space == "TANGENT":
            normals, strength = self.value(node, "Color"), self.number(node, "Strength")
            is_flat = isinstance(normals, np.ndarray) and np.allclose(normals[:2], 0.5, atol=0.005)
            if is_flat or strength <= 0:
                return self.bump
            if (
                isinstance(normals, np.ndarray)
                and strength * np.hypot(*normals[:2] - 0.5) > normals[2] - 0.5
            ):
                node.warn(
                    "tilts by over 45 degrees, and is turned back where it faces from the camera"
                )
            self.normal_maps.append(node)
            self.needs_fit = True
            is_flipped = getattr(node.node, "convention", "") == "DIRECTX"
            factors = np.array([strength, -strength if is_flipped else strength])
            return {"normal_map": normals, "normal_strength": NormalStrength(node, factors)}
        if node.type == "BUMP":
            if not node.is_linked("Height"):
                return self.relief(node)
            if node.is_linked("Normal"):
                node.warn("cannot be added to other normals, and is ignored")
                return self.relief(node)
            distance = self.number(node, "Distance") * (-1 if node.node.invert else 1)
            return self.heights(node, distance, self.number(node, "Strength"))
        if node.type != "NEW_GEOMETRY" or shader.input("Normal").output != "Normal":
            node.warn("only a Bump, or a Normal Map in tangent space, can tilt the normal")
        return self.bump

    def heights(self, node: Node, scale: float, strength: float = 1) -> Table:
        heights = self.value(node, "Height")
        if isinstance(heights, np.ndarray) or strength <= 0:
            return {}
        if is_clipped(heights) and bakeable(heights):
            # Only its slopes matter.
            heights = compute(node, np.subtract, heights, constant(bounds(heights)[0]), grey=True)
        if strength == 1:
            return {"bump_map": heights, "bump_height": scale}
        self.needs_fit = True
        return {"bump_map": heights, "bump_height": BumpHeight(node, heights, scale, strength)}

    def read_displacement(self, output: Node, method: str) -> None:
        node = output.input("Displacement").node
        if node is not None and node.type == "DISPLACEMENT":
            self.bump = self.heights(node, self.number(node, "Scale"))
            if method != "BUMP":
                node.warn("moves no vertices, and is taken as a bump map")
        elif node is not None:
            node.warn("is ignored: only a Displacement node can displace")


def blend(first: Table, second: Table, share: Value) -> Table:
    if equals(share, 0) or first is second:
        return first
    if equals(share, 1):
        return second
    return {"type": "blend", "first": first, "second": second, "share": share}


SHADERS: dict[str, Callable[[SurfaceReader, Node], Surface]] = {
    "MIX_SHADER": SurfaceReader.mixed,
    "ADD_SHADER": SurfaceReader.added,
    "EMISSION": SurfaceReader.emission,
    "BACKGROUND": SurfaceReader.emission,
    "BSDF_PRINCIPLED": SurfaceReader.principled,
    "BSDF_DIFFUSE": SurfaceReader.diffuse,
    "BSDF_TRANSLUCENT": SurfaceReader.translucent,
    "BSDF_TRANSPARENT": SurfaceReader.transparent,
    "BSDF_GLOSSY": SurfaceReader.glossy,
    "BSDF_METALLIC": SurfaceReader.metallic,
    "BSDF_GLASS": SurfaceReader.glass,
    "BSDF_REFRACTION": SurfaceReader.glass,
    "BSDF_SHEEN": SurfaceReader.sheen,
}
