//! `[objects]`.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3};
use pathscope_events::MediumId;
use pathscope_render::{Description, Emission, Interface, Material, Mesh, Object, Shape};

use super::{Reader, placement, point};
use crate::diagnostic::Result;
use crate::images::Encoding;
use crate::node::{Direction, Node, Param, Value};
use crate::{mesh, model, transform};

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
        let mut emission = self.texture(node, "emission", Encoding::Srgb)?.map(Emission::new);
        let both_sides = node.or("emit_both_sides", false)?;
        emission.iter_mut().for_each(|emission| emission.two_sided = both_sides);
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
        }
        Ok(())
    }

    /// `material = "default"` says that the default is meant, unless a material has that name.
    fn asks_for_default(&self, material: &'a Param) -> bool {
        material.get() == Ok("default") && self.table(material, "materials").is_err()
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
        let smooth = node.get("smooth")?;
        let shade = |mut mesh: Mesh| {
            match smooth {
                Some(true) => mesh::fill_normals(&mut mesh),
                Some(false) => mesh.normals = Vec::new(),
                None => {}
            }
            Arc::new(mesh)
        };
        let Some(file) = node.param("file") else {
            let mesh = self.importer.take_warnings(mesh::checked(inline_mesh(node)?, &node.at))?;
            return single(Shape::Mesh(shade(mesh)), DAffine3::IDENTITY);
        };
        let key = (self.file(file)?, smooth);
        if !self.meshes.contains_key(&key) {
            let mut mesh = self.importer.mesh(&key.0)?;
            if mesh.triangles.is_empty() {
                return Err(file.at.error(format!("{:?} has no faces", key.0)));
            }
            mesh::flip_v(&mut mesh);
            self.meshes.insert(key.clone(), shade(mesh));
        }
        single(Shape::Mesh(Arc::clone(&self.meshes[&key])), DAffine3::IDENTITY)
    }

    /// How often the scene's objects place the file of this name.
    fn copies_of(&self, file: &str) -> Result<usize> {
        // These keys are only looked at, which must not count as reading them.
        let key = |node: &'a Node, name| node.params.iter().find(|param| param.name == name);
        let tables = self.section("objects")?.iter().filter_map(|param| param.get::<&Node>().ok());
        let users = tables.filter(|node| key(node, "file").is_some_and(|it| it.get() == Ok(file)));
        let copies = |node| match key(node, "instances") {
            Some(Param { value: Value::List(copies), .. }) => copies.len(),
            _ => 1,
        };
        Ok(users.map(copies).sum::<usize>().max(1))
    }

    /// Another scene file's objects and lights, whose media join this scene's.
    fn model(&mut self, node: &'a Node) -> Result<Description> {
        let file = node.required("file")?;
        let path = self.file(file)?;
        if !self.models.contains_key(&path) {
            let copies = self.copies_of(file.get()?)?;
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
            self.models.insert(path.clone(), model);
        }
        Ok(self.models[&path].clone())
    }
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
