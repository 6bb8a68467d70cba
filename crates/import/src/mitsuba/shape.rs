//! Mitsuba's shapes, shape groups and instances.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec2, DVec3};
use pathscope_render::{Interface, Material, Mesh, Object, Shape};
use rustc_hash::FxHashMap;

use super::{Reader, to_world};
use crate::diagnostic::Result;
use crate::limits::check_depth;
use crate::mesh;
use crate::node::Node;
use crate::{files, tessellate, transform};

const SHAPES: &str = "obj ply serialized sphere disk rectangle cube cylinder shapegroup instance merge \
    bsplinecurve linearcurve sdfgrid ellipsoids ellipsoidsmesh hair heightfield";

impl<'a> Reader<'a> {
    /// Counts the objects of these shapes before any is made.
    pub(super) fn check_object_count(&self, shapes: impl Iterator<Item = &'a Node>) -> Result<()> {
        let (mut count, mut known) = (0, FxHashMap::default());
        for node in shapes.filter(|node| node.kind != "shapegroup") {
            count += self.count_objects(node, 0, &mut known)?;
            self.importer.check_room(count, &node.at)?;
        }
        Ok(())
    }

    /// An empty group counts as one, since it takes as long.
    fn count_objects(
        &self,
        node: &'a Node,
        depth: usize,
        known: &mut FxHashMap<*const Node, usize>,
    ) -> Result<usize> {
        if !is_group(node) {
            return Ok(1);
        } else if let Some(count) = known.get(&std::ptr::from_ref(node)) {
            return Ok(*count);
        }
        check_depth(depth, node)?;
        let mut count = 0;
        for child in self.children(node, "shape")? {
            count += self.count_objects(child, depth + 1, known)?;
            self.importer.check_room(count, &node.at)?;
        }
        known.insert(node, count.max(1));
        Ok(count.max(1))
    }

    pub(super) fn top_shape(&mut self, node: &'a Node) -> Result<()> {
        if node.kind == "shapegroup" {
            return Ok(());
        }
        self.objects(node)?
            .into_iter()
            .try_for_each(|object| self.importer.add_object(object, &node.at))
    }

    fn objects(&mut self, node: &'a Node) -> Result<Vec<Object>> {
        if let Some(members) = self.groups.get(&std::ptr::from_ref(node)) {
            return Ok(members.clone());
        }
        let objects = self.read_node(node, |reader, node| {
            if !is_group(node) {
                return reader.object(node).map(Vec::from_iter);
            }
            let mut members = Vec::new();
            for child in reader.children(node, "shape")? {
                members.extend(reader.objects(child)?);
            }
            if node.kind != "instance" {
                return Ok(members);
            }
            let (to_world, is_single) = (to_world(node)?, members.len() == 1);
            for member in &mut members {
                member.transform = to_world * member.transform;
                if let Some(id) = &node.name {
                    member.name =
                        if is_single { id.clone() } else { format!("{id}/{}", member.name) };
                }
            }
            Ok(members)
        })?;
        // Whatever has an id may be referred to again.
        if node.name.is_some() && node.kind != "instance" {
            self.groups.insert(node, objects.clone());
        }
        Ok(objects)
    }

    fn object(&mut self, node: &'a Node) -> Result<Option<Object>> {
        let Some((shape, transform, inside_out)) = self.shape(node)? else { return Ok(None) };
        let file_name = node
            .peek("filename")
            .and_then(|it| it.get::<&str>().ok())
            .map(|name| files::stem(name.replace('\\', "/").as_ref()));
        let name = node.name.clone().or(file_name).unwrap_or_else(|| node.kind.clone());
        let emission = self
            .child(node, "emitter")?
            .map(|emitter| self.read_node(emitter, Self::emission))
            .transpose()?;
        let mut side = |side| match node.param(side) {
            Some(param) => match self.node_of(param)?.filter(|medium| medium.role == "medium") {
                Some(medium) => self.medium(medium, &name),
                None => Err(param.must_be("a medium")),
            },
            None => Ok(None),
        };
        let (inside, outside) = (side("interior")?, side("exterior")?);
        let material = match self.child(node, "bsdf")? {
            Some(bsdf) => self.bsdf(bsdf)?,
            None if self.document.is_old && inside.or(outside).is_some() => {
                let message = "a shape with a medium and no BSDF is invisible, as in Mitsuba 0.6, but Mitsuba 3 makes it opaque; give it a \"null\" BSDF";
                self.importer.unsupported(&node.at, message);
                Material::invisible()
            }
            None if emission.is_some() => Material::diffuse(0.0),
            None => self.importer.lints.defaulted(Material::diffuse(0.5), &node.at),
        };
        node.ignore(&["silhouette_sampling_weight"]);
        let mut object = Object::new(name, shape, material);
        object.transform = transform;
        object.flipped = node.or("flip_normals", false)? != inside_out;
        object.emission = emission;
        object.interface = inside.or(outside).map(|_| Interface { inside, outside });
        Ok(Some(object))
    }

    /// A shape, its transform, and whether Mitsuba turns it inside out.
    fn shape(&mut self, node: &'a Node) -> Result<Option<(Shape, DAffine3, bool)>> {
        let mut to_world = to_world(node)?;
        let mirrors = to_world.matrix3.determinant() < 0.0;
        let mut mesh = match &*node.kind {
            "disk" => return Ok(Some((Shape::Disk, to_world, false))),
            "sphere" => {
                let scale = DAffine3::from_scale(DVec3::splat(node.positive("radius", 1.0)?));
                let mut placed =
                    to_world * DAffine3::from_translation(node.or("center", DVec3::ZERO)?) * scale;
                if !transform::keeps_angles(placed.matrix3) {
                    self.importer.repaired(
                        &node.at,
                        "a stretched sphere stays round, with its radius along x, as in Mitsuba",
                    );
                    placed.matrix3 = unstretched(placed.matrix3);
                }
                return Ok(Some((Shape::Sphere, placed, mirrors)));
            }
            "rectangle" | "cube" => {
                let mut mesh = if node.kind == "cube" { Mesh::cube() } else { Mesh::quad() };
                if node.kind == "rectangle" {
                    mesh::flip_v(&mut mesh);
                }
                // Under a mirroring, their own normals no longer agree with their winding.
                if mirrors {
                    mesh.normals = mesh.smooth_normals();
                }
                mesh
            }
            "cylinder" => {
                self.importer.unsupported(&node.at, "a cylinder is approximated by triangles");
                to_world *= cylinder_frame(node)?;
                let point = |uv: DVec2| {
                    let (sin, cos) = transform::sin_cos(360.0 * uv.x);
                    (DVec3::new(cos, sin, uv.y), DVec3::new(cos, sin, 0.0))
                };
                tessellate::surface([128, 1], point)
            }
            "obj" | "ply" | "serialized" => {
                let (mesh, transform) = self.mesh_file(node, to_world)?;
                return Ok(Some((Shape::Mesh(mesh), transform, false)));
            }
            _ => return self.importer.substitute(node, SHAPES, "it is left out").map(|()| None),
        };
        // Mitsuba moves the vertices first, so mirrored triangles turn over.
        mesh.transform(to_world);
        if node.or("face_normals", false)? {
            mesh.normals = Vec::new();
        }
        Ok(Some((Shape::Mesh(Arc::new(mesh)), DAffine3::IDENTITY, false)))
    }
}

/// The matrix that scales evenly by the length of this one's x axis, and mirrors if it does.
fn unstretched(matrix: DMat3) -> DMat3 {
    let x = matrix.x_axis.normalize();
    let y = matrix.y_axis.reject_from_normalized(x).normalize();
    DMat3::from_cols(x, y, x.cross(y) * matrix.determinant().signum()) * matrix.x_axis.length()
}

/// Places the cylinder of radius 1 that runs from z = 0 to z = 1.
fn cylinder_frame(node: &Node) -> Result<DAffine3> {
    let (start, radius) = (node.or("p0", DVec3::ZERO)?, node.positive("radius", 1.0)?);
    let axis = node.or("p1", DVec3::Z)? - start;
    let (x, y) = axis
        .try_normalize()
        .ok_or_else(|| node.at.error("the cylinder's two ends are the same point"))?
        .any_orthonormal_pair();
    Ok(DAffine3::from_cols(x * radius, y * radius, axis, start))
}

fn is_group(node: &Node) -> bool {
    matches!(&*node.kind, "shapegroup" | "instance" | "merge")
}
