//! Choosing built-in detectors by name.

use std::cell::LazyCell;

use pathscope_events::Header;

use crate::check::{Check, CheckEntry};
use crate::detector::DetectorSetup;
use crate::detectors::{CATALOG, DetectorInfo, When};
use crate::finding::Skipped;
use crate::names;

/// Which built-in detectors to run.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// Each detector's name, and the one object that it is to watch. If empty, the default ones run.
    pub detectors: Vec<(String, Option<String>)>,
    /// Whether no path may leave the scene.
    pub sealed: bool,
}

impl Plan {
    /// A plan to run these detectors, each given as `NAME` or `NAME=OBJECT`.
    pub fn of<'a>(detectors: impl IntoIterator<Item = &'a str>) -> Self {
        let split = |text: &str| match text.split_once('=') {
            Some((name, object)) => (name.into(), Some(object.into())),
            None => (text.into(), None),
        };
        Self { detectors: detectors.into_iter().map(split).collect(), ..Self::default() }
    }

    /// The observer that runs these detectors on paths with this header, or why there can be none.
    /// It lists those that need the scene itself as skipped.
    pub fn check(&self, header: &Header) -> Result<Check, String> {
        self.check_with_scene(header, &[])
    }

    /// Whether this detector was asked for by its name.
    #[doc(hidden)]
    pub fn names(&self, detector: &str) -> bool {
        self.detectors.iter().any(|(name, _)| name == detector)
    }

    /// Whether the detector of this name is to run. One that is not in the catalog runs by default.
    #[doc(hidden)]
    pub fn runs(&self, detector: &str, header: &Header) -> bool {
        let info = CATALOG.iter().find(|info| info.name == detector);
        match info.map_or(When::Always, |info| info.when) {
            _ if self.names(detector) => true,
            When::Sealed => self.sealed,
            When::Always => self.detectors.is_empty(),
            When::WholeFrame => self.detectors.is_empty() && !header.cropped,
            When::Asked => false,
        }
    }

    /// For a caller that has the scene. `with_scene` names the detectors that it runs or completes.
    #[doc(hidden)]
    pub fn check_with_scene(&self, header: &Header, with_scene: &[&str]) -> Result<Check, String> {
        let mut known: Vec<_> = CATALOG.iter().map(|info| info.name).collect();
        known.extend(with_scene.iter().filter(|name| CATALOG.iter().all(|it| it.name != **name)));
        for (name, object) in &self.detectors {
            let index = names::find("detector", name, known.iter().copied())?;
            if object.is_some() && CATALOG.get(index).is_none_or(|info| info.make.is_none()) {
                return Err(format!("the detector {name} takes no object"));
            }
        }
        let (mut check, ids) = (Check::new(), LazyCell::new(|| names::object_ids(header)));
        let has_scene = !with_scene.is_empty();
        let applies =
            |info: &&DetectorInfo| !(has_scene && info.is_for_recordings) || self.names(info.name);
        for info in CATALOG.iter().filter(applies).filter(|info| self.runs(info.name, header)) {
            let own = || self.detectors.iter().filter(|(name, _)| name == info.name);
            let find = |name: &String| {
                ids.get(&**name)
                    .copied()
                    .ok_or_else(|| names::unknown("object", name, ids.keys().copied()))
            };
            let mut named: Vec<_> =
                own().flat_map(|(_, object)| object).map(find).collect::<Result<_, _>>()?;
            named.sort_unstable();
            let everywhere = named.is_empty() || own().any(|(_, object)| object.is_none());
            let Some(make) = info.make else {
                let reason = match info.name {
                    "geometry" => "it needs a recording and --geometry",
                    "picture" => "it needs a recording and --image",
                    _ => "it needs the scene, not only its events",
                };
                let skipped = Skipped::new(info.name, reason);
                check.skipped.extend((!with_scene.contains(&info.name)).then_some(skipped));
                continue;
            };
            check.costly_fields |= info.reads_costly_fields && !(has_scene && info.is_law);
            check = check.with(CheckEntry {
                name: info.name.into(),
                severity: info.severity,
                derails: info.derails,
                detector: make(&DetectorSetup { header, named: &named, everywhere }),
                only: if everywhere { Vec::new() } else { named },
            });
        }
        Ok(check.survey(!has_scene))
    }
}
