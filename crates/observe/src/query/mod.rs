//! Light path expressions, and conditions on whole paths.

mod class;
mod condition;
mod cursor;
mod factor;
mod find;
mod layers;
mod lpe;
mod syntax;
#[cfg(test)]
mod tests;
mod vertex;
mod words;

pub use class::{Class, class_of, route_of};
pub use condition::Condition;
pub use cursor::QueryError;
pub(crate) use factor::largest;
pub use factor::{Factor, FactorKind, largest_factor};
pub use find::{Filter, Find, Found, Match};
pub use layers::{LpeLayers, LpeLayersPart};
pub use lpe::Lpe;
pub(crate) use words::{heaviness, radiance};
