//! The tests that use Pathscope from outside. They are one program, so that they link once.

mod cases;
mod closed_form;
mod commands;
mod detectors;
mod invariants;
mod layers;
mod mitsuba_files;
mod references;
mod support;
mod toml_files;
