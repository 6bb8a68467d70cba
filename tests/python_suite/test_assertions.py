"""The assertions pass sound work, and their failures say what is wrong."""

import gc
import pickle
import re
import shlex
import subprocess
import tempfile

import numpy as np
import pathscope
import pytest
from pathscope.testing import assert_no_defects, assert_same_picture

RUN = {"size": (64, 64), "spp": 16}


@pytest.fixture(scope="module")
def seeds(cornell):
    return [cornell.render(**RUN, seed=it, layers=["variance"]) for it in range(3)]


def test_no_defects(cornell, root):
    assert assert_no_defects(cornell, size=(16, 12), spp=2).samples == 16 * 12 * 2
    with pytest.raises(AssertionError, match=r"(?s)^defects: invalid-number.*Replay: pathscope"):
        assert_no_defects("cornell", size=(16, 12), spp=2, inject="nan-cosine")
    with pytest.raises(AssertionError, match="^defects: "):
        assert_no_defects(pathscope.load(root / "tests/cases/flipped-faces/faulty.xml").lint())


def test_another_seed_is_the_same_picture(seeds, cornell):
    assert assert_same_picture(seeds[0].rgb, seeds[1].rgb).known_variance == [False, False]
    assert assert_same_picture(seeds[0], seeds[1]).known_variance == [True, True]
    assert assert_same_picture(seeds[0].rgb, seeds[1].rgb, seeds_b=[seeds[2].rgb]).known_variance[1]
    assert assert_same_picture(cornell, seeds[1].rgb, spp=16).verdict == "SAME"
    assert pathscope.compare(seeds[0], seeds[1]).verdict is None


def test_a_change_is_placed_and_named(seeds, cornell, tmp_path):
    patched = seeds[1].rgb.copy()
    patched[16:32, 32:48] *= 0.5
    with pytest.raises(AssertionError, match=r"(?s)the region .* darker.*See ") as caught:
        assert_same_picture(seeds[0], patched, report=tmp_path / "changes.html")
    x0, y0, x1, y1 = pathscope.compare(seeds[0], patched, test=True).regions[0].box
    assert f"{x0},{y0} to {x1},{y1}" in str(caught.value) and (tmp_path / "changes.html").exists()
    assert 24 <= x0 < 40 < x1 <= 56 and 8 <= y0 < 24 < y1 <= 40
    assert_same_picture(seeds[0], seeds[1].rgb * 0.9, tolerance=0.15)
    with pytest.raises(AssertionError, match="upside down"):
        assert_same_picture(seeds[0], seeds[1].rgb[::-1])
    turned = cornell.define({"objects.lamp.emission": 1})
    assert pathscope.compare(turned, seeds[0], spp=4).verdict == "DIFFERENT"


def test_pictures_that_are_too_noisy_to_tell_fail():
    sparks = 100.0 * (np.random.default_rng(0).random((2, 16, 16)) < 0.02)
    with pytest.raises(AssertionError, match="cannot tell"), pytest.warns(match="means little"):
        assert_same_picture(*sparks)


@pytest.mark.parametrize("values", [(np.inf, np.nan), (np.nan, np.nan), (np.inf, np.inf)])
def test_pictures_with_no_finite_pixel_fail(values):
    with pytest.raises(AssertionError, match="^DIFFERENT"):
        assert_same_picture(*(np.full((16, 16, 3), it) for it in values))


def test_replays_of_dictionaries_and_arrays_run(installed_command, tmp_path, monkeypatch):
    def replay(text):
        words = shlex.split(re.search("Replay: pathscope (.*)", text)[1])
        gc.collect()
        return subprocess.run([installed_command, *words], capture_output=True).returncode

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    ball = {"objects": {"ball": {"type": "sphere", "material": {"type": "diffuse"}}}}
    bug = {"size": (16, 12), "spp": 2, "inject": "no-ray-offset", "environment": np.ones((4, 8, 3))}
    result = pathscope.load(ball).check(**bug)
    assert replay(str(result)) == 0 and pickle.loads(pickle.dumps(result)) == result
    del result
    gc.collect()
    assert not list(tmp_path.iterdir())
    with pytest.raises(AssertionError) as caught:
        assert_no_defects(ball, **bug)
    failure = str(caught.value)
    del caught
    assert replay(failure) == 0


def test_the_results_are_the_commands(seeds, cli, tmp_path):
    for name, picture in zip("ab", seeds, strict=False):
        (tmp_path / name).mkdir()
        picture.save(tmp_path / name / "box.exr")
    a, b = tmp_path / "a", tmp_path / "b"
    theirs = cli("compare --test", a / "box.exr", b / "box.exr")
    assert pathscope.compare(*seeds[:2], test=True).to_dict() == theirs
    suite = pathscope.compare_folders(a, b)
    assert suite.to_dict() == cli("compare", a, b) and suite.pairs[0].verdict == "SAME"
