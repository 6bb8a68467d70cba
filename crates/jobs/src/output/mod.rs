//! Encodes pictures, heat maps and plots.

pub mod heatmap;
pub mod maps;
pub mod picture;
pub mod plot;
