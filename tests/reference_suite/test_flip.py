"""Holds FLIP to flip-evaluator, on renders and on drawn pictures."""

import json
import subprocess

import flip_evaluator
import numpy as np
import pytest
from common.binaries import pathscope_binary
from common.pictures import game_frame, write_picture

SIZE = (97, 61)


def run(*words):
    return subprocess.check_output([pathscope_binary(), *map(str, words)])


def assert_agrees(first, second, ppd=None):
    kind = "LDR" if first.suffix == ".png" else "HDR"
    parameters = {"ppd": ppd} if ppd else {}
    expected = flip_evaluator.evaluate(str(first), str(second), kind, parameters=parameters)[1]
    found = json.loads(run("compare", first, second, "--json", *(["--ppd", ppd] if ppd else [])))
    assert expected > 0 and found["flip"] == pytest.approx(expected, rel=0.002)


@pytest.mark.parametrize(
    ("scene", "change"),
    [
        ("cornell", "--seed=1"),
        ("cornell", "--max-depth=1"),
        ("gallery", "--seed=1"),
        ("shapes", "--aa=point"),
    ],
)
def test_renders(tmp_path, scene, change):
    for name, flags in [("a", []), ("b", [change])]:
        files = [tmp_path / f"{name}.{suffix}" for suffix in ("png", "exr")]
        run("render", scene, "--size={}x{}".format(*SIZE), "--spp=4", *flags, "-o", *files)
    for suffix in ("png", "exr"):
        assert_agrees(tmp_path / f"a.{suffix}", tmp_path / f"b.{suffix}")


@pytest.mark.parametrize("suffix", ["png", "exr"])
@pytest.mark.parametrize("ppd", [None, 15.0, 140.0])
def test_drawn_pictures(tmp_path, suffix, ppd):
    base, random = game_frame(SIZE, 0, 0), np.random.default_rng(1)
    # More than half of it is black, which leaves HDR-FLIP no median to expose for.
    sparse = base * (np.arange(SIZE[0]) < 30)[:, None]
    pairs = [
        (base, game_frame(SIZE, 1, 0)),
        (base, base[..., ::-1]),
        (base, base + 1 / 255),
        (random.random(base.shape) ** 8, random.random(base.shape)),
        (sparse, 0.8 * sparse + 0.01),
    ]
    paths = [tmp_path / f"{name}.{suffix}" for name in "ab"]
    for pair in pairs:
        for path, pixels in zip(paths, pair, strict=True):
            write_picture(path, pixels if suffix == "png" else 50 * pixels**3)
        assert_agrees(*paths, ppd)
