//! Why a path is on the wrong side of a surface. Its events show that it is, and the geometry why.

use pathscope_events::{DVec3, Event, Flow, ObjectId, Path, on_path};
use pathscope_observe::{Example, Finding, Summary, Why, causes, names};
use pathscope_render::{Error, Probe, Region, Render};

use super::intersection::{self, BUDGET};
use crate::scene_detector::{CheckedScene, Observed, SceneDetector};

/// So many of a detector's findings, the most frequent, have their first example traced again.
const MOST_REPLAYS: usize = 16;

/// Two places coincide if they are nearer than this share of the object's size or the ray's length.
const COINCIDENT: f64 = 1e-6;

/// Settles the guesses of the detector of this name.
pub(super) struct Crossings(pub &'static str);

impl SceneDetector for Crossings {
    fn conclude(
        &self,
        scene: &CheckedScene<'_>,
        _: &Observed<'_>,
        summary: &mut Summary,
    ) -> Result<(), Error> {
        let ids = std::cell::LazyCell::new(|| names::object_ids(&scene.header));
        let open =
            summary.findings.iter_mut().filter(|it| it.detector == self.0 && it.cause.is_none());
        for finding in open.take(MOST_REPLAYS) {
            let object = finding.object.as_deref().and_then(|name| ids.get(name));
            if let Some(why) = object.and_then(|object| cause(finding, *object, scene)) {
                finding.set_cause(why);
            }
        }
        Ok(())
    }
}

fn cause(finding: &Finding, object: ObjectId, scene: &CheckedScene<'_>) -> Option<Why> {
    if finding.follows.as_deref() == Some("self-hit") {
        return Some(
            causes::ACNE.because("a ray that hit its own surface went on from the wrong side"),
        );
    }
    let (example, info) = (finding.examples.first()?, scene.header.object(object)?);
    // Solids and the boundaries of media should be closed. A sheet may be seen from behind.
    let needs_closing = finding.detector != "go-through" && info.sheet != Some(true);
    replay(example, scene, |path| {
        let events = &path.events()[..=example.event];
        if misses_a_hit(path, example.event, &scene.probe)
            || shadow_ray_misses(events, &scene.probe)
        {
            Some(causes::MISSED_HIT.because("a ray missed a face or ignored a near hit"))
        } else if events.iter().any(collides_at_surface) {
            Some(causes::COLLISION_AT_BOUNDARY.because(
                "a collision at the very distance of a surface, which the next ray then skipped",
            ))
        } else if info.closed == Some(true) {
            let text = "its faces coincide with another object's, so a ray that crosses one misses the other";
            lies_on_another(events, object, &scene.probe)
                .then_some(causes::COINCIDENT.because(text))
        } else if !needs_closing {
            None
        } else if scene.probe.open_edges(object).is_empty() {
            // It is not closed, and yet every edge has a neighbour.
            Some(causes::FLIPPED.because("some of its triangles are flipped"))
        } else {
            Some(causes::HOLE.because("its surface has a hole"))
        }
    })
}

/// What `look` makes of an example's path. An example from a damaged shard may have none.
fn replay(
    example: &Example,
    scene: &CheckedScene<'_>,
    look: impl Fn(&Path<'_>) -> Option<Why> + Sync,
) -> Option<Why> {
    let &Example { pixel, sample, event, .. } = example;
    let (mut settings, mut why) = (scene.settings.clone(), None);
    settings.region().index_of(pixel).filter(|_| sample < settings.spp)?;
    settings.crop = Some(Region::of(pixel));
    let observer = &mut on_path(|path| {
        why = path.events().get(event).and_then(|_| look(path));
        Flow::Continue(())
    });
    Render::new(scene.scene, &settings).samples(sample..sample + 1).observe(observer).run().ok()?;
    why
}

/// Whether brute force finds a surface that one of the last rays before this event passed through.
fn misses_a_hit(path: &Path<'_>, event: usize, probe: &Probe) -> bool {
    let rays = intersection::rays(path, probe);
    let earlier = rays.iter().rev().filter(|(index, _)| *index <= event);
    let mut last = earlier.take(affordable_rays(probe));
    last.any(|(_, ray)| probe.brute_force(ray.origin, ray.direction, ray.length).is_some())
}

/// Whether the last event is a shadow ray that got to its light through something solid.
fn shadow_ray_misses(events: &[Event], probe: &Probe) -> bool {
    let position = |event: &Event| match event {
        Event::SurfaceHit(hit) => hit.position,
        Event::MediumHit(hit) => hit.position,
        _ => None,
    };
    let Some(Event::LightSample(sample)) = events.last() else { return false };
    let origin = events.iter().rev().find_map(position).filter(|_| sample.blocker == Some(None));
    origin.zip(sample.direction).is_some_and(|(origin, direction)| {
        let far = sample.position.map_or(f64::INFINITY, |light| 0.999 * light.distance(origin));
        probe.cast(origin, direction, [1e-9 * origin.length(), far], |_| false).is_some()
    })
}

/// Whether it is a collision in a medium that only rounding keeps from the surface ahead.
fn collides_at_surface(event: &Event) -> bool {
    let Event::MediumHit(hit) = event else { return false };
    hit.distance
        .zip(hit.limit)
        .is_some_and(|(distance, limit)| limit - distance < COINCIDENT * distance)
}

/// Whether one of the last hits is on two surfaces at once, of which one is this object's.
fn lies_on_another(events: &[Event], object: ObjectId, probe: &Probe) -> bool {
    // No ordinary face lies along this direction.
    const ACROSS: DVec3 = DVec3::new(0.48, 0.6, 0.64);
    let reach = COINCIDENT * probe.bounds()[object.0 as usize].size().length();
    let hits = events.iter().rev().filter_map(|event| match event {
        Event::SurfaceHit(hit) => hit.position,
        Event::Boundary(hit) => hit.position,
        _ => None,
    });
    hits.take(affordable_rays(probe)).any(|position| {
        let met = probe.all_objects_met(position - ACROSS * reach, ACROSS, 2.0 * reach);
        met.len() > 1 && met.contains(&object)
    })
}

/// How many rays of one path are held to brute force.
fn affordable_rays(probe: &Probe) -> usize {
    (BUDGET / (MOST_REPLAYS as u64 * probe.primitive_count().max(1))).max(2) as usize
}
