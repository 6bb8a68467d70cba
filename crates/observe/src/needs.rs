//! Which rules cannot run on a recording, and what would let them.

use std::collections::BTreeSet;

use pathscope_events::{Header, ObjectInfo};

use crate::detectors::{DetectorInfo, Needs};
use crate::finding::Skipped;

const SCATTERS: [&str; 4] =
    ["diffuse_scatter", "glossy_scatter", "specular_scatter", "medium_scatter"];

/// What a recording had.
#[derive(Clone, Copy)]
pub(crate) struct RecordedFields<'a> {
    pub header: &'a Header,
    /// Each `event.field` that came at least once.
    pub fields: &'a BTreeSet<String>,
}

impl RecordedFields<'_> {
    /// The rules of a detector that gave no verdict, if any. `everywhere` is whether it watches
    /// objects that were not named.
    pub fn skipped(self, kind: &DetectorInfo, everywhere: bool) -> Option<Skipped> {
        let wanted = kind.rules.iter().filter(|needs| everywhere || !needs.only_unnamed);
        let (rules, reasons): (Vec<_>, Vec<_>) = wanted
            .filter_map(|needs| {
                Some((needs.rule.into(), format!("for {}, {}", needs.rule, self.remedy(needs)?)))
            })
            .unzip();
        (!rules.is_empty())
            .then(|| Skipped { rules, ..Skipped::new(kind.name, reasons.join("; ")) })
    }

    /// Whether a detector's statistics mean anything. With half of their fields they would mislead.
    pub fn has_rates_for(self, kind: &DetectorInfo) -> bool {
        kind.rules.iter().all(|needs| !needs.all_paths || self.remedy(needs).is_none())
    }

    fn remedy(self, needs: &Needs) -> Option<String> {
        let is_missing = |choices: &&&str| !choices.split('|').any(|field| self.has(field));
        let spelt = |choices: &&str| {
            let fields = choices.split('|').map(|field| match field.split_once('.') {
                Some(("objects", "name")) => "objects to the header".into(),
                Some(("objects", fact)) => format!("{fact} to the header's objects"),
                Some(("scatter", key)) => format!("*_scatter.{key}"),
                _ => field.into(),
            });
            fields.collect::<Vec<String>>().join(" or ")
        };
        let missing: Vec<_> = needs.fields.iter().filter(is_missing).map(spelt).collect();
        let add = (!missing.is_empty()).then(|| format!("add {}", missing.join(", ")));
        let unfilter = (needs.all_paths && self.header.filter.is_some())
            .then(|| "record all paths, since a filtered recording has no rates".to_string());
        [unfilter, add]
            .into_iter()
            .flatten()
            .reduce(|first, second| format!("{first}, and {second}"))
    }

    fn has(self, field: &str) -> bool {
        let is_known = |info: &ObjectInfo, fact| match fact {
            "opaque" => info.opaque.is_some(),
            "closed" => info.closed.is_some(),
            "solid" => info.solid.is_some(),
            "medium" => info.medium.is_some(),
            _ => true,
        };
        self.header.all_fields
            || match field.split_once('.') {
                Some(("objects", fact)) => {
                    self.header.objects.iter().any(|info| is_known(info, fact))
                }
                Some(("scatter", key)) => {
                    SCATTERS.iter().any(|event| self.fields.contains(&format!("{event}.{key}")))
                }
                _ => self.fields.contains(field),
            }
    }
}
