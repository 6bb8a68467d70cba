//! The flags that choose detectors, for `check` and `verify`.

use pathscope_observe::Plan;

#[derive(clap::Args)]
pub struct DetectorFlags {
    /// Run this detector, not the default ones; may be repeated. `pathscope detectors` lists them
    #[arg(long = "detector", value_name = "NAME[=OBJECT]")]
    detectors: Vec<String>,
    /// Declare that no path may leave the scene
    #[arg(long)]
    sealed: bool,
}

impl DetectorFlags {
    pub fn plan(&self) -> Plan {
        let split = |text: &String| match text.split_once('=') {
            Some((name, object)) => (name.into(), Some(object.into())),
            None => (text.clone(), None),
        };
        let mut plan = Plan::default();
        plan.detectors = self.detectors.iter().map(split).collect();
        plan.sealed = self.sealed;
        plan
    }
}
