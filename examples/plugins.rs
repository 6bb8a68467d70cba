//! Plugs in a material and a medium of your own, tests them, and renders with them.
//!
//! Run it with `cargo run --release --example plugins`.

use std::f64::consts::FRAC_1_PI;

use pathscope::events::Lobe;
use pathscope::glam::DVec3;
use pathscope::plugin::{
    BsdfSample, CustomMaterial, CustomMedium, LobeEval, Lobes, MaterialPoint, cosine_hemisphere,
    validate,
};
use pathscope::scene::{
    Camera, Coefficients, Description, Interface, Light, Material, Medium, Object,
};
use pathscope::{Pixel, Render, Rgb, Scene, Settings};

/// Minnaert's dusty surface, which darkens towards its rim.
#[derive(Debug)]
struct Dust(Rgb);

impl CustomMaterial for Dust {
    fn evaluate(&self, point: &MaterialPoint, to_light: DVec3) -> Lobes {
        let cos = to_light.z.max(0.0);
        let bsdf = self.0 * FRAC_1_PI * (cos * point.to_viewer.z).sqrt();
        Lobes::diffuse(LobeEval::new(bsdf * cos, cos * FRAC_1_PI))
    }

    fn sample(&self, point: &MaterialPoint, random: DVec3) -> Option<BsdfSample> {
        let direction = cosine_hemisphere(random.truncate());
        BsdfSample::new(Lobe::Diffuse, direction, self.evaluate(point, direction).diffuse)
    }
}

/// Air that scatters blue the most, and thins out above a planet of radius 1.
#[derive(Debug)]
struct Air;

impl CustomMedium for Air {
    fn at(&self, position: DVec3) -> Coefficients {
        let height = (position.length() - 1.0).max(0.0);
        Coefficients::new(Rgb::new(0.5, 1.2, 3.0) * (-12.0 * height).exp(), Rgb::ONE)
    }

    fn max_extinction(&self) -> f64 {
        3.0
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (dust, air) = (Material::custom(Dust(Rgb::new(0.9, 0.5, 0.3))), Medium::custom(Air));
    validate::material(&dust)?;
    validate::medium(&air, DVec3::new(-1.0, 1.0, 0.0), DVec3::new(1.0, 1.0, 0.0))?;
    println!("Both pass. Seen head-on, the dust reflects {:.3}.", validate::furnace(&dust, 1.0));

    let mut world = Description::default();
    let mut shell = Object::sphere("atmosphere", DVec3::ZERO, 1.4, Material::invisible());
    shell.interface = Some(Interface { inside: Some(world.add_medium("air", air)), outside: None });
    world.objects = vec![Object::sphere("planet", DVec3::ZERO, 1.0, dust), shell];
    world
        .lights
        .push(("sun".into(), Light::directional(DVec3::new(1.0, 0.0, -1.0), Rgb::splat(3.0))));
    world.camera = Camera::looking_at(DVec3::Z * 4.0, DVec3::ZERO, DVec3::Y).ok_or("no view")?;

    let mut settings = Settings::default();
    (settings.width, settings.height) = (48, 48);
    let film = Render::new(&Scene::new(world)?, &settings).run()?;
    for (place, x) in [("middle", 24), ("rim", 6)] {
        println!(
            "The planet's {place} is {:.3}.",
            film.pixel(Pixel::new(x, 24)).ok_or("no pixel")?
        );
    }
    Ok(())
}
