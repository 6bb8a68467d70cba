"""Runs `pathscope lint` and `pathscope check` on a scene, and traces their findings back to Blender."""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from .document import Document, ExportError, Table
from .export import export
from .meshes import FACE_NUMBERS
from .objects import Origin


@dataclass
class Finding:
    # "defect" or "advice", or "unsupported" for what the export lost.
    severity: str
    title: str
    message: str
    object: Any = None
    faces: list[int] = field(default_factory=list)


def check(scene: Any, view_layer: Any, program: str, side: int, spp: int) -> list[Finding]:
    """`side` is the longer side of the picture that is traced."""
    with tempfile.TemporaryDirectory() as folder:
        document = Document(Path(folder, "scene.toml"), Path(folder, "files"))
        with numbered_faces(scene):
            origins = export(scene, view_layer, document)
        size = document.tables["render"]["size"]
        small = "x".join(str(max(it * min(side, max(size)) // max(size), 1)) for it in size)
        found = run(program, "lint", str(document.path))
        found += run(program, "check", str(document.path), "--size", small, "--spp", str(spp))
    findings = sorted((blamed(it, origins) for it in found), key=lambda it: it.severity != "defect")
    return findings + [Finding("unsupported", it, it) for it in document.unsupported]


def run(*command: str) -> list[Table]:
    try:
        ended = subprocess.run([*command, "--json"], capture_output=True, check=False)
    except OSError as error:
        hint = "install it, or give its path in the extension's preferences"
        raise ExportError(f"cannot run {command[0]} ({error.strerror}); {hint}") from error
    # 1 says that there are defects.
    if ended.returncode not in (0, 1) or not ended.stdout:
        said = ended.stderr.decode(errors="replace").strip()
        raise ExportError(said or f"{command[0]} ended with status {ended.returncode}")
    return list(json.loads(ended.stdout)["findings"])


def blamed(found: Table, origins: dict[str, Origin]) -> Finding:
    name = found["object"] or ""
    title = f"{found['detector']}: {name}" if name else found["detector"]
    finding = Finding(found["severity"], title, found["message"])
    if origin := origins.get(name) or origins.get(re.sub(r"#\d+$", "", name)):
        finding.object = origin.object
        if origin.faces is not None:
            finding.faces = sorted({int(origin.faces[it]) for it in found["primitives"]} - {-1})
    return finding


@contextmanager
def numbered_faces(scene: Any) -> Iterator[None]:
    def remove(mesh: Any) -> None:
        mesh.attributes.remove(mesh.attributes[FACE_NUMBERS])

    with ExitStack() as stack:
        for mesh in {it.data for it in scene.objects if it.type == "MESH"}:
            if mesh.library is None and FACE_NUMBERS not in mesh.attributes:
                numbers = mesh.attributes.new(FACE_NUMBERS, "INT", "FACE")
                stack.callback(remove, mesh)
                numbers.data.foreach_set("value", np.arange(len(mesh.polygons), dtype=np.int32) + 1)
        yield


def select(context: Any, target: Any, faces: list[int]) -> None:
    """Leaves only an object selected, in Edit Mode with only these faces if there are any."""
    leave_edit_mode(context)
    for other in context.view_layer.objects:
        other.select_set(False)
    target.hide_set(False)
    target.select_set(True)
    context.view_layer.objects.active = target
    if not faces or not target.visible_get():
        return
    mesh = target.data
    for elements in (mesh.vertices, mesh.edges, mesh.polygons):
        elements.foreach_set("select", np.zeros(len(elements), bool))
    # The mesh may have been edited since the check.
    for face in (mesh.polygons[it] for it in faces if it < len(mesh.polygons)):
        face.select = True
    context.tool_settings.mesh_select_mode = (False, False, True)
    bpy.ops.object.mode_set(mode="EDIT")


def leave_edit_mode(context: Any) -> None:
    """A mesh's own data is out of date while it is being edited."""
    active = context.view_layer.objects.active
    if active and active.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
