"""Blender's lamps, in the units of Cycles."""

import math
from typing import Any

import bpy
import numpy as np

from .document import Array, Document, Table, quoted
from .graph import has_nodes, output_of
from .surfaces import SurfaceReader
from .textures import constant, mean

# An area lamp is moved forwards by this share of its size, so that it may lie flush with a ceiling.
CLEARANCE = 1e-4


def add(lamp: Any, name: str, matrix: Array, is_hidden: bool, document: Document) -> str | None:
    """Adds a lamp unless it gives no light, and gives the name that it got."""
    subject = f"lamp {quoted(name)}"
    if lamp.type == "AREA" and lamp.cycles.is_portal:
        return None
    power = strength(lamp, subject, document)
    if power.min() < 0:
        document.warn(f"{subject} gives negative light, which is left out")
    power = np.maximum(power, 0)
    if not power.any():
        return None
    if not getattr(lamp, "use_shadow", True):
        document.warn(f"{subject} casts shadows, though they are turned off")
    if not lamp.cycles.use_multiple_importance_sampling:
        document.warn(f"{subject} shows in mirrors, though its multiple importance is turned off")
    report_bounce_limit(lamp, subject, document)

    is_normalized = getattr(lamp, "normalize", True)
    if lamp.type == "AREA":
        table = area(lamp, power, is_normalized, matrix) | {"hide_from_camera": is_hidden}
        if lamp.spread < math.radians(1):
            document.warn(f"{subject}: its spread is widened to 1 degree")
        return document.add("objects", name, table) if table["emission"] else None
    direction = (-matrix[:3, 2] / np.linalg.norm(matrix[:3, 2])).tolist()
    if lamp.type == "SUN":
        if not is_hidden:
            document.warn(f"{subject} is not seen by the camera")
        size = 1 if is_normalized or not lamp.angle else math.pi * math.sin(lamp.angle / 2) ** 2
        table = {"type": "directional", "direction": direction}
        table |= {"irradiance": (power * size).tolist(), "diameter": degrees(lamp.angle)}
        return document.add("lights", name, table)
    table = bulb(lamp, power, is_normalized, is_hidden) | {"position": matrix[:3, 3].tolist()}
    if lamp.type == "SPOT":
        lengths = np.linalg.norm(matrix[:3, :3], axis=0)
        if np.ptp(lengths) > 1e-3 * lengths.max():
            document.warn(f"{subject}: its cone is not stretched by its scale")
        table |= cone(lamp) | {"direction": direction}
    return document.add("lights", name, table)


def report_bounce_limit(light: Any, subject: str, document: Document) -> None:
    """Of a lamp or a world, if it is below the scene's."""
    if light.cycles.max_bounces + 1 < document.tables["render"]["max_depth"]:
        document.warn(f"{subject}: its own limit on bounces is ignored")


def degrees(radians: float) -> float:
    """Blender's pi is a little too large."""
    return min(math.degrees(radians), 180.0)


def strength(lamp: Any, subject: str, document: Document) -> Array:
    power: Array = constant(lamp.color) * lamp.energy * 2 ** getattr(lamp, "exposure", 0)
    if getattr(lamp, "use_temperature", False):
        power = power * constant(lamp.temperature_color)
    if has_nodes(lamp) and (output := output_of(lamp, subject, document.warn)):
        emission = SurfaceReader().surface(output, "Surface").emission
        if not isinstance(emission, np.ndarray):
            output.warn("a lamp cannot vary, so its mean is used")
        power = power * mean(emission)
    return power


def area(lamp: Any, power: Array, is_normalized: bool, matrix: Array) -> Table:
    sides = [lamp.size, lamp.size_y if lamp.shape in ("RECTANGLE", "ELLIPSE") else lamp.size]
    lengths = np.linalg.norm(matrix[:3, :3], axis=0)
    is_round = lamp.shape in ("DISK", "ELLIPSE")
    size = sides[0] * sides[1] * lengths[0] * lengths[1] * (math.pi / 4 if is_round else 1)
    if size == 0:
        return {"emission": None}
    placed = matrix @ np.diag([*sides, math.sqrt(size) / lengths[2], 1])
    placed[:3, 3] -= CLEARANCE * placed[:3, 2]
    table: Table = {"type": "disk", "radius": 0.5} if is_round else {"type": "quad"}
    table |= {"normal": [0, 0, -1], "matrix": placed.tolist(), "material": {"type": "invisible"}}
    # Before Blender 4, an area lamp gave pi / 4 of its power.
    angle = math.pi if bpy.app.version >= (4, 0) else 4
    table["emission"] = (power / (angle * (size if is_normalized else 1))).tolist()
    if degrees(lamp.spread) < 179.99:
        table["spread"] = max(degrees(lamp.spread), 1.0)
    return table


def bulb(lamp: Any, power: Array, is_normalized: bool, is_hidden: bool) -> Table:
    radius = lamp.shadow_soft_size
    size = 1 if is_normalized else 4 * math.pi * radius**2 or 4
    table: Table = {"type": "point", "intensity": (power * size / (4 * math.pi)).tolist()}
    if radius > 0:
        is_soft = getattr(lamp, "use_soft_falloff", bpy.app.version < (4, 0))
        table |= {"radius": radius, "soft": is_soft, "hide_from_camera": is_hidden}
    return table


def cone(lamp: Any) -> Table:
    outer = math.cos(lamp.spot_size / 2)
    inner = min(outer + (1 - outer) * lamp.spot_blend, 1)
    angle, inner_angle = (degrees(math.acos(it)) for it in (outer, inner))
    return {"type": "spot", "angle": angle, "inner_angle": inner_angle}
