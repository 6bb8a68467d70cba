"""`pathscope conform` on renderers other than ours."""

import importlib.util
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from common.renderers import mitsuba

ROOT = Path(__file__).parents[2]


def statuses(binary, *words):
    run = subprocess.run([binary, "conform", words[0], "--json", *words[1:]], capture_output=True)
    return {test["name"]: test["status"] for test in json.loads(run.stdout)["tests"]}


def test_mitsuba_fails_only_where_it_is_wrong(binary, tmp_path):
    subprocess.run([binary, "conform", "write", tmp_path, "--format=mitsuba"], check=True)
    mi = mitsuba()
    for scene in tmp_path.glob("*.xml"):
        mi.Bitmap(mi.render(mi.load_file(str(scene)))).write(str(scene.with_suffix(".exr")))
    others = {
        name: it for name, it in statuses(binary, "grade", tmp_path).items() if it != "passed"
    }
    assert others == {"mix-furnace": "failed", "lit-mix": "blocked", "smooth-lamp": "failed"}


def test_the_weekend_tracer_of_the_manual_passes(binary):
    build = ["cargo", "build", "--example=conform", "--message-format=json"]
    lines = subprocess.run(build, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    tracer = next(filter(None, (json.loads(line).get("executable") for line in lines[::-1])))
    chosen = ["flat-sky", "flat-lamp", "jitter", "nearest-spheres", "mean-cosine-spheres"]
    chosen += ["lamp-in-mirror", "glass-ball"]
    found = statuses(
        binary,
        "run",
        "--shapes=spheres",
        "--only=" + ",".join(chosen),
        "--",
        tracer,
        "{scene}",
    )
    assert {name: it for name, it in found.items() if it != "skipped"} == dict.fromkeys(
        chosen, "passed"
    )


def test_the_reader_in_python_reads_the_first_statements_and_gives_up_at_others(binary, tmp_path):
    spec = importlib.util.spec_from_file_location("reader", ROOT / "examples/conform/read_plain.py")
    reader = sys.modules["reader"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(reader)
    subprocess.run([binary, "conform", "write", tmp_path], check=True)
    scene = reader.read(tmp_path / "diffuse-furnace-spheres.txt")
    assert (scene.width, scene.height, scene.samples, scene.sky) == (64, 48, 64, [0.35] * 6)
    assert scene.objects == [reader.Object("sphere", [0, 0, 0, 1], "diffuse", [0.8, 0.5, 0.25])]
    for name in ["mix-furnace", "lens", "smooth-lamp"]:
        with pytest.raises(SystemExit, match="3"):
            reader.read(tmp_path / f"{name}.txt")


def test_dim_hits_on_a_small_lamp_are_not_taken_for_shadow_rays(binary):
    # This seed draws a tracer without light sampling, whose filter spreads its grazing hits.
    command = [sys.executable, ROOT / "tools/validate/conform.py", "--sound=1", "--seed=1049"]
    subprocess.run(command, env=os.environ | {"PATHSCOPE": str(binary)}, check=True)


def test_sound_versions_of_the_plain_tracer_pass_and_most_mutants_get_their_family(binary):
    command = [sys.executable, ROOT / "tools/validate/conform.py", "--sound=2", "--sample=10"]
    run = subprocess.run(
        command, env=os.environ | {"PATHSCOPE": str(binary)}, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr
    total = next(line for line in run.stdout.splitlines() if line.startswith("all "))
    counted, noticed, right = map(int, total.split()[1:4])
    assert counted >= 5 and noticed == counted and right >= 0.6 * counted, run.stdout
