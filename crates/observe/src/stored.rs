//! What a check has counted, in the form that shards store.
//!
//! These types are a promised format, which stores fields and variants by name. They hold data and
//! no logic, and each detector converts its working state to and from them, so tuning a detector
//! does not change them. A field may be added with `#[serde(default)]`. None may be renamed or removed.
//!
//! Whatever is read may be damaged. So counts are added with saturation, and no stored number is
//! used as an index before it is checked.

use std::collections::{BTreeMap, BTreeSet};

use pathscope_events::{LightId, MediumId, ObjectId, Pixel};
use serde_derive::{Deserialize, Serialize};

use crate::cause::Cause;
use crate::example::Example;

/// All that a check has counted in some of a frame's pixels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Statistics {
    /// The samples that were inspected.
    pub samples: u64,
    /// Those in which a detector of single paths found a defect.
    pub buggy_samples: u64,
    /// The luminance of all samples. Older files have none.
    #[serde(default)]
    pub light: Sum,
    /// Each detector that ran, by its name.
    pub detectors: BTreeMap<String, DetectorStatistics>,
}

/// What one detector has counted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DetectorStatistics {
    /// The samples that are wrong for certain, by the object that is blamed.
    pub flagged: Vec<Samples>,
    /// Those that are to blame only if the measurements of the whole frame say so.
    pub suspects: Vec<Samples>,
    /// Those measurements, if the detector takes any.
    pub measurements: Option<Measurements>,
}

/// The samples in which one detector blamed one object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Samples {
    /// The object.
    pub object: Option<ObjectId>,
    /// How many they are.
    pub count: u64,
    /// Their luminance.
    #[serde(default)]
    pub light: Sum,
    /// Of suspects, how many have no certain defect.
    pub otherwise_sound: u64,
    /// The earliest.
    pub earliest: Option<Place>,
    /// What was seen in that one.
    pub symptom: String,
    /// Why, if that is known.
    pub cause: Option<Cause>,
    /// Otherwise, what the detector guessed.
    pub guesses: Option<String>,
    /// Some of the primitives at which it happened.
    pub primitives: Vec<u32>,
    /// The first few.
    pub examples: Vec<Example>,
    /// How many each pixel has.
    pub pixels: ByPixel<u32>,
    /// For each other detector, those in which it fired first.
    pub preceded_by: BTreeMap<String, u64>,
}

/// A sample's row, column and index.
pub type Place = (u32, u32, u32);

/// The column, the row and the value of each pixel that has one.
pub type ByPixel<T> = Vec<(u32, u32, T)>;

/// What a detector measures over many paths. Each variant has its detector's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "each variant's type is documented")]
pub enum Measurements {
    Leak(Leak),
    Throughput(Throughput),
    Pdf(Pdf),
    Energy(Energy),
    Sampler(Box<Sampler>),
    Firefly(Firefly),
    WhyBlack(WhyBlack),
    Unseen(Unseen),
    ShadingNormal(ShadingNormal),
    MaxDepth(MaxDepth),
    Expectation(Expectations),
}

/// A sum that was not rounded. Its value is that of all its terms.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sum {
    /// One term.
    pub added: f64,
    /// The others.
    pub merged: Vec<f64>,
}

/// What gives the mean and the variance of values in three channels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mean {
    /// The number of values.
    pub count: f64,
    /// Their sums.
    pub sums: [Sum; 3],
    /// The sums of their squares.
    pub squares: [Sum; 3],
}

/// The light that enters a sealed scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leak {
    /// The luminance that came from outside, by the object beside the gap.
    pub entered: BTreeMap<Option<ObjectId>, Sum>,
    /// That of all samples.
    pub all_light: Sum,
}

/// The outcomes of Russian roulette.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Throughput {
    /// How often it was played.
    pub plays: f64,
    /// How often the path survived.
    pub survivors: f64,
    /// The sum of the chances `p` that were claimed.
    pub expected: Sum,
    /// The sum of `p (1 - p)`.
    pub variance: Sum,
    /// Whether it ever ended a path without saying at what chance.
    pub is_blind: bool,
}

/// The pdfs of diffuse reflections.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pdf {
    /// Over each object's hits: `(r, r - 1, 0)` for a diffuse reflection, where `r` is cos / pi over
    /// its pdf, and zero for any other hit.
    pub integrals: BTreeMap<Option<ObjectId>, Mean>,
}

/// The weights of scatters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Energy {
    /// The weights as they were given, and times eta squared.
    pub weights: BTreeMap<Scatterer, [Mean; 2]>,
    /// The object that stands for each medium.
    pub holders: BTreeMap<MediumId, Option<ObjectId>>,
    /// Whether a weight above 1 ever came with an albedo above 1, for the objects where that is known.
    #[serde(default)]
    pub has_high_albedo: BTreeMap<Option<ObjectId>, bool>,
}

/// Where a path scattered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Scatterer {
    /// On an object.
    Surface(Option<ObjectId>),
    /// In a medium.
    Medium(MediumId),
}

/// The first random numbers of the samples.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sampler {
    /// Of the samples that have two numbers, and of those that have more.
    pub sketches: [Fingerprints; 2],
    /// For the camera ray and the first scatters, each of their numbers.
    pub ranges: [[Dimension; 4]; 4],
}

/// Hashes of the samples' first numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fingerprints {
    /// Only hashes that start with so many zero bits are kept.
    pub level: u32,
    /// The samples that were hashed.
    pub samples: u64,
    /// The samples with each hash.
    pub seen: BTreeMap<u64, Twins>,
}

/// The samples with one hash.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Twins {
    /// How many they are.
    pub count: u32,
    /// The two earliest, or the only one twice.
    pub earliest: [Place; 2],
}

/// One random number of one decision, over all samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dimension {
    /// How often it was drawn.
    pub count: u64,
    /// Its value in the earliest sample, and that sample.
    pub first: Option<(f64, Example)>,
    /// Whether it ever had another.
    pub varies: bool,
}

/// The luminances of the samples.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Firefly {
    /// By pixel.
    pub pixels: ByPixel<PixelLight>,
}

/// The luminances of one pixel's samples.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PixelLight {
    /// Their number.
    pub samples: f64,
    /// Their sum.
    pub sum: f64,
    /// The brightest, if it stands out.
    pub heaviest: Option<Box<BrightSample>>,
}

/// The brightest sample of a pixel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BrightSample {
    /// Its luminance.
    pub value: f64,
    /// Which it is.
    pub example: Example,
    /// The way that its largest contribution took, and that one's largest factor.
    pub cause: Option<(Class, Factor)>,
}

/// The kinds of vertex on a path, from the camera on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Class {
    /// How many of the runs are in use.
    pub len: u8,
    /// Each kind, and how often it repeats. Three stands for three or more.
    pub runs: [(VertexKind, u8); 8],
    /// Whether more runs follow.
    pub goes_on: bool,
}

/// A vertex as light path expressions see it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names are those of light path expressions")]
pub enum VertexKind {
    Camera,
    ReflectDiffuse,
    ReflectGlossy,
    ReflectSpecular,
    TransmitDiffuse,
    TransmitGlossy,
    TransmitSpecular,
    Straight,
    Volume,
    Light,
    Emitter,
    Background,
}

/// One of the factors of a contribution.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Factor {
    /// The index of its event.
    pub event: usize,
    /// Where it arose.
    pub object: Option<ObjectId>,
    /// The contribution's light.
    pub light: Option<LightId>,
    /// Its size.
    pub value: f64,
    /// Its kind.
    pub cause: FactorKind,
}

/// The kinds of [`Factor`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "they mirror query::FactorKind")]
pub enum FactorKind {
    LightSeen,
    LightAfterSpecular,
    LightMet,
    LightSample(Option<f64>),
    ScatterWeight,
    Roulette,
    MediumWeight,
}

/// Why samples carry no light.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WhyBlack {
    /// By pixel.
    pub pixels: ByPixel<Vote>,
    /// How often a path from an unlit surface ran into the back of each object.
    pub lamp_backs: BTreeMap<ObjectId, u64>,
}

/// The state of a majority vote among one pixel's samples.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vote {
    /// Their number.
    pub samples: u32,
    /// The sum of their luminances.
    pub light: f32,
    /// The reason that leads, and its object. `None` stands for all samples that have no such reason.
    pub leader: Option<(Darkness, ObjectId)>,
    /// The votes for it less those against it.
    pub lead: u32,
    /// The index, the depth and the event of a sample that has that reason.
    pub witness: [u32; 3],
}

/// Why one sample carries no light.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Darkness {
    /// It ended on the back of a one-sided surface.
    Back,
    /// It ended on a black surface.
    ZeroAlbedo,
    /// It reached the depth limit.
    DepthLimit,
    /// Its shadow ray was blocked.
    Blocked,
    /// It found no light to aim a shadow ray at.
    Unlit,
}

/// The objects and the lights that paths met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unseen {
    /// The objects that were hit or crossed.
    pub touched: BTreeSet<ObjectId>,
    /// The lights that contributed.
    pub lit: BTreeSet<LightId>,
    /// For the other lights, how often each object, or none, blocked a shadow ray.
    pub blocked: BTreeMap<(LightId, Option<ObjectId>), u64>,
    /// Whether some path is known to have scattered where lights can be sampled.
    #[serde(default)]
    pub could_sample_lights: bool,
}

/// How the two normals of hits agree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShadingNormal {
    /// Each object's hits, and those in which the normals disagree about the side.
    pub hits: BTreeMap<Option<ObjectId>, [u64; 2]>,
}

/// The paths that the depth limit ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MaxDepth {
    /// The sum of their throughputs.
    pub lost: Sum,
    /// How many still had most of theirs.
    pub strong_paths: f64,
    /// The limit.
    pub depth: u32,
}

/// The samples that a scene's expectations are about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expectations {
    /// The samples that were watched.
    pub samples: u64,
    /// For each expectation that needs paths, in order, those of its first and of its second area.
    pub matches: Vec<[Matches; 2]>,
}

/// The samples that see an object, lie in a region or match a query.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Matches {
    /// Their number.
    pub count: u64,
    /// The sums of their luminances and of the squares of those.
    pub sums: [Sum; 2],
    /// The first few.
    pub examples: Vec<Example>,
    /// How many each pixel has, if they are forbidden.
    pub pixels: Vec<(Pixel, u32)>,
}

/// Converts both ways between an enum of working state and the stored one with the same variants.
macro_rules! stored_as {
    ($own:ident <=> $stored:ident: $($variant:ident $(($field:ident))?),*) => {
        impl From<$own> for $crate::stored::$stored {
            fn from(own: $own) -> Self {
                match own { $($own::$variant $(($field))? => Self::$variant $(($field))?),* }
            }
        }

        impl From<$crate::stored::$stored> for $own {
            fn from(stored: $crate::stored::$stored) -> Self {
                use $crate::stored::$stored as Stored;
                match stored { $(Stored::$variant $(($field))? => Self::$variant $(($field))?),* }
            }
        }
    };
}
pub(crate) use stored_as;
