//! Finds a bug, explains a pixel that it spoils, and proves the fix, through the library alone.

use pathscope::Fault;
use pathscope::jobs::{CheckRequest, Error, ExplainRequest, Job, SceneRequest, VerifyRequest};

fn main() -> Result<(), Error> {
    let mut fixed = SceneRequest::new("subsurface");
    (fixed.options.size, fixed.options.spp) = (Some([64, 40]), Some(4));
    let mut buggy = fixed.clone();
    buggy.options.inject = Some(Fault::F32Distance);

    let check = CheckRequest::new(buggy.clone()).run()?;
    let finding = &check.findings[0];
    println!("{} buggy samples. {}", check.buggy_samples, finding.message);
    let pixel = ExplainRequest::new(buggy.clone(), finding.examples[0].pixel).run()?;
    println!("{} of that pixel's {} samples are dark", pixel.dark_samples, pixel.samples);
    println!("Without the bug: {}", VerifyRequest::new(buggy, fixed).run()?.verdict.name());
    Ok(())
}
