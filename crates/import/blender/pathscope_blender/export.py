"""Writes a Blender scene in Pathscope's TOML format."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import bpy

from . import camera, volumes, world
from .document import Document, ExportError, Table, quoted
from .objects import ObjectWriter, Origin

OLDEST_BLENDER = (3, 4)


def export(scene: Any, view_layer: Any, document: Document) -> dict[str, Origin]:
    """Writes the current frame, and gives what each object and light was made from."""
    if bpy.app.version < OLDEST_BLENDER:
        raise ExportError(f"it needs Blender 3.4 or later, and this is {bpy.app.version_string}")
    if not hasattr(scene, "cycles"):
        raise ExportError("it needs the settings of Cycles; enable that add-on")
    space = getattr(getattr(bpy.data, "colorspace", None), "working_space", "Linear Rec.709")
    if space != "Linear Rec.709":
        document.warn(f"the working colour space {quoted(space)} is taken as Linear Rec.709")
    document.tables["render"] = camera.settings(scene, document)
    backdrop = getattr(view_layer, "world_override", None) or scene.world
    backdrop = backdrop if view_layer.use_sky else None
    if not view_layer.use_solid:
        document.warn(f"view layer {quoted(view_layer.name)} shows surfaces, though they are off")
    has_camera = scene.camera is not None and scene.camera.type == "CAMERA"
    origins: dict[str, Origin] = {}
    skies: list[Table | None] = []

    def write(depsgraph: Any) -> None:
        if has_camera:
            viewer, size = scene.camera.evaluated_get(depsgraph), document.tables["render"]["size"]
            document.tables["camera"] = camera.view(viewer, size, document)
        objects = ObjectWriter(depsgraph, document)
        objects.write()
        origins.update(objects.origins)
        evaluated = backdrop and backdrop.evaluated_get(depsgraph)
        volumes.fill(objects.vessels, world.read_volume(evaluated, document), document)
        skies.append(world.plain_light(evaluated, document))

    with ExitStack() as stack:
        if not has_camera:
            stack.enter_context(any_camera(scene))
        evaluate_for_render(scene, view_layer, write)
    sky = skies[0] or world.panorama(backdrop, scene.frame_float, document)
    # A black world only has to keep the default sky from a scene that has no other light.
    glows = any("emission" in it for it in document.sections["objects"].values())
    if sky.get("radiance") != [0, 0, 0] or not (glows or document.sections["lights"]):
        document.add("lights", backdrop.name if backdrop else "World", sky)
    document.save()
    return origins


def evaluate_for_render(scene: Any, view_layer: Any, use: Callable[[Any], None]) -> None:
    """Only a render engine is given the scene with its render settings of modifiers and visibility."""
    outcomes: list[Exception | None] = []

    class Engine(bpy.types.RenderEngine):
        bl_idname, bl_label = "PATHSCOPE_EXPORT", "Pathscope export"

        def render(self, depsgraph: Any) -> None:
            # Blender would print an exception and go on.
            try:
                use(depsgraph)
                outcomes.append(None)
            except Exception as error:
                outcomes.append(error)

    # The compositor may write files, and Freestyle may run scripts.
    unused = ("compositing", "sequencer", "freestyle", "multiview", "border", "persistent_data")
    settings = {f"use_{it}": False for it in unused}
    bpy.utils.register_class(Engine)
    try:
        with (
            changed(scene.render, engine=Engine.bl_idname, **settings),
            changed(view_layer, use=True),
        ):
            bpy.ops.render.render(scene=scene.name, layer=view_layer.name)
    finally:
        bpy.utils.unregister_class(Engine)
    if not outcomes:
        raise ExportError("Blender did not evaluate the scene")
    if outcomes[0]:
        raise outcomes[0]


@contextmanager
def changed(target: Any, **values: Any) -> Iterator[None]:
    with ExitStack() as stack:
        for name, value in values.items():
            stack.callback(setattr, target, name, getattr(target, name))
            setattr(target, name, value)
        yield


@contextmanager
def any_camera(scene: Any) -> Iterator[None]:
    """Blender renders nothing without one."""
    lens = bpy.data.cameras.new("stand-in")
    try:
        with changed(scene, camera=bpy.data.objects.new("stand-in", lens)):
            yield
    finally:
        bpy.data.cameras.remove(lens)
