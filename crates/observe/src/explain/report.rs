//! An explanation in the form of its JSON.

use pathscope_events::Rgb;
use schemars::JsonSchema;
use serde_derive::Serialize;

use super::explanation::{Explanation, HeavyContribution, HeavySample, SampleGroup};
use super::fate::{Blocker, Fate};
use crate::cause::Cause;
use crate::numbers::{JsonNumber, JsonRgb};
use crate::query::Class;

/// Why a pixel has its value. In each list the largest item comes first.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ExplanationReport {
    /// The pixel's column and row.
    pub pixel: [u32; 2],
    /// How many samples it has.
    pub samples: u64,
    /// Their mean.
    pub value: JsonRgb,
    /// Why it is black or nearly so, if it is a scene's and that is known.
    pub cause: Option<Cause>,
    /// The value by light. They add up to it.
    pub lights: Vec<LightShare>,
    /// The value by class of path. They add up to it.
    pub classes: Vec<ClassShare>,
    /// The brightest samples.
    pub top_samples: Vec<TopSample>,
    /// How many samples carry no light.
    pub dark_samples: u64,
    /// How many of those scattered where a light could be sampled, and yet tried no shadow ray.
    pub unlit_samples: u64,
    /// The dark samples by what blocked their first blocked shadow ray, if any was.
    pub blockers: Vec<BlockerCount>,
    /// The dark samples by how they ended. The counts add up to `dark_samples`.
    pub fates: Vec<FateCount>,
}

/// What one light gives to a pixel.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LightShare {
    /// The light, if the events name it.
    pub name: Option<String>,
    /// Its part of the pixel's value.
    pub value: JsonRgb,
    /// That as a share of the pixel, unless it is no finite number.
    pub share: Option<f64>,
}

/// What one class of path gives to a pixel.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ClassShare {
    /// A light path expression that matches this class and no other, if the events tell the class.
    pub lpe: Option<String>,
    /// What such light is called, as in "direct diffuse" or "caustic".
    pub description: String,
    /// Its way in words, as in "camera > diffuse reflection > light".
    pub steps: Option<String>,
    /// Its part of the pixel's value.
    pub value: JsonRgb,
    /// That as a share of the pixel, unless it is no finite number.
    pub share: Option<f64>,
}

/// One of a pixel's brightest samples.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TopSample {
    /// Its index in the pixel.
    pub sample: u32,
    /// Its radiance.
    pub value: JsonRgb,
    /// Its share of the pixel, unless that is no finite number.
    pub share: Option<f64>,
    /// The class of its largest contribution, as a light path expression.
    pub lpe: Option<String>,
    /// The same with the names of objects.
    pub route: Option<String>,
    /// The largest factor of that contribution.
    pub factor: Option<LargestFactor>,
    /// The command that shows the sample.
    pub replay: String,
}

/// What made a contribution bright.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LargestFactor {
    /// Its kind, such as `light-sample` or `roulette`.
    pub cause: String,
    /// Its size.
    pub value: JsonNumber,
    /// The index of its event.
    pub event: usize,
    /// The object at which it arose.
    pub object: Option<String>,
    /// The same in words.
    pub message: String,
}

/// The dark samples whose way to a light one object blocked.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct BlockerCount {
    /// The object.
    pub object: String,
    /// The light.
    pub light: Option<String>,
    /// How many they are.
    pub count: u64,
    /// The same in words.
    pub message: String,
    /// The lowest index among them.
    pub sample: u32,
    /// The command that shows that sample.
    pub replay: String,
}

/// The dark samples that ended in one way.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FateCount {
    /// That way, such as `back-face` or `escaped`.
    pub fate: String,
    /// The last object or medium that they met.
    pub object: Option<String>,
    /// How many they are.
    pub count: u64,
    /// The same in words.
    pub message: String,
    /// The lowest index among them.
    pub sample: u32,
    /// The command that shows that sample.
    pub replay: String,
}

impl ExplanationReport {
    /// What `explain --json` prints. `replay` gives the command that shows a sample.
    pub fn new(explanation: &Explanation, replay: impl Fn(u32) -> String) -> Self {
        let finite = |share: f64| share.is_finite().then_some(share);
        let light = |(name, value): &(Option<String>, Rgb)| LightShare {
            name: name.clone(),
            value: JsonRgb(*value),
            share: finite(explanation.share(*value)),
        };
        let class = |&(class, value): &(Option<Class>, Rgb)| ClassShare {
            lpe: class.map(|class| class.to_string()),
            description: class.map_or("unclassified", |class| class.describe()).into(),
            steps: class.map(|class| class.steps()),
            value: JsonRgb(value),
            share: finite(explanation.share(value)),
        };
        let factor = |it: &HeavyContribution| LargestFactor {
            cause: it.cause.name().into(),
            value: JsonNumber(it.factor),
            event: it.event,
            object: it.object.clone(),
            message: it.reason.clone(),
        };
        let top_sample = |it: &HeavySample| TopSample {
            sample: it.sample,
            value: JsonRgb(it.value),
            share: finite(explanation.share_of(it)),
            lpe: it.heaviest.as_ref().map(|it| it.class.clone()),
            route: it.heaviest.as_ref().map(|it| it.route.clone()),
            factor: it.heaviest.as_ref().map(factor),
            replay: replay(it.sample),
        };
        let blocker = |it: &SampleGroup<Blocker>| BlockerCount {
            object: it.what.object.clone(),
            light: it.what.light.clone(),
            count: it.count,
            message: it.what.to_string(),
            sample: it.sample,
            replay: replay(it.sample),
        };
        let fate = |it: &SampleGroup<Fate>| FateCount {
            fate: it.what.end.name().into(),
            object: it.what.place.clone(),
            count: it.count,
            message: it.what.to_string(),
            sample: it.sample,
            replay: replay(it.sample),
        };
        Self {
            pixel: [explanation.pixel.x, explanation.pixel.y],
            samples: explanation.samples,
            value: JsonRgb(explanation.value),
            cause: None,
            lights: explanation.lights.iter().map(light).collect(),
            classes: explanation.classes.iter().map(class).collect(),
            top_samples: explanation.top_samples.iter().map(top_sample).collect(),
            dark_samples: explanation.dark_samples,
            unlit_samples: explanation.unlit_samples,
            blockers: explanation.blockers.iter().map(blocker).collect(),
            fates: explanation.fates.iter().map(fate).collect(),
        }
    }
}
