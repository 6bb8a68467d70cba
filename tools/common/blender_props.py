"""Builds Blender scenes in a few words. It needs bpy."""

import math
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Vector
from numpy.typing import NDArray

Triple = tuple[float, float, float]


def empty_scene(sky: float | Triple = 0.0) -> Any:
    """With Cycles' own defaults, and a world of one colour."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.world = bpy.data.worlds.new("World")
    tree = nodes_of(scene.world)
    connect(tree, tree.get_output_node("ALL"), Surface=("Background", {"Color": sky}))
    return scene


def nodes_of(block: Any) -> Any:
    if block.node_tree is None:
        block.use_nodes = True
    return block.node_tree


def connect(tree: Any, node: Any, **inputs: Any) -> Any:
    """Gives a node its inputs, and its settings under their names in lower case.

    An input is a value, a socket, or a new node: `(type, inputs)` or `(type, inputs, output)`.
    """
    for name, value in inputs.items():
        if name.islower():
            setattr(node, name, value)
            continue
        wanted = name.replace("_", " ")
        sockets = (it for it in node.inputs if it.enabled)
        socket = next(it for it in sockets if wanted in (it.name, it.identifier.replace("_", " ")))
        if isinstance(value, tuple) and isinstance(value[0], str):
            outputs = connect(tree, tree.nodes.new(f"ShaderNode{value[0]}"), **value[1]).outputs
            value = (
                outputs[value[2]] if len(value) > 2 else next(it for it in outputs if it.enabled)
            )
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, socket)
        elif socket.type == "RGBA":
            socket.default_value = (*np.broadcast_to(value, 3), 1)
        else:
            socket.default_value = value
    return node


def material(name: str, surface: Any = None, **outputs: Any) -> Any:
    made = bpy.data.materials.new(name)
    tree = nodes_of(made)
    tree.nodes.clear()
    outputs |= {"Surface": surface} if surface else {}
    connect(tree, tree.nodes.new("ShaderNodeOutputMaterial"), **outputs)
    return made


def principled(name: str, color: Any = 0.8, **inputs: Any) -> Any:
    return material(name, ("BsdfPrincipled", {"Base_Color": color, **inputs}))


def matte(color: Any) -> Any:
    return material("matte", ("BsdfDiffuse", {"Color": color}))


def image(name: str, pixels: NDArray[Any], space: str = "sRGB", file: Path | None = None) -> Any:
    """Of RGB or RGBA rows from the bottom. Without a file it is packed."""
    height, width, channels = pixels.shape
    is_float = file is not None and file.suffix in (".exr", ".hdr")
    made = bpy.data.images.new(name, width, height, alpha=channels == 4, float_buffer=is_float)
    made.colorspace_settings.name = space
    rgba = np.dstack([pixels, np.ones((height, width, 4 - channels))])
    made.pixels.foreach_set(rgba.astype(np.float32).ravel())
    if file is None:
        made.pack()
        return made
    formats = {".exr": "OPEN_EXR", ".jpg": "JPEG", ".tif": "TIFF"}
    made.filepath_raw = str(file)
    made.file_format = formats.get(file.suffix, file.suffix[1:].upper())
    made.save()
    bpy.data.images.remove(made)
    loaded = bpy.data.images.load(str(file))
    loaded.colorspace_settings.name = space
    return loaded


def grid(width: int, height: int) -> list[NDArray[Any]]:
    """The u and the v of each texel."""
    return list(np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height))


def shape(kind: str, at: Triple, paint: Any, scale: float | Triple = 1.0, **more: Any) -> Any:
    """One of Blender's primitives. `turn` is in degrees, and the rest goes to its operator."""
    turn, name = more.pop("turn", (0, 0, 0)), more.pop("name", kind)
    is_smooth = more.pop("smooth", kind not in ("cube", "plane"))
    getattr(bpy.ops.mesh, f"primitive_{kind}_add")(location=at, rotation=np.radians(turn), **more)
    made = bpy.context.object
    made.name, made.scale = name, np.broadcast_to(scale, 3)
    if is_smooth:
        made.data.shade_smooth()
        made.data.set_sharp_from_angle(angle=math.radians(60))
    if paint:
        made.data.materials.append(paint)
    return made


def aimed(data: Any, at: Triple, target: Triple, settings: dict[str, Any]) -> Any:
    for name, value in settings.items():
        setattr(data, name, value)
    made = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(made)
    made.location = at
    made.rotation_euler = (Vector(target) - Vector(at)).to_track_quat("-Z", "Y").to_euler()
    return made


def lamp(kind: str, at: Triple, energy: float, target: Triple = (0, 0, 0), **settings: Any) -> Any:
    return aimed(bpy.data.lights.new(kind.title(), kind), at, target, settings | {"energy": energy})


def camera(at: Triple, target: Triple = (0, 0, 0), name: str = "Camera", **settings: Any) -> Any:
    bpy.context.scene.camera = aimed(bpy.data.cameras.new(name), at, target, settings)
    return bpy.context.scene.camera
