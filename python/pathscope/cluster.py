"""Runs `pathscope render` or `pathscope check` on a Dask cluster, with the result of one machine.

    python -m pathscope.cluster render scene.xml --spp 4096 -o out.exr
    python -m pathscope.cluster --scheduler tcp://head:8786 check scene.xml --json

Flags that are not listed below go to Pathscope. Each worker needs the program, and the scene under
the same path. The shards come back over Dask's own connections.
"""

import argparse
import contextlib
import logging
import math
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any

import psutil
from distributed import Client, KilledWorker, LocalCluster, Status, Worker, get_worker
from tqdm import tqdm

# More shards even out fast and slow machines, but each one loads the scene again.
SHARDS_PER_WORKER = 4
REFUSED = ["--shard", "--checkpoint", "--time", "--frames", "--first", "--events"]
POLL_SECONDS = 0.1
# A scheduler that is silent for so long is taken for dead.
SCHEDULER_SECONDS = 60
# How long to wait for the cluster when leaving.
EXIT_SECONDS = 5


def is_task_wanted() -> bool:
    """Dask cannot stop a task that runs, but marks it when its client cancels it or goes away."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    is_closing = worker.status in (Status.closing, Status.closed, Status.failed)
    return task is not None and task.state != "cancelled" and not is_closing


def kill_with_children(pid: int) -> None:
    """--binary may name a script that starts the program."""
    with contextlib.suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        for process in [parent, *parent.children(recursive=True)]:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()


def run_shard(command: list[str], folder: str) -> tuple[bytes, str]:
    """Runs on a worker, and gives the shard's file and the program's warnings."""
    with tempfile.TemporaryDirectory(prefix="pathscope-") as scratch:
        part = Path(scratch, "part")
        process = subprocess.Popen(
            [*command, "-o", str(part)],
            cwd=folder if os.path.isdir(folder) else None,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        )
        messages = None
        while messages is None:
            try:
                messages = process.communicate(timeout=POLL_SECONDS)[1]
            except subprocess.TimeoutExpired:
                if not is_task_wanted():
                    kill_with_children(process.pid)
        if process.returncode != 0:
            raise RuntimeError(messages.strip() or f"exit status {process.returncode}")
        return part.read_bytes(), messages


@contextlib.contextmanager
def connect(scheduler: str | None, workers: int) -> Iterator[Client]:
    with contextlib.ExitStack() as stack:
        cluster = scheduler or stack.enter_context(
            LocalCluster(
                n_workers=workers,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                silence_logs=logging.CRITICAL,
            )
        )
        client = Client(cluster)
        try:
            yield client
        finally:
            with contextlib.suppress(OSError):
                client.close(timeout=EXIT_SECONDS)


def count_threads(client: Client) -> int:
    """Those of all workers. Asking also shows whether the scheduler is alive."""
    deadline = time.monotonic() + SCHEDULER_SECONDS
    while client.status == "running" and time.monotonic() < deadline:
        # Dask would try for long to reach a dead scheduler, so ask briefly and look at the status.
        with contextlib.suppress(OSError, CancelledError):
            return sum(client.nthreads(callback_timeout=EXIT_SECONDS).values())
        time.sleep(POLL_SECONDS)
    raise RuntimeError("lost the connection to the scheduler")


def wait_for_a_worker(client: Client, note: str, seconds: float) -> None:
    if count_threads(client):
        return
    tqdm.write(f"note: {note}", file=sys.stderr)
    deadline = time.monotonic() + seconds
    while not count_threads(client):
        if time.monotonic() > deadline:
            raise RuntimeError(f"gave up after {seconds:g} s with no worker")
        time.sleep(POLL_SECONDS)


def finished(client: Client, futures: list[Any], worker_timeout: int) -> Iterator[Any]:
    """Each future when it is done, for as long as there are a scheduler and a worker."""
    note = f"no worker is left; waiting {worker_timeout} s for one (--worker-timeout)"
    waiting = set(futures)
    while waiting:
        done = {future for future in waiting if future.done()}
        waiting -= done
        yield from done
        if not done:
            wait_for_a_worker(client, note, worker_timeout)
            time.sleep(POLL_SECONDS)


def holds_any(keys: list[str], dask_worker: Worker) -> bool:
    return any(key in dask_worker.state.tasks for key in keys)


def stop_shards(client: Client, futures: list[Any]) -> None:
    """Cancels them, and waits a little until the workers have ended their programs."""
    keys, deadline = [future.key for future in futures], time.monotonic() + EXIT_SECONDS
    for future in futures:
        future.release()
    # Workers that cannot be reached stop their shards when they lose the scheduler or this client.
    with contextlib.suppress(Exception):
        while keys and client.status == "running" and time.monotonic() < deadline:
            if not any(client.run(holds_any, keys, callback_timeout=EXIT_SECONDS).values()):
                return
            time.sleep(POLL_SECONDS)


def gather(client: Client, command: list[str], parts: list[Path], args: argparse.Namespace) -> None:
    """Has the cluster make each of these files that does not exist yet.

    The first is always made anew, so that `merge` refuses those kept from an older scene.
    """
    waiting: dict[Any, tuple[str, Path]] = {}
    said: set[str] = set()
    try:
        for number, part in enumerate(parts, 1):
            if number == 1 or not part.exists():
                name = f"{number}/{len(parts)}"
                shard = [*command, "--shard", name]
                future = client.submit(
                    run_shard, shard, os.getcwd(), retries=args.retries, pure=False
                )
                waiting[future] = (name, part)
        with tqdm(
            total=len(parts), initial=len(parts) - len(waiting), unit="shard", disable=None
        ) as bar:
            for future in finished(client, list(waiting), args.worker_timeout):
                for line in save_shard(client, future, *waiting[future]).splitlines():
                    if line not in said:
                        said.add(line)
                        bar.write(line, file=sys.stderr)
                del waiting[future]
                future.release()
                bar.update()
    finally:
        stop_shards(client, list(waiting))


def save_shard(client: Client, future: Any, name: str, part: Path) -> str:
    """Writes the file whole or not at all, and gives the program's warnings."""
    try:
        content, warnings = future.result()
    except (RuntimeError, OSError, KilledWorker, CancelledError) as error:
        # The loss of the scheduler fails every shard, and is then the cause to name.
        count_threads(client)
        raise RuntimeError(f"shard {name} failed: {error}") from error
    unfinished = part.with_suffix(".unfinished")
    unfinished.write_bytes(content)
    unfinished.replace(part)
    return str(warnings)


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        usage="%(prog)s [options] {render,check} SCENE [Pathscope's flags]",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--scheduler", metavar="ADDRESS", help="a running scheduler [default: a local cluster]")
    add("--workers", type=positive, default=2, metavar="N", help="of the local cluster [2]")
    add("--shards", type=positive, metavar="N", help=f"[{SHARDS_PER_WORKER} for each worker]")
    add("--retries", type=int, default=3, metavar="N", help="for each shard that fails [3]")
    add("--worker-timeout", type=positive, default=300, metavar="S", help="when none is left [300]")
    add("--keep", type=Path, metavar="FOLDER", help="keep the shards there, and reuse them")
    add("--binary", default="pathscope", metavar="PATH", help="the program, here and on workers")
    add("-o", "--output", nargs="+", action="extend", default=[], metavar="FILE", help="as usual")
    add("--heatmap", metavar="FILE.png", help="as usual")
    add("--report", metavar="FILE.html", help="as usual")
    add("--json", action="store_true", help="as usual")
    args, job = parser.parse_known_args()
    if job[:1] not in (["render"], ["check"]):
        parser.error("the command must be render or check")
    for flag in set(REFUSED) & {word.split("=")[0] for word in job}:
        parser.error(f"{flag} cannot be used on a cluster")
    if job[0] == "render" and not args.output:
        parser.error("render needs -o FILE")
    if args.keep and not args.shards:
        parser.error("--keep needs --shards, so that the next run cuts the frame alike")
    for name in args.output if job[0] == "render" else []:
        if Path(name).suffix.lower() not in (".png", ".jpg", ".jpeg", ".exr"):
            parser.error(f"cannot write {name}: its name must end in .png, .jpg or .exr")
    for name in filter(None, [*args.output, args.heatmap, args.report]):
        if Path(name).is_dir() or not os.access(Path(name).parent, os.W_OK):
            parser.error(f"cannot write {name}")
    return args, job


def kept_folder(folder: Path, job: list[str]) -> Path:
    """Refuses at once what `merge` would refuse after all the work."""
    folder.mkdir(parents=True, exist_ok=True)
    label, text = folder / "job.txt", "\n".join(job)
    if label.exists() and label.read_text() != text:
        raise RuntimeError(f"{folder} has the shards of another command")
    label.write_text(text)
    return folder


def run(args: argparse.Namespace, job: list[str], scratch: Path) -> int:
    folder = kept_folder(args.keep, job) if args.keep else scratch
    command = [args.binary, *job]
    if not args.scheduler and not any(word.startswith("--threads") for word in job):
        command += ["--threads", str(max(1, (os.cpu_count() or 1) // args.workers))]
    with connect(args.scheduler, args.workers) as client:
        # The first worker may be long in a batch queue.
        wait_for_a_worker(client, "waiting for a worker", math.inf)
        count = args.shards or SHARDS_PER_WORKER * max(1, count_threads(client))
        parts = [folder / f"{number}-of-{count}.shard" for number in range(1, count + 1)]
        gather(client, command, parts, args)

    merge = [args.binary, "merge", *map(str, parts)]
    merge += [f"--output={name}" for name in args.output]
    merge += [f"--{flag}={name}" for flag in ("heatmap", "report") if (name := getattr(args, flag))]
    with subprocess.Popen(merge + ["--json"] * args.json) as merging:
        try:
            status = merging.wait()
        except KeyboardInterrupt:
            merging.terminate()
            raise
    if status < 0:
        raise RuntimeError(f"`merge` was ended by signal {-status}")
    return status


def main() -> int:
    args, job = parse()
    # Dask logs pages about what is reported here in a line.
    logging.disable()
    for name in ["SIGTERM", "SIGHUP"]:
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    try:
        with tempfile.TemporaryDirectory(prefix="pathscope-") as scratch:
            return run(args, job, Path(scratch))
    # Python's own status for an exception is 1, which here means that a defect was found.
    except Exception as error:
        print(f"error: {str(error) or repr(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
