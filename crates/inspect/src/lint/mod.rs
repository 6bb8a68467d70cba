//! Checks of a scene that need no rendering. `docs/lint.md` says what each takes for a defect.

mod attributes;
mod checks;
mod coincident;
mod face_search;
mod import_lints;
mod overlap;
mod placed_object;
mod ranges;
mod scene;
mod shape;
mod shells;
mod solids;
mod triangle;

use pathscope_import::Imported;
use pathscope_observe::Summary;
use pathscope_render::introspect::check_description;
use rayon::prelude::*;

pub use checks::{CHECKS, Lint};
pub(crate) use ranges::patterns;
use scene::LintScene;

/// Runs all [`CHECKS`] on all cores, or says why the scene could not be rendered at all.
///
/// The summary has no samples. A finding's `count` is of triangles where it names some, else 1.
pub fn lint(file: &Imported) -> Result<Summary, String> {
    check_description(&file.description)?;
    let scene = LintScene::new(&file.description);
    let mut findings: Vec<_> =
        scene.objects.par_iter().flat_map_iter(|object| solids::check(&scene, object)).collect();
    findings.extend(coincident::check(&scene));
    findings.extend(attributes::check(&scene, file));
    findings.extend(import_lints::check(&scene, &file.lints));
    let mut summary = Summary::default();
    summary.add(findings);
    Ok(summary)
}
