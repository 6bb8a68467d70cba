"""Volumes of constant density, and which of them lie in which."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from mathutils.bvhtree import BVHTree

from .color_nodes import ValueReader
from .document import Array, Document, Table, quoted
from .graph import Node
from .textures import ZERO


@dataclass(frozen=True)
class Medium:
    name: str
    absorption: Array
    scattering: Array
    g: float = 0.0

    def scaled(self, factor: float) -> "Medium":
        return Medium(self.name, self.absorption * factor, self.scattering * factor, self.g)

    def plus(self, other: "Medium", name: str) -> "Medium":
        own, others = float(self.scattering.sum()), float(other.scattering.sum())
        g = (self.g * own + other.g * others) / (own + others) if own + others else 0.0
        absorption, scattering = (
            self.absorption + other.absorption,
            self.scattering + other.scattering,
        )
        return Medium(name, absorption, scattering, g)

    def clashes_with(self, other: "Medium") -> bool:
        return bool(self.scattering.any() and other.scattering.any() and self.g != other.g)


def read_medium(output: Node, name: str) -> Medium | None:
    """That of a material's or a world's output node."""
    medium = read_shader(ValueReader(), output, "Volume", name)
    return medium if medium.absorption.any() or medium.scattering.any() else None


def read_shader(reader: ValueReader, after: Node, identifier: str, name: str) -> Medium:
    node = after.input(identifier).node
    if node is None:
        return Medium(name, ZERO, ZERO)
    if node.type in ("MIX_SHADER", "ADD_SHADER"):
        a, b = (read_shader(reader, node, it, name) for it in ("Shader", "Shader_001"))
        if node.type == "MIX_SHADER":
            share = min(max(reader.number(node, "Fac"), 0), 1)
            a, b = a.scaled(1 - share), b.scaled(share)
        if a.clashes_with(b):
            node.warn("the mean of the two anisotropies is used")
        return a.plus(b, name)
    if "VOLUME" not in node.type:
        node.warn("is not supported in a volume, and is ignored")
        return Medium(name, ZERO, ZERO)

    for glow in ("Emission Strength", "Blackbody Intensity", "Emission Coefficients"):
        if node.has(glow) and reader.uniform(node, glow).any():
            node.warn(f"{quoted(glow)} is ignored")
    if getattr(node.node, "phase", "HENYEY_GREENSTEIN") != "HENYEY_GREENSTEIN":
        node.warn("its phase function is taken as Henyey-Greenstein")
    g = min(max(reader.number(node, "Anisotropy"), -0.999), 0.999) if node.has("Anisotropy") else 0

    def amount(identifier: str) -> Array:
        return np.maximum(reader.uniform(node, identifier), 0)

    if node.type == "VOLUME_COEFFICIENTS":
        return Medium(name, amount("Absorption Coefficients"), amount("Scatter Coefficients"), g)
    color, density = amount("Color"), amount("Density")
    absorbed = np.maximum(1 - color, 0) * density
    if node.type == "VOLUME_ABSORPTION":
        return Medium(name, absorbed, ZERO)
    if node.type == "VOLUME_SCATTER":
        return Medium(name, ZERO, color * density, g)
    absorbed *= np.maximum(1 - np.sqrt(amount("Absorption Color")), 0)
    return Medium(name, absorbed, color * density, g)


@dataclass(eq=False)
class Vessel:
    """An object that holds a medium, and the tables of its parts."""

    name: str
    parts: list[tuple[Table, Medium]]
    positions: Array
    triangles: Array
    # One for each instance.
    matrices: list[Array]

    @cached_property
    def bounds(self) -> tuple[Array, Array]:
        return self.positions.min(axis=0), self.positions.max(axis=0)

    @cached_property
    def size(self) -> float:
        low, high = self.bounds
        return float(np.prod(high - low) * abs(np.linalg.det(self.matrices[0])))

    @cached_property
    def inverses(self) -> Array:
        return np.linalg.inv(np.array(self.matrices))

    @cached_property
    def tree(self) -> Any:
        return BVHTree.FromPolygons(self.positions.tolist(), self.triangles.tolist())

    def holds(self, point: Array) -> bool:
        # A direction in which no face is likely to lie.
        direction, (low, high) = (0.36, 0.48, 0.8), self.bounds
        points = (self.inverses @ np.append(point, 1))[:, :3]
        for local in points[((low < points) & (points < high)).all(axis=1)]:
            normal = self.tree.ray_cast(local, direction)[1]
            if normal is not None and normal.dot(direction) > 0:
                return True
        return False

    def probes(self) -> Array:
        """Some points just under its surface."""
        points = self.positions[:: max(len(self.positions) // 16, 1)]
        points = points + 0.01 * (self.positions.mean(axis=0) - points)
        placed: Array = points @ self.matrices[0][:3, :3].T + self.matrices[0][:3, 3]
        return placed


def fill(vessels: list[Vessel], world: Medium | None, document: Document) -> None:
    """Gives the vessels and the camera their media. Where one lies in another, the two add up."""
    names: dict[int, str] = {}

    def name_of(medium: Medium) -> str:
        if id(medium) not in names:
            table = {
                "absorption": medium.absorption.tolist(),
                "scattering": medium.scattering.tolist(),
            }
            names[id(medium)] = document.add("media", medium.name, table | {"g": medium.g})
        return names[id(medium)]

    if world:
        document.top["atmosphere"] = name_of(world)
    # From the smallest, each with what fills it.
    filled: list[tuple[Vessel, list[Medium]]] = []
    for vessel in sorted(vessels, key=lambda it: -it.size):
        around, probes = world, vessel.probes()
        for larger, media in filled:
            share = np.mean([larger.holds(it) for it in probes]) if may_hold(larger, probes) else 0
            if 0 < share < 1:
                both = f"{quoted(vessel.name)} and {quoted(larger.name)}"
                document.warn(f"the volumes of {both} overlap in part, which is not supported")
            if share > 0.5:
                around = media[0]
                break
        filled.insert(0, (vessel, []))
        for table, medium in vessel.parts:
            if around:
                table["outside"] = name_of(around)
                if medium.clashes_with(around):
                    document.warn(
                        f"object {quoted(vessel.name)}: the mean anisotropy is used in it"
                    )
                medium = medium.plus(around, f"{medium.name} in {around.name}")
            table["inside"] = name_of(medium)
            filled[0][1].append(medium)
    camera = document.tables["camera"]
    for vessel, media in filled:
        if camera and vessel.holds(np.array(camera["position"])):
            camera["medium"] = name_of(media[0])
            break


def may_hold(vessel: Vessel, points: Array) -> bool:
    low, high = vessel.bounds
    local = vessel.inverses[:, :3, :3] @ points.T + vessel.inverses[:, :3, 3:]
    return bool(((low[:, None] < local) & (local < high[:, None])).all(axis=1).any())
