//! Looking up what a person typed.

use pathscope_events::{Header, ObjectId};
use rustc_hash::FxHashMap;

/// The objects by their names, for whoever looks up many.
pub fn object_ids(header: &Header) -> FxHashMap<&str, ObjectId> {
    (0..).zip(&header.objects).map(|(id, object)| (&*object.name, ObjectId(id))).collect()
}

/// The index of a name among the known ones, or an error that names the nearest.
pub fn find<'a>(
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, String> {
    const MOST_LISTED: usize = 20;
    if let Some(index) = known.clone().position(|known| known == name) {
        return Ok(index);
    }
    let distance =
        |known: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &known.to_lowercase());
    let mut by_distance: Vec<_> = known.map(|known| (distance(known), known)).collect();
    by_distance.sort();
    let help = match by_distance.first() {
        Some((distance, known)) if *distance <= name.len() / 3 + 1 => {
            format!("; did you mean {known:?}?")
        }
        Some(_) => {
            let nearest: Vec<_> =
                by_distance.iter().take(MOST_LISTED).map(|(_, known)| *known).collect();
            let more = if by_distance.len() > MOST_LISTED { ", ..." } else { "" };
            format!("; there are: {}{more}", nearest.join(", "))
        }
        None => String::new(),
    };
    Err(format!("there is no {what} {name:?}{help}"))
}
