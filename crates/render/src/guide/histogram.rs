//! The directions from which light reaches a patch of surface.

use std::array::from_fn;
use std::f64::consts::PI;
use std::sync::LazyLock;

use glam::{DVec2, DVec3};

use super::cdf::{BINS, BinCdf};
use super::deposit::Deposit;
use super::face::Face;
use super::octahedral::{from_square, to_square};
use crate::math::square;
use crate::sampling::choose;

/// The share of the diffuse scatters that follow a histogram. The rest follow the cosine, so a
/// wrong histogram can at most double a weight.
const SHARE: f64 = 0.5;
/// Light with a lower gain is left to the cosine.
const LEAST_GAIN: f64 = 1.3;
/// Fewer deposits than this, counted by their weights, give a histogram of noise.
const LEAST_DEPOSITS: f64 = 32.0;

type Bins = [[f64; BINS]; BINS];

/// The chance of each bin under the cosine, softened since a patch's normals stray from its face.
static BY_COSINE: LazyLock<Bins> = LazyLock::new(|| {
    let chance = |x: usize, y: usize| {
        let (direction, scale) = from_square((DVec2::new(x as f64, y as f64) + 0.5) / BINS as f64);
        (direction.z + 0.1) / (1.2 * PI * scale * square(BINS as f64))
    };
    from_fn(|y| from_fn(|x| chance(x, y)))
});

/// A density over the hemisphere around a face, which is mapped to a square as half an octahedron.
#[derive(Debug, PartialEq)]
pub(crate) struct Histogram {
    pub(super) face: Face,
    /// The factor by which following the light exactly would lower its second moment.
    pub(super) gain: f32,
    rows: BinCdf,
    columns: [BinCdf; BINS],
}

impl Histogram {
    /// `None` if the light is too even, too little known, or mostly from behind the face.
    pub(super) fn new<'a>(face: Face, deposits: impl Iterator<Item = &'a Deposit>) -> Option<Self> {
        // Two halves, whose noise is independent, tell how uneven the light truly is.
        let (mut halves, mut totals, mut squares) = ([[[0.0; BINS]; BINS]; 2], [0.0; 2], 0.0);
        let mut behind = 0.0;
        for (&Deposit { bin, weight, .. }, half) in deposits.zip([0, 1].into_iter().cycle()) {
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
                face,
                gain: gain as f32,
                rows: BinCdf::new(bins.map(|row| row.iter().sum())),
                columns: bins.map(BinCdf::new),
            }
        })
    }

    /// A direction from the histogram or else `by_cosine`, and the histogram's own density for it.
    #[inline(always)]
    pub fn sample(
        &self,
        mut random: DVec2,
        by_cosine: impl FnOnce(DVec2) -> DVec3,
    ) -> (DVec3, f64) {
        if !choose(SHARE, &mut random.x) {
            let direction = by_cosine(random);
            return (direction, self.density(direction));
        }
        let (row, y) = self.rows.sample(random.y);
        let (column, x) = self.columns[usize::from(row)].sample(random.x);
        let (local, scale) = from_square(DVec2::new(x, y));
        (self.face.world(local), self.in_bin(row, column) * scale)
    }

    /// The histogram's own solid-angle density.
    #[inline(always)]
    pub fn density(&self, direction: DVec3) -> f64 {
        let Some((place, scale)) = to_square(self.face.local(direction)) else { return 0.0 };
        self.in_bin(BinCdf::bin(place.y), BinCdf::bin(place.x)) * scale
    }

    /// How many times likelier [`Self::sample`] makes a direction than the cosine alone would.
    #[inline(always)]
    pub fn guide_ratio(density: f64, cos: f64) -> f64 {
        1.0 - SHARE + SHARE * PI * density / cos
    }

    #[inline(always)]
    fn in_bin(&self, row: u8, column: u8) -> f64 {
        self.rows.density(row) * self.columns[usize::from(row)].density(column)
    }
}

/// Blurs along rows, and turns them into columns.
fn transposed_blur(bins: Bins) -> Bins {
    let blur = |row: &[f64; BINS], x: usize| {
        0.5 * row[x] + 0.25 * (row[x.saturating_sub(1)] + row[(x + 1).min(BINS - 1)])
    };
    from_fn(|x| from_fn(|y| blur(&bins[y], x)))
}
