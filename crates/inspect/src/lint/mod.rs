//! Checks of a scene that need no rendering. `docs/lint.md` says what each takes for a defect.

mod attributes;
mod body;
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
use pathscope_observe::{Finding, Severity, Summary, rounded};
use pathscope_render::survey::check_description;
use rayon::prelude::*;

use world::World;

/// A finding names at most this many primitives: those with the lowest indices.
const MOST_PRIMITIVES: usize = 32;

/// One of the checks of [`lint`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lint {
    /// The `detector` of its findings.
    pub name: &'static str,
    /// The worst that it gives. Where the picture is unharmed, it gives advice.
    pub severity: Severity,
    /// What it finds, in one line.
    pub description: &'static str,
}

macro_rules! checks {
    ($($constant:ident = $name:literal, $severity:ident, $description:literal;)*) => {
        $(const $constant: Lint =
            Lint { name: $name, severity: Severity::$severity, description: $description };)*

        /// All checks of [`lint`].
        pub const CHECKS: &[Lint] = &[$($constant),*];
    };
}

checks! {
    OPEN_SOLID = "open-solid", Defect, "glass or the boundary of a medium has a hole";
    INVERTED = "inverted", Defect, "a closed surface faces inwards, and is no room or bubble";
    MIXED_WINDING = "mixed-winding", Defect, "some triangles face the other way than their neighbours";
    COINCIDENT = "coincident", Defect, "two surfaces lie in one place, so rounding picks the one that is hit";
    DEGENERATE = "degenerate", Defect, "triangles have no area";
    ALBEDO = "albedo", Defect, "a material or a medium scatters more light than it receives";
    MISSING_ATTRIBUTE = "missing-attribute", Defect, "a material reads UVs, colours or alpha that are not there";
    UNUSED_PARAMETER = "unused-parameter", Defect, "a parameter, material, texture, medium or -D is never used";
    UNSET_PARAMETER = "unset-parameter", Advice, "something that matters silently took a default";
}

impl Lint {
    /// `cause` names no object and no number, so that findings can be grouped by it.
    fn finding(
        &self,
        severity: Severity,
        object: Option<&str>,
        what: &str,
        cause: &str,
    ) -> Finding {
        let message = format!("{what}. Likely cause: {cause}.");
        let mut finding = Finding::new(self.name, severity, object, message);
        (finding.count, finding.is_aggregate) = (1, true);
        finding
    }
}

/// Names and counts the triangles of a finding.
fn on_triangles(mut finding: Finding, mut triangles: Vec<u32>) -> Finding {
    triangles.sort_unstable();
    triangles.dedup();
    finding.count = triangles.len() as u64;
    finding.primitives = triangles.into_iter().take(MOST_PRIMITIVES).collect();
    finding
}

fn defect_if(is_harmful: bool) -> Severity {
    if is_harmful { Severity::Defect } else { Severity::Advice }
}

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

/// A point as findings give it.
fn position(point: glam::DVec3) -> String {
    let [x, y, z] = point.to_array().map(|part| rounded(part, 6));
    format!("({x}, {y}, {z})")
}
