//! The directions from which light reaches a patch of surface.

use std::array::from_fn;
use std::f64::consts::PI;
use std::sync::LazyLock;

use glam::DVec2;

use super::cdf::{BINS, BinCdf};
use super::octahedral::{from_square, to_square};
use crate::lanes::{Float, Scalar};
use crate::math::square;

/// Light with a lower gain is left to the cosine.
const LEAST_GAIN: f64 = 1.3;
/// Fewer deposits than this, counted by their weights, give a histogram of noise.
const LEAST_DEPOSITS: f64 = 32.0;

/// Light that arrives at a surface.
#[derive(Clone, Copy)]
pub(super) struct Deposit {
    /// The row and the column of the direction that it comes from, unless that is behind the face.
    pub bin: Option<[u8; 2]>,
    pub weight: f32,
}

type Bins = [[f64; BINS]; BINS];

/// The chance of each bin under the cosine, softened since a patch's normals stray from its face.
static BY_COSINE: LazyLock<Bins> = LazyLock::new(|| {
    let chance = |x: usize, y: usize| {
        let direction =
            from_square([x, y].map(|bin| Float::<Scalar>::from((bin as f64 + 0.5) / BINS as f64)));
        ((direction.z + 0.1) / (1.2 * PI * to_square(direction).1 * square(BINS as f64))).get(0)
    };
    from_fn(|y| from_fn(|x| chance(x, y)))
});

/// A density over the hemisphere around a face, which is mapped to a square as half an octahedron.
#[derive(Debug, PartialEq)]
pub(crate) struct Histogram {
    /// The factor by which following the light exactly would lower its second moment.
    pub(super) gain: f32,
    rows: BinCdf,
    columns: [BinCdf; BINS],
}

impl Histogram {
    /// `None` if the light is too even, too little known, or mostly from behind the face.
    pub(super) fn new(deposits: &[Deposit]) -> Option<Self> {
        // Two halves, whose noise is independent, tell how uneven the light truly is.
        let (mut halves, mut totals, mut squares) = ([[[0.0; BINS]; BINS]; 2], [0.0; 2], 0.0);
        let mut behind = 0.0;
        for (&Deposit { bin, weight }, half) in deposits.iter().zip([0, 1].into_iter().cycle()) {
            let weight = f64::from(weight);
            let Some([row, column]) = bin else {
                behind += weight;
                continue;
            };
            halves[half][usize::from(row)][usize::from(column)] += weight;
            totals[half] += weight;
            squares += square(weight);
        }
        let total = totals[0] + totals[1];
        if square(total) <= LEAST_DEPOSITS * squares || behind > total {
            return None;
        }
        let [a, b] = halves.map(|bins| transposed_blur(transposed_blur(bins)));
        let pairs = a.as_flattened().iter().zip(b.as_flattened());
        let moment: f64 =
            pairs.zip(BY_COSINE.as_flattened()).map(|((a, b), chance)| a * b / chance).sum();
        let gain = moment / (totals[0] * totals[1]);
        (gain > LEAST_GAIN).then(|| {
            let bins: Bins = from_fn(|y| from_fn(|x| a[y][x] + b[y][x]));
            Self {
                gain: gain as f32,
                rows: BinCdf::new(bins.map(|row| row.iter().sum())),
                columns: bins.map(BinCdf::new),
            }
        })
    }

    /// A place in the square.
    #[inline(always)]
    pub(super) fn sample(&self, random: DVec2) -> DVec2 {
        let (row, y) = self.rows.sample(random.y);
        DVec2::new(self.columns[usize::from(row) % BINS].sample(random.x).1, y)
    }

    /// The density of a place in the square.
    #[inline(always)]
    pub(super) fn density(&self, place: DVec2) -> f64 {
        let (row, column) = (BinCdf::bin(place.y), BinCdf::bin(place.x));
        self.rows.density(row) * self.columns[usize::from(row) % BINS].density(column)
    }
}

/// Blurs along rows, and turns them into columns.
fn transposed_blur(bins: Bins) -> Bins {
    let blur = |row: &[f64; BINS], x: usize| {
        0.5 * row[x] + 0.25 * (row[x.saturating_sub(1)] + row[(x + 1).min(BINS - 1)])
    };
    from_fn(|x| from_fn(|y| blur(&bins[y], x)))
}
