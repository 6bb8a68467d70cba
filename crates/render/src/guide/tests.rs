use std::f64::consts::PI;

use glam::DVec3;

use super::deposit::Deposit;
use super::face::Face;
use super::histogram::Histogram;
use super::patches::Guide;
use crate::math::Frame;
use crate::sampling::warp;
use crate::validate::directions;
use crate::validate::random::{Generator, seeded, uniform};

/// Deposits by the cosine around `normal`, with this weight for each direction.
fn deposits(normal: DVec3, weight: impl Fn(DVec3) -> f64) -> Vec<Deposit> {
    let mut rng = seeded(0);
    let deposit = |_| {
        let direction = Frame::around(normal).world(warp::cosine_hemisphere(uniform(&mut rng)));
        Deposit::new(DVec3::ZERO, normal, direction, weight(direction))
    };
    (0..2000).filter_map(deposit).collect()
}

#[test]
fn directions_follow_the_density_on_each_face() {
    for axis in DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let normal = (axis + DVec3::new(0.2, -0.1, 0.3)).normalize();
        let light = (normal + normal.any_orthonormal_vector()).normalize();
        let deposits = deposits(normal, |direction| (direction.dot(light) - 0.7).max(0.0));
        let histogram = Histogram::new(Face::nearest(normal), deposits.iter()).unwrap();
        assert!(histogram.density(light) > 2.0 * light.dot(normal) / PI);

        let by_cosine = |random| Frame::around(normal).world(warp::cosine_hemisphere(random));
        let sample = |rng: &mut Generator| {
            let (direction, density) = histogram.sample(uniform(rng), by_cosine);
            assert!((density - histogram.density(direction)).abs() <= 1e-9 * density);
            (direction.dot(normal) > 0.0).then_some(direction)
        };
        let pdf = |direction: DVec3| match direction.dot(normal) {
            cos if cos > 0.0 => {
                cos / PI * Histogram::guide_ratio(histogram.density(direction), cos)
            }
            _ => 0.0,
        };
        directions(sample, pdf).unwrap();
    }
}

#[test]
fn even_or_little_known_light_is_left_to_the_cosine() {
    let (normal, face) = (DVec3::Y, Face::nearest(DVec3::Y));
    assert_eq!(Histogram::new(face, deposits(normal, |_| 1.0).iter()), None);
    let uneven = deposits(normal, |direction| direction.x.max(0.0));
    assert!(Histogram::new(face, uneven.iter()).is_some());
    assert_eq!(Histogram::new(face, uneven.iter().take(20)), None);
    // Light from behind the face is out of a histogram's reach, and must keep its samples.
    let leaning = DVec3::new(0.6, 0.8, 0.0);
    let grazing = deposits(leaning, |direction| {
        direction.x.max(0.0).powi(16) * if direction.y < 0.0 { 9.0 } else { 1.0 }
    });
    assert_eq!(Histogram::new(face, grazing.iter()), None);
    assert_eq!(Guide::new(&[], &[]).at(DVec3::NAN, normal), None);
}
