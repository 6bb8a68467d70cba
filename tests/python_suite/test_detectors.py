"""Detectors in Python count as the built-in ones do."""

import pickle
import threading

import numpy as np
import pathscope
import pytest

BUG = {"size": (24, 18), "spp": 4, "inject": "f32-distance"}
TINY = {"size": (8, 6), "spp": 2}
MESSAGE = "A path hit the floor from inside."


@pathscope.on_event(name="mine")
def by_event(event):
    if event.name == "surface_hit" and event.object == "floor" and not event.front_face:
        event.flag(MESSAGE, cause="it went through.")


@pathscope.on_path(name="mine")
def by_path(path):
    for event in path:
        by_event.function(event)


@pathscope.on_batch(name="mine")
def by_batch(batch):
    inside = (batch.event == "surface_hit") & (batch.object == "floor") & ~batch.front_face
    batch.flag(inside, MESSAGE, cause="it went through.")


def mine(result):
    (finding,) = (it for it in result.findings if it.detector == "mine")
    return finding


def test_each_kind_finds_the_samples_that_a_query_finds(subsurface):
    results = [subsurface.check(**BUG, detectors=[it]) for it in (by_event, by_path, by_batch)]
    assert (
        results[0]
        == results[1]
        == results[2]
        == subsurface.check(**BUG, detectors=by_batch, threads=1)
    )
    finding, found = mine(results[0]), subsurface.find(**BUG, where="hit_back('floor')")
    assert finding.count == found.matches > 0
    assert (finding.object, finding.cause.text) == ("floor", "it went through.")
    first = finding.examples[0]
    event = subsurface.trace(first.pixel, sample=first.sample, **BUG)[0].events[first.event]
    assert (event.name, event.object, event.front_face) == ("surface_hit", "floor", False)


def test_a_silent_detector_changes_nothing(subsurface):
    silent = pathscope.on_batch(lambda batch: None)
    assert subsurface.check(**BUG, detectors=[silent]) == subsurface.check(**BUG)


def test_a_sample_is_buggy_once(subsurface):
    every = pathscope.on_path(lambda path: path.flag("Wrong."), name="mine")
    result = subsurface.check(**BUG, detectors=[every])
    assert result.buggy_samples == result.samples == mine(result).count
    assert mine(result).object is None and len(result.findings) > 1


def test_first_allowances_baselines_advice_and_reports(cornell, tmp_path):
    def flag(path):
        if path.pixel[1] >= 3 and path.sample == 1:
            path.flag("<b>Odd</b>.", blame="floor")

    odd, known = [pathscope.on_path(flag, name="mine")], tmp_path / "known.json"
    first = cornell.check(**TINY, detectors=odd, first=True)
    assert (first.samples, first.buggy_samples) == (3 * 8 * 2 + 2, 1)
    assert cornell.check(**TINY, detectors=odd, allow="mine=floor:30%").passed
    assert not cornell.check(**TINY, detectors=odd, allow=["mine:20%"]).passed
    cornell.check(**TINY, detectors=odd, write_baseline=known)
    assert mine(cornell.check(**TINY, detectors=odd, baseline=known)).allowed_by == "baseline"
    advised = cornell.check(**TINY, detectors=pathscope.on_path(flag, name="mine", advice=True))
    assert advised.passed and mine(advised).severity == "advice"
    shown = cornell.check(**TINY, detectors=odd, view=True)
    assert "defect: mine on floor, 24 samples" in str(shown)
    assert "<iframe" in shown._repr_html_() and "<b>" not in shown._repr_html_()


def test_a_recording_gives_the_same_finding(subsurface, tmp_path):
    subsurface.record(tmp_path / "run.parquet", **BUG)
    played = pathscope.Recording(tmp_path / "run.parquet").check(detectors=[by_batch])
    assert mine(played).count == mine(subsurface.check(**BUG, detectors=[by_batch])).count


def test_paths_come_in_order_on_the_calling_thread(cornell):
    seen = []
    note = pathscope.on_path(
        lambda it: seen.append((it.pixel[1], it.pixel[0], it.sample, threading.get_ident()))
    )
    cornell.check(size=(64, 48), spp=4, max_depth=1, detectors=[note], threads=4)
    assert seen == [(*it, threading.get_ident()) for it in np.ndindex(48, 64, 4)]


def test_a_pixel_of_many_samples_comes_in_bounded_batches(cornell):
    sizes, samples = [], []

    @pathscope.on_batch(name="mine")
    def every(batch):
        sizes.append(len(batch))
        samples.extend(batch.sample[batch.step == 0])
        batch.flag(batch.step == 0, "Wrong.")

    result = cornell.check(size=(2, 1), spp=40_000, detectors=["leak", every], threads=2)
    assert len(sizes) > 2 and max(sizes) < 2**18 + 1000 and mine(result).count == 80_000
    assert samples == [*range(40_000)] * 2


def test_first_is_the_same_on_any_threads(cornell):
    late = pathscope.on_batch(lambda it: it.flag(it.y >= 40, "Wrong."), name="mine")
    run = {"size": (128, 96), "spp": 2, "detectors": ["invalid-number", late], "first": True}
    assert [cornell.check(**run, threads=it).samples for it in (1, 5)] == [40 * 128 * 2 + 1] * 2


def test_paths_are_those_of_trace_and_add_up_to_the_picture(subsurface):
    paths = list(subsurface.paths(**TINY))
    traced = subsurface.trace((4, 3), sample=1, **TINY)[0]
    # A trace has the nearest blocker of a shadow ray, and a recording any.
    ours, theirs = (
        [it | {"blocker": bool(it.blocker)} for it in path.events]
        for path in (paths[(3 * 8 + 4) * 2 + 1], traced)
    )
    assert ours == theirs
    picture = np.reshape([it.radiance for it in paths], (6, 8, 2, 3)).mean(axis=2)
    assert np.array_equal(picture.astype(np.float32), subsurface.render(**TINY).rgb)
    deep = list(subsurface.paths(**TINY, where="depth >= 3"))
    assert 0 < len(deep) == subsurface.find(**TINY, where="depth >= 3").matches


def test_an_exception_ends_the_check_and_writes_nothing(cornell, tmp_path):
    @pathscope.on_path
    def broken(path):
        if path.pixel == (3, 2):
            raise KeyError("mine")

    with pytest.raises(KeyError, match="mine") as caught:
        cornell.check(**TINY, detectors=[broken], write_baseline=tmp_path / "known.json")
    assert caught.value.__notes__ == ["in broken, at pixel (3, 2), sample 0"]
    assert not list(tmp_path.iterdir()) and cornell.check(**TINY).passed


@pytest.mark.parametrize(
    ("function", "kind", "message"),
    [
        (lambda it: it.t > 1, TypeError, r"returned ndarray.*batch\.flag"),
        (lambda it: it.flag(it.object == "flor", ""), ValueError, "did you mean 'floor'"),
        (lambda it: it.flag(it.event == "hit", ""), ValueError, "none of the events"),
        (lambda it: it.flag(it.weight > 1, ""), ValueError, r"any\(axis=1\)"),
        (lambda it: it.flag(it.t, ""), TypeError, "mask or indices"),
        (lambda it: it.flag([len(it)], ""), IndexError, "from 0 to"),
        (lambda it: it.flag([0], None), TypeError, "message must be"),
        (lambda it: it.flag([0], "", blame="nobody"), ValueError, "no object"),
        (lambda it: it.positon, AttributeError, "did you mean 'position'"),
    ],
)
def test_a_mistake_in_a_detector_cannot_pass(cornell, function, kind, message):
    with pytest.raises(kind, match=message):
        cornell.check(**TINY, detectors=[pathscope.on_batch(function)])


def test_what_is_no_detector_is_refused(cornell):
    with pytest.raises(TypeError, match="on_event"):
        cornell.check(**TINY, detectors=[print])
    with pytest.raises(pathscope.Error, match="already"):
        cornell.check(**TINY, detectors=[pathscope.on_path(print, name="leak")])
    with pytest.raises(RuntimeError, match="only a detector"):
        next(cornell.paths(**TINY)).flag("Too late.")


@pathscope.on_batch
def far_hits(batch):
    batch.flag(np.where(batch.t > 1), "far")


def test_a_decorated_detector_can_be_pickled(cornell):
    def count(detector):
        return cornell.check(size=(8, 6), spp=1, detectors=[detector]).buggy_samples

    by_mask = pathscope.on_batch(lambda batch: batch.flag(batch.t > 1, "far"))
    for _ in range(2):
        assert count(pickle.loads(pickle.dumps(far_hits))) == count(by_mask) > 0
    with pytest.raises(TypeError, match="astype"):
        count(pathscope.on_batch(lambda batch: batch.flag(1 * (batch.t > 1), "far")))
