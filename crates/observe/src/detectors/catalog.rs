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
use crate::laws;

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
    /// Whether a scene gets it only on request, since its bugs are those of other renderers.
    #[doc(hidden)]
    pub is_for_recordings: bool,
    /// Whether it is a law of physics, and so judges a sample of the paths.
    pub(crate) is_law: bool,
    /// The detectors whose defects can make it fire too.
    pub(crate) rests_on: &'static [&'static str],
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
    is_for_recordings: false,
    is_law: false,
    rests_on: &[],
    derails: false,
    reads_costly_fields: false,
    make: None,
};
const ADVICE: DetectorInfo = DetectorInfo { severity: Severity::Advice, ..DEFECT };
const LAW: DetectorInfo =
    DetectorInfo { is_law: true, is_for_recordings: true, reads_costly_fields: true, ..DEFECT };

const OBJECT: &str = "surface_hit.object";
const SIDE: &str = "surface_hit.front_face";
const CROSSING: &str = "scatter.refracted|surface_hit.normal";
const LIGHT: &str = "terminal.radiance|contribution.radiance";
const POSITION: &str = "surface_hit.position";
const NORMAL: &str = "surface_hit.normal|surface_hit.shading_normal";
const DIRECTION: &str = "scatter.direction";
const WEIGHT: &str = "scatter.weight";
const ALBEDO_FIELD: &str = "surface_hit.albedo";
const CONTRIBUTION: &str = "contribution.radiance";
const SHADOW_RAY: &str = "light_sample.direction|light_sample.position";
const LIGHT_DENSITY: &str = "light_sample.light_pdf|contribution.light_pdf";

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
            NORMAL_NOT_UNIT,
            SCATTER_BELOW,
            SCATTER_NOT_UNIT,
            REFRACTION_NOT_UNIT,
            LIGHT_NOT_UNIT,
        ],
        description: "Finds where a NaN or an infinity first enters a path. It also fires on a negative \
            weight, pdf or radiance, on light carried with pdf 0, and on a direction or a \
            normal that is not of unit length. The pdf of a mirror or a point light, and the distance of a miss, \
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
        rests_on: &["hits", "snell"],
        derails: true,
        make: Some(|_| Arc::new(self_hit::SelfHit::default())),
        ..DEFECT
    },
    DetectorInfo {
        name: "parity",
        causes: &[FLIPPED, HOLE, COINCIDENT, MISSED_HIT, ACNE, COLLISION_AT_BOUNDARY],
        description: "Finds glass that a path enters or leaves without noticing: it hits the back of a \
            solid that it never entered, or the front of one that it is in, or escapes while \
            inside. It names the triangles. Sheets and a camera inside do not count.",
        rules: &[each("crossings", &["objects.solid", OBJECT, SIDE, CROSSING])],
        rests_on: &["geometry", "hits", "snell", "media"],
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
        causes: &[
            BELOW_SURFACE,
            SCATTER_BELOW,
            NOT_TURNED,
            COINCIDENT,
            MISSED_HIT,
            ACNE,
            COLLISION_AT_BOUNDARY,
        ],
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
        rests_on: &["geometry", "hits", "snell", "media"],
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
        causes: &[ROULETTE_WEIGHT, ROULETTE_RATE, SCATTER_WEIGHT, FILM_CLAMP],
        description: "Checks a path's arithmetic: each throughput must be the product of the weights \
            before it, the contributions must add up to the sample, and Russian roulette must \
            spare paths at the rate that it claims.",
        rules: &[
            each("the ledger", &["bounce.throughput", "scatter.weight"]),
            each("the sum", &["contribution.radiance", "terminal.radiance"]),
            rate("the rate of roulette", &["roulette.survival", "terminal.survival"]),
        ],
        rests_on: &["sampler", "correlation"],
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
        rests_on: &["invalid-number", "sampler", "correlation", "hits", "directions"],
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
        rests_on: &["hits", "directions", "lambert", "snell", "fresnel"],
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
        name: "correlation",
        causes: &[REUSED_RANDOM, SHARED_SEED, BIASED_RANDOM],
        description: "Finds random numbers that are used twice: in two dimensions, in two bounces, or in \
            all samples of a pixel. It also fires on numbers that are not uniform. With no \
            numbers, it goes by the directions of diffuse scatters.",
        rules: &[rate("reused numbers", &["new.random|scatter.random|scatter.direction"])],
        rests_on: &["invalid-number", "self-hit", "sampler"],
        make: Some(|_| laws::detector(laws::correlation::judge)),
        ..LAW
    },
    DetectorInfo {
        name: "hits",
        causes: &[
            BEHIND_ORIGIN,
            MEDIUM_OFF_RAY,
            OFF_RAY,
            FLIPPED,
            NOT_PERPENDICULAR,
            MISSED_HIT,
            MISSED_IN_MEDIUM,
            MISSED_BLOCKER,
        ],
        description: "Finds hits that lie behind their ray or off it, and normals that are not those of \
            the plane or the sphere which an object's hits lie on. It also finds rays and shadow \
            rays that go through a closed sphere.",
        rules: &[
            rate("places of hits", &[POSITION, DIRECTION]),
            rate("normals", &[OBJECT, POSITION, NORMAL, DIRECTION]),
        ],
        rests_on: &["invalid-number", "intersection"],
        make: Some(|_| laws::detector(laws::hits::judge)),
        ..LAW
    },
    DetectorInfo {
        name: "snell",
        causes: &[INDEX_INVERTED, INDEX_NOT_SWAPPED, NOT_SNELL],
        description: "Finds glass that bends rays wrongly: no one index explains its refractions, it has \
            another on the way out, or it is thinner than the air around it. Dispersion, rough \
            glass and glass that borders on several media do not count.",
        rules: &[rate("indices", &[OBJECT, NORMAL, DIRECTION])],
        rests_on: &["hits"],
        make: Some(|_| laws::detector(laws::snell::judge)),
        ..LAW
    },
    DetectorInfo {
        name: "fresnel",
        causes: &[ETA_SQUARED, REFRACTION_WEIGHT, FRESNEL_RATE],
        description: "Finds smooth glass that reflects another share of the light than Fresnel's equations \
            or Schlick's approximation give, from either side. Any rate of choosing the \
            reflection passes if its weight makes up for it.",
        rules: &[rate("reflectance", &[OBJECT, NORMAL, DIRECTION])],
        rests_on: &[
            "directions",
            "invalid-number",
            "sampler",
            "correlation",
            "geometry",
            "hits",
            "self-hit",
            "snell",
        ],
        make: Some(|_| laws::detector(laws::fresnel::judge)),
        ..LAW
    },
    DetectorInfo {
        name: "lambert",
        causes: &[SCATTER_WEIGHT, ROULETTE_WEIGHT],
        description: "Finds diffuse weights that are not albedo x cos / (pi x pdf). Unless the header says \
            that diffuse scatters are Lambert's, it fires only on what no diffuse model does, \
            such as a missing pi or cosine.",
        rules: &[rate("diffuse weights", &[OBJECT, NORMAL, ALBEDO_FIELD, DIRECTION, WEIGHT])],
        rests_on: &["invalid-number", "hits"],
        make: Some(|_| laws::detector(laws::lambert::judge)),
        ..LAW
    },
    DetectorInfo {
        name: "directions",
        causes: &[SCATTER_WEIGHT, SCATTER_PDF, PHASE_PDF, LIGHT_PDF, MIS_MIXTURE, NOT_MIRROR],
        description: "Finds samplers whose directions do not have the pdf that they claim: diffuse and \
            glossy lobes, phase functions, and scatters that are aimed at a lamp. It counts \
            where the directions fall, so it also finds a pdf function that is wrong in the same \
            way. A mirror must reflect.",
        rules: &[
            rate("diffuse directions", &[OBJECT, NORMAL, DIRECTION, "scatter.pdf|scatter.weight"]),
            rate("glossy directions and media", &[OBJECT, NORMAL, DIRECTION, "scatter.pdf"]),
        ],
        rests_on: &["invalid-number", "sampler", "correlation", "geometry", "hits", "self-hit"],
        make: Some(|_| laws::detector(laws::directions::judge)),
        is_for_recordings: false,
        ..LAW
    },
    DetectorInfo {
        name: "media",
        causes: &[TRANSMITTANCE, PHASE_PDF, MEDIUM_OFF_RAY, NOT_SWITCHED],
        description: "Finds a medium whose segments gain light, or whose collisions fade by another law \
            than the rays that pass. It also fires on scatters that are not symmetric about the \
            ray or not divided by their pdf, and on a medium that is lost behind glass.",
        rules: &[rate("media", &["medium_hit.position", "medium_scatter.direction"])],
        rests_on: &["invalid-number", "sampler", "correlation"],
        make: Some(|_| laws::detector(laws::media::judge)),
        ..LAW
    },
    DetectorInfo {
        name: "shadows",
        causes: &[FALSE_BLOCKER, SHADOW_ACNE, BLOCKER_IGNORED, FROM_BEHIND],
        description: "Finds shadow rays that see another scene than scatters do: a flat lamp or a convex \
            surface blocks its own rays, or all are blocked while scatters get through. It also \
            fires on light that arrives though its ray is blocked or comes from behind.",
        rules: &[rate("blockers", &[OBJECT, NORMAL, SHADOW_RAY, "light_sample.blocker"])],
        rests_on: &["invalid-number", "hits", "self-hit"],
        make: Some(|_| laws::detector(laws::shadows::judge)),
        ..LAW
    },
    DetectorInfo {
        name: "light-pdf",
        causes: &[LIGHT_PDF],
        description: "Finds a flat lamp whose pdf is not the density of its sampled points: it is not \
            converted to solid angle, claims too large an area, or is uniform while the points \
            crowd.",
        rules: &[rate("pdfs of flat lamps", &[POSITION, "light_sample.position", LIGHT_DENSITY])],
        rests_on: &["invalid-number", "sampler", "correlation", "geometry", "hits", "self-hit"],
        make: Some(|_| laws::detector(laws::light_pdf::judge)),
        ..LAW
    },
    DetectorInfo {
        name: "light-radiance",
        causes: &[LIGHT_FACTOR, EMISSION, MIS_WEIGHTS, ROULETTE_WEIGHT],
        description: "Finds a lamp whose radiance depends on whether the camera, a scatter or a shadow ray \
            finds it, and names the factor that is missing or doubled. Textured lamps do not \
            count.",
        rules: &[
            rate("radiance of hits", &[OBJECT, CONTRIBUTION, WEIGHT]),
            rate(
                "radiance of shadow rays",
                &[OBJECT, NORMAL, ALBEDO_FIELD, WEIGHT, CONTRIBUTION, SHADOW_RAY, LIGHT_DENSITY],
            ),
        ],
        rests_on: &["invalid-number", "hits", "throughput", "lambert", "light-pdf"],
        make: Some(|_| laws::detector(laws::light_radiance::judge)),
        ..LAW
    },
    DetectorInfo {
        name: "light-size",
        causes: &[
            LIGHT_PDF,
            LIGHT_FACTOR,
            FALSE_BLOCKER,
            SHADOW_ACNE,
            MISSED_BLOCKER,
            SCATTER_VALUE,
            PHASE_PDF,
        ],
        description: "Finds a lamp of which shadow rays find more or less light than scatters from the \
            same places do, by 8% and beyond noise. If diffuse surfaces agree, it blames the \
            glossy surface or the medium that does not.",
        rules: &[rate("sizes of lamps", &[OBJECT, WEIGHT, CONTRIBUTION, "light_sample"])],
        rests_on: &[
            "media",
            "invalid-number",
            "sampler",
            "correlation",
            "geometry",
            "hits",
            "self-hit",
            "go-through",
            "throughput",
            "pdf",
            "energy",
            "lambert",
            "directions",
            "shadows",
            "light-pdf",
            "light-radiance",
        ],
        make: Some(|_| laws::detector(laws::light_size::judge)),
        is_for_recordings: false,
        ..LAW
    },
    DetectorInfo {
        name: "light-count",
        causes: &[
            MIS_DELTA,
            NOT_TURNED,
            ROULETTE_WEIGHT,
            COUNTED_TWICE,
            LIGHT_LOST,
            MIS_WEIGHTS,
            NEVER_SAMPLED,
        ],
        description: "Finds ways to a lamp that do not count once in all: a sampled lamp counts in full \
            again when it is hit, counts for nothing after a mirror, or gets MIS weights on its \
            two sides that do not fit together.",
        rules: &[rate("ways to lamps", &[OBJECT, WEIGHT, CONTRIBUTION])],
        rests_on: &[
            "invalid-number",
            "sampler",
            "correlation",
            "geometry",
            "hits",
            "self-hit",
            "throughput",
            "pdf",
            "lambert",
            "directions",
            "shadows",
            "light-pdf",
            "light-radiance",
            "light-size",
        ],
        make: Some(|_| laws::detector(laws::light_count::judge)),
        is_for_recordings: false,
        ..LAW
    },
    DetectorInfo {
        name: "geometry",
        causes: &[
            MISSED_HIT,
            FALSE_HIT,
            NOT_PERPENDICULAR,
            MISSED_IN_MEDIUM,
            MISSED_BLOCKER,
            FALSE_BLOCKER,
            LIGHT_PDF,
        ],
        when: When::Asked,
        description: "With --geometry MODEL, traces a recording's rays again in that model. It fires if they \
            end elsewhere or on another normal, if shadow rays meet other blockers, or if a lamp's \
            pdf is not the true one.",
        rules: &[rate("rays in the model", &[POSITION, DIRECTION, "new.origin", "new.direction"])],
        rests_on: &["sampler", "invalid-number", "self-hit", "shadows"],
        ..LAW
    },
    DetectorInfo {
        name: "picture",
        causes: &[FILM_GAMMA, FILM_MEAN, FILM_CLAMP, FILM_LAYOUT],
        when: When::Asked,
        description: "With --image FILE, fires if that picture is no standard encoding of the mean of a \
            recording's samples: gamma twice, a wrong divisor, an early or missing clamp, upside \
            down. A picture with no gamma gets advice.",
        rules: &[rate("the saved picture", &[LIGHT])],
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
        name: "camera",
        causes: &[NO_JITTER, NOT_SQUARE],
        description: "Finds a camera whose samples all go through one point of their pixel, or whose \
            pixels are not square.",
        rules: &[rate("camera rays", &["new.direction"])],
        rests_on: &[],
        make: Some(|_| laws::detector(laws::camera::judge)),
        severity: Severity::Advice,
        ..LAW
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
        causes: &[
            FLIPPED,
            FACING_AWAY,
            UNLIT,
            BLACK,
            DEPTH_TOO_LOW,
            BLOCKED,
            THROUGH_GLASS,
            INSIDE_SOLID,
            HOLE,
            BURIED,
            SMOOTHED,
            TOO_DENSE,
            TOO_DIM,
            NEEDS_ROUGHNESS,
            NOTHING_TO_REFLECT,
        ],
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
            CLIPPED,
            TRANSPARENT,
            TOO_DIM,
            THROUGH_GLASS,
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
        causes: &[SMOOTHED, FLIPPED, MAP_ENCODING],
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
        causes: &[DEPTH_TOO_LOW, STEP_LIMIT],
        description: "Finds a depth limit that darkens the picture: it cuts off 1% of the camera's \
            throughput, or one path in a thousand that still has half of its own. It also \
            reports each path that runs into a step limit.",
        rules: &[rate("cut paths", &["bounce.throughput"])],
        make: Some(|_| Arc::new(max_depth::MaxDepth::default())),
        ..ADVICE
    },
];
