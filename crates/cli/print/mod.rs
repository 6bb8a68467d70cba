//! Results as text. Each file takes a job's result and writes it for people.

pub mod alias;
pub mod catalog;
mod cause;
pub mod compare;
pub mod conform;
pub mod explain;
pub mod find;
pub mod findings;
pub mod frame;
pub mod numbers;
pub mod terminal;
pub mod verify;
