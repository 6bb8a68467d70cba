//! Works out a point of an object in each lane.

use glam::DVec3;
use pathscope_events::ObjectId;

use super::body::{Body, Form};
use super::placement::Placement;
use super::shape_point::ROUNDING;
use super::surface::SurfacePoint;
use super::triangles::Triangles;
use crate::lanes::{Float, Lanes, MOST_LANES, Mask, Vec3};

/// Lanes are loaded one by one, and then solved together. The fields are those of [`SurfacePoint`].
#[derive(Default)]
pub(crate) struct Surfaces<'a, L: Lanes> {
    places: [Option<(&'a Body, ObjectId, u32)>; MOST_LANES],
    is_quadric: Mask<L>,
    is_smooth: Mask<L>,
    corners: [Vec3<L>; 3],
    normals: [Vec3<L>; 3],
    /// The size of the coordinates that the corners count from.
    anchor: Float<L>,
    /// Of the geometric normal and of the stored ones.
    signs: [Float<L>; 2],
    local: Vec3<L>,
    density: Float<L>,
    pub position: Vec3<L>,
    pub normal: Vec3<L>,
    pub shading_normal: Vec3<L>,
    pub error: Float<L>,
}

impl<'a, L: Lanes> Surfaces<'a, L> {
    /// It only fetches, so that the cache misses of one lane overlap those of the next.
    #[inline(always)]
    pub fn load(
        &mut self,
        lane: usize,
        (body, object, primitive): (&'a Body, ObjectId, u32),
        local: DVec3,
    ) {
        self.places[lane] = Some((body, object, primitive));
        self.local.set(lane, local);
        self.signs[0].set(lane, body.normal_sign);
        self.signs[1].set(lane, body.smooth_sign);
        match &body.form {
            Form::Baked(triangles) => self.load_triangle(lane, triangles, None, primitive),
            Form::Instance(it, placement) => {
                self.load_triangle(lane, &it.triangles, Some(placement), primitive)
            }
            Form::Quadric(..) => self.is_quadric.set(lane, true),
        }
    }

    #[inline(always)]
    fn load_triangle(
        &mut self,
        lane: usize,
        triangles: &Triangles,
        instance: Option<&Placement>,
        primitive: u32,
    ) {
        let (indices, normals) =
            (triangles.mesh.triangles[primitive as usize], &triangles.mesh.normals);
        for (corner, index) in self.corners.iter_mut().zip(indices) {
            corner.set(lane, triangles.place(triangles.positions[index as usize], instance));
        }
        self.is_smooth.set(lane, !normals.is_empty());
        if !normals.is_empty() {
            for (normal, index) in self.normals.iter_mut().zip(indices) {
                let stored = normals[index as usize].as_dvec3();
                normal.set(lane, instance.map_or(stored, |placement| placement.normal(stored)));
            }
        }
        let anchor = instance.map_or(triangles.origin, |placement| placement.to_world.translation);
        self.anchor.set(lane, anchor.abs().element_sum());
    }

    #[inline(always)]
    pub fn solve(&mut self) {
        let [a, b, c] = self.corners;
        let (ab, ac) = (b - a, c - a);
        let (cross, size) = (ab.cross(ac), (ab.abs() + ac.abs()).element_sum());
        let per_double_area = 1.0 / cross.length();
        self.error = ROUNDING * (a.abs().element_sum() + size + self.anchor);

        // A point on an edge would be offset beyond the next wall of a concave corner.
        let margin = 64.0 * self.error * size * per_double_area;
        let is_on_edge = self.local.min_element().lt(margin) & !self.is_quadric;
        if is_on_edge.any() {
            let inside = self.local.max(margin.min(0.25));
            self.local = is_on_edge.select(inside / inside.element_sum(), self.local);
        }
        let weights = self.local;
        self.position = a + ab * weights.y + ac * weights.z;
        (self.normal, self.density) =
            (cross * (per_double_area * self.signs[0]), 2.0 * per_double_area);

        let blended =
            self.normals[0] * weights.x + self.normals[1] * weights.y + self.normals[2] * weights.z;
        let scale = 1.0 / blended.length();
        let is_smooth = self.is_smooth & scale.gt(0.0) & scale.lt(f64::INFINITY);
        self.shading_normal = is_smooth.select(blended * (scale * self.signs[1]), self.normal);
        for lane in std::mem::take(&mut self.is_quadric) {
            self.solve_quadric(lane);
        }
    }

    #[inline(never)]
    fn solve_quadric(&mut self, lane: usize) {
        let Some((Body { form: Form::Quadric(quadric, placement), normal_sign, .. }, ..)) =
            self.places[lane]
        else {
            return;
        };
        let point = quadric.point(self.local.get(lane), placement);
        self.local.set(lane, point.local);
        self.position.set(lane, point.position);
        self.normal.set(lane, point.normal * normal_sign);
        self.shading_normal.set(lane, point.normal * normal_sign);
        self.density.set(lane, point.density);
        self.error.set(lane, point.error);
    }

    /// The point of a lane that was loaded.
    #[inline(always)]
    pub fn get(&self, lane: usize) -> SurfacePoint<'a> {
        let (body, object, primitive) = self.places[lane].expect("the lane was loaded");
        SurfacePoint {
            body,
            object,
            primitive,
            local: self.local.get(lane),
            position: self.position.get(lane),
            normal: self.normal.get(lane),
            shading_normal: self.shading_normal.get(lane),
            density: self.density.get(lane),
            error: self.error.get(lane),
            uv: None,
            ior_factor: 1.0,
            is_overruled: false,
        }
    }
}
