"""Writes the triangles of an evaluated mesh as PLY, one file for each material."""

from functools import cached_property
from typing import Any

import bpy
import numpy as np

from .color_nodes import Coordinates
from .document import Array

# Where an original mesh has this attribute, it holds the number of each face, from 1. Modifiers
# hand it on to the faces that they make.
FACE_NUMBERS = "pathscope_face"


def read(items: Any, name: str, width: int = 1, kind: type = np.float32) -> Array:
    values: Array = np.empty(len(items) * width, kind)
    items.foreach_get(name, values)
    return values.reshape(-1, width) if width > 1 else values


class Triangles:
    """The arrays of a mesh. Its methods may be called only while Blender keeps that mesh."""

    def __init__(self, mesh: Any) -> None:
        self.mesh = mesh
        mesh.calc_loop_triangles()
        self.positions = read(mesh.vertices, "co", 3)
        self.vertices = read(mesh.loops, "vertex_index", kind=np.int32)
        # Three corners, a face and a material slot for each triangle.
        self.corners = read(mesh.loop_triangles, "loops", 3, np.int32)
        self.faces = read(mesh.loop_triangles, "polygon_index", kind=np.int32)
        self.slots = read(mesh.polygons, "material_index", kind=np.int32)[self.faces]

    @cached_property
    def normals(self) -> Array | None:
        """By corner. A mesh that is all flat needs none."""
        if bpy.app.version < (4, 1):
            self.mesh.calc_normals_split()
            return read(self.mesh.loops, "normal", 3)
        is_flat = self.mesh.normals_domain == "FACE" and not self.mesh.has_custom_normals
        return None if is_flat else read(self.mesh.corner_normals, "vector", 3)

    def original_faces(self) -> Array | None:
        """For each triangle, the face that it was made from or -1, if the faces were numbered."""
        numbers = self.mesh.attributes.get(FACE_NUMBERS)
        if numbers is None or numbers.domain != "FACE":
            return None
        faces: Array = read(numbers.data, "value", kind=np.int32)[self.faces] - 1
        return faces

    def uvs(self, coordinates: Coordinates) -> Array | None:
        """By corner."""
        if coordinates.kind == "UV":
            layers = self.mesh.uv_layers
            active = next((it for it in layers if it.active_render), layers.active)
            layer = layers.get(coordinates.uv_map) if coordinates.uv_map else active
            return read(layer.data, "uv", 2) if layer else None
        points = self.positions
        if coordinates.kind == "Generated":
            # They stick to the surface as it was before shape keys and modifiers moved it.
            points = read(self.mesh.vertices, "undeformed_co", 3)
            size = np.array(self.mesh.texspace_size)
            points = (points - self.mesh.texspace_location) / np.where(size, 2 * size, 1) + 0.5
        rows = np.array(coordinates.projection).reshape(2, 4)
        uvs: Array = (points @ rows[:, :3].T + rows[:, 3])[self.vertices]
        return uvs

    def colors(self, name: str) -> Array | None:
        """By corner. With no name, they are those that are active for rendering."""
        attributes = self.mesh.color_attributes
        active = dict(enumerate(attributes)).get(attributes.render_color_index)
        attribute = attributes.get(name) if name else active
        if attribute is None:
            return None
        colors = read(attribute.data, "color", 4)
        return colors[self.vertices] if attribute.domain == "POINT" else colors

    def ply(self, chosen: Array, attributes: dict[str, Array | None]) -> bytes:
        """Some triangles. `attributes` are by corner, and their keys name their columns."""
        given = {key: it for key, it in attributes.items() if it is not None}
        used, corners = np.unique(self.corners[chosen], return_inverse=True)
        vertices = self.vertices[used]
        rows = np.hstack([self.positions[vertices], *(it[used] for it in given.values())])
        rows = rows.astype("<f4")
        # The corners of a vertex stay one vertex, unless they differ.
        keys = np.column_stack([vertices, rows[:, 3:].view("<i4")])
        keys = np.ascontiguousarray(keys).view(f"V{4 * keys.shape[1]}").ravel()
        _, firsts, welded = np.unique(keys, return_index=True, return_inverse=True)

        faces = np.empty(len(chosen), [("count", "u1"), ("corners", "<i4", 3)])
        faces["count"], faces["corners"] = 3, welded[corners].reshape(-1, 3)
        header = [
            "ply",
            "format binary_little_endian 1.0",
            f"element vertex {len(firsts)}",
            *(f"property float {it}" for it in " ".join(["x y z", *given]).split()),
            f"element face {len(faces)}",
            "property list uchar int vertex_indices",
            "end_header\n",
        ]
        return "\n".join(header).encode() + bytes(rows[firsts].tobytes() + faces.tobytes())
