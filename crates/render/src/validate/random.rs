//! The seeded random numbers of the validators and of tests.

use rand::distr::Open01;
use rand::{RngExt, SeedableRng};
pub(crate) use rand_pcg::Pcg64Mcg as Generator;

pub(crate) fn seeded(seed: u64) -> Generator {
    Generator::seed_from_u64(seed)
}

/// A uniform point strictly inside the unit square or cube.
pub(crate) fn uniform<const N: usize, V: From<[f64; N]>>(rng: &mut Generator) -> V {
    std::array::from_fn(|_| rng.sample(Open01)).into()
}
