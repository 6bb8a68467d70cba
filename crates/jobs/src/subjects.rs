//! What a region of a picture shows.

use pathscope_inspect::subjects::Subject;
use schemars::JsonSchema;
use serde_derive::Serialize;

/// Something that covers a part of a region.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ObjectShare {
    /// The object's name. The background has none.
    pub object: Option<String>,
    /// Its share of the region's pixels.
    pub share: f64,
}

impl ObjectShare {
    pub(crate) fn list(subjects: Vec<Subject>) -> Vec<Self> {
        subjects.into_iter().map(|it| Self { object: it.object, share: it.share }).collect()
    }

    /// The largest three as the end of a line, or nothing where there was no scene to ask.
    #[doc(hidden)]
    pub fn summary(shares: Option<&[Self]>) -> String {
        let describe = |Self { object, share }: &Self| {
            format!("{} {:.0}%", object.as_deref().unwrap_or("the background"), 100.0 * share)
        };
        let listed = |all: &[Self]| Vec::from_iter(all.iter().take(3).map(describe)).join(", ");
        shares.map_or(String::new(), |shares| format!(": {}", listed(shares)))
    }
}
