//! What a check writes besides its findings.

use std::path::Path;

use anyhow::Result;
use pathscope_observe::Summary;
use pathscope_render::Film;

use crate::findings::{Criteria, Pardons};
use crate::input::{LoadedScene, OpenSource};
use crate::output::heatmap::{self, Backdrop};
use crate::page;
use crate::run::Run;

#[derive(Clone, Copy)]
pub struct Pictures<'a> {
    pub heatmap: Option<&'a Path>,
    pub report: Option<&'a Path>,
}

impl Pictures<'_> {
    pub fn are_wanted(self) -> bool {
        self.heatmap.is_some() || self.report.is_some()
    }

    pub fn declare(self, run: &mut Run<'_>) -> Result<()> {
        page::declare(self.report, run)?;
        self.heatmap.map_or(Ok(()), |path| run.will_write_as(path, &["png"]))
    }

    pub fn write_of_scene(
        self,
        loaded: LoadedScene,
        film: &Film,
        summary: Summary,
        criteria: (&Criteria, &Pardons),
        run: &Run<'_>,
    ) -> Result<()> {
        let heatmap =
            self.heatmap.map_or(Ok(()), |_| self.write_heatmap(&Backdrop::of(film), &summary, run));
        heatmap.and(self.write_report(
            OpenSource::Scene(loaded.into()),
            Some(film),
            summary,
            criteria,
            run,
        ))
    }

    pub fn write_heatmap(
        self,
        backdrop: &Backdrop,
        summary: &Summary,
        run: &Run<'_>,
    ) -> Result<()> {
        self.heatmap
            .map_or(Ok(()), |path| run.write(path, |out| heatmap::write(out, backdrop, summary)))
    }

    pub fn write_report(
        self,
        source: OpenSource<'_>,
        film: Option<&Film>,
        summary: Summary,
        criteria: (&Criteria, &Pardons),
        run: &Run<'_>,
    ) -> Result<()> {
        page::write(self.report, run, || {
            page::of_check(source, film, summary, criteria, run.monitor)
        })
    }
}
