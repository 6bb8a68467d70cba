//! Attaches a closure and a detector of your own to a render.
//!
//! Run it with `cargo run --release --example observers`.

use pathscope::events::{Event, Flow, Path, on_event};
use pathscope::observe::{Check, FindingSink};
use pathscope::{Render, Scene};

/// A detector is a function from a path to what is wrong with it.
fn long_walk(path: &Path<'_>, report: &mut FindingSink<'_>) {
    let last = path.events().len() - 1;
    if path.depth_at(last) > 60 {
        report.flag(None, last, format_args!("A path scattered {} times.", path.depth_at(last)));
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut file = pathscope::load("subsurface", &[])?;
    (file.settings.width, file.settings.height, file.settings.spp) = (96, 60, 8);
    let scene = Scene::new(file.description)?;

    // A closure sees every event, in order, and may change what it borrows.
    let mut collisions = 0;
    let mut counter = on_event(|_path, event| {
        collisions += u64::from(matches!(event, Event::MediumHit(_)));
        Flow::Continue(())
    });
    let mut check = Check::new().advice("long-walk", long_walk);
    let film =
        Render::new(&scene, &file.settings).observe(&mut counter).observe(&mut check).run()?;
    drop(counter);

    println!("{collisions} collisions with a medium in {} samples", film.samples());
    for finding in check.finish().findings {
        let first = finding.examples[0];
        println!("{}: {} samples. {}", finding.detector, finding.count, finding.message);
        println!("The first is sample {} of pixel {}.", first.sample, first.pixel);
    }
    Ok(())
}
