//! The values of scene options as words, which the command line reads and replay commands write.

use std::str::FromStr;

use pathscope_import::Definition;
use pathscope_render::{Fault, Filter, Region, SamplerKind, SimdLevel, Strategy};
use serde_derive::{Deserialize, Serialize};

/// A pixel filter at its usual width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FilterKind {
    /// Exactly the pixel.
    Box,
    /// Falls to zero at the centres of the neighbours.
    Tent,
    /// With a standard deviation of half a pixel.
    Gaussian,
}

impl FilterKind {
    pub(crate) fn filter(self) -> Filter {
        match self {
            Self::Box => Filter::BOX,
            Self::Tent => Filter::TENT,
            Self::Gaussian => Filter::GAUSSIAN,
        }
    }
}

/// What the numbers of a glTF file's lights are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LightUnits {
    /// Real candelas and lux, which are divided by 683 lumens a watt.
    Photometric,
    /// They are taken as they are, as emission is.
    Unitless,
}

/// A value that is one word. Checkpoints hold these words, so no spelling may change.
pub trait Word: Sized {
    /// All the words, if they are few.
    fn choices() -> Vec<&'static str> {
        Vec::new()
    }

    /// The value, or what was expected.
    fn parse(word: &str) -> Result<Self, String>;

    /// The reverse.
    fn spell(&self) -> String;
}

macro_rules! whole_number {
    ($($type:ty),*) => {$(
        impl Word for $type {
            fn parse(word: &str) -> Result<Self, String> {
                word.parse().map_err(|_| format!("expected a whole number up to {}", Self::MAX))
            }

            fn spell(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

whole_number!(u32, u64);

impl Word for String {
    fn parse(word: &str) -> Result<Self, String> {
        Ok(word.into())
    }

    fn spell(&self) -> String {
        self.clone()
    }
}

macro_rules! choice {
    ($($type:ty = $all:expr;)*) => {$(
        impl Word for $type {
            fn choices() -> Vec<&'static str> {
                $all.into_iter().map(|(name, _)| name).collect()
            }

            fn parse(word: &str) -> Result<Self, String> {
                let found = $all.into_iter().find(|(name, _)| *name == word);
                found.map(|(_, value)| value).ok_or_else(|| format!("{word:?} is no known value"))
            }

            fn spell(&self) -> String {
                let found = $all.into_iter().find(|(_, value)| value == self);
                found.map_or_else(|| format!("{self:?}"), |(name, _)| name.into())
            }
        }
    )*};
}

choice! {
    FilterKind = [("box", Self::Box), ("tent", Self::Tent), ("gaussian", Self::Gaussian)];
    LightUnits = [("photometric", Self::Photometric), ("unitless", Self::Unitless)];
    SamplerKind = [("sobol", Self::Sobol), ("independent", Self::Independent)];
    Strategy = [("mis", Self::Mis), ("bsdf", Self::Bsdf), ("light", Self::Light)];
    SimdLevel = [("best", Self::Best), ("avx2", Self::Avx2), ("baseline", Self::Baseline), ("scalar", Self::Scalar)];
    Fault = Self::ALL.iter().map(|fault| (fault.name(), *fault));
}

/// A frame's size.
impl Word for [u32; 2] {
    fn parse(word: &str) -> Result<Self, String> {
        numbers(word, &['x', 'X'], "640x480")
    }

    fn spell(&self) -> String {
        format!("{}x{}", self[0], self[1])
    }
}

impl Word for Region {
    fn parse(word: &str) -> Result<Self, String> {
        numbers(word, &[','], "0,0,64,48").map(|[x0, y0, x1, y1]| Self::new(x0, y0, x1, y1))
    }

    fn spell(&self) -> String {
        format!("{},{},{},{}", self.x0, self.y0, self.x1, self.y1)
    }
}

impl Word for Definition {
    fn parse(word: &str) -> Result<Self, String> {
        pathscope_import::definition::parse(word).ok_or("expected KEY=VALUE".into())
    }

    fn spell(&self) -> String {
        format!("{}={}", self.0, self.1)
    }
}

/// Exactly `N` whole numbers with separators between them.
pub fn numbers<const N: usize>(
    text: &str,
    separators: &[char],
    example: &str,
) -> Result<[u32; N], String> {
    let numbers: Result<Vec<_>, _> =
        text.split(separators).map(|word| u32::from_str(word.trim())).collect();
    let numbers = numbers.ok().and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or(format!("expected {N} whole numbers, as in {example}"))
}

/// What a flag fills: a switch, one value, or one value each time that it is given.
pub(crate) trait Slot {
    const REPEATS: bool = false;

    fn choices() -> Vec<&'static str> {
        Vec::new()
    }

    fn fill(&mut self, word: &str) -> Result<(), String>;

    /// A word for each time that the flag is given.
    fn words(&self) -> Vec<String>;
}

impl Slot for bool {
    fn fill(&mut self, _: &str) -> Result<(), String> {
        *self = true;
        Ok(())
    }

    fn words(&self) -> Vec<String> {
        Vec::from_iter(self.then(|| "on".into()))
    }
}

impl<T: Word> Slot for Option<T> {
    fn choices() -> Vec<&'static str> {
        T::choices()
    }

    fn fill(&mut self, word: &str) -> Result<(), String> {
        T::parse(word).map(|value| *self = Some(value))
    }

    fn words(&self) -> Vec<String> {
        self.iter().map(T::spell).collect()
    }
}

impl<T: Word> Slot for Vec<T> {
    const REPEATS: bool = true;

    fn fill(&mut self, word: &str) -> Result<(), String> {
        T::parse(word).map(|value| self.push(value))
    }

    fn words(&self) -> Vec<String> {
        self.iter().map(T::spell).collect()
    }
}
