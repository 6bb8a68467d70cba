//! A triangle or a parallelogram of a lamp, prepared so that sampling it needs neither its mesh nor
//! its texture. It is sampled by solid angle from near by, and by area from further away.
//!
//! Sources: Arvo 1995; Van Oosterom and Strackee 1983.

use std::f64::consts::FRAC_1_PI;

use glam::DVec3;
use pathscope_events::{ObjectId, Rgb};

use super::area::AreaLight;
use super::sample::Incoming;
use crate::geometry::Geometry;
use crate::lanes::{Color, Float, Lanes, Mask, Scalar, Vec3, select_by_field};
use crate::sampling::choose_in_lanes;

/// Within so many of its own diagonals, the light that a polygon gives varies enough over it.
const NEAR: f64 = 1.0;
/// Two triangles make a parallelogram if its fourth corner is right to this share of its width.
const SKEW: f64 = 1e-5;

#[derive(Clone, Copy, Default)]
pub(super) struct Polygon<L: Lanes> {
    is_triangle: Mask<L>,
    is_two_sided: Mask<L>,
    corner: Vec3<L>,
    /// From that corner to the second, and from the second to the third.
    edges: [Vec3<L>; 2],
    front: Vec3<L>,
    area: Float<L>,
    /// How far short of it a shadow ray stops.
    clearance: Float<L>,
    radiance: Color<L>,
}

impl Polygon<Scalar> {
    /// `None` unless the primitive is a triangle that shines the same all over.
    pub fn triangle(
        lamp: &AreaLight,
        geometry: &Geometry,
        object: ObjectId,
        primitive: u32,
    ) -> Option<Self> {
        let (body, radiance): (_, Rgb) = (geometry.body(object), lamp.emission.uniform_radiance()?);
        let (triangles, instance) = body.triangles()?;
        let [a, b, c] = triangles.corners(primitive, instance);
        let corners = DVec3::AXES.map(|weights| body.surface(object, primitive, weights));
        body.has_one_front(object, primitive).then(|| Self {
            is_triangle: Mask::ALL,
            is_two_sided: Mask::splat(lamp.emission.two_sided),
            corner: a.into(),
            edges: [b - a, c - b].map(Vec3::from),
            front: corners[0].front_normal().into(),
            area: (0.5 * (b - a).cross(c - a).length()).into(),
            clearance: corners
                .iter()
                .map(|corner| geometry.clearance(corner))
                .fold(0.0, f64::max)
                .into(),
            radiance: radiance.into(),
        })
    }

    /// The parallelogram that two triangles make, if they make one.
    pub fn join(&self, other: &Self) -> Option<Self> {
        let corners = |it: &Self| {
            let second = it.corner + it.edges[0];
            [it.corner, second, second + it.edges[1]].map(|corner| corner.get(0))
        };
        let (own, others) = (corners(self), corners(other));
        let width = self.area.get(0) / (self.edges[0].length() + self.edges[1].length()).get(0);
        let is_alike = self.front.dot(other.front).get(0) > 0.999;
        (0..3).filter(|_| is_alike).find_map(|first| {
            let [a, b, c] = [0, 1, 2].map(|step| own[(first + step) % 3]);
            let miss =
                |due: DVec3| others.iter().map(|it| it.distance(due)).fold(f64::INFINITY, f64::min);
            let skew = miss(a).max(miss(c)).max(miss(a + c - b));
            // Only what sticks out of the plane can be in a shadow ray's way.
            let rise = |it: &DVec3| (*it - a).dot(self.front.get(0)).abs();
            (skew < SKEW * width).then(|| Self {
                is_triangle: Mask::NONE,
                corner: a.into(),
                edges: [b - a, c - b].map(Vec3::from),
                area: self.area + self.area,
                clearance: self.clearance.max(other.clearance)
                    + others.iter().map(rise).fold(0.0, f64::max),
                ..*self
            })
        })
    }

    /// The solid-angle density with which [`Self::sample`] finds one of its points.
    pub fn pdf(&self, from: DVec3, point: DVec3) -> f64 {
        let (from, point) = (Vec3::from(from), Vec3::from(point));
        let height = (from - self.corner).dot(self.front);
        if self.is_near(from, height).any() {
            return (1.0 / (2.0 * self.seen_from(from).half_angle())).get(0);
        }
        self.pdf_by_area((point - from).length(), height).get(0)
    }

    pub fn area(&self) -> f64 {
        self.area.get(0)
    }
}

/// A triangle on the unit sphere.
#[derive(Clone, Copy)]
struct SphericalTriangle<L: Lanes> {
    apex: Vec3<L>,
    from: Vec3<L>,
    to: Vec3<L>,
    volume: Float<L>,
    /// Half of its solid angle.
    half_angle: Float<L>,
}

select_by_field!(SphericalTriangle: apex, from, to, volume, half_angle;);

/// Two triangles with one apex.
struct Fan<L: Lanes>([SphericalTriangle<L>; 2]);

impl<L: Lanes> Polygon<L> {
    #[inline(always)]
    pub fn splat(one: &Polygon<Scalar>) -> Self {
        Self {
            is_triangle: Mask::splat(one.is_triangle.any()),
            is_two_sided: Mask::splat(one.is_two_sided.any()),
            corner: one.corner.get(0).into(),
            edges: [one.edges[0].get(0).into(), one.edges[1].get(0).into()],
            front: one.front.get(0).into(),
            area: one.area.get(0).into(),
            clearance: one.clearance.get(0).into(),
            radiance: one.radiance.get(0).into(),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, one: &Polygon<Scalar>) {
        self.is_triangle.set(lane, one.is_triangle.any());
        self.is_two_sided.set(lane, one.is_two_sided.any());
        self.corner.set(lane, one.corner.get(0));
        self.edges[0].set(lane, one.edges[0].get(0));
        self.edges[1].set(lane, one.edges[1].get(0));
        self.front.set(lane, one.front.get(0));
        self.area.set(lane, one.area.get(0));
        self.clearance.set(lane, one.clearance.get(0));
        self.radiance.set(lane, one.radiance.get(0));
    }

    /// Fills the `active` lanes with light from a point of the polygon.
    #[inline(always)]
    pub fn sample(
        &self,
        active: Mask<L>,
        from: Vec3<L>,
        [x, y]: [Float<L>; 2],
        into: &mut Incoming<L>,
    ) {
        let height = (from - self.corner).dot(self.front);
        let [along, across] =
            [self.is_triangle.select(x.sqrt(), x), self.is_triangle.select(x.sqrt() * y, y)];
        let mut position = self.corner + self.edges[0] * along + self.edges[1] * across;
        let distance = (position - from).length();
        let (mut direction, mut pdf) =
            ((position - from) * (1.0 / distance), self.pdf_by_area(distance, height));
        let is_lit = height.gt(0.0) | self.is_two_sided;
        let is_near = active & is_lit & self.is_near(from, height);
        if is_near.any() {
            let fan = self.seen_from(from);
            direction = is_near.select(fan.sample([x, y]), direction);
            position =
                is_near.select(from - direction * (height / direction.dot(self.front)), position);
            pdf = is_near.select(0.5 / fan.half_angle(), pdf);
        }
        into.direction = active.select(direction, into.direction);
        into.target =
            active.select(position + self.front * self.clearance.times_sign(height), into.target);
        into.radiance = active.select(is_lit.keep(self.radiance), into.radiance);
        into.pdf = active.select(pdf, into.pdf);
    }

    #[inline(always)]
    fn pdf_by_area(&self, distance: Float<L>, height: Float<L>) -> Float<L> {
        distance.square() * distance / (self.area * height.abs())
    }

    /// From within its plane, or at a sliver, angles are mostly rounding.
    #[inline(always)]
    fn is_near(&self, from: Vec3<L>, height: Float<L>) -> Mask<L> {
        let size_squared = self.edges[0].length_squared() + self.edges[1].length_squared();
        let to_center = self.corner + (self.edges[0] + self.edges[1]) * Float::from(0.5) - from;
        let is_plain = (height * (self.area / size_squared)).square().gt(1e-12 * size_squared);
        to_center.length_squared().lt(NEAR * NEAR * size_squared) & is_plain
    }

    #[inline(always)]
    fn seen_from(&self, from: Vec3<L>) -> Fan<L> {
        let first = self.corner - from;
        let (apex, second) = (first.normalize(), (first + self.edges[0]).normalize());
        let (third, fourth) = (
            (first + self.edges[0] + self.edges[1]).normalize(),
            (first + self.edges[1]).normalize(),
        );
        let mut last = SphericalTriangle::new(apex, third, fourth);
        last.half_angle = (!self.is_triangle).keep(last.half_angle);
        Fan([SphericalTriangle::new(apex, second, third), last])
    }
}

impl<L: Lanes> SphericalTriangle<L> {
    #[inline(always)]
    fn new(apex: Vec3<L>, from: Vec3<L>, to: Vec3<L>) -> Self {
        let volume = apex.dot(from.cross(to)).abs();
        let half_angle = volume.atan2(1.0 + from.dot(to) + apex.dot(from + to));
        Self { apex, from, to, volume, half_angle }
    }

    /// `x` sweeps an arc from the apex over the triangle, and `y` goes along it.
    #[inline(always)]
    fn sample(&self, [x, y]: [Float<L>; 2]) -> Vec3<L> {
        let Self { apex, from, to, volume, half_angle } = *self;
        let (sin, cos) = (x * half_angle * (0.5 * FRAC_1_PI)).sin_cos_turns();
        // The arc ends at the mirror image of `from` in this axis.
        let tangent = to - from * from.dot(to);
        let axis = from * (cos * volume - sin * apex.dot(tangent))
            + tangent * (sin * (1.0 + from.dot(apex)));
        let end = axis * (2.0 * from.dot(axis) / axis.length_squared()) - from;
        let lowest = end.dot(apex);
        let z = 1.0 - y * (1.0 - lowest);
        (apex * z + (end - apex * lowest) * (y * (1.0 + z) / (1.0 + lowest)).safe_sqrt())
            .normalize()
    }
}

impl<L: Lanes> Fan<L> {
    #[inline(always)]
    fn half_angle(&self) -> Float<L> {
        self.0[0].half_angle + self.0[1].half_angle
    }

    #[inline(always)]
    fn sample(&self, [mut x, y]: [Float<L>; 2]) -> Vec3<L> {
        let is_first = choose_in_lanes(self.0[0].half_angle / self.half_angle(), &mut x);
        is_first.select(self.0[0], self.0[1]).sample([x, y])
    }
}
