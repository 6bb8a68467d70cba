"""tools/cluster.py on a real scheduler with two worker processes, all on loopback."""

import contextlib
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil
import pytest
from common.binaries import ROOT, pathscope_binary
from distributed import Client

BINARY = str(pathscope_binary())
DRIVER = [sys.executable, str(ROOT / "tools/cluster.py")]
RENDER = ["render", "cornell", "--size", "48x32", "--spp", "8", "--aov", "albedo", "--seed", "3"]

Cluster = tuple[str, list["subprocess.Popen[bytes]"]]


def wait_until(holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def run(command: list[str], folder: Path) -> "subprocess.CompletedProcess[str]":
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)


@pytest.fixture
def cluster(tmp_path: Path) -> Iterator[Cluster]:
    """The scheduler's address, and its process before the workers'.

    Without nannies, a worker that is killed stays dead.
    """
    processes: list[subprocess.Popen[bytes]] = []
    contact = tmp_path / "scheduler.json"

    def start(role: str, *flags: str) -> None:
        home = tmp_path / f"{role}-{len(processes)}"
        home.mkdir()
        shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *shared, *flags]
        command += ["--scheduler-file", str(contact)]
        processes.append(
            subprocess.Popen(command, cwd=home, env=os.environ | {"TMPDIR": str(home)})
        )

    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--nthreads", "1", "--no-nanny")
        with Client(scheduler_file=str(contact), timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_killed_worker_and_a_failed_shard_change_nothing(
    cluster: Cluster, tmp_path: Path
) -> None:
    address, (_, *workers) = cluster
    # The first try of shard 2 fails. That of shard 5 names its worker, and lasts as long as that.
    wrapper = tmp_path / "pathscope"
    wrapper.write_text(f"""#!/bin/sh
case "$*" in
*"--shard 2/8"*) mkdir failed 2>/dev/null && exit 1 ;;
*"--shard 5/8"*) if mkdir held 2>/dev/null; then
    echo $PPID > held/new && mv held/new held/worker
    while [ -e held/worker ]; do sleep 0.1; done
    exit 1
fi ;;
esac
exec {shlex.quote(BINARY)} "$@"
""")
    wrapper.chmod(0o755)
    options = ["--scheduler", address, "--shards", "8", "--binary", str(wrapper)]
    driver = subprocess.Popen([*DRIVER, *options, *RENDER, "-o", "many.exr"], cwd=tmp_path)
    held = tmp_path / "held/worker"
    try:
        wait_until(lambda: held.exists() or driver.poll() is not None)
        [victim] = [worker for worker in workers if worker.pid == int(held.read_text())]
        victim.kill()
        victim.wait()
        held.unlink()
        assert driver.wait(timeout=300) == 0
    finally:
        held.unlink(missing_ok=True)
        driver.kill()

    assert (tmp_path / "failed").exists()
    assert run([BINARY, *RENDER, "-o", "one.exr"], tmp_path).returncode == 0
    assert (tmp_path / "many.exr").read_bytes() == (tmp_path / "one.exr").read_bytes()

    options = ["--scheduler", address, "--binary", BINARY]
    refused = run([*DRIVER, *options, "render", "absent.toml", "-o", "a.png"], tmp_path)
    assert refused.returncode == 2 and "absent.toml" in refused.stderr
    assert "Traceback" not in refused.stderr


def test_a_local_cluster_gives_the_findings_of_one_machine(tmp_path: Path) -> None:
    scene = str(ROOT / "scenes/zoo/albedo.toml")
    check = ["check", scene, "--size", "48x32", "--spp", "8", "-D", "camera.fov=50", "--json"]
    driver = [*DRIVER, "--binary", BINARY, "--shards", "3", "--keep", "parts"]
    one = run([BINARY, *check, "--heatmap", "one.png"], tmp_path)
    many = run([*driver, *check, "--heatmap", "many.png"], tmp_path)
    assert (many.returncode, many.stdout) == (1, one.stdout), many.stderr
    assert json.loads(many.stdout)["findings"][0]["detector"] == "energy"
    assert (tmp_path / "many.png").read_bytes() == (tmp_path / "one.png").read_bytes()

    assert len(list(tmp_path.glob("parts/*.shard"))) == 3
    other = run([*driver, *check, "--seed", "1"], tmp_path)
    assert other.returncode == 2 and "another command" in other.stderr


@contextlib.contextmanager
def endless_job(folder, *options):
    """A driver whose two shards have started and never end, and a test for whether those are gone."""
    wrapper = folder / "pathscope"
    wrapper.write_text("#!/bin/sh\nsleep 600 &\ntouch $!.pid\nwait\n")
    wrapper.chmod(0o755)
    command = [*DRIVER, *options, "--binary", str(wrapper), "check", "cornell"]
    driver = subprocess.Popen(
        command, cwd=folder, stderr=subprocess.PIPE, text=True, start_new_session=True
    )

    def running():
        for file in folder.glob("*.pid"):
            with contextlib.suppress(psutil.NoSuchProcess):
                process = psutil.Process(int(file.stem))
                if process.name() == "sleep" and process.status() != psutil.STATUS_ZOMBIE:
                    yield process

    try:
        wait_until(lambda: len(list(running())) == 2)
        yield driver, lambda: not list(running())
    finally:
        driver.kill()
        for process in running():
            process.kill()


def test_signals_stop_the_shards_and_leave_the_cluster_usable(cluster, tmp_path):
    for number, status in [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9)]:
        with endless_job(tmp_path, "--scheduler", cluster[0]) as (driver, are_gone):
            driver.send_signal(number)
            assert (driver.communicate(timeout=120)[1], driver.returncode) == ("", status)
            wait_until(are_gone)


def test_a_signal_stops_the_shards_of_a_local_cluster(tmp_path):
    with endless_job(tmp_path) as (driver, are_gone):
        driver.terminate()
        assert (driver.communicate(timeout=120)[1], driver.returncode) == ("", 130)
        assert are_gone()


def test_a_dead_scheduler_is_one_line_and_no_defect(cluster, tmp_path):
    address, (scheduler, *_) = cluster
    with endless_job(tmp_path, "--scheduler", address) as (driver, are_gone):
        scheduler.kill()
        message = driver.communicate(timeout=120)[1]
        assert (driver.returncode, message) == (2, "error: lost the connection to the scheduler\n")
        wait_until(are_gone)


def test_with_no_worker_left_it_says_so_and_gives_up(cluster, tmp_path):
    address, (_, *workers) = cluster
    with endless_job(tmp_path, "--scheduler", address, "--worker-timeout=1") as (driver, _):
        for worker in workers:
            worker.kill()
        note, error = driver.communicate(timeout=120)[1].splitlines()
        assert driver.returncode == 2 and "no worker is left; waiting 1 s" in note
        assert error == "error: gave up after 1 s with no worker"
