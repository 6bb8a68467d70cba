//! The file of a checkpoint or a shard. `docs/long-renders.md` describes the format.

use std::collections::BTreeSet;
use std::fs::File;
use std::hash::Hasher;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use pathscope::{Film, Region};
use pathscope_render::{ESTIMATOR_VERSION, Shard};
use serde_derive::{Deserialize, Serialize};
use twox_hash::XxHash64;

use crate::atomic;
use crate::identity::Identity;

const MAGIC: &[u8; 16] = b"pathscope sums\r\n";
const VERSION: u32 = 1;

/// The sums of some pixels, and what they are of.
pub struct Saved {
    pub head: Head,
    /// `head.width` numbers for each pixel of the shard. The first three are the picture's.
    pub rows: Vec<f64>,
    /// What the detectors of a check have counted.
    pub statistics: Vec<u8>,
}

/// A field that is added needs `#[serde(default)]`, so that older files still open.
#[derive(Clone, Serialize, Deserialize)]
pub struct Head {
    pub identity: Identity,
    /// The versions of the estimator that took its samples.
    pub estimators: BTreeSet<u32>,
    #[serde(with = "region")]
    pub region: Region,
    #[serde(with = "shard")]
    pub shard: Shard,
    pub spp: u32,
    pub rays: u64,
    pub width: u32,
    pub job: Job,
}

/// What `merge` needs to finish the work.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Job {
    Render(Legend),
    Check {
        /// Those after `pathscope check`.
        arguments: Vec<String>,
        /// Where their relative paths start.
        folder: PathBuf,
    },
}

/// What makes a picture of the sums.
#[derive(Clone, Serialize, Deserialize)]
pub struct Legend {
    /// The names of `--aov`, sorted.
    pub layers: Vec<String>,
    /// The names and expressions of `--lpe`.
    pub expressions: Vec<(String, String)>,
    /// The names behind an object id layer, as a JSON list.
    pub object_names: Option<String>,
    pub exposure: f64,
    pub unsupported: Vec<String>,
}

impl Head {
    /// For a film that this program has rendered.
    pub fn new(identity: Identity, film: &Film, width: usize, job: Job) -> Self {
        Self {
            identity,
            estimators: [ESTIMATOR_VERSION].into(),
            region: film.region(),
            shard: film.shard(),
            spp: film.spp(),
            rays: film.rays(),
            width: width as u32,
            job,
        }
    }

    /// As `--shard` spells it.
    pub fn shard_name(&self) -> String {
        format!("{}/{}", self.shard.index() + 1, self.shard.count())
    }
}

impl Saved {
    pub fn write(&self, path: &Path) -> Result<()> {
        let head = serde_json::to_vec(&self.head)?;
        atomic::write(path, |out| {
            let mut hasher = XxHash64::default();
            let mut put = |bytes: &[u8]| {
                hasher.write(bytes);
                out.write_all(bytes)
            };
            put(MAGIC)?;
            put(&VERSION.to_le_bytes())?;
            put(&(head.len() as u64).to_le_bytes())?;
            put(&head)?;
            for numbers in self.rows.chunks(1 << 13) {
                put(numbers.iter().map(|it| it.to_le_bytes()).collect::<Vec<_>>().as_flattened())?;
            }
            put(&self.statistics)?;
            Ok(out.write_all(&hasher.finish().to_le_bytes())?)
        })
    }

    /// Errors do not name the file.
    pub fn read(path: &Path) -> Result<Self> {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        // Whatever else it is may be without end.
        (&file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
        ensure!(!bytes.is_empty(), "it is empty");
        ensure!(MAGIC.starts_with(&bytes), "it is no checkpoint or shard, or its start is damaged");
        file.read_to_end(&mut bytes)?;
        let is_sound = |(content, sum): &(&[u8], &[u8; 8])| {
            XxHash64::oneshot(0, content) == u64::from_le_bytes(**sum)
        };
        let checked = bytes.split_last_chunk().filter(is_sound);
        let (content, _) = checked.context("it is damaged or cut off: its checksum is wrong")?;
        Self::parse(content.get(MAGIC.len()..).unwrap_or_default())
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let cut_off = || anyhow!("it holds less than its header says");
        let (version, bytes) = bytes.split_first_chunk().ok_or_else(cut_off)?;
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            bail!("its format is version {version}, which needs a later release of Pathscope");
        }
        let (length, bytes) = bytes.split_first_chunk().ok_or_else(cut_off)?;
        let length = u64::from_le_bytes(*length) as usize;
        let (head, bytes) = bytes.split_at_checked(length).ok_or_else(cut_off)?;
        let head: Head = serde_json::from_slice(head).context("its header cannot be read")?;
        ensure!(head.width >= 3, "it has no picture");
        let pixels = head.shard.places(head.region.area()).len();
        let length = pixels.saturating_mul(head.width as usize * size_of::<f64>());
        let (rows, statistics) = bytes.split_at_checked(length).ok_or_else(cut_off)?;
        let rows = rows.as_chunks().0.iter().copied().map(f64::from_le_bytes).collect();
        Ok(Self { head, rows, statistics: statistics.into() })
    }

    /// The picture's part of the rows.
    pub fn film(&self) -> Film {
        let Head { region, shard, spp, rays, width, .. } = self.head;
        let sums = self.rows.chunks_exact(width as usize).map(pathscope::Rgb::from_slice);
        Film::of_sums(region, shard, spp, sums.collect(), rays)
    }
}

mod region {
    use pathscope::{Region, Settings};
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
