//! Grids with a few voxels that are far denser than the rest.

use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use glam::{DAffine3, DVec3, USizeVec3};
use pathscope_events::Rgb;
use rand::RngExt;

use super::coefficients::Coefficients;
use super::definition::Medium;
use super::grid::{Grid, GridMedium, Volume};
use super::majorant::MajorantGrid;
use super::tracking::{HeterogeneousMedium, MajorantSegment};
use crate::geometry::Ray;
use crate::sampling::{Stream, warp};
use crate::validate::random::{Generator, seeded, uniform};

const THIN: f32 = 0.5;

/// An even, turned and stretched grid with one dense voxel.
struct Spike {
    medium: GridMedium,
    size: DVec3,
    /// In voxels.
    center: DVec3,
}

fn spikes(rng: &mut Generator) -> Vec<Spike> {
    let to_world =
        DAffine3::from_rotation_z(0.3) * DAffine3::from_scale(DVec3::new(2.0, -1.0, 1.5));
    let mut spikes = Vec::new();
    for size in [[4, 4, 4], [7, 1, 5], [20, 17, 9], [33, 33, 33]].map(USizeVec3::from) {
        for (density, nearest) in
            [1e2, 1e4, 1e9, 1e15, f32::MAX].into_iter().flat_map(|d| [(d, false), (d, true)])
        {
            let dense = size.map(|n| rng.random_range(0..n));
            let mut values = vec![THIN; size.element_product()];
            values[(dense.z * size.y + dense.y) * size.x + dense.x] = density;
            let grid = Arc::new(Grid::new(size.into(), values).unwrap());
            let density = Volume { grid, to_world, nearest };
            let medium = GridMedium {
                density,
                coefficients: Coefficients::new(Rgb::ONE, Rgb::ONE),
                albedo: None,
            };
            spikes.push(Spike { medium, size: size.as_dvec3(), center: dense.as_dvec3() + 0.5 });
        }
    }
    spikes
}

impl Spike {
    /// A ray from outside that passes within a few voxels of the dense one.
    fn ray(&self, rng: &mut Generator) -> Ray {
        let near = (self.center + uniform::<3, DVec3>(rng) * 6.0 - 3.0) / self.size;
        let direction = warp::sphere(uniform(rng));
        Ray {
            origin: self.medium.density.to_world.transform_point3(near) - direction * 9.0,
            direction,
        }
    }

    /// Whether the line of a ray meets the box in which the dense voxel counts.
    fn touches(&self, ray: &Ray) -> bool {
        let to_voxels = DAffine3::from_scale(self.size) * self.medium.density.to_world.inverse();
        let offset = self.center - to_voxels.transform_point3(ray.origin);
        let reach = if self.medium.density.nearest { 0.5 } else { 1.0 };
        let [a, b] = [-reach, reach]
            .map(|side| (offset + side) / to_voxels.transform_vector3(ray.direction));
        a.min(b).max_element() <= a.max(b).min_element()
    }
}

/// The first segments of a ray, up to an optical depth that no ray survives.
fn segments(grid: &MajorantGrid, ray: &Ray) -> Vec<MajorantSegment> {
    let (mut segments, mut depth) = (Vec::new(), 0.0);
    let _ = grid.for_each_segment(ray, f64::INFINITY, |segment| {
        depth += (segment.end - segment.start) * segment.majorant;
        segments.push(segment);
        if depth < 1000.0 { Continue(()) } else { std::ops::ControlFlow::Break(()) }
    });
    segments
}

#[test]
fn a_dense_voxel_costs_few_steps_to_rays_that_miss_it() {
    let rng = &mut seeded(0);
    for spike in spikes(rng) {
        let grid = MajorantGrid::new(spike.medium.clone());
        let rays: Vec<_> =
            (0..200).map(|_| spike.ray(rng)).filter(|ray| !spike.touches(ray)).collect();
        assert!(rays.len() > 50);
        for ray in rays {
            let steps = |s: &MajorantSegment| 1.0 + (s.end - s.start) * s.majorant;
            let steps: f64 = segments(&grid, &ray).iter().map(steps).sum();
            assert!(steps < 80.0, "{steps} steps in {:?}", spike.medium);
        }
    }
}

#[test]
fn majorants_bound_the_extinction_without_gaps() {
    let rng = &mut seeded(1);
    for spike in spikes(rng) {
        let grid = MajorantGrid::new(spike.medium.clone());
        for ray in (0..100).map(|_| spike.ray(rng)) {
            let segments = segments(&grid, &ray);
            assert!(segments.windows(2).all(|pair| (pair[1].start - pair[0].end).abs() < 1e-12));
            // Within rounding of a voxel's wall, either side may be read.
            for MajorantSegment { start, end, majorant } in
                segments.into_iter().filter(|s| s.end - s.start > 1e-9)
            {
                for share in [0.01, 0.5, 0.99] {
                    let extinction = grid.at(ray.at(start + (end - start) * share)).extinction.x;
                    assert!(extinction <= majorant * (1.0 + 1e-4), "{extinction} over {majorant}");
                }
            }
        }
    }
}

#[test]
fn no_ray_runs_out_of_steps_and_a_dense_voxel_is_opaque() {
    let (rng, stream) = (&mut seeded(2), &mut Stream::new(0));
    for spike in spikes(rng) {
        let medium = Medium::grid(spike.medium.clone(), 0.0);
        for ray in (0..100).map(|_| spike.ray(rng)) {
            let sample = medium
                .sample_distance(&ray, 20.0, Rgb::ONE, || None, (stream.uniform(), stream))
                .unwrap();
            assert!(sample.weight.abs_diff_eq(Rgb::ONE, 1e-6));
            assert!(medium.transmittance(&ray, 20.0, stream).unwrap().is_finite());
        }
        let center = spike.medium.density.to_world.transform_point3(spike.center / spike.size);
        if medium.coefficients(center).extinction.x > 1e3 {
            let direction = warp::sphere(uniform(rng));
            let ray = Ray { origin: center - direction * 9.0, direction };
            assert_eq!(medium.transmittance(&ray, 20.0, stream).unwrap(), Rgb::ZERO);
        }
    }
}

#[test]
fn refined_grids_follow_beers_law() {
    for nearest in [false, true] {
        // The line grazes the dense voxel, or passes beside it.
        let mut values = vec![THIN; 64];
        values[21] = 3000.0;
        let grid = Arc::new(Grid::new([4; 3], values).unwrap());
        let density = Volume { grid, to_world: DAffine3::IDENTITY, nearest };
        let coefficients = Coefficients::new(Rgb::new(1.0, 0.6, 0.3), Rgb::splat(0.5));
        let medium = Medium::grid(GridMedium { density, coefficients, albedo: None }, 0.0);
        crate::validate::medium(&medium, DVec3::new(0.0, 0.6, 0.63), DVec3::new(1.0, 0.63, 0.6))
            .unwrap();
    }
}
