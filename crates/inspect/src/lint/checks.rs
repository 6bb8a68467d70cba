//! The list of the checks, and how they word a finding.

use pathscope_observe::{CauseCode, Finding, Message, Severity, Why, causes, rounded};

/// A finding names at most this many primitives: those with the lowest indices.
const MOST_PRIMITIVES: usize = 32;

/// One of the checks of [`lint`](super::lint).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lint {
    /// The `detector` of its findings.
    pub name: &'static str,
    /// The worst that it gives. Where the picture is unharmed, it gives advice.
    pub severity: Severity,
    /// What it finds, in one line.
    pub description: &'static str,
    /// The causes that its findings can have.
    pub causes: &'static [CauseCode],
}

macro_rules! checks {
    ($($constant:ident = $name:literal, $severity:ident, [$($cause:ident),*], $description:literal;)*) => {
        $(pub(super) const $constant: Lint =
            Lint {
            name: $name,
            severity: Severity::$severity,
            description: $description,
            causes: &[$(causes::$cause),*],
        };)*

        /// All checks of [`lint`](super::lint).
        pub const CHECKS: &[Lint] = &[$($constant),*];
    };
}

checks! {
    OPEN_SOLID = "open-solid", Defect, [HOLE, OPEN_SHEET],
        "glass or the boundary of a medium has a hole";
    THIN_SOLID = "thin-solid", Advice, [THIN_WALLED],
        "closed glass is thin-walled, so it does not refract";
    INVERTED = "inverted", Defect, [FLIPPED],
        "a closed surface faces inwards, and is no room or bubble";
    MIXED_WINDING = "mixed-winding", Defect, [FLIPPED],
        "some triangles face the other way than their neighbours";
    COINCIDENT = "coincident", Defect, [COINCIDENT],
        "two surfaces lie in one place, so rounding picks the one that is hit";
    DEGENERATE = "degenerate", Defect, [DEGENERATE],
        "triangles have no area";
    ALBEDO = "albedo", Defect, [ALBEDO, MEDIUM_ALBEDO],
        "a material or a medium scatters more light than it receives";
    MISSING_ATTRIBUTE = "missing-attribute", Defect, [MISSING_ATTRIBUTE, MISSING_ALPHA],
        "a material reads UVs, colours or alpha that are not there";
    UNUSED_PARAMETER = "unused-parameter", Defect, [UNUSED_PARAMETER, MEDIUM_IGNORED],
        "a parameter, material, texture, medium or -D is never used";
    UNSET_PARAMETER = "unset-parameter", Advice, [UNSET_PARAMETER],
        "something that matters silently took a default";
}

impl Lint {
    pub(super) fn finding(
        &self,
        severity: Severity,
        object: Option<&str>,
        what: &str,
        why: Why,
    ) -> Finding {
        let message = Message::new(format_args!("{what}."), why);
        let mut finding = Finding::new(self.name, severity, object, message);
        (finding.count, finding.is_aggregate) = (1, true);
        finding
    }
}

/// Names and counts the triangles of a finding.
pub(super) fn on_triangles(mut finding: Finding, mut triangles: Vec<u32>) -> Finding {
    triangles.sort_unstable();
    triangles.dedup();
    finding.count = triangles.len() as u64;
    finding.primitives = triangles.into_iter().take(MOST_PRIMITIVES).collect();
    finding
}

pub(super) fn defect_if(is_harmful: bool) -> Severity {
    if is_harmful { Severity::Defect } else { Severity::Advice }
}

/// A point as findings give it.
pub(super) fn position(point: glam::DVec3) -> String {
    let [x, y, z] = point.to_array().map(|part| rounded(part, 6));
    format!("({x}, {y}, {z})")
}
