//! No text causes a panic as a light path expression or a condition.

#![no_main]

use pathscope_observe::query::{Condition, Lpe};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = Lpe::parse(text).map(|lpe| lpe.can_match()).map_err(|error| error.to_string());
    _ = Condition::parse(text).map_err(|error| error.to_string());
});
