//! Choosing paths.

use anyhow::{Context, Result, anyhow};
use pathscope_events::Header;
use pathscope_observe::query::{Condition, Filter, Lpe};

use crate::monitor::Monitor;

/// Which paths are wanted. The default takes all.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// Only paths with light that matches this light path expression, such as `CDS+L`.
    pub lpe: Option<String>,
    /// Only paths for which this holds, such as `depth >= 8 and not hit('floor')`.
    pub condition: Option<String>,
}

impl Query {
    pub(crate) fn compile(&self) -> Result<Filter> {
        let condition =
            |text| Condition::parse(text).map_err(|error| anyhow!("--where \"{text}\": {error}"));
        Ok(Filter {
            lpe: self.lpe.as_deref().map(parse_lpe).transpose()?,
            condition: self.condition.as_deref().map(condition).transpose()?,
        })
    }
}

pub fn parse_lpe(text: &str) -> Result<Lpe> {
    Lpe::parse(text).map_err(|error| anyhow!("--lpe \"{text}\": {error}"))
}

/// Holds a query to a header that has all names.
pub fn check_filter(filter: &Filter, header: &Header, monitor: &dyn Monitor) -> Result<()> {
    if let Some(condition) = &filter.condition {
        condition.check_names(header).with_context(|| format!("--where \"{condition}\""))?;
    }
    filter.lpe.iter().try_for_each(|lpe| check_lpe(lpe, header, monitor))
}

/// Refuses unknown names, and warns of an expression that nothing can match.
pub fn check_lpe(lpe: &Lpe, header: &Header, monitor: &dyn Monitor) -> Result<()> {
    lpe.check_names(header).with_context(|| format!("--lpe \"{lpe}\""))?;
    if !lpe.can_match() {
        monitor.warn(format_args!(
            "\"{lpe}\" can match no path: one runs from C to L, and | binds tighter than \
             sequence, so write (CDL)|(CGL) for either of two"
        ));
    }
    Ok(())
}
