//! Drives the renderer and its observers to answer questions about a scene.
//!
//! The stable interface is what the `pathscope` crate re-exports.

pub mod alias;
mod box_tree;
pub mod diagnose;

pub mod expect;
pub mod explain;
mod fins;
pub mod lab;
pub mod lint;
pub mod look;
pub mod model;
mod scene_detector;
pub mod subjects;
pub mod verify;
