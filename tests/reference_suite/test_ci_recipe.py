"""The script that docs/ci.md offers for copying."""

import os
import shutil
import subprocess
from pathlib import Path

from common.binaries import ROOT, pathscope_binary


def test_it_passes_sound_scenes_and_fails_on_drift_and_on_defects(tmp_path: Path) -> None:
    page = (ROOT / "docs/ci.md").read_text()
    script = page.split("```sh\n")[1].split("```")[0].replace("320x240", "32x24")
    path = f"{pathscope_binary().absolute().parent}{os.pathsep}{os.environ['PATH']}"

    def status(script: str) -> int:
        environment = os.environ | {"PATH": path}
        return subprocess.run(["sh", "-c", script], cwd=tmp_path, env=environment).returncode

    (tmp_path / "scenes").mkdir()
    (tmp_path / "references").mkdir()
    shutil.copy(ROOT / "scenes/cornell.toml", tmp_path / "scenes")
    reference = "pathscope render cornell --size 32x24 --spp 64 -o references/cornell.exr"
    assert (status(f"{reference} --max-depth 1"), status(script)) == (0, 1)
    assert (status(reference), status(script)) == (0, 0)
    shutil.copy(ROOT / "scenes/zoo/albedo.toml", tmp_path / "scenes")
    assert status(script) == 1
