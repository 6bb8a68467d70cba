//! `verify` on two scenes.

use anyhow::Result;
use pathscope_inspect::verify::Side;
use pathscope_render::Settings;

use super::result::VerifyResult;
use crate::findings::Criteria;
use crate::input::{ImportedScene, LoadedScene, Panic, SceneRequest};
use crate::run::Run;

pub fn verify(
    old: &SceneRequest,
    new: &SceneRequest,
    criteria: &Criteria,
    run: &mut Run<'_>,
) -> Result<VerifyResult> {
    let (mut old, of_old) = criteria.build(old.import(run)?, run)?;
    let (mut new, of_new) =
        criteria.build(import_with_samples_of(&old.settings, new, run)?, run)?;
    if !are_guided_alike(&old, &new) {
        run.monitor.note("both sides run with --no-guiding, or every path would differ");
        for side in [&mut old, &mut new] {
            (side.request.options.no_guiding, side.settings.guiding) = (true, false);
        }
    }
    let replays = [&old, &new].map(|side| side.request.replay());
    let sides = [("the old side", &old, &of_old), ("the new side", &new, &of_new)].map(
        |(name, LoadedScene { scene, settings, .. }, expectations)| Side {
            name,
            scene,
            settings,
            expectations,
        },
    );
    let progress = run.monitor.render_progress("Checking both sides");
    let on_both =
        |pixel, sample| Some(replays.each_ref().map(|it| it.command(pixel, sample)).join("; "));
    let (comparison, divergence) =
        pathscope_inspect::verify::verify(sides, &criteria.plan(), progress)
            .map_err(|error| Panic::of_render(error, on_both))?;
    let [old, new] = [old, new].map(|side| side.scene.header(&side.settings));
    VerifyResult::new(comparison, divergence, [&old, &new], &replays, run.monitor)
}

/// Options are added to the request where that overrides the file, so that replays stay true.
fn import_with_samples_of(
    other: &Settings,
    scene: &SceneRequest,
    run: &mut Run<'_>,
) -> Result<ImportedScene> {
    let mut uncropped = scene.clone();
    uncropped.options.crop = None;
    let mut imported = uncropped.import(run)?;
    let (own, options) = (&mut imported.file.settings, &mut imported.request.options);
    let size = [other.width, other.height];
    options.size = (options.size.is_some() || size != [own.width, own.height]).then_some(size);
    options.seed = (options.seed.is_some() || other.seed != own.seed).then_some(other.seed);
    options.sampler =
        (options.sampler.is_some() || other.sampler != own.sampler).then_some(other.sampler);
    options.spp = Some(other.spp);
    options.apply(own);
    own.crop = other.crop;
    Ok(imported)
}

fn are_guided_alike(old: &LoadedScene, new: &LoadedScene) -> bool {
    let first =
        |LoadedScene { settings, .. }: &LoadedScene| settings.first_guided_sample(settings.spp);
    first(old) == first(new) && (first(old).is_none() || old.scene.is_guided_like(&new.scene))
}
