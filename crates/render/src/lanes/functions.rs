//! Elementary functions, from arithmetic alone, so that they are the same on every machine.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, LN_2, LOG2_E, PI, SQRT_2};

use super::float::Float;
use super::width::Lanes;

/// Adding this to a small whole number leaves that number in the low bits.
const TWO_TO_52: f64 = (1u64 << 52) as f64;
const MANTISSA: u64 = (1 << 52) - 1;

impl<L: Lanes> Float<L> {
    /// The sine and cosine of so many full turns, from 0 to 1.
    #[inline(always)]
    pub fn sin_cos_turns(self) -> (Self, Self) {
        // Taylor series on a quarter of the angle from the half turn, then two doublings.
        let x = (self - 0.5) * FRAC_PI_2;
        let sin = x * x.square().polynomial(const { taylor::<8>(1, 2, -1.0) });
        let cos = x.square().polynomial(const { taylor::<8>(0, 2, -1.0) });
        let (sin, cos) = (2.0 * sin * cos, (cos - sin) * (cos + sin));
        (-2.0 * sin * cos, (sin - cos) * (cos + sin))
    }

    /// It stops falling at -708, just above the least normal number.
    #[inline(always)]
    pub fn exp(self) -> Self {
        let x = self.clamp(-708.0, 709.0);
        let halvings = (x * LOG2_E + 0.5).floor();
        let power = Self::from_bits((halvings + (TWO_TO_52 + 1023.0)).to_bits() << 52);
        (x - halvings * LN_2).polynomial(const { taylor::<12>(0, 1, 1.0) }) * power
    }

    /// The natural logarithm of a normal, positive number.
    #[inline(always)]
    pub fn ln(self) -> Self {
        let bits = self.to_bits();
        let exponent = Self::from_bits(bits >> 52 | L::longs(TWO_TO_52.to_bits()));
        let mantissa = Self::from_bits(bits & L::longs(MANTISSA) | L::longs(1f64.to_bits()));
        let is_high = mantissa.gt(SQRT_2);
        let mantissa = is_high.select(mantissa * 0.5, mantissa);
        let exponent = exponent - (TWO_TO_52 + 1023.0) + is_high.keep(Self::from(1.0));
        // Twice the inverse hyperbolic tangent of this.
        let ratio = (mantissa - 1.0) / (mantissa + 1.0);
        const SERIES: [f64; 8] =
            [2.0, 2.0 / 3.0, 0.4, 2.0 / 7.0, 2.0 / 9.0, 2.0 / 11.0, 2.0 / 13.0, 2.0 / 15.0];
        exponent * LN_2 + ratio * ratio.square().polynomial(SERIES)
    }

    /// The angle of the point (x, self), from -pi to pi.
    #[inline(always)]
    pub fn atan2(self, x: Self) -> Self {
        /// Interpolates atan(r) / r over r squared at Chebyshev's nodes, for r up to tan(pi / 8).
        const SERIES: [f64; 10] = [
            1.0,
            -0.333_333_333_332_946_7,
            0.199_999_999_864_796_8,
            -0.142_857_130_186_504_45,
            0.111_110_568_738_059_33,
            -0.090_896_307_826_116_8,
            0.076_742_611_069_261_3,
            -0.065_088_541_365_393_35,
            0.050_301_557_886_240_33,
            -0.025_345_761_550_124_298,
        ];
        let (low, high) = (self.abs().min(x.abs()), self.abs().max(x.abs()));
        let is_wide = low.gt(high * (SQRT_2 - 1.0));
        let ratio = is_wide.select(low - high, low)
            / is_wide.select(low + high, high).max(f64::MIN_POSITIVE);
        let angle = ratio * ratio.square().polynomial(SERIES) + is_wide.keep(Self::from(FRAC_PI_4));
        let angle = self.abs().gt(x.abs()).select(FRAC_PI_2 - angle, angle);
        x.lt(0.0).select(PI - angle, angle).times_sign(self)
    }

    /// erfc(x) exp(x^2), for x from 0 to 6.5.
    #[inline(always)]
    pub fn scaled_erfc(self) -> Self {
        /// Interpolates the result over t at Chebyshev's nodes.
        const SERIES: [f64; 14] = [
            0.282_098_772_831_979_2,
            0.281_986_443_744_603_47,
            0.248_147_892_500_379_97,
            0.166_959_903_931_238_3,
            0.126_600_722_786_791_77,
            -0.134_538_150_263_267_4,
            0.195_802_804_366_805_83,
            -0.306_879_388_543_962_9,
            -0.085_005_049_876_317_18,
            0.694_500_318_657_550_9,
            -0.823_676_963_027_378_1,
            0.484_097_718_767_348_86,
            -0.149_690_740_487_685,
            0.019_595_714_615_419_025,
        ];
        let t = 2.0 / (2.0 + self);
        t * t.polynomial(SERIES)
    }
}

/// The coefficients sign^k / (first + k step)! of a Taylor series.
const fn taylor<const N: usize>(first: usize, step: usize, sign: f64) -> [f64; N] {
    let mut coefficients = [1.0; N];
    let mut k = 1;
    while k < N {
        let n = (first + k * step) as f64;
        coefficients[k] = sign * coefficients[k - 1] / if step == 2 { n * (n - 1.0) } else { n };
        k += 1;
    }
    coefficients
}
