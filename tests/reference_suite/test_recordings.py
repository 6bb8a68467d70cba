"""Recordings from other renderers, and in other tools. These need a C and a C++ compiler."""

import io
import json
import math
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import duckdb
import numpy as np
import pytest
from common.binaries import ROOT
from common.renderers import Job, run_pathscope
from pathscope_events import Recording

STRICT = ["-Wall", "-Wextra", "-Werror", "-pedantic", "-I", ROOT / "emitters"]
ODD_NAME = 'a "b"\\c\n\x01é'


@pytest.fixture(scope="session")
def spheres(tmp_path_factory):
    program = tmp_path_factory.mktemp("spheres") / "spheres"
    source = ROOT / "emitters/examples/spheres.cpp"
    output("c++", "-std=c++17", "-O2", "-pthread", *STRICT, source, "-o", program)
    return program


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


def ask(binary, events, command, *flags):
    """The exit status and the JSON of a command that reads these events from a pipe."""
    line = [binary, command, "--events", "-", "--json", *flags]
    done = subprocess.run(line, input=events, capture_output=True)
    assert done.returncode in (0, 1), done.stderr
    return done.returncode, json.loads(done.stdout)


def defects(report):
    return [finding for finding in report["findings"] if finding["severity"] == "defect"]


def code_blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


@pytest.mark.parametrize("seed", range(3))
def test_the_sound_sphere_tracer_is_silent(binary, spheres, seed):
    status, report = ask(binary, output(spheres, "--spp", "24", "--seed", str(seed)), "check")
    assert (status, report["samples"], report["findings"]) == (0, 64 * 32 * 24, [])


@pytest.mark.parametrize(
    ("bug", "detector", "culprit", "words"),
    [
        ("zero-direction", "invalid-number", "bubble", "NaN"),
        ("roulette-twice", "throughput", None, "twice"),
        ("shadow-acne", "self-hit", "ground", "acne"),
        ("stuck-medium", "medium-state", "jade", "never reset"),
        ("half-pdf", "pdf", "ground", "cos"),
        ("one-seed", "sampler", None, "one seed"),
    ],
)
def test_each_bug_of_the_sphere_tracer_is_named(binary, spheres, bug, detector, culprit, words):
    status, report = ask(binary, output(spheres, "--bug", bug), "check")
    first = defects(report)[0]
    assert (status, first["detector"], first["object"]) == (1, detector, culprit)
    assert words in first["message"]


def test_a_fix_of_the_sphere_tracer_is_proved(binary, spheres, tmp_path):
    old, new = tmp_path / "old.jsonl", tmp_path / "new.jsonl"
    old.write_bytes(output(spheres, "--bug", "stuck-medium"))
    new.write_bytes(output(spheres))
    report = json.loads(output(binary, "verify", old, new, "--json"))
    assert (report["verdict"], report["new_only"], report["both"]) == ("FIXED", 0, 0)
    assert report["old_only"] > 100 and "medium" in json.dumps(report["first_divergence"])


def mitsuba_events(scene, *flags):
    return output(sys.executable, ROOT / "tools/mitsuba_events.py", scene, "--size=32x24", *flags)


def test_mitsuba_shows_the_flipped_faces_and_not_their_clean_twin(binary):
    case = ROOT / "tests/cases/flipped-faces"
    status, report = ask(binary, mitsuba_events(case / "faulty.xml"), "check")
    found = {(finding["detector"], finding["object"]) for finding in defects(report)}
    assert (status, found) == (1, {("parity", "gem")})

    events = mitsuba_events(case / "clean.xml", "--spp=8")
    status, report = ask(binary, events, "check")
    assert (status, defects(report)) == (0, [])
    # The script must be a correct renderer too, or its silence would mean little.
    ends = [json.loads(line) for line in events.splitlines() if b'"terminal"' in line]
    ours, _ = run_pathscope(binary, Job(case / "clean.xml", (32, 24), 64))
    assert np.mean([end["radiance"] for end in ends]) == pytest.approx(ours.mean(), rel=0.05)


C_PROGRAM = r"""
#include <locale.h>
#include <math.h>
#include "pathscope_events.h"
int main(void) {
    volatile double zero = 0;
    char half[16];
    ps_writer w = ps_writer_for(stdout), off = ps_writer_for(NULL);
    setlocale(LC_ALL, "");
    snprintf(half, sizeof half, "%g", 0.5);
    ps_header(&w, 4, 4, "f64"), ps_text(&w, "half", half);
    ps_object(&w, "a \"b\"\\c\n\001\303\251"), ps_flag(&w, "opaque", 1), ps_object(&w, "d");
    ps_new(&w, 1, 2, 3);
    ps_event(&w, "surface_hit"), ps_vec3(&w, "position", 0.1, -1e-300, 1234567.5f);
    ps_vec3(&w, "normal", nan(""), 1 / zero, -1 / zero);
    ps_new(&w, 1, 2, 4), ps_text(&w, "medium", NULL), ps_terminal(&w, "no_hit");
    ps_new(&off, 0, 0, 0), ps_number(&off, "t", 1);
    if (ps_commit(&w) || ps_commit(&off)) return 1;
    ps_free(&w);
    return 0;
}
"""


@pytest.mark.parametrize("compiler", ["cc -std=c99", "c++ -x c++ -std=c++11 -O2 -ffast-math"])
def test_the_c_emitter_writes_json_in_any_locale(binary, tmp_path, compiler):
    (tmp_path / "main.c").write_text(C_PROGRAM)
    output(*compiler.split(), *STRICT, "main.c", "-lm", "-o", "main", cwd=tmp_path)
    has_locale = shutil.which("localedef") and os.path.exists("/usr/share/i18n/locales/de_DE")
    if has_locale:
        output("localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE")
    events = output(tmp_path / "main", env={"LOCPATH": str(tmp_path), "LC_ALL": "de_DE"})
    header, _, hit, unfinished, new, _ = map(json.loads, events.splitlines())
    assert header["half"] == "0,5" or not has_locale
    assert header["objects"] == [{"name": ODD_NAME, "opaque": True}, {"name": "d"}]
    assert (hit["position"], hit["normal"]) == ([0.1, -1e-300, 1234567.5], ["nan", "inf", "-inf"])
    assert unfinished == {"event": "unfinished"}
    assert new == {"event": "new", "pixel": [1, 2], "sample": 4, "medium": None}
    assert ask(binary, events, "check")[1]["samples"] == 2


def test_the_python_emitter_takes_threads_numpy_and_exceptions(binary):
    text = io.StringIO()
    with Recording(text, 8, 1, objects=[{"name": ODD_NAME, "closed": np.True_}]) as recording:

        def trace(index):
            with recording.path(np.int64(index % 8), 0, index // 8) as path:
                position = np.float32([0, math.nan if index == 9 else 0.5, 1])
                path.event("surface_hit", object=ODD_NAME, position=position, t=np.float64(2))
                path.terminal("absorbed", radiance=(0, 0, 1 / index))

        with ThreadPoolExecutor(4) as threads:
            list(threads.map(trace, range(1, 400)))
        with pytest.raises(ZeroDivisionError):
            trace(0)
    assert text.getvalue().endswith('{"event":"unfinished"}\n')
    _, report = ask(binary, text.getvalue().encode(), "check", "--detector=invalid-number")
    [finding] = report["findings"]
    assert (report["samples"], finding["object"], finding["count"]) == (400, ODD_NAME, 1)


def test_a_python_renderer_that_crashes_between_paths_does_not_pass(binary):
    def status(ending):
        text = io.StringIO()
        with pytest.raises(type(ending)), Recording(text, 2, 1) as recording:
            with recording.path(0, 0, 0) as path:
                path.terminal("absorbed")
            raise ending
        line = [binary, "check", "--events", "-"]
        return subprocess.run(line, input=text.getvalue(), text=True).returncode

    assert (status(MemoryError()), status(SystemExit(0))) == (2, 0)


def test_the_guide_s_print_statements_make_a_recording(binary, tmp_path):
    header, start, end = code_blocks("own-renderer.md", "c")[0].split("\n\n")
    variables = "int width = 2, height = 2, x = 1, y = 1, sample = 0, missed = 1;"
    colour = "struct { float r, g, b; } color = {0, NAN, 1};"
    body = "\n".join([variables, colour, header, start, end])
    source = f"#include <math.h>\n#include <stdio.h>\nint main(void) {{\n{body}}}\n"
    output("cc", "-x", "c", "-", "-o", tmp_path / "main", input=source.encode())
    status, report = ask(binary, output(tmp_path / "main"), "check")
    assert (status, defects(report)[0]["detector"]) == (1, "invalid-number")


def test_duckdb_answers_the_queries_of_the_manual(binary, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in code_blocks("recordings.md", "sh")[0].splitlines():
        done = subprocess.run(line.replace("pathscope", str(binary), 1), shell=True)
        assert done.returncode == (1 if " check " in line else 0)
    sides, ends, greens, before = (
        duckdb.sql(query).fetchall() for query in code_blocks("recordings.md", "sql")
    )
    assert sum(paths for _, paths, _ in ends) == 64 * 40 * 8
    x, y, green = greens[0]
    explained = output(binary, "explain", "run.parquet", f"--pixel={x},{y}", "--json")
    assert green == pytest.approx(json.loads(explained)["value"][1])
    from_behind = {name: count for name, _, count in sides}["floor"]
    assert from_behind == sum(hits for _, hits in before) > 0

    condition = "object = 'floor' AND NOT front_face"
    query = f"SELECT count(DISTINCT (x, y, sample)) FROM 'run.parquet' WHERE {condition}"
    found = output(binary, "find", "run.parquet", "--where=hit_back('floor')", "--json")
    assert duckdb.sql(query).fetchall() == [(json.loads(found)["matches"],)]
