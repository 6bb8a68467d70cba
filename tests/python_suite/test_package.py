"""What the wheel holds besides its functions: types, modules, the manual and the notebook."""

import ast
import inspect
import re
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat
import pathscope
import pathscope.emitter
from maintain import python_types


def test_it_is_the_wheel_that_is_tested(root):
    assert root / "python" not in Path(pathscope.__file__).parents
    assert Path(pathscope.__file__).with_name("py.typed").exists()


def test_the_types_are_up_to_date():
    for name, text in python_types.texts().items():
        assert (python_types.PACKAGE / name).read_text() == text, "run python_types.py"


def test_each_typed_name_is_exported_and_documented():
    imports = [
        it for it in ast.walk(ast.parse(inspect.getsource(pathscope))) if "level" in it._fields
    ]
    assert (
        sorted(name.asname for it in imports if it.level for name in it.names) == pathscope.__all__
    )
    assert all(getattr(pathscope, name).__doc__ for name in pathscope.__all__)


def test_the_emitter_to_copy_is_the_module(root):
    assert (root / "emitters/pathscope_events.py").read_text() == inspect.getsource(
        pathscope.emitter
    )


def test_mitsubas_events_are_checked(root, tmp_path):
    scene, events = root / "tests/cases/flipped-faces/faulty.xml", tmp_path / "events.jsonl"
    module = [sys.executable, "-m", "pathscope.mitsuba.events"]
    subprocess.run([*module, scene, "--size=32x24", "--spp=2", "-o", events], check=True)
    assert "parity" in [it.detector for it in pathscope.Recording(events).check().findings]


def test_the_cluster_gives_the_picture_of_one_machine(installed_command, cornell, tmp_path):
    module = [sys.executable, "-m", "pathscope.cluster", "--binary", installed_command]
    job = ["--workers=1", "--shards=2", "render", "cornell", "--size=32x24", "--spp=2"]
    subprocess.run([*module, *job, "-o", tmp_path / "out.exr"], check=True)
    assert pathscope.compare(tmp_path / "out.exr", cornell.render(size=(32, 24), spp=2)).rmse == 0


def test_the_manual_runs(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(
        r"^```python\n(.*?)^```", (root / "docs/python.md").read_text(), re.M | re.S
    )
    names = {}
    exec("\n".join(blocks), names)
    tests = [it for name, it in names.items() if name.startswith("test_")]
    assert len(blocks) > 5 and [test() for test in tests]


def test_the_notebook_shows_pictures_findings_and_plots(root, tmp_path):
    notebook = nbformat.read(root / "examples/tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=300)
    outputs = [it.get("data", {}) for cell in notebook.cells for it in cell.get("outputs", [])]
    pages = "".join(it.get("text/html", "") for it in outputs)
    assert any("image/png" in it for it in outputs) and "<iframe" in pages and "<svg" in pages
