//! Measures a shift of about a pixel or less, from how the difference follows the picture's slope.

use glam::{DMat2, DVec2, Vec2};

use super::pair::Pair;
use crate::Rect;

/// Filters that differ only in their shape can look like a shift of less than this.
const LEAST_SHIFT: f64 = 0.2;

/// The least-squares shift, right and down.
pub(super) struct Slip {
    /// A part that is too small to count is 0.
    pub pixels: DVec2,
    /// The standard errors by which the surer axis is from 0.
    deviations: f64,
}

impl Slip {
    pub fn of(pair: &Pair) -> Self {
        let tiles = pair.map_tiles(8, |tile| normal_equations(pair, tile));
        let sum = |term: &dyn Fn(DMat2, DVec2) -> DVec2| {
            tiles.iter().map(|(slopes, along)| term(*slopes, *along)).sum::<DVec2>()
        };
        let (along, squares) = (sum(&|_, it| it), sum(&|_, it| it * it));
        let slopes = DMat2::from_cols(sum(&|it, _| it.x_axis), sum(&|it, _| it.y_axis));
        // Stripes do not tell how far they have moved along themselves, nor does a blank wall.
        let damping = 0.01 * (slopes.x_axis.x + slopes.y_axis.y).abs() + 1e-9;
        let slopes = slopes + DMat2::from_diagonal(DVec2::splat(damping));
        let is_solvable = slopes.determinant() > 0.0 && slopes.x_axis.x > 0.0;
        let pixels = if is_solvable { slopes.inverse() * along } else { DVec2::ZERO };
        Self {
            pixels: pixels.map(|it| if it.abs() > LEAST_SHIFT { it.clamp(-1.0, 1.0) } else { 0.0 }),
            deviations: (along * along / (squares + 1e-30)).max_element().sqrt(),
        }
    }

    pub fn exceeds(&self, deviations: f32) -> bool {
        self.pixels != DVec2::ZERO && self.deviations > deviations.into()
    }
}

/// The products of the slopes with each other, and with the difference.
fn normal_equations(pair: &Pair, tile: Rect) -> (DMat2, DVec2) {
    let [width, height] = pair.size;
    let (x0, y0) = (tile.x0.max(1), tile.y0.max(1));
    let inner = Rect { x0, y0, x1: tile.x1.min(width - 1), y1: tile.y1.min(height - 1) };
    let (mut sums, mut difference, mut products) = ([Vec2::ZERO; 2], 0.0, [Vec2::ZERO; 3]);
    for index in pair.indices(inner) {
        let near = [index, index - 1, index + 1, index - width, index + width];
        let near @ [here, left, right, above, below] = near.map(|it| Vec2::from(pair.levels(it)));
        let scale = 1.0 / near.iter().fold(pair.dark, |most, it| most.max(it.abs().element_sum()));
        let (across, down) = (scale * (right - left) / 2.0, scale * (below - above) / 2.0);
        let (a, b, own) =
            (Vec2::new(across.x, down.x), Vec2::new(across.y, down.y), scale * (here.x - here.y));
        (sums, difference) = ([sums[0] + a, sums[1] + b], difference + own);
        // One picture's slope times the other's has no noise in its mean, as a square would.
        products = [products[0] + a * b.x, products[1] + a * b.y, products[2] + own * (a + b)];
    }
    // Without the tile's means, a change of brightness on a ramp would pass for a shift.
    let ([a, b], count) = (sums, inner.area().max(1) as f32);
    let [first, second] = [0, 1].map(|axis| (products[axis] - a * b[axis] / count).as_dvec2());
    let slopes = DMat2::from_cols(first, second);
    (
        (slopes + slopes.transpose()) / 2.0,
        (products[2] - difference * (a + b) / count).as_dvec2() / 2.0,
    )
}
