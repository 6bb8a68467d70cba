"""A scene from a dictionary is the scene of the same TOML."""

import gc
import os
import pickle
import tomllib

import numpy as np
import pathscope
import pytest

SMALL = {"size": (32, 24), "spp": 2}
ABOVE = {"position": [0, 0, 3], "type": "orthographic", "size": 2}


def sheet(side):
    """A square from -1 to 1, with v going down as an image's rows do."""
    v, u = np.mgrid[0 : 1 : (side + 1) * 1j, 0 : 1 : (side + 1) * 1j].reshape(2, -1)
    corner = (np.arange(side)[:, None] * (side + 1) + np.arange(side)).reshape(-1, 1)
    triangles = (corner + [0, side + 1, 1, 1, side + 1, side + 2]).reshape(-1, 3)
    positions = np.stack([2 * u - 1, 1 - 2 * v, 0 * u], axis=1)
    return {"type": "mesh", "positions": positions, "triangles": triangles, "uvs": np.c_[u, v]}


@pytest.mark.parametrize("name", ["cornell", "subsurface", "gallery", "shafts", "nested", "shapes"])
def test_a_built_in_scene(root, name):
    fields = tomllib.loads((root / f"crates/jobs/scenes/{name}.toml").read_text())
    assert pathscope.load(fields).render(**SMALL) == pathscope.load(name).render(**SMALL)


@pytest.mark.parametrize("side", [1, 80])
def test_a_mesh_shows_an_array_upright(side, tmp_path):
    image = np.random.default_rng(0).random((4, 4, 3), np.float32)
    lamp = sheet(side) | {"emission": {"type": "image", "file": image, "filter": "nearest"}}
    scene = pathscope.load({"camera": ABOVE, "objects": {'a "lamp".1': lamp}})
    picture = scene.render(size=(4, 4), spp=1, filter="box", max_depth=0)
    np.testing.assert_allclose(picture.rgb, image, rtol=1e-6)
    scene.save(tmp_path / "saved.toml")
    assert pathscope.load(tmp_path / "saved.toml").render(**SMALL) == scene.render(**SMALL)


@pytest.mark.parametrize("side", [1, 80])
@pytest.mark.parametrize(
    ("given", "linear"),
    [
        ([0.2, 0.5, 0.9], [0.2, 0.5, 0.9]),
        ([1, 0, 1], [1, 0, 1]),
        (np.uint8([10, 128, 255]), [0.00303527, 0.2158605, 1]),
        (np.uint16([2570, 32896, 65535]), [0.00303527, 0.2158605, 1]),
    ],
)
def test_vertex_colours_are_linear_or_bytes_of_srgb(side, given, linear):
    lamp = sheet(side) | {"emission": {"type": "vertex-color"}}
    lamp["colors"] = np.tile(given, (len(lamp["positions"]), 1))
    picture = pathscope.load({"camera": ABOVE, "objects": {"lamp": lamp}}).render(
        size=(4, 4), spp=1, filter="box", max_depth=0
    )
    np.testing.assert_allclose(picture.rgb[1, 2], linear, rtol=1e-6)


def test_a_grid_is_indexed_by_z_y_x():
    def render(density):
        fog = {"extinction": 4, "density": density}
        box = {"type": "box", "inside": "fog"}
        return pathscope.load({"media": {"fog": fog}, "objects": {"box": box}}).render(**SMALL)

    values = np.random.default_rng(0).random((2, 3, 4), np.float32)
    assert render({"values": values}) == render({"size": [4, 3, 2], "values": values.ravel()})


@pytest.mark.parametrize(
    ("ball", "message"),
    [
        ({"type": "sphere", "radus": 1}, "^objects.ball.radus: .*radius"),
        ({"type": "sphere", "radius": object()}, "^objects.ball.radius: .*not object"),
        ({"type": "sphere", "emission": np.ones((2, 2, 3))}, '"type": "image"'),
        (sheet(1) | {"positions": np.zeros((3, 4))}, r"positions must .*\(n, 3\), not \(3, 4\)"),
        (sheet(1) | {"triangles": [[0, 1, 4]]}, "from 0 to 3"),
        (sheet(1) | {"normals": np.ones((2, 3))}, "2 rows, but there are 4 positions"),
    ],
)
def test_a_mistake_is_named_by_its_key(ball, message):
    with pytest.raises((pathscope.Error, TypeError), match=message):
        pathscope.load({"objects": {"ball": ball}})


def test_its_files_go_with_it_and_a_copy_has_its_own():
    scene = pathscope.load({"objects": {"sheet": sheet(80)}})
    picture, path, copy = scene.render(**SMALL), scene.path, pickle.dumps(scene)
    del scene
    gc.collect()
    assert not os.path.exists(path) and pickle.loads(copy).render(**SMALL) == picture


def test_saving_drops_no_definition(tmp_path):
    scene = pathscope.load({"objects": {"ball": {"type": "sphere"}}}, strict=True)
    with pytest.raises(pathscope.Error, match="definitions cannot be saved"):
        scene.define({"objects.ball.radius": 2}).save(tmp_path / "ball.toml")
    assert not list(tmp_path.iterdir())
    scene.save(tmp_path / "ball.toml")
