//! Choosing built-in detectors by name.

use std::sync::Arc;

use pathscope_events::{Header, ObjectId};

use crate::check::Entry;
use crate::detectors::{CATALOG, Kind, LeakFinder, Request, When};
use crate::{Check, Skipped, names};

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
        self.check_with(header, None)
    }

    /// Whether this detector was asked for by its name.
    #[doc(hidden)]
    pub fn names(&self, detector: &str) -> bool {
        self.detectors.iter().any(|(name, _)| name == detector)
    }

    /// The detectors that are to run.
    fn kinds(&self, header: &Header) -> impl Iterator<Item = &'static Kind> {
        CATALOG.iter().filter(|kind| match kind.when {
            _ if self.names(kind.name) => true,
            When::Sealed => self.sealed,
            When::Always => self.detectors.is_empty(),
            When::WholeFrame => self.detectors.is_empty() && !header.cropped,
            When::Asked => false,
        })
    }

    /// For a caller that has the scene, and itself runs the detectors that need it.
    #[doc(hidden)]
    pub fn check_with(
        &self,
        header: &Header,
        leak_finder: Option<Arc<dyn LeakFinder>>,
    ) -> Result<Check, String> {
        for (name, _) in &self.detectors {
            names::find("detector", name, CATALOG.iter().map(|kind| kind.name))?;
        }
        let mut check = Check::new();
        for kind in self.kinds(header) {
            let own = || self.detectors.iter().filter(|(name, _)| name == kind.name);
            let find = |name: &String| {
                let known = header.objects.iter().map(|object| object.name.as_str());
                names::find("object", name, known).map(|index| ObjectId(index as u32))
            };
            let named: Vec<_> =
                own().flat_map(|(_, object)| object).map(find).collect::<Result<_, _>>()?;
            let everywhere = named.is_empty() || own().any(|(_, object)| object.is_none());
            let Some(make) = kind.make else {
                if !named.is_empty() {
                    return Err(format!("the detector {} takes no object", kind.name));
                }
                let skipped = Skipped::new(kind.name, "it needs the scene, not only its events");
                check.skipped.extend(leak_finder.is_none().then_some(skipped));
                continue;
            };
            check.costly_fields |= kind.reads_costly_fields;
            check = check.with(Entry {
                name: kind.name.into(),
                severity: kind.severity,
                derails: kind.derails,
                rule: make(&Request {
                    header,
                    named: &named,
                    everywhere,
                    leak_finder: &leak_finder,
                }),
                only: if everywhere { Vec::new() } else { named },
            });
        }
        Ok(check)
    }
}
