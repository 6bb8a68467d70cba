//! Small scenes with known answers, which test any renderer from its pictures.
//!
//! Each test adds one feature to those before it, so the first failure points at one piece of code.
//! This crate makes the scenes' text and judges pictures. It runs no program and opens no file.
//!
//! ```
//! use pathscope_conform::{Delivery, Format, Shapes, Status, grade, suite};
//!
//! let tests = suite(Format::Plain, Shapes::Spheres);
//! assert!(tests[0].files()[0].1.starts_with(b"size 64 48\n"));
//! let outcomes = grade(&tests, |_| true, |_| Delivery::Lacking("No renderer.".into()), |_| {});
//! assert!(outcomes.iter().all(|outcome| outcome.status == Status::Skipped));
//! ```

mod answer;
mod causes;
mod evidence;
mod feature;
mod formats;
mod grader;
mod judge;
mod measure;
mod picture;
mod scene;
mod shapes;
mod suite;
mod test;
mod transfer;

pub use causes::CAUSES;
pub use formats::Format;
pub use grader::{Delivery, Outcome, Status, grade};
pub use picture::{HEIGHT, Picture, WIDTH};
pub use shapes::Shapes;
pub use suite::suite;
pub use test::Test;
