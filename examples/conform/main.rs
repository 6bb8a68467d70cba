//! A weekend's path tracer, made ready for `pathscope conform`. It has spheres alone, and no metal.
//!
//! ```sh
//! cargo build --example conform
//! pathscope conform run --shapes spheres -- target/debug/examples/conform {scene}
//! ```

mod read_plain;

use std::error::Error;
use std::f64::consts::TAU;

use glam::DVec3;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use read_plain::Scene;

fn radiance(
    scene: &Scene,
    origin: DVec3,
    direction: DVec3,
    depth: u32,
    random: &mut Pcg32,
) -> DVec3 {
    let hits = scene.objects.iter().filter_map(|object| {
        let (center, radius) = (DVec3::from_slice(&object.place), object.place[3]);
        let middle = (center - origin).dot(direction);
        let half = (middle * middle - center.distance_squared(origin) + radius * radius).sqrt();
        let t = [middle - half, middle + half].into_iter().find(|t| *t > 0.001)?;
        Some((t, (origin + t * direction - center) / radius, object))
    });
    let Some((t, outward, object)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) else {
        let [down, up] = [0, 3].map(|start| DVec3::from_slice(&scene.sky[start..]));
        return down.lerp(up, 0.5 + 0.5 * direction.y);
    };
    let is_front = direction.dot(outward) < 0.0;
    let normal = if is_front { outward } else { -outward };
    let color = || DVec3::from_slice(&object.values);
    let (onward, weight) = match &*object.material {
        "lamp" => return color() * f64::from(is_front),
        _ if depth == 50 => return DVec3::ZERO,
        "mirror" => (direction.reflect(normal), color()),
        "glass" => {
            let eta = if is_front { 1.0 / object.values[0] } else { object.values[0] };
            let refracted = direction.refract(normal, eta);
            let cos = -direction.dot(normal).max(refracted.dot(normal));
            let head_on = ((1.0 - eta) / (1.0 + eta)).powi(2);
            let reflects = random.random::<f64>() < head_on + (1.0 - head_on) * (1.0 - cos).powi(5);
            (if reflects { direction.reflect(normal) } else { refracted }, DVec3::ONE)
        }
        _ => {
            let (z, turn) = (random.random_range(-1.0..1.0), TAU * random.random::<f64>());
            let on_sphere = (glam::DVec2::from_angle(turn) * f64::sqrt(1.0 - z * z)).extend(z);
            (normal + on_sphere, color())
        }
    };
    weight * radiance(scene, origin + t * direction, onward.normalize(), depth + 1, random)
}

fn main() -> Result<(), Box<dyn Error>> {
    let scene = read_plain::read(&std::env::args().nth(1).ok_or("usage: conform SCENE")?)?;
    if scene.objects.iter().any(|it| it.place.len() != 4 || it.material == "metal") {
        std::process::exit(3);
    }
    let [eye, target, up] = [0, 3, 6].map(|start| DVec3::from_slice(&scene.camera[start..]));
    let forward = (target - eye).normalize();
    let right = forward.cross(up).normalize();
    let (width, height) = (scene.width as f64, scene.height as f64);
    let pixel_size = 2.0 * (scene.camera[9] / 2.0).to_radians().tan() / height;
    let random = &mut Pcg32::seed_from_u64(0);
    println!("P3\n{width} {height}\n255");
    for pixel in 0..scene.width * scene.height {
        let mut sample = |_| {
            let x = (pixel % scene.width) as f64 + random.random::<f64>() - width / 2.0;
            let y = (pixel / scene.width) as f64 + random.random::<f64>() - height / 2.0;
            let direction = forward + (right * x - right.cross(forward) * y) * pixel_size;
            radiance(&scene, eye, direction.normalize(), 0, random)
        };
        let mean = (0..scene.samples).map(&mut sample).sum::<DVec3>() / scene.samples as f64;
        let [red, green, blue] = mean.to_array().map(|it| (256.0 * it.sqrt()) as u8);
        println!("{red} {green} {blue}");
    }
    Ok(())
}
