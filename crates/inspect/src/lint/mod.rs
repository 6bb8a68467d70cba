//! Checks of a scene that need no rendering. `docs/lint.md` says what each takes for a defect.

mod attributes;
mod body;
mod checks;
mod coincident;
mod form;
mod overlap;
mod oversights;
mod ranges;
mod shells;
mod solids;
mod tree;
mod world;

use pathscope_import::Imported;
use pathscope_observe::Summary;
use pathscope_render::introspect::check_description;
use rayon::prelude::*;

pub use checks::{CHECKS, Lint};
use world::World;

/// Runs all [`CHECKS`] on all cores, or says why the scene could not be rendered at all.
///
/// The summary has no samples. A finding's `count` is of triangles where it names some, else 1.
pub fn lint(file: &Imported) -> Result<Summary, String> {
    check_description(&file.description)?;
    let world = World::new(&file.description);
    let mut findings: Vec<_> =
        world.bodies.par_iter().flat_map_iter(|body| solids::check(&world, body)).collect();
    findings.extend(coincident::check(&world));
    findings.extend(attributes::check(&world, file));
    findings.extend(oversights::check(&world, &file.lints));
    let mut summary = Summary::default();
    summary.add(findings);
    Ok(summary)
}
