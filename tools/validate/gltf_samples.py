"""Renders Khronos's sample models with no flags but a size, each beside its own screenshot.

    python tools/validate/gltf_samples.py MODELS_FOLDER OUTPUT_FOLDER

MODELS_FOLDER is `Models` of KhronosGroup/glTF-Sample-Assets. It prints what each model loses, and
writes `index.html` to judge the pictures by. A Draco, quantised or KTX2 copy of a model is held to
its plain form. It exits with 1 if a model is refused or black, or if a copy differs.
"""

import html
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.binaries import pathscope_binary

# Compression is lossy. 3 of 255 is invisible.
MOST_MAD = 3.0
MOST_DEAD_BLACK = 0.9


def run(*words: str | Path) -> dict[str, Any]:
    """The command's JSON, or its error."""
    command = [pathscope_binary(), *words, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return dict(json.loads(done.stdout)) if done.stdout else {"error": done.stderr.splitlines()[-1]}


def render(scene: Path, picture: Path) -> list[str]:
    """What it loses, or why it fails."""
    result = run("render", scene, "--size=192x144", "--spp=16", "-o", picture)
    if "error" in result:
        return [f"FAILS: {result['error']}"]
    is_black = run("frame", picture)["frames"][0]["dead_black"] > MOST_DEAD_BLACK
    losses = [text.partition(": ")[2] for text in result["unsupported"]]
    return losses + ["FAILS: it is black"] * is_black


def main() -> int:
    models, output = map(Path, sys.argv[1:])
    output.mkdir(parents=True, exist_ok=True)
    rows, failures = [], 0
    for scene in sorted(models.glob("*/glTF/*.gltf")):
        folder, picture = scene.parents[1], output / f"{scene.parents[1].name}.png"
        notes = render(scene, picture)
        for copy in [*folder.glob("glTF-[DKQ]*/*.gltf"), *folder.glob("glTF-Meshopt/*.gltf")]:
            found = render(copy, output / "copy.png")
            notes += [f"{note} ({copy.parent.name})" for note in found if note.startswith("FAILS")]
            mad = run("compare", picture, output / "copy.png").get("mad", 255)
            notes.append(f"{'FAILS: ' * (mad > MOST_MAD)}{copy.parent.name} is {mad:.2f} away")
        failures += any(note.startswith("FAILS") for note in notes)
        print(f"{folder.name}: {'; '.join(notes)}", flush=True)
        images = [picture, *sorted(folder.glob("screenshot/screenshot.*"))[:1]]
        tags = "".join(f'<img height=144 src="{image.resolve().as_uri()}">' for image in images)
        rows.append(f"<p>{html.escape(folder.name)}<br>{tags}</p>")
    (output / "index.html").write_text("<!doctype html><meta charset=utf-8>" + "\n".join(rows))
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
