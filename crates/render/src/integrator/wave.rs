//! Keeps many paths under way at once, and hands them over in the order of their samples.

use glam::DVec2;
use pathscope_events::{Event, Flow, Pixel, Rgb};

use super::path_loop::Stages;
use super::paths::Paths;
use super::records::Screen;
use super::segment::Segment;
use super::sink::ExtraFields;
use crate::geometry::{BATCH, Ray};
use crate::guide::Guide;
use crate::lanes::{Lanes, Mask, WithLanes, vectorized, with_lanes};
use crate::scene::Scene;
use crate::settings::Settings;

/// The most samples that start while an earlier one is under way.
const LEAD: usize = 4096;
/// Events take much memory, so fewer paths are under way, and fewer wait for an earlier one to end.
const OBSERVED_PATHS: usize = 32;
const OBSERVED_LEAD: usize = 128;

/// A sample to take.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    /// They choose its random numbers.
    pub pixel: Pixel,
    pub index: u32,
    pub start: Start,
}

#[derive(Clone, Copy)]
pub(crate) enum Start {
    /// At the camera, with the filter centred on this point of the film.
    Film(DVec2),
    /// Along a ray of the caller's, as a photon does.
    Ray(Ray),
}

impl Sample {
    #[inline]
    pub fn new(pixel: Pixel, index: u32) -> Self {
        Self { pixel, index, start: Start::Film(DVec2::new(pixel.x.into(), pixel.y.into()) + 0.5) }
    }
}

/// What came of a sample.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traced {
    pub radiance: Rgb,
    pub rays: u32,
    /// Whether it ran into a step limit.
    pub is_truncated: bool,
    /// Whether it met anything.
    pub has_arrived: bool,
    /// Whether a skimmer asked for its events.
    pub is_wanted: bool,
}

pub(crate) type Deliver<'a> = dyn FnMut(usize, &Traced, &[Event]) -> Flow + 'a;

/// One thread's path tracer.
pub(crate) trait Integrator {
    /// Takes some samples and delivers each in order, with its index among them and its events, until
    /// that says to stop.
    fn trace(
        &mut self,
        samples: &mut dyn Iterator<Item = Sample>,
        screen: Screen<'_>,
        deliver: &mut Deliver<'_>,
    );

    /// The events so far of the first sample, if tracing it alone has panicked.
    fn unfinished(&self) -> &[Event];
}

/// `guide` comes with the first sample of each pixel that follows it. There are no events without `extras`.
pub(crate) fn integrator<'a>(
    scene: &'a Scene,
    settings: &'a Settings,
    guide: Option<(&'a Guide, u32)>,
    extras: Option<ExtraFields>,
) -> Box<dyn Integrator + 'a> {
    struct Make<'a>(&'a Scene, &'a Settings, Option<(&'a Guide, u32)>, Option<ExtraFields>);

    impl<'a> WithLanes for Make<'a> {
        type Output = Box<dyn Integrator + 'a>;

        fn run<L: Lanes>(self) -> Self::Output {
            let Self(scene, settings, guide, extras) = self;
            let (paths, lead) =
                if extras.is_some() { (OBSERVED_PATHS, OBSERVED_LEAD) } else { (BATCH, LEAD) };
            let packet = |row| (Paths::new(row), Segment::default());
            Box::new(Wave::<L> {
                stages: Stages::new(scene, settings, guide, extras.map(|extras| (extras, lead))),
                packets: (0..paths).step_by(L::COUNT).map(packet).collect(),
                ended: vec![None; lead],
            })
        }
    }

    with_lanes(settings.simd.detect(), Make(scene, settings, guide, extras))
}

struct Wave<'a, L: Lanes> {
    stages: Stages<'a, L>,
    packets: Vec<(Paths<L>, Segment<L>)>,
    /// A ring of the samples that have started and are not yet delivered. Its length is a power of two.
    ended: Vec<Option<Traced>>,
}

impl<L: Lanes> Integrator for Wave<'_, L> {
    fn trace(
        &mut self,
        samples: &mut dyn Iterator<Item = Sample>,
        mut screen: Screen<'_>,
        deliver: &mut Deliver<'_>,
    ) {
        let (Self { stages, packets, ended }, most) =
            (self, samples.size_hint().1.unwrap_or(usize::MAX));
        let used = most.div_ceil(L::COUNT).min(packets.len());
        let (packets, lead, screen) = (&mut packets[..used], ended.len(), &mut screen);
        packets.iter_mut().for_each(|(paths, _)| paths.is_alive = Mask::NONE);
        ended[..most.min(lead)].fill(None);
        stages.tracer.rays.count = used * L::COUNT;

        let (mut started, mut delivered) = (0, 0);
        loop {
            // Each path takes one step. Where one has ended, the next sample takes its lane.
            let mut waiting =
                (started..delivered + lead).zip(&mut *samples).inspect(|_| started += 1);
            for (paths, _) in &mut *packets {
                vectorized!(L, stages.start(paths, &mut waiting));
            }
            if started == delivered {
                return;
            }
            stages.intersect();
            for (paths, segment) in &mut *packets {
                vectorized!(L, stages.arrive(paths, segment, screen));
            }
            stages.trace_shadows();
            for (paths, segment) in &mut *packets {
                for lane in vectorized!(L, stages.leave(paths, segment, screen)) {
                    ended[paths.tickets[lane] & (lead - 1)] = Some(paths.result(lane, segment));
                }
            }

            while let Some(traced) = ended[delivered & (lead - 1)].take() {
                if deliver(delivered, &traced, stages.sink.events(delivered)).is_break() {
                    return;
                }
                delivered += 1;
            }
        }
    }

    fn unfinished(&self) -> &[Event] {
        self.stages.sink.events(0)
    }
}
