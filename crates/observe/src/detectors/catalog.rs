//! The list of the built-in detectors.

use std::sync::Arc;

use super::{
    energy, firefly, go_through, invalid_number, leak, max_depth, medium_state, parity, pdf,
    sampler, self_hit, shading_normal, throughput, unseen, why_black,
};
use crate::cause::CauseCode;
use crate::causes::*;
use crate::detector::{AnyDetector, DetectorSetup};
use crate::finding::Severity;

/// A built-in detector.
#[non_exhaustive]
pub struct DetectorInfo {
    /// Its name in reports and on the command line.
    pub name: &'static str,
    /// How bad its findings are.
    pub severity: Severity,
    /// When it runs without being named.
    pub when: When,
    /// What it fires on, and what it does not.
    pub description: &'static str,
    /// The causes that its findings can have.
    pub causes: &'static [CauseCode],
    /// What each of its rules needs of a recording.
    pub rules: &'static [Needs],
    pub(crate) derails: bool,
    pub(crate) reads_costly_fields: bool,
    /// There is none for a detector that needs the scene itself.
    pub(crate) make: Option<Make>,
}

type Make = fn(&DetectorSetup<'_>) -> Arc<dyn AnyDetector>;

/// When a detector runs without being named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    /// In every check.
    Always,
    /// In every check of a whole frame.
    WholeFrame,
    /// When the scene is said to be sealed.
    Sealed,
    /// Never.
    Asked,
}

/// What one rule of a detector needs.
#[derive(Clone, Copy, Debug)]
pub struct Needs {
    /// What the rule checks.
    pub rule: &'static str,
    /// Each is `event.field`, where `scatter` stands for any of the four and `objects` for the
    /// header's. Of several with `|` between them, one is enough.
    pub fields: &'static [&'static str],
    /// Whether it judges rates, which a filtered recording does not have.
    pub all_paths: bool,
    /// Whether it stays off when the detector is set to watch named objects alone.
    pub only_unnamed: bool,
}

const fn each(rule: &'static str, fields: &'static [&'static str]) -> Needs {
    Needs { rule, fields, all_paths: false, only_unnamed: false }
}

const fn unnamed(rule: &'static str, fields: &'static [&'static str]) -> Needs {
    Needs { only_unnamed: true, ..each(rule, fields) }
}

const fn rate(rule: &'static str, fields: &'static [&'static str]) -> Needs {
    Needs { all_paths: true, ..each(rule, fields) }
}

const DEFECT: DetectorInfo = DetectorInfo {
    name: "",
    severity: Severity::Defect,
    when: When::Always,
    description: "",
    causes: &[],
    rules: &[],
    derails: false,
    reads_costly_fields: false,
    make: None,
};
const ADVICE: DetectorInfo = DetectorInfo { severity: Severity::Advice, ..DEFECT };

const OBJECT: &str = "surface_hit.object";
const SIDE: &str = "surface_hit.front_face";
const CROSSING: &str = "scatter.refracted|surface_hit.normal";
const LIGHT: &str = "terminal.radiance|contribution.radiance";

/// Every built-in detector. Of two that fire on one event, the earlier is nearer the cause.
pub static CATALOG: &[DetectorInfo] = &[
    DetectorInfo {
        name: "invalid-number",
        causes: &[
            NOT_FINITE,
            NEGATIVE,
            SCATTER_PDF,
            LIGHT_PDF,
            CAMERA_NOT_UNIT,
            SCATTER_NOT_UNIT,
            REFRACTION_NOT_UNIT,
            LIGHT_NOT_UNIT,
        ],
        description: "The first NaN or infinite field of a path; a negative weight, pdf or radiance; light \
            carried with pdf 0; a direction that is not of unit length. Delta pdfs and the distance of a miss \
            may be infinite.",
        rules: &[each(
            "numbers",
            &["new.direction|bounce.throughput|surface_hit.position|scatter.direction|\
            scatter.weight|scatter.pdf|contribution.radiance|terminal.radiance"],
        )],
        derails: true,
        make: Some(|_| Arc::new(invalid_number::InvalidNumber)),
        ..DEFECT
    },
    DetectorInfo {
        name: "self-hit",
        causes: &[ACNE],
        description: "A ray hits the primitive that it left, or a neighbour in the same plane, within rounding \
            distance: shadow acne. Corners, contact points, chords and thin shells do not count.",
        rules: &[each(
            "near hits",
            &[OBJECT, SIDE, CROSSING, "surface_hit.t|surface_hit.position"],
        )],
        derails: true,
        make: Some(|_| Arc::new(self_hit::SelfHit)),
        ..DEFECT
    },
    DetectorInfo {
        name: "parity",
        causes: &[FLIPPED, HOLE, COINCIDENT, MISSED_HIT, ACNE, COLLISION_AT_BOUNDARY],
        description: "The side on which a refractive solid is hit contradicts the path's own crossings, or the \
            path escapes while inside. It names the triangles. Sheets and a camera inside do not count.",
        rules: &[each("crossings", &["objects.solid", OBJECT, SIDE, CROSSING])],
        derails: true,
        make: Some(|_| Arc::new(parity::Parity::default())),
        ..DEFECT
    },
    DetectorInfo {
        name: "medium-state",
        causes: &[NOT_SWITCHED, COLLISION_AT_BOUNDARY, FLIPPED, HOLE, COINCIDENT, MISSED_HIT, ACNE],
        description: "A path or a shadow ray is in a medium where that medium cannot be, or crosses its \
            boundary without changing medium. Global fog, objects in a medium and nested media do not count.",
        rules: &[
            each("crossings", &["bounce.medium", "surface_hit.front_face|boundary.front_face"]),
            each(
                "paths that get out",
                &["bounce.medium|medium_hit.medium", "objects.medium|objects.closed"],
            ),
            each("shadow rays", &["light_sample.end_medium", "objects.medium|objects.closed"]),
        ],
        derails: true,
        make: Some(|setup| Arc::new(medium_state::MediumState::new(setup))),
        ..DEFECT
    },
    DetectorInfo {
        name: "go-through",
        causes: &[BELOW_SURFACE, COINCIDENT, MISSED_HIT, ACNE, COLLISION_AT_BOUNDARY],
        description: "A closed opaque object is hit from inside, or a reflection leaves through its own \
            surface. With =OBJECT, any hit on that object's back. A room seen from inside, open sheets and \
            solids that overlap do not count.",
        rules: &[
            each("hits from inside", &[OBJECT, SIDE]),
            unnamed("objects that are not named", &["objects.opaque", "objects.closed"]),
            unnamed(
                "reflections",
                &[SIDE, "surface_hit.normal", "scatter.direction", "scatter.refracted"],
            ),
        ],
        derails: true,
        make: Some(|setup| Arc::new(go_through::GoThrough::new(setup))),
        ..DEFECT
    },
    DetectorInfo {
        name: "leak",
        causes: &[HOLE, MISSED_HIT],
        when: When::Sealed,
        description: "A path leaves a scene that is said to be sealed. It names the nearest open edge and its \
            object, and the share of the light that enters there.",
        rules: &[each("escapes", &[])],
        make: Some(|_| Arc::new(leak::Leak::default())),
        ..DEFECT
    },
    DetectorInfo {
        name: "throughput",
        causes: &[ROULETTE_WEIGHT, ROULETTE_RATE],
        description: "A throughput is not the product of the factors before it, the contributions do not add up \
            to the sample, or roulette survives at another rate than it claims.",
        rules: &[
            each("the ledger", &["bounce.throughput", "scatter.weight"]),
            each("the sum", &["contribution.radiance", "terminal.radiance"]),
            rate("the rate of roulette", &["roulette.survival", "terminal.survival"]),
        ],
        make: Some(|_| Arc::new(throughput::Throughput::default())),
        ..DEFECT
    },
    DetectorInfo {
        name: "pdf",
        causes: &[SCATTER_PDF, MIS_WEIGHTS, MIS_DELTA],
        description: "Sampled and evaluated pdfs differ, the pdf of diffuse scatters is not the density that \
            they have, the MIS weights of one path do not add up to 1, or a delta light has another weight than \
            1. Lobes that are nearly delta do not count.",
        rules: &[
            each("sampled against evaluated", &["scatter.pdf", "scatter.evaluated_pdf"]),
            rate(
                "diffuse pdfs",
                &[
                    "scatter.pdf",
                    "scatter.direction",
                    "surface_hit.normal|surface_hit.shading_normal",
                ],
            ),
            each("MIS weights", &["contribution.mis_weight", "contribution.other_mis_weight"]),
            each("delta lights", &["contribution.mis_weight", "contribution.via"]),
        ],
        reads_costly_fields: true,
        make: Some(|_| Arc::new(pdf::Pdf::default())),
        ..DEFECT
    },
    DetectorInfo {
        name: "energy",
        causes: &[ALBEDO, GAINS_ENERGY, MEDIUM_ALBEDO],
        description: "An object's mean scatter weight exceeds 1 by five standard errors and by 0.1%. Single \
            weights above 1 and refraction's eta squared do not count.",
        rules: &[rate("mean weights", &["scatter.weight", "surface_hit.object|medium_hit.medium"])],
        reads_costly_fields: true,
        make: Some(|_| Arc::new(energy::Energy::default())),
        ..DEFECT
    },
    DetectorInfo {
        name: "sampler",
        causes: &[SHARED_SEED, CONSTANT_RANDOM],
        description: "Different samples draw the same random numbers, or one of the numbers is constant. \
            Low-discrepancy points do not count.",
        rules: &[rate("random numbers", &["new.random|scatter.random"])],
        make: Some(|_| Arc::new(sampler::RandomNumbers::default())),
        ..DEFECT
    },
    DetectorInfo {
        name: "estimators",
        causes: &[MIS_WEIGHTS],
        when: When::Asked,
        description: "Renders by light sampling alone, by scattering alone and by MIS disagree beyond their \
            noise, on the paths that all can reach. It renders three more times, and may be inconclusive.",
        ..DEFECT
    },
    DetectorInfo {
        name: "intersection",
        causes: &[MISSED_HIT],
        when: When::Asked,
        description: "Brute force in f64 finds a nearer hit than the tree did, on a subset of the rays. Ties on \
            edges do not count.",
        ..DEFECT
    },
    DetectorInfo {
        name: "firefly",
        causes: &[RARE_PATH],
        description: "One sample is over 25% of its pixel and 50 times the mean of the pixels around it. It gives \
            the path's class and its largest factor.",
        rules: &[rate("heavy samples", &[LIGHT])],
        make: Some(|_| Arc::new(firefly::Firefly::default())),
        ..ADVICE
    },
    DetectorInfo {
        name: "why-black",
        causes: &[FLIPPED, FACING_AWAY, UNLIT, BLACK, DEPTH_TOO_LOW, BLOCKED, THROUGH_GLASS],
        description: "90% of a black region's paths share a fate: the back of a one-sided surface or lamp, zero \
            albedo, the depth limit, or one blocker.",
        rules: &[rate("black regions", &[LIGHT, OBJECT, SIDE])],
        reads_costly_fields: true,
        make: Some(|_| Arc::new(why_black::WhyBlack::default())),
        ..ADVICE
    },
    DetectorInfo {
        name: "unseen",
        causes: &[
            BURIED,
            HIDDEN,
            OUT_OF_VIEW,
            TOO_SMALL,
            DEGENERATE,
            BLOCKED,
            FACING_AWAY,
            TOO_DENSE,
        ],
        when: When::WholeFrame,
        description: "No path touched an object, or a light lit nothing. It says why: enclosed by what, hidden \
            behind what, out of view, or under a pixel.",
        rules: &[rate("objects", &["objects.name", OBJECT])],
        make: Some(|_| Arc::new(unseen::Unseen::default())),
        ..ADVICE
    },
    DetectorInfo {
        name: "shading-normal",
        causes: &[SMOOTHED, FLIPPED],
        description: "The shading normal and the geometric one disagree about the side in over 1% of an \
            object's hits.",
        rules: &[rate(
            "sides",
            &[
                "surface_hit.normal",
                "surface_hit.shading_normal",
                "new.direction|scatter.direction",
            ],
        )],
        make: Some(|_| Arc::new(shading_normal::ShadingNormal::default())),
        ..ADVICE
    },
    DetectorInfo {
        name: "max-depth",
        causes: &[DEPTH_TOO_LOW],
        description: "The depth limit cuts off 1% of the camera's throughput, or one path in a thousand that \
            still has half of its own.",
        rules: &[rate("cut paths", &["bounce.throughput"])],
        make: Some(|_| Arc::new(max_depth::MaxDepth::default())),
        ..ADVICE
    },
];
