"""The extension, built and installed as the manual says."""

import subprocess
import sys

import bmesh
import bpy
import pytest
from common.binaries import ROOT
from common.blender_props import camera, empty_scene, lamp, material, principled, shape
from common.cycles import read_picture

SOURCE = ROOT / "crates/import/blender/pathscope_blender"


@pytest.fixture
def scene(tmp_path, binary):
    scene = empty_scene(0.5)
    package, folder = tmp_path / "pathscope.zip", tmp_path / "extensions"
    subprocess.run([sys.executable, "-m", "zipfile", "-c", package, SOURCE], check=True)
    folder.mkdir()
    repositories = bpy.context.preferences.extensions.repos
    repository = repositories.new(name="tests", module="tests", custom_directory=str(folder))
    bpy.ops.extensions.package_install_files(filepath=str(package), repo="tests")
    bpy.context.preferences.addons["bl_ext.tests.pathscope"].preferences.program = str(binary)
    camera((4, -4, 3))
    scene.render.resolution_x, scene.render.resolution_y = 24, 16
    yield scene
    bpy.ops.preferences.addon_disable(module="bl_ext.tests.pathscope")
    repositories.remove(repository)


def test_the_export_is_the_scene_that_the_command_reads(scene, tmp_path, save, pathscope):
    shape("monkey", (0, 0, 0), principled("red", (0.8, 0.1, 0.1)))
    lamp("AREA", (2, -2, 4), 200)
    save()
    assert bpy.ops.export_scene.pathscope(filepath=str(tmp_path / "a b.toml")) == {"FINISHED"}
    assert scene.render.engine == "CYCLES" and scene.render.use_compositing
    for index, name in enumerate(["scene.blend", "a b.toml"]):
        assert pathscope(f"render --spp 2 -o {index}.exr", name).returncode == 0
    assert (read_picture(tmp_path / "0.exr") == read_picture(tmp_path / "1.exr")).all()


def test_a_check_selects_the_blamed_object_and_faces(scene):
    glass = shape("cube", (0, 0, 0), material("glass", ("BsdfGlass", {})), name="vase")
    glass.data.polygons[3].flip()
    glass.modifiers.new("twice", "ARRAY").relative_offset_displace = (1.5, 0, 0)
    shape("plane", (0, 0, -2), principled("cloudy", ("TexNoise", {}, "Color")), 5)

    assert bpy.ops.render.pathscope_check() == {"FINISHED"}
    manager = bpy.context.window_manager
    titles = [it.name for it in manager.pathscope_findings]
    assert titles[0] == "mixed-winding: vase" and "Noise Texture" in titles[-1]
    assert bpy.context.selected_objects == [glass] and glass.mode == "EDIT"
    assert [it.index for it in bmesh.from_edit_mesh(glass.data).faces if it.select] == [3]
    assert "pathscope_face" not in glass.data.attributes

    bmesh.from_edit_mesh(glass.data).faces.ensure_lookup_table()
    bmesh.from_edit_mesh(glass.data).faces[3].normal_flip()
    bpy.ops.render.pathscope_check()
    assert [it.name for it in manager.pathscope_findings if it.severity == "defect"] == []
