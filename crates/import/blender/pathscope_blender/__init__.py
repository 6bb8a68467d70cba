"""The Blender extension: its operators, its panel and its preferences."""

import shutil
import textwrap
from pathlib import Path
from typing import Any

import bpy
from bpy.props import CollectionProperty, IntProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from .document import Document, ExportError
from .export import export
from .findings import check, leave_edit_mode, select

ICONS = {"defect": "ERROR", "advice": "INFO", "unsupported": "NODETREE"}


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__

    program: StringProperty(name="Pathscope", subtype="FILE_PATH", description="If not on the PATH")
    side: IntProperty(name="Size", default=256, min=16, description="Of a check, in pixels")
    spp: IntProperty(name="Samples", default=16, min=1, description="For each pixel of a check")

    def draw(self, context: Any) -> None:
        for name in ("program", "side", "spp"):
            self.layout.prop(self, name)


class ListedFinding(bpy.types.PropertyGroup):
    severity: StringProperty()
    message: StringProperty()
    object: StringProperty()
    faces: StringProperty()


class ExportScene(bpy.types.Operator, ExportHelper):
    """Write the current frame as a Pathscope scene, with its meshes and images in a folder beside it"""

    bl_idname, bl_label = "export_scene.pathscope", "Export Pathscope"
    filename_ext = ".toml"

    filter_glob: StringProperty(default="*.toml", options={"HIDDEN"})

    def execute(self, context: Any) -> set[str]:
        path = Path(bpy.path.abspath(self.filepath))
        document = Document(path, path.with_name(f"{path.stem}_files"))
        try:
            export(context.scene, context.view_layer, document)
        except (ExportError, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        for message in document.notes:
            self.report({"INFO"}, message)
        for message in document.unsupported:
            self.report({"WARNING"}, message)
        return {"FINISHED"}


class CheckScene(bpy.types.Operator):
    """Look for mistakes in the scene, such as holes in glass, flipped faces and light leaks"""

    bl_idname, bl_label = "render.pathscope_check", "Check with Pathscope"

    def execute(self, context: Any) -> set[str]:
        settings = context.preferences.addons[__package__].preferences
        program = bpy.path.abspath(settings.program) or shutil.which("pathscope") or "pathscope"
        leave_edit_mode(context)
        try:
            findings = check(
                context.scene, context.view_layer, program, settings.side, settings.spp
            )
        except (ExportError, OSError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        manager = context.window_manager
        manager.pathscope_findings.clear()
        for finding in findings:
            listed = manager.pathscope_findings.add()
            listed.name, listed.severity = finding.title, finding.severity
            listed.message, listed.faces = finding.message, " ".join(map(str, finding.faces))
            listed.object = finding.object.name if finding.object else ""
        manager.pathscope_finding = 0
        defects = sum(it.severity == "defect" for it in findings)
        summary = f"Pathscope's findings: {len(findings)}, and defects among them: {defects}"
        self.report({"WARNING" if defects else "INFO"}, summary)
        return {"FINISHED"}


def current_finding(context: Any) -> Any:
    findings, index = (
        context.window_manager.pathscope_findings,
        context.window_manager.pathscope_finding,
    )
    return findings[index] if 0 <= index < len(findings) else None


def select_blamed(_: Any, context: Any) -> None:
    finding = current_finding(context)
    if finding and (target := context.view_layer.objects.get(finding.object)):
        select(context, target, [int(it) for it in finding.faces.split()])


class FindingList(bpy.types.UIList):
    bl_idname = "PATHSCOPE_UL_findings"

    def draw_item(
        self, context: Any, layout: Any, data: Any, item: Any, icon: int, owner: Any, name: str
    ) -> None:
        layout.label(text=item.name, icon=ICONS.get(item.severity, "INFO"), translate=False)


class FindingPanel(bpy.types.Panel):
    bl_idname, bl_label, bl_category = "PATHSCOPE_PT_findings", "Pathscope", "Pathscope"
    bl_space_type, bl_region_type = "VIEW_3D", "UI"

    def draw(self, context: Any) -> None:
        manager = context.window_manager
        self.layout.operator(CheckScene.bl_idname, icon="VIEWZOOM")
        self.layout.template_list(
            FindingList.bl_idname, "", manager, "pathscope_findings", manager, "pathscope_finding"
        )
        if finding := current_finding(context):
            # A label does not wrap. A letter is about so many pixels wide.
            letters = context.region.width / (7.5 * context.preferences.system.ui_scale)
            column = self.layout.column(align=True)
            for line in textwrap.wrap(finding.message, max(int(letters) - 4, 16)):
                column.label(text=line, translate=False)


def export_menu(menu: Any, _: Any) -> None:
    menu.layout.operator(ExportScene.bl_idname, text="Pathscope (.toml)")


def render_menu(menu: Any, _: Any) -> None:
    menu.layout.operator(CheckScene.bl_idname)


CLASSES = (Preferences, ListedFinding, ExportScene, CheckScene, FindingList, FindingPanel)


def register() -> None:
    for it in CLASSES:
        bpy.utils.register_class(it)
    bpy.types.WindowManager.pathscope_findings = CollectionProperty(type=ListedFinding)
    bpy.types.WindowManager.pathscope_finding = IntProperty(name="Finding", update=select_blamed)
    bpy.types.TOPBAR_MT_file_export.append(export_menu)
    bpy.types.TOPBAR_MT_render.append(render_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_render.remove(render_menu)
    bpy.types.TOPBAR_MT_file_export.remove(export_menu)
    del bpy.types.WindowManager.pathscope_finding
    del bpy.types.WindowManager.pathscope_findings
    for it in reversed(CLASSES):
        bpy.utils.unregister_class(it)
