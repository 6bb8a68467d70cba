"""What `pathscope` runs, in Blender or in a Python that has bpy.

    background.py -- FILE.blend SCENE.toml REPORT.json CHOICES

CHOICES is a JSON object that may have a "scene", "view_layer", "camera" and "frame".
"""

import importlib.util
import json
import os
import sys
import traceback
from pathlib import Path


def main() -> None:
    blend, scene, report, choices = sys.argv[sys.argv.index("--") + 1 :]
    # The files beside this one are a package, and must not hide modules of the same names.
    folder = Path(__file__).parent
    sys.path = [str(folder.parent), *(it for it in sys.path if Path(it) != folder)]
    sys.dont_write_bytecode = True
    try:
        import bpy  # noqa: F401
    except ImportError as error:
        outcome: object = {"lacks_bpy": str(error)}
    else:
        if importlib.util.find_spec("numpy") is None:
            sys.exit("its Python lacks NumPy, which Debian and Ubuntu call python3-numpy")
        from pathscope_blender.blend_file import convert

        outcome = convert(blend, Path(scene), json.loads(choices))
    Path(report).write_text(json.dumps(outcome))


if __name__ == "__main__":
    try:
        main()
    except Exception:
        traceback.print_exc()
        sys.stderr.flush()
        # bpy may hang in an orderly exit while Python still holds some of its data.
        os._exit(1)
