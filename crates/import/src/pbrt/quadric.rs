//! pbrt's spheres, disks, cylinders and cones. All of them go round the z axis.

use std::f64::consts::PI;

use glam::{DAffine3, DVec2, DVec3};
use pathscope_render::{Mesh, Shape};

use crate::diagnostic::Result;
use crate::node::Node;
use crate::{tessellate, transform};

const SEGMENTS: u32 = 128;

pub(super) enum Quadric {
    /// One of our own shapes, its placement and its area.
    Exact(Shape, DAffine3, f64),
    /// Triangles with pbrt's UVs.
    Tessellated(Mesh),
}

pub(super) fn quadric(node: &Node, is_textured: bool) -> Result<Quadric> {
    let radius = node.positive("radius", 1.0)?;
    let sweep = node.or("phimax", 360.0f64)?.clamp(0.0, 360.0);
    let (size, disk_area) = (DAffine3::from_scale(DVec3::splat(radius)), PI * radius * radius);
    let z_range = |default: f64| {
        let (a, b): (f64, f64) = (node.or("zmin", -default)?, node.or("zmax", default)?);
        Ok([a.min(b), a.max(b)])
    };
    let mesh = match &*node.kind {
        "sphere" => {
            let sines = z_range(radius)?.map(|z| (z / radius).clamp(-1.0, 1.0));
            if sweep == 360.0 && sines == [-1.0, 1.0] {
                return Ok(Quadric::Exact(Shape::Sphere, size, 4.0 * disk_area));
            }
            let [low, high] = sines.map(|sin| libm::asin(sin).to_degrees());
            revolve(sweep, SEGMENTS / 2, |v| {
                let (sin, cos) = transform::sin_cos(low + (high - low) * v);
                [DVec2::new(cos, sin) * radius, DVec2::new(cos, sin)]
            })
        }
        "disk" => {
            let (height, hole) = (node.or("height", 0.0)?, node.not_negative("innerradius", 0.0)?);
            // Our disk has other UVs than pbrt's.
            if sweep == 360.0 && hole == 0.0 && !is_textured {
                let lift = DAffine3::from_translation(DVec3::Z * height);
                return Ok(Quadric::Exact(Shape::Disk, lift * size, disk_area));
            }
            let rings = if is_textured { 16 } else { 1 };
            revolve(sweep, rings, |v| [DVec2::new(radius + (hole - radius) * v, height), DVec2::Y])
        }
        "cone" => {
            let height = node.positive("height", 1.0)?;
            let normal = DVec2::new(height, radius).normalize_or_zero();
            revolve(sweep, 16, |v| [DVec2::new(radius * (1.0 - v), height * v), normal])
        }
        _ => {
            let [low, high] = z_range(1.0)?;
            revolve(sweep, 1, |v| [DVec2::new(radius, low + (high - low) * v), DVec2::X])
        }
    };
    Ok(Quadric::Tessellated(mesh))
}

/// `profile` gives a point and its normal, each as a distance from the axis and a height.
fn revolve(degrees: f64, rows: u32, profile: impl Fn(f64) -> [DVec2; 2]) -> Mesh {
    tessellate::surface([SEGMENTS, rows], |uv| {
        let (sin, cos) = transform::sin_cos(degrees * uv.x);
        profile(uv.y).map(|it| DVec3::new(it.x * cos, it.x * sin, it.y)).into()
    })
}
