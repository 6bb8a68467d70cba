//! Running two scenes on the same samples.

use pathscope_events::{Flow, Pixel, on_path};
use pathscope_observe::verify::{Comparison, Divergence, Trail};
use pathscope_observe::{Plan, Summary};
use pathscope_render::{Error, Film, Progress, Region, Render, Scene, Settings};

use crate::diagnose::Diagnosis;
use crate::expect::Expectations;

/// So many samples of a pixel are tried when only its value tells that the sides differ.
const MOST_TRIES: u32 = 64;

/// The old or the new side. Both must have the same frame, crop, samples and seed.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    /// What errors call it.
    pub name: &'a str,
    /// Its scene.
    pub scene: &'a Scene,
    /// Its settings.
    pub settings: &'a Settings,
    /// What its author expects of it.
    pub expectations: &'a Expectations,
}

/// Checks both sides, compares them, and finds where they part ways.
pub fn verify(
    sides: [Side<'_>; 2],
    plan: &Plan,
    mut on_progress: impl FnMut(Progress) + Send,
) -> Result<(Comparison, Option<Divergence>), Error> {
    let [old, new] = sides;
    // A plan that does not fit the new side must not wait for the old one's run.
    let checks = [old.check(plan)?, new.check(plan)?];
    let mut run = |side: Side<'_>, check, runs_before: u64| {
        side.run(check, |mut progress: Progress| {
            progress.done += runs_before * progress.total;
            progress.total *= 2;
            on_progress(progress);
        })
    };
    let [old_check, new_check] = checks;
    let (before, old_film) = run(old, old_check, 0)?;
    let (after, new_film) = run(new, new_check, 1)?;

    let asked_for: Vec<_> = plan.detectors.iter().map(|(name, _)| name.as_str()).collect();
    let comparison = Comparison::new(&before, &after, &asked_for);
    let changed = first_changed_pixel(&old_film, &new_film).into_iter();
    let tries =
        changed.flat_map(|pixel| (0..old.settings.spp.min(MOST_TRIES)).map(move |n| (pixel, n)));
    for (pixel, sample) in comparison.suspects.clone().into_iter().chain(tries) {
        let trails = old.trail(pixel, sample)?.zip(new.trail(pixel, sample)?);
        let divergence =
            trails.and_then(|(old, new)| Divergence::between(&old.path(), &new.path()));
        if divergence.is_some() {
            return Ok((comparison, divergence));
        }
    }
    Ok((comparison, None))
}

impl<'a> Side<'a> {
    fn check(&self, plan: &Plan) -> Result<Diagnosis<'a>, Error> {
        let diagnosis = Diagnosis::new(self.scene, self.settings, plan)
            .map_err(|problem| Error::Invalid(format!("{}: {problem}", self.name)))?;
        Ok(diagnosis
            .expect(self.expectations.clone())
            .configure(|check| check.list_buggy_samples(true)))
    }

    fn run(
        &self,
        mut diagnosis: Diagnosis<'_>,
        on_progress: impl FnMut(Progress) + Send,
    ) -> Result<(Summary, Film), Error> {
        let render = Render::new(self.scene, self.settings).on_progress(on_progress);
        let film = render.observe(diagnosis.observer()).run()?;
        Ok((diagnosis.finish_with(&film)?, film))
    }

    fn trail(&self, pixel: Pixel, sample: u32) -> Result<Option<Trail>, Error> {
        let mut settings = self.settings.clone();
        settings.crop = Some(Region::of(pixel));
        let mut trail = None;
        let keep = &mut on_path(|path| {
            trail = Some(Trail::new(path));
            Flow::Continue(())
        });
        Render::new(self.scene, &settings).samples(sample..sample + 1).observe(keep).run()?;
        Ok(trail)
    }
}

fn first_changed_pixel(old: &Film, new: &Film) -> Option<Pixel> {
    let Region { x0, y0, x1, y1 } = old.region();
    let bits = |film: &Film, pixel| film.pixel(pixel).map(|rgb| rgb.to_array().map(f64::to_bits));
    let mut pixels = (y0..y1).flat_map(|y| (x0..x1).map(move |x| Pixel::new(x, y)));
    pixels.find(|&pixel| bits(old, pixel) != bits(new, pixel))
}
