"""The tests that need Python, Mitsuba or the corpus of public scenes, which $PATHSCOPE_CORPUS names."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from common.binaries import ROOT
from common.renderers import Job, load_mitsuba, mitsuba, run_mitsuba, run_pathscope

CORPUS = Path(os.environ.get("PATHSCOPE_CORPUS", ROOT / "no-corpus"))
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="PATHSCOPE_CORPUS is not set")


def compare(binary, *arguments):
    command = [sys.executable, ROOT / "tools/validate/against_mitsuba.py", *arguments]
    return subprocess.run(
        command, env={**os.environ, "PATHSCOPE": binary}, capture_output=True, text=True
    )


def test_the_comparison_passes_a_sound_render_and_fails_a_faulty_one(binary):
    scene = [ROOT / "tests/scenes/subsurface.xml", "--spp=8"]
    assert compare(binary, *scene).stdout.endswith("1 passed, 0 failed\n")
    faulty = compare(binary, *scene, "--inject=f32-distance")
    assert faulty.returncode == 1 and "DIFFERS" in faulty.stdout


@needs_corpus
def test_the_public_mitsuba_scenes_agree(binary):
    result = compare(binary, *CORPUS.glob("mitsuba/**/*.xml"), "--spp=16")
    assert result.stdout.endswith("8 passed, 0 failed\n"), result.stdout + result.stderr


@needs_corpus
@pytest.mark.parametrize("pattern", ["pbrt/*/*.pbrt", "gltf/*/*.gl*", "obj/*/*.obj", "ply/*/*.ply"])
def test_every_public_file_with_surfaces_renders(binary, pattern):
    files = [path for path in CORPUS.glob(pattern) if path.name != "points.ply"]
    assert files
    for path in files:
        picture, _ = run_pathscope(binary, Job(path, (32, 32), 4))
        assert np.isfinite(picture).all() and picture.max() > 0, path


@needs_corpus
@pytest.mark.parametrize("name", ["staircase", "veach-bidir", "veach-mis"])
def test_pbrt_and_mitsuba_forms_show_the_same_view(binary, name):
    def view(path):
        # The shape of the scene's own frame, since the two formats fit their angle to different sides.
        size = {"staircase": (27, 48), "veach-bidir": (24, 24), "veach-mis": (48, 27)}[name]
        spp = 1024 if name == "veach-bidir" else 64
        return np.log(0.02 + run_pathscope(binary, Job(path, size, spp))[0])

    def likeness(a, b):
        return np.corrcoef(a.ravel(), b.ravel())[0, 1]

    xml, pbrt = (
        view(CORPUS / f"mitsuba/{name}/scene.xml"),
        view(CORPUS / f"pbrt/{name}/scene-v4.pbrt"),
    )
    assert likeness(xml, pbrt) > max(0.9, likeness(xml, pbrt[:, ::-1]) + 0.05)


@pytest.mark.parametrize(
    ("scene", "exact"),
    [("tests/cases/close-shells/scene.xml", 0.0), ("tests/cases/smooth-lamp/scene.xml", 0.5)],
)
def test_closed_forms_where_mitsuba_is_wrong(binary, scene, exact):
    job, mi = Job(ROOT / scene, (32, 32), 256), mitsuba()
    assert run_pathscope(binary, job)[0].mean() == pytest.approx(exact, rel=0.005)
    assert abs(run_mitsuba(mi, load_mitsuba(mi, job), job.spp, 0).mean() - exact) > 0.02


def test_the_schema_accepts_our_scenes_and_refuses_a_misspelt_key():
    schema = json.loads((ROOT / "scenes/scene.schema.json").read_text())
    for path in [*ROOT.glob("scenes/**/*.toml"), ROOT / "tests/scenes/version-1.toml"]:
        jsonschema.validate(tomllib.loads(path.read_text()), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"objects": {"a": {"type": "sphere", "radus": 1}}}, schema)
