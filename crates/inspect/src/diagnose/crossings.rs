//! Why a path is on the wrong side of a surface. Its events show that it is, and the geometry why.

use pathscope_events::{DVec3, Event, Flow, ObjectId, Path, on_path};
use pathscope_observe::{Example, Finding, Message, Summary, Why, causes, names};
use pathscope_render::{Error, Probe, Region, Render};

use super::intersection::{self, BUDGET};
use crate::scene_detector::{CheckedScene, Observed, SceneDetector};

/// So many of a detector's findings, the most frequent, have their first examples traced again.
const MOST_REPLAYS: usize = 16;
const EXAMPLES: usize = 3;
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
        let is_open = |it: &&mut Finding| it.cause.is_none() || it.has_cause(causes::FLIPPED);
        let open = summary.findings.iter_mut().filter(|it| it.detector == self.0).filter(is_open);
        for finding in open.take(MOST_REPLAYS) {
            if let Some(object) = finding.object.as_deref().and_then(|name| ids.get(name)) {
                settle(finding, *object, scene);
            }
        }
        Ok(())
    }
}

/// What the replay of one example shows.
enum Culprit {
    Renderer(Why),
    /// The renderer did as brute force does. The mistake in the scene may be known, with a second object.
    Geometry(Option<Why>, Option<ObjectId>),
}

fn settle(finding: &mut Finding, object: ObjectId, scene: &CheckedScene<'_>) {
    if finding.follows.as_deref() == Some("self-hit") {
        let why =
            causes::ACNE.because("a ray that hit its own surface went on from the wrong side");
        return finding.set_cause(why);
    }
    let examples = finding.examples.iter().take(EXAMPLES);
    let culprits: Vec<_> = examples.map(|it| culprit(finding, it, object, scene)).collect();
    // With a fault injected, the renderer is known to be wrong, whatever these few paths show.
    finding.is_from_geometry = scene.settings.fault.is_none()
        && !culprits.is_empty()
        && culprits.iter().all(|it| matches!(it, Some(Culprit::Geometry(..))));
    let known = culprits.into_iter().flatten().find_map(|culprit| match culprit {
        Culprit::Renderer(why) => Some((why, None)),
        Culprit::Geometry(why, partner) => Some((why?, partner)),
    });
    if let Some((why, partner)) = known.filter(|_| finding.cause.is_none()) {
        finding.partner = partner.map(|it| scene.header.object_name(it).into());
        let shared = finding.partner.iter().map(|name| format!(" It shares faces with {name:?}."));
        finding.set_message(Message::new(
            String::from(finding.symptom()) + &String::from_iter(shared),
            why,
        ));
    }
}

fn culprit(
    finding: &Finding,
    example: &Example,
    object: ObjectId,
    scene: &CheckedScene<'_>,
) -> Option<Culprit> {
    let info = scene.header.object(object)?;
    // Solids and the boundaries of media should be closed. A sheet may be seen from behind.
    let needs_closing =
        finding.detector != "go-through" && info.sheet != Some(true) && info.closed != Some(true);
    replay(example, scene, |path| {
        let events = &path.events()[..=example.event];
        let geometry = |why| Culprit::Geometry(Some(why), None);
        Some(
            if misses_a_hit(path, example.event, &scene.probe)
                || shadow_ray_misses(events, &scene.probe)
            {
                Culprit::Renderer(
                    causes::MISSED_HIT.because("a ray missed a face or ignored a near hit"),
                )
            } else if events.iter().any(collides_at_surface) {
                Culprit::Renderer(causes::COLLISION_AT_BOUNDARY.because(
                "a collision at the very distance of a surface, which the next ray then skipped",
            ))
            } else if let Some(other) =
                lies_on_another(events, object, &scene.probe).filter(|_| info.closed == Some(true))
            {
                let text = "its faces coincide with another object's, so a ray that crosses one misses the other";
                Culprit::Geometry(Some(causes::COINCIDENT.because(text)), Some(other))
            } else if !needs_closing {
                Culprit::Geometry(None, None)
            } else if scene.probe.open_edges(object).is_empty() {
                // It is not closed, and yet every edge has a neighbour.
                geometry(causes::FLIPPED.because("some of its triangles are flipped"))
            } else {
                geometry(causes::HOLE.because("its surface has a hole"))
            },
        )
    })
}

/// What `look` makes of an example's path. An example from a damaged shard may have none.
fn replay<T: Send>(
    example: &Example,
    scene: &CheckedScene<'_>,
    look: impl Fn(&Path<'_>) -> Option<T> + Sync,
) -> Option<T> {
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

/// The other object, if one of the last hits is on this one and on another at once.
fn lies_on_another(events: &[Event], object: ObjectId, probe: &Probe) -> Option<ObjectId> {
    // No ordinary face lies along this direction.
    const ACROSS: DVec3 = DVec3::new(0.48, 0.6, 0.64);
    let reach = COINCIDENT * probe.bounds()[object.0 as usize].size().length();
    let hits = events.iter().rev().filter_map(|event| match event {
        Event::SurfaceHit(hit) => hit.position,
        Event::Boundary(hit) => hit.position,
        _ => None,
    });
    hits.take(affordable_rays(probe)).find_map(|position| {
        let met = probe.all_objects_met(position - ACROSS * reach, ACROSS, 2.0 * reach);
        met.iter().copied().find(|other| *other != object && met.contains(&object))
    })
}

/// How many rays of one path are held to brute force.
fn affordable_rays(probe: &Probe) -> usize {
    (BUDGET / ((MOST_REPLAYS * EXAMPLES) as u64 * probe.primitive_count().max(1))).max(2) as usize
}
