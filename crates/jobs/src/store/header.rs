//! The JSON header of a checkpoint or a shard. A field that is added needs `#[serde(default)]`, so
//! that older files still open.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use pathscope_observe::{Layer, Layers};
use pathscope_render::{ESTIMATOR_VERSION, Film, Region, Shard};
use serde_derive::{Deserialize, Serialize};

use super::fingerprint::JobFingerprint;
use crate::findings::Criteria;
use crate::input::SceneRequest;
use crate::json::stored_name;
use crate::render::Finish;
use crate::text::find_name;

/// The versions of the format differ in their `Job` alone.
#[derive(Clone, Serialize, Deserialize)]
pub struct SumsHeader<Job = StoredJob> {
    #[serde(rename = "identity")]
    pub fingerprint: JobFingerprint,
    /// The versions of the estimator that took its samples.
    pub estimators: BTreeSet<u32>,
    #[serde(with = "region")]
    pub region: Region,
    #[serde(with = "shard")]
    pub shard: Shard,
    pub spp: u32,
    pub rays: u64,
    /// The numbers that each pixel has.
    pub width: u32,
    pub job: Job,
}

/// What was asked for, which is all that `merge` needs to finish the work.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StoredJob {
    Render(StoredRender),
    Check(StoredCheck),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredRender {
    /// Version 1 did not keep it.
    pub scene: Option<SceneRequest>,
    pub time: Option<Duration>,
    pub picture: PictureRecipe,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StoredCheck {
    pub scene: SceneRequest,
    pub criteria: Criteria,
    /// The scene and then each file of the criteria in full, for a merge that runs elsewhere.
    #[serde(serialize_with = "stored_name::serialize_all")]
    #[serde(deserialize_with = "stored_name::deserialize_all")]
    pub absolute_paths: Vec<PathBuf>,
}

/// What makes a picture of the sums.
#[derive(Clone, Serialize, Deserialize)]
pub struct PictureRecipe {
    /// The names of `--aov`, sorted.
    pub layers: Vec<String>,
    /// The names and expressions of `--lpe`.
    pub expressions: Vec<(String, String)>,
    /// The names behind an object id layer, as a JSON list.
    pub object_names: Option<String>,
    pub exposure: f64,
    #[serde(default)]
    pub finish: Finish,
    pub unsupported: Vec<String>,
}

impl SumsHeader {
    /// For a film that this program has rendered.
    pub fn new(fingerprint: JobFingerprint, film: &Film, job: StoredJob) -> Result<Self> {
        Ok(Self {
            fingerprint,
            estimators: [ESTIMATOR_VERSION].into(),
            region: film.region(),
            shard: film.shard(),
            spp: film.spp(),
            rays: film.rays(),
            width: job.width()? as u32,
            job,
        })
    }

    /// As `--shard` spells it.
    pub fn shard_name(&self) -> String {
        format!("{}/{}", self.shard.index() + 1, self.shard.count())
    }
}

impl StoredJob {
    /// The numbers that it keeps of each pixel: the picture's, the layers' and the expressions'.
    pub fn width(&self) -> Result<usize> {
        let Self::Render(StoredRender { picture, .. }) = self else { return Ok(3) };
        let has_names = picture.expressions.iter().all(|it| PictureRecipe::is_layer_name(&it.0));
        ensure!(has_names, PictureRecipe::LAYER_NAMES);
        Ok(3 + picture.layers_width()? + 3 * picture.expressions.len())
    }
}

impl StoredCheck {
    /// `absolute` makes a full path of one in the request.
    pub fn new(
        scene: SceneRequest,
        criteria: Criteria,
        absolute: impl Fn(&PathBuf) -> PathBuf,
    ) -> Self {
        let absolute_paths = [&scene.path].into_iter().chain(&criteria.expectations).map(absolute);
        Self { absolute_paths: absolute_paths.collect(), scene, criteria }
    }
}

impl PictureRecipe {
    /// What [`Self::is_layer_name`] lets through.
    pub const LAYER_NAMES: &str =
        "a layer's name has 1 to 200 ASCII letters, digits, hyphens, underscores or dots";

    pub fn is_layer_name(name: &str) -> bool {
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "_-.".contains(letter);
        (1..=200).contains(&name.len()) && name.chars().all(is_allowed)
    }

    /// A layer's name may have a hyphen or an underscore.
    pub fn layer(name: &str) -> Result<Layer> {
        let names = Layer::ALL.iter().map(|(name, _)| *name);
        Ok(Layer::ALL[find_name("layer", &name.replace('_', "-"), names)?].1)
    }

    pub fn layer_kinds(&self) -> Result<Vec<Layer>> {
        self.layers
            .iter()
            .map(|name| Self::layer(name))
            .chain(self.finish.layers().map(Ok))
            .collect()
    }

    pub fn layers_width(&self) -> Result<usize> {
        let kinds = self.layer_kinds()?;
        Ok(if kinds.is_empty() { 0 } else { Layers::width(&kinds) })
    }
}

mod region {
    use pathscope_render::{Region, Settings};
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(it: &Region, to: S) -> Result<S::Ok, S::Error> {
        [it.x0, it.y0, it.x1, it.y1].serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Region, D::Error> {
        let [x0, y0, x1, y1] = <[u32; 4]>::deserialize(from)?;
        let mut settings = Settings::default();
        (settings.width, settings.height) = (x1, y1);
        settings.crop = Some(Region::new(x0, y0, x1, y1));
        settings.check().map(|()| settings.region()).map_err(Error::custom)
    }
}

mod shard {
    use pathscope_render::Shard;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(it: &Shard, to: S) -> Result<S::Ok, S::Error> {
        [it.index(), it.count(), it.run()].serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Shard, D::Error> {
        let [index, count, run] = <[u32; 3]>::deserialize(from)?;
        Shard::with_run(index, count, run).ok_or_else(|| Error::custom("there is no such shard"))
    }
}
