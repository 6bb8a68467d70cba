"""Renders rippled sheets of up to 10 million triangles, and prints load time and peak memory.

The exit status is 1 if the largest takes more than 2 GB.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.binaries import pathscope_binary
from common.process_cost import fastest

SIDES = [225, 708, 2238]
LIMIT = 2e9


def write_sheet(path: Path, side: int) -> None:
    """A binary PLY file with normals and texture coordinates."""
    v, u = np.mgrid[0:side, 0:side].reshape(2, -1) / (side - 1)
    height, slope = (
        0.01 * (np.sin(60 * u) + np.sin(40 * v)),
        [0.6 * np.cos(60 * u), 0.4 * np.cos(40 * v)],
    )
    vertices = np.stack([u, height, v, -slope[0], np.ones_like(u), -slope[1], u, v], axis=1)
    corner = np.arange(side * side).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    faces = np.zeros(2 * len(corner), dtype=[("count", "u1"), ("corners", "<u4", 3)])
    faces["count"] = 3
    faces["corners"] = (corner + np.array([0, side, 1, 1, side, side + 1])).reshape(-1, 3)

    header = ["ply", "format binary_little_endian 1.0", f"element vertex {len(vertices)}"]
    header += [f"property float {name}" for name in ["x", "y", "z", "nx", "ny", "nz", "u", "v"]]
    header += [
        f"element face {len(faces)}",
        "property list uchar uint vertex_indices",
        "end_header\n",
    ]
    path.write_bytes(
        "\n".join(header).encode() + vertices.astype("<f4").tobytes() + faces.tobytes()
    )


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    binary = pathscope_binary()
    print("| triangles | load | peak memory |")
    print("| --- | --- | --- |")
    for side in SIDES:
        with tempfile.TemporaryDirectory() as folder:
            mesh = Path(folder) / "sheet.ply"
            write_sheet(mesh, side)
            cost = fastest(
                1, binary, "render", mesh, "--spp=4", "--json", "-o", f"{folder}/out.png"
            )
        seconds, peak = json.loads(cost.output)["load_seconds"], cost.megabytes * 2**20
        print(f"| {2 * (side - 1) ** 2:,} | {seconds:.2f} s | {peak / 1e9:.2f} GB |")
    return int(peak > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
