use fearless_simd::Level;
use glam::{DAffine3, DVec3};
use rand::RngExt;

use super::aggregate::{Geometry, PlacedShape};
use super::body::Form;
use super::bvh::Bvh;
use super::mesh::Mesh;
use super::ray::{BATCH, Hit, Ray};
use super::shape::Shape;
use super::tracer::BatchTracer;
use super::triangles::Triangles;
use crate::sampling::warp;
use crate::settings::SimdLevel;
use crate::validate::random::{Generator, seeded, uniform};

/// Traces a ray alone and in a batch, which must agree.
struct Tracer<'a>(BatchTracer<'a>);

impl<'a> Tracer<'a> {
    fn new(geometry: &'a Geometry, level: Level) -> Self {
        let mut tracer = BatchTracer::new(geometry, level);
        tracer.rays.count = 1;
        Self(tracer)
    }

    fn closest_hit(&mut self, ray: &Ray, near: f64, far: f64) -> Option<Hit> {
        self.0.rays.set(0, ray, far);
        self.0.find_closest_hits(near);
        assert_eq!(self.0.single.closest_hit(ray, near, far), self.0.hit(0));
        self.0.hit(0)
    }

    fn any_hit(&mut self, ray: &Ray, near: f64, far: f64) -> Option<u32> {
        self.0.rays.set(0, ray, far);
        self.0.find_any_hits(near);
        self.0.hit(0).map(|hit| hit.object)
    }
}

fn direction(rng: &mut Generator) -> DVec3 {
    warp::sphere(uniform(rng))
}

/// A closed, lumpy mesh around zero: an octahedron, subdivided and pushed in and out.
fn blob(subdivisions: u32) -> Mesh {
    let mut corners = Vec::new();
    for sign in [
        DVec3::ONE,
        DVec3::new(-1.0, -1.0, 1.0),
        DVec3::new(-1.0, 1.0, -1.0),
        DVec3::new(1.0, -1.0, -1.0),
    ] {
        corners.push([DVec3::X, DVec3::Y, DVec3::Z].map(|axis| axis * sign));
        corners.push([DVec3::X, DVec3::Z, DVec3::Y].map(|axis| -axis * sign));
    }
    for _ in 0..subdivisions {
        let quarter = |[a, b, c]: [DVec3; 3]| {
            let (ab, bc, ca) = (a.midpoint(b), b.midpoint(c), c.midpoint(a));
            [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        };
        corners = corners.into_iter().flat_map(quarter).collect();
    }
    let lumpy = |p: DVec3| {
        p.normalize() * (1.0 + 0.2 * libm::sin(9.0 * p.x + 5.0 * p.y) * libm::cos(7.0 * p.z))
    };
    let triangles = (0..corners.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    Mesh::new(corners.into_iter().flatten().map(lumpy).collect(), triangles)
}

fn placed(shape: impl Into<Shape>, transform: DAffine3) -> PlacedShape {
    PlacedShape { shape: shape.into(), transform, flipped: false }
}

fn placements() -> [DAffine3; 5] {
    let turn = DAffine3::from_axis_angle(DVec3::new(0.6, 0.0, 0.8), 0.7);
    [
        DAffine3::IDENTITY,
        turn * DAffine3::from_scale(DVec3::splat(1e-6)),
        turn * DAffine3::from_scale(DVec3::splat(1e7)),
        DAffine3::from_translation(DVec3::new(1e6, -3e5, 2e4)) * turn,
        turn * DAffine3::from_scale(DVec3::new(-30.0, 1.0, 0.1)),
    ]
}

#[test]
fn no_ray_escapes_through_an_edge_or_a_vertex() {
    let mut rng = seeded(0);
    for (mesh, transform) in
        [blob(4), Mesh::cube()].iter().flat_map(|mesh| placements().map(|t| (mesh, t)))
    {
        // A second use makes the blob an instance, which is tested in a space of its own.
        let shared = Shape::from(mesh.clone());
        let twin = placed(shared.clone(), transform * DAffine3::from_translation(DVec3::X * 9.0));
        for shapes in
            [vec![placed(mesh.clone(), transform)], vec![placed(shared.clone(), transform), twin]]
        {
            let (triangles, shared) = (mesh.triangles.len() as f64, shapes.len() == 2);
            let geometry = Geometry::new(shapes);
            assert_eq!(
                matches!(geometry.bodies[0].form, Form::Instance(..)),
                shared && triangles > 100.0
            );
            let (stored, placement) = geometry.bodies[0].triangles().unwrap();
            let mut tracer = Tracer::new(&geometry, Level::new());
            for round in 0..40_000 {
                let corners = stored.corners((rng.random::<f64>() * triangles) as u32, placement);
                let share = [0.0, 0.5, rng.random::<f64>()][round / 3 % 3];
                let target = corners[round % 3].lerp(corners[(round + 1) % 3], share);
                let origin =
                    transform.transform_point3(direction(&mut rng) * 0.3 * (round % 2) as f64);
                let ray = Ray { origin, direction: (target - origin).normalize() };
                assert_eq!(
                    tracer.closest_hit(&ray, 0.0, f64::INFINITY).map(|hit| hit.object),
                    Some(0),
                    "{ray:?}"
                );
                assert!(tracer.any_hit(&ray, 0.0, f64::INFINITY).is_some());
            }
        }
    }
}

/// Aiming at the corners finds points that a plain offset would put beyond the next wall.
#[test]
fn bouncing_rays_stay_inside_and_never_hit_what_they_left() {
    let mut rng = seeded(1);
    let wedge = Mesh::new(
        vec![
            DVec3::new(-4.0, 0.0, -1.0),
            DVec3::new(-4.0, 0.0, 1.0),
            DVec3::new(1.0, 0.5, 0.0),
            DVec3::new(1.0, -0.5, 0.0),
        ],
        vec![[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]],
    );
    let shapes = [Shape::from(blob(2)), Mesh::cube().into(), wedge.into(), Shape::Sphere];
    for (shape, transform) in shapes.iter().flat_map(|shape| placements().map(|t| (shape, t))) {
        let geometry = Geometry::new(vec![placed(shape.clone(), transform)]);
        let body = &geometry.bodies[0];
        let mut tracer = Tracer::new(&geometry, Level::new());
        for start in 0..3000u32 {
            let corner = body.triangles().map(|(t, _)| {
                t.corners(start % body.primitive_count(), None)[start as usize / 7 % 3]
            });
            let heading = corner
                .map_or(direction(&mut rng), |corner| (corner - transform.translation).normalize());
            let (mut ray, mut left) =
                (Ray { origin: transform.translation, direction: heading }, None);
            for _ in 0..8 {
                let hit = tracer
                    .closest_hit(&ray, 0.0, f64::INFINITY)
                    .unwrap_or_else(|| panic!("{ray:?} escaped under {transform}"));
                let surface = geometry.surface(&hit);
                assert!(
                    !body.is_flat() || left != Some(hit.primitive),
                    "a triangle was hit twice under {transform}"
                );
                let heading = direction(&mut rng);
                (ray, left) = (
                    surface.spawn_ray(heading * -heading.dot(surface.normal).signum()),
                    Some(hit.primitive),
                );
            }
        }
    }
}

fn soup(rng: &mut Generator, count: u32) -> Mesh {
    let mut positions = Vec::new();
    for index in 0..count {
        let (center, size) =
            (direction(rng) * rng.random::<f64>(), if index % 50 == 0 { 1.5 } else { 0.08 });
        positions.extend([0; 3].map(|_| (center + direction(rng) * size).as_vec3().as_dvec3()));
    }
    Mesh::new(positions, (0..count).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect())
}

/// Moller and Trumbore's test, which shares nothing with the one in the tree.
fn brute_force(mesh: &Mesh, ray: &Ray) -> Option<(f64, u32)> {
    let hits = (0..).zip(&mesh.triangles).filter_map(|(index, triangle)| {
        let [a, b, c] = triangle.map(|i| mesh.positions[i as usize]);
        let [t, u, v] = (glam::DMat3::from_cols(-ray.direction, b - a, c - a).inverse()
            * (ray.origin - a))
            .to_array();
        (t > 0.0 && u >= 0.0 && v >= 0.0 && u + v <= 1.0).then_some((t, index))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
}

#[test]
fn every_tree_and_simd_level_finds_the_hit_that_brute_force_finds() {
    let mut rng = seeded(2);
    let mesh = soup(&mut rng, 600);
    let whole = Geometry::new(vec![placed(mesh.clone(), DAffine3::IDENTITY)]);
    let mut pieces = Geometry::new(vec![placed(mesh.clone(), DAffine3::IDENTITY)]);
    let (stored, _) = whole.bodies[0].triangles().unwrap();
    pieces.bvh = Bvh::build_in_pieces(&mut stored.items(0).collect::<Vec<_>>(), 40, &|_, i| {
        stored.stored_corners(i)
    });
    pieces.stack_size = pieces.bvh.stack_size();

    let mut tracers: Vec<_> = [&whole, &pieces]
        .iter()
        .flat_map(|g| SimdLevel::all().map(|level| Tracer::new(g, level)))
        .collect();
    let mut hits = 0;
    for round in 0..4000 {
        let heading = if round % 4 == 0 { DVec3::AXES[round % 3] } else { direction(&mut rng) };
        let ray =
            Ray { origin: direction(&mut rng) * 1.2 * rng.random::<f64>(), direction: heading };
        let found: Vec<_> =
            tracers.iter_mut().map(|tracer| tracer.closest_hit(&ray, 0.0, f64::INFINITY)).collect();
        assert!(found.iter().all(|hit| *hit == found[0]));
        let expected = brute_force(&mesh, &ray);
        assert_eq!(found[0].map(|hit| hit.primitive), expected.map(|(_, index)| index));
        if let Some((t, _)) = expected {
            hits += 1;
            assert!((found[0].unwrap().t - t).abs() < 1e-9);
            assert!(
                tracers.iter_mut().all(|tracer| tracer.any_hit(&ray, 0.0, t * 0.999).is_none()
                    && tracer.any_hit(&ray, 0.0, t * 1.001).is_some())
            );
        }
    }
    assert!(hits > 1000);
}

#[test]
fn the_rays_of_a_full_batch_do_not_disturb_each_other() {
    let mut rng = seeded(4);
    let ball = placed(Shape::Sphere, DAffine3::from_scale(DVec3::splat(0.3)));
    let geometry = Geometry::new(vec![placed(soup(&mut rng, 3000), DAffine3::IDENTITY), ball]);
    for mut tracer in SimdLevel::all().map(|level| BatchTracer::new(&geometry, level)) {
        tracer.rays.count = BATCH;
        for _ in 0..10 {
            let expected = Vec::from_iter((0..BATCH).map(|row| {
                let ray = Ray { origin: direction(&mut rng) * 1.5, direction: direction(&mut rng) };
                let far = [f64::INFINITY, 1.0, 0.0, f64::INFINITY][row % 4];
                tracer.rays.set(row, &ray, far);
                tracer.single.closest_hit(&ray, 0.0, far)
            }));
            assert!(expected.iter().flatten().count() > 5);
            tracer.find_closest_hits(0.0);
            assert!(expected.iter().enumerate().all(|(row, hit)| tracer.hit(row) == *hit));
            tracer.find_any_hits(0.0);
            assert!(
                expected
                    .iter()
                    .enumerate()
                    .all(|(row, hit)| tracer.hit(row).is_some() == hit.is_some())
            );
        }
    }
}

#[test]
fn the_tree_is_the_same_on_any_number_of_threads() {
    let mesh = soup(&mut seeded(3), 3000);
    let stored = Triangles::new(mesh, DAffine3::IDENTITY, DVec3::ZERO);
    let trees = [1, 2, 7].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut items: Vec<_> = stored.items(0).collect();
        format!(
                "{:?}",
                pool.install(
                    || Bvh::build_in_pieces(&mut items, 500, &|_, i| stored.stored_corners(i))
                )
            )
    });
    assert!(trees[0] == trees[1] && trees[1] == trees[2]);
}

#[test]
fn ties_go_to_the_first_object_however_many_coincide() {
    let geometry =
        Geometry::new((0..300).map(|_| placed(Mesh::quad(), DAffine3::IDENTITY)).collect());
    let ray = Ray {
        origin: DVec3::new(0.3, -0.1, 2.0),
        direction: DVec3::new(0.1, 0.2, -1.0).normalize(),
    };
    assert_eq!(
        Tracer::new(&geometry, Level::new()).closest_hit(&ray, 0.0, f64::INFINITY).unwrap().object,
        0
    );
}

#[test]
fn rays_that_are_not_finite_and_empty_scenes_give_no_hit() {
    let down = Ray { origin: DVec3::Z, direction: DVec3::NEG_Z };
    let (quad, empty) =
        (Geometry::new(vec![placed(Mesh::quad(), DAffine3::IDENTITY)]), Geometry::new(Vec::new()));
    for level in SimdLevel::all() {
        assert!(Tracer::new(&empty, level).closest_hit(&down, 0.0, f64::INFINITY).is_none());
        for direction in [DVec3::NAN, DVec3::ZERO, DVec3::INFINITY] {
            assert!(
                Tracer::new(&quad, level)
                    .closest_hit(&Ray { direction, ..down }, 0.0, f64::INFINITY)
                    .is_none()
            );
        }
    }
}

#[test]
fn closed_bodies_know_which_side_a_point_is_on() {
    let mut holed = blob(1);
    holed.triangles.pop();
    let mut doubled = Mesh::quad();
    doubled.triangles.extend([[0, 1, 3], [1, 2, 3]]);
    for open in [holed.into(), doubled.into(), Mesh::quad().into(), Shape::Disk] {
        assert!(!Geometry::new(vec![placed(open, DAffine3::IDENTITY)]).bodies[0].is_closed());
    }
    for (shape, transform) in [blob(4).into(), Mesh::cube().into(), Shape::Sphere]
        .iter()
        .flat_map(|s: &Shape| placements().map(|t| (s, t)))
    {
        let geometry = Geometry::new(
            [false, true]
                .map(|flipped| PlacedShape { flipped, ..placed(shape.clone(), transform) })
                .into(),
        );
        let (inside, outside) =
            (transform.translation, transform.transform_point3(DVec3::new(0.9, 0.9, 1.1)));
        let facts = geometry
            .bodies
            .iter()
            .map(|body| [body.is_closed(), body.faces(inside), body.faces(outside)]);
        assert_eq!(facts.collect::<Vec<_>>(), [[true, false, true], [true, true, false]]);
    }
}
