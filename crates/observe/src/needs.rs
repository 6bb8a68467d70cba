//! Which rules cannot run on a recording, and what would let them.

use std::collections::{BTreeMap, BTreeSet};

use pathscope_events::{Header, ObjectInfo};

use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::detectors::{DetectorInfo, Needs};
use crate::finding::Skipped;

const SCATTERS: [&str; 4] =
    ["diffuse_scatter", "glossy_scatter", "specular_scatter", "medium_scatter"];

/// How much of a check a recording's fields let run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Coverage {
    /// The rules of the detectors that were asked for.
    pub rules: usize,
    /// Those that ran.
    pub checked: usize,
    /// The field that brings the others nearest to running.
    pub next_field: Option<String>,
    /// How many of them need that field.
    pub needed_by: usize,
}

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

    /// That of these detectors, each with whether it watches objects that were not named.
    pub fn coverage(self, kinds: impl Iterator<Item = (&'static DetectorInfo, bool)>) -> Coverage {
        let rules = kinds.flat_map(|(kind, everywhere)| {
            kind.rules.iter().filter(move |needs| everywhere || !needs.only_unnamed)
        });
        let rules: Vec<_> = rules.collect();
        // A rule that lacks three fields counts a third for each.
        let mut uses = BTreeMap::<_, (f64, usize)>::new();
        for missing in rules.iter().map(|needs| self.missing(needs)) {
            for choices in &missing {
                let (worth, rules) = uses.entry(choices.split('|').next()).or_default();
                (*worth, *rules) = (*worth + 1.0 / missing.len() as f64, *rules + 1);
            }
        }
        let best = uses.into_iter().max_by(|a, b| a.1.0.total_cmp(&b.1.0));
        Coverage {
            rules: rules.len(),
            checked: rules.iter().filter(|needs| self.remedy(needs).is_none()).count(),
            next_field: best.and_then(|(field, _)| field).map(spelt),
            needed_by: best.map_or(0, |(_, (_, rules))| rules),
        }
    }

    /// Whether a detector's statistics mean anything. With half of their fields they would mislead,
    /// except those of a law, which looks at what each event has.
    pub fn has_rates_for(self, kind: &DetectorInfo) -> bool {
        match kind.is_law {
            true => self.header.filter.is_none(),
            false => {
                kind.rules.iter().all(|needs| !needs.all_paths || self.remedy(needs).is_none())
            }
        }
    }

    fn missing(self, needs: &Needs) -> Vec<&'static str> {
        let is_missing = |choices: &&str| !choices.split('|').any(|field| self.has(field));
        needs.fields.iter().copied().filter(is_missing).collect()
    }

    fn remedy(self, needs: &Needs) -> Option<String> {
        let any_of = |choices: &str| Vec::from_iter(choices.split('|').map(spelt)).join(" or ");
        let missing: Vec<_> = self.missing(needs).into_iter().map(any_of).collect();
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

fn spelt(field: &str) -> String {
    match field.split_once('.') {
        Some(("objects", "name")) => "objects to the header".into(),
        Some(("objects", fact)) => format!("{fact} to the header's objects"),
        Some(("scatter", key)) => format!("*_scatter.{key}"),
        _ => field.into(),
    }
}
