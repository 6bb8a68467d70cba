//! One version of the scene: the original, or one with a cure.

use std::collections::BTreeMap;
use std::sync::Arc;

use pathscope_events::{Header, LightId, ObjectId, Path, Pixel};
use pathscope_import::Imported;
use pathscope_observe::Check;
use pathscope_render::{Error, Filter, Scene, Settings, fold_paths};

use super::sight::Sight;

/// Longer paths would take the whole budget, and add little to what is black or not.
const DEEPEST: u32 = 96;

pub(super) struct Specimen {
    pub scene: Arc<Scene>,
    pub header: Arc<Header>,
    pub file: Imported,
    /// The ids that its objects have in the original, unless they are the same.
    original_ids: Option<Vec<usize>>,
    /// The same for its lights. One that the original lacks has an id past the original's.
    original_lights: Option<Vec<LightId>>,
}

impl Specimen {
    pub fn original(scene: Arc<Scene>, file: Imported) -> Self {
        let header = scene.header(&file.settings).into();
        Self { header, scene, file, original_ids: None, original_lights: None }
    }

    /// The version of another load. It keeps these settings, but for the depth limit.
    pub fn changed(&self, mut file: Imported, has_fixed_depth: bool) -> Result<Self, Error> {
        let (own, max_depth) = (&self.file, file.settings.max_depth);
        file.settings = own.settings.clone();
        if !has_fixed_depth {
            file.settings.max_depth = max_depth;
        }
        let scene = self.scene.revised(&own.description, file.description.clone())?;
        let original_ids = file.description.objects_kept_from(&own.description);
        let changed = Self::original(scene.into(), file);
        let (before, after) = (&self.header.lights, &changed.header.lights);
        let original_lights = (before != after).then(|| {
            let ids: BTreeMap<_, _> = before.iter().zip(0..).collect();
            after
                .iter()
                .map(|it| LightId(ids.get(it).map_or(before.len() as u32, |id| *id)))
                .collect()
        });
        Ok(Self { original_ids, original_lights, ..changed })
    }

    /// What paths through the centres of some pixels find, and the rays that they take.
    pub fn trace(&self, pixels: &[Pixel], spp: u32, check: Option<&Check>) -> (Vec<Sight>, u64) {
        let mut settings: Settings = self.file.settings.clone();
        (settings.spp, settings.filter) = (spp, Filter::Point);
        let limit = settings.max_depth.filter(|limit| *limit <= DEEPEST);
        settings.max_depth = limit.or(Some(DEEPEST));
        let add = |sight: &mut Sight, path: &Path<'_>| sight.add(path, spp, limit.is_some(), check);
        let (mut sights, rays) = fold_paths((&self.scene, &self.header), &settings, pixels, add);
        if let Some(ids) = &self.original_ids {
            sights.iter_mut().for_each(|it| it.renumber(|id| ObjectId(ids[id.0 as usize] as u32)));
        }
        if let Some(ids) = &self.original_lights {
            for (light, _) in sights.iter_mut().flat_map(|it| &mut it.lights) {
                *light = ids[light.0 as usize];
            }
        }
        (sights, rays)
    }
}
