//! Named parameters with their lines, as all text formats have them. Reading a parameter marks it,
//! so that those which nothing read can be reported.

use std::cell::{Cell, OnceCell, RefCell};
use std::fmt::Display;
use std::rc::Rc;

use glam::{DAffine3, DVec2, DVec3};
use pathscope_events::Rgb;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Error, Location, Result, suggestion};

#[derive(Debug)]
pub(crate) enum Value {
    Flag(bool),
    /// One or more finite numbers.
    Numbers(Vec<f64>),
    Text(String),
    Transform(DAffine3),
    Node(Rc<Node>),
    /// The name of a node that is declared elsewhere.
    Reference(String),
    List(Vec<Param>),
}

#[derive(Debug)]
pub(crate) struct Param {
    pub name: String,
    pub value: Value,
    pub at: Location,
    used: Cell<bool>,
}

impl Param {
    pub fn new(name: impl Into<String>, value: Value, at: Location) -> Self {
        Self { name: name.into(), value, at, used: Cell::new(false) }
    }

    pub fn mark_used(&self) {
        self.used.set(true);
    }

    pub fn is_used(&self) -> bool {
        self.used.get()
    }

    /// An error that says what the parameter must be.
    pub fn must_be(&self, expected: impl Display) -> Error {
        let found = match &self.value {
            Value::Flag(flag) => flag.to_string(),
            Value::Numbers(numbers) if numbers.len() == 1 => numbers[0].to_string(),
            Value::Numbers(numbers) if numbers.len() <= 4 => format!("{numbers:?}"),
            Value::Numbers(numbers) => format!("{} numbers", numbers.len()),
            Value::Text(text) | Value::Reference(text) => format!("{text:?}"),
            Value::Transform(_) => "a transform".into(),
            Value::Node(node) => format!("a {}", node.role),
            Value::List(_) => "a list of other things".into(),
        };
        self.at.error(format!("{:?} must be {expected}, but is {found}", self.name))
    }

    pub fn get<'a, T: FromValue<'a>>(&'a self) -> Result<T> {
        T::from_value(&self.value).ok_or_else(|| self.must_be(T::EXPECTED))
    }

    /// The meaning of a word.
    pub fn choice<T: Clone>(&self, choices: &[(&str, T)]) -> Result<T> {
        let word: &str = self.get()?;
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|(_, meaning)| meaning.clone()).ok_or_else(|| {
            let help = suggestion(word, choices.iter().map(|(name, _)| *name));
            self.at.error(format!("unknown {} {word:?}{help}", self.name))
        })
    }
}

/// A camera, a material, a shape or the like, with its parameters.
#[derive(Debug)]
pub(crate) struct Node {
    /// What sort of thing it is, such as `bsdf`.
    pub role: String,
    /// Which of that sort, such as `diffuse`.
    pub kind: String,
    /// What the file calls it.
    pub name: Option<String>,
    pub at: Location,
    pub params: Vec<Param>,
    /// Defaults that it shares with other nodes. They need not apply to each.
    pub inherited: Vec<Rc<Param>>,
    /// The place of each name in `params`, for the nodes whose names are the file's to choose.
    places: OnceCell<FxHashMap<String, usize>>,
    asked: RefCell<Vec<&'static str>>,
    read: Cell<bool>,
}

impl Node {
    pub fn new(
        role: impl Into<String>,
        kind: impl Into<String>,
        at: Location,
        params: Vec<Param>,
    ) -> Self {
        Self {
            role: role.into(),
            kind: kind.into(),
            name: None,
            at,
            params,
            inherited: Vec::new(),
            places: OnceCell::new(),
            asked: RefCell::default(),
            read: Cell::new(false),
        }
    }

    /// Marks the node as a part of the scene, and not merely of its file.
    pub fn mark_read(&self) {
        self.read.set(true);
    }

    pub fn is_read(&self) -> bool {
        self.read.get()
    }

    /// Looks a parameter up and marks it as used. Of repeats, the last counts.
    pub fn param(&self, name: &'static str) -> Option<&Param> {
        let mut asked = self.asked.borrow_mut();
        if !asked.contains(&name) {
            asked.push(name);
        }
        self.peek(name).inspect(|param| param.mark_used())
    }

    /// Looks a parameter up without marking it.
    pub fn peek(&self, name: &str) -> Option<&Param> {
        self.all_params().rfind(|param| param.name == name)
    }

    /// The inherited parameters, then its own.
    pub fn all_params(&self) -> impl DoubleEndedIterator<Item = &Param> {
        self.inherited.iter().map(|param| &**param).chain(&self.params)
    }

    /// The place of a name in `params`, found at once however many there are.
    pub fn place_of(&self, name: &str) -> Option<usize> {
        let index = || self.params.iter().map(|param| param.name.clone()).zip(0..).collect();
        self.places.get_or_init(index).get(name).copied()
    }

    /// Adds a parameter, and gives its place.
    pub fn push(&mut self, param: Param) -> usize {
        if let Some(places) = self.places.get_mut() {
            places.insert(param.name.clone(), self.params.len());
        }
        self.params.push(param);
        self.params.len() - 1
    }

    pub fn get<'a, T: FromValue<'a>>(&'a self, name: &'static str) -> Result<Option<T>> {
        self.param(name).map(Param::get).transpose()
    }

    pub fn or<'a, T: FromValue<'a>>(&'a self, name: &'static str, default: T) -> Result<T> {
        Ok(self.get(name)?.unwrap_or(default))
    }

    pub fn required(&self, name: &'static str) -> Result<&Param> {
        self.param(name).ok_or_else(|| {
            let unread = self.params.iter().filter(|param| !param.used.get());
            let misspelt =
                unread.into_iter().find(|p| crate::diagnostic::nearest(&p.name, [name]).is_some());
            match misspelt {
                Some(param) => param
                    .at
                    .error(format!("unknown parameter {:?}; did you mean {name:?}?", param.name)),
                None => self.at.error(format!("{self} needs {name:?}")),
            }
        })
    }

    pub fn choice<T: Clone>(&self, name: &'static str, choices: &[(&str, T)]) -> Result<Option<T>> {
        self.param(name).map(|param| param.choice(choices)).transpose()
    }

    pub fn positive(&self, name: &'static str, default: f64) -> Result<f64> {
        Ok(self.or(name, Positive(default))?.0)
    }

    pub fn not_negative(&self, name: &'static str, default: f64) -> Result<f64> {
        Ok(self.or(name, NotNegative(default))?.0)
    }

    pub fn color(&self, name: &'static str, default: f64) -> Result<Rgb> {
        Ok(self.or(name, Color(Rgb::splat(default)))?.0)
    }

    /// Marks parameters that cannot change the picture.
    pub fn ignore(&self, names: &[&'static str]) {
        for name in names {
            self.param(name);
        }
    }

    /// Marks all parameters, for a node that has been reported as a whole.
    pub fn ignore_rest(&self) {
        self.params.iter().for_each(Param::mark_used);
    }

    pub fn unused(&self) -> impl Iterator<Item = &Param> {
        self.params.iter().filter(|param| !param.used.get())
    }

    /// The names that have been looked up.
    pub fn known_names(&self) -> Vec<&'static str> {
        self.asked.borrow().clone()
    }
}

impl Display for Node {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.kind.as_str() {
            "" => write!(f, "{}", self.role),
            kind => write!(f, "{} {kind:?}", self.role),
        }
    }
}

/// A number above 0.
pub(crate) struct Positive(pub f64);
/// A number of 0 or more.
pub(crate) struct NotNegative(pub f64);
/// The mean cosine of a phase function.
pub(crate) struct MeanCosine(pub f64);
/// A whole number of 1 or more.
pub(crate) struct Count(pub u32);
/// One or three numbers, none of them negative.
pub(crate) struct Color(pub Rgb);
/// A vector that is not zero, normalised.
pub(crate) struct Direction(pub DVec3);

pub(crate) trait FromValue<'a>: Sized {
    const EXPECTED: &'static str;

    fn from_value(value: &'a Value) -> Option<Self>;
}

macro_rules! from_value {
    ($($type:ty: $expected:literal, $pattern:pat => $result:expr;)*) => {
        $(impl<'a> FromValue<'a> for $type {
            const EXPECTED: &'static str = $expected;

            fn from_value(value: &'a Value) -> Option<Self> {
                if let $pattern = value { $result } else { None }
            }
        })*
    };
}

fn single(numbers: &[f64]) -> Option<f64> {
    if let [number] = *numbers { Some(number) } else { None }
}

fn whole(numbers: &[f64]) -> Option<i64> {
    single(numbers).filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

/// Exactly `N` numbers, or one that stands for all.
fn spread<const N: usize>(numbers: &[f64]) -> Option<[f64; N]> {
    single(numbers).map(|number| [number; N]).or(numbers.try_into().ok())
}

from_value! {
    bool: "true or false", Value::Flag(flag) => Some(*flag);
    &'a str: "a string", Value::Text(text) => Some(text);
    &'a [f64]: "a list of numbers", Value::Numbers(n) => Some(n);
    &'a Node: "a table", Value::Node(node) => Some(node);
    DAffine3: "a transform", Value::Transform(transform) => Some(*transform);
    f64: "a number", Value::Numbers(n) => single(n);
    i64: "a whole number", Value::Numbers(n) => whole(n);
    u32: "a whole number from 0 to 4294967295", Value::Numbers(n) => whole(n)?.try_into().ok();
    DVec2: "one or two numbers", Value::Numbers(n) => spread(n).map(DVec2::from);
    DVec3: "three numbers", Value::Numbers(n) => spread(n).map(DVec3::from);
    Positive: "a number above 0", Value::Numbers(n) => single(n).filter(|x| *x > 0.0).map(Positive);
    NotNegative: "a number of 0 or more", Value::Numbers(n) => single(n).filter(|x| *x >= 0.0).map(NotNegative);
    MeanCosine: "a number between -1 and 1", Value::Numbers(n) => single(n).filter(|x| x.abs() < 1.0).map(MeanCosine);
    Count: "a whole number from 1 to 4294967295", Value::Numbers(n) => whole(n)?.try_into().ok().filter(|x| *x > 0).map(Count);
    Color: "one or three numbers of 0 or more", Value::Numbers(n) => spread(n).map(Rgb::from).filter(|c| c.min_element() >= 0.0).map(Color);
    Direction: "three numbers that are not all 0", Value::Numbers(n) => DVec3::from_array(n[..].try_into().ok()?).try_normalize().map(Direction);
}

/// A finite number, as scene files write them.
pub(crate) fn parse_number(word: &str, at: &Location) -> Result<f64> {
    match fast_float2::parse::<f64, _>(word) {
        Ok(number) if number.is_finite() => Ok(number),
        Ok(_) => Err(at.error(format!("{word:?} is not a finite number"))),
        Err(_) => Err(at.error(format!("{word:?} is not a number"))),
    }
}
