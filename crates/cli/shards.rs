//! Joins the files of `--shard`, and refuses a set that is not whole.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail, ensure};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use pathscope::Film;
use pathscope_render::Shard;

use crate::identity::Identity;
use crate::picture::Format;
use crate::saved::{Head, Job, Saved};
use crate::{atomic, parse, terminal};

const MOST_SHARDS: u32 = 1 << 20;
const MISSING_NAMED: usize = 10;

/// Parses `K/N`.
pub fn parse(text: &str) -> Result<Shard, String> {
    let [number, count] = parse::numbers(text, ['/'; 2], "1/4")?;
    let shard = number.checked_sub(1).and_then(|index| Shard::new(index, count));
    let shard = shard.filter(|_| count <= MOST_SHARDS);
    shard.ok_or(format!("K is from 1 to N, and N at most {MOST_SHARDS}"))
}

/// Fails now if a shard could not be written there later.
pub fn check_output(path: &Path) -> Result<()> {
    if Format::of(path).is_ok() {
        let name = path.display();
        terminal::note(format_args!("{name} will be a shard for `pathscope merge`, not an image"));
    }
    atomic::check_writable(path)
}

/// Writes a shard of the check that this process was asked for.
pub fn write_check(path: &Path, identity: Identity, film: &Film, statistics: &[u8]) -> Result<()> {
    let arguments = std::env::args_os().skip(2).map(|it| it.to_string_lossy().into()).collect();
    let folder = std::env::current_dir().unwrap_or_default().to_string_lossy().into_owned().into();
    let head = Head::new(identity, film, 3, Job::Check { arguments, folder });
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(statistics)?;
    let rows = film.sums().iter().flat_map(|sum| sum.to_array()).collect();
    Saved { head, rows, statistics: packed.finish()? }.write(path)
}

/// A whole set of shards.
pub struct Shards {
    /// All their pixels, as if from one machine.
    pub whole: Saved,
    /// By the index of the shard.
    paths: BTreeMap<u32, PathBuf>,
}

impl Shards {
    /// Holds one file in memory at a time.
    pub fn join(paths: &[PathBuf]) -> Result<Self> {
        let (first_path, others) = paths.split_first().context("there is nothing to merge")?;
        let first = read(first_path)?;
        let (model, area) = (first.head.clone(), first.head.region.area() as usize);
        let head = Head { shard: Shard::WHOLE, rays: 0, ..model.clone() };
        let rows = vec![0.0; area * model.width as usize];
        let whole = Saved { head, rows, statistics: Vec::new() };
        let mut shards = Self { whole, paths: BTreeMap::new() };
        shards.add(first_path, first)?;
        let mut show = terminal::counter("Merging");
        for (done, path) in others.iter().enumerate() {
            let saved = read(path)?;
            if let Some(why) = mismatch(&saved.head, &model) {
                bail!("{} does not belong with {}: {why}", path.display(), first_path.display());
            }
            shards.add(path, saved)?;
            show(done as u64, others.len() as u64);
        }
        shards.check_whole(model.shard.count())?;
        Ok(shards)
    }

    fn add(&mut self, path: &Path, Saved { head, rows, .. }: Saved) -> Result<()> {
        if let Some(earlier) = self.paths.insert(head.shard.index(), std::path::absolute(path)?) {
            let (name, earlier) = (path.display(), earlier.display());
            bail!("{name} repeats shard {}, which is also in {earlier}", head.shard_name());
        }
        let width = head.width as usize;
        for (place, row) in head.shard.places(head.region.area()).zip(rows.chunks_exact(width)) {
            self.whole.rows[place * width..][..width].copy_from_slice(row);
        }
        self.whole.head.rays = self.whole.head.rays.saturating_add(head.rays);
        self.whole.head.estimators.extend(head.estimators);
        Ok(())
    }

    fn check_whole(&self, count: u32) -> Result<()> {
        let missing = (0..count).filter(|index| !self.paths.contains_key(index));
        let names: Vec<_> =
            missing.take(MISSING_NAMED).map(|index| format!("{}/{count}", index + 1)).collect();
        match (names.join(", "), count as usize - self.paths.len()) {
            (_, 0) => Ok(()),
            (name, 1) => bail!("shard {name} is missing"),
            (names, ..=MISSING_NAMED) => bail!("the shards {names} are missing"),
            (names, all) => {
                bail!("the shards {names} and {} more are missing", all - MISSING_NAMED)
            }
        }
    }

    pub fn count(&self) -> usize {
        self.paths.len()
    }

    /// Hands over the statistics of each shard of a check, if they are of this one.
    pub fn absorb(
        &self,
        identity: &Identity,
        mut absorb: impl FnMut(&mut &[u8]) -> Result<(), String>,
    ) -> Result<Film> {
        if let Some(difference) = self.whole.head.identity.difference(identity) {
            bail!("the shards are of another scene or other settings: {difference}");
        }
        for path in self.paths.values() {
            let mut take_in = || {
                let (saved, mut bytes) = (Saved::read(path)?, Vec::new());
                ensure!(saved.head.identity == *identity, "it has just changed");
                ZlibDecoder::new(&*saved.statistics).read_to_end(&mut bytes)?;
                absorb(&mut &*bytes).map_err(Error::msg)
            };
            take_in().with_context(|| format!("cannot merge {}", path.display()))?;
        }
        Ok(self.whole.film())
    }
}

fn read(path: &Path) -> Result<Saved> {
    Saved::read(path).with_context(|| format!("cannot merge {}", path.display()))
}

fn mismatch(own: &Head, model: &Head) -> Option<String> {
    let layout = |head: &Head| (head.region, head.shard.run(), head.width);
    if let Some(difference) = own.identity.difference(&model.identity) {
        Some(difference)
    } else if own.shard.count() != model.shard.count() {
        Some(format!("it is shard {}, not one of {}", own.shard_name(), model.shard.count()))
    } else if own.spp != model.spp {
        Some(format!("it has {} samples a pixel, not {}", own.spp, model.spp))
    } else {
        (layout(own) != layout(model)).then(|| "its pixels are dealt out in another way".into())
    }
}
