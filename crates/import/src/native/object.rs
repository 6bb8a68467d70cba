//! `[objects]`.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, Vec4};
use pathscope_events::MediumId;
use pathscope_render::{Description, Emission, Interface, Material, Mesh, Object, Profile, Shape};
use rustc_hash::FxHashMap;

use super::{Reader, mend, placement, point};
use crate::diagnostic::{Result, WarningKind};
use crate::images::Meaning;
use crate::mesh::{self, MeshFile};
use crate::node::{Direction, Node, Param, Value};
use crate::{files, model, transform};

impl<'a> Reader<'a> {
    pub(super) fn add_objects(&mut self, name: &'a str, node: &'a Node) -> Result<()> {
        self.read_node(node, |reader, node| {
            let mut content = reader.by_type(
                node,
                &[
                    ("sphere", |_, node| sphere(node)),
                    ("disk", |_, node| {
                        flat(node, Shape::Disk, DVec2::splat(node.positive("radius", 1.0)?))
                    }),
                    ("quad", |_, node| {
                        flat(node, Mesh::quad().into(), 0.5 * node.or("size", DVec2::ONE)?)
                    }),
                    ("box", |_, node| {
                        single(
                            Mesh::cube(),
                            DAffine3::from_scale(0.5 * node.or("size", DVec3::ONE)?),
                        )
                    }),
                    ("mesh", Self::mesh),
                    ("model", Self::model),
                ],
            )?;
            reader.apply_object_keys(&mut content.objects, name, node)?;
            // Scaling and turning happen about the centre.
            let placed =
                DAffine3::from_translation(point(node, "center", DVec3::ZERO)?) * placement(node)?;
            let (copies, each) =
                (reader.instances(node)?, content.objects.len() + content.lights.len());
            reader.importer.check_room(copies.len().saturating_mul(each), &node.at)?;
            let Description { objects, lights, .. } = &reader.importer.description;
            let (first_object, first_light) = (objects.len(), lights.len());
            for copy in copies {
                for mut object in content.objects.iter().cloned() {
                    object.transform = copy * placed * object.transform;
                    reader.importer.add_object(object, &node.at)?;
                }
                let lights = content.lights.iter().map(|(own, light)| {
                    (format!("{name}/{own}"), light.transformed(copy * placed))
                });
                reader.importer.description.lights.extend(lights);
            }
            let Description { objects, lights, .. } = &mut reader.importer.description;
            mend::apply(node, &mut Vec::from_iter(&mut objects[first_object..]))?;
            if !node.or("enabled", true)? {
                objects.truncate(first_object);
                lights.truncate(first_light);
            }
            Ok(())
        })
    }

    /// Applies the keys that every object has. Those that are given replace a model's own.
    fn apply_object_keys(
        &mut self,
        objects: &mut [Object],
        name: &str,
        node: &'a Node,
    ) -> Result<()> {
        let stated = node.param("material");
        let material = stated.filter(|param| !self.asks_for_default(param));
        let material = material.map(|param| self.material(param)).transpose()?;
        let mut emission = self.texture(node, "emission", Meaning::Color)?.map(Emission::new);
        let both_sides = node.or("emit_both_sides", false)?;
        let (profile, is_hidden) =
            (spread(node)?.unwrap_or_default(), node.get("hide_from_camera")?);
        emission.iter_mut().for_each(|it| (it.two_sided, it.profile) = (both_sides, profile));
        let (inside, outside) = (node.param("inside"), node.param("outside"));
        let interface = Interface {
            inside: self.medium(inside, None)?,
            outside: self.medium(outside, self.atmosphere)?,
        };
        let interface = inside.or(outside).map(|_| interface);
        let (flip, is_single) = (node.or("flip", false)?, objects.len() == 1);
        let unstated = match (node.get("type")?, &emission, inside) {
            (Some("model"), ..) => None,
            (_, Some(_), _) => Some(Material::diffuse(0.0)),
            (_, None, Some(_)) => Some(Material::invisible()),
            (_, None, None) if stated.is_some() => Some(model::grey()),
            (_, None, None) => Some(self.importer.lints.defaulted(model::grey(), &node.at)),
        };
        for object in objects {
            object.name = if is_single { name.into() } else { format!("{name}/{}", object.name) };
            object.material =
                material.as_ref().or(unstated.as_ref()).unwrap_or(&object.material).clone();
            object.emission = emission.clone().or(object.emission.take());
            object.interface = interface.or(object.interface);
            object.flipped ^= flip;
            object.is_hidden_from_camera = is_hidden.unwrap_or(object.is_hidden_from_camera);
        }
        Ok(())
    }

    /// `material = "default"` says that the default is meant, unless a material has that name.
    pub(super) fn asks_for_default(&self, material: &'a Param) -> bool {
        material.get() == Ok("default") && self.entry("materials", "default").is_none()
    }

    fn instances(&mut self, node: &'a Node) -> Result<Vec<DAffine3>> {
        match node.param("instances") {
            None => Ok(vec![DAffine3::IDENTITY]),
            Some(Param { value: Value::List(copies), .. }) => copies
                .iter()
                .map(|copy| self.read_node(copy.get()?, |_, table| placement(table)))
                .collect(),
            Some(param) => Err(param.must_be("a list of tables")),
        }
    }

    fn mesh(&mut self, node: &'a Node) -> Result<Description> {
        let (smooth, needs_tangents) = (node.get("smooth")?, node.or("tangents", false)?);
        let shade = |mut mesh: Mesh, face_colors: &[Vec4]| {
            match smooth {
                Some(true) => mesh::fill_normals(&mut mesh),
                Some(false) => mesh.normals = Vec::new(),
                None => {}
            }
            mesh::paint_faces(&mut mesh, face_colors);
            if needs_tangents {
                mesh::tangents::generate(&mut mesh, Default::default());
            }
            Arc::new(mesh)
        };
        let Some(file) = node.param("file") else {
            let mesh = self.importer.take_warnings(mesh::checked(inline_mesh(node)?, &node.at))?;
            return single(Shape::Mesh(shade(mesh, &[])), DAffine3::IDENTITY);
        };
        let path = self.file(file)?;
        let key = (files::canonical(&path), smooth, needs_tangents);
        if !self.importer.placed.meshes.contains_key(&key) {
            let MeshFile { mut mesh, face_colors, smoothing, unread, .. } =
                self.importer.mesh(&path)?;
            if mesh.triangles.is_empty() {
                return Err(file.at.error(format!("{path:?} has no faces")));
            }
            self.importer.report_unread(&unread, WarningKind::Unsupported);
            if let Some(at) = smoothing.filter(|_| smooth.is_none()) {
                self.importer.unsupported(&at, model::SMOOTHING_IGNORED);
            }
            // Colours on the vertices are the finer of the two.
            let face_colors = if mesh.colors.is_empty() { &face_colors[..] } else { &[] };
            mesh::flip_v(&mut mesh);
            self.importer.placed.meshes.insert(key.clone(), shade(mesh, face_colors));
        }
        single(Shape::Mesh(Arc::clone(&self.importer.placed.meshes[&key])), DAffine3::IDENTITY)
    }

    /// Another scene file's objects and lights, whose media join this scene's.
    fn model(&mut self, node: &'a Node) -> Result<Description> {
        let file = node.required("file")?;
        let path = self.file(file)?;
        let key = files::canonical(&path);
        if !self.models.contains_key(&key) {
            let copies = self.copies.get(file.get::<&str>()?).map_or(1, |&copies| copies.max(1));
            let mut model = self.importer.model(self.read_model, &path, copies, &file.at)?;
            let first = self.importer.description.media.len() as u32;
            let joined =
                |medium: Option<MediumId>| medium.map(|MediumId(own)| MediumId(first + own));
            for interface in model.objects.iter_mut().filter_map(|object| object.interface.as_mut())
            {
                *interface = Interface {
                    inside: joined(interface.inside),
                    outside: joined(interface.outside).or(self.atmosphere),
                };
            }
            self.importer.description.media.append(&mut model.media);
            self.models.insert(key.clone(), model);
        }
        Ok(self.models[&key].clone())
    }
}

/// The profile that an object's `spread` gives its lamp.
pub(super) fn spread(node: &Node) -> Result<Option<Profile>> {
    let profile = |param: &Param| match param.get()? {
        180.0 => Ok(Profile::Even),
        degrees @ 1.0..180.0 => Ok(Profile::Spread(degrees)),
        _ => Err(param.must_be("from 1 to 180 degrees")),
    };
    node.param("spread").map(profile).transpose()
}

/// How often the scene's objects place the file of each name. No key counts as read.
pub(super) fn count_copies(root: &Node) -> FxHashMap<&str, usize> {
    let section = root.peek("objects").and_then(|objects| objects.get::<&Node>().ok());
    let mut counts = FxHashMap::default();
    for object in section.into_iter().flat_map(|it| &it.params).flat_map(Param::get::<&Node>) {
        let Some(Ok(file)) = object.peek("file").map(Param::get) else { continue };
        *counts.entry(file).or_default() += match object.peek("instances") {
            Some(Param { value: Value::List(copies), .. }) => copies.len(),
            _ => 1,
        };
    }
    counts
}

fn single(shape: impl Into<Shape>, transform: DAffine3) -> Result<Description> {
    let mut object = Object::new("", shape, Material::invisible());
    object.transform = transform;
    let mut content = Description::default();
    content.objects.push(object);
    Ok(content)
}

/// Its poles are on the y axis, so that a map of the world is upright.
fn sphere(node: &Node) -> Result<Description> {
    single(
        Shape::Sphere,
        transform::rotation(DVec3::X, -90.0)
            * DAffine3::from_scale(DVec3::splat(node.positive("radius", 1.0)?)),
    )
}

/// A shape in the plane z = 0, turned to face along `normal` and as upright as it can be.
fn flat(node: &Node, shape: Shape, half_size: DVec2) -> Result<Description> {
    let Direction(normal) = node.or("normal", Direction(DVec3::Y))?;
    let upright = [DVec3::Y, DVec3::NEG_Z * normal.y]
        .into_iter()
        .find_map(|up| transform::facing(DVec3::ZERO, normal, up));
    single(shape, upright.unwrap_or_default() * DAffine3::from_scale(half_size.extend(1.0)))
}

fn inline_mesh(node: &Node) -> Result<Mesh> {
    fn rows<const N: usize, T>(param: Option<&Param>, make: fn([f64; N]) -> T) -> Result<Vec<T>> {
        let Some(param) = param else { return Ok(Vec::new()) };
        match param.get::<&[f64]>()?.as_chunks() {
            (rows, []) => Ok(rows.iter().copied().map(make).collect()),
            _ => Err(param.must_be(format!("rows of {N} numbers"))),
        }
    }
    let (positions, triangles) = (node.required("positions")?, node.required("triangles")?);
    if triangles.get::<&[f64]>()?.iter().any(|&index| f64::from(index as u32) != index) {
        return Err(triangles.must_be("indices of vertices, counted from 0"));
    }
    let mut mesh = Mesh::new(
        rows(Some(positions), DVec3::from)?,
        rows(Some(triangles), |corners: [f64; 3]| corners.map(|i| i as u32))?,
    );
    mesh.normals = rows(node.param("normals"), |normal| DVec3::from_array(normal).as_vec3())?;
    mesh.uvs = rows(node.param("uvs"), |uv| DVec2::from_array(uv).as_vec2())?;
    mesh.colors =
        rows(node.param("colors"), |color| DVec3::from_array(color).as_vec3().extend(1.0))?;
    Ok(mesh)
}
