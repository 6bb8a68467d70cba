//! The payloads of the path loop's events, each for one lane. Nothing here runs unless somebody observes.

use glam::DVec2;
use pathscope_events::{
    Bounce, Boundary, CandidateHit, Contribution, Event, LightId, LightSample, Lobe, MediumHit,
    New, ObjectId, Random, Rgb, Roulette, Scatter, SurfaceHit, Via,
};

use super::mis::Mis;
use super::paths::Paths;
use super::segment::Segment;
use super::shadow::Outcome;
use super::vertex::Vertices;
use crate::geometry::{Hit, SurfacePoint};
use crate::lanes::{Color, Lanes};

#[inline(always)]
pub(super) fn new<L: Lanes>(
    paths: &Paths<L>,
    lane: usize,
    film: DVec2,
    lens: Option<DVec2>,
) -> New {
    let (pixel, index) = paths.samples[lane].expect("the lane has a sample");
    let random = match lens {
        Some(lens) => Random::new(&[film.x, film.y, lens.x, lens.y]),
        None => Random::new(&film.to_array()),
    };
    New::new(pixel, index)
        .origin(paths.origin.get(lane))
        .direction(paths.direction.get(lane))
        .medium(paths.surroundings[lane].medium)
        .random(random)
}

#[inline(always)]
pub(super) fn bounce<L: Lanes>(paths: &Paths<L>, lane: usize) -> Bounce {
    let (depth, throughput) = (paths.depth.get(lane) as u32, paths.throughput.get(lane));
    Bounce::new().depth(depth).throughput(throughput).medium(paths.surroundings[lane].medium)
}

#[inline(always)]
pub(super) fn candidate_hit(hit: Option<Hit>) -> CandidateHit {
    hit.map_or(CandidateHit::new(), |hit| CandidateHit::new().object(ObjectId(hit.object)).t(hit.t))
}

#[inline(always)]
pub(super) fn medium_hit<L: Lanes>(
    paths: &Paths<L>,
    lane: usize,
    [distance, limit]: [f64; 2],
    transmittance: Rgb,
) -> MediumHit {
    MediumHit::new()
        .position(paths.ray(lane).at(distance))
        .medium(paths.surroundings[lane].medium)
        .distance(distance)
        .limit(limit)
        .transmittance(transmittance)
}

/// A boundary or a surface hit.
#[inline(always)]
pub(super) fn arrival<L: Lanes>(
    vertices: &Vertices<'_, L>,
    lane: usize,
    transmittance: Rgb,
    (albedo, uvs): (Option<&Color<L>>, bool),
) -> Event {
    let surface = vertices.surfaces[lane].as_ref().expect("the lane has met a surface");
    let SurfacePoint { object, position, primitive, normal, mut shading_normal, .. } = *surface;
    let front_face = vertices.travel.get(lane).dot(normal) < 0.0;
    if vertices.passes.get(lane) {
        let transmittance = transmittance * vertices.weight.get(lane);
        return Boundary::new()
            .object(object)
            .position(position)
            .front_face(front_face)
            .transmittance(transmittance)
            .into();
    }
    if vertices.is_shaded.get(lane) {
        let used = vertices.bsdfs.normal().get(lane);
        shading_normal = used * 1f64.copysign(used.dot(shading_normal));
    }
    let mut hit = SurfaceHit::new()
        .object(object)
        .position(position)
        .front_face(front_face)
        .t(vertices.distance.get(lane))
        .primitive(primitive)
        .normal(normal)
        .shading_normal(shading_normal)
        .transmittance(transmittance);
    (hit.albedo, hit.uv) = (albedo.map(|albedo| albedo.get(lane)), uvs.then(|| surface.uv()));
    hit.into()
}

#[inline(always)]
pub(super) fn light_sample<L: Lanes>(
    segment: &Segment<L>,
    lane: usize,
    shadow: &Outcome,
) -> LightSample {
    let Segment { incoming, lobes, .. } = segment;
    let mut event = LightSample::new()
        .light(incoming.lights[lane])
        .direction(incoming.direction.get(lane))
        .scatter_pdf(lobes.diffuse.pdf.get(lane) + lobes.glossy.pdf.get(lane))
        .blocker(shadow.blocker)
        .transmittance(shadow.transmittance);
    event.position = incoming.target(lane);
    event.light_pdf = (!incoming.is_delta.get(lane)).then(|| incoming.pdf.get(lane));
    event.end_medium = shadow.blocker.is_none().then_some(shadow.medium);
    event
}

#[inline(always)]
pub(super) fn contribution<L: Lanes>(
    radiance: Rgb,
    light: LightId,
    via: Via,
    mis: &Mis<L>,
    lane: usize,
) -> Contribution {
    let mut event = Contribution::new()
        .radiance(radiance)
        .light(light)
        .via(via)
        .mis_weight(mis.weights[0].get(lane))
        .other_mis_weight(mis.weights[1].get(lane));
    if mis.is_shared.get(lane) {
        let of_scatter = usize::from(via == Via::LightSample);
        (event.scatter_pdf, event.light_pdf) =
            (Some(mis.pdfs[of_scatter].get(lane)), Some(mis.pdfs[1 - of_scatter].get(lane)));
    }
    event
}

#[inline(always)]
pub(super) fn scatter<L: Lanes>(segment: &Segment<L>, lane: usize, costly: bool) -> Scatter {
    let scattered = &segment.scattered;
    let lobe = if segment.collides.get(lane) { Lobe::Medium } else { scattered.lobe(lane) };
    let random =
        &segment.random.get(lane).to_array()[..2 + usize::from(segment.chooses_lobe.get(lane))];
    let mut event = Scatter::new(lobe)
        .direction(scattered.direction.get(lane))
        .refracted(segment.goes_through.get(lane))
        .weight(scattered.weight.get(lane))
        .eta(scattered.eta.get(lane))
        .random(Random::new(random));
    if lobe != Lobe::Specular {
        event.pdf = Some(scattered.pdf.get(lane));
        event.evaluated_pdf = costly.then(|| segment.evaluated_pdf.get(lane));
    }
    event
}

#[inline(always)]
pub(super) fn roulette(survival: f64) -> Roulette {
    Roulette::new().survival(survival)
}
