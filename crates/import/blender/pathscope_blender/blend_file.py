"""Opens a .blend file without running anything in it, and exports it."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy

from .document import Document, ExportError, Table, quoted
from .export import export
from .images import source_path


def convert(blend: str, path: Path, choices: dict[str, str]) -> Table:
    """Gives the report that Pathscope reads."""
    document = Document(path, path.with_name("files"))
    try:
        open_safely(blend, document)
        scene, view_layer = choose(choices)
        export(scene, view_layer, document)
    except ExportError as error:
        return {"error": str(error)}
    return {
        "unsupported": list(document.unsupported),
        "notes": list(document.notes),
        "written": list(document.written),
        "sources": sorted({str(source_path(it)) for it in outside_files()}),
        "bpy": bpy.__file__,
        "frames": frame_count(scene) if may_move(scene) else None,
    }


def open_safely(blend: str, document: Document) -> None:
    def mute_python(*_: Any) -> None:
        # Even with scripts turned off, Blender hands Python the expressions that it thinks harmless.
        for block, curve in drivers():
            driver = curve.driver
            if driver.type == "SCRIPTED" and not (curve.mute or driver.is_simple_expression):
                curve.mute = True
                where = f"{quoted(curve.data_path)} of {quoted(block.name)}"
                document.warn(f"the driver of {where} needs Python, so it keeps its saved value")

    bpy.context.preferences.filepaths.use_scripts_auto_execute = False
    # It is called before the file is first evaluated.
    bpy.app.handlers.load_post.append(bpy.app.handlers.persistent(mute_python))
    try:
        bpy.ops.wm.open_mainfile(filepath=blend, load_ui=False, use_scripts=False)
    except RuntimeError as error:
        cause = str(error).removeprefix("Error: ").strip().splitlines()[-1]
        problem = f"Blender {bpy.app.version_string} cannot open it, so it is damaged or too new"
        if blend.lower().endswith(".gz"):
            problem = "Blender cannot open it; unpack it, in case it is compressed twice"
        raise ExportError(f"{problem}: {cause}") from error
    finally:
        # With a handler left in place, bpy 4.5 hangs as Python exits.
        bpy.app.handlers.load_post.remove(mute_python)
    for text in (it for it in bpy.data.texts if it.use_module):
        document.note(f"its script {quoted(text.name)} is not run")
    for library in (it for it in bpy.data.libraries if is_missing(it)):
        document.warn(f"the library {quoted(str(source_path(library)))} is missing")
    lost = [it for it in blocks() if is_missing(it) and it.library and not is_missing(it.library)]
    for block in lost:
        document.warn(f"{quoted(block.name)} is missing from {quoted(block.library.name)}")


def is_missing(block: Any) -> bool:
    if isinstance(block, bpy.types.Library) and not block.packed_file:
        return not source_path(block).is_file()
    return bool(getattr(block, "is_missing", False))


def blocks() -> Iterator[Any]:
    """Everything in the file, with the node trees that belong to materials and the like."""
    for kind in (it for it in bpy.data.bl_rna.properties if it.type == "COLLECTION"):
        for block in getattr(bpy.data, kind.identifier):
            yield block
            if tree := getattr(block, "node_tree", None):
                yield tree


def drivers() -> Iterator[tuple[Any, Any]]:
    for block in blocks():
        if animation := getattr(block, "animation_data", None):
            yield from ((block, curve) for curve in animation.drivers)


def outside_files() -> Iterator[Any]:
    data = bpy.data
    for block in (*data.libraries, *data.images, *data.cache_files, *data.fonts):
        is_packed = getattr(block, "packed_file", None) is not None
        if block.users and block.filepath not in ("", "<builtin>") and not is_packed:
            yield block


def choose(choices: dict[str, str]) -> tuple[Any, Any]:
    """Sets the frame and the camera, and gives the scene and the view layer."""
    scene = bpy.context.scene
    if "scene" in choices:
        scene = named("scene", choices["scene"], list(bpy.data.scenes))
    view_layer = next((it for it in scene.view_layers if it.use), scene.view_layers[0])
    if "view_layer" in choices:
        view_layer = named("view layer", choices["view_layer"], list(scene.view_layers))
    frame = scene.frame_float
    if "frame" in choices:
        frame = scene.frame_start + frame_number(choices["frame"], frame_count(scene))
    if "camera" in choices:
        cameras = sorted(
            (it for it in scene.objects if it.type == "CAMERA"), key=lambda it: it.name
        )
        scene.camera = named("camera", choices["camera"], cameras)
        scene.timeline_markers.clear()
    # This also switches to the camera of a marker.
    scene.frame_set(math.floor(frame), subframe=frame % 1)
    return scene, view_layer


def named(what: str, wanted: str, choices: list[Any]) -> Any:
    """The one with a name, or else with a number from 0."""
    numbered = {str(number): it for number, it in enumerate(choices)}
    found = (numbered | {it.name: it for it in choices}).get(wanted)
    if found is None:
        names = ", ".join(quoted(it.name) for it in choices) or "none"
        raise ExportError(f"there is no {what} {quoted(wanted)}; it has {names}")
    return found


def frame_count(scene: Any) -> int:
    return int(scene.frame_end - scene.frame_start + 1)


def frame_number(text: str, count: int) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 <= number <= count - 1:
        raise ExportError(f"animation.frame must be from 0 to {count - 1}, but is {quoted(text)}")
    return number


def may_move(scene: Any) -> bool:
    is_keyed = any(getattr(it, "animation_data", None) for it in blocks())
    # Simulations, particles and geometry nodes need no keys.
    is_simulated = scene.rigidbody_world or any(it.modifiers for it in bpy.data.objects)
    return bool(is_keyed or is_simulated or any(it.camera for it in scene.timeline_markers))
