//! The tests that use Pathscope from outside. They are one program, so that they link once.

mod cases;
mod closed_form;
mod commands;
mod detectors;
mod diagnosis;
mod expectations;
mod explain;
mod faults;
mod foreign_paths;
mod invariants;
mod layers;
mod lint;
mod metrics;
mod mitsuba_files;
mod queries;
mod recordings;
mod references;
mod support;
mod toml_files;
mod verify;
