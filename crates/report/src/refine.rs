//! Renders a study's picture: in ever better passes for the viewer, or roughly for a report.

use pathscope_inspect::diagnose::Diagnosis;
use pathscope_inspect::expect::Expectations;
use pathscope_observe::Plan;
use pathscope_render::{Region, Render};

use crate::viewer_model::Source;
use crate::{Error, ViewerModel};

/// Each pass has so many times the samples of the one before.
const GROWTH: u32 = 4;
/// A preview takes about so many samples in all, but no more than `MOST_PREVIEW_SPP` a pixel.
const PREVIEW_SAMPLES: u64 = 1 << 22;
const MOST_PREVIEW_SPP: u32 = 16;

impl ViewerModel {
    /// The samples for each pixel in each pass. A recording has none.
    pub(crate) fn passes(&self) -> Vec<u32> {
        let Source::Traced(_, settings) = &self.source else { return Vec::new() };
        let fewer = |spp: &u32| (*spp > 1).then(|| (spp / GROWTH).max(1));
        let mut passes: Vec<_> = std::iter::successors(Some(settings.spp), fewer).collect();
        passes.reverse();
        passes
    }

    /// Each pass starts again from the first sample. That costs a third more than going on, but
    /// the findings after each are exactly those of `check` with so many samples.
    pub(crate) fn refine(
        &self,
        plan: &Plan,
        mut expectations: Option<Expectations>,
    ) -> Result<(), Error> {
        let Source::Traced(scene, whole) = &self.source else { return Ok(()) };
        let mut settings = whole.clone();
        // Even the first pass over a huge frame takes minutes.
        if self.canvas.step() > 1 {
            self.preview()?;
        }
        for spp in self.passes() {
            settings.spp = spp;
            let held = expectations.take_if(|_| spp == whole.spp);
            let mut diagnosis =
                Diagnosis::new(scene, &settings, plan)?.configure(|check| check.map_pixels(true));
            if let Some(held) = held {
                diagnosis = diagnosis.expect(held);
            }
            let mut painter = self.canvas.overwriter();
            let render = Render::new(scene, &settings).observe(&mut painter);
            let film = render.observe(diagnosis.observer()).run()?;
            if film.was_stopped() {
                break;
            }
            let summary = diagnosis.finish_with(&film)?;
            self.set_findings(summary, |_| false);
        }
        Ok(())
    }

    /// Paints a quick picture of a scene, and gives its samples for each pixel.
    pub(crate) fn preview(&self) -> Result<Option<u32>, Error> {
        let Source::Traced(scene, settings) = &self.source else { return Ok(None) };
        let (mut settings, scale) = (settings.clone(), self.canvas.step());
        let Region { x0, y0, x1, y1 } = settings.region();
        let shrink = |side: u32| side.div_ceil(scale);
        (settings.width, settings.height) = (shrink(settings.width), shrink(settings.height));
        settings.crop = Some(Region::new(x0 / scale, y0 / scale, shrink(x1), shrink(y1)));
        let affordable = (PREVIEW_SAMPLES / settings.region().area()).max(1) as u32;
        settings.spp = settings.spp.min(affordable).min(MOST_PREVIEW_SPP);
        self.canvas.add_film(&Render::new(scene, &settings).run()?, scale);
        Ok(Some(settings.spp))
    }
}
