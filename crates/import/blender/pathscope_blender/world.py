"""The world: one colour, an environment map, or else a panorama of it that Cycles renders."""

import math
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from . import images
from .color_nodes import Coordinates
from .document import TO_Y_UP, Array, Document, Table, quoted
from .graph import has_nodes, output_of
from .lamps import report_bounce_limit
from .surfaces import SurfaceReader
from .textures import constant
from .volumes import Medium, read_medium

# From the directions of our maps to those of Blender's, which have their seam at -x.
FROM_OUR_MAP = np.array([[0.0, 0, 1], [1, 0, 0], [0, 1, 0]])
# From so many rows on, half a row is too small an angle to matter.
FINE_ROWS = 512


def read_volume(world: Any, document: Document) -> Medium | None:
    if world is None or not has_nodes(world):
        return None
    output = output_of(world, f"world {quoted(world.name)}", document.warn)
    return read_medium(output, world.name) if output else None


def plain_light(world: Any, document: Document) -> Table | None:
    """Its light, unless that takes a panorama."""
    if world is None or not has_nodes(world):
        return {"type": "sky", "radiance": constant(world.color if world else 0).tolist()}
    rays = ("camera", "diffuse", "glossy", "transmission", "scatter")
    if unseen := [it for it in rays if not getattr(world.cycles_visibility, it)]:
        names = ", ".join(unseen)
        document.warn(f"world {quoted(world.name)} is not hidden from these rays: {names}")
    report_bounce_limit(world, f"world {quoted(world.name)}", document)
    losses: list[str] = []
    output, reader = output_of(world, f"world {quoted(world.name)}", losses.append), SurfaceReader()
    if output is None:
        return {"type": "sky", "radiance": [0.0] * 3}
    shader = output.input("Surface").node
    source = shader.input("Color").node if shader and shader.type == "BACKGROUND" else None
    if not (shader and source and source.type == "TEX_ENVIRONMENT"):
        radiance = reader.surface(output, "Surface").emission
        if losses or not isinstance(radiance, np.ndarray):
            return None
        return {"type": "sky", "radiance": np.maximum(radiance, 0).tolist()}

    image, strength = source.node.image, max(reader.number(shader, "Strength"), 0)
    if image is None or not images.is_loadable(image):
        source.warn("cannot load its image, so it is magenta")
        document.warn(losses[-1])
        return {"type": "sky", "radiance": (images.MISSING * strength).tolist()}
    coordinates, mapping = reader.vector(source, Coordinates("Generated"))
    turn = mapping[:3, :3]
    is_turned = np.allclose(turn @ turn.T, np.eye(3), atol=1e-5) and np.linalg.det(turn) > 0
    is_plain = source.node.projection == "EQUIRECTANGULAR" and images.has_known_space(image)
    if losses or coordinates.kind == "UV" or mapping[:3, 3].any() or not (is_turned and is_plain):
        return None
    file = images.copy(image, document) if image.size[1] >= FINE_ROWS else None
    # An environment's bytes are always sRGB.
    if file and (file.pop("encoding") == "srgb" or image.file_format == "HDR"):
        return environment(file, turn, strength)
    pixels = images.linear_pixels(image, premultiplied=True)[..., :3]
    return environment(
        images.store(Path(image.name).stem, to_poles(pixels), document), turn, strength
    )


def environment(file: Table, turn: Array, strength: float) -> Table:
    """`turn` takes a direction of Blender's world to one of its map."""
    angles = Matrix((TO_Y_UP[:3, :3] @ turn.T @ FROM_OUR_MAP).tolist()).to_euler("XYZ")
    rotate = [math.degrees(it) for it in angles]
    return {"type": "environment", **file, "strength": strength, "rotate": rotate}


def to_poles(pixels: Array) -> Array:
    """Our first and last rows lie on the poles, and Blender's half a row from them."""
    if len(pixels) >= FINE_ROWS:
        return pixels
    padded = np.concatenate([pixels[:1], pixels, pixels[-1:]])
    rows = np.empty((2 * len(pixels) + 1, *pixels.shape[1:]), np.float32)
    rows[::2], rows[1::2] = (padded[:-1] + padded[1:]) / 2, pixels
    return rows


def all_nodes(tree: Any) -> Iterator[Any]:
    for node in tree.nodes:
        yield node
        if node.type == "GROUP" and node.node_tree:
            yield from all_nodes(node.node_tree)


def panorama(world: Any, frame: float, document: Document) -> Table:
    """It cannot be made while something else renders."""
    subject, nodes = f"world {quoted(world.name)}", list(all_nodes(world.node_tree))
    maps = [it for it in nodes if it.type in ("TEX_ENVIRONMENT", "TEX_IMAGE") and it.image]
    rows = min(max([FINE_ROWS, *(it.image.size[1] for it in maps)]), 2048)
    for node in (it for it in nodes if any(output.is_linked for output in it.outputs)):
        where = f"{subject}, node {quoted(node.name)}"
        if node in maps and not images.is_loadable(node.image):
            document.warn(f"{where}: cannot load its image, so it is magenta")
        views = (
            [node.outputs[it] for it in ("Window", "Camera")] if node.type == "TEX_COORD" else []
        )
        if node.type in ("LIGHT_PATH", "SCRIPT") or any(it.is_linked for it in views):
            document.warn(f"{where}: is not supported, so all rays see the same world")
    document.note(f"{subject} was rendered by Cycles as a map of {2 * rows}x{rows} texels")

    with ExitStack() as cleanup:

        def temporary(collection: Any, block: Any) -> Any:
            cleanup.callback(collection.remove, block)
            return block

        lit = temporary(bpy.data.worlds, world.copy())
        as_diffuse_rays_see_it(lit.node_tree)
        lens = temporary(bpy.data.cameras, bpy.data.cameras.new("panorama"))
        lens.type = "PANO"
        (lens if bpy.app.version >= (4, 0) else lens.cycles).panorama_type = "EQUIRECTANGULAR"
        camera = temporary(bpy.data.objects, bpy.data.objects.new("panorama", lens))
        camera.rotation_euler = (math.pi / 2, 0, -math.pi / 2)
        scene = temporary(bpy.data.scenes, bpy.data.scenes.new("panorama"))
        scene.collection.objects.link(camera)
        scene.camera, scene.world = camera, lit
        scene.frame_current, scene.frame_subframe = math.floor(frame), frame % 1
        render, cycles = scene.render, scene.cycles
        render.engine, render.resolution_percentage = "CYCLES", 100
        render.resolution_x, render.resolution_y = 2 * rows, rows
        # A sun covers few texels, and each needs many samples to get its share right.
        has_sun = any(it.type == "TEX_SKY" and it.sun_disc for it in nodes)
        cycles.samples, cycles.pixel_filter_type = 32 if has_sun else 2, "BOX"
        cycles.use_denoising = cycles.use_adaptive_sampling = False
        render.image_settings.file_format, render.image_settings.exr_codec = "OPEN_EXR", "NONE"
        render.filepath = f"{cleanup.enter_context(tempfile.TemporaryDirectory())}/world.exr"
        bpy.ops.render.render(scene=scene.name, write_still=True)
        image = temporary(bpy.data.images, bpy.data.images.load(render.filepath))
        pixels = images.stored_pixels(image)[..., :3]
    return environment(images.store(world.name, pixels, document), np.eye(3), 1.0)


def as_diffuse_rays_see_it(tree: Any) -> None:
    """The world is there to give light, so that counts for more than the camera's backdrop."""
    for link in list(tree.links):
        if link.to_socket.name == "Volume" and link.to_node.type == "OUTPUT_WORLD":
            tree.links.remove(link)
        elif link.from_node.type == "LIGHT_PATH":
            value = tree.nodes.new("ShaderNodeValue").outputs[0]
            value.default_value = link.from_socket.name in ("Is Diffuse Ray", "Is Reflection Ray")
            tree.links.new(value, link.to_socket)
