//! Puts the events of a segment in their order, and finds the segments of a recording that has no `bounce` events.

use super::error::ReadError;
use super::vocabulary::UNFINISHED;
use crate::{Bounce, Event, Reason, Via};

/// The steps of a path, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    New,
    Bounce,
    Candidate,
    Hit,
    Light,
    Scatter,
    Roulette,
    #[default]
    Ended,
}

impl Step {
    #[inline]
    fn of(event: &Event) -> Self {
        match event {
            Event::New(_) => Self::New,
            Event::Bounce(_) => Self::Bounce,
            Event::CandidateHit(_) => Self::Candidate,
            Event::SurfaceHit(_) | Event::MediumHit(_) | Event::Boundary(_) => Self::Hit,
            Event::LightSample(_) | Event::Contribution(_) => Self::Light,
            Event::Scatter(_) => Self::Scatter,
            Event::Roulette(_) => Self::Roulette,
            Event::Terminal(_) => Self::Ended,
        }
    }

    fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// Adds an event to its segment, before those that renderers may report earlier but that the format
/// has later.
#[inline]
pub(super) fn insert(path: &mut Vec<Event>, event: &Event) {
    let step = Step::of(event);
    let is_later = |other: &&Event| step > Step::Bounce && Step::of(other) > step;
    path.insert(path.len() - path.iter().rev().take_while(is_later).count(), *event);
}

/// Whether the recording says where its segments start.
#[derive(Debug, Default)]
enum Bounces {
    #[default]
    Unknown,
    Marked,
    /// With the line and the message of the error that it is, should a `bounce` come after all.
    Implied(u64, String),
}

#[derive(Debug, Default)]
pub(super) struct OrderChecker {
    /// That of the last event.
    step: Step,
    /// A bit for each step of the current segment.
    seen: u8,
    last: &'static str,
    bounces: Bounces,
    /// For implied bounces: the depth of the next one, if this one raises it.
    depth: u32,
    has_turned: bool,
}

impl OrderChecker {
    pub fn is_in_path(&self) -> bool {
        self.step != Step::Ended
    }

    /// Ends a path that has no terminal. It is false if none was open.
    pub fn abandon(&mut self) -> bool {
        self.last = UNFINISHED;
        std::mem::replace(&mut self.step, Step::Ended) != Step::Ended
    }

    /// Checks the next event, and gives the bounce that is implied before it, if one is.
    #[inline]
    pub fn accept(&mut self, event: &Event, line: u64) -> Result<Option<Bounce>, ReadError> {
        let step = Step::of(event);
        if self.is_in_path() == (step == Step::New) {
            return Err(ReadError::at(line, self.out_of_order(event)));
        }
        let fits = match step {
            Step::New | Step::Bounce | Step::Ended => true,
            _ if self.step == Step::New => false,
            _ if matches!(self.bounces, Bounces::Marked) => self.has_room_for(step, event),
            _ => self.continues_segment(step, event),
        };
        match (&self.bounces, step) {
            (Bounces::Implied(first, out_of_order), Step::Bounce) => {
                let reason = "a recording has a bounce before every segment or before none";
                return Err(ReadError::at(
                    *first,
                    format!("{out_of_order}; {reason}, and this one has some"),
                ));
            }
            (Bounces::Unknown, Step::Bounce) => self.bounces = Bounces::Marked,
            (Bounces::Unknown, _) if !fits => {
                self.bounces = Bounces::Implied(line, self.out_of_order(event))
            }
            (Bounces::Marked, _) if !fits => {
                return Err(ReadError::at(line, self.out_of_order(event)));
            }
            _ => {}
        }
        let implied = match self.bounces {
            Bounces::Marked => None,
            _ => self.imply(event, fits),
        };
        let starts_segment = implied.is_some() || step <= Step::Bounce;
        self.seen = step.bit() | if starts_segment { 0 } else { self.seen };
        (self.step, self.last) = (step, event.name());
        Ok(implied)
    }

    fn has(&self, step: Step) -> bool {
        self.seen & step.bit() != 0
    }

    /// Whether an event can be part of the segment that the last `bounce` began.
    fn has_room_for(&self, step: Step, event: &Event) -> bool {
        match step {
            Step::Candidate | Step::Hit => {
                !(self.has(step) || self.has(Step::Hit) || self.has(Step::Scatter))
            }
            Step::Light => !(self.has(Step::Scatter) && via(event) == Some(Via::Environment)),
            _ => !self.has(step),
        }
    }

    /// The same without bounces, where what could be the start of the next segment is taken for it.
    fn continues_segment(&self, step: Step, event: &Event) -> bool {
        let is_in_order = self.seen < step.bit() << u8::from(step == Step::Light);
        let is_shadow_ray = match event {
            Event::LightSample(_) => true,
            _ => via(event).map_or(self.step == Step::Light, |via| via == Via::LightSample),
        };
        is_in_order
            || self.has(Step::Hit)
                && match step {
                    Step::Light => is_shadow_ray,
                    _ => step > Step::Light && !self.has(step),
                }
    }

    /// The events that may come next.
    fn expected(&self) -> String {
        let segment = [
            (Step::Candidate, "candidate_hit"),
            (Step::Hit, "surface_hit, medium_hit, boundary"),
            (Step::Light, "light_sample, contribution"),
            (Step::Scatter, "a scatter"),
            (Step::Roulette, "roulette"),
        ];
        let any = Event::from(Bounce::new());
        let fits = |step| self.step != Step::New && self.has_room_for(step, &any);
        let names = segment.into_iter().filter(|(step, _)| fits(*step)).map(|(_, names)| names);
        match self.step {
            Step::Ended => "new".into(),
            _ => Vec::from_iter(names.chain(["bounce or terminal"])).join(", "),
        }
    }

    fn imply(&mut self, event: &Event, fits: bool) -> Option<Bounce> {
        let escapes = match event {
            Event::Contribution(contribution) => contribution.via == Some(Via::Environment),
            Event::Terminal(terminal) => terminal.reason == Reason::NoHit,
            _ => false,
        };
        if matches!(event, Event::New(_)) {
            (self.depth, self.has_turned) = (0, false);
        }
        let starts =
            !fits || escapes && (self.has_turned || matches!(self.step, Step::New | Step::Hit));
        if starts {
            self.depth = self.depth.saturating_add(std::mem::take(&mut self.has_turned).into());
        }
        self.has_turned |=
            matches!(event, Event::SurfaceHit(_) | Event::MediumHit(_) | Event::Scatter(_));
        starts.then(|| Bounce::new().depth(self.depth))
    }

    #[cold]
    fn out_of_order(&self, event: &Event) -> String {
        let after = if self.last.is_empty() { "the header" } else { self.last };
        let hint = match event {
            Event::New(_) => {
                "; end each path with a terminal, and let each thread write its paths whole"
            }
            Event::Contribution(_) if self.is_in_path() && self.step != Step::New => {
                "; light from the environment needs a bounce of its own"
            }
            _ => "",
        };
        format!(
            "{} is out of order: after {after}, expected {}{hint}",
            event.name(),
            self.expected()
        )
    }
}

fn via(event: &Event) -> Option<Via> {
    match event {
        Event::Contribution(contribution) => contribution.via,
        _ => None,
    }
}
