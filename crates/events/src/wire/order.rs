//! Holds events to their order, and finds the segments of a recording that has no `bounce` events.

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

    /// The events that may come next.
    fn expects(self) -> String {
        let segment = [
            "candidate_hit",
            "surface_hit, medium_hit, boundary",
            "light_sample, contribution",
            "a scatter",
            "roulette",
        ];
        let first = match self {
            Self::Ended => return "new".into(),
            Self::Bounce => 0,
            Self::Candidate => 1,
            Self::Hit | Self::Light => 2,
            Self::Scatter => 4,
            Self::New | Self::Roulette => 5,
        };
        [&segment[first..], &["bounce or terminal"]].concat().join(", ")
    }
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
    step: Step,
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
            Step::Light => self.step <= step,
            _ => self.step < step,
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
        (self.step, self.last) = (step, event.name());
        Ok(implied)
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
            _ => "",
        };
        format!(
            "{} is out of order: after {after}, expected {}{hint}",
            event.name(),
            self.step.expects()
        )
    }
}
