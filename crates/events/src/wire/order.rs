//! Holds events to their order, and finds the segments of a recording that has no `bounce` events.

use super::ReadError;
use crate::{Bounce, Event, Reason, Via};

/// The places in a path, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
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

impl Stage {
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
enum Segments {
    #[default]
    Unknown,
    Marked,
    /// With the line and the message of the error that it is, should a `bounce` come after all.
    Implied(u64, String),
}

#[derive(Debug, Default)]
pub(super) struct Order {
    stage: Stage,
    last: &'static str,
    segments: Segments,
    /// For implied segments: the depth of the next one, if this one raises it.
    depth: u32,
    has_turned: bool,
}

impl Order {
    pub fn is_in_path(&self) -> bool {
        self.stage != Stage::Ended
    }

    /// Ends a path that has no terminal.
    pub fn abandon(&mut self) {
        (self.stage, self.last) = (Stage::Ended, super::UNFINISHED);
    }

    /// Checks the next event, and gives the bounce that is implied before it, if one is.
    #[inline]
    pub fn accept(&mut self, event: &Event, line: u64) -> Result<Option<Bounce>, ReadError> {
        let stage = Stage::of(event);
        if self.is_in_path() == (stage == Stage::New) {
            return Err(ReadError::at(line, self.complaint(event)));
        }
        let fits = match stage {
            Stage::New | Stage::Bounce | Stage::Ended => true,
            _ if self.stage == Stage::New => false,
            Stage::Light => self.stage <= stage,
            _ => self.stage < stage,
        };
        match (&self.segments, stage) {
            (Segments::Implied(first, complaint), Stage::Bounce) => {
                let reason = "a recording has a bounce before every segment or before none";
                return Err(ReadError::at(
                    *first,
                    format!("{complaint}; {reason}, and this one has some"),
                ));
            }
            (Segments::Unknown, Stage::Bounce) => self.segments = Segments::Marked,
            (Segments::Unknown, _) if !fits => {
                self.segments = Segments::Implied(line, self.complaint(event))
            }
            (Segments::Marked, _) if !fits => {
                return Err(ReadError::at(line, self.complaint(event)));
            }
            _ => {}
        }
        let implied = match self.segments {
            Segments::Marked => None,
            _ => self.imply(event, fits),
        };
        (self.stage, self.last) = (stage, event.name());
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
            !fits || escapes && (self.has_turned || matches!(self.stage, Stage::New | Stage::Hit));
        if starts {
            self.depth = self.depth.saturating_add(std::mem::take(&mut self.has_turned).into());
        }
        self.has_turned |=
            matches!(event, Event::SurfaceHit(_) | Event::MediumHit(_) | Event::Scatter(_));
        starts.then(|| Bounce::new().depth(self.depth))
    }

    #[cold]
    fn complaint(&self, event: &Event) -> String {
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
            self.stage.expects()
        )
    }
}
