//! Pictures of the one size that all tests have.

use std::ops::Index;

use glam::{DVec3, IVec2};

/// The pixels in a row of each test's picture.
pub const WIDTH: usize = 64;
/// Its rows.
pub const HEIGHT: usize = 48;
/// The widest filter reaches this far from a pixel's centre.
pub(crate) const REACH: i32 = 2;

/// Linear light, row by row from the top.
pub type Picture = Grid<DVec3>;

/// A value for each pixel.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T>(pub Vec<T>);

/// All pixels, row by row.
pub(crate) fn pixels() -> impl Iterator<Item = IVec2> + Clone {
    (0..HEIGHT as i32).flat_map(|y| (0..WIDTH as i32).map(move |x| IVec2::new(x, y)))
}

/// The pixels that a filter at this one can reach, some of them outside the frame.
pub(crate) fn around(pixel: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    (-REACH..=REACH).flat_map(move |y| (-REACH..=REACH).map(move |x| pixel + IVec2::new(x, y)))
}

impl<T> Grid<T> {
    pub(crate) fn from_fn(value: impl FnMut(IVec2) -> T) -> Self {
        Self(pixels().map(value).collect())
    }

    pub(crate) fn get(&self, pixel: IVec2) -> Option<&T> {
        let is_inside =
            (0..WIDTH as i32).contains(&pixel.x) && (0..HEIGHT as i32).contains(&pixel.y);
        is_inside.then(|| &self[pixel])
    }
}

impl<T> Index<IVec2> for Grid<T> {
    type Output = T;

    fn index(&self, pixel: IVec2) -> &T {
        &self.0[pixel.y as usize * WIDTH + pixel.x as usize]
    }
}

impl Picture {
    pub(crate) fn sum(&self) -> DVec3 {
        self.0.iter().sum()
    }

    pub(crate) fn mean(&self) -> DVec3 {
        self.sum() / self.0.len() as f64
    }

    /// With a box of this radius, which is at most [`REACH`].
    pub(crate) fn blurred(&self, radius: i32) -> Self {
        let along = |picture: &Self, axis: IVec2| {
            Self::from_fn(|pixel| {
                let near = (-radius..=radius).filter_map(|step| picture.get(pixel + axis * step));
                near.clone().sum::<DVec3>() / near.count() as f64
            })
        };
        along(&along(self, IVec2::X), IVec2::Y)
    }
}

pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f64::total_cmp).1 }
}
