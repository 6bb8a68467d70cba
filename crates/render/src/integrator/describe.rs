//! The payloads of the path loop's events. Nothing here runs unless somebody observes.

use glam::{DVec2, DVec3};
use pathscope_events::{
    Bounce, Boundary, CandidateHit, Contribution, Event, LightId, LightSample, Lobe, MediumHit,
    New, ObjectId, Pixel, Random, Rgb, Roulette, Scatter, SurfaceHit, Via,
};

use super::shadow::Shadow;
use super::{Extras, Vertex, Walk};
use crate::geometry::{Hit, Surface};
use crate::light::Incoming;
use crate::material::Interaction;
use crate::{Response, Sampled};

#[inline(always)]
pub(super) fn new(path: &Walk, pixel: Pixel, sample: u32, film: DVec2, lens: Option<DVec2>) -> New {
    let random = match lens {
        Some(lens) => Random::new(&[film.x, film.y, lens.x, lens.y]),
        None => Random::new(&film.to_array()),
    };
    New::new(pixel, sample)
        .origin(path.ray.origin)
        .direction(path.ray.direction)
        .medium(path.medium)
        .random(random)
}

#[inline(always)]
pub(super) fn bounce(path: &Walk) -> Bounce {
    Bounce::new().depth(path.depth).throughput(path.throughput).medium(path.medium)
}

#[inline(always)]
pub(super) fn candidate_hit(hit: &Hit) -> CandidateHit {
    CandidateHit::new().object(ObjectId(hit.object)).t(hit.t)
}

#[inline(always)]
pub(super) fn medium_hit(path: &Walk, distance: f64, limit: f64, transmittance: Rgb) -> MediumHit {
    MediumHit::new()
        .position(path.ray.at(distance))
        .medium(path.medium)
        .distance(distance)
        .limit(limit)
        .transmittance(transmittance)
}

/// A boundary or a surface hit.
#[inline(always)]
pub(super) fn arrival(
    path: &Walk,
    surface: &Surface<'_>,
    t: f64,
    interaction: &Interaction<'_>,
    transmittance: Rgb,
    Extras { costly_fields: costly, uvs, .. }: Extras,
) -> Event {
    let Surface { object, position, primitive, normal, .. } = *surface;
    let front_face = path.ray.direction.dot(normal) < 0.0;
    let (shading_normal, albedo) = match interaction {
        Interaction::Hole => {
            return Boundary::new()
                .object(object)
                .position(position)
                .front_face(front_face)
                .transmittance(transmittance)
                .into();
        }
        Interaction::Black => (surface.shading_normal, costly.then_some(Rgb::ZERO)),
        Interaction::Shaded(shading) => {
            let side = 1f64.copysign(shading.normal().dot(surface.shading_normal));
            (shading.normal() * side, costly.then(|| shading.albedo()))
        }
    };
    let mut hit = SurfaceHit::new()
        .object(object)
        .position(position)
        .front_face(front_face)
        .t(t)
        .primitive(primitive)
        .normal(normal)
        .shading_normal(shading_normal)
        .transmittance(transmittance);
    (hit.albedo, hit.uv) = (albedo, uvs.then(|| surface.uv()));
    hit.into()
}

#[inline(always)]
pub(super) fn light_sample(
    incoming: &Incoming,
    lobes: &[(Lobe, Response)],
    shadow: &Shadow,
) -> LightSample {
    let mut event = LightSample::new()
        .light(incoming.light)
        .direction(incoming.direction)
        .scatter_pdf(lobes.iter().map(|(_, response)| response.pdf).sum())
        .blocker(shadow.blocker)
        .transmittance(shadow.transmittance);
    event.position = incoming.target;
    event.light_pdf = (!incoming.is_delta).then_some(incoming.pdf);
    event.end_medium = shadow.blocker.is_none().then_some(shadow.medium);
    event
}

/// `weights` and `pdfs` are those of scattering and then of light sampling.
#[inline(always)]
pub(super) fn contribution(
    radiance: Rgb,
    light: LightId,
    via: Via,
    weights: [f64; 2],
    pdfs: Option<[f64; 2]>,
) -> Contribution {
    let own = usize::from(via == Via::LightSample);
    let mut event = Contribution::new()
        .radiance(radiance)
        .light(light)
        .via(via)
        .mis_weight(weights[own])
        .other_mis_weight(weights[1 - own]);
    (event.scatter_pdf, event.light_pdf) = pdfs.map(Into::into).unzip();
    event
}

#[inline(always)]
pub(super) fn scatter(
    vertex: &impl Vertex,
    sampled: &Sampled,
    random: DVec3,
    costly: bool,
) -> Scatter {
    let Sampled { direction, lobe, weight, pdf, eta, .. } = *sampled;
    let mut event = Scatter::new(lobe)
        .direction(direction)
        .refracted(vertex.is_through(direction))
        .weight(weight)
        .eta(eta)
        .random(Random::new(&random.to_array()[..2 + usize::from(vertex.chooses_lobe())]));
    if lobe != Lobe::Specular {
        event.pdf = Some(pdf);
        event.evaluated_pdf = costly.then(|| vertex.pdf(lobe, direction));
    }
    event
}

#[inline(always)]
pub(super) fn roulette(survival: f64) -> Roulette {
    Roulette::new().survival(survival)
}
