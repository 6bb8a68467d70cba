//! Normal maps and bump maps.
//!
//! ```text
//! normal map:  n' = normalize(scale (2 texel - 1)), in the tangent frame
//! bump map:    n' = normalize((dp/du + n dh/du) x (dp/dv + n dh/dv)), for heights h
//! ```
//!
//! The material underneath is shaded with n' in place of the shading normal n.
//!
//! Sources: Blinn 1978; Conty Estevez et al. 2019 for the shadow terminator.

use glam::{DVec2, DVec3};
use pathscope_events::luminance;

use crate::geometry::SurfacePoint;
use crate::lanes::{Float, Lanes, Mask};
use crate::math::{Frame, square};
use crate::texture::Texture;

/// Fine detail that tilts the shading normal.
#[derive(Clone, Debug)]
pub struct Relief {
    /// What gives the tilt.
    pub map: ReliefMap,
    /// Whether a normal that faces away from the viewer is tilted back, rather than left black.
    pub faces_viewer: bool,
    /// Whether light fades towards the untilted horizon (Conty Estevez et al. 2019), rather than
    /// being cut off there.
    pub soft_terminator: bool,
    /// Whether the normal is bent back until the mirror direction is above the surface, as Cycles
    /// does for glossy lobes. It takes the place of the two corrections above.
    pub keeps_reflections: bool,
}

/// The kinds of map.
#[derive(Clone, Debug)]
pub enum ReliefMap {
    /// Tangent-space normals stored from 0 to 1, and factors on their x and y.
    Normals(Texture, DVec2),
    /// Heights in the units of the scene.
    Heights(Texture),
}

/// What a tilted normal must remember of the one that it replaced.
#[derive(Clone, Copy)]
pub(super) struct Terminator {
    pub normal: DVec3,
    pub softness: f64,
}

impl Relief {
    /// A relief with both corrections on.
    pub fn new(map: ReliefMap) -> Self {
        Self { map, faces_viewer: true, soft_terminator: true, keeps_reflections: false }
    }

    /// Tilts `normal`, which is the shading normal or its opposite.
    pub(super) fn tilt(
        &self,
        surface: &SurfacePoint<'_>,
        normal: DVec3,
        to_viewer: DVec3,
    ) -> (DVec3, Terminator) {
        let front = surface.tangent_frame(surface.shading_normal);
        let mut local = match &self.map {
            ReliefMap::Normals(texture, scale) => {
                (texture.color(surface) * 2.0 - 1.0) * scale.extend(1.0)
            }
            ReliefMap::Heights(texture) => front.local(bumped_normal(texture, surface)),
        }
        .normalize_or(DVec3::Z);
        let frame = if normal.abs().abs_diff_eq(front.z.abs(), 0.0) {
            Frame { z: normal, ..front }
        } else {
            surface.tangent_frame(normal)
        };
        let view = frame.local(to_viewer);
        if self.keeps_reflections {
            let side = 1f64.copysign(view.z);
            let true_normal = surface.normal * 1f64.copysign(surface.normal.dot(to_viewer));
            let bent = reflecting_above(frame.world(local) * side, true_normal, to_viewer);
            return (bent * side, Terminator { normal: true_normal, softness: 0.0 });
        }
        if self.faces_viewer && view.z * view.dot(local) <= 0.0 {
            local = DVec3::new(-local.x, -local.y, local.z);
        }
        let softness =
            if self.soft_terminator { (0.125 * tan_squared(local.z)).min(1.0) } else { 0.0 };
        let normal = normal * 1f64.copysign(view.z);
        (frame.world(local), Terminator { normal, softness })
    }
}

/// The nearest normal to `tilted`, on the way to the true one, that mirrors the viewer above the surface.
fn reflecting_above(tilted: DVec3, normal: DVec3, to_viewer: DVec3) -> DVec3 {
    let height = to_viewer.dot(normal);
    let least = (0.9 * height).min(0.01);
    if (-to_viewer).reflect(tilted).dot(normal) >= least && tilted.dot(normal) > 0.0 {
        return tilted;
    }
    // At a tilt of a, the reflection's height is reach cos(2 a - lean).
    let sideways = tilted.reject_from_normalized(normal).normalize_or_zero();
    let along = to_viewer.dot(sideways);
    let (reach, lean) = (libm::hypot(along, height), libm::atan2(along, height));
    let (sin, cos) = libm::sincos(0.5 * (lean + libm::acos(least / reach)));
    (sideways * sin + normal * cos).normalize_or(normal)
}

/// The share of the light that an untilted surface lets the tilted one have, for the cosine between
/// the light and the untilted normal.
#[inline(always)]
pub(super) fn terminator_visibility<L: Lanes>(
    cos: Float<L>,
    softness: Float<L>,
    refracted: Mask<L>,
) -> Float<L> {
    let tan_squared = (1.0 - cos * cos) / (cos * cos);
    refracted
        .select(cos.lt(0.0), cos.gt(0.0))
        .keep(2.0 / (1.0 + (1.0 + softness * tan_squared).sqrt()))
}

fn tan_squared(cos: f64) -> f64 {
    (1.0 - square(cos)) / square(cos)
}

/// The normal of the surface displaced by a height field, on the side of the shading normal.
fn bumped_normal(heights: &Texture, surface: &SurfacePoint<'_>) -> DVec3 {
    // Far below a texel, so that this is the slope of the bilinear patch.
    const STEP: f64 = 1e-7;
    let normal = surface.shading_normal;
    let height = |step| luminance(heights.color_beside(surface, step));
    let here = height(DVec2::ZERO);
    let tilted = |tangent: DVec3, axis: DVec2| {
        tangent + normal * ((height(axis * STEP) - here) / STEP - normal.dot(tangent))
    };
    let [along_u, along_v] = surface.derivatives();
    let bumped = tilted(along_u, DVec2::X).cross(tilted(along_v, DVec2::Y));
    bumped * 1f64.copysign(bumped.dot(normal))
}
