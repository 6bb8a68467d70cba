//! The payloads of the path loop's events. Nothing here runs unless somebody observes.

use glam::{DVec2, DVec3};
use pathscope_events::{
    Bounce, Boundary, CandidateHit, Contribution, Event, LightId, LightSample, Lobe, MediumHit,
    New, ObjectId, Pixel, Random, Rgb, Roulette, Scatter, SurfaceHit, Via,
};

use super::mis::{MisPdfs, MisWeights};
use super::path_state::PathState;
use super::shadow::Visibility;
use super::sink::ExtraFields;
use super::vertex::Vertex;
use crate::geometry::{Hit, SurfacePoint};
use crate::light::LiSample;
use crate::material::{BsdfSample, Interaction, LobeEval};

#[inline(always)]
pub(super) fn new(
    path: &PathState,
    pixel: Pixel,
    sample: u32,
    film: DVec2,
    lens: Option<DVec2>,
) -> New {
    let random = match lens {
        Some(lens) => Random::new(&[film.x, film.y, lens.x, lens.y]),
        None => Random::new(&film.to_array()),
    };
    New::new(pixel, sample)
        .origin(path.ray.origin)
        .direction(path.ray.direction)
        .medium(path.surroundings.medium)
        .random(random)
}

#[inline(always)]
pub(super) fn bounce(path: &PathState) -> Bounce {
    Bounce::new().depth(path.depth).throughput(path.throughput).medium(path.surroundings.medium)
}

#[inline(always)]
pub(super) fn candidate_hit(hit: &Hit) -> CandidateHit {
    CandidateHit::new().object(ObjectId(hit.object)).t(hit.t)
}

#[inline(always)]
pub(super) fn medium_hit(
    path: &PathState,
    distance: f64,
    limit: f64,
    transmittance: Rgb,
) -> MediumHit {
    MediumHit::new()
        .position(path.ray.at(distance))
        .medium(path.surroundings.medium)
        .distance(distance)
        .limit(limit)
        .transmittance(transmittance)
}

/// A boundary or a surface hit.
#[inline(always)]
pub(super) fn arrival(
    path: &PathState,
    surface: &SurfacePoint<'_>,
    t: f64,
    interaction: &Interaction<'_>,
    transmittance: Rgb,
    ExtraFields { costly_fields: costly, uvs, .. }: ExtraFields,
) -> Event {
    let SurfacePoint { object, position, primitive, normal, .. } = *surface;
    let front_face = path.ray.direction.dot(normal) < 0.0;
    let (shading_normal, albedo) = match interaction {
        Interaction::PassThrough(weight) => {
            return Boundary::new()
                .object(object)
                .position(position)
                .front_face(front_face)
                .transmittance(transmittance * weight)
                .into();
        }
        Interaction::Black => (surface.shading_normal, costly.then_some(Rgb::ZERO)),
        Interaction::Shaded(bsdf) => {
            let side = 1f64.copysign(bsdf.normal().dot(surface.shading_normal));
            (bsdf.normal() * side, costly.then(|| bsdf.albedo()))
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
    incoming: &LiSample,
    lobes: &[(Lobe, LobeEval)],
    shadow: &Visibility,
) -> LightSample {
    let mut event = LightSample::new()
        .light(incoming.light)
        .direction(incoming.direction)
        .scatter_pdf(lobes.iter().map(|(_, eval)| eval.pdf).sum())
        .blocker(shadow.blocker)
        .transmittance(shadow.transmittance);
    event.position = incoming.target;
    event.light_pdf = (!incoming.is_delta).then_some(incoming.pdf);
    event.end_medium = shadow.blocker.is_none().then_some(shadow.medium);
    event
}

#[inline(always)]
pub(super) fn contribution(
    radiance: Rgb,
    light: LightId,
    via: Via,
    weights: MisWeights,
    pdfs: Option<MisPdfs>,
) -> Contribution {
    let MisWeights { bsdf, light: by_light } = weights;
    let (own, other) = if via == Via::LightSample { (by_light, bsdf) } else { (bsdf, by_light) };
    let mut event = Contribution::new()
        .radiance(radiance)
        .light(light)
        .via(via)
        .mis_weight(own)
        .other_mis_weight(other);
    (event.scatter_pdf, event.light_pdf) = pdfs.map(|pdfs| (pdfs.bsdf, pdfs.light)).unzip();
    event
}

#[inline(always)]
pub(super) fn scatter(
    vertex: &impl Vertex,
    sampled: &BsdfSample,
    random: DVec3,
    costly: bool,
) -> Scatter {
    let BsdfSample { direction, lobe, weight, pdf, eta, .. } = *sampled;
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
