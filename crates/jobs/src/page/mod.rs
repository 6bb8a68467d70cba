//! Makes a scene or a recording ready for the viewer or for an HTML report.

mod model;
mod report;

pub use model::{PathCollector, model_of_scene};
pub use report::{declare, of_aliasing, of_check, of_pixel, readings, write};
