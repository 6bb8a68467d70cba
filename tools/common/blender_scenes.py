"""Scenes such as people make in Blender, with Cycles' default settings. It needs bpy."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from common.blender_props import (
    Triple,
    camera,
    connect,
    empty_scene,
    grid,
    image,
    lamp,
    material,
    matte,
    principled,
    shape,
)


def box(at: Triple, half: Triple, paint: Any, bevel: float = 0.0, **more: Any) -> Any:
    made = shape("cube", at, paint, half, **more)
    if bevel:
        bpy.ops.object.transform_apply(location=False, rotation=False)
        rounding = made.modifiers.new("Bevel", "BEVEL")
        rounding.width, rounding.segments = bevel, 3
    return made


def turned(name: str, at: Triple, profile: list[tuple[float, float]], paint: Any) -> Any:
    """A profile of radii and heights, from the bottom outwards, turned on a lathe."""
    mesh = bpy.data.meshes.new(name)
    edges = [(it, it + 1) for it in range(len(profile) - 1)]
    mesh.from_pydata([(radius, 0, height) for radius, height in profile], edges, [])
    mesh.materials.append(paint)
    made = bpy.data.objects.new(name, mesh)
    bpy.context.scene.collection.objects.link(made)
    lathe = made.modifiers.new("Screw", "SCREW")
    lathe.render_steps, lathe.use_merge_vertices, lathe.merge_threshold = 32, True, 1e-4
    lathe.use_normal_flip = True
    made.modifiers.new("Edges", "EDGE_SPLIT").split_angle = math.radians(40)
    made.location = at
    return made


def planks(folder: Path, repeat: float) -> Any:
    u, v = grid(256, 256)
    shade = np.random.default_rng(1).uniform(0.7, 1, 8)[(8 * u).astype(int)]
    grain = shade * (0.85 + 0.15 * np.sin(300 * u + 6 * np.sin(9 * v))) * (8 * u % 1 > 0.04)
    wood = image("wood", grain[..., None] * np.array([0.75, 0.55, 0.36]), file=folder / "wood.jpg")
    worn = image("worn", np.dstack([0.65 - 0.35 * grain] * 3), "Non-Color", folder / "worn.png")
    slope = np.dstack([0.5 + 0.15 * np.sin(16 * np.pi * u) ** 9, 0.5 + 0 * u, 1 + 0 * u])
    tiled = {"Vector": ("Mapping", {"Vector": ("TexCoord", {}, "UV"), "Scale": (repeat,) * 3})}
    color, roughness, normals = (
        ("TexImage", {"image": it, **tiled}) for it in (wood, worn, image("n", slope, "Non-Color"))
    )
    return principled(
        "planks", color, Roughness=roughness, Normal=("NormalMap", {"Color": normals})
    )


def default_cube(folder: Path) -> None:
    bpy.ops.wm.read_factory_settings()


def furnish(folder: Path) -> None:
    plaster = principled("plaster", (0.8, 0.78, 0.74), Roughness=0.8)
    shape("plane", (0, 0, 0), planks(folder, 3), (2.6, 3.1, 1), name="floor")
    box((0, 0, 2.75), (2.7, 3.2, 0.05), plaster, name="ceiling")
    for y in (-3.05, 3.05):
        box((0, y, 1.3), (2.7, 0.05, 1.42), plaster, name="wall")
    box((2.55, 0, 1.3), (0.05, 3.2, 1.43), principled("teal", (0.15, 0.4, 0.42)), name="wall")
    opening = box((-2.55, 0.8, 1.5), (0.5, 1.1, 0.7), None)
    opening.hide_render = True
    window = box((-2.55, 0, 1.3), (0.05, 3.2, 1.43), plaster, name="window wall")
    window.modifiers.new("Boolean", "BOOLEAN").object = opening
    cloth = principled("cloth", (0.45, 0.1, 0.08), Roughness=0.9, Sheen_Weight=0.6)
    box((0.6, 2.3, 0.28), (1.1, 0.45, 0.22), cloth, 0.08, name="seat")
    box((0.6, 2.78, 0.6), (1.1, 0.14, 0.42), cloth, 0.08, name="back")
    box((0.4, 0.9, 0.45), (0.6, 0.35, 0.02), principled("top", 0.05, Coat_Weight=1), 0.01)
    steel = principled("steel", 0.75, Metallic=1, Roughness=0.25)
    for x, y in [(x, y) for x in (-0.1, 0.9) for y in (0.65, 1.15)]:
        shape("cylinder", (x, y, 0.22), steel, (0.02, 0.02, 0.215), name="leg")
    vase = [(0, 0), (0.06, 0), (0.1, 0.1), (0.04, 0.22), (0.05, 0.28), (0, 0.27)]
    turned("vase", (0.3, 0.9, 0.471), vase, principled("china", 0.85, Roughness=0.1))
    box((2.48, 1.2, 1.5), (0.01, 0.6, 0.45), principled("mirror", 0.9, Metallic=1, Roughness=0))
    camera((-1.2, -2.4, 1.4), (0.3, 2, 1.1), lens=22)


def room_by_day(folder: Path) -> None:
    empty_scene((1.2, 1.5, 2.2))
    furnish(folder)
    lamp("SUN", (-5, -0.5, 3.2), 5, color=(1, 0.93, 0.82), angle=0.03)
    lamp("AREA", (0, 0, 2.65), 25, size=1.2)


def room_by_night(folder: Path) -> None:
    empty_scene((0.01, 0.015, 0.04))
    furnish(folder)
    paper = {"Shader": ("BsdfDiffuse", {}), "Shader_001": ("BsdfTranslucent", {"Color": 0.8})}
    shade = material("shade", ("MixShader", paper))
    shape("cylinder", (-1.2, 2.5, 1.5), shade, 0.22, end_fill_type="NOTHING", name="shade")
    lamp("POINT", (-1.2, 2.5, 1.5), 40, color=(1, 0.7, 0.4), shadow_soft_size=0.05)
    cone = {"spot_size": 1.0, "spot_blend": 0.4, "shadow_soft_size": 0.03}
    lamp("SPOT", (0.4, 0.9, 2.6), 60, (0.4, 1, 0), **cone)
    neon = material("neon", ("Emission", {"Color": (0.2, 0.5, 1), "Strength": 12}))
    box((0.8, 2.97, 1.9), (0.7, 0.01, 0.015), neon, name="neon")


def backdrop(paint: Any) -> None:
    box((0, -2, 3), (6, 4, 3), paint, 1.0, name="cove", smooth=True)


def product_shot(folder: Path) -> None:
    empty_scene()
    backdrop(principled("paper", (0.7, 0.72, 0.78), Roughness=0.6))
    u, v = grid(16, 16)
    stripes = np.where(
        (((8 * u).astype(int) + (4 * v).astype(int)) % 2)[..., None], 0.95, [0.1, 0.2, 0.5]
    )
    box((-0.9, 0.3, 0.41), (0.35, 0.2, 0.4), None, 0.02, turn=(0, 0, 25)).data.materials.append(
        principled("carton", ("TexImage", {"image": image("label", stripes)}), Roughness=0.35)
    )
    flask = [(0, 0), (0.3, 0), (0.32, 0.05), (0.32, 0.7), (0.12, 0.9), (0.12, 1), (0, 1)]
    red = principled("enamel", (0.6, 0.02, 0.03), Metallic=0.4, Coat_Weight=1, Roughness=0.4)
    turned("flask", (0, 0, 0.002), flask, red)
    gold = principled("gold", (1, 0.77, 0.34), Metallic=1, Roughness=0.2)
    shape("cylinder", (0, 0, 1.1), gold, (0.15, 0.15, 0.11), name="cap")
    shape("torus", (0.8, -0.4, 0.09), gold, 0.33)
    rubber = principled("rubber", 0.02, Roughness=0.55)
    shape("monkey", (0.9, 0.6, 0.37), rubber, 0.37).modifiers.new("Smooth", "SUBSURF")
    lamp("AREA", (-2.5, -2, 2.8), 160, size=2)
    lamp("AREA", (2.8, -1, 1.2), 40, shape="RECTANGLE", size=0.4, size_y=2, color=(0.8, 0.9, 1))
    lamp("AREA", (0, 0.5, 4), 40, shape="DISK", size=1, spread=math.radians(70))
    lens = camera((0.3, -4.8, 1.5), (0, 0, 0.5), lens=60).data
    lens.dof.use_dof, lens.dof.focus_distance, lens.dof.aperture_fstop = True, 4.8, 1.4


def glassware(folder: Path) -> None:
    empty_scene(0.3)
    shape("plane", (0, 0, 0), planks(folder, 2), 4, name="table")
    box((0, 2, 1.5), (4, 0.05, 1.6), matte((0.5, 0.55, 0.6)), name="wall")
    clear = material("glass", ("BsdfGlass", {"Color": 1, "Roughness": 0, "IOR": 1.5}))
    tumbler = [(0, 0), (0.3, 0), (0.38, 0.9), (0.35, 0.9), (0.28, 0.1), (0, 0.1)]
    turned("tumbler", (0, 0, 0.002), tumbler, clear)
    red = ("VolumeAbsorption", {"Color": (0.8, 0.1, 0.1), "Density": 3})
    wine = material("wine", ("BsdfGlass", {"Color": 1, "Roughness": 0, "IOR": 1.33}), Volume=red)
    turned("wine", (0, 0, 0.002), [(0, 0.09), (0.29, 0.09), (0.335, 0.6), (0, 0.6)], wine)
    frosted = principled("frosted", (0.7, 0.9, 0.8), Transmission_Weight=1, Roughness=0.3)
    box((-1, 0.3, 0.352), (0.3, 0.3, 0.35), frosted, 0.04, turn=(0, 0, 30))
    crystal = principled("crystal", 1, Transmission_Weight=1, Roughness=0, IOR=1.6)
    shape("uv_sphere", (1, -0.1, 0.402), crystal, 0.4)
    lamp("AREA", (-2, 1, 3), 150, size=1.5)
    camera((0.4, -3.8, 1.6), (0, 0, 0.4), lens=45)


def foggy_street(folder: Path) -> None:
    empty_scene((0.02, 0.03, 0.06))
    shape("plane", (0, 0, 0), principled("asphalt", 0.08, Roughness=0.3), 30)
    brick, iron = matte((0.35, 0.18, 0.12)), principled("iron", 0.2, Metallic=1)
    for index, y in enumerate((0, 5, 10)):
        box((-5, y, 2.9), (1.5, 2.2, 3 + index), brick, name="house")
        shape("cylinder", (2, y, 2), iron, (0.06, 0.06, 2.1), name="post")
        cone = {"spot_size": 1.5, "spot_blend": 0.3, "shadow_soft_size": 0.12}
        lamp("SPOT", (1.4, y, 4), 900, (1, y, 0), color=(1, 0.75, 0.4), **cone)
    shape("monkey", (0.8, 0, 1), matte(0.7), 0.7)
    mist = ("VolumePrincipled", {"Color": 0.9, "Density": 0.05, "Anisotropy": 0.3})
    box((0, 3, 4), (12, 14, 4.5), material("mist", Volume=mist), name="fog")
    camera((-0.5, -8, 1.7), (0.5, 4, 2), lens=30)


def park(sky: Any, strength: float) -> None:
    scene = empty_scene()
    background = ("Background", {"Color": sky(), "Strength": strength})
    connect(scene.world.node_tree, scene.world.node_tree.get_output_node("ALL"), Surface=background)
    shape("circle", (0, 0, 0), principled("lawn", (0.1, 0.2, 0.05)), 12, fill_type="NGON")
    paint = principled("paint", (0.02, 0.1, 0.5), Metallic=0.7, Roughness=0.35, Coat_Weight=1)
    shape("monkey", (0, 0, 1), paint, turn=(0, 0, 20)).modifiers.new("Smooth", "SUBSURF")
    shape(
        "uv_sphere", (2, 0, 0.6), material("chrome", ("BsdfAnisotropic", {"Roughness": 0.05})), 0.6
    )
    shape("ico_sphere", (-2, -0.5, 0.55), matte(0.8), 0.6, smooth=False)
    tree = bpy.data.collections.new("tree")
    for part in (
        shape("cone", (0, 0, 1.8), principled("needles", (0.03, 0.12, 0.04)), (0.8, 0.8, 1.2)),
        shape("cylinder", (0, 0, 0.3), matte((0.2, 0.1, 0.05)), (0.12, 0.12, 0.4)),
    ):
        scene.collection.objects.unlink(part)
        tree.objects.link(part)
    for x, y in np.random.default_rng(2).uniform((-7, 3), (7, 9), (14, 2)):
        bpy.ops.object.collection_instance_add(collection="tree", location=(x, y, 0))
    camera((0.5, -6.5, 1.8), (0, 0, 1.3), lens=32)


def hdri_world(folder: Path) -> None:
    u, v = grid(1024, 512)
    clouds = np.maximum(np.sin(25 * u + 4 * np.sin(30 * v)) * np.sin(40 * v), 0)[..., None]
    day = np.dstack([1.1 - v, 1.3 - v, 1.6 - 0.8 * v]) + 0.6 * clouds
    pixels = np.where(v[..., None] > 0.5, day, [0.15, 0.13, 0.1])
    pixels[(2 * u - 1.5) ** 2 + (v - 0.7) ** 2 < 5e-5] = (2500, 2200, 1800)
    turn = {
        "Vector": ("Mapping", {"Vector": ("TexCoord", {}, "Generated"), "Rotation": (0, 0, 0.8)})
    }

    def sky() -> Any:
        picture = image("sky", pixels, "Linear Rec.709", folder / "sky.exr")
        return ("TexEnvironment", {"image": picture, **turn})

    park(sky, 0.8)


def sky_texture(folder: Path) -> None:
    park(lambda: ("TexSky", {"sun_elevation": 0.5, "sun_rotation": 2.2}), 0.05)


SCENES: dict[str, Callable[[Path], None]] = {
    it.__name__: it
    for it in (
        default_cube,
        room_by_day,
        room_by_night,
        product_shot,
        glassware,
        foggy_street,
        hdri_world,
        sky_texture,
    )
}
