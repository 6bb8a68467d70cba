//! No bytes cause a panic as a checkpoint or a shard, or as the statistics in one.

#![no_main]

use std::sync::LazyLock;

use pathscope_inspect::diagnose::Diagnosis;
use pathscope_jobs::store::Sums;
use pathscope_observe::Plan;
use pathscope_render::{Scene, Settings};

static SCENE: LazyLock<(Scene, Settings)> = LazyLock::new(|| {
    let mut file = pathscope_jobs::load("cornell", &[]).expect("it is built in");
    (file.settings.width, file.settings.height, file.settings.spp) = (4, 4, 1);
    (Scene::new(file.description).expect("it is sound"), file.settings)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // With its checksum made right, so that the damage reaches the decoders.
    let content = &bytes[..bytes.len().saturating_sub(8)];
    let checksum = twox_hash::XxHash64::oneshot(0, content).to_le_bytes();
    let file = pathscope_fuzz::write("part.shard", &[content, &checksum].concat());
    if let Ok(sums) = Sums::read(&file) {
        let mut diagnosis =
            Diagnosis::new(&SCENE.0, &SCENE.1, &Plan::default()).expect("it names nothing");
        if sums.add_statistics_to(&mut diagnosis).is_ok() {
            _ = diagnosis.finish();
        }
    }
});
