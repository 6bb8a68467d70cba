//! Puts pbrt's shapes together with their materials, lights and media, and places instances.

use glam::DAffine3;
use pathscope_events::Rgb;
use pathscope_render::{Interface, Material, Mesh, Object, Shape};

use super::document::{self, Content, Entity, MaterialChoice, NameUse, Namespace};
use super::quadric::{Quadric, quadric};
use super::{Reader, material, meshes};
use crate::diagnostic::{Result, suggestion};
use crate::files;
use crate::node::{Node, Param, Value};

const SHAPES: &str = "trianglemesh plymesh bilinearmesh loopsubdiv sphere disk cylinder cone curve \
    paraboloid hyperboloid heightfield nurbs";

/// One of our shapes, and what it stands for in pbrt.
struct Geometry {
    shape: Shape,
    placement: DAffine3,
    origin: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    /// A quadric with this area before it is transformed.
    Quadric(f64),
    Triangles,
    /// This many bilinear patches.
    Patches(usize),
}

impl<'a> Reader<'a> {
    pub(super) fn check_object_count(&self) -> Result<()> {
        let mut count = 0;
        self.document.contents.iter().try_for_each(|content| {
            let (more, at) = match content {
                Content::Shape(shape) => (1, &shape.entity.at),
                Content::Instance(NameUse { name, at, .. }, _) => {
                    (self.document.objects.get(&**name).map_or(0, Vec::len), at)
                }
            };
            count += more;
            self.importer.check_room(count, at)
        })
    }

    pub(super) fn content(&mut self, content: &'a Content) -> Result<()> {
        let (objects, at) = match content {
            Content::Shape(shape) => (Vec::from_iter(self.object(shape)?), &shape.entity.at),
            Content::Instance(mention, transform) => {
                (self.instance(mention, *transform)?, &mention.at)
            }
        };
        objects.into_iter().try_for_each(|object| self.importer.add_object(object, at))
    }

    fn instance(
        &mut self,
        NameUse { name, at, .. }: &'a NameUse,
        transform: DAffine3,
    ) -> Result<Vec<Object>> {
        if !self.cache.objects.contains_key(&**name) {
            let known = &self.document.objects;
            let Some(shapes) = known.get(&**name) else {
                let help = suggestion(name, known.keys().map(String::as_str));
                return Err(at.error(format!("there is no object {name:?}{help}")));
            };
            let mut members = Vec::new();
            for shape in shapes {
                members.extend(self.object(shape)?);
            }
            for member in &mut members {
                member.name = if shapes.len() == 1 {
                    name.to_string()
                } else {
                    format!("{name}/{}", member.name)
                };
                if member.emission.is_some() {
                    self.importer.note(at, "lamps in instances light the scene, unlike in pbrt");
                }
            }
            self.cache.objects.insert(name, members);
        }
        let mut members = self.cache.objects[&**name].clone();
        members.iter_mut().for_each(|member| member.transform = transform * member.transform);
        Ok(members)
    }

    fn object(&mut self, shape: &'a document::Shape) -> Result<Option<Object>> {
        let document::Shape { entity, appearance } = shape;
        let material = match &appearance.material {
            MaterialChoice::Unset => None,
            MaterialChoice::Inline(material) => Some(&**material),
            MaterialChoice::Named(mention) => {
                Some(self.document.look_up(Namespace::Material, mention)?)
            }
        };
        let lamp = appearance.area_light.as_deref();
        let is_textured =
            [Some(entity), material, lamp].into_iter().flatten().any(|it| may_use_uvs(it));
        let alpha = self.number_texture(entity, "alpha", 1.0)?;
        let geometry =
            self.read_node(entity, |reader, entity| reader.geometry(entity, is_textured))?;
        let Some(geometry) = geometry else { return Ok(None) };

        let surface = material
            .map_or_else(|| Ok(Material::diffuse(0.5).two_sided()), |it| self.material(it))?;
        let surface = material::cut_out(surface, alpha.clone());
        if material.or(lamp).is_none() {
            self.importer.lints.defaulted(surface.clone(), &entity.at);
        }
        let mut object = Object::new(name(entity, material)?, geometry.shape.clone(), surface);
        object.transform = entity.transform * geometry.placement;
        // pbrt turns all normals over under a mirroring. For a mesh that undoes what the mirroring
        // did to the order of its corners, but a quadric ends up inside out.
        let is_inside_out = matches!(geometry.origin, Origin::Quadric(_))
            && entity.transform.matrix3.determinant() < 0.0;
        object.flipped = appearance.reversed != is_inside_out;
        if let Some(lamp) = lamp {
            let keys = ["L", "scale", "power", "filename"];
            self.importer.lints.expect_one_of(lamp, Some(&object.name), &keys);
            let mut emission = self.emission(lamp, |reader| reader.lamp_area(&geometry, entity))?;
            if alpha.constant() == Some(Rgb::ZERO) {
                self.importer
                    .unsupported(&entity.at, "a lamp with an \"alpha\" of 0 is still seen");
            } else {
                emission.radiance = emission.radiance.times(alpha);
            }
            object.emission = Some(emission);
        }
        let (inside, outside) =
            (self.medium(appearance.inside.as_ref())?, self.medium(appearance.outside.as_ref())?);
        object.interface = (inside != outside).then_some(Interface { inside, outside });
        Ok(Some(object))
    }

    fn geometry(&mut self, entity: &'a Entity, is_textured: bool) -> Result<Option<Geometry>> {
        let of_mesh = |mesh, origin| Geometry {
            shape: Shape::Mesh(mesh),
            placement: DAffine3::IDENTITY,
            origin,
        };
        let (mesh, origin) = match &*entity.kind {
            "plymesh" => {
                return Ok(Some(of_mesh(self.ply_mesh(entity, is_textured)?, Origin::Triangles)));
            }
            "trianglemesh" => (self.triangle_mesh(entity)?, Origin::Triangles),
            "loopsubdiv" => (self.loop_mesh(entity)?, Origin::Triangles),
            "bilinearmesh" => {
                self.bilinear_mesh(entity).map(|(mesh, count)| (mesh, Origin::Patches(count)))?
            }
            "sphere" | "disk" | "cylinder" | "cone" => match quadric(entity, is_textured)? {
                Quadric::Exact(shape, placement, area) => {
                    return Ok(Some(Geometry { shape, placement, origin: Origin::Quadric(area) }));
                }
                Quadric::Tessellated(mesh) => {
                    self.approximated(entity, "triangles");
                    let area = areas(&mesh, DAffine3::IDENTITY).sum();
                    (mesh, Origin::Quadric(area))
                }
            },
            _ => return self.importer.substitute(entity, SHAPES, "it is left out").map(|()| None),
        };
        Ok(Some(of_mesh(
            meshes::to_our_conventions(mesh, is_textured, &mut self.importer.lints),
            origin,
        )))
    }

    /// pbrt makes a light of each triangle or patch, and gives each the whole power.
    fn lamp_area(&mut self, geometry: &Geometry, entity: &Entity) -> f64 {
        let (mesh, count) = match (geometry.origin, &geometry.shape) {
            (Origin::Quadric(area), _) => return area,
            (Origin::Patches(count), Shape::Mesh(mesh)) => (mesh, count),
            (_, Shape::Mesh(mesh)) => (mesh, mesh.triangles.len()),
            _ => return 0.0,
        };
        let total: f64 = areas(mesh, entity.transform).sum();
        let mean = total / mesh.triangles.len() as f64;
        if count > 1 && areas(mesh, entity.transform).any(|area| (area - mean).abs() > 1e-3 * mean)
        {
            self.importer.unsupported(
                &entity.at,
                "a lamp's \"power\" is spread evenly over faces of different sizes",
            );
        }
        total / count as f64
    }
}

fn areas(mesh: &Mesh, transform: DAffine3) -> impl Iterator<Item = f64> {
    mesh.triangles.iter().map(move |triangle| {
        let [a, b, c] =
            triangle.map(|index| transform.transform_point3(mesh.positions[index as usize]));
        0.5 * (b - a).cross(c - a).length()
    })
}

/// Whether a shape, a material or a lamp may have a texture.
fn may_use_uvs(node: &Node) -> bool {
    let is_texture = |param: &Param| match &*param.name {
        "normalmap" => true,
        "filename" => node.role == "light",
        _ => matches!(param.value, Value::Reference(_)),
    };
    node.kind == "mix" || node.params.iter().any(is_texture)
}

fn name(shape: &Node, material: Option<&Entity>) -> Result<String> {
    let file =
        shape.get::<&str>("filename")?.map(|name| files::stem(name.replace('\\', "/").as_ref()));
    Ok(file.or_else(|| material?.name.clone()).unwrap_or_else(|| shape.kind.clone()))
}
