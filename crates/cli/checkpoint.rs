//! Keeps a render on disk as it goes, and takes it up again.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use pathscope::Region;
use pathscope_render::{ESTIMATOR_VERSION, Shard};

use crate::canvas::Canvas;
use crate::identity::Identity;
use crate::saved::{Legend, Saved};
use crate::terminal;

/// Saves one frame, or one shard of it.
pub struct Keeper {
    identity: Identity,
    checkpoint: Option<PathBuf>,
    /// The versions of the estimator that took the checkpoint's samples.
    earlier: BTreeSet<u32>,
    /// The samples in each pixel of the checkpoint, when it was read and now.
    resumed_spp: u32,
    saved_spp: u32,
}

impl Keeper {
    pub fn new(identity: Identity, checkpoint: Option<PathBuf>) -> Self {
        Self { identity, checkpoint, earlier: BTreeSet::new(), resumed_spp: 0, saved_spp: 0 }
    }

    /// What the checkpoint holds, if there is one, for a render of at most `spp` samples.
    pub fn resume(
        &mut self,
        (region, shard): (Region, Shard),
        spp: u32,
        legend: &Legend,
    ) -> Result<Option<Canvas>> {
        let Some(path) = self.checkpoint.clone().filter(|path| path.exists()) else {
            return Ok(None);
        };
        let mut restore = || {
            let saved = Saved::read(&path)?;
            let head = &saved.head;
            if let Some(difference) = head.identity.difference(&self.identity) {
                bail!("it is of another scene or other settings: {difference}");
            }
            ensure!(
                (head.region, head.shard) == (region, shard),
                "it is shard {}",
                head.shard_name()
            );
            ensure!(
                head.spp <= spp,
                "it has {} samples a pixel, so --spp cannot be {spp}",
                head.spp
            );
            self.earlier.clone_from(&head.estimators);
            Canvas::restore(&saved, legend.clone())
        };
        let name = path.display();
        let canvas = restore()
            .with_context(|| format!("cannot resume from {name}, which is left as it is"))?;
        (self.resumed_spp, self.saved_spp) = (canvas.film.spp(), canvas.film.spp());
        terminal::note(format_args!("resuming from {name} at {} spp", self.resumed_spp));
        if self.earlier.iter().any(|version| *version != ESTIMATOR_VERSION) {
            terminal::note(format_args!(
                "{name} has samples from a release that samples differently. They count in full, \
                 but the picture will not be bit for bit that of one run"
            ));
        }
        Ok(Some(canvas))
    }

    /// Brings the checkpoint up to date, if there is one.
    pub fn keep(&mut self, canvas: &Canvas) -> Result<()> {
        if let Some(path) = self.checkpoint.as_ref().filter(|_| canvas.film.spp() > self.saved_spp)
        {
            self.saved(canvas).write(path)?;
            self.saved_spp = canvas.film.spp();
        }
        Ok(())
    }

    pub fn saved(&self, canvas: &Canvas) -> Saved {
        let mut saved = canvas.save(&self.identity);
        if canvas.film.spp() == self.resumed_spp {
            saved.head.estimators.clear();
        }
        saved.head.estimators.extend(&self.earlier);
        saved
    }
}
