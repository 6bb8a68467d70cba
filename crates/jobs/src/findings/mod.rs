//! What a check looks for, and how its findings are judged.

mod allowance;
mod criteria;
mod result;

pub use allowance::Allowance;
pub use criteria::{Criteria, Detail};
pub use result::{CheckResult, FindingExample, Inconclusive, JudgedFinding, SkippedDetector};
