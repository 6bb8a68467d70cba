//! Keeps a render on disk as it goes, and takes it up again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use pathscope_render::{ESTIMATOR_VERSION, Region, Shard};

use super::fingerprint::JobFingerprint;
use super::sums::Sums;
use crate::run::{Lock, Run};

/// Saves one frame, or one shard of it. No other run can use its file meanwhile.
pub struct Checkpointer {
    path: PathBuf,
    _lock: Option<Lock>,
    /// The versions of the estimator that took the samples which were resumed.
    earlier: BTreeSet<u32>,
    /// The samples in each pixel of the file, when it was read and now.
    resumed_spp: u32,
    saved_spp: u32,
}

impl Checkpointer {
    pub fn open(path: &Path, run: &Run<'_>) -> Result<Self> {
        let lock = Lock::take(path, run.monitor);
        let _lock =
            lock.with_context(|| format!("cannot use the checkpoint {}", path.display()))?;
        Ok(Self {
            path: path.into(),
            _lock,
            earlier: BTreeSet::new(),
            resumed_spp: 0,
            saved_spp: 0,
        })
    }

    /// What the file holds, if it exists, for a render of at most `spp` samples.
    pub fn resume(
        &mut self,
        fingerprint: &JobFingerprint,
        (region, shard): (Region, Shard),
        spp: u32,
        run: &Run<'_>,
    ) -> Result<Option<Sums>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let read = || {
            let sums = Sums::read(&self.path)?;
            let header = &sums.header;
            if let Some(difference) = header.fingerprint.difference(fingerprint) {
                bail!("it is of another scene or other settings: {difference}");
            }
            let is_same_part = (header.region, header.shard) == (region, shard);
            ensure!(is_same_part, "it is shard {}", header.shard_name());
            ensure!(
                header.spp <= spp,
                "it has {} samples a pixel, so --spp cannot be {spp}",
                header.spp
            );
            Ok(sums)
        };
        let name = self.path.display();
        let sums =
            read().with_context(|| format!("cannot resume from {name}, which is left as it is"))?;
        self.earlier.clone_from(&sums.header.estimators);
        (self.resumed_spp, self.saved_spp) = (sums.header.spp, sums.header.spp);
        run.monitor.note(format_args!("resuming from {name} at {} spp", self.resumed_spp));
        if self.earlier.iter().any(|version| *version != ESTIMATOR_VERSION) {
            run.monitor.note(format_args!(
                "{name} has samples from a release that samples differently. They count in full, \
                 but the picture will not be bit for bit that of one run"
            ));
        }
        Ok(Some(sums))
    }

    /// Credits sums that went on from the file to the estimators that took their samples.
    pub fn credit(&self, mut sums: Sums) -> Sums {
        if sums.header.spp == self.resumed_spp {
            sums.header.estimators.clear();
        }
        sums.header.estimators.extend(&self.earlier);
        sums
    }

    /// Brings the file up to date.
    pub fn save(&mut self, sums: Sums, run: &Run<'_>) -> Result<()> {
        let sums = self.credit(sums);
        if sums.header.spp > self.saved_spp {
            run.write(&self.path, |out| sums.write(out))?;
            self.saved_spp = sums.header.spp;
        }
        Ok(())
    }
}
