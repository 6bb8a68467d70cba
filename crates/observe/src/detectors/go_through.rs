//! Paths that got through an opaque surface.

use std::sync::Arc;

use pathscope_events::flat::{Arrival, Departure, Lanes};
use pathscope_events::{Header, ObjectId, Rgb, Scatter, SurfaceHit};

use crate::cause::Why;
use crate::causes;
use crate::detector::{DetectorSetup, FindingSink, StatefulDetector};
use crate::screen::{ByRow, Screen, VectorByRow, among, by_eight, has, screens_itself};
use crate::segmented_path::{SegmentedPath, Step};

/// Rounding can tip a grazing direction this far below the surface.
const GRAZING: f64 = 1e-5;

#[derive(Clone)]
pub(super) struct GoThrough {
    /// Whether closed opaque objects are watched for hits on the side that is away from the camera,
    /// and all objects for reflections that leave through their own surface.
    everywhere: bool,
    /// These are watched for any hit on a back face.
    named: Arc<[ObjectId]>,
    /// The geometric normal where each path is, and the lanes that came from its side.
    normals: VectorByRow,
    front_faces: ByRow<Lanes>,
}

impl GoThrough {
    pub fn new(setup: &DetectorSetup<'_>) -> Self {
        Self {
            everywhere: setup.everywhere,
            named: setup.named.into(),
            normals: VectorByRow::default(),
            front_faces: ByRow::default(),
        }
    }
}

impl StatefulDetector for GoThrough {
    screens_itself!();

    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>) {
        let (header, mut started_in) = (path.header(), None);
        for step in path.steps.iter().take_while(|step| step.carries_light) {
            let Some(hit) = step.surface else { continue };
            if let Some(scatter) = step
                .scatter
                .filter(|it| self.everywhere && reflects_through(step, it) == Some(true))
            {
                let why = why_below(hit);
                sink.blame(
                    hit.object,
                    scatter.index,
                    "A reflection left through its own surface.",
                    why,
                );
            }
            let Some((object, front_face)) = step.contact() else { continue };
            let is_inside = self.everywhere
                && is_far_side(header, object, front_face)
                && !is_wound_inwards(hit);
            // A ray can start inside, as when the near plane cuts through the object.
            if is_inside && step.is_primary {
                started_in = Some(object);
            }
            if !(is_inside && started_in != Some(object)
                || !front_face && self.named.binary_search(&object).is_ok())
            {
                continue;
            }
            let name = header.object_name(object);
            match step.medium().flatten().map(|medium| header.medium_name(medium)) {
                Some(medium) => sink.blame(
                    Some(object),
                    step.arrival,
                    format_args!("A path hit {name:?} from inside, while in the medium {medium:?}."),
                    Why::guess(
                        "it missed the boundary of that medium, or a collision just short of a surface \
                         let the next ray skip it",
                    ),
                ),
                None => sink.blame(
                    Some(object),
                    step.arrival,
                    format_args!("A path hit {name:?} from inside."),
                    Why::guess(
                        "a ray started beyond its surface or ignored a near hit, or a face of it lies on \
                         another object's",
                    ),
                ),
            }
        }
    }
}

/// Whether no path from the camera can reach this side of the object.
fn is_far_side(header: &Header, object: ObjectId, front_face: bool) -> bool {
    header.object(object).is_some_and(|info| {
        (info.opaque == Some(true))
            & (info.closed == Some(true))
            & (front_face != info.faces_camera.unwrap_or(true))
    })
}

/// Whether it is a back by the winding alone, and the front by the normals stored in the mesh.
fn is_wound_inwards(hit: &SurfaceHit) -> bool {
    let normals = hit.normal.zip(hit.shading_normal);
    hit.front_face == Some(false)
        && normals.is_some_and(|(geometric, shading)| geometric.dot(shading) < 0.0)
}

/// A renderer may sample below the surface, and give that no weight.
fn reflects_through(step: &Step<'_>, scatter: &Scatter) -> Option<bool> {
    let (hit, normal) = (step.surface?, step.surface?.normal?);
    let is_front = step.direction.map(|ray| ray.dot(normal) < 0.0).or(hit.front_face)?;
    let height = scatter.direction?.dot(normal) * if is_front { 1.0 } else { -1.0 };
    Some(!scatter.refracted? && height < -GRAZING && scatter.weight != Some(Rgb::ZERO))
}

fn why_below(hit: &SurfaceHit) -> Why {
    let is_bent = hit.normal.zip(hit.shading_normal).is_some_and(|(a, b)| a.dot(b) < 0.9999);
    if is_bent {
        causes::BELOW_SURFACE.because(
            "it was sampled around a shading normal and not checked against the geometric one",
        )
    } else if hit.front_face == Some(false) {
        causes::NOT_TURNED.because("the normal is not turned to the ray, or points inwards")
    } else {
        causes::SCATTER_BELOW.because(
            "the sampler's frame is not the normal's, or directions below the surface are not absorbed",
        )
    }
}

impl Screen for GoThrough {
    fn arrival(&mut self, header: &Header, row: usize, it: &Arrival<'_>) -> Lanes {
        self.front_faces.lanes(row)[0] = it.front_face;
        let named = by_eight!(at in it.t => {
            self.normals.set((row, at), it.lanes, it.normal);
            if self.named.is_empty() { 0 } else { it.lanes & !it.front_face }
        });
        named
            | among(it.lanes, |lane| {
                is_far_side(header, ObjectId(it.objects[lane]), has(it.front_face, lane))
            })
    }

    fn departure(&mut self, row: usize, it: &Departure<'_>) -> Lanes {
        let front_face = self.front_faces.lanes(row)[0];
        let is_below = by_eight!(at in it.eta => {
            let (cos, zero) = (at.dot([self.normals.get(row), it.direction]), at.all(0.0));
            front_face & at.less(cos, zero) | !front_face & at.less(zero, cos)
        });
        it.scatters & !it.is_refracted & is_below
    }
}
