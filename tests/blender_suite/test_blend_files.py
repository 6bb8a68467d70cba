"""What the commands do with a .blend file, apart from matching Cycles."""

import gzip
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import bpy
import numpy as np
import pytest
from common.blender_props import camera, empty_scene, grid, image, lamp, material, principled, shape
from common.cycles import read_picture


def glowing_wall(color, at=(0, 0, 0), name="wall"):
    return shape("plane", at, material(name, ("Emission", {"Color": color})), 4, name=name)


@pytest.fixture
def seen(pathscope, tmp_path):
    """The mean colour of a render."""

    def render(*more, output="out.exr", **variables):
        ended = pathscope(f"render scene.blend --spp 1 -o {output}", *more, **variables)
        assert ended.returncode == 0, ended.stderr
        return pytest.approx(read_picture(tmp_path / output).mean(axis=(0, 1)), abs=0.01)

    return render


@pytest.fixture
def counted(tmp_path):
    """The variable that names a Blender which counts its exports, and that count."""
    script, log = tmp_path / "counting", tmp_path / "exports"
    script.write_text(f'#!/bin/sh\n[ $# = 1 ] || echo >>"{log}"\nexec "{sys.executable}" "$@"\n')
    script.chmod(0o755)
    return {"PATHSCOPE_BLENDER": str(script)}, lambda: len(log.read_text())


def test_the_cache_serves_until_something_changes(tmp_path, save, seen, counted, pathscope):
    blender, exports = counted

    def paint(color):
        file = tmp_path / "paint.bmp"
        before = file.stat() if file.exists() else None
        made = image("paint", np.full((2, 2, 3), color), "Non-Color", file)
        if before:
            os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
        return made

    def library(strength):
        empty_scene()
        color = ("TexImage", {"image": paint((1, 0, 0))})
        glow = material("glow", ("Emission", {"Color": color, "Strength": strength}))
        shape("plane", (0, 0, 0), glow, 4, name="wall")
        save("library.blend")

    library(1)
    empty_scene()
    with bpy.data.libraries.load(str(tmp_path / "library.blend"), link=True) as (_, linked):
        linked.objects = ["wall"]
    bpy.context.scene.collection.objects.link(linked.objects[0])
    camera((0, 0, 3))
    save()

    with ThreadPoolExecutor() as pool:
        lines = [f"render scene.blend --spp 1 -o {it}.exr" for it in range(3)]
        runs = pool.map(lambda line: pathscope(line, **blender), lines)
        assert [it.returncode for it in runs] == [0] * 3
    assert (seen(**blender), exports()) == ([1, 0, 0], 1)
    assert (seen("-D", "objects.wall.emission=0.5", **blender), exports()) == ([0.5] * 3, 1)
    assert seen(PATHSCOPE_BLENDER="", PATH="") == [1, 0, 0]
    assert pathscope("render scene.blend -o paint.bmp", **blender).returncode == 2

    library(2)
    assert (seen(**blender), exports()) == ([2, 0, 0], 2)
    paint((0, 1, 0))
    assert (seen(**blender), exports()) == ([0, 2, 0], 3)
    next(tmp_path.glob("cache/**/*.ply")).unlink()
    assert (seen(**blender), exports()) == ([0, 2, 0], 4)
    empty_scene(0.25)
    camera((0, 0, 3))
    save()
    assert (seen(**blender), exports()) == ([0.25] * 3, 5)
    assert not list(tmp_path.glob("cache/**/*.ply"))


def test_a_failed_run_keeps_the_export_and_a_new_bpy_does_not(
    tmp_path, save, seen, counted, pathscope
):
    blender, exports = counted
    # This stands for the file of the module, which the test must not touch.
    module = tmp_path / "module"
    module.touch()
    (tmp_path / "sitecustomize.py").write_text(f"import bpy; bpy.__file__ = {str(module)!r}")
    blender["PYTHONPATH"] = str(tmp_path)
    empty_scene(0.25)
    camera((0, 0, 3))
    save()
    assert (seen(**blender), exports()) == ([0.25] * 3, 1)
    for broken in ("/nowhere/blender", "false"):
        good = (tmp_path / "scene.blend").read_bytes()
        (tmp_path / "scene.blend").write_bytes(good[:100])
        assert pathscope("lint scene.blend", PATHSCOPE_BLENDER=broken).returncode == 2
        (tmp_path / "scene.blend").write_bytes(good)
        assert (seen(**blender), exports()) == ([0.25] * 3, 1)
    os.utime(module, (0, 0))
    assert (seen(**blender), exports()) == ([0.25] * 3, 2)


def test_frames_and_cameras_can_be_chosen(tmp_path, save, seen, pathscope):
    scene = empty_scene()
    wall = glowing_wall(1)
    glowing_wall((0, 0, 1), (20, 0, 0), "other")
    strength = wall.active_material.node_tree.nodes["Emission"].inputs["Strength"]
    for frame in (11, 12, 13):
        strength.default_value = frame - 10
        strength.keyframe_insert("default_value", frame=frame)
    scene.frame_start, scene.frame_end, scene.frame_current = 11, 14, 12
    scene.timeline_markers.new("cut", frame=14).camera = camera((20, 0, 3), (20, 0, 0), "Side")
    scene.timeline_markers.new("start", frame=11).camera = camera((0, 0, 3), name="Front")
    save()

    assert seen() == [2, 2, 2]
    assert seen("--camera", "Side") == [0, 0, 1]
    assert pathscope("render scene.blend --spp 1 --frames 2-3 -o f#.exr").returncode == 0
    means = [read_picture(tmp_path / f"f{it}.exr").mean(axis=(0, 1)).tolist() for it in (2, 3)]
    assert means == [[3, 3, 3], [0, 0, 1]]
    assert '"Front", "Side"' in pathscope("lint scene.blend --camera Top").stderr
    assert "from 0 to 3" in pathscope("lint scene.blend -D animation.frame=4").stderr


def test_nothing_in_the_file_runs(tmp_path, save, seen, report):
    empty_scene()
    camera((0, 0, 3))
    script = bpy.data.texts.new("setup.py")
    script.from_string(f"open({str(tmp_path / 'ran')!r}, 'w')")
    script.use_module = True
    color = glowing_wall(0.5).active_material.node_tree.nodes["Emission"].inputs["Color"]
    # Blender computes the first itself. The others are Python, of which it would allow one.
    expressions = ["frame / 16", "[frame / 8][0]", f"open({str(tmp_path / 'ran')!r}, 'w') and 1"]
    for index, expression in enumerate(expressions):
        color.driver_add("default_value", index).driver.expression = expression
    save()

    assert seen("-D", "animation.frame=3") == [4 / 16, 1 / 8, color.default_value[2]]
    assert not (tmp_path / "ran").exists()
    assert "needs Python" in report("lint scene.blend -D animation.frame=3")["unsupported"][0]


def test_what_is_lost_is_named(tmp_path, save, report, pathscope):
    empty_scene(1)
    lost = image("lost", np.ones((2, 2, 3)), file=tmp_path / "lost.png")
    marble = principled('Marmor "grün"', ("TexNoise", {}, "Color"), Subsurface_Weight=1)
    shape("cube", (0, 0, 0), marble, name="Würfel\n1")
    shape("cube", (3, 0, 0), material("Toon", ("BsdfToon", {})), (1, 1, 0))
    shape("cube", (6, 0, 0), principled("Print", ("TexImage", {"image": lost})))
    bpy.ops.object.grease_pencil_add(type="STROKE")
    save()
    (tmp_path / "lost.png").unlink()

    messages = report("lint scene.blend")["unsupported"]
    for words in [
        'material "Marmor \\"grün\\"", node "Noise Texture": is not supported',
        'node "Principled BSDF": "Subsurface Weight" is ignored',
        'material "Toon", node "Toon BSDF"',
        'material "Print", node "Image Texture": cannot load',
        "Grease Pencil",
    ]:
        assert sum(words in it and it.startswith("scene.blend: ") for it in messages) == 1, messages
    assert len(messages) == 5
    assert pathscope("render scene.blend --strict -o out.png").returncode == 2
    assert "Würfel\n1" in [it["name"] for it in report("names scene.blend")["objects"]]


def test_what_is_approximated_is_named(save, report):
    scene = empty_scene(1)
    scene.cycles.transparent_max_bounces = scene.world.cycles.max_bounces = 2
    lamp("POINT", (0, 0, 5), 10).data.cycles.max_bounces = 0
    waves = np.dstack([0.5 + 0.5 * np.sin(25 * grid(32, 32)[0]) ** 5] * 3)
    picture = ("TexImage", {"image": image("waves", waves, "Non-Color")})

    def mapped(name, uv_map):
        return principled(name, Normal=("NormalMap", {"Color": picture, "uv_map": uv_map}))

    shape("plane", (0, 0, 0), mapped("Same", "UVMap"))
    shape("plane", (3, 0, 0), mapped("Other", "B")).data.uv_layers.new(name="B").uv[0].vector.x = 1
    shape("uv_sphere", (6, 0, 0), mapped("Egg", ""), (1, 1, 3))
    shape(
        "plane",
        (9, 0, 0),
        principled("Steep", Normal=("Bump", {"Height": picture, "Distance": 1, "Strength": 0.3})),
    )
    shape("plane", (0, 3, 0), principled("Sheer", Normal=("NormalMap", {"Color": (0.9, 0.9, 0.7)})))
    negated = (
        "Math",
        {
            "operation": "MULTIPLY",
            "Value": ("Attribute", {"attribute_name": "w"}, "Alpha"),
            "Value_001": -1,
        },
    )
    shape("plane", (12, 0, 0), principled("Mask", negated)).data.attributes.new(
        "w", "FLOAT", "POINT"
    )
    save()

    messages = report("lint scene.blend")["unsupported"]
    expected = [
        "the limit on transparent bounces",
        'world "World": its own limit on bounces',
        'lamp "Point": its own limit on bounces',
        '"Other", node "Normal Map": its tangents follow',
        '"Egg", node "Normal Map": its strength is approximated',
        '"Sheer", node "Normal Map": tilts by over 45 degrees',
        '"Steep", node "Bump": its "Strength" is approximated',
        '"Mask", node "Math": takes negative inputs as 0',
        'the attribute "w" is not a colour',
    ]
    assert [sum(words in it for it in messages) for words in expected] == [1] * len(messages), (
        messages
    )


def test_blenders_gltf_says_what_it_dropped(tmp_path, pathscope):
    empty_scene(1)
    shape("cube", (0, 0, 0), None)
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "scene.glb"))
    ended = pathscope("render scene.glb --size 4x4 --spp 1 --strict -o out.png")
    assert ended.returncode == 0 and "drops area lamps and the world" in ended.stderr


def test_a_file_that_is_compressed_twice_is_not_called_damaged(tmp_path, pathscope):
    empty_scene()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "scene.blend"), compress=True)
    (tmp_path / "scene.blend.gz").write_bytes(
        gzip.compress((tmp_path / "scene.blend").read_bytes())
    )
    assert "unpack it" in pathscope("lint scene.blend.gz").stderr


def test_a_broken_file_is_one_line(tmp_path, pathscope):
    (tmp_path / "notes.blend").write_text("not a scene")
    ended = pathscope("render notes.blend -o out.png")
    assert (ended.returncode, len(ended.stderr.splitlines())) == (2, 1)
    assert "notes.blend: Blender" in ended.stderr and "cannot open it" in ended.stderr
