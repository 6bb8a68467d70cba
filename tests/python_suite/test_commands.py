"""Each function gives what its command gives, and bad input gets a clear exception."""

import math
import pickle
import subprocess
import warnings

import numpy as np
import pathscope
import pytest

SMALL = {"size": (48, 36), "spp": 2}
FLAGS = "--size 48x36 --spp 2"


def test_a_render_has_the_bits_of_the_commands_file(subsurface, cli, tmp_path):
    theirs, png = tmp_path / "theirs.exr", tmp_path / "theirs.png"
    cli(f"render subsurface {FLAGS} --exposure=-1 --aov albedo --lpe direct=C.?L -o", theirs, png)
    picture = subsurface.render(**SMALL, exposure=-1, layers=["albedo"], lpe={"direct": "C.?L"})
    assert (picture.rgb.dtype, picture.rgb.shape) == (np.float32, (36, 48, 3))
    assert pathscope.compare(theirs, picture.rgb).psnr == math.inf
    assert list(picture.layers) == ["albedo", "direct"]
    assert picture["direct"].any() and (picture["direct"] <= picture.rgb * 1.0001).all()
    picture.save(tmp_path / "ours.exr")
    assert (tmp_path / "ours.exr").read_bytes() == theirs.read_bytes()
    assert picture._repr_png_() == png.read_bytes()


def test_a_picture_is_the_same_on_any_threads_and_in_any_crop(cornell):
    whole = cornell.render(**SMALL, threads=1)
    assert whole == cornell.render(**SMALL, threads=3) != cornell.render(**SMALL, seed=1)
    assert np.array_equal(cornell.render(**SMALL, crop=(4, 8, 20, 30)), whole.rgb[8:30, 4:20])
    assert pickle.loads(pickle.dumps(whole)) == whole


@pytest.mark.parametrize(
    ("method", "options", "flags"),
    [
        ("check", {"inject": "f32-distance"}, "--inject f32-distance"),
        ("check", {"inject": "nan-cosine", "first": True}, "--inject nan-cosine --first"),
        ("trace", {"pixel": (20, 20), "sample": 0}, "--pixel 20,20 --sample 0"),
        ("explain", {"brightest": True, "top": 2}, "--brightest --top 2"),
        ("find", {"lpe": "C.+L", "where": "depth>2"}, "--lpe C.+L --where depth>2"),
        ("frame", {"max_dead_black": 0.01}, "--max-dead-black 0.01"),
        ("alias", {"shading": "preview", "aa": "point"}, "--shading preview --aa point"),
        ("lint", {}, ""),
    ],
)
def test_a_result_is_the_commands_json(subsurface, cli, method, options, flags):
    result = getattr(subsurface, method)(**SMALL, **options)
    assert result.to_dict() == cli(f"{method} subsurface {FLAGS} {flags}")
    assert pickle.loads(pickle.dumps(result)) == result and str(result)


def test_the_example_of_the_manual(subsurface):
    result = subsurface.check(**SMALL, inject="f32-distance")
    assert result.buggy_samples > 0 and not result.passed and not result
    assert result.findings[0].cause.code and isinstance(result.findings[0].cause.text, str)
    assert f"Found {result.buggy_samples} buggy samples" in str(result)
    events = subsurface.trace(pixel=(20, 20), sample=0, size=(48, 36))[0].events
    assert (events[0].name, events[0].pixel, events[-1].name) == ("new", [20, 20], "terminal")


def test_nan_is_a_float(cornell):
    bug = {**SMALL, "inject": "nan-cosine"}
    first = cornell.check(**bug, first=True).findings[0].examples[0]
    traced = cornell.trace(first.pixel, sample=first.sample, **bug)[0]
    numbers = [it for event in traced.events for it in event.weight or event.direction or []]
    assert any(map(math.isnan, numbers)) and all(isinstance(it, float) for it in traced.value)


def test_verify_takes_scenes_with_their_definitions(root, cli):
    path = root / "tests/causes/near-clip/scene.xml"
    old = pathscope.load(path)
    cause = old.check(**SMALL).findings[0].cause
    assert cause.tested and old.define(cause.fix).render(**SMALL) != old.render(**SMALL)
    result = pathscope.verify(old, old.define({"camera.near": 0}), **SMALL)
    assert result.to_dict() == cli(f"verify {FLAGS} --define-new camera.near=0", path, path)


def test_recordings_and_shards(subsurface, cli, tmp_path):
    bug, file = {**SMALL, "inject": "f32-distance"}, tmp_path / "run.jsonl"
    assert subsurface.record(file, **bug).paths == 48 * 36 * 2
    assert pathscope.Recording(file).check().to_dict() == cli("check --events", file)
    file.write_bytes(file.read_bytes()[:2_000_000])
    with pytest.raises(pathscope.Error, match="incomplete") as caught, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        pathscope.Recording(file).check()
    assert caught.value.result.samples > 0
    parts = [tmp_path / f"{it}.shard" for it in (1, 2)]
    for number, part in enumerate(parts, 1):
        pathscope.run("render", "subsurface", **SMALL, shard=(number, 2), output=part)
    pathscope.run("merge", *parts, output=tmp_path / "all.exr")
    assert pathscope.compare(tmp_path / "all.exr", subsurface.render(**SMALL)).rmse == 0


def test_arrays_measure_as_their_files_do(cornell, cli, tmp_path):
    files = [tmp_path / f"{seed}.exr" for seed in range(4)]
    pictures = [cornell.render(**SMALL, seed=seed, output=it) for seed, it in enumerate(files)]
    assert pathscope.compare(*pictures[:2]).to_dict() == cli("compare", *files[:2])
    assert pathscope.alias(np.stack(pictures)).to_dict() == cli("alias --frames", tmp_path)
    ours, theirs = pathscope.frame(pictures).to_dict(), cli("frame", *files)
    assert [it.pop("file") for it in ours["frames"]] == [f"images[{it}]" for it in range(4)]
    assert all(it.pop("file") for it in theirs["frames"]) and ours == theirs
    assert pathscope.alias_offsets(2).tolist() == cli("alias --offsets --phases 2")["offsets"]


def test_an_array_may_have_any_layout_and_depth():
    image = np.random.default_rng(0).integers(0, 256, (20, 30, 3), np.uint8)
    assert pathscope.compare(image, image.astype(">u2") * np.uint16(257)).mad == 0
    assert pathscope.compare(image[::-1, ::2], image[::-1, ::2].copy(order="F")).mad == 0
    assert pathscope.compare(image[..., 0], image[..., [0, 0, 0, 1]]).mad == 0
    top = np.repeat([1.0, 0.0], 100).reshape(20, 10)
    assert pathscope.frame(top, region=(0, 0, 1, 0.5)).frames[0].dead_black == 0


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"sp": 2}, TypeError, "did you mean 'spp'"),
        ({"spp": True}, TypeError, "spp takes numbers or text, not bool"),
        ({"spp": 2.5}, ValueError, "'2.5' for spp: expected a whole number"),
        ({"spp": -1}, ValueError, "'-1' for spp"),
        ({"spp": 0}, ValueError, "at least 1 sample"),
        ({"size": (1, 2, 3)}, ValueError, "for size: expected 2 whole numbers"),
        ({"size": (65536, 65536)}, ValueError, "more than the limit"),
        ({"size": object()}, TypeError, "size takes"),
        ({"inject": "f32"}, ValueError, "f32-distance"),
        ({"strict": "no"}, TypeError, "True or False"),
        ({"layers": ["albedoo"]}, ValueError, "albedo"),
        ({"threads": 0}, ValueError, "threads"),
        ({"progress": 3}, TypeError, "progress must be"),
        ({"output": "no/such/folder.png"}, ValueError, "cannot write"),
    ],
)
def test_a_wrong_option_is_named(cornell, options, kind, message):
    with pytest.raises(kind, match=message):
        cornell.render(**options)


@pytest.mark.parametrize(
    ("image", "kind", "message"),
    [
        (np.zeros((3, 20, 30)), ValueError, "channels last"),
        (np.zeros((0, 4, 3)), ValueError, r"not \(0, 4, 3\)"),
        (np.zeros((4, 4, 3), int), TypeError, "not int"),
        (np.zeros((4, 4, 3), complex), TypeError, "real numbers"),
        (None, TypeError, "not None"),
        ([[1.0, 2.0], [3.0]], ValueError, "rows differ"),
        (np.zeros((5, 4, 3)), ValueError, "reference is 4x4, but image is 4x5"),
    ],
)
def test_a_wrong_image_is_named(image, kind, message):
    with pytest.raises(kind, match=message):
        pathscope.compare(np.zeros((4, 4, 3)), image)


def test_an_error_has_its_file_and_line(tmp_path):
    file = tmp_path / "bad.toml"
    file.write_text('[objects.ball]\ntype = "sphere"\nradus = 1\n')
    with pytest.raises(pathscope.Error, match="radius") as caught:
        pathscope.load(file)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.file, copy.line) == (str(file), 3)


def test_a_warning_comes_once_and_points_at_the_caller():
    with pytest.warns(pathscope.InputWarning, match="nothing") as caught:
        scene = pathscope.load("cornell", {"objects.nothing.flip": True})
        scene.render(size=(8, 8), spp=1)
    assert [it.filename for it in caught] == [__file__]
    with pytest.raises(pathscope.Error, match="strict"), pytest.warns(pathscope.InputWarning):
        pathscope.load("cornell", {"objects.nothing.flip": True}, strict=True)


def test_a_scene_outlasts_a_change_of_folder(root, monkeypatch, tmp_path):
    monkeypatch.chdir(root / "tests/scenes")
    scene = pathscope.load("diffuse.xml")
    before = scene.render(**SMALL)
    monkeypatch.chdir(tmp_path)
    assert scene.render(**SMALL) == before


def test_the_wheel_has_the_command(installed_command):
    def run(line):
        return subprocess.run([installed_command, *line.split()], capture_output=True, text=True)

    assert run("--version").stdout.split() == ["pathscope", pathscope.__version__]
    assert run(f"check cornell {FLAGS} --inject nan-cosine").returncode == 1
    assert run("render nowhere.toml -o out.png").returncode == 2


def test_an_array_is_an_environment_and_a_picture_has_its_alpha():
    ball = pathscope.load({"objects": {"ball": {"type": "sphere"}}})
    sky = np.full((4, 8, 3), [0.25, 0.5, 1.0])
    np.testing.assert_allclose(
        ball.render(**SMALL, environment=sky).rgb[0, 0], sky[0, 0], rtol=1e-5
    )
    picture = ball.render(**SMALL, alpha=True, clamp=0.1)
    assert (picture.alpha[0, 0], picture.alpha[18, 24]) == (0, 1)
    assert picture.rgb.max() < 0.11 < picture["raw"].max()


def test_a_mistaken_call_says_what_to_do(cornell):
    picture, own = cornell.render(size=(4, 4), spp=1), pathscope.on_event(print)
    for call, kind, message in [
        (lambda: cornell.render(width=16), TypeError, r"size=\(width, height\)"),
        (lambda: picture["rgb"], KeyError, "picture.rgb"),
        (lambda: pathscope.frame([]), pathscope.Error, "is empty"),
        (lambda: pathscope.frame([picture, "no.png"]), pathscope.Error, "cannot read no.png"),
        (lambda: pathscope.run("nope"), pathscope.Error, "no command"),
        (lambda: pathscope.verify(cornell, cornell, detectors=[own]), TypeError, "only check"),
        (lambda: pathscope.conform(lambda it: it.statements, format="toml"), ValueError, "plain"),
    ]:
        with pytest.raises(kind, match=message):
            call()
