"""The harness passes sound routines, Mitsuba's among them, and names planted faults."""

import xml.etree.ElementTree

import mitsuba as mi
import numpy as np
import pytest
from pathscope import validate
from pathscope.mitsuba.bsdf import routines


def around_z(cos, turns):
    sin, angle = np.sqrt(1 - cos**2), 2 * np.pi * turns
    return np.stack([sin * np.cos(angle), sin * np.sin(angle), cos], axis=1)


def cosine(_, light):
    return np.maximum(light[:, 2], 0) / np.pi


LAMBERT = {
    "sample": lambda _, u: around_z(np.sqrt(u[:, 0]), u[:, 1]),
    "evaluate": lambda viewer, light: cosine(viewer, light)[:, None] * [0.2, 0.5, 0.8],
    "pdf": cosine,
}


def failed(report):
    return {test.name for test in report.failures}


def test_lambert_passes_with_its_albedo():
    report = validate.material(**LAMBERT)
    assert report and {it.status for it in report.tests} == {"passed"}
    albedos = [it.albedo for it in report.tests if it.name == "furnace"]
    np.testing.assert_allclose(albedos, [[0.2, 0.5, 0.8]] * 3)


@pytest.mark.parametrize(
    ("fault", "tests"),
    [
        ({"sample": lambda _, u: around_z(u[:, 0], u[:, 1])}, {"chi-square"}),
        ({"sample": lambda it, u: (LAMBERT["sample"](it, u), 0.5)}, {"weight"}),
        ({"sample": lambda it, u: 2 * LAMBERT["sample"](it, u)}, {"weight"}),
        ({"evaluate": lambda *it: 1.01 * cosine(*it)}, {"furnace"}),
        ({"evaluate": lambda it, light: it[:, 2] * cosine(it, light)}, {"reciprocity"}),
        ({"pdf": lambda _, light: light[:, 2] / np.pi}, {"chi-square"}),
        ({"pdf": lambda *it: cosine(*it) * np.nan}, {"chi-square", "weight", "furnace"}),
    ],
)
def test_each_test_fails_on_its_fault(fault, tests):
    found = failed(validate.material(**LAMBERT | fault, samples=20_000))
    assert found - {"reciprocity"} == tests - {"reciprocity"} and found >= tests


@pytest.mark.parametrize("jacobian", ["right", "without the cosine"])
def test_a_wrong_jacobian_of_the_half_vector(jacobian, tmp_path):
    def sample(viewer, u):
        half = around_z(u[:, 0] ** (1 / 41), u[:, 1])
        cos = np.vecdot(viewer, half)[:, None]
        return np.where(cos > 0, 2 * cos * half - viewer, 0)

    def lobe(viewer, light):
        half = (viewer + light) / np.linalg.norm(viewer + light, axis=1, keepdims=True)
        return 41 / (2 * np.pi) * np.maximum(half[:, 2], 0) ** 40, np.vecdot(viewer, half)

    def pdf(viewer, light):
        density, cos = lobe(viewer, light)
        return density / (4 * cos if jacobian == "right" else 4) * (light[:, 2] > 0)

    def evaluate(viewer, light):
        return 0.1 * lobe(viewer, light)[0] * np.maximum(light[:, 2], 0)

    report = validate.material(sample, evaluate, pdf)
    assert failed(report) == (set() if jacobian == "right" else {"chi-square"})
    report.plot(tmp_path / "plot.svg")
    texts = "".join(xml.etree.ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())
    assert ("failed chi-square, seen at a cosine of 0.50" in texts) == (jacobian != "right")


def test_a_mirror_has_nothing_for_chi_square():
    report = validate.material(lambda it, _: (it * [-1, -1, 1], 0.9, np.inf), *[lambda *_: 0] * 2)
    assert report and report.tests[0].status == "skipped"
    assert not validate.material(lambda it, _: 0 * it, *[lambda *_: 0] * 2)


@pytest.mark.parametrize("degrees", [0.25, 20, 100])
@pytest.mark.parametrize("power", [1, 1.1])
def test_a_light_of_any_size_is_tested_within_its_outline(degrees, power):
    height = 1 - np.cos(np.radians(degrees))

    def is_inside(direction):
        return direction[:, 0] >= 1 - height

    report = validate.light(
        lambda u: np.roll(around_z(1 - height * u[:, 0] ** power, u[:, 1]), 1, axis=1),
        is_inside,
        lambda it: is_inside(it) / (2 * np.pi * height),
    )
    assert failed(report) == (set() if power == 1 else {"chi-square"})


@pytest.mark.parametrize(
    ("fault", "kind", "message"),
    [
        ({"sample": lambda it, _: it.T}, ValueError, r"directions of \(100000, 3\), not \(3, "),
        ({"pdf": lambda it, _: it}, ValueError, r"pdf must give the shape \(100000,\)"),
        ({"evaluate": lambda *_: None}, TypeError, "evaluate must be an array"),
        ({"evaluate": lambda *_: 1 / 0}, ZeroDivisionError, "division"),
        ({"pdf": 1}, TypeError, "pdf must be a function"),
        ({"samples": 0}, ValueError, "samples must be"),
    ],
)
def test_a_wrong_routine_is_named(fault, kind, message):
    with pytest.raises(kind, match=message):
        validate.material(**LAMBERT | fault)


@pytest.mark.parametrize("kind", ["diffuse", "roughconductor", "roughdielectric", "plastic"])
def test_mitsubas_bsdfs_pass(kind):
    mi.set_variant("llvm_ad_rgb")
    rough = {"distribution": "ggx", "alpha": 0.3} if "rough" in kind else {}
    report = validate.material(*routines(mi.load_dict({"type": kind, **rough})), two_sided=True)
    assert report, str(report)


def test_a_jacobian_that_is_planted_in_mitsubas_glass():
    mi.set_variant("llvm_ad_rgb")
    glass = {"type": "roughdielectric", "distribution": "ggx", "alpha": 0.3, "int_ior": 1.5}
    sound = routines(mi.load_dict(glass))

    def forgets_eta(viewer, light):
        return sound.pdf(viewer, light)[:, 0] / np.where(light[:, 2] < 0, 1.5**2, 1)

    report = validate.material(sound.sample, sound.evaluate, forgets_eta)
    assert failed(report) == {"chi-square", "weight"}
    maps = report.failures[0].maps
    above, below = np.split(maps["observed"].sum(axis=1), 2), np.split(maps["expected"], 2)
    assert above[0].sum() / below[0].sum() == pytest.approx(1, abs=0.05)
    assert above[1].sum() / below[1].sum() == pytest.approx(1.5**2, abs=0.05)


def test_a_scalar_variant_gives_the_same_routines():
    viewers, random = np.tile([0.6, 0, 0.8], (5, 1)), np.random.default_rng(0).random((5, 3))
    answers = []
    for variant in ["scalar_rgb", "llvm_ad_rgb"]:
        mi.set_variant(variant)
        own = routines(mi.load_dict({"type": "plastic"}))
        sampled = own.sample(viewers, random)
        evaluated = [it(viewers, sampled[0]) for it in (own.evaluate, own.pdf)]
        answers.append(np.column_stack([*sampled, *evaluated]))
    np.testing.assert_allclose(*answers, rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize("bad", [np.nan, [0, 0, -2]])
def test_only_an_absorbed_sample_may_have_a_bad_direction(bad):
    def sample(viewer, u):
        return np.where(u[:, 2:] < 0.1, bad, LAMBERT["sample"](viewer, u))

    def with_weight(viewer, u):
        return sample(viewer, u), np.where(u[:, 2] < 0.1, 0, 0.5)

    rest = (lambda *it: 0.45 * cosine(*it), lambda *it: 0.9 * cosine(*it))
    assert validate.material(with_weight, *rest, samples=20_000)
    assert "weight" in failed(validate.material(sample, *rest, samples=20_000))
    assert "chi-square" in failed(validate.material(with_weight, rest[0], cosine, samples=20_000))


def test_a_report_with_nothing_to_judge_says_so():
    report = validate.material(lambda it, _: 0 * it, *[lambda *_: 0] * 2, samples=1000)
    assert "not passed" in repr(report)


def test_routines_need_a_variant_and_a_bsdf(monkeypatch):
    mi.set_variant("scalar_rgb")
    with pytest.raises(TypeError, match="load_dict"):
        routines({"type": "diffuse"})
    monkeypatch.setattr(mi, "variant", lambda: None)
    with pytest.raises(ValueError, match="set_variant"):
        routines(None)
