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
        description: "Finds where a NaN or an infinity first enters a path. It also fires on a negative \
            weight, pdf or radiance, on light carried with pdf 0, and on a direction that is not \
            of unit length. The pdf of a mirror or a point light, and the distance of a miss, \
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
        description: "Finds shadow acne: a ray hits the surface that it starts on, within rounding \
            distance. Corners, contact points and thin shells do not count.",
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
        description: "Finds glass that a path enters or leaves without noticing: it hits the back of a \
            solid that it never entered, or the front of one that it is in, or escapes while \
            inside. It names the triangles. Sheets and a camera inside do not count.",
        rules: &[each("crossings", &["objects.solid", OBJECT, SIDE, CROSSING])],
        derails: true,
        make: Some(|_| Arc::new(parity::Parity::default())),
        ..DEFECT
    },
    DetectorInfo {
        name: "medium-state",
        causes: &[NOT_SWITCHED, COLLISION_AT_BOUNDARY, FLIPPED, HOLE, COINCIDENT, MISSED_HIT, ACNE],
        description: "Finds paths and shadow rays that are in the wrong medium: they take it with them out \
            of its object, or cross its boundary without changing medium. Global fog, objects in \
            a medium and nested media do not count.",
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
        description: "Finds rays that got through an opaque surface: a closed opaque object is hit from \
            inside, or a reflection goes below its own surface. With =OBJECT, any hit on that \
            object's back. A room seen from inside, open sheets and solids that overlap do not \
            count.",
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
        description: "Finds where light gets into a scene that should be closed. It names the nearest open \
            edge and its object, and the share of the light that enters there.",
        rules: &[each("escapes", &[])],
        make: Some(|_| Arc::new(leak::Leak::default())),
        ..DEFECT
    },
    DetectorInfo {
        name: "throughput",
        causes: &[ROULETTE_WEIGHT, ROULETTE_RATE],
        description: "Checks a path's arithmetic: each throughput must be the product of the weights \
            before it, the contributions must add up to the sample, and Russian roulette must \
            spare paths at the rate that it claims.",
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
        description: "Checks that pdfs and MIS weights agree with each other: a sampled direction must get \
            the same pdf when it is evaluated, diffuse scatters must have the density that they \
            claim, and the MIS weights of one path must add up to 1. Lobes that are nearly \
            mirrors do not count.",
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
        description: "Finds objects that give back more light than they receive: the mean weight of their \
            scatters exceeds 1, by 0.1% and by five standard errors. Single weights above 1 and \
            refraction's eta squared do not count.",
        rules: &[rate("mean weights", &["scatter.weight", "surface_hit.object|medium_hit.medium"])],
        reads_costly_fields: true,
        make: Some(|setup| Arc::new(energy::Energy::new(setup.header))),
        ..DEFECT
    },
    DetectorInfo {
        name: "sampler",
        causes: &[SHARED_SEED, CONSTANT_RANDOM],
        description: "Finds broken random numbers: different samples draw the same ones, or one of them is \
            constant. Low-discrepancy points do not count.",
        rules: &[rate("random numbers", &["new.random|scatter.random"])],
        make: Some(|_| Arc::new(sampler::RandomNumbers::default())),
        ..DEFECT
    },
    DetectorInfo {
        name: "estimators",
        causes: &[MIS_WEIGHTS],
        when: When::Asked,
        description: "Renders three more times, by light sampling alone, by scattering alone and by MIS, \
            and fires if they disagree beyond their noise on the light that all three can find. \
            With too much noise it says that it cannot tell.",
        ..DEFECT
    },
    DetectorInfo {
        name: "intersection",
        causes: &[MISSED_HIT],
        when: When::Asked,
        description: "Traces some of the rays again by brute force in f64, and fires if that finds a \
            nearer hit than the BVH did. Ties on edges do not count.",
        ..DEFECT
    },
    DetectorInfo {
        name: "firefly",
        causes: &[RARE_PATH],
        description: "Finds single bright samples, and says which way their light took and what made it \
            strong. Such a sample is over 25% of its pixel and 50 times the mean of the pixels \
            around it.",
        rules: &[rate("heavy samples", &[LIGHT])],
        make: Some(|_| Arc::new(firefly::Firefly::default())),
        ..ADVICE
    },
    DetectorInfo {
        name: "why-black",
        causes: &[FLIPPED, FACING_AWAY, UNLIT, BLACK, DEPTH_TOO_LOW, BLOCKED, THROUGH_GLASS],
        description: "Says why a region is black, if 90% of its paths are dark for one reason: the back of \
            a one-sided surface or lamp, zero albedo, the depth limit, or one object that blocks \
            the light.",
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
        description: "Finds objects that no path touched and lights that lit nothing, and says why: \
            enclosed by what, hidden behind what, out of view, or smaller than a pixel.",
        rules: &[rate("objects", &["objects.name", OBJECT])],
        make: Some(|_| Arc::new(unseen::Unseen::default())),
        ..ADVICE
    },
    DetectorInfo {
        name: "shading-normal",
        causes: &[SMOOTHED, FLIPPED],
        description: "Finds normals that are bent too far: in over 1% of an object's hits, the ray comes \
            from in front by the shading normal and from behind by the geometric one, or the \
            other way round.",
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
        description: "Finds a depth limit that darkens the picture: it cuts off 1% of the camera's \
            throughput, or one path in a thousand that still has half of its own.",
        rules: &[rate("cut paths", &["bounce.throughput"])],
        make: Some(|_| Arc::new(max_depth::MaxDepth::default())),
        ..ADVICE
    },
];
