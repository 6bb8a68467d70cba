//! Brings a renderer's own conventions for directions and normals to those of the format.

use crate::{DVec3, Event, Header, SurfaceHit};

/// So many hits on backs must agree before a header key is suggested.
const FEWEST_BACK_HITS: u64 = 8;

#[derive(Debug)]
pub(super) struct Conventions {
    normalises: bool,
    turns_normals_back: bool,
    /// The current ray's direction, as it was reported.
    ray: Option<DVec3>,
    back_hits: u64,
    /// Those whose normal points against the ray, as that of a back cannot.
    turned_back_hits: u64,
}

impl Conventions {
    /// Clears the header's keys, since the events that go with it will no longer need them.
    pub fn take_from(header: &mut Header) -> Self {
        Self {
            normalises: std::mem::take(&mut header.unnormalised_directions),
            turns_normals_back: std::mem::take(&mut header.normals_face_ray),
            ray: None,
            back_hits: 0,
            turned_back_hits: 0,
        }
    }

    #[inline]
    pub fn apply(&mut self, event: &mut Event) {
        match event {
            Event::New(new) => self.ray = self.normalise(&mut new.direction),
            Event::Scatter(scatter) => self.ray = self.normalise(&mut scatter.direction),
            Event::LightSample(sample) => _ = self.normalise(&mut sample.direction),
            Event::CandidateHit(hit) => self.scale(&mut hit.t),
            Event::SurfaceHit(hit) => {
                self.scale(&mut hit.t);
                if hit.front_face == Some(false) {
                    self.turn_back(hit);
                }
            }
            _ => {}
        }
    }

    /// Gives the direction as it was. One with no length stays, as evidence.
    fn normalise(&self, direction: &mut Option<DVec3>) -> Option<DVec3> {
        let reported = *direction;
        if self.normalises {
            *direction = reported.map(|it| it.normalize_or(it));
        }
        reported
    }

    fn scale(&self, t: &mut Option<f64>) {
        if let (true, Some(ray), Some(t)) = (self.normalises, self.ray, t) {
            *t *= ray.length();
        }
    }

    fn turn_back(&mut self, hit: &mut SurfaceHit) {
        if self.turns_normals_back {
            hit.normal = hit.normal.map(|normal| -normal);
            hit.shading_normal = hit.shading_normal.map(|normal| -normal);
        } else if let Some((normal, ray)) = hit.normal.zip(self.ray) {
            self.back_hits += 1;
            self.turned_back_hits += u64::from(normal.dot(ray) < 0.0);
        }
    }

    pub fn warning(&self) -> Option<String> {
        let is_turned = self.back_hits >= FEWEST_BACK_HITS
            && self.turned_back_hits > self.back_hits - self.back_hits / 10;
        is_turned.then(|| {
            "the normals of hits on backs point against the ray; if the renderer turns them, give \
             the header \"normals_face_ray\":true"
                .into()
        })
    }
}
