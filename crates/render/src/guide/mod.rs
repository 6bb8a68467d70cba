//! Sends diffuse scatters towards the light that light sampling cannot find (Jensen 1995).

mod cdf;
mod deposit;
mod face;
mod histogram;
mod octahedral;
mod patches;
#[cfg(test)]
mod tests;

pub(crate) use deposit::Deposit;
pub(crate) use histogram::Histogram;
pub(crate) use patches::Guide;
