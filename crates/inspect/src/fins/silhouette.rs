//! Finds the silhouettes of a scene, as segments on the film.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, DVec4, Vec4Swizzles};
use pathscope_events::ObjectId;
use pathscope_render::{Camera, Description, Mesh, Object, Projection, Projector, Settings, Shape};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// A round rim is cut into chords that stay within so many pixels of it.
const CHORD_ERROR: f64 = 0.004;
/// The rim is halved at least and at most so many times.
const RIM_LEVELS: (u32, u32) = (4, 13);

/// A straight piece of a silhouette.
#[derive(Clone, Copy, Debug)]
pub(super) struct SilhouetteEdge {
    pub object: ObjectId,
    /// As the projector gives them.
    projected: [DVec4; 2],
    /// On the film.
    pub ends: [DVec2; 2],
    /// The unit vector that points away from the surface.
    pub outward: DVec2,
}

impl SilhouetteEdge {
    /// The projected point at a share of its length on the film.
    pub fn at(&self, share: f64) -> DVec4 {
        let [a, b] = self.projected;
        a.lerp(b, share * a.w / (share * a.w + (1.0 - share) * b.w))
    }
}

/// Each face at an edge: the edge's ends and the face's third corner. Faces of one edge are together.
type Wings = Vec<[u32; 3]>;

/// The silhouettes within `margin` pixels of the frame, whether they are hidden or not.
pub(super) fn find(
    description: &Description,
    settings: &Settings,
    margin: f64,
) -> Vec<SilhouetteEdge> {
    let camera = &description.camera;
    let (width, height) = (f64::from(settings.width), f64::from(settings.height));
    let finder = Finder {
        camera,
        projector: Projector::new(camera, settings),
        bounds: [
            (DVec4::new(1.0, 0.0, 0.0, margin), 0.0),
            (DVec4::new(0.0, 1.0, 0.0, margin), 0.0),
            (DVec4::new(-1.0, 0.0, 0.0, width + margin), 0.0),
            (DVec4::new(0.0, -1.0, 0.0, height + margin), 0.0),
            (DVec4::Z, camera.near),
            (DVec4::NEG_Z, -camera.far.min(1e300)),
        ],
    };
    // Instances share their mesh, and so its edges.
    let meshes = description.objects.iter().filter_map(|object| match &object.shape {
        Shape::Mesh(mesh) => Some((Arc::as_ptr(mesh).addr(), mesh)),
        _ => None,
    });
    let meshes: FxHashMap<_, _> = meshes.collect();
    let wings: FxHashMap<_, _> = meshes.into_par_iter().map(|(key, m)| (key, wings(m))).collect();
    let of_object = |(index, object): (usize, &Object)| {
        let (id, transform) = (ObjectId(index as u32), object.transform);
        match &object.shape {
            Shape::Mesh(mesh) => {
                finder.mesh(id, mesh, &wings[&Arc::as_ptr(mesh).addr()], transform)
            }
            Shape::Disk => finder.rim(id, transform),
            _ => finder.sphere_rim(transform).map_or(Vec::new(), |rim| finder.rim(id, rim)),
        }
    };
    description.objects.par_iter().enumerate().flat_map_iter(of_object).collect()
}

/// Vertices are welded by position, since seams of UVs and normals repeat them.
fn wings(mesh: &Mesh) -> Wings {
    let mut first_at = FxHashMap::default();
    let weld = |(index, position): (u32, &DVec3)| {
        *first_at.entry((position + 0.0).to_array().map(f64::to_bits)).or_insert(index)
    };
    let welded: Vec<u32> = (0..).zip(&mesh.positions).map(weld).collect();
    let faces = mesh.triangles.iter().map(|corners| corners.map(|index| welded[index as usize]));
    let mut wings: Wings = faces
        .filter(|[a, b, c]| a != b && b != c && c != a)
        .flat_map(|[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]])
        .map(|[a, b, third]| [a.min(b), a.max(b), third])
        .collect();
    wings.par_sort_unstable();
    wings
}

struct Finder<'a> {
    camera: &'a Camera,
    projector: Projector,
    /// A projected point is in view if its product with each vector is at least the number.
    bounds: [(DVec4, f64); 6],
}

impl Finder<'_> {
    /// If one face looks at the camera and the other does not, both lie on one side of the edge on
    /// the film. Asking for that instead also serves open edges and faces that are wound wrongly.
    fn mesh(
        &self,
        id: ObjectId,
        mesh: &Mesh,
        wings: &Wings,
        transform: DAffine3,
    ) -> Vec<SilhouetteEdge> {
        let project = |&point| self.projector.project(transform.transform_point3(point));
        let points: Vec<DVec4> = mesh.positions.iter().map(project).collect();
        let silhouette = |faces: &[[u32; 3]]| {
            let ends = [faces[0][0], faces[0][1]].map(|index| points[index as usize]);
            let sides = faces.iter().map(|face| side(ends, points[face[2] as usize]));
            let (low, high) = sides.fold((0.0, 0.0), |(low, high), s| (s.min(low), s.max(high)));
            (low == 0.0 || high == 0.0).then(|| self.segment(id, ends, low + high))?
        };
        wings.chunk_by(|a, b| a[..2] == b[..2]).filter_map(silhouette).collect()
    }

    /// Where the camera's rays graze a sphere, as the placement of a unit circle.
    fn sphere_rim(&self, transform: DAffine3) -> Option<DAffine3> {
        let (eye, inverse) = (self.camera.to_world, transform.matrix3.inverse());
        let (axis, height) = match self.camera.projection {
            Projection::Orthographic(_) => ((inverse * eye.matrix3.z_axis).normalize(), 0.0),
            _ => {
                let local = inverse * (eye.translation - transform.translation);
                (local.try_normalize()?, Some(local.length_recip()).filter(|&h| h < 1.0)?)
            }
        };
        let (radius, (x, y)) = ((1.0 - height * height).sqrt(), axis.any_orthonormal_pair());
        Some(transform * DAffine3::from_cols(x * radius, y * radius, axis, axis * height))
    }

    /// The unit circle under a placement, with the surface inside it.
    fn rim(&self, id: ObjectId, circle: DAffine3) -> Vec<SilhouetteEdge> {
        let center = self.projector.project(circle.translation);
        let point = |turns: f64| {
            let local = DVec2::from_angle(TAU * turns.fract()).extend(0.0);
            self.projector.project(circle.transform_point3(local))
        };
        let (mut segments, mut arcs) = (Vec::new(), vec![(0.0, 1.0, 0)]);
        while let Some((from, to, level)) = arcs.pop() {
            let (ends, half) = ([point(from), point(to)], (from + to) / 2.0);
            let (middle, chord) = (point(half), (ends[0] + ends[1]) / 2.0);
            let error = (middle.xy() / middle.w - chord.xy() / chord.w).length();
            let is_close = error < CHORD_ERROR || self.is_out_of_view(ends, middle - chord);
            if level < RIM_LEVELS.0 || (level < RIM_LEVELS.1 && !is_close) {
                arcs.extend([(from, half, level + 1), (half, to, level + 1)]);
            } else {
                segments.extend(self.segment(id, ends, side(ends, center)));
            }
        }
        segments
    }

    /// Whether an arc that bulges so far from its chord is all beyond one of the bounds.
    fn is_out_of_view(&self, [a, b]: [DVec4; 2], bulge: DVec4) -> bool {
        let corners = [a, b, a + bulge, b + bulge];
        self.bounds.iter().any(|(normal, least)| corners.iter().all(|p| p.dot(*normal) < *least))
    }

    /// The part of an edge that is in view. The surface is on the side that `side` gives.
    fn segment(
        &self,
        object: ObjectId,
        [mut a, mut b]: [DVec4; 2],
        side: f64,
    ) -> Option<SilhouetteEdge> {
        for (normal, least) in self.bounds {
            let (above_a, above_b) = (a.dot(normal) - least, b.dot(normal) - least);
            let crossing = || a.lerp(b, above_a / (above_a - above_b));
            (a, b) = match (above_a >= 0.0, above_b >= 0.0) {
                (true, true) => (a, b),
                (true, false) => (a, crossing()),
                (false, true) => (crossing(), b),
                (false, false) => return None,
            };
        }
        let ends = [a, b].map(|end| end.xy() / end.w);
        let outward = (ends[0] - ends[1]).perp().try_normalize()? * side.signum();
        (side != 0.0).then_some(SilhouetteEdge { object, projected: [a, b], ends, outward })
    }
}

/// Positive on one side of the plane through an edge and the eye, and negative on the other.
fn side([a, b]: [DVec4; 2], point: DVec4) -> f64 {
    a.xyw().dot((b - a).xyw().cross((point - a).xyw()))
}
