"""Ctrl-C, threads, forks and the end of the interpreter."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pathscope
import psutil
import pytest

SMALL = {"size": (32, 24), "spp": 2}
ENDLESS = {"size": (512, 512), "spp": 4000}


def wait_until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def leaves_no_threads():
    def threads():
        return {it.id for it in psutil.Process().threads()}

    before = threads()
    yield
    wait_until(lambda: threads() <= before)


def press_ctrl_c(*_):
    os.kill(os.getpid(), signal.SIGINT)


@pytest.mark.parametrize(
    "call",
    [
        lambda it: it.render(**ENDLESS),
        lambda it: it.check(**ENDLESS),
        lambda it: it.find(**ENDLESS, where="nan"),
        lambda it: it.alias(**ENDLESS),
        lambda it: it.explain((4, 4), spp=2**31),
        lambda it: pathscope.verify(it, it, **ENDLESS),
        lambda it: [None for _ in it.batches(**ENDLESS)],
        lambda it: it.check(**ENDLESS, detectors=pathscope.on_path(lambda _: time.sleep(99))),
    ],
)
def test_ctrl_c_ends_the_work(cornell, call, leaves_no_threads):
    # The timer can fire only because the call has released the GIL.
    threading.Timer(0.3, press_ctrl_c).start()
    with pytest.raises(KeyboardInterrupt):
        call(cornell)


def test_ctrl_c_saves_a_checkpoint(cornell, tmp_path):
    run = {"size": (32, 24), "checkpoint": tmp_path / "work"}
    with pytest.raises(KeyboardInterrupt):
        cornell.render(**run, spp=10**9, progress=press_ctrl_c)
    saved = pathscope.run("merge", run["checkpoint"], output=tmp_path / "so-far.exr").spp
    resumed = cornell.render(**run, spp=saved + 1)
    assert resumed.resumed_samples > 0 and resumed == cornell.render(size=(32, 24), spp=saved + 1)


def test_leaving_a_loop_ends_its_run(cornell, leaves_no_threads):
    for _ in cornell.batches(**ENDLESS):
        break


def test_progress_rises_to_the_end(cornell, capsys):
    calls = []
    cornell.check(**SMALL, progress=lambda *it: calls.append(it))
    assert calls == sorted(calls) and calls[-1] == ("Checking", 32 * 24 * 2, 32 * 24 * 2)
    cornell.render(size=(32, 24), time=1, progress=True)
    assert "Rendering" in capsys.readouterr().err


def test_threads_share_a_scene_and_a_detector_may_call_it(cornell):
    wanted = [cornell.render(**SMALL, seed=it) for it in range(8)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda it: cornell.render(**SMALL, seed=it), range(8))) == wanted
    inner = []
    cornell.check(**SMALL, detectors=pathscope.on_batch(lambda _: inner.append(render(cornell))))
    assert inner == wanted[:1]


def render(scene):
    return scene.render(**SMALL)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_other_processes_render_the_same(method):
    scene = pathscope.load({"objects": {"ball": {"type": "sphere"}}})
    wanted = render(scene)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(render, [scene] * 2).get(120) == [wanted] * 2
    assert render(scene) == wanted


def test_the_interpreter_exits_while_jobs_run():
    program = f"""
import pathscope, sys, threading
assert "numpy" not in sys.modules
scene = pathscope.load("cornell")
threading.Thread(target=lambda: scene.check(**{ENDLESS}), daemon=True).start()
batches = scene.batches(**{ENDLESS})
next(batches)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
