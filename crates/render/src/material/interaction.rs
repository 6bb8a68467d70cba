//! What a ray finds at a surface, once sides, blends and reliefs are decided.

use glam::DVec3;
use pathscope_events::Rgb;

use super::definition::{Kind, Material};
use super::relief::Terminator;
use crate::geometry::SurfacePoint;
use crate::sampling::choose;

pub(crate) enum Interaction<T> {
    /// It goes straight on, with this weight. That is 1 except through a tinted pane.
    PassThrough(Rgb),
    /// The back of a one-sided material.
    Black,
    Shaded(T),
}

/// One model, and how it lies at a point.
pub(crate) struct Shading<'a> {
    pub(super) model: &'a Material,
    /// It takes the place of the surface's shading normal.
    pub(super) normal: Option<DVec3>,
    /// -1 if the model's front is on the other side than that normal.
    pub(super) sign: f64,
    /// The cosine between the model's front and the viewer.
    pub(super) cos: f64,
    pub(super) terminator: Option<Terminator>,
}

impl Shading<'_> {
    /// The shading normal on the model's front.
    pub(super) fn front_normal(&self, surface: &SurfacePoint<'_>) -> DVec3 {
        self.normal.unwrap_or(surface.shading_normal) * self.sign
    }

    fn turn_to(&mut self, normal: DVec3, to_viewer: DVec3) {
        (self.normal, self.sign, self.cos) = (Some(normal), 1.0, normal.dot(to_viewer));
    }
}

impl Material {
    /// Descends through sides, blends and reliefs. Most materials need only the cosine between the
    /// viewer and the shading normal. `draw` is called at most once, for the blends and panes.
    #[inline(always)]
    pub(crate) fn resolve(
        &self,
        surface: &SurfacePoint<'_>,
        (to_viewer, cos): (impl Fn() -> DVec3, f64),
        mut draw: impl FnMut() -> f64,
    ) -> Interaction<Shading<'_>> {
        if surface.is_overruled {
            return Interaction::PassThrough(Rgb::ONE);
        }
        let (mut it, mut random) =
            (Shading { model: self, normal: None, sign: 1.0, cos, terminator: None }, None);
        while it.model.flags.is_layered {
            it.model = match &*it.model.kind {
                Kind::Sides([front, back]) if matches!(*back.kind, Kind::Invisible) => {
                    if surface.is_seen_from_behind(to_viewer()) { back } else { front }
                }
                Kind::Sides(sides) => {
                    // It does not branch, since no processor could guess the side.
                    let side = usize::from(it.cos < 0.0);
                    (it.sign, it.cos) = (it.sign * [1.0, -1.0][side], it.cos.abs());
                    &sides[side]
                }
                Kind::Blend(pair, share) => {
                    let random = random.get_or_insert_with(&mut draw);
                    &pair[usize::from(choose(share.share(surface), random))]
                }
                Kind::Relief(base, relief) => {
                    let (tilted, old) = relief.tilt(surface, it.front_normal(surface), to_viewer());
                    it.turn_to(tilted, to_viewer());
                    it.terminator = Some(old);
                    base
                }
                Kind::Dielectric(pane) => {
                    if *random.get_or_insert_with(&mut draw)
                        < pane.pass_through_chance(surface, to_viewer())
                    {
                        return Interaction::PassThrough(pane.transmittance.color(surface));
                    }
                    break;
                }
                _ => return Interaction::PassThrough(Rgb::ONE),
            };
        }
        // Which way glass is crossed is for the true surface to say.
        let flags = it.model.flags;
        if flags.refracts && it.cos * surface.front_normal().dot(to_viewer()) <= 0.0 {
            it.turn_to(surface.front_normal(), to_viewer());
            it.terminator = None;
        }
        if it.cos.abs() < 1e-12 || !(it.cos > 0.0 || flags.transmits) {
            return Interaction::Black;
        }
        Interaction::Shaded(it)
    }
}
