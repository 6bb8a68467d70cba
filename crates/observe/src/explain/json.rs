//! An explanation as JSON.

use pathscope_events::Rgb;
use serde_json::{Value, json};

use super::{Blocker, Explanation, Fate, HeavySample, Tally};
use crate::query::Class;

impl Explanation {
    /// The object that `explain --json` prints. `replay` gives the command that shows a sample.
    pub fn to_json(&self, replay: impl Fn(u32) -> String) -> Value {
        let light = |(name, value): &(Option<String>, Rgb)| json!({"name": name, "value": rgb_json(*value), "share": self.share(*value)});
        let class = |&(class, value): &(Option<Class>, Rgb)| {
            json!({
                "lpe": class.map(|class| class.to_string()),
                "description": class.map_or("unclassified", |class| class.describe()),
                "value": rgb_json(value), "share": self.share(value),
            })
        };
        let heavy = |heavy: &HeavySample| {
            let heaviest = heavy.heaviest.as_ref();
            let factor = heaviest.map(|it| {
                json!({
                    "cause": it.cause.name(), "value": number_json(it.factor), "event": it.event,
                    "object": it.object, "message": it.reason,
                })
            });
            json!({
                "sample": heavy.sample, "value": rgb_json(heavy.value), "share": self.share_of(heavy),
                "lpe": heaviest.map(|it| &it.class), "route": heaviest.map(|it| &it.route),
                "factor": factor, "replay": replay(heavy.sample),
            })
        };
        let blocker = |Tally { what, count, sample }: &Tally<Blocker>| {
            json!({
                "object": what.object, "light": what.light, "count": count,
                "message": what.to_string(), "sample": sample, "replay": replay(*sample),
            })
        };
        let fate = |Tally { what, count, sample }: &Tally<Fate>| {
            json!({
                "fate": what.end.name(), "object": what.place, "count": count,
                "message": what.to_string(), "sample": sample, "replay": replay(*sample),
            })
        };
        json!({
            "pixel": [self.pixel.x, self.pixel.y],
            "samples": self.samples,
            "value": rgb_json(self.value),
            "lights": self.lights.iter().map(light).collect::<Value>(),
            "classes": self.classes.iter().map(class).collect::<Value>(),
            "top_samples": self.top_samples.iter().map(heavy).collect::<Value>(),
            "dark_samples": self.dark_samples,
            "unlit_samples": self.unlit_samples,
            "blockers": self.blockers.iter().map(blocker).collect::<Value>(),
            "fates": self.fates.iter().map(fate).collect::<Value>(),
        })
    }
}

/// A list of three numbers. As in the wire format, `"nan"`, `"inf"` and `"-inf"` are strings.
pub fn rgb_json(value: Rgb) -> Value {
    value.to_array().into_iter().map(number_json).collect()
}

fn number_json(number: f64) -> Value {
    if number.is_finite() { number.into() } else { number.to_string().to_lowercase().into() }
}
