//! The events of one sample.

use std::sync::Arc;

use crate::{Event, Header, New, Pixel, Rgb, Terminal};

/// The events of one sample, with the header that names what they refer to.
#[derive(Clone, Copy, Debug)]
pub struct Path<'a> {
    header: &'a Arc<Header>,
    start: &'a New,
    events: &'a [Event],
}

impl<'a> Path<'a> {
    /// A path of these events, or `None` unless the first is [`Event::New`].
    #[inline]
    pub fn new(header: &'a Arc<Header>, events: &'a [Event]) -> Option<Self> {
        match events.first()? {
            Event::New(start) => Some(Self { header, start, events }),
            _ => None,
        }
    }

    /// The names behind the ids in the events.
    pub fn header(&self) -> &'a Arc<Header> {
        self.header
    }

    /// All events, in order.
    pub fn events(&self) -> &'a [Event] {
        self.events
    }

    /// The pixel that the sample belongs to.
    pub fn pixel(&self) -> Pixel {
        self.start.pixel
    }

    /// The sample's index within its pixel.
    pub fn sample(&self) -> u32 {
        self.start.sample
    }

    /// How the path ended. A path that panicked is unfinished.
    pub fn terminal(&self) -> Option<&'a Terminal> {
        match self.events.last()? {
            Event::Terminal(terminal) => Some(terminal),
            _ => None,
        }
    }

    /// The sum of the path's contributions.
    pub fn radiance(&self) -> Rgb {
        let contributions = self.events.iter().filter_map(|event| match event {
            Event::Contribution(contribution) => contribution.radiance,
            _ => None,
        });
        contributions.sum()
    }

    /// The sample's value: its terminal's radiance, or else the sum of its contributions if it has any.
    pub fn value(&self) -> Option<Rgb> {
        let is_light =
            |event: &Event| matches!(event, Event::Contribution(light) if light.radiance.is_some());
        let sum = || self.events.iter().any(is_light).then(|| self.radiance());
        self.terminal().and_then(|end| end.radiance).or_else(sum)
    }

    /// The depth of the segment that the event at `index` belongs to.
    pub fn depth_at(&self, index: usize) -> u32 {
        let mut depth = 0;
        let mut scatters = 0;
        for event in self.events.iter().take(index.saturating_add(1)) {
            match event {
                Event::Bounce(bounce) => depth = bounce.depth.unwrap_or(scatters),
                Event::Scatter(_) => scatters += 1,
                _ => {}
            }
        }
        depth
    }
}
