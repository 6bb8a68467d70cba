//! The plane or the sphere that some points lie on, if they do.

use glam::{DMat3, DVec2, DVec3};

use super::statistics::FEWEST;

/// Single precision and six printed digits move a point by up to this share of its coordinates.
const ROUNDING: f64 = 1e-5;

/// How far rounding may have moved a point.
pub(super) fn rounding(point: DVec3) -> f64 {
    ROUNDING * point.abs().max_element()
}

/// Where some points are.
#[derive(Clone, Copy)]
pub(super) struct Cloud {
    pub center: DVec3,
    /// The root of their mean squared distance from it.
    pub radius: f64,
    covariance: DMat3,
}

#[derive(Clone, Copy)]
pub(super) struct Plane {
    pub center: DVec3,
    pub normal: DVec3,
    thickness: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Sphere {
    pub center: DVec3,
    pub radius: f64,
}

impl Cloud {
    /// There is none of too few points, or of points that rounding could have made of one.
    pub fn of(points: &[DVec3]) -> Option<Self> {
        let count = Some(points.len()).filter(|count| *count >= FEWEST)? as f64;
        let center = points.iter().sum::<DVec3>() / count;
        let square = |v: DVec3| DMat3::from_cols(v * v.x, v * v.y, v * v.z);
        let covariance = points.iter().map(|it| square(*it - center)).sum::<DMat3>() / count;
        let radius = (covariance.x_axis.x + covariance.y_axis.y + covariance.z_axis.z).sqrt();
        (radius > 100.0 * rounding(center)).then_some(Self { center, radius, covariance })
    }

    fn tolerance(&self) -> f64 {
        1e-3 * self.radius + rounding(self.center)
    }
}

impl Plane {
    pub fn through(points: &[DVec3]) -> Option<Self> {
        let cloud = Cloud::of(points)?;
        // The rows of the covariance span the plane.
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = cloud.covariance / cloud.radius.powi(2);
        let by_length = |a: &DVec3, b: &DVec3| a.length().total_cmp(&b.length());
        let across = [x.cross(y), y.cross(z), z.cross(x)].into_iter().max_by(by_length)?;
        let normal = (across.length() > 1e-4).then(|| across.normalize())?;
        let plane = Self { center: cloud.center, normal, thickness: cloud.tolerance() };
        points.iter().all(|point| plane.holds(*point, 1.0)).then_some(plane)
    }

    pub fn height(&self, point: DVec3) -> f64 {
        (point - self.center).dot(self.normal)
    }

    /// Whether a point is no further from it than so many times those that it was fitted to.
    pub fn holds(&self, point: DVec3, slack: f64) -> bool {
        self.height(point).abs() <= slack * self.thickness
    }

    /// The points' places in the smallest rectangle around them, from 0 to 1, and its area.
    pub fn bound(&self, points: &[DVec3]) -> (Vec<DVec2>, f64) {
        const TURNS: u32 = 90;
        let (u, v) = self.normal.any_orthonormal_pair();
        let flat = |point: &DVec3| {
            (*point - self.center).dot(u) * DVec2::X + (*point - self.center).dot(v) * DVec2::Y
        };
        let flat: Vec<_> = points.iter().map(flat).collect();
        let rectangle = |turn: DVec2, stride: usize| {
            let turned = || flat.iter().step_by(stride).map(|point| turn.rotate(*point));
            let low = turned().fold(DVec2::MAX, DVec2::min);
            (low, turned().fold(DVec2::MIN, DVec2::max) - low)
        };
        let area = |turn: &DVec2| rectangle(*turn, 1 + flat.len() / 4000).1.element_product();
        let turns = (0..TURNS).map(|degrees| DVec2::from_angle(f64::from(degrees).to_radians()));
        let turn = turns.min_by(|a, b| area(a).total_cmp(&area(b))).unwrap_or(DVec2::X);
        let (low, size) = rectangle(turn, 1);
        let places = flat.iter().map(|point| (turn.rotate(*point) - low) / size);
        (places.collect(), size.element_product())
    }
}

impl Sphere {
    /// Only if the points cover enough of it to be sure of its size.
    pub fn through(points: &[DVec3]) -> Option<Self> {
        let cloud = Cloud::of(points)?;
        // Least squares on |p|² = 2 p·c + k, about the points' own centre.
        let offsets = points.iter().map(|point| *point - cloud.center);
        let skew = offsets.map(|it| it * it.length_squared()).sum::<DVec3>() / points.len() as f64;
        let shift = cloud.covariance.inverse() * skew / 2.0;
        let radius = cloud.radius.hypot(shift.length());
        let sphere = Self { center: cloud.center + shift, radius };
        let is_on_it =
            |it: &DVec3| (it.distance(sphere.center) - radius).abs() <= cloud.tolerance();
        (cloud.radius > 0.2 * radius && points.iter().all(is_on_it)).then_some(sphere)
    }
}
