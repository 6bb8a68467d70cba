//! What may be wrong with a picture, before anything is tried.

mod dark;
mod known;
mod missing;
mod normals;
mod surroundings;

use pathscope_events::{LightId, MediumId, ObjectId};
use pathscope_observe::{CauseCode, Summary};
use pathscope_render::Film;

use super::case::View;
use super::sight::Sight;
use super::survey::Survey;
pub(super) use dark::is_veiled;
pub(super) use known::{CROSSING_DETECTORS, is_crossing};
pub(super) use normals::{has_srgb_normal_map, is_on_terminator};

/// Fewer of the survey's pixels than this make no symptom.
pub(super) const FEWEST_PIXELS: usize = 4;
/// Of each kind only the largest are taken, since the budget bears few trials.
const MOST_OF_A_KIND: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// The camera should start in this medium.
    WrongMedium(Option<MediumId>),
    /// A clipping plane takes something away.
    Clipped,
    /// Every ray goes through the object.
    Transparent,
    /// Its shading normals lean far from its faces.
    Leaning,
    /// The pixels are black or nearly so.
    Dark,
    /// Next to nothing gets through a medium.
    Murky,
    /// A light adds nothing that can be seen.
    DeadLight(LightId),
    /// Glass keeps this light from the pixels.
    BehindGlass(LightId),
    /// The object refracts as if it were not in this one.
    WrongIndex(ObjectId),
    /// Its faces lie on this one's, which is larger.
    Coincident(ObjectId),
    /// `lint` finds another defect in it.
    Linted,
    /// The depth limit cuts off much of the pixels' throughput.
    Truncated,
    /// Its shading normals face a light that its triangles do not.
    Terminator,
    /// It is inside another object.
    Buried,
    /// Paths are on the wrong side of its surface.
    Faulty,
}

#[derive(Clone, Debug)]
pub(super) struct Symptom {
    pub kind: Kind,
    pub object: Option<ObjectId>,
    /// Places in the survey.
    pub pixels: Vec<usize>,
    /// What was seen, in whole sentences.
    pub text: String,
    /// The names of its object or its light, and of any other that takes part.
    pub names: Vec<String>,
    /// Whether it is worth a finding even if no cause is found.
    pub is_certain: bool,
    /// What `lint`, or a replay, has for its cause: the detector, the code and the words.
    pub known: Option<(&'static str, CauseCode, String)>,
}

/// Each cause comes before the symptoms that it can bring about.
const FINDERS: [fn(&View<'_>) -> Vec<Symptom>; 12] = [
    surroundings::camera,
    missing::clipped,
    missing::transparent,
    normals::leaning,
    dark::black,
    dark::murky,
    dark::dead_lights,
    dark::behind_glass,
    known::linted,
    surroundings::glass,
    dark::truncated,
    normals::terminator,
];

pub(super) fn in_survey(view: &View<'_>) -> Vec<Symptom> {
    FINDERS.iter().flat_map(|find| largest(find(view), view)).collect()
}

/// Those that only a check of every sample shows.
pub(super) fn in_findings(summary: &Summary, view: &View<'_>) -> Vec<Symptom> {
    [known::faulty, known::buried]
        .iter()
        .flat_map(|find| largest(find(summary, view), view))
        .collect()
}

fn largest(mut symptoms: Vec<Symptom>, view: &View<'_>) -> Vec<Symptom> {
    symptoms.retain(|it| it.pixels.len() >= FEWEST_PIXELS);
    symptoms.sort_by_key(|it| std::cmp::Reverse(it.pixels.len()));
    symptoms.truncate(MOST_OF_A_KIND);
    for symptom in &mut symptoms {
        symptom.names.extend(symptom.object.map(|object| view.name(object).into()));
    }
    symptoms
}

impl Symptom {
    pub fn new(kind: Kind, object: Option<ObjectId>, pixels: Vec<usize>, text: String) -> Self {
        Self { kind, object, pixels, text, names: Vec::new(), is_certain: true, known: None }
    }

    /// The detector whose finding it is.
    pub fn detector(&self) -> &'static str {
        match self.kind {
            Kind::Dark | Kind::Murky | Kind::BehindGlass(_) => "why-black",
            Kind::Clipped | Kind::Transparent | Kind::Buried | Kind::DeadLight(_) => "unseen",
            Kind::Leaning | Kind::Terminator => "shading-normal",
            Kind::Truncated => "max-depth",
            Kind::WrongMedium(_) | Kind::WrongIndex(_) => super::SURROUNDINGS,
            Kind::Coincident(_) | Kind::Linted | Kind::Faulty => {
                self.known.as_ref().map_or("parity", |it| it.0)
            }
        }
    }

    pub fn is_about(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    /// Whether its pixels are those that show it, and not merely where to look.
    pub fn counts_pixels(&self) -> bool {
        !matches!(self.kind, Kind::DeadLight(_) | Kind::Buried | Kind::Coincident(_))
    }

    /// Whether what was seen names its cause, even if the cure changes too little to be measured.
    pub fn is_its_own_proof(&self) -> bool {
        use Kind::{Buried, Coincident, Linted, Transparent, WrongIndex, WrongMedium};
        matches!(
            self.kind,
            WrongMedium(_) | WrongIndex(_) | Transparent | Coincident(_) | Linted | Buried
        )
    }

    /// Whether its paths must be held to the detectors of crossings.
    pub fn needs_check(&self) -> bool {
        self.kind == Kind::Faulty
    }

    pub fn shows_in(&self, checked: &[Sight]) -> bool {
        let faults = checked.iter().flat_map(|sight| &sight.faults);
        faults.filter(|name| self.is_about(name)).count() >= 2 * FEWEST_PIXELS
    }

    /// Whether it is worth asking if the cure of an earlier symptom, which blames this, cures it too.
    /// Some are measured by any change of their pixels, which says nothing about another's cure.
    pub fn may_follow_from(&self, earlier: &Self, blamed: Option<&str>) -> bool {
        let is_related =
            || earlier.names.iter().map(String::as_str).chain(blamed).any(|it| self.is_about(it));
        match self.kind {
            Kind::WrongMedium(_) | Kind::Linted | Kind::WrongIndex(_) | Kind::Faulty => {
                is_related()
            }
            Kind::DeadLight(_) if matches!(earlier.kind, Kind::DeadLight(_)) => false,
            _ => true,
        }
    }

    /// A survey has few samples, so a dim place may be black in it by chance.
    pub fn is_borne_out_by(&self, film: &Film, survey: &Survey) -> bool {
        let is_dark = |&&index: &&usize| {
            let value = film.pixel(survey.pixels[index]).unwrap_or_default().max_element();
            value <= 3.0 * survey.black || survey.sights[index].is_dull()
        };
        self.kind != Kind::Dark
            || 3 * self.pixels.iter().filter(is_dark).count() >= self.pixels.len()
    }
}

/// The survey's pixels by the object that each is given to, if any.
fn by_object(
    view: &View<'_>,
    object: impl Fn(&Sight) -> Option<ObjectId>,
) -> Vec<(ObjectId, Vec<usize>)> {
    let mut groups = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (index, sight) in view.frame.sights.iter().enumerate() {
        object(sight).into_iter().for_each(|object| groups.entry(object).or_default().push(index));
    }
    groups.into_iter().collect()
}
