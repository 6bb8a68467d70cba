//! What a check looks for, and how its findings are judged.

mod allowance;
mod baseline;
mod criteria;
mod junit;
mod pardon;
mod result;

pub use allowance::Allowance;
pub use criteria::{Criteria, Detail};
pub use junit::with_junit;
pub use pardon::{Pardon, Pardons};
pub use result::{CheckResult, FindingExample, Inconclusive, JudgedFinding, SkippedDetector};
