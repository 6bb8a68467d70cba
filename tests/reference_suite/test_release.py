"""What was written for release 0.1 still runs: its scripts' paths, examples and doc tests."""

import json
import re
import subprocess
import sys

import pytest
from common.binaries import ROOT

RELEASE = "1e00242"
# Each script that its manual names, and something that the script says about itself.
SCRIPTS = {
    "bench.py": "beside Mitsuba",
    "bench_events.py": "check --events",
    "bench_metrics.py": "alias --frames",
    "bench_scaling.py": "how time grows",
    "bench_shards.py": "what a shard costs",
    "bench_viewer.py": "a click",
    "big_scene.py": "million triangles",
    "cluster.py": "Dask",
    "compare.py": "converge",
    "compare_antialiasing.py": "--aa",
    "event_cost.py": "instructions",
    "false_alarms.py": "any defect",
    "mitsuba_events.py": "writes the events",
    "vendor_three.py": "three.js",
}
# The other examples use crates that are no part of the stable interface.
EXAMPLES = ["examples/observers.rs", "examples/plugins.rs"]
DOC_TESTS = [
    "crates/cli/lib.rs",
    "crates/events/src/wire/emitter.rs",
    "crates/events/src/wire/reader.rs",
]


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_runs_at_its_released_path(name, tmp_path):
    command = [sys.executable, ROOT / "tools" / name, "--help"]
    assert SCRIPTS[name] in " ".join(
        subprocess.check_output(command, cwd=tmp_path, text=True).split()
    )


def test_the_install_script_runs_at_its_released_path(tmp_path):
    done = subprocess.run(
        [ROOT / "tools/try_install.sh", "nowhere"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 2 and b"git or crates" in done.stderr


def released(path):
    done = subprocess.run(
        ["git", "show", f"{RELEASE}:{path}"], cwd=ROOT, capture_output=True, text=True
    )
    if done.returncode != 0:
        pytest.skip(f"this checkout's history does not reach {RELEASE}")
    return done.stdout


@pytest.fixture(scope="session")
def todays_crates():
    """The flags with which rustc finds the two stable crates, as `cargo test` built them."""
    command = ["cargo", "test", "--no-run", "--message-format=json"]
    flags = ["--edition=2024"]
    for line in subprocess.check_output(command, cwd=ROOT, text=True).splitlines():
        message = json.loads(line)
        name = message.get("target", {}).get("name")
        for file in message.get("filenames", []):
            if name in ("pathscope", "pathscope_events") and file.endswith(".rlib"):
                flags += [f"--extern={name}={file}", f"-Ldependency={file.rpartition('/')[0]}"]
    return flags


@pytest.mark.parametrize("path", EXAMPLES)
def test_a_released_example_builds_and_runs(todays_crates, tmp_path, path):
    (tmp_path / "main.rs").write_text(released(path))
    subprocess.run(["rustc", *todays_crates, "main.rs"], cwd=tmp_path, check=True)
    assert subprocess.check_output([tmp_path / "main"], cwd=tmp_path)


def test_the_released_doc_tests_pass(todays_crates, tmp_path):
    comments = re.findall(r"^ *//[/!] ?(.*)", "".join(map(released, DOC_TESTS)), re.MULTILINE)
    blocks = re.findall(r"^```\n.*?^```$", "\n".join(comments), re.MULTILINE | re.DOTALL)
    (tmp_path / "docs.md").write_text("\n\n".join(blocks))
    output = subprocess.check_output(["rustdoc", "--test", *todays_crates, "docs.md"], cwd=tmp_path)
    assert f"{len(blocks)} passed".encode() in output and len(blocks) >= 5
