//! The unknown events and keys that a reader skipped, since each may be a misspelt known one.

use std::fmt;

use crate::value::excerpt;

/// Further names are not kept, so that time and memory are bounded.
const MAX_KEPT: usize = 64;
const MAX_SHOWN: usize = 6;
/// A name is taken for a slip if this share of its letters are those of a known one.
const MIN_SIMILARITY: f64 = 0.6;

#[derive(Debug, Default)]
pub(super) struct SkippedNames {
    names: Vec<SkippedName>,
}

#[derive(Debug)]
struct SkippedName {
    name: String,
    /// What has the key: an event's name, or a part of the header. An event has no owner.
    owner: Option<&'static str>,
    first_place: Place,
    suggestion: Option<&'static str>,
}

/// A line of text or a row of a table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub unit: &'static str,
    pub number: u64,
}

impl SkippedNames {
    /// Notes a name that is not among the known ones.
    #[cold]
    pub fn add(
        &mut self,
        name: &str,
        owner: Option<&'static str>,
        place: Place,
        known: &[&'static str],
    ) {
        if self.names.len() == MAX_KEPT {
            return;
        }
        let name = excerpt(name);
        if !self.names.iter().any(|seen| seen.owner == owner && seen.name == name) {
            let suggestion = nearest(&name, known);
            self.names.push(SkippedName { name, owner, first_place: place, suggestion });
        }
    }

    /// A sentence for the events and one for the keys, each with the likely slips first.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        [("events", false), ("keys", true)].into_iter().filter_map(|(what, has_owner)| {
            let mut names: Vec<_> =
                self.names.iter().filter(|name| name.owner.is_some() == has_owner).collect();
            names.sort_by_key(|name| name.suggestion.is_none());
            let shown: Vec<_> = names.iter().take(MAX_SHOWN).map(ToString::to_string).collect();
            let has_more = names.len() > MAX_SHOWN || self.names.len() == MAX_KEPT;
            let more = if has_more { ", and more" } else { "" };
            (!shown.is_empty())
                .then(|| format!("skipped unknown {what}: {}{more}", shown.join(", ")))
        })
    }
}

impl fmt::Display for SkippedName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.name)?;
        if let Some(owner) = self.owner {
            write!(f, " of {owner}")?;
        }
        write!(f, " on {} {}", self.first_place.unit, self.first_place.number)?;
        self.suggestion.map_or(Ok(()), |known| write!(f, " (did you mean {known:?}?)"))
    }
}

fn nearest(name: &str, known: &[&'static str]) -> Option<&'static str> {
    let name = name.to_lowercase();
    let scored =
        known.iter().map(|known| (strsim::normalized_damerau_levenshtein(&name, known), *known));
    let (similarity, nearest) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (similarity >= MIN_SIMILARITY).then_some(nearest)
}
