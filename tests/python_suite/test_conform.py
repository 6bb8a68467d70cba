"""`conform` on a function."""

import numpy as np
import pathscope
import pytest

ONLY = {"format": "toml", "only": ["flat", "orientation"]}


def own(scene):
    return pathscope.load(scene).render()


def statuses(result):
    return [(it.name, it.status) for it in result.tests if it.status != "skipped"]


def test_a_function_is_judged_as_a_command_is(installed_command):
    result = pathscope.conform(own, **ONLY)
    words = [installed_command, "render", "{scene}", "-o", "{out}.exr"]
    assert result.passed and len(statuses(result)) > 2
    assert result == pathscope.conform(words, **ONLY)


def test_a_flipped_picture_is_named():
    result = pathscope.conform(lambda it: own(it).rgb[::-1], **ONLY)
    first = next(it for it in result.tests if it.status == "failed")
    assert not result.passed and "upside down" in first.cause.text + first.message


def test_plain_statements_and_missing_features():
    def sky_alone(scene):
        for word, *numbers in scene.statements:
            if word == "sky":
                return np.full((scene.height, scene.width, 3), numbers[:3])
        raise NotImplementedError("no sky")

    result = pathscope.conform(sky_alone, only=["flat-sky", "flat-lamp"])
    assert statuses(result) == [("flat-sky", "passed")]
    assert any("It said: no sky" in it.message for it in result.tests)


def test_a_wrong_picture_or_an_exception():
    result = pathscope.conform(lambda _: np.ones((64, 48, 3)), only="flat-sky")
    assert "48x64" in str(result) and not result.passed
    with pytest.raises(TypeError, match="not None"):
        pathscope.conform(lambda _: None)
    with pytest.raises(ZeroDivisionError) as caught:
        pathscope.conform(lambda _: 1 / 0, only="flat-sky")
    assert caught.value.__notes__ == ["in the test flat-sky"]
