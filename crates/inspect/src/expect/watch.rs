//! Counts, for each expectation, the samples that it is about.

use std::sync::Arc;

use pathscope_events::{Event, Lobe, ObjectId, Path, Pixel, luminance};
use pathscope_import::Error;
use pathscope_import::expectation::{Area, Claim, Expectation, LocatedText};
use pathscope_observe::query::{Condition, Lpe, QueryError};
use pathscope_observe::stored::{self, Measurements};
use pathscope_observe::{Example, FindingSink, SegmentedPath, StatefulDetector, Sum, add_count};

use rustc_hash::FxHashSet;

use super::names::SceneNames;

const MOST_EXAMPLES: usize = 3;

/// Picks some of the samples.
enum SampleFilter {
    Rectangle([f64; 4]),
    Seeing(FxHashSet<ObjectId>),
    Matching(Option<Lpe>, Option<Condition>),
}

/// An expectation that needs paths.
pub(super) struct PathClaim {
    pub expectation: Expectation,
    /// One, or two for a comparison.
    filters: Vec<SampleFilter>,
    /// Whether one sample that passes breaks the expectation.
    forbids: bool,
}

impl PathClaim {
    /// `None` for a claim that needs no paths.
    pub fn new(expectation: &Expectation, names: &SceneNames<'_>) -> Result<Option<Self>, Error> {
        let claim = &expectation.claim;
        let seeing = |name| names.object_ids(name).map(SampleFilter::Seeing);
        let within = |area| match area {
            &Area::Rectangle(sides) => Ok(SampleFilter::Rectangle(sides)),
            Area::Object(name) => seeing(name),
        };
        let filters = match claim {
            Claim::Visible { object, .. } | Claim::Hidden { object } => vec![seeing(object)?],
            Claim::Brighter { area, than, .. } => vec![within(area)?, within(than)?],
            Claim::NoPath { lpe, condition } => vec![SampleFilter::Matching(
                lpe.as_ref().map(|text| read_lpe(text, names)).transpose()?,
                condition.as_ref().map(|text| read_condition(text, names)).transpose()?,
            )],
            Claim::Parameter { .. } | Claim::Frame(_) => return Ok(None),
        };
        let forbids = matches!(claim, Claim::Hidden { .. } | Claim::NoPath { .. });
        Ok(Some(Self { expectation: expectation.clone(), filters, forbids }))
    }
}

fn located(phrase: &LocatedText) -> impl Fn(QueryError) -> Error {
    |error| phrase.error(format!("in {:?}, {error}", phrase.text))
}

fn read_lpe(phrase: &LocatedText, names: &SceneNames<'_>) -> Result<Lpe, Error> {
    let lpe = Lpe::parse(&phrase.text).map_err(located(phrase))?;
    lpe.check_names_in(&names.exact).map_err(located(phrase))?;
    if !lpe.can_match() {
        let hint = "it must lead from the camera C to a light L";
        return Err(phrase.error(format!("no path could ever match {:?}: {hint}", phrase.text)));
    }
    Ok(lpe)
}

fn read_condition(phrase: &LocatedText, names: &SceneNames<'_>) -> Result<Condition, Error> {
    let condition = Condition::parse(&phrase.text).map_err(located(phrase))?;
    condition.check_names_in(&names.exact).map_err(located(phrase))?;
    Ok(condition)
}

impl SampleFilter {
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
#[derive(Clone, Default)]
pub(super) struct Matches {
    pub count: u64,
    /// The sums of their luminances and of the squares of those.
    pub sums: [Sum; 2],
    pub examples: Vec<Example>,
    /// How many each pixel has, if they are forbidden and a map is wanted.
    pub pixels: Vec<(Pixel, u32)>,
}

impl Matches {
    fn add(&mut self, path: &Path<'_>, event: usize, is_mapped: bool) {
        // A sample that is not a number is another detector's business.
        let value = Some(luminance(path.radiance())).filter(|it| it.is_finite()).unwrap_or(0.0);
        self.count += 1;
        self.sums[0] += value;
        self.sums[1] += value * value;
        let has_room = self.examples.len() < MOST_EXAMPLES;
        self.examples.extend(has_room.then(|| Example::new(path, event)));
        match self.pixels.last_mut() {
            _ if !is_mapped => {}
            Some((pixel, count)) if *pixel == path.pixel() => *count += 1,
            _ => self.pixels.push((path.pixel(), 1)),
        }
    }

    fn merge(&mut self, later: Self) {
        add_count(&mut self.count, later.count);
        self.sums.iter_mut().zip(&later.sums).for_each(|(sum, later)| sum.merge(later));
        self.examples.extend(later.examples);
        self.examples.sort_by_key(|it| (it.pixel.y, it.pixel.x, it.sample));
        self.examples.truncate(MOST_EXAMPLES);
        self.pixels.extend(later.pixels);
    }

    fn store(&self) -> stored::Matches {
        let Self { count, sums, examples, pixels } = self.clone();
        stored::Matches { count, sums: sums.each_ref().map(Into::into), examples, pixels }
    }

    fn load(stored::Matches { count, sums, examples, pixels }: stored::Matches) -> Self {
        Self { count, sums: sums.map(Sum::from), examples, pixels }
    }
}

/// Sees each path for the expectations that need paths.
#[derive(Clone)]
pub(super) struct Watcher {
    claims: Arc<[PathClaim]>,
    pub samples: u64,
    /// By claim and filter.
    pub matches: Vec<[Matches; 2]>,
}

impl Watcher {
    pub fn new(claims: &Arc<[PathClaim]>) -> Self {
        let matches = vec![Default::default(); claims.len()];
        Self { claims: Arc::clone(claims), samples: 0, matches }
    }
}

impl StatefulDetector for Watcher {
    fn observe(&mut self, path: &SegmentedPath<'_>, sink: &mut FindingSink<'_>) {
        self.samples += 1;
        for (claim, matches) in self.claims.iter().zip(&mut self.matches) {
            for (filter, matches) in claim.filters.iter().zip(matches) {
                let Some(event) = filter.find(path) else { continue };
                matches.add(path, event, claim.forbids && sink.maps_pixels());
                if claim.forbids {
                    sink.forbid();
                }
            }
        }
    }

    fn merge(&mut self, later: Self) {
        add_count(&mut self.samples, later.samples);
        let later = later.matches.into_iter().flatten();
        self.matches.iter_mut().flatten().zip(later).for_each(|(own, later)| own.merge(later));
    }

    fn store(&self) -> Option<Measurements> {
        let matches = self.matches.iter().map(|it| it.each_ref().map(Matches::store)).collect();
        Some(Measurements::Expectation(stored::Expectations { samples: self.samples, matches }))
    }

    fn load(&mut self, stored: Measurements) -> Option<()> {
        let Measurements::Expectation(stored) = stored else { return None };
        self.samples = stored.samples;
        self.matches = stored.matches.into_iter().map(|it| it.map(Matches::load)).collect();
        (self.matches.len() == self.claims.len()).then_some(())
    }
}
