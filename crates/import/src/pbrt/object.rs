//! Puts pbrt's shapes together with their materials, lights and media, and places instances.

use glam::DAffine3;
use pathscope_events::Rgb;
use pathscope_render::{Interface, Mesh, Object, Pattern, Shape, Texture};

use super::document::{self, Content, Entity, Group, MaterialChoice, NameUse, Namespace};
use super::quadric::{Quadric, quadric};
use super::{Reader, material, meshes};
use crate::diagnostic::Result;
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
                Content::Instance(name, _) => {
                    (self.document.group(name).map_or(0, |it| it.shapes.len()), &name.at)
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

    fn instance(&mut self, used: &'a NameUse, transform: DAffine3) -> Result<Vec<Object>> {
        let NameUse { name, at, .. } = used;
        let Some(Group { shapes, order }) = self.document.group(used) else {
            self.document.undefined(self.importer, None, used, "it is left out")?;
            return Ok(Vec::new());
        };
        if !self.cache.objects.contains_key(order) {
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
                    self.importer
                        .unsupported(at, "lamps in instances light the scene, unlike in pbrt");
                }
            }
            self.cache.objects.insert(*order, members);
        }
        let mut members = self.cache.objects[order].clone();
        members.iter_mut().for_each(|member| member.transform = transform * member.transform);
        Ok(members)
    }

    fn object(&mut self, shape: &'a document::Shape) -> Result<Option<Object>> {
        let document::Shape { entity, appearance } = shape;
        let material = match &appearance.material {
            MaterialChoice::Unset => None,
            MaterialChoice::Inline(material) => Some(&**material),
            MaterialChoice::Named(mention) => {
                self.look_up(Namespace::Material, mention, "matte is used")?
            }
        };
        let lamp = appearance.area_light.as_deref();
        let is_textured =
            [Some(entity), material, lamp].into_iter().flatten().any(|it| may_use_uvs(it));
        let alpha = self.opacity(entity)?;
        let geometry =
            self.read_node(entity, |reader, entity| reader.geometry(entity, is_textured))?;
        let Some(geometry) = geometry else { return Ok(None) };

        let surface = self.material_or_matte(material)?;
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

    /// In version 3 only meshes have an alpha, and only 0 cuts a hole.
    fn opacity(&mut self, shape: &'a Entity) -> Result<Texture> {
        if self.document.is_v3 && !matches!(&*shape.kind, "trianglemesh" | "plymesh") {
            return Ok(1.0.into());
        }
        let alpha = self.number_texture(shape, "alpha", 1.0)?;
        Ok(match alpha.constant() {
            Some(alpha) if self.document.is_v3 => f64::from(alpha != Rgb::ZERO).into(),
            Some(alpha) => alpha.clamp(Rgb::ZERO, Rgb::ONE).into(),
            None if self.document.is_v3 => Pattern::Threshold(alpha, f64::MIN_POSITIVE).into(),
            None => alpha.clamped(),
        })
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
    node.kind == "mix" || node.all_params().any(is_texture)
}

fn name(shape: &Node, material: Option<&Entity>) -> Result<String> {
    let file =
        shape.get::<&str>("filename")?.map(|name| files::stem(name.replace('\\', "/").as_ref()));
    Ok(file.or_else(|| material?.name.clone()).unwrap_or_else(|| shape.kind.clone()))
}
