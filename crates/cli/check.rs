//! `pathscope check`

use std::process::ExitCode;

use anyhow::{Error, Result};
use pathscope::Render;

use crate::detector_flags::DetectorFlags;
use crate::findings::FindingFlags;
use crate::flags::{Loaded, SceneFlags};

/// Run detectors on every sample, and count those that are buggy
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    detectors: DetectorFlags,
    #[command(flatten)]
    findings: FindingFlags,
    #[command(flatten)]
    scene: SceneFlags,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let Loaded { scene, settings, unsupported, .. } = args.scene.load()?;
    let mut check = args.detectors.plan().check(&scene.header(&settings)).map_err(Error::msg)?;
    Render::new(&scene, &settings).observe(&mut check).run()?;
    args.findings.report(&check.finish(), &args.scene, &unsupported)
}
