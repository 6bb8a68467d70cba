//! The tests that use Pathscope from outside. They are one program, so that they link once.

mod bad_input;
mod cases;
mod causes;
mod closed_form;
mod commands;
mod crowds;
mod detectors;
mod diagnosis;
mod estimator;
mod expectations;
mod explain;
mod faults;
mod foreign_paths;
mod guiding;
mod help;
mod invariants;
mod layers;
mod library;
mod lint;
mod long_renders;
mod manual;
mod metrics;
mod mitsuba_files;
mod named_files;
mod queries;
mod recordings;
mod references;
mod release;
#[rustfmt::skip]
mod release_api;
mod outputs;
mod replays;
mod setting_words;
#[rustfmt::skip]
mod shards;
mod statistics;
mod step_limits;
mod support;
mod toml_files;
mod verify;
mod viewer;
