//! A scene's geometry, for the 3D view.

use std::sync::{Arc, Mutex};

use glam::{DMat4, DVec3};
use pathscope_events::ObjectId;
use pathscope_render::introspect::{self, Figure, MaterialFacts, Outline, Role};
use pathscope_render::{Probe, Scene, Settings};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::coordinates::Triple;
use crate::packet;
use crate::simplify::simplify;
use crate::sync::lock;

/// Each object is a call to the graphics card.
const MOST_OBJECTS: usize = 5000;
/// Counted once for each instance.
const MOST_DRAWN_TRIANGLES: usize = 4_000_000;
/// A mesh may keep so many triangles, whatever the budget.
const FEWEST_TRIANGLES: usize = 48;

type EdgesByTriangle = FxHashMap<u32, Vec<[DVec3; 2]>>;

pub(crate) struct SceneGeometry {
    scene: Arc<Scene>,
    names: Vec<String>,
    ids: FxHashMap<String, ObjectId>,
    lights: FxHashSet<String>,
    /// By object and then by triangle, for the objects that were asked about.
    open_edges: Mutex<FxHashMap<ObjectId, EdgesByTriangle>>,
}

/// What comes before the vertices and triangles of the meshes.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Geometry {
    objects: Vec<GeometryObject>,
    /// The number of vertices and of triangles in each.
    meshes: Vec<[usize; 2]>,
    notes: Vec<String>,
    /// Those of the scene's camera.
    up: Triple,
    eye: Triple,
}

#[derive(Serialize, JsonSchema)]
struct GeometryObject {
    name: String,
    shape: ObjectShape,
    look: ObjectLook,
    color: Triple,
    /// To the world, column by column.
    matrix: Vec<f64>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum ObjectShape {
    Sphere,
    Disk,
    /// The index of a mesh.
    #[serde(untagged)]
    Mesh(usize),
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum ObjectLook {
    Solid,
    Clear,
    Lamp,
}

impl SceneGeometry {
    pub fn new(scene: Arc<Scene>) -> Self {
        let header = scene.header(&Settings::default());
        let names: Vec<_> = header.objects.into_iter().map(|object| object.name).collect();
        let ids = names.iter().cloned().zip((0..).map(ObjectId)).collect();
        let lights = header.lights.into_iter().collect();
        Self { scene, names, ids, lights, open_edges: Mutex::default() }
    }

    /// The corners of a triangle, which are exact even if its mesh is drawn simplified.
    pub fn triangle(&self, object: &str, primitive: u32) -> Option<[DVec3; 3]> {
        Outline::of(&self.scene, *self.ids.get(object)?).corners(primitive)
    }

    /// The sides of a triangle that no other shares.
    pub fn open_edges(&self, object: &str, primitive: u32) -> Vec<[DVec3; 2]> {
        let Some(&id) = self.ids.get(object) else { return Vec::new() };
        let find = || {
            let mut edges = FxHashMap::<_, Vec<_>>::default();
            for (triangle, ends) in Probe::new(&self.scene, &Settings::default()).open_edges(id) {
                edges.entry(triangle).or_default().push(ends);
            }
            edges
        };
        let mut known = lock(&self.open_edges);
        known.entry(id).or_insert_with(find).get(&primitive).cloned().unwrap_or_default()
    }

    /// The objects in the head, and then each mesh's vertices and triangles.
    pub fn pack(&self, most_triangles: usize) -> Vec<u8> {
        let outlines = (0..).map(|id| Outline::of(&self.scene, ObjectId(id)));
        let mut objects: Vec<_> = self.names.iter().zip(outlines).collect();
        let mut notes = Vec::new();
        if objects.len() > MOST_OBJECTS {
            notes.push(format!(
                "Only the {MOST_OBJECTS} largest of {} objects are drawn.",
                objects.len()
            ));
            objects.sort_by_cached_key(|(_, outline)| std::cmp::Reverse(size(outline).to_bits()));
            objects.truncate(MOST_OBJECTS);
        }

        let (mut meshes, mut indices) = (Vec::new(), FxHashMap::default());
        let mut shape_of = |figure| match figure {
            Figure::Sphere => ObjectShape::Sphere,
            Figure::Disk => ObjectShape::Disk,
            Figure::Mesh(positions, triangles) => {
                let index = *indices.entry(triangles.as_ptr()).or_insert_with(|| {
                    meshes.push((positions, triangles, 0));
                    meshes.len() - 1
                });
                meshes[index].2 += 1;
                ObjectShape::Mesh(index)
            }
        };
        let objects =
            objects.iter().map(|(name, it)| self.describe(name, it, shape_of(it.figure))).collect();

        let sizes: Vec<_> =
            meshes.iter().map(|(_, triangles, uses)| (triangles.len(), *uses)).collect();
        let most = most_for_each(&sizes, most_triangles);
        if sizes.iter().any(|(triangles, _)| *triangles > most) {
            notes.push(format!("Meshes of more than {most} triangles are drawn simplified."));
        }
        let meshes: Vec<_> = meshes.par_iter().map(|mesh| simplify(mesh.0, mesh.1, most)).collect();
        let mut words = Vec::new();
        for (positions, triangles) in &meshes {
            words.extend(positions.iter().map(|point| point.to_array().map(f32::to_bits)));
            words.extend(triangles);
        }
        let camera = introspect::camera(&self.scene).to_world;
        let head = Geometry {
            objects,
            meshes: meshes.iter().map(|mesh| [mesh.0.len(), mesh.1.len()]).collect(),
            notes,
            up: camera.matrix3.y_axis.normalize().into(),
            eye: camera.translation.into(),
        };
        packet::pack(&head, &words)
    }

    fn describe(&self, name: &str, outline: &Outline<'_>, shape: ObjectShape) -> GeometryObject {
        let facts = MaterialFacts::of(outline.material);
        let albedo = facts.inputs.iter().find(|input| input.role == Role::Albedo);
        let color = albedo.map_or(DVec3::splat(0.5), |input| input.texture.mean());
        let look = match () {
            _ if self.lights.contains(name) => ObjectLook::Lamp,
            _ if facts.refracts || facts.inputs.is_empty() && facts.has_holes => ObjectLook::Clear,
            _ => ObjectLook::Solid,
        };
        GeometryObject {
            name: name.into(),
            shape,
            look,
            color: ((color.clamp(DVec3::ZERO, DVec3::ONE) * 100.0).round() / 100.0).into(),
            matrix: DMat4::from(outline.to_world).to_cols_array().into(),
        }
    }
}

/// About the length of an object, from a few of its points.
fn size(outline: &Outline<'_>) -> f64 {
    let extent = match outline.figure {
        Figure::Mesh(points, _) => {
            let few = points.iter().step_by(points.len() / 32 + 1);
            few.map(|point| (point - points[0]).abs().as_dvec3()).fold(DVec3::ZERO, DVec3::max)
        }
        _ => DVec3::splat(2.0),
    };
    (outline.to_world.matrix3.abs() * extent).length()
}

/// The triangles that one mesh may keep, given each mesh's triangles and instances.
fn most_for_each(meshes: &[(usize, usize)], most_stored: usize) -> usize {
    let fits = |most: usize| {
        let kept = || meshes.iter().map(|&(triangles, uses)| (triangles.min(most), uses));
        kept().map(|(triangles, _)| triangles).sum::<usize>() <= most_stored
            && kept().map(|(triangles, uses)| triangles * uses).sum::<usize>()
                <= MOST_DRAWN_TRIANGLES
    };
    let mut limits = std::iter::successors(Some(most_stored), |most| Some(most * 7 / 8));
    limits.find(|&most| most <= FEWEST_TRIANGLES || fits(most)).unwrap_or(FEWEST_TRIANGLES)
}
