"""Writes benchmark scenes of kinds that the public ones lack, in Mitsuba's format.

`sky-and-lamps` is a courtyard at dusk, and `many-lamps` an office with 192 lamps. With `--model`
and `--environment`, `textured-model` has the meshes and textures of a binary glTF file.
"""

import argparse
import json
import random
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Triple = tuple[float, float, float]

METAL = """<bsdf type="roughconductor"><string name="material" value="Cu"/>
<string name="distribution" value="ggx"/><float name="alpha" value="0.2"/></bsdf>"""
PAINT = """<bsdf type="roughplastic"><rgb name="diffuse_reflectance" value="0.1 0.25 0.5"/>
<string name="distribution" value="ggx"/><float name="alpha" value="0.1"/></bsdf>"""


def words(triple: Triple) -> str:
    return ", ".join(map(str, triple))


def matte(color: Triple) -> str:
    return f'<bsdf type="diffuse"><rgb name="reflectance" value="{words(color)}"/></bsdf>'


def glow(radiance: Triple, kind: str = "area") -> str:
    return f'<emitter type="{kind}"><rgb name="radiance" value="{words(radiance)}"/></emitter>'


def shape(kind: str, center: Triple, half_size: Triple, inside: str, tilt: float = 0) -> str:
    return f"""<shape type="{kind}"><transform name="to_world"><scale value="{words(half_size)}"/>
<rotate x="1" angle="{tilt}"/><translate value="{words(center)}"/></transform>{inside}</shape>"""


def scene(origin: Triple, target: Triple, fov: float, parts: list[str]) -> str:
    return f"""<scene version="3.0.0">
<integrator type="path"><integer name="max_depth" value="17"/></integrator>
<sensor type="perspective"><float name="fov" value="{fov}"/><transform name="to_world">
<lookat origin="{words(origin)}" target="{words(target)}" up="0, 1, 0"/></transform>
<film type="hdrfilm"><integer name="width" value="640"/><integer name="height" value="480"/></film>
</sensor>{"".join(parts)}</scene>
"""


def sky_and_lamps() -> str:
    stone = matte((0.6, 0.55, 0.45))
    parts = [
        glow((0.15, 0.2, 0.35), "constant"),
        shape("cube", (0, -0.1, 0), (12, 0.1, 12), matte((0.4, 0.4, 0.4))),
        shape("cube", (0, 2, -6), (7, 2, 0.2), stone),
        shape("cube", (-7, 2, 0), (0.2, 2, 6), stone),
        shape("cube", (0, 3.1, -4.5), (7, 0.1, 1.3), stone),
        shape("sphere", (1.5, 0.8, 0), (0.8, 0.8, 0.8), METAL),
        shape("cube", (-2, 0.5, 0.5), (1, 0.5, 0.5), PAINT),
    ]
    parts += [shape("cube", (x, 1.5, -3.4), (0.2, 1.5, 0.2), stone) for x in range(-6, 7, 2)]
    for x in (-4, 0, 4):
        parts.append(shape("rectangle", (x, 2.95, -4.6), (0.4, 0.4, 1), glow((14, 10, 5)), 90))
    parts.append(shape("sphere", (-5.5, 1.2, 1), (0.15, 0.15, 0.15), glow((60, 30, 10))))
    return scene((5, 2.2, 8), (-0.5, 1.2, -2), 60, parts)


def many_lamps() -> str:
    draw, wall = random.Random(0), matte((0.7, 0.7, 0.7))
    parts = [shape("cube", (0, y, 0), (16, 0.1, 12), wall) for y in (-0.1, 3.1)]
    parts += [shape("cube", (x, 1.5, 0), (0.1, 1.5, 12), wall) for x in (-16, 16)]
    parts += [shape("cube", (0, 1.5, z), (16, 1.5, 0.1), wall) for z in (-12, 12)]
    parts += [shape("cube", (x, 1.5, -5), (0.1, 1.5, 7), wall) for x in (-8, 0, 8)]
    for x, z in ((x, z) for x in range(-15, 16, 2) for z in range(-11, 12, 2)):
        strength = 2 * 30 ** draw.random()
        color = (strength, strength * draw.uniform(0.6, 1), strength * draw.uniform(0.3, 1))
        parts.append(shape("rectangle", (x, 2.98, z), (0.12, 0.12, 1), glow(color), 90))
        if draw.random() < 0.25:
            parts.append(shape("cube", (x, 0.4, z), (0.6, 0.4, 0.4), draw.choice([PAINT, METAL])))
    return scene((6, 1.7, 10), (0, 1, 0), 70, parts)


class Model:
    """The little of a binary glTF file that the benchmark needs."""

    def __init__(self, path: Path, folder: Path) -> None:
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.document: dict[str, Any] = json.loads(data[20 : 20 + length])
        self.buffer, self.folder = data[28 + length :], folder

    def view(self, index: int) -> bytes:
        view = self.document["bufferViews"][index]
        return self.buffer[view.get("byteOffset", 0) :][: view["byteLength"]]

    def accessor(self, index: int) -> NDArray[Any]:
        it = self.document["accessors"][index]
        kind = np.dtype({5121: "u1", 5123: "<u2", 5125: "<u4", 5126: "<f4"}[it["componentType"]])
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3}[it["type"]]
        view = self.document["bufferViews"][it["bufferView"]]
        strides = (view.get("byteStride", width * kind.itemsize), kind.itemsize)
        data = self.view(it["bufferView"])
        return np.ndarray((it["count"], width), kind, data, it.get("byteOffset", 0), strides)

    def bitmap(self, name: str, reference: dict[str, int], is_raw: bool) -> str:
        source = self.document["textures"][reference["index"]]["source"]
        image = self.document["images"][source]
        file = self.folder / f"{source}.{image['mimeType'].removeprefix('image/')}"
        file.write_bytes(self.view(image["bufferView"]))
        return f"""<texture type="bitmap" name="{name}"><string name="filename" value="{file.name}"/>
<boolean name="raw" value="{str(is_raw).lower()}"/></texture>"""

    def material(self, index: int) -> str:
        """Mitsuba has no glTF material, so both renderers get the nearest that it has."""
        it = self.document["materials"][index]
        surface = it["pbrMetallicRoughness"]
        color = (
            f'<rgb name="base_color" value="{words(surface.get("baseColorFactor", [1] * 3)[:3])}"/>'
        )
        if "baseColorTexture" in surface:
            color = self.bitmap("base_color", surface["baseColorTexture"], is_raw=False)
        bsdf = f"""<bsdf type="principled">{color}
<float name="metallic" value="{surface.get("metallicFactor", 1)}"/>
<float name="roughness" value="{np.clip(surface.get("roughnessFactor", 1), 0.2, 0.6)}"/></bsdf>"""
        if "normalTexture" in it:
            normals = self.bitmap("normalmap", it["normalTexture"], is_raw=True)
            bsdf = f'<bsdf type="normalmap">{normals}{bsdf}</bsdf>'
        return f'<bsdf type="twosided">{bsdf}</bsdf>'

    def mesh(self, node: dict[str, Any], primitive: dict[str, Any], name: str) -> NDArray[Any]:
        """Writes a primitive as an OBJ file, and gives its vertices."""
        attributes = primitive["attributes"]
        *axis, w = node.get("rotation", [0, 0, 0, 1])
        points = self.accessor(attributes["POSITION"]) * node.get("scale", 1)
        points = points + 2 * np.cross(axis, np.cross(axis, points) + w * points)
        points += node.get("translation", 0)
        has_indices = "indices" in primitive
        corners = self.accessor(primitive["indices"]) if has_indices else np.arange(len(points))
        with (self.folder / name).open("w") as file:
            np.savetxt(file, points, "v %g %g %g")
            np.savetxt(file, self.accessor(attributes["TEXCOORD_0"]) * [1, -1], "vt %g %g")
            np.savetxt(file, np.repeat(corners.reshape(-1, 3) + 1, 2, axis=1), "f" + " %d/%d" * 3)
        return np.asarray(points)


def textured_model(model: Model, environment: Path) -> str:
    file = f'<string name="filename" value="{environment.resolve()}"/>'
    parts = [f'<emitter type="envmap">{file}</emitter>']
    points: list[NDArray[Any]] = []
    for node in (node for node in model.document["nodes"] if "mesh" in node):
        for primitive in model.document["meshes"][node["mesh"]]["primitives"]:
            name = f"{len(points)}.obj"
            points.append(model.mesh(node, primitive, name))
            inside = f'<string name="filename" value="{name}"/>'
            parts.append(
                f'<shape type="obj">{inside}{model.material(primitive["material"])}</shape>'
            )
    low, high = np.concatenate(points).min(axis=0), np.concatenate(points).max(axis=0)
    (x, y, z), size = (low + high) / 2, float(np.linalg.norm(high - low))
    floor = matte((0.5, 0.5, 0.5))
    parts.append(shape("rectangle", (x, low[1], z), (size, size, 1), floor, -90))
    return scene((x + 0.3 * size, y + 0.4 * size, z + size), (x, y, z), 45, parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", type=Path, metavar="FILE.glb")
    parser.add_argument("--environment", type=Path, metavar="FILE.hdr")
    args = parser.parse_args()

    def made(name: str) -> Path:
        folder: Path = args.folder / name
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    (made("sky-and-lamps") / "scene.xml").write_text(sky_and_lamps())
    (made("many-lamps") / "scene.xml").write_text(many_lamps())
    if args.model and args.environment:
        model = Model(args.model, made("textured-model"))
        (model.folder / "scene.xml").write_text(textured_model(model, args.environment))


if __name__ == "__main__":
    main()
