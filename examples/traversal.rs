//! Times the rays of a render with no shading: the ceiling in `tools/bench/against_mitsuba.py`.
//!
//! It takes a scene, a width and a height, and prints the samples a second.

use std::time::Instant;

use pathscope::events::{DVec3, Event, Flow, on_path};
use pathscope::{Render, Scene};
use pathscope_render::{Probe, ProbeRay};
use rayon::prelude::*;

fn main() -> anyhow::Result<()> {
    let [_, path, width, height] = &std::env::args().collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: traversal SCENE WIDTH HEIGHT");
    };
    let mut file = pathscope::load(path, &[])?;
    let settings = &mut file.settings;
    (settings.width, settings.height, settings.spp) = (width.parse()?, height.parse()?, 8);
    let scene = Scene::new(file.description)?;

    let mut rays = Vec::new();
    let collect = &mut on_path(|path| {
        rays.extend(rays_of(path.events()));
        Flow::Continue(())
    });
    let samples = Render::new(&scene, settings).observe(collect).run()?.samples();

    let (probe, start) = (Probe::new(&scene, settings), Instant::now());
    std::hint::black_box(rays.par_chunks(4096).map(|rays| probe.count_hits(rays)).sum::<usize>());
    println!("{}", samples as f64 / start.elapsed().as_secs_f64());
    Ok(())
}

/// A shadow ray that crosses boundaries counts once.
fn rays_of(events: &[Event]) -> impl Iterator<Item = ProbeRay> {
    let (mut here, mut travel) = (DVec3::ZERO, DVec3::ZERO);
    events.iter().filter_map(move |event| {
        let ray =
            |direction, length, is_shadow| ProbeRay { origin: here, direction, length, is_shadow };
        match event {
            Event::Bounce(_) => return Some(ray(travel, f64::INFINITY, false)),
            Event::LightSample(light) => {
                let length = light.position.map_or(f64::INFINITY, |end| end.distance(here));
                return Some(ray(light.direction?, length, true));
            }
            Event::New(new) => (here, travel) = (new.origin?, new.direction?),
            Event::SurfaceHit(hit) => here = hit.position?,
            Event::MediumHit(hit) => here = hit.position?,
            Event::Boundary(boundary) => here = boundary.position?,
            Event::Scatter(scatter) => travel = scatter.direction?,
            _ => {}
        }
        None
    })
}
