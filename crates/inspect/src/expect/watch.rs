//! Counts, for each expectation, the samples that it is about.

use std::sync::Arc;

use pathscope_events::{Event, Flow, Header, Lobe, ObjectId, Part, Path, Pixel};
use pathscope_import::Error;
use pathscope_import::expectation::{Area, Claim, LocatedText};
use pathscope_observe::query::{Condition, Lpe, QueryError};
use pathscope_observe::{Example, Sum};
use pathscope_render::luminance;
use rustc_hash::FxHashSet;
use serde_derive::{Deserialize, Serialize};

use super::names;

const MOST_EXAMPLES: usize = 3;

/// Picks some of the samples.
enum Filter {
    Rectangle([f64; 4]),
    Seeing(FxHashSet<ObjectId>),
    Matching(Option<Lpe>, Option<Condition>),
}

/// The one or two filters of an expectation.
pub(super) struct Probe {
    filters: Vec<Filter>,
    /// Whether one sample that passes breaks the expectation.
    forbids: bool,
}

impl Probe {
    /// `None` for a claim that needs no paths.
    pub fn new(claim: &Claim, header: &Header) -> Result<Option<Self>, Error> {
        let seeing = |name| names::objects(name, header).map(Filter::Seeing);
        let within = |area| match area {
            &Area::Rectangle(sides) => Ok(Filter::Rectangle(sides)),
            Area::Object(name) => seeing(name),
        };
        let filters = match claim {
            Claim::Visible { object, .. } | Claim::Hidden { object } => vec![seeing(object)?],
            Claim::Brighter { area, than, .. } => vec![within(area)?, within(than)?],
            Claim::NoPath { lpe, condition } => vec![Filter::Matching(
                lpe.as_ref().map(|text| read_lpe(text, header)).transpose()?,
                condition.as_ref().map(|text| read_condition(text, header)).transpose()?,
            )],
            Claim::Parameter { .. } | Claim::Frame(_) => return Ok(None),
        };
        let forbids = matches!(claim, Claim::Hidden { .. } | Claim::NoPath { .. });
        Ok(Some(Self { filters, forbids }))
    }
}

fn located(phrase: &LocatedText) -> impl Fn(QueryError) -> Error {
    |error| phrase.error(format!("in {:?}, {error}", phrase.text))
}

fn read_lpe(phrase: &LocatedText, header: &Header) -> Result<Lpe, Error> {
    let lpe = Lpe::parse(&phrase.text).map_err(located(phrase))?;
    lpe.check_names(header).map_err(located(phrase))?;
    if !lpe.can_match() {
        let hint = "it must lead from the camera C to a light L";
        return Err(phrase.error(format!("no path could ever match {:?}: {hint}", phrase.text)));
    }
    Ok(lpe)
}

fn read_condition(phrase: &LocatedText, header: &Header) -> Result<Condition, Error> {
    let condition = Condition::parse(&phrase.text).map_err(located(phrase))?;
    condition.check_names(header).map_err(located(phrase))?;
    Ok(condition)
}

impl Filter {
    /// The index of the event at which a path passes, if it does.
    fn find(&self, path: &Path<'_>) -> Option<usize> {
        match self {
            Self::Rectangle([left, top, right, bottom]) => {
                let (pixel, header) = (path.pixel(), path.header());
                let x = (f64::from(pixel.x) + 0.5) / f64::from(header.width);
                let y = (f64::from(pixel.y) + 0.5) / f64::from(header.height);
                ((left..right).contains(&&x) && (top..bottom).contains(&&y)).then_some(0)
            }
            Self::Seeing(objects) => sighting(path, objects),
            Self::Matching(lpe, condition) => {
                let event =
                    lpe.as_ref().map_or(Some(path.events().len() - 1), |it| it.first_match(path));
                event.filter(|_| condition.as_ref().is_none_or(|condition| condition.holds(path)))
            }
        }
    }
}

/// The camera sees what a path meets before anything blurs it, so also in mirrors and through glass.
fn sighting(path: &Path<'_>, objects: &FxHashSet<ObjectId>) -> Option<usize> {
    let is_sharp =
        |event: &&Event| !matches!(event, Event::Scatter(it) if it.lobe != Lobe::Specular);
    let holds_medium =
        |id: &ObjectId| path.header().object(*id).is_some_and(|it| it.medium.is_some());
    path.events().iter().take_while(is_sharp).position(|event| {
        let object = match event {
            Event::SurfaceHit(hit) => hit.object,
            // A cloud is seen by its boundary, but a cut-out not by its holes.
            Event::Boundary(boundary) => boundary.object.filter(holds_medium),
            _ => None,
        };
        object.is_some_and(|object| objects.contains(&object))
    })
}

/// The samples that passed one filter.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub count: u64,
    /// The sums of their luminances and of the squares of those.
    pub sums: [Sum; 2],
    pub examples: Vec<Example>,
    /// How many each pixel has, if they are forbidden and a map is wanted.
    pub pixels: Vec<(Pixel, u32)>,
}

/// What to do with forbidden samples, besides counting them.
#[derive(Clone, Copy, Default)]
pub(super) struct Options {
    pub stops_at_first: bool,
    pub maps_pixels: bool,
}

/// The share of [`Expectations`](super::Expectations) in one block of pixels.
pub struct ExpectationsPart {
    pub(super) probes: Arc<[Probe]>,
    pub(super) options: Options,
    pub(super) samples: u64,
    /// By probe and filter.
    pub(super) tallies: Vec<[Tally; 2]>,
}

impl ExpectationsPart {
    pub(super) fn new(probes: Arc<[Probe]>, options: Options) -> Self {
        Self { samples: 0, tallies: vec![Default::default(); probes.len()], probes, options }
    }

    pub(super) fn merge(&mut self, later: Self) {
        self.samples += later.samples;
        for (tally, later) in
            self.tallies.iter_mut().flatten().zip(later.tallies.into_iter().flatten())
        {
            tally.count += later.count;
            tally.sums.iter_mut().zip(&later.sums).for_each(|(sum, later)| sum.merge(later));
            tally.examples.extend(later.examples);
            tally.examples.sort_by_key(|it| (it.pixel.y, it.pixel.x, it.sample));
            tally.examples.truncate(MOST_EXAMPLES);
            tally.pixels.extend(later.pixels);
        }
    }
}

impl Part for ExpectationsPart {
    fn observe(&mut self, path: &Path<'_>) -> Flow {
        self.samples += 1;
        let mut is_broken = false;
        for (Probe { filters, forbids }, tallies) in self.probes.iter().zip(&mut self.tallies) {
            for (filter, tally) in filters.iter().zip(tallies) {
                let Some(event) = filter.find(path) else { continue };
                // A sample that is not a number is another detector's business.
                let value =
                    Some(luminance(path.radiance())).filter(|it| it.is_finite()).unwrap_or(0.0);
                tally.count += 1;
                tally.sums[0] += value;
                tally.sums[1] += value * value;
                let has_room = tally.examples.len() < MOST_EXAMPLES;
                tally.examples.extend(has_room.then(|| Example::new(path, event)));
                is_broken |= forbids;
                if *forbids && self.options.maps_pixels {
                    match tally.pixels.last_mut() {
                        Some((pixel, count)) if *pixel == path.pixel() => *count += 1,
                        _ => tally.pixels.push((path.pixel(), 1)),
                    }
                }
            }
        }
        if is_broken && self.options.stops_at_first { Flow::Break(()) } else { Flow::Continue(()) }
    }
}
