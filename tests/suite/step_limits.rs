//! A path that runs into a step limit says so, and is counted.

use pathscope::events::{Event, Reason};
use pathscope::glam::{DAffine3, DVec3};
use pathscope::plugin::CustomMedium;
use pathscope::scene::{Coefficients, Description, Light, Material, Medium, Mesh, Object};
use pathscope::{Render, Rgb, Scene, Settings};

use crate::support::Setup;

const HALL_OF_MIRRORS: &str = "camera = { position = [0, 0, 0.5] }
    objects.hall = { type = 'sphere', material = { type = 'mirror' } }";

#[track_caller]
fn assert_all_truncated(setup: &Setup) {
    let paths = setup.paths();
    for path in &paths {
        assert!(
            matches!(path.last(), Some(Event::Terminal(end)) if end.reason == Reason::StepLimit)
        );
    }
    assert_eq!(setup.film().truncated_paths(), paths.len() as u64);
}

fn one_path(description: Description) -> Setup {
    Setup { scene: Scene::new(description).unwrap(), settings: Settings::default() }.sized(1, 1, 1)
}

/// A matte wall in front of the camera, lit from behind the camera.
fn sunlit_wall() -> Description {
    let mut wall = Object::new("wall", Mesh::quad(), Material::diffuse(0.5));
    wall.transform = DAffine3::from_translation(DVec3::NEG_Z);
    let mut description = Description::default();
    description.objects.push(wall);
    description.lights.push(("sun".into(), Light::directional(DVec3::NEG_Z, Rgb::ONE)));
    description
}

/// Empty space that claims to be this dense.
#[derive(Debug)]
struct LooseBound(f64);

impl CustomMedium for LooseBound {
    fn at(&self, _: DVec3) -> Coefficients {
        Coefficients::new(Rgb::ZERO, Rgb::ONE)
    }

    fn max_extinction(&self) -> f64 {
        self.0
    }
}

#[test]
fn too_many_segments() {
    let endless = Setup::toml(HALL_OF_MIRRORS).sized(1, 1, 1).with(|s| s.roulette = false);
    assert_all_truncated(&endless);
    assert_eq!(endless.with(|s| s.roulette = true).film().truncated_paths(), 0);
}

#[test]
fn too_many_tentative_collisions_on_a_path_or_a_shadow_ray() {
    // The thinner bound lets the camera ray reach the wall, but no shadow ray the sun.
    for (bound, reaches_wall) in [(1e9, false), (1.0, true)] {
        let mut description = sunlit_wall();
        description.camera.medium =
            Some(description.add_medium("void", Medium::custom(LooseBound(bound))));
        let setup = one_path(description);
        assert_all_truncated(&setup);
        let has_hit = setup.paths()[0].iter().any(|event| matches!(event, Event::SurfaceHit(_)));
        assert_eq!(has_hit, reaches_wall);
    }
}

#[test]
fn too_many_boundaries_on_a_shadow_ray() {
    let sheets = (1 << 18) + 1;
    let corners = [[-9.0, -9.0], [9.0, -9.0], [0.0, 9.0]];
    let sheet = |index: u32| corners.map(|[x, y]| DVec3::new(x, y, f64::from(index + 1)));
    let triangles = (0..sheets).map(|index| [0, 1, 2].map(|corner| 3 * index + corner));
    let stack = Mesh::new((0..sheets).flat_map(sheet).collect(), triangles.collect());
    let mut description = sunlit_wall();
    description.objects.push(Object::new("stack", stack, Material::invisible()));
    let setup = one_path(description).with(|s| s.max_depth = Some(1));
    assert_all_truncated(&setup);
    assert_eq!(
        setup.paths()[0].iter().filter(|event| matches!(event, Event::Bounce(_))).count(),
        1
    );
}

#[test]
fn the_count_goes_on_in_a_resumed_run() {
    let setup = Setup::toml(HALL_OF_MIRRORS).sized(2, 1, 1).with(|s| s.roulette = false);
    let first = setup.film();
    let setup = setup.with(|s| s.spp = 2);
    let film = Render::new(&setup.scene, &setup.settings).resume(first).run().unwrap();
    assert_eq!(film.truncated_paths(), 4);
}
