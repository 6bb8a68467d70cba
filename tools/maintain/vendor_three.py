"""Rebuilds crates/report/vendor from the pinned three.js package. Needs npm.

python tools/maintain/vendor_three.py

The parts that the viewer uses become one minified module, so that a report stays small.
Keep @types/three in package.json at the same version.
"""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

THREE = "0.188.0"
ESBUILD = "0.28.2"
VENDOR = Path(__file__).resolve().parents[2] / "crates" / "report" / "vendor"

EXPORTS: dict[str, str] = {
    "three": """
        BackSide Box3 BufferAttribute BufferGeometry CircleGeometry Color ConeGeometry DoubleSide
        FrontSide GreaterDepth Group Material Matrix4 Mesh MeshBasicMaterial Object3D
        PerspectiveCamera Points Raycaster Scene ShaderMaterial Sphere SphereGeometry Spherical
        Vector2 Vector3 WebGLRenderer
    """,
    "three/addons/controls/OrbitControls.js": "OrbitControls",
    "three/addons/lines/LineMaterial.js": "LineMaterial",
    "three/addons/lines/LineSegments2.js": "LineSegments2",
    "three/addons/lines/LineSegmentsGeometry.js": "LineSegmentsGeometry",
}


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    notice = (
        f"/* three.js {THREE}, under the MIT licence. Made by tools/maintain/vendor_three.py. */"
    )
    entry = "".join(
        f'export {{ {", ".join(names.split())} }} from "{module}";\n'
        for module, names in EXPORTS.items()
    )
    VENDOR.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        packages = [f"three@{THREE}", f"esbuild@{ESBUILD}"]
        install = ["npm", "install", "--prefix", name, "--no-audit", "--no-fund", *packages]
        subprocess.run(install, check=True)
        (folder / "entry.js").write_text(entry)
        options = ["--bundle", "--minify", "--format=esm", "--legal-comments=none"]
        options += [f"--banner:js={notice}", f"--outfile={VENDOR / 'three.js'}"]
        subprocess.run(["npx", "esbuild", "entry.js", *options], cwd=folder, check=True)
        shutil.copyfile(folder / "node_modules" / "three" / "LICENSE", VENDOR / "three.LICENSE")
    (VENDOR / "three.d.ts").write_text(f"{notice}\n{entry}")


if __name__ == "__main__":
    main()
