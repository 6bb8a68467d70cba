//! Renders a scene's picture: in ever better passes for the viewer, or roughly for a report.

use pathscope_events::Pixel;
use pathscope_inspect::diagnose::Diagnosis;
use pathscope_inspect::expect::Expectations;
use pathscope_observe::Plan;
use pathscope_render::{Region, Render};

use crate::cancel::CancelToken;
use crate::error::Error;
use crate::source::PathSource;
use crate::viewer_model::ViewerModel;

/// Each pass has so many times the samples of the one before.
const GROWTH: u32 = 4;
/// A preview takes about so many samples in all, but no more than `MOST_PREVIEW_SPP` a pixel.
const PREVIEW_SAMPLES: u64 = 1 << 22;
const MOST_PREVIEW_SPP: u32 = 16;

/// The samples for each pixel in each pass, up to `spp` in the last.
pub(crate) fn passes(spp: u32) -> Vec<u32> {
    let fewer = |spp: &u32| (*spp > 1).then(|| (spp / GROWTH).max(1));
    let mut passes: Vec<_> = std::iter::successors(Some(spp), fewer).collect();
    passes.reverse();
    passes
}

/// Each pass starts again from the first sample. That costs a third more than going on, but the
/// findings after each are exactly those of `check` with so many samples.
pub(crate) fn in_passes(
    model: &ViewerModel,
    plan: &Plan,
    mut expectations: Option<Expectations>,
    cancel: &CancelToken,
) -> Result<(), Error> {
    let PathSource::Traced(scene, whole) = &model.source else { return Ok(()) };
    let mut settings = whole.clone();
    // Even the first pass over a huge frame takes minutes.
    if model.framebuffer.step() > 1 {
        preview(model)?;
    }
    for spp in passes(whole.spp) {
        settings.spp = spp;
        let mut diagnosis =
            Diagnosis::new(scene, &settings, plan)?.configure(|check| check.map_pixels(true));
        // The earlier passes are for a first look, and experiments would hold up each.
        diagnosis = diagnosis.with_lab(model.lab.as_deref().filter(|_| spp == whole.spp));
        if let Some(expectations) = expectations.take_if(|_| spp == whole.spp) {
            diagnosis = diagnosis.expect(expectations);
        }
        let film = Render::new(scene, &settings)
            .observe(&mut model.framebuffer.overwriter())
            .observe(diagnosis.observer())
            .observe(&mut cancel.clone())
            .run()?;
        cancel.check()?;
        let summary = diagnosis.finish_with(&film)?;
        let samples = summary.samples;
        model.set_findings(summary.into(), |finding| (model.allows)(finding, samples));
    }
    Ok(())
}

/// Paints a quick picture of a scene. Unless that is the whole render, it gives its samples for
/// each pixel.
pub(crate) fn preview(model: &ViewerModel) -> Result<Option<u32>, Error> {
    let PathSource::Traced(scene, whole) = &model.source else { return Ok(None) };
    let (mut settings, scale) = (whole.clone(), model.framebuffer.step());
    let Region { x0, y0, x1, y1 } = settings.region();
    let shrink = |side: u32| side.div_ceil(scale);
    (settings.width, settings.height) = (shrink(settings.width), shrink(settings.height));
    settings.crop = Some(Region::new(x0 / scale, y0 / scale, shrink(x1), shrink(y1)));
    let affordable = (PREVIEW_SAMPLES / settings.region().area()).max(1) as u32;
    settings.spp = settings.spp.min(affordable).min(MOST_PREVIEW_SPP);
    model.framebuffer.add_film(&Render::new(scene, &settings).run()?, scale);
    Ok((settings.spp < whole.spp || scale > 1).then_some(settings.spp))
}

/// Gives some pixels of a preview all their samples, so that they look as they are explained.
pub(crate) fn finish_cells(
    model: &ViewerModel,
    pixels: impl Iterator<Item = Pixel>,
) -> Result<(), Error> {
    let PathSource::Traced(scene, whole) = &model.source else { return Ok(()) };
    let mut settings = whole.clone();
    for cell in pixels.filter_map(|pixel| model.framebuffer.cell_around(pixel)) {
        settings.crop = Some(cell);
        Render::new(scene, &settings).observe(&mut model.framebuffer.overwriter()).run()?;
    }
    Ok(())
}
