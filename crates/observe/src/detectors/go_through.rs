//! Paths that got through an opaque surface.

use pathscope_events::{Event, ObjectId, Path, Scatter, SurfaceHit};

use crate::{Detector, Report};

/// Rounding can tip a grazing direction this far below the surface.
const GRAZING: f64 = 1e-5;

/// Fires when an opaque object is hit from inside.
#[derive(Clone, Debug)]
pub struct GoThrough {
    everywhere: bool,
    named: Vec<ObjectId>,
}

impl GoThrough {
    /// The detector's name in reports and on the command line.
    pub const NAME: &str = "go-through";

    /// Watches each closed opaque object for hits on the side that is away from the camera, and
    /// all objects for reflections that leave through their own surface.
    pub fn everywhere() -> Self {
        Self { everywhere: true, named: Vec::new() }
    }

    /// Watches these objects alone, for any hit on a back face.
    pub fn on(objects: impl IntoIterator<Item = ObjectId>) -> Self {
        Self { everywhere: false, named: objects.into_iter().collect() }
    }

    /// Also watches these objects for any hit on a back face.
    #[must_use]
    pub fn and_on(mut self, objects: impl IntoIterator<Item = ObjectId>) -> Self {
        self.named.extend(objects);
        self
    }
}

impl Detector for GoThrough {
    fn inspect(&self, path: &Path<'_>, report: &mut Report<'_>) {
        let (mut last_hit, mut medium, mut scattered, mut started_in) = (None, None, false, None);
        for (index, event) in path.events().iter().enumerate() {
            match event {
                Event::Bounce(bounce) => (last_hit, medium) = (None, bounce.medium.flatten()),
                Event::SurfaceHit(
                    hit @ SurfaceHit { object: Some(object), front_face: Some(front_face), .. },
                ) => {
                    last_hit = Some(hit);
                    let is_inside = self.everywhere && is_far_side(path, *object, *front_face);
                    // A ray can start inside, as when the near plane cuts through the object.
                    if is_inside && !scattered {
                        started_in = Some(object);
                    }
                    if !(is_inside && started_in != Some(object)
                        || !front_face && self.named.contains(object))
                    {
                        continue;
                    }
                    let name = path.header().object_name(*object);
                    match medium.map(|medium| path.header().medium_name(medium)) {
                        Some(medium) => report.flag(Some(*object), index, format_args!(
                            "A path hit {name:?} from inside, while in the medium {medium:?}. Likely cause: it missed the \
                             boundary of that medium, or a collision just short of a surface let the next ray skip it."
                        )),
                        None => report.flag(Some(*object), index, format_args!(
                            "A path hit {name:?} from inside. Likely cause: a ray started beyond its surface or ignored a \
                             near hit, a face lies on another object's, or its normals point the wrong way."
                        )),
                    }
                }
                Event::Scatter(scatter) => {
                    scattered = true;
                    if let Some(hit) =
                        last_hit.filter(|hit| self.everywhere && reflects_through(hit, scatter))
                    {
                        report.flag(hit.object, index, "A reflection left through its own surface. Likely cause: it was \
                            sampled around a shading normal and not checked against the geometric one.");
                    }
                }
                _ => {}
            }
        }
    }
}

/// Whether no path from the camera can reach this side of the object.
fn is_far_side(path: &Path<'_>, object: ObjectId, front_face: bool) -> bool {
    path.header().object(object).is_some_and(|info| {
        info.opaque == Some(true)
            && info.closed == Some(true)
            && front_face != info.faces_camera.unwrap_or(true)
    })
}

fn reflects_through(hit: &SurfaceHit, scatter: &Scatter) -> bool {
    let (Some(normal), Some(direction), Some(false)) =
        (hit.normal, scatter.direction, scatter.refracted)
    else {
        return false;
    };
    let outwards = if hit.front_face == Some(true) { 1.0 } else { -1.0 };
    direction.dot(normal) * outwards < -GRAZING
}
