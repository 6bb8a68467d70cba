"""Writes a rippled sheet of 10 million triangles, renders it, and prints the peak memory.

The exit status is 1 if that is more than 2 GB.
"""

import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from renderers import pathscope_binary

SIDE = 2238
LIMIT = 2e9


def write_sheet(path: Path) -> None:
    """A binary PLY file with normals and texture coordinates."""
    v, u = np.mgrid[0:SIDE, 0:SIDE].reshape(2, -1) / (SIDE - 1)
    height, slope = (
        0.01 * (np.sin(60 * u) + np.sin(40 * v)),
        [0.6 * np.cos(60 * u), 0.4 * np.cos(40 * v)],
    )
    vertices = np.stack([u, height, v, -slope[0], np.ones_like(u), -slope[1], u, v], axis=1)
    corner = np.arange(SIDE * SIDE).reshape(SIDE, SIDE)[:-1, :-1].reshape(-1, 1)
    faces = np.zeros(2 * len(corner), dtype=[("count", "u1"), ("corners", "<u4", 3)])
    faces["count"] = 3
    faces["corners"] = (corner + np.array([0, SIDE, 1, 1, SIDE, SIDE + 1])).reshape(-1, 3)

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
    binary = pathscope_binary()
    with tempfile.TemporaryDirectory() as folder:
        mesh = Path(folder) / "sheet.ply"
        # A child starts with its parent's peak, so this process must stay small.
        writer = multiprocessing.Process(target=write_sheet, args=(mesh,))
        writer.start()
        writer.join()
        command = [str(binary), "render", str(mesh), "--spp=4", "--json", "-o", f"{folder}/out.png"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as render:
            output = render.stdout.read() if render.stdout else b""
            peak = os.wait4(render.pid, 0)[2].ru_maxrss * 1024
    seconds = json.loads(output)["load_seconds"]
    print(f"{2 * (SIDE - 1) ** 2:,} triangles: loaded in {seconds:.1f} s, peak {peak / 1e9:.2f} GB")
    return int(peak > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
