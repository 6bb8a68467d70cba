//! One object in its place.

use std::sync::Arc;

use glam::{DMat3, DVec3};
use pathscope_events::MediumId;
use pathscope_render::introspect::MaterialFacts;
use pathscope_render::{Bounds, Object, Shape};

use super::shape::LintShape;
use super::shells::Shell;

pub(super) struct PlacedObject<'a> {
    pub index: u32,
    pub name: String,
    /// As the scene describes it.
    pub source: &'a Object,
    pub material: Arc<MaterialFacts>,
    pub shape: Arc<LintShape>,
    /// Checks that cost something for each copy take every so many triangles or shells.
    pub stride: usize,
    pub inverse: DMat3,
    pub bounds: Bounds,
    /// The shells that the camera is in.
    pub rooms: Vec<u32>,
}

impl PlacedObject<'_> {
    pub fn is_sphere(&self) -> bool {
        matches!(self.source.shape, Shape::Sphere)
    }

    pub fn is_opaque(&self) -> bool {
        !self.material.transmits && !self.material.has_holes
    }

    /// Whether paths can cross it into another medium.
    pub fn bounds_medium(&self) -> bool {
        !self.is_opaque() && self.source.interface.is_some_and(|it| it.inside != it.outside)
    }

    /// Whether a path must know on which side of it it is.
    pub fn is_clear_solid(&self) -> bool {
        self.material.refracts || self.bounds_medium()
    }

    pub fn inside(&self) -> Option<MediumId> {
        self.source.interface?.inside
    }

    pub fn place(&self, local: DVec3) -> DVec3 {
        self.source.transform.transform_point3(local)
    }

    pub fn local(&self, point: DVec3) -> DVec3 {
        self.inverse * (point - self.source.transform.translation)
    }

    #[inline]
    pub fn corners(&self, triangle: u32) -> [DVec3; 3] {
        let [a, b, c] = self.shape.corners(triangle);
        [self.place(a), self.place(b), self.place(c)]
    }

    pub fn shell(&self, index: u32) -> &Shell {
        &self.shape.topology.shells[index as usize]
    }

    pub fn shell_of(&self, triangle: u32) -> u32 {
        self.shape.topology.shell_of[triangle as usize]
    }

    pub fn holds_camera(&self, shell: u32) -> bool {
        self.rooms.contains(&shell)
    }

    /// Whether a shell is a thing that the camera sees from outside.
    pub fn is_lump(&self, shell: u32) -> bool {
        !self.shell(shell).is_sheet() && !self.holds_camera(shell)
    }

    /// What findings call a triangle. A sphere or a disk is one primitive.
    pub fn primitive(&self, triangle: u32) -> u32 {
        if matches!(self.source.shape, Shape::Mesh(_)) { triangle } else { 0 }
    }

    /// How many more of its backs than of its fronts a line meets, on the shells that pass a test.
    pub fn exits(&self, from: DVec3, step: DVec3, far: f64, counts: impl Fn(u32) -> bool) -> i32 {
        let mut exits = 0;
        self.cross(from, step, far, |triangle, from_behind| {
            if counts(self.shell_of(triangle)) {
                exits += if from_behind { 1 } else { -1 };
            }
        });
        exits
    }

    pub fn is_crossed(&self, from: DVec3, step: DVec3, far: f64) -> bool {
        let mut is_crossed = false;
        self.cross(from, step, far, |_, _| is_crossed = true);
        is_crossed
    }

    /// Visits the triangles that a line crosses, and says whether it comes from behind them.
    fn cross(&self, from: DVec3, step: DVec3, far: f64, mut visit: impl FnMut(u32, bool)) {
        let (from, step) = (self.local(from), self.inverse * step);
        let mut offer = |triangle, t: f64, from_behind: bool| {
            if t > 0.0 && t <= far {
                visit(triangle, from_behind != self.source.flipped);
            }
        };
        if self.is_sphere() {
            let middle = -from.dot(step) / step.length_squared();
            let half =
                ((1.0 - (from + step * middle).length_squared()) / step.length_squared()).sqrt();
            offer(0, middle - half, false);
            return offer(0, middle + half, true);
        }
        for triangle in self.shape.tree.on_line(from, step, far) {
            let [a, b, c] = self.shape.corners(triangle).map(|corner| corner - from);
            let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|side| side.dot(step));
            if sides.iter().all(|&it| it > 0.0) || sides.iter().all(|&it| it < 0.0) {
                let normal = (b - a).cross(c - a) * self.shape.topology.sense(triangle);
                offer(triangle, a.dot(normal) / step.dot(normal), step.dot(normal) > 0.0);
            }
        }
    }
}
