"""The objects of a scene, with their instances and materials."""

from dataclasses import dataclass, field
from typing import Any

import bpy
import numpy as np

from . import lamps, relief
from .color_nodes import Coordinates
from .document import TO_Y_UP, Array, Document, Table, quoted
from .graph import has_nodes, output_of
from .meshes import Triangles
from .surfaces import BLACK, INVISIBLE, Surface, SurfaceReader
from .textures import TextureWriter, constant
from .volumes import Medium, Vessel, read_medium

UNSUPPORTED_TYPES = {
    "CURVES": "hair",
    "POINTCLOUD": "a point cloud",
    "VOLUME": "a volume grid",
    "GPENCIL": "Grease Pencil",
    "GREASEPENCIL": "Grease Pencil",
}
RAYS = ("diffuse", "glossy", "transmission", "volume_scatter", "shadow")


@dataclass
class Appearance:
    """What a material gives the objects that have it."""

    name: str
    material: Table
    keys: Table
    medium: Medium | None
    needs: SurfaceReader
    # The names in the scene of the versions of the material, by their text.
    versions: dict[str, str] = field(default_factory=dict)


@dataclass
class Part:
    """The triangles of a mesh that have one material."""

    appearance: Appearance
    file: str
    # For each triangle, its face of the original mesh or -1.
    faces: Array | None
    # A sample of dp/du and dp/dv, which is empty unless the material is fitted to it.
    derivatives: Array


@dataclass
class Shape:
    parts: list[Part]
    # The positions and triangles, if some part holds a medium.
    hull: tuple[Array, Array] | None


@dataclass(frozen=True)
class Origin:
    """What to select in Blender for an object of the scene."""

    object: Any
    faces: Array | None = None


@dataclass
class Group:
    """All instances of one shape under one name."""

    name: str
    shape: Shape
    owner: Any
    is_instanced: bool
    is_hidden: bool
    matrices: list[Array] = field(default_factory=list)


class ObjectWriter:
    def __init__(self, depsgraph: Any, document: Document) -> None:
        self.depsgraph, self.document = depsgraph, document
        self.textures = TextureWriter(document)
        self.appearances: dict[Any, Appearance] = {}
        self.shapes: dict[tuple[Any, ...], Shape] = {}
        self.groups: dict[tuple[Any, ...], Group] = {}
        self.vessels: list[Vessel] = []
        # By their names in the scene.
        self.origins: dict[str, Origin] = {}

    def write(self) -> None:
        for instance in self.depsgraph.object_instances:
            self.report_particles(instance)
            if instance.show_self:
                self.add(instance)
        for group in self.groups.values():
            self.write_group(group)

    def add(self, instance: Any) -> None:
        own = instance.object
        owner = instance.parent if instance.is_instance else own
        is_mesh = isinstance(own.data, bpy.types.Mesh)
        name = owner.name
        if own.original != owner.original:
            name += f"/{own.name}"
        elif instance.is_instance and is_mesh and owner.type == "MESH":
            name += f"/{own.data.name}"
        subject = f"object {quoted(name)}"
        if own.type in UNSUPPORTED_TYPES:
            self.document.warn(f"{subject} is {UNSUPPORTED_TYPES[own.type]}, which is left out")
        if not is_mesh and own.type != "LIGHT":
            return
        matrix = invertible(TO_Y_UP @ np.array(instance.matrix_world))
        layer = self.depsgraph.view_layer
        is_hidden = not (own.visible_camera and owner.visible_camera)
        is_hidden |= owner.original.indirect_only_get(view_layer=layer)
        unseen = [it for it in RAYS if not all(getattr(o, f"visible_{it}") for o in (own, owner))]
        if matrix is None or (is_hidden and len(unseen) == len(RAYS)):
            return
        if unseen := [it.replace("_", " ") for it in unseen if is_mesh or it != "shadow"]:
            self.document.warn(f"{subject} is not hidden from these rays: {', '.join(unseen)}")
        is_matte = own.is_holdout or owner.original.holdout_get(view_layer=layer)
        if is_mesh and (is_matte or own.is_shadow_catcher):
            self.document.warn(f"{subject} is drawn as usual, not as a holdout or shadow catcher")
        linking = getattr(own, "light_linking", None)
        if linking and (linking.receiver_collection or linking.blocker_collection):
            self.document.warn(f"{subject}: its light linking is ignored")
        if not is_mesh:
            if added := lamps.add(own.data, name, matrix, is_hidden, self.document):
                self.origins[added] = Origin(owner.original)
            return
        shape = self.shape(own, name)
        key = (owner.original, name, id(shape), is_hidden)
        if key not in self.groups:
            self.groups[key] = Group(name, shape, owner.original, instance.is_instance, is_hidden)
        self.groups[key].matrices.append(matrix)

    def report_particles(self, instance: Any) -> None:
        for system in instance.object.particle_systems if instance.show_particles else []:
            if system.settings.type == "HAIR" and system.settings.render_type == "PATH":
                self.document.warn(f"object {quoted(instance.object.name)}: its hair is left out")

    def shape(self, own: Any, name: str) -> Shape:
        override = self.depsgraph.view_layer_eval.material_override
        materials = [override or slot.material for slot in own.material_slots] or [override]
        key = (own.data.as_pointer(), *materials)
        if key not in self.shapes:
            triangles = Triangles(own.data)
            faces = triangles.original_faces()
            firsts = np.array([materials.index(it) for it in materials])
            slots = firsts[np.clip(triangles.slots, 0, len(materials) - 1)]
            parts = []
            for slot in np.unique(slots):
                appearance, chosen = self.appearance(materials[slot]), np.flatnonzero(slots == slot)
                attributes = self.attributes(triangles, appearance, name)
                file = self.document.store(own.data.name, ".ply", triangles.ply(chosen, attributes))
                derivatives = np.empty(0)
                if appearance.needs.needs_fit and (uvs := attributes["u v"]) is not None:
                    corners = triangles.corners[chosen]
                    positions = triangles.positions[triangles.vertices[corners]]
                    derivatives = relief.derivatives(positions, uvs[corners])
                own_faces = None if faces is None else faces[chosen]
                parts.append(Part(appearance, file, own_faces, derivatives))
            hull = triangles.positions, triangles.vertices[triangles.corners]
            is_vessel = any(it.appearance.medium for it in parts)
            self.shapes[key] = Shape(parts, hull if is_vessel else None)
        return self.shapes[key]

    def attributes(
        self, triangles: Triangles, appearance: Appearance, name: str
    ) -> dict[str, Array | None]:
        needs, uvs, colors = appearance.needs, None, None
        subject = f"object {quoted(name)}, material {quoted(appearance.name)}"
        tangents = [(it, Coordinates(uv_map=it.node.uv_map)) for it in needs.normal_maps]
        coordinates = needs.coordinates or (tangents[0][1] if tangents else None)
        if coordinates and (uvs := triangles.uvs(coordinates)) is None:
            self.document.note(f"{subject}: the UV map is missing, so each image gives one colour")
        if uvs is None and (coordinates or needs.has_images):
            uvs = np.zeros((len(triangles.vertices), 2))
        for node, uv_map in tangents:
            if (wanted := triangles.uvs(uv_map)) is None:
                node.warn(f"tilts the normals of {quoted(name)}, though its UV map is missing")
            elif uvs is not None and not np.array_equal(wanted, uvs, equal_nan=True):
                node.warn(
                    "its tangents follow the coordinates of the images, and not its own UV map"
                )
        if needs.color_attribute is not None:
            colors = triangles.colors(needs.color_attribute)
            if colors is None:
                exists = needs.color_attribute in triangles.mesh.attributes
                problem = "is not a colour" if exists else "is missing"
                which = quoted(needs.color_attribute) if needs.color_attribute else "for colours"
                self.document.warn(f"{subject}: the attribute {which} {problem}, so it is white")
        return {"nx ny nz": triangles.normals, "u v": uvs, "red green blue alpha": colors}

    def appearance(self, material: Any) -> Appearance:
        if material not in self.appearances:
            name, reader = material.name if material else "default", SurfaceReader()
            surface, medium = read_material(material, reader, self.document)
            table = self.textures.write(surface.material)
            keys: Table = {}
            if (emission := self.textures.write(surface.emission)) != 0:
                keys |= {"emission": emission, "emit_both_sides": True}
            if reader.normal_maps:
                keys["tangents"] = True
            self.appearances[material] = Appearance(name, table, keys, medium, reader)
        return self.appearances[material]

    def material(self, part: Part, group: Group) -> str:
        """Its name in the scene."""
        appearance, sample = part.appearance, None
        if len(part.derivatives):
            sample = relief.Sample(group.name, part.derivatives, group.matrices)
        table = relief.fitted(appearance.material, sample)
        if (text := repr(table)) not in appearance.versions:
            appearance.versions[text] = self.document.add("materials", appearance.name, table)
        return appearance.versions[text]

    def write_group(self, group: Group) -> None:
        placements = [{"matrix": it.tolist()} for it in group.matrices]
        common: Table = {"hide_from_camera": True} if group.is_hidden else {}
        common |= placements[0] if len(placements) == 1 else {"instances": placements}
        filled = []
        for part in group.shape.parts:
            table = {"type": "mesh", "file": part.file, "material": self.material(part, group)}
            table |= part.appearance.keys | common
            suffix = f"/{part.appearance.name}" if len(group.shape.parts) > 1 else ""
            name = self.document.add("objects", group.name + suffix, table)
            self.origins[name] = Origin(group.owner, None if group.is_instanced else part.faces)
            if part.appearance.medium:
                filled.append((table, part.appearance.medium))
        if group.shape.hull:
            self.vessels.append(Vessel(group.name, filled, *group.shape.hull, group.matrices))


def read_material(
    material: Any, reader: SurfaceReader, document: Document
) -> tuple[Surface, Medium | None]:
    if material is None:
        kind = "layered" if bpy.app.version >= (5, 0) else "diffuse"
        return Surface({"type": kind, "color": 0.8}), None
    if not has_nodes(material):
        return Surface({"type": "diffuse", "color": constant(material.diffuse_color)}), None
    output = output_of(material, f"material {quoted(material.name)}", document.warn)
    if output is None:
        return Surface(BLACK), None
    medium = read_medium(output, material.name)
    if output.is_linked("Volume") and not output.is_linked("Surface"):
        return Surface(INVISIBLE), medium
    settings = material if bpy.app.version >= (4, 1) else material.cycles
    reader.read_displacement(output, settings.displacement_method)
    return reader.surface(output, "Surface"), medium


def invertible(matrix: Array) -> Array | None:
    """An object that is scaled flat gets a little depth. One with no area left gives `None`."""
    if not np.isfinite(matrix).all():
        return None
    lengths = np.linalg.norm(matrix[:3, :3], axis=0)
    if abs(np.linalg.det(matrix)) > 1e-9 * lengths.prod():
        return matrix
    left, scales, right = np.linalg.svd(matrix[:3, :3])
    if scales[1] <= 1e-6 * scales[0]:
        return None
    depth = np.linalg.det(left) * np.linalg.det(right) * 1e-5 * scales[1]
    matrix[:3, :3] = left @ np.diag([scales[0], scales[1], depth]) @ right
    return matrix
