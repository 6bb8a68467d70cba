//! Reads `[[expect]]` tables: what the author of a scene means. `docs/expectations.md` is their reference.

use std::fmt::Display;
use std::path::Path;

use crate::diagnostic::{Error, Location, Result, suggestion};
use crate::files;
use crate::node::{Node, Param, Value};
use crate::toml_document::{self, check_version, refuse_unused};

/// The newest version of the format of a file of expectations.
const VERSION: u32 = 1;
const RECTANGLE: &str = "[left, top, right, bottom] from 0 to 1";

/// One `[[expect]]` table.
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    /// What must hold.
    pub claim: Claim,
    /// The author's reason.
    pub why: Option<String>,
    /// Where the table is.
    pub location: Location,
}

/// What an [`Expectation`] says.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are the keys of the format")]
pub enum Claim {
    /// The camera sees an object, in a share of the frame between these.
    Visible { object: LocatedText, min_share: f64, max_share: f64 },
    /// The camera does not see an object.
    Hidden { object: LocatedText },
    /// No path matches a light path expression and a condition, of which one may be absent.
    NoPath { lpe: Option<LocatedText>, condition: Option<LocatedText> },
    /// One area is more than `by` times as bright as another.
    Brighter { area: Area, than: Area, by: f64 },
    /// A parameter is in a range, and below another.
    Parameter { name: LocatedText, min: f64, max: f64, below: Option<LocatedText> },
    /// A metric of the rendered picture is in a range.
    Frame(FrameLimit),
}

/// Limits on a share of the picture's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameLimit {
    /// The pixels that count.
    pub metric: FrameMetric,
    /// The least share.
    pub min: f64,
    /// The largest share.
    pub max: f64,
    /// Left, top, right and bottom, as shares of the frame's width and height.
    pub region: [f64; 4],
    /// The 8-bit luma below which a pixel is dead black, unless it is the usual one.
    pub threshold: Option<u8>,
}

/// A kind of pixel that shows nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameMetric {
    /// Dead black.
    DeadBlack,
    /// In the largest connected region of dead black.
    Blob,
    /// At full white.
    Clipped,
    /// NaN or infinite.
    NonFinite,
}

/// A part of the picture.
#[derive(Clone, Debug, PartialEq)]
pub enum Area {
    /// Left, top, right and bottom, as shares of the frame's width and height.
    Rectangle([f64; 4]),
    /// Wherever an object is seen.
    Object(LocatedText),
}

/// A name or an expression, which only a whole scene can give a meaning.
#[derive(Clone, Debug, PartialEq)]
pub struct LocatedText {
    /// As it was written.
    pub text: String,
    at: Location,
}

impl LocatedText {
    fn of(param: &Param) -> Result<Self> {
        Ok(Self { text: param.get::<&str>()?.into(), at: param.at.clone() })
    }

    /// A part of it, at the same line.
    #[must_use]
    pub fn part(&self, text: &str) -> Self {
        Self { text: text.into(), at: self.at.clone() }
    }

    /// An error at its line.
    pub fn error(&self, message: impl Display) -> Error {
        self.at.error(message)
    }

    /// The error that there is no `what` of this name, with the nearest that there is.
    pub fn unknown<'a>(&self, what: &str, known: impl IntoIterator<Item = &'a str>) -> Error {
        self.error(format!("there is no {what} {:?}{}", self.text, suggestion(&self.text, known)))
    }
}

/// Reads a file that holds only expectations.
pub fn load_expectations(path: &Path) -> Result<Vec<Expectation>> {
    read_file(path).map_err(|error| error.with_files(vec![path.into()]))
}

fn read_file(path: &Path) -> Result<Vec<Expectation>> {
    let text = files::read_text(path)?;
    if text.trim().is_empty() {
        return Err(Location::file(path).error("the file is empty"));
    }
    let mut root = toml_document::parse(path, &text)?;
    root.role = "a file of expectations".into();
    check_version(&root, VERSION)?;
    let expectations = read(&root)?;
    refuse_unused(&root)?;
    Ok(expectations)
}

pub(crate) fn read(root: &Node) -> Result<Vec<Expectation>> {
    match root.param("expect") {
        None => Ok(Vec::new()),
        Some(Param { value: Value::List(tables), .. }) => {
            tables.iter().map(|table| expectation(table.get()?)).collect()
        }
        Some(param) => Err(param.at.error("write each expectation as [[expect]]")),
    }
}

type ReadClaim = fn(&Node, &Param) -> Result<Claim>;

const CLAIMS: [(&str, ReadClaim); 6] = [
    ("visible", visible),
    ("hidden", |_, param| Ok(Claim::Hidden { object: LocatedText::of(param)? })),
    ("no_path", no_path),
    ("brighter", brighter),
    ("parameter", parameter),
    ("frame", frame),
];

fn expectation(node: &Node) -> Result<Expectation> {
    let why = node.get::<&str>("why")?.map(String::from);
    let mut stated = CLAIMS.iter().filter_map(|(key, read)| Some((node.param(key)?, read)));
    let claim = match (stated.next(), stated.next()) {
        (Some((param, read)), None) => read(node, param)?,
        (Some((first, _)), Some((second, _))) => {
            let (one, other) = (&first.name, &second.name);
            return Err(second.at.error(format!("{one:?} and {other:?} need an [[expect]] each")));
        }
        (None, _) => {
            let keys = CLAIMS.map(|(key, _)| key);
            for param in node.unused() {
                if let Some(meant) = crate::diagnostic::nearest(&param.name, keys) {
                    let message = format!("unknown key {:?}; did you mean {meant:?}?", param.name);
                    return Err(param.at.error(message));
                }
            }
            return Err(node.at.error(format!("[[expect]] needs one of: {}", keys.join(", "))));
        }
    };
    refuse_unused(node)?;
    Ok(Expectation { claim, why, location: node.at.clone() })
}

/// The two keys that bound a share, which default to 0 and 1.
fn shares(node: &Node, [least, most]: [&'static str; 2]) -> Result<(f64, f64)> {
    let share = |name, default| {
        node.param(name).map_or(Ok(default), |param| {
            let share = param.get().ok().filter(|share| (0.0..=1.0).contains(share));
            share.ok_or_else(|| param.must_be("a share of the frame, from 0 to 1"))
        })
    };
    match (share(least, 0.0)?, share(most, 1.0)?) {
        (min, max) if min > max => Err(node.at.error(format!("{least:?} is above {most:?}"))),
        bounds => Ok(bounds),
    }
}

fn visible(node: &Node, object: &Param) -> Result<Claim> {
    let (min_share, max_share) = shares(node, ["min_share", "max_share"])?;
    Ok(Claim::Visible { object: LocatedText::of(object)?, min_share, max_share })
}

fn no_path(node: &Node, lpe: &Param) -> Result<Claim> {
    let condition = node.param("where").map(LocatedText::of).transpose()?;
    match lpe.value {
        Value::Text(_) => Ok(Claim::NoPath { lpe: Some(LocatedText::of(lpe)?), condition }),
        Value::Flag(true) if condition.is_some() => Ok(Claim::NoPath { lpe: None, condition }),
        _ => Err(lpe.must_be("a light path expression, or true beside a \"where\"")),
    }
}

fn brighter(node: &Node, first: &Param) -> Result<Claim> {
    let by = node.positive("by", 1.0)?;
    Ok(Claim::Brighter { area: area(first)?, than: area(node.required("than")?)?, by })
}

fn area(param: &Param) -> Result<Area> {
    if let Value::Text(_) = param.value {
        return LocatedText::of(param).map(Area::Object);
    }
    let wrong = || param.must_be(format!("an object's name, or {RECTANGLE}"));
    rectangle(param).map(Area::Rectangle).ok_or_else(wrong)
}

fn rectangle(param: &Param) -> Option<[f64; 4]> {
    let is_span = |from: f64, to: f64| 0.0 <= from && from < to && to <= 1.0;
    let sides @ [x0, y0, x1, y1] = <[f64; 4]>::try_from(param.get::<&[f64]>().ok()?).ok()?;
    (is_span(x0, x1) && is_span(y0, y1)).then_some(sides)
}

fn frame(node: &Node, name: &Param) -> Result<Claim> {
    let metric = name.choice(&[
        ("dead-black", FrameMetric::DeadBlack),
        ("blob", FrameMetric::Blob),
        ("clipped", FrameMetric::Clipped),
        ("non-finite", FrameMetric::NonFinite),
    ])?;
    let (min, max) = shares(node, ["min", "max"])?;
    let region = |param: &Param| rectangle(param).ok_or_else(|| param.must_be(RECTANGLE));
    let region = node.param("region").map_or(Ok([0.0, 0.0, 1.0, 1.0]), region)?;
    let luma = |param: &Param| {
        let luma = param.get::<f64>().ok().filter(|&luma| f64::from(luma as u8) == luma);
        luma.map(|luma| luma as u8).ok_or_else(|| param.must_be("a whole number from 0 to 255"))
    };
    let threshold = match metric {
        FrameMetric::DeadBlack | FrameMetric::Blob => node.param("threshold").map(luma),
        FrameMetric::Clipped | FrameMetric::NonFinite => None,
    };
    refuse_unused(node)?;
    if node.param("min").or(node.param("max")).is_none() {
        return Err(name.at.error("a \"frame\" needs \"min\" or \"max\""));
    }
    Ok(Claim::Frame(FrameLimit { metric, min, max, region, threshold: threshold.transpose()? }))
}

fn parameter(node: &Node, name: &Param) -> Result<Claim> {
    let (min, max) = (node.or("min", f64::NEG_INFINITY)?, node.or("max", f64::INFINITY)?);
    let below = node.param("below").map(LocatedText::of).transpose()?;
    refuse_unused(node)?;
    if min > max {
        return Err(node.at.error("\"min\" is above \"max\""));
    }
    if min.is_infinite() && max.is_infinite() && below.is_none() {
        return Err(name.at.error("a \"parameter\" needs \"min\", \"max\" or \"below\""));
    }
    Ok(Claim::Parameter { name: LocatedText::of(name)?, min, max, below })
}
