//! Joins shards, and refuses a set that is not whole.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use pathscope_inspect::diagnose::Diagnosis;
use pathscope_render::Shard;

use super::fingerprint::JobFingerprint;
use super::header::{StoredJob, SumsHeader};
use super::sums::Sums;
use crate::run::Run;

const MISSING_NAMED: usize = 10;

/// A whole set of shards.
pub struct ShardSet {
    /// All their pixels, as if from one machine that took the fewest samples of any.
    pub whole: Sums,
    /// By index.
    members: BTreeMap<u32, Member>,
}

struct Member {
    path: PathBuf,
    shard: Shard,
    spp: u32,
    /// Whether the clock decided on that number.
    is_timed: bool,
}

impl ShardSet {
    /// Holds one file in memory at a time.
    pub fn join(paths: &[PathBuf], run: &mut Run<'_>) -> Result<Self> {
        paths.iter().try_for_each(|path| run.will_read(path))?;
        let (first_path, others) = paths.split_first().context("there is nothing to merge")?;
        let first = read(first_path)?;
        let model = first.header.clone();
        // A set that is too small will be refused, so its frame needs no memory.
        let area = if paths.len() < model.shard.count() as usize { 0 } else { model.region.area() };
        let header = SumsHeader { shard: Shard::WHOLE, rays: 0, ..model.clone() };
        let whole = Sums::new(header, vec![0.0; area as usize * model.width as usize]);
        let mut set = Self { whole, members: BTreeMap::new() };
        set.add(first_path, first)?;
        let mut show = run.monitor.progress("Merging");
        for (done, path) in others.iter().enumerate() {
            let sums = read(path)?;
            if let Some(why) = mismatch(&sums.header, &model) {
                return refuse(path, first_path, &why);
            }
            set.add(path, sums)?;
            show(done as u64, others.len() as u64);
        }
        if !set.members.values().any(|member| member.is_timed)
            && let Some(odd) = set.members.values().find(|member| member.spp != model.spp)
        {
            let why = format!("it has {} samples a pixel, not {}", odd.spp, model.spp);
            return refuse(&odd.path, first_path, &why);
        }
        set.check_whole(model.shard.count())?;
        set.even_out();
        Ok(set)
    }

    fn add(&mut self, path: &Path, Sums { header, rows, .. }: Sums) -> Result<()> {
        let is_timed = matches!(&header.job, StoredJob::Render(render) if render.time.is_some());
        let member = Member { path: path.into(), shard: header.shard, spp: header.spp, is_timed };
        if let Some(earlier) = self.members.insert(header.shard.index(), member) {
            let (name, earlier) = (path.display(), earlier.path.display());
            bail!("{name} repeats shard {}, which is also in {earlier}", header.shard_name());
        }
        let (width, whole) = (header.width as usize, &mut self.whole);
        for (place, row) in header.shard.places(header.region.area()).zip(rows.chunks_exact(width))
        {
            if let Some(own) = whole.rows.get_mut(place * width..(place + 1) * width) {
                own.copy_from_slice(row);
            }
        }
        whole.header.spp = whole.header.spp.min(header.spp);
        whole.header.rays = whole.header.rays.saturating_add(header.rays);
        whole.header.estimators.extend(header.estimators);
        Ok(())
    }

    fn check_whole(&self, count: u32) -> Result<()> {
        let missing = (0..count).filter(|index| !self.members.contains_key(index));
        let names: Vec<_> =
            missing.take(MISSING_NAMED).map(|index| format!("{}/{count}", index + 1)).collect();
        match (names.join(", "), count as usize - self.members.len()) {
            (_, 0) => Ok(()),
            (name, 1) => bail!("shard {name} is missing"),
            (names, ..=MISSING_NAMED) => bail!("the shards {names} are missing"),
            (names, all) => {
                bail!("the shards {names} and {} more are missing", all - MISSING_NAMED)
            }
        }
    }

    /// Scales the sums of shards with more samples, so that each pixel is the mean of all its own.
    /// The layers of `--aov` count their samples themselves.
    fn even_out(&mut self) {
        let Sums { header, rows, .. } = &mut self.whole;
        let StoredJob::Render(render) = &header.job else { return };
        let width = header.width as usize;
        let columns = (0..3).chain(width - 3 * render.picture.expressions.len()..width);
        for member in self.members.values().filter(|member| member.spp > header.spp) {
            let scale = f64::from(header.spp) / f64::from(member.spp);
            for place in member.shard.places(header.region.area()) {
                columns.clone().for_each(|column| rows[place * width + column] *= scale);
            }
        }
    }

    pub fn count(&self) -> usize {
        self.members.len()
    }

    /// The fewest and the most samples that a pixel has.
    pub fn spp(&self) -> RangeInclusive<u32> {
        self.whole.header.spp..=self.members.values().map(|it| it.spp).max().unwrap_or(0)
    }

    pub fn samples(&self) -> u64 {
        let area = self.whole.header.region.area();
        self.members.values().map(|it| it.shard.places(area).len() as u64 * u64::from(it.spp)).sum()
    }

    /// Refuses a job that the shards are not of.
    pub fn check_fingerprint(&self, fingerprint: &JobFingerprint) -> Result<()> {
        match self.whole.header.fingerprint.difference(fingerprint) {
            Some(difference) => {
                bail!("the shards are of another scene or other settings: {difference}")
            }
            None => Ok(()),
        }
    }

    /// Reads the shards of a check again, for their statistics.
    pub fn add_statistics_to(&self, diagnosis: &mut Diagnosis<'_>) -> Result<()> {
        for Member { path, .. } in self.members.values() {
            let mut add = || {
                let sums = Sums::read(path)?;
                ensure!(
                    sums.header.fingerprint == self.whole.header.fingerprint,
                    "it has just changed"
                );
                sums.add_statistics_to(diagnosis)
            };
            add().with_context(|| format!("cannot merge {}", path.display()))?;
        }
        Ok(())
    }
}

fn read(path: &Path) -> Result<Sums> {
    let sums = Sums::read(path).with_context(|| format!("cannot merge {}", path.display()))?;
    ensure!(sums.header.spp > 0, "cannot merge {}: it has no samples", path.display());
    Ok(sums)
}

fn refuse<T>(path: &Path, first: &Path, why: &str) -> Result<T> {
    bail!("{} does not belong with {}: {why}", path.display(), first.display())
}

fn mismatch(own: &SumsHeader, model: &SumsHeader) -> Option<String> {
    let layout = |header: &SumsHeader| (header.region, header.shard.run(), header.width);
    if let Some(difference) = own.fingerprint.difference(&model.fingerprint) {
        Some(difference)
    } else if own.shard.count() != model.shard.count() {
        Some(format!("it is shard {}, not one of {}", own.shard_name(), model.shard.count()))
    } else if layout(own) == layout(model) {
        None
    } else if own.spp != model.spp {
        Some(format!("it has {} samples a pixel, not {}", own.spp, model.spp))
    } else {
        Some("its pixels are dealt out in another way".into())
    }
}
