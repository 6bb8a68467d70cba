//! Encodes pictures, heat maps, plots and JUnit XML.

pub mod heatmap;
pub mod junit;
pub mod maps;
pub mod picture;
pub mod plot;
