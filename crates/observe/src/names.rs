//! Looking up what a person typed.

use pathscope_events::{Header, ObjectId};
use rustc_hash::{FxHashMap, FxHashSet};

/// The names in a header, for whoever checks many queries against it.
pub struct KnownNames<'a> {
    pub(crate) objects: FxHashSet<&'a str>,
    pub(crate) lights: FxHashSet<&'a str>,
    pub(crate) media: FxHashSet<&'a str>,
}

impl<'a> KnownNames<'a> {
    /// The header must hold all names.
    pub fn new(header: &'a Header) -> Self {
        let [lights, media] =
            [&header.lights, &header.media].map(|it| it.iter().map(String::as_str).collect());
        Self { objects: header.objects.iter().map(|it| it.name.as_str()).collect(), lights, media }
    }
}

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
    known.clone().position(|known| known == name).ok_or_else(|| unknown(what, name, known))
}

/// The error that there is no `what` of this name, with the nearest that there are.
pub(crate) fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 20;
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
    format!("there is no {what} {name:?}{help}")
}
