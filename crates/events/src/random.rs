//! The random numbers that an event reports.

/// The random numbers behind one decision, held without allocating.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Random {
    values: [f64; 4],
    len: u8,
}

impl Random {
    /// Keeps the first four of `numbers`.
    #[inline]
    pub fn new(numbers: &[f64]) -> Self {
        let mut values = [0.0; 4];
        let len = numbers.len().min(values.len());
        values[..len].copy_from_slice(&numbers[..len]);
        Self { values, len: len as u8 }
    }

    /// The numbers, in the order drawn.
    pub fn as_slice(&self) -> &[f64] {
        &self.values[..usize::from(self.len)]
    }
}
