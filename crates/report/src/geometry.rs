//! A scene's geometry, for the 3D view.

use std::sync::Arc;

use glam::{DMat4, DVec3};
use pathscope_events::ObjectId;
use pathscope_render::introspect::{self, Figure, MaterialFacts, Outline, Role};
use pathscope_render::{Scene, Settings};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};

use crate::packet;
use crate::simplify::simplify;

/// Each object is a call to the graphics card.
const MOST_OBJECTS: usize = 5000;
/// Counted once for each instance.
const MOST_DRAWN_TRIANGLES: usize = 4_000_000;
/// A mesh may keep so many triangles, whatever the budget.
const FEWEST_TRIANGLES: usize = 48;

pub(crate) struct SceneGeometry {
    scene: Arc<Scene>,
    names: Vec<String>,
    ids: FxHashMap<String, ObjectId>,
    lights: FxHashSet<String>,
}

impl SceneGeometry {
    pub fn new(scene: Arc<Scene>) -> Self {
        let header = scene.header(&Settings::default());
        let names: Vec<_> = header.objects.into_iter().map(|object| object.name).collect();
        let ids = names.iter().cloned().zip((0..).map(ObjectId)).collect();
        Self { scene, names, ids, lights: header.lights.into_iter().collect() }
    }

    /// The corners of a triangle, which are exact even if its mesh is drawn simplified.
    pub fn triangle(&self, object: &str, primitive: u32) -> Option<[[f64; 3]; 3]> {
        Some(Outline::of(&self.scene, *self.ids.get(object)?).corners(primitive)?.map(Into::into))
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
            Figure::Sphere => json!("sphere"),
            Figure::Disk => json!("disk"),
            Figure::Mesh(positions, triangles) => {
                let index = *indices.entry(triangles.as_ptr()).or_insert_with(|| {
                    meshes.push((positions, triangles, 0));
                    meshes.len() - 1
                });
                meshes[index].2 += 1;
                json!(index)
            }
        };
        let objects: Value =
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
        let head = json!({
            "objects": objects, "notes": notes, "up": camera.matrix3.y_axis.normalize().to_array(),
            "eye": camera.translation.to_array(),
            "meshes": meshes.iter().map(|mesh| [mesh.0.len(), mesh.1.len()]).collect::<Vec<_>>(),
        });
        packet::pack(&head, &words)
    }

    fn describe(&self, name: &str, outline: &Outline<'_>, shape: Value) -> Value {
        let facts = MaterialFacts::of(outline.material);
        let albedo = facts.inputs.iter().find(|input| input.role == Role::Albedo);
        let color = albedo.map_or(DVec3::splat(0.5), |input| input.texture.mean());
        let look = match () {
            _ if self.lights.contains(name) => "lamp",
            _ if facts.refracts || facts.inputs.is_empty() && facts.has_holes => "clear",
            _ => "solid",
        };
        json!({
            "name": name, "shape": shape, "look": look,
            "color": color.to_array().map(|channel| (channel.clamp(0.0, 1.0) * 100.0).round() / 100.0),
            "matrix": DMat4::from(outline.to_world).to_cols_array(),
        })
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
