//! A density over the unit interval that is small enough for half a cache line.

pub(super) const BINS: usize = 16;
const END: u16 = 1 << 15;

/// Where each bin's share of the random numbers starts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(32))]
pub(super) struct BinCdf([u16; BINS]);

impl BinCdf {
    pub fn new(weights: [f64; BINS]) -> Self {
        let (total, mut sum) = (weights.iter().sum::<f64>(), 0.0);
        Self(weights.map(|weight| {
            let start = sum / total * f64::from(END);
            sum += weight;
            start as u16
        }))
    }

    #[inline(always)]
    pub fn bin(place: f64) -> u8 {
        (place * BINS as f64).min((BINS - 1) as f64) as u8
    }

    /// A bin, and a place in it.
    #[inline(always)]
    pub fn sample(&self, random: f64) -> (u8, f64) {
        let target = random * f64::from(END);
        let (level, mut begun) = (target as u16, 0u16);
        for (bin, start) in self.0.iter().enumerate() {
            begun |= u16::from(*start <= level) << bin;
        }
        let bin = (begun >> 1).count_ones() as u8;
        let within = (target - f64::from(self.0[usize::from(bin)])) / self.width(bin);
        (bin, (f64::from(bin) + within) / BINS as f64)
    }

    #[inline(always)]
    pub fn density(&self, bin: u8) -> f64 {
        self.width(bin) * (BINS as f64 / f64::from(END))
    }

    #[inline(always)]
    fn width(&self, bin: u8) -> f64 {
        // After the last bin comes the first, which starts at 0.
        let start = |bin: u8| self.0[usize::from(bin) % BINS];
        (start(bin + 1) + END * u16::from(usize::from(bin) == BINS - 1) - start(bin)).into()
    }
}
