//! The flags that choose detectors.

use pathscope::observe::Plan;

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
        let mut plan = Plan::of(self.detectors.iter().map(String::as_str));
        plan.sealed = self.sealed;
        plan
    }
}
