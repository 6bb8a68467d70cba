//! The names by which definitions address the parts of a scene.

use pathscope_render::introspect::unique_names;
use pathscope_render::{Description, Material};

use crate::definition::covers;
use crate::diagnostic::by_nearness;

const MOST_SUGGESTED: usize = 3;

/// The names in a loaded scene. Those of objects, lights and media are as in its events.
#[derive(Clone, Debug)]
pub struct Names {
    /// In the scene's order.
    pub objects: Vec<String>,
    /// Those with no surface, in the scene's order.
    pub lights: Vec<String>,
    /// In the scene's order.
    pub media: Vec<String>,
    /// Sorted. Materials that share a name are changed together.
    pub materials: Vec<String>,
    /// Each `$name` of a Mitsuba scene, sorted.
    pub parameters: Vec<String>,
}

impl Names {
    /// Those of a scene with these named materials and `$names`.
    pub fn of(
        scene: &Description,
        materials: &[(String, Material)],
        parameters: &[String],
    ) -> Self {
        let given =
            scene.objects.iter().map(|it| &it.name).chain(scene.lights.iter().map(|it| &it.0));
        let mut objects = unique_names(given.cloned());
        let lights = objects.split_off(scene.objects.len());
        let media = unique_names(scene.media.iter().map(|it| it.0.clone()));
        let sorted =
            |names: Vec<String>| Vec::from_iter(std::collections::BTreeSet::from_iter(names));
        let materials = sorted(materials.iter().map(|it| it.0.clone()).collect());
        Self { objects, lights, media, materials, parameters: sorted(parameters.into()) }
    }

    fn sections(&self) -> [(&'static str, &[String]); 4] {
        let Self { objects, lights, media, materials, .. } = self;
        [("objects", objects), ("materials", materials), ("lights", lights), ("media", media)]
    }

    pub(super) fn has(&self, section: &str, name: &str) -> bool {
        let mut own = self.sections().into_iter().filter(|it| it.0 == section).flat_map(|it| it.1);
        own.any(|known| covers(name, known))
    }

    /// Says that a section has no such name, and what the user may have meant.
    pub(super) fn nearest(&self, section: &str, name: &str) -> String {
        // A lamp is an object, and a model's material may be named like its mesh.
        let elsewhere = self.sections().into_iter().filter(|(other, _)| self.has(other, name));
        let own = self.sections().into_iter().filter(|it| it.0 == section).flat_map(|it| it.1);
        let near = by_nearness(name, own.map(String::as_str)).into_iter().map(|it| (section, it));
        let keys = elsewhere.map(|(other, _)| (other, name)).chain(near).take(MOST_SUGGESTED);
        let keys: Vec<_> = keys.map(|(section, name)| format!("{section}.{name}")).collect();
        let help = match keys.is_empty() {
            true => String::new(),
            false => format!("; the nearest are {}", keys.join(", ")),
        };
        format!("the scene uses no {section}.{name}{help}; `pathscope names` lists all")
    }
}
