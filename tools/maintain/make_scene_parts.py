"""Writes the small meshes, images and grids that the scenes in tests/scenes use."""

import struct
import sys
import zlib
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from common.binaries import ROOT
from common.pictures import write_picture
from common.renderers import Pixels

FOLDER = ROOT / "tests" / "scenes" / "parts"
LETTER = [
    "........",
    ".#####..",
    ".#......",
    ".####...",
    ".#......",
    ".#......",
    ".#......",
    "........",
]


def write_images() -> None:
    v, u = (np.mgrid[0:8, 0:8] + 0.5) / 8
    ink = np.array([[cell == "#" for cell in row] for row in LETTER])[..., None]
    write_picture(
        FOLDER / "letter.png",
        np.where(ink, 0.05, np.dstack([0.3 + 0.7 * u, 0.3 + 0.7 * v, 0.9 - 0.5 * u])),
    )

    v, u = (np.mgrid[0:16, 0:16] + 0.5) / 16
    write_picture(
        FOLDER / "heights.png", np.dstack([0.5 + 0.3 * np.sin(2 * np.pi * u) + 0.2 * v * v] * 3)
    )
    normals = np.dstack([0.3 + 0.4 * np.sin(2 * np.pi * u), 0.6 * v - 0.1, np.ones_like(u)])
    write_picture(
        FOLDER / "normals.png", 0.5 + 0.5 * normals / np.linalg.norm(normals, axis=2, keepdims=True)
    )

    v, u = (np.mgrid[0:8, 0:16] + 0.5) / np.array([8, 16])[:, None, None]
    sky = np.dstack([0.1 + 0.6 * u, 0.7 - 0.6 * v, 0.2 + 0.6 * (1 - u) * v])
    sky[2, 5] = [40, 30, 15]
    write_picture(FOLDER / "sky.exr", sky)


def write_grid(path: Path, values: Pixels) -> None:
    depth, height, width, channels = values.shape
    header = b"VOL\x03" + struct.pack("<5i6f", 1, width, height, depth, channels, 0, 0, 0, 1, 1, 1)
    path.write_bytes(header + values.astype("<f4").tobytes())


def write_grids() -> None:
    z, y, x = (np.mgrid[0:9, 0:10, 0:12] + 0.5) / np.array([9, 10, 12])[:, None, None, None]
    puff = np.maximum(0, 1 - 6 * ((x - 0.35) ** 2 + (y - 0.6) ** 2 + (z - 0.55) ** 2))
    write_grid(FOLDER / "smoke.vol", (puff + 0.6 * (y < 0.25) * x)[..., None])
    z, y, x = np.mgrid[0:2, 0:2, 0:3] / np.array([1, 1, 2])[:, None, None, None]
    write_grid(
        FOLDER / "tints.vol", np.stack([0.3 + 0.65 * x, 0.3 + 0.65 * y, 0.95 - 0.5 * z], axis=3)
    )


def write_meshes() -> None:
    """A lopsided, closed egg with 352 triangles, in each mesh format."""
    rings, around = 12, 16
    polar, turn = np.meshgrid(
        np.pi * np.arange(1, rings) / rings, 2 * np.pi * np.arange(around) / around, indexing="ij"
    )
    belt = np.stack(
        [np.sin(polar) * np.cos(turn), np.cos(polar), -np.sin(polar) * np.sin(turn)], axis=2
    )
    points = np.vstack([belt.reshape(-1, 3), [[0, 1, 0], [0, -1, 0]]])
    points[:, 0] = points[:, 0] * (0.85 - 0.15 * points[:, 1]) + 0.2 * points[:, 1]
    points = np.round(points, 4) + 0.0
    top, bottom, last = len(points) - 2, len(points) - 1, (rings - 2) * around
    faces = []
    for i, j in ((i, (i + 1) % around) for i in range(around)):
        faces += [(top, i, j), (bottom, last + j, last + i)]
        for row in range(0, last, around):
            faces += [
                (row + i, row + around + i, row + around + j),
                (row + i, row + around + j, row + j),
            ]
    uvs, colors = 0.5 + 0.5 * points[:, :2], 0.5 + 0.4 * points

    lines = [f"v {x:g} {y:g} {z:g}" for x, y, z in points] + [f"vt {u:.4f} {v:.4f}" for u, v in uvs]
    lines += ["f " + " ".join(f"{i + 1}/{i + 1}" for i in face) for face in faces]
    (FOLDER / "egg.obj").write_text("\n".join(lines) + "\n")

    header = ["ply", "format binary_little_endian 1.0", f"element vertex {len(points)}"]
    header += [
        f"property float {name}" for name in ["x", "y", "z", "u", "v", "red", "green", "blue"]
    ]
    header += [
        f"element face {len(faces)}",
        "property list uchar ushort vertex_indices",
        "end_header\n",
    ]
    body = np.hstack([points, uvs, colors]).astype("<f4").tobytes()
    body += b"".join(struct.pack("<B3H", 3, *face) for face in faces)
    (FOLDER / "egg.ply").write_bytes("\n".join(header).encode() + body)

    def serialized(scale: float) -> bytes:
        data = struct.pack("<I4sQQ", 0x1002, b"egg", len(points), len(faces))
        data += (points * scale).astype("<f4").tobytes() + uvs.astype("<f4").tobytes()
        return b"\x1c\x04\x04\x00" + zlib.compress(data + np.array(faces, dtype="<u4").tobytes())

    small, full = serialized(0.1), serialized(1)
    (FOLDER / "eggs.serialized").write_bytes(small + full + struct.pack("<QQI", 0, len(small), 2))


if __name__ == "__main__":
    write_images()
    write_grids()
    write_meshes()
