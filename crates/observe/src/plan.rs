//! Choosing built-in detectors by name.

use pathscope_events::Header;

use crate::Check;
use crate::detectors::GoThrough;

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
    /// The observer that runs these detectors on paths with this header, or why there can be none.
    pub fn check(&self, header: &Header) -> Result<Check, String> {
        let named: Option<Vec<_>> =
            self.detectors.iter().flat_map(|(_, o)| o).map(|o| header.find_object(o)).collect();
        let named = named.ok_or("there is no such object")?;
        Ok(Check::new().defects(GoThrough::NAME, GoThrough::everywhere().and_on(named)))
    }
}
