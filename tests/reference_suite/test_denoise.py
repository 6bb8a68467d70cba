"""`--denoise`, with the Open Image Denoise that $PATHSCOPE_OIDN names or that is installed."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from common.binaries import pathscope_binary

CORPUS = os.environ.get("PATHSCOPE_CORPUS")
SCENES = ["cornell", *([Path(CORPUS) / "mitsuba/dining-room/scene.xml"] if CORPUS else [])]


def run(folder, *words):
    command = [pathscope_binary().absolute(), *map(str, words), "--json"]
    return json.loads(subprocess.check_output(command, cwd=folder))


@pytest.mark.parametrize("scene", SCENES, ids=str)
def test_few_samples_denoised_beat_many_raw_and_the_raw_ones_are_kept(tmp_path, scene):
    def render(name, *flags):
        run(tmp_path, "render", scene, "--size=320x180", "--crop=96,60,192,124", *flags, "-o", name)

    def error(name):
        return run(tmp_path, "compare", "truth.exr", name)["rel_mse"]

    render("truth.exr", "--spp=512", "--seed=1")
    render("few.exr", "--spp=16")
    render("many.exr", "--spp=64")
    render("clean.exr", "--spp=16", "--denoise")
    assert error("clean.exr") < error("many.exr")
    assert run(tmp_path, "compare", "few.exr", "clean.exr", "--layer=raw")["rmse"] == 0


def test_merged_shards_are_denoised_as_the_whole_is(tmp_path):
    flags = ["cornell", "--size=48x32", "--spp=4", "--denoise", "--alpha"]
    run(tmp_path, "render", *flags, "-o", "whole.exr")
    for part in (1, 2):
        run(tmp_path, "render", *flags, f"--shard={part}/2", "-o", f"{part}.shard")
    run(tmp_path, "merge", "1.shard", "2.shard", "-o", "merged.exr")
    assert run(tmp_path, "compare", "whole.exr", "merged.exr")["rmse"] == 0
