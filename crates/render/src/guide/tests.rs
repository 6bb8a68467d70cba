use std::f64::consts::PI;

use glam::DVec3;

use super::Steering;
use super::cdf::BinCdf;
use super::grid::Face;
use super::histogram::{Deposit, Histogram};
use super::octahedral::to_square;
use crate::lanes::{Float, Mask, Scalar};
use crate::math::Frame;
use crate::sampling::warp;
use crate::validate::directions;
use crate::validate::random::{Generator, seeded, uniform};

/// Deposits by the cosine around `normal`, with this weight for each direction.
fn deposits(normal: DVec3, weight: impl Fn(DVec3) -> f64) -> Vec<Deposit> {
    let mut rng = seeded(0);
    let deposit = |_| {
        let direction = Frame::around(normal).world(warp::cosine_hemisphere(uniform(&mut rng)));
        let ([x, y], scale) =
            to_square(Face::<Scalar>::nearest(normal.into()).local(direction.into()));
        let bin = (scale.get(0) > 0.0).then(|| [y, x].map(|it| BinCdf::bin(it.get(0))));
        Deposit { bin, weight: weight(direction) as f32 }
    };
    (0..2000).map(deposit).collect()
}

#[test]
fn directions_follow_the_density_on_each_face() {
    for axis in DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let normal = (axis + DVec3::new(0.2, -0.1, 0.3)).normalize();
        let light = (normal + normal.any_orthonormal_vector()).normalize();
        let histogram =
            Histogram::new(&deposits(normal, |direction| (direction.dot(light) - 0.7).max(0.0)))
                .unwrap();
        let mut steering = Steering::<Scalar>::default();
        steering.follow(Mask::ALL, |_| Some(&histogram), normal.into());
        let ratio =
            |direction: DVec3| steering.ratio(Mask::ALL, direction.into(), normal.into()).get(0);
        assert!(ratio(light) > 1.5);

        let sample = |rng: &mut Generator| {
            let mut random = uniform::<2, [f64; 2]>(rng).map(Float::from);
            let (follows, steered) = steering.sample(Mask::ALL, &mut random).unwrap();
            let direction = if follows.any() {
                steered.get(0)
            } else {
                Frame::around(normal).world(warp::by_cosine(random).get(0))
            };
            (direction.dot(normal) > 0.0).then_some(direction)
        };
        let pdf = |direction: DVec3| match direction.dot(normal) {
            cos if cos > 0.0 => cos / PI * ratio(direction),
            _ => 0.0,
        };
        directions(sample, pdf).unwrap();
    }
}

#[test]
fn even_or_little_known_light_is_left_to_the_cosine() {
    assert_eq!(Histogram::new(&deposits(DVec3::Y, |_| 1.0)), None);
    let uneven = deposits(DVec3::Y, |direction| direction.x.max(0.0));
    assert!(Histogram::new(&uneven).is_some());
    assert_eq!(Histogram::new(&uneven[..20]), None);
    // Light from behind the face is out of a histogram's reach, and must keep its samples.
    let grazing = deposits(DVec3::new(0.6, 0.8, 0.0), |direction| {
        direction.x.max(0.0).powi(16) * if direction.y < 0.0 { 9.0 } else { 1.0 }
    });
    assert_eq!(Histogram::new(&grazing), None);
}
