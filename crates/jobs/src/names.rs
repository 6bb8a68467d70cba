//! Listing what a definition can change in a scene.

use anyhow::Result;
use pathscope_import::Names;
use pathscope_render::Material;
use pathscope_render::introspect::{brightness, identity};
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::input::SceneRequest;
use crate::job::Job;
use crate::run::Run;

/// Lists the names in a scene of any format, as `pathscope names` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NamesRequest {
    /// The scene.
    pub scene: SceneRequest,
}

/// The names that `-D` takes, as in `objects.NAME.flip=true`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NamesResult {
    /// Everything that has a surface, lamps included.
    pub objects: Vec<NamedPart>,
    /// The materials that the scene's files have names for.
    pub materials: Vec<NamedPart>,
    /// The lights that have no surface.
    pub lights: Vec<NamedPart>,
    /// The media.
    pub media: Vec<NamedPart>,
    /// Each `$name` that a Mitsuba scene uses.
    pub parameters: Vec<String>,
}

/// An object, a material, a light or a medium.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct NamedPart {
    /// Its name, as findings give it.
    pub name: String,
    /// A few words that help to tell which it is.
    pub details: String,
}

impl NamesRequest {
    /// A request for the names in this scene.
    pub fn new(scene: impl Into<SceneRequest>) -> Self {
        Self { scene: scene.into() }
    }
}

impl Job for NamesRequest {
    type Output = NamesResult;

    fn work(&self, run: &mut Run<'_>) -> Result<NamesResult> {
        let file = self.scene.import(run)?.file;
        let (scene, names) =
            (&file.description, Names::of(&file.description, &file.materials, &file.parameters));
        let named: FxHashMap<_, _> =
            file.materials.iter().map(|(name, it)| (identity(it), name.as_str())).collect();
        let mut uses = FxHashMap::<&str, usize>::default();
        let mut objects = Vec::new();
        for (name, object) in names.objects.into_iter().zip(&scene.objects) {
            let mut materials = Vec::new();
            list_names(&object.material, &named, &mut materials);
            materials.iter().for_each(|name| *uses.entry(name).or_default() += 1);
            let material = materials.first().map(|name| format!("materials.{name}"));
            let inside = object.interface.and_then(|it| it.inside);
            let inside = inside.map(|it| format!("holds media.{}", names.media[it.0 as usize]));
            let lamp = object.emission.as_ref().map(|_| "a lamp".into());
            objects.push(NamedPart {
                name,
                details: Vec::from_iter([lamp, material, inside].into_iter().flatten()).join(", "),
            });
        }
        let material = |name: String| {
            let details = match uses.get(&*name) {
                None => "unused".into(),
                Some(1) => "on 1 object".into(),
                Some(count) => format!("on {count} objects"),
            };
            NamedPart { name, details }
        };
        let light = |(name, (_, light)): (String, &(_, _))| {
            let (key, value) = brightness(light);
            NamedPart {
                name,
                details: format!("{key} {}", pathscope_observe::rounded(value.max_element(), 3)),
            }
        };
        Ok(NamesResult {
            objects,
            materials: names.materials.into_iter().map(material).collect(),
            lights: names.lights.into_iter().zip(&scene.lights).map(light).collect(),
            media: names
                .media
                .into_iter()
                .map(|name| NamedPart { name, details: String::new() })
                .collect(),
            parameters: names.parameters,
        })
    }
}

/// The names of a material and of its parts, from the outermost.
fn list_names<'a>(
    material: &Material,
    named: &FxHashMap<usize, &'a str>,
    found: &mut Vec<&'a str>,
) {
    found.extend(named.get(&identity(material)).filter(|name| !found.contains(name)));
    material.wrapped().iter().for_each(|inner| list_names(inner, named, found));
}
