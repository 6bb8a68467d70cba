//! The table of experiments. Each looks at a symptom, and may propose a cause with the definitions
//! that would cure it. None knows of another.

mod camera;
mod geometry;
mod lights;
mod materials;
mod media;
mod normals;
mod shadows;

use pathscope_import::definition::Definition;
use pathscope_observe::CauseCode;

use super::case::Case;

/// The first whose cure helps is the cause. So one that explains more comes before one that would
/// merely hide the symptom: a camera in a crate before the crate's normals, and a sky last of all.
const EXPERIMENTS: &[fn(&Case<'_>) -> Option<Proposal>] = &[
    camera::in_medium,
    camera::clipped,
    camera::inside_solid,
    geometry::coincident,
    geometry::hole,
    geometry::buried,
    normals::map_encoding,
    normals::smoothed,
    normals::flipped,
    materials::transparent,
    materials::black,
    materials::nested_index,
    lights::depth_too_low,
    media::too_dense,
    shadows::through_glass,
    lights::facing_away,
    shadows::buried_light,
    lights::too_dim,
    shadows::wrong_side,
    shadows::blocked,
    lights::needs_roughness,
    lights::nothing_to_reflect,
    normals::terminator,
    lights::unlit,
    known,
];

/// A possible cause.
#[derive(Clone)]
pub(super) struct Proposal {
    pub code: &'static str,
    /// With no capital and no full stop.
    pub cause: String,
    /// The object or the light to name, if not the symptom's.
    pub blamed: Option<String>,
    /// From the smallest change. With none it can only be a guess.
    pub cures: Vec<Cure>,
    /// The share of the symptom's pixels that a cure must help.
    pub least: f64,
}

#[derive(Clone)]
pub(super) struct Cure {
    /// The start of a sentence that ends in its effect, such as "Flipping it".
    pub action: String,
    pub fix: Vec<Definition>,
}

pub(super) fn propose(case: &Case<'_>) -> Vec<Proposal> {
    EXPERIMENTS.iter().filter_map(|experiment| experiment(case)).collect()
}

impl Proposal {
    fn new(code: CauseCode, cause: impl Into<String>) -> Self {
        Self { code: code.code, cause: cause.into(), blamed: None, cures: Vec::new(), least: 0.5 }
    }

    fn blaming(self, name: &str) -> Self {
        Self { blamed: Some(name.into()), ..self }
    }

    fn cured_by(mut self, action: impl Into<String>, fix: impl Into<Vec<Definition>>) -> Self {
        self.cures.push(Cure { action: action.into(), fix: fix.into() });
        self
    }

    /// For a cure that need not reach most of the pixels, as a narrow beam does not.
    fn helping(self, least: f64) -> Self {
        Self { least, ..self }
    }
}

fn define(key: &str, value: impl ToString) -> Definition {
    (key.into(), value.to_string())
}

/// What `lint` or a replay says, where there is nothing to try.
fn known(case: &Case<'_>) -> Option<Proposal> {
    let (_, code, cause) = case.symptom.known.as_ref()?;
    Some(Proposal::new(*code, cause))
}

impl Case<'_> {
    /// The symptom's own proposal, if its cause is known to have this code.
    fn known_as(&self, code: CauseCode) -> Option<Proposal> {
        known(self).filter(|it| it.code == code.code)
    }
}
