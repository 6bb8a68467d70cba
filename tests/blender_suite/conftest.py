"""These tests need a Python that has bpy: see tools/requirements-blender.txt."""

import json

import bpy
import pytest
from common.binaries import pathscope_binary
from common.cycles import run_pathscope


@pytest.fixture(scope="session")
def binary():
    return pathscope_binary()


@pytest.fixture
def pathscope(binary, tmp_path):
    """Runs a command in the test's folder."""

    def run(line, *more, **variables):
        return run_pathscope(binary, tmp_path, *line.split(), *more, **variables)

    return run


@pytest.fixture
def report(pathscope):
    """The JSON of a command that must not fail."""

    def run(line, *more, **variables):
        ended = pathscope(line, *more, "--json", **variables)
        assert ended.returncode in (0, 1), ended.stderr
        return json.loads(ended.stdout)

    return run


@pytest.fixture
def save(tmp_path):
    def save(name="scene.blend"):
        render = bpy.context.scene.render
        render.resolution_x, render.resolution_y = 12, 8
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / name))

    return save
