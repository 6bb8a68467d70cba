"""Runs `pathscope render` or `pathscope check` on a Dask cluster, with the result of one machine.

    python tools/cluster.py render scene.xml --spp 4096 -o out.exr
    python tools/cluster.py --scheduler tcp://head:8786 check scene.xml --json

Flags that are not listed below go to Pathscope. Each worker needs the program, and the scene under
the same path. The shards come back over Dask's own connections.
"""

import argparse
import contextlib
import logging
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from distributed import Client, KilledWorker, LocalCluster, as_completed
from tqdm import tqdm

# More shards even out fast and slow machines, but each one loads the scene again.
SHARDS_PER_WORKER = 4
REFUSED = ["--shard", "--checkpoint", "--time", "--frames", "--first", "--events"]


def run_shard(command: list[str], folder: str) -> tuple[bytes, str]:
    """Runs on a worker, and gives the shard's file and the program's warnings."""
    with tempfile.TemporaryDirectory(prefix="pathscope-") as scratch:
        part = Path(scratch, "part")
        done = subprocess.run(
            [*command, "-o", str(part)],
            cwd=folder if os.path.isdir(folder) else None,
            capture_output=True,
            text=True,
            errors="replace",
        )
        if done.returncode != 0:
            raise RuntimeError(done.stderr.strip() or f"exit status {done.returncode}")
        return part.read_bytes(), done.stderr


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
        client = stack.enter_context(Client(cluster))
        if not client.nthreads():
            print("note: waiting for a worker", file=sys.stderr)
            client.wait_for_workers(1)
        yield client


def gather(client: Client, command: list[str], parts: list[Path], retries: int) -> None:
    """Has the cluster make each of these files that does not exist yet.

    The first is always made anew, so that `merge` refuses those kept from an older scene.
    """
    waiting = {}
    for number, part in enumerate(parts, 1):
        if number == 1 or not part.exists():
            name = f"{number}/{len(parts)}"
            shard = [*command, "--shard", name]
            future = client.submit(run_shard, shard, os.getcwd(), retries=retries, pure=False)
            waiting[future] = (name, part)
    said: set[str] = set()
    with tqdm(
        total=len(parts), initial=len(parts) - len(waiting), unit="shard", disable=None
    ) as bar:
        for future in as_completed(waiting):
            name, part = waiting.pop(future)
            try:
                content, warnings = future.result()
            except (RuntimeError, OSError, KilledWorker) as error:
                raise RuntimeError(f"shard {name} failed: {error}") from error
            unfinished = part.with_suffix(".unfinished")
            unfinished.write_bytes(content)
            unfinished.replace(part)
            future.release()
            for line in warnings.splitlines():
                if line not in said:
                    said.add(line)
                    bar.write(line, file=sys.stderr)
            bar.update()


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
        count = args.shards or SHARDS_PER_WORKER * sum(client.nthreads().values())
        parts = [folder / f"{number}-of-{count}.shard" for number in range(1, count + 1)]
        gather(client, command, parts, args.retries)

    merge = [args.binary, "merge", *map(str, parts)]
    merge += [f"--output={name}" for name in args.output]
    merge += [f"--{flag}={name}" for flag in ("heatmap", "report") if (name := getattr(args, flag))]
    return subprocess.run(merge + ["--json"] * args.json).returncode


def main() -> int:
    args, job = parse()
    try:
        with tempfile.TemporaryDirectory(prefix="pathscope-") as scratch:
            return run(args, job, Path(scratch))
    except (RuntimeError, OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
