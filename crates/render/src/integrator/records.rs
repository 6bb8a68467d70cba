//! Shows the [flat record](pathscope_events::flat) of each stage to an observer that skims.

use pathscope_events::LightId;
use pathscope_events::flat::{Arrival, Departure, Light, Record, Skimmer};

use super::mis::Mis;
use super::paths::Paths;
use super::segment::Segment;
use super::vertex::Vertices;
use crate::lanes::{Color, Float, Lanes, MOST_LANES, Mask};

pub(crate) type Screen<'s> = Option<&'s mut dyn Skimmer>;

#[inline(always)]
pub(super) fn arrival<L: Lanes>(
    screen: &mut Screen<'_>,
    paths: &mut Paths<L>,
    lanes: Mask<L>,
    vertices: &Vertices<'_, L>,
) {
    let Some(screen) = screen else { return };
    let (mut objects, albedo) = ([0; MOST_LANES], vertices.bsdfs.albedo());
    (0..L::COUNT).for_each(|lane| {
        objects[lane] = vertices.surfaces[lane].as_ref().map_or(0, |it| it.object.0)
    });
    let is_first = paths.is_alive & paths.segments.le(1.0);
    let arrival = Arrival {
        is_first: is_first.bits(),
        travel: paths.direction.columns(),
        lanes: lanes.bits(),
        objects: &objects,
        front_face: paths.direction.dot(vertices.shapes.normal).lt(0.0).bits(),
        t: vertices.distance.column(),
        position: vertices.shapes.position.columns(),
        normal: vertices.shapes.normal.columns(),
        shading_normal: vertices.bsdfs.normal().columns(),
        albedo: albedo.columns(),
    };
    paths.is_wanted =
        paths.is_wanted & !is_first.bits() | screen.screen(paths.row, &Record::Arrival(&arrival));
}

#[inline(always)]
pub(super) fn light<L: Lanes>(
    screen: &mut Screen<'_>,
    paths: &mut Paths<L>,
    (lanes, is_sampled): (Mask<L>, bool),
    (lights, radiance, mis): (&[LightId; MOST_LANES], &Color<L>, &Mis<L>),
) {
    let Some(screen) = screen else { return };
    let light = Light {
        lanes: lanes.bits(),
        is_sampled,
        has_pdfs: mis.is_shared.bits(),
        lights,
        radiance: radiance.columns(),
        mis_weights: [mis.weights[0].column(), mis.weights[1].column()],
        pdfs: [mis.pdfs[0].column(), mis.pdfs[1].column()],
    };
    paths.is_wanted |= screen.screen(paths.row, &Record::Light(&light));
}

#[inline(always)]
pub(super) fn departure<L: Lanes>(
    screen: &mut Screen<'_>,
    paths: &mut Paths<L>,
    segment: &Segment<L>,
    (before, survival, ends): (&Color<L>, &Float<L>, Mask<L>),
) {
    let (Some(screen), Segment { incoming, lobes, scattered, .. }) = (screen, segment) else {
        return;
    };
    let departure = Departure {
        casts: incoming.is_valid.bits(),
        to_light: incoming.direction.columns(),
        shadow_pdfs: [incoming.pdf.column(), lobes.diffuse.pdf.column(), lobes.glossy.pdf.column()],
        scatters: scattered.is_valid.bits(),
        is_specular: (scattered.is_valid & scattered.is_specular).bits(),
        is_refracted: (scattered.is_valid & segment.goes_through).bits(),
        passes: segment.passes.bits(),
        direction: scattered.direction.columns(),
        weight: scattered.weight.columns(),
        pdfs: [scattered.pdf.column(), segment.evaluated_pdf.column()],
        eta: scattered.eta.column(),
        survival: survival.column(),
        throughputs: [before.columns(), paths.throughput.columns()],
        ends: ends.bits(),
        escapes: segment.escapes.bits(),
        is_truncated: segment.is_truncated.bits(),
        radiance: paths.radiance.columns(),
    };
    paths.is_wanted |= screen.screen(paths.row, &Record::Departure(&departure));
}
