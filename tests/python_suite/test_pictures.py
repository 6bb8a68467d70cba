"""A picture counts as its arrays are now, whether it was edited or copied."""

import copy
import pickle

import mitsuba as mi
import numpy as np
import pathscope
import pytest
from pathscope.testing import assert_same_picture

RUN = {"size": (32, 24), "spp": 8}
LONG = "a-layer-whose-name-has-more-than-31-letters"


@pytest.fixture(scope="module")
def reference(cornell):
    return cornell.render(**RUN, layers=["variance"])


@pytest.fixture
def picture(cornell):
    layers = ["variance", "albedo", "object-id"]
    return cornell.render(**RUN, seed=1, layers=layers, lpe={LONG: "C.?L"}, alpha=True, exposure=1)


@pytest.mark.parametrize("is_in_place", [True, False])
@pytest.mark.parametrize("passed_on", [lambda it: it, copy.deepcopy])
def test_an_edit_counts(reference, picture, is_in_place, passed_on, tmp_path):
    if is_in_place:
        picture.rgb[:] = 0
    else:
        picture.rgb = np.zeros((24, 32, 3))
    picture = passed_on(picture)
    with pytest.raises(AssertionError, match="^DIFFERENT"):
        assert_same_picture(reference, picture)
    assert pathscope.compare(reference, picture, test=True).known_variance == [True, False]
    assert pathscope.frame(picture).frames[0].dead_black == 1
    picture.save(tmp_path / "black.exr")
    assert pathscope.compare(tmp_path / "black.exr", np.zeros((24, 32))).rmse == 0
    with pytest.raises(pathscope.Error, match="an edited picture is saved as .exr"):
        picture.save(tmp_path / "black.png")
    assert picture._repr_png_() is None


def test_an_edit_of_a_layer_counts(picture):
    before = copy.deepcopy(picture)
    picture["albedo"][:] += 1
    assert pathscope.compare(before, picture, layer="albedo").rmse == pytest.approx(1)
    picture.rgb = picture.rgb[:8]
    with pytest.raises(pathscope.Error, match="differ in size"):
        pathscope.frame(picture)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_is_compared_and_saved_as_the_original(reference, picture, copied, tmp_path):
    twin = copied(copied(picture))
    result = pathscope.compare(reference, twin, test=True)
    assert result == pathscope.compare(reference, picture, test=True) and all(result.known_variance)
    for name in ["a.png", "a.exr"]:
        picture.save(tmp_path / name)
        twin.save(tmp_path / f"twin-{name}")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "twin-a.png").read_bytes()
    # Mitsuba reads with OpenEXR's own library.
    ours, native = (mi.Bitmap(str(tmp_path / it)) for it in ["twin-a.exr", "a.exr"])
    assert ours.struct_() == native.struct_() and np.array_equal(ours, native)


def test_nested_lists_are_read_as_numpy_reads_them(reference, cornell):
    rgb = reference.rgb
    grey = rgb[..., 0]
    for image in [rgb.tolist(), grey.tolist(), list(grey)]:
        assert pathscope.frame(image) == pathscope.frame(np.array(image))
    for images in [[rgb.tolist()] * 2, [grey] * 2, [reference, rgb]]:
        assert len(pathscope.frame(images).frames) == 2
    lit = [cornell.render(size=(4, 4), spp=1, environment=it) for it in (rgb, rgb.tolist())]
    assert lit[0] == lit[1]
