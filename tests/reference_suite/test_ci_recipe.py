"""The script that docs/ci.md offers for copying."""

import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from common.binaries import ROOT, pathscope_binary


def test_it_passes_sound_scenes_and_fails_on_drift_and_on_defects(tmp_path: Path) -> None:
    page = (ROOT / "docs/ci.md").read_text()
    script = page.split("```sh\n")[1].split("```")[0].replace("320x240", "32x24")
    path = f"{pathscope_binary().absolute().parent}{os.pathsep}{os.environ['PATH']}"

    def status(script: str, *words: str) -> int:
        command, environment = ["sh", "-c", script, "sh", *words], os.environ | {"PATH": path}
        return subprocess.run(command, cwd=tmp_path, env=environment).returncode

    (tmp_path / "scenes").mkdir()
    shutil.copy(ROOT / "scenes/cornell.toml", tmp_path / "scenes")
    assert (status(script), status(script, "--accept"), status(script)) == (1, 0, 0)
    reference = "pathscope render cornell --size 32x24 --spp 64 --seed 1 -o references/cornell.exr"
    assert (status(f"{reference} --max-depth 1"), status(script)) == (0, 1)
    assert (status(reference), status(script)) == (0, 0)
    suites = [ElementTree.parse(file).getroot() for file in (tmp_path / "findings").glob("*.xml")]
    assert [suite.get("failures") for suite in suites] == ["0"] * 3
    shutil.copy(ROOT / "scenes/zoo/albedo.toml", tmp_path / "scenes")
    assert status(script, "--accept") == 1
