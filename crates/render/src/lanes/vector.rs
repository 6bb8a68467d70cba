//! A vector or a colour in each lane.

use std::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub};

use glam::DVec3;

use super::float::Float;
use super::mask::{Mask, select_by_field};
use super::width::Lanes;

#[derive(Clone, Copy, Default)]
pub(crate) struct Vec3<L: Lanes> {
    pub x: Float<L>,
    pub y: Float<L>,
    pub z: Float<L>,
}

pub(crate) type Color<L> = Vec3<L>;

impl<L: Lanes> From<DVec3> for Vec3<L> {
    #[inline(always)]
    fn from(value: DVec3) -> Self {
        Self::new(value.x, value.y, value.z)
    }
}

select_by_field!(Vec3: x, y, z;);

impl<L: Lanes> Vec3<L> {
    #[inline(always)]
    pub fn new(x: impl Into<Float<L>>, y: impl Into<Float<L>>, z: impl Into<Float<L>>) -> Self {
        Self { x: x.into(), y: y.into(), z: z.into() }
    }

    #[inline(always)]
    pub fn splat(value: impl Into<Float<L>>) -> Self {
        let value = value.into();
        Self::new(value, value, value)
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> DVec3 {
        DVec3::new(self.x.get(lane), self.y.get(lane), self.z.get(lane))
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: DVec3) {
        self.x.set(lane, value.x);
        self.y.set(lane, value.y);
        self.z.set(lane, value.z);
    }

    #[inline(always)]
    pub fn columns(&self) -> [&[f64]; 3] {
        [self.x.column(), self.y.column(), self.z.column()]
    }

    /// Writes its lanes to three columns, from the row `first` on.
    #[inline(always)]
    pub fn store<const N: usize>(&self, [x, y, z]: &mut [[f64; N]; 3], first: usize) {
        self.x.store(x, first);
        self.y.store(y, first);
        self.z.store(z, first);
    }

    #[inline(always)]
    pub fn load<const N: usize>([x, y, z]: &[[f64; N]; 3], first: usize) -> Self {
        Self::new(Float::load(x, first), Float::load(y, first), Float::load(z, first))
    }

    #[inline(always)]
    pub fn to_array(self) -> [Float<L>; 3] {
        [self.x, self.y, self.z]
    }

    #[inline(always)]
    pub fn with_z(self, z: Float<L>) -> Self {
        Self { z, ..self }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Float<L> {
        (self * other).element_sum()
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    #[inline(always)]
    pub fn length_squared(self) -> Float<L> {
        self.dot(self)
    }

    #[inline(always)]
    pub fn length(self) -> Float<L> {
        self.length_squared().sqrt()
    }

    #[inline(always)]
    pub fn normalize(self) -> Self {
        self * (1.0 / self.length())
    }

    #[inline(always)]
    pub fn element_sum(self) -> Float<L> {
        self.x + self.y + self.z
    }

    #[inline(always)]
    pub fn max_element(self) -> Float<L> {
        self.x.max(self.y).max(self.z)
    }

    #[inline(always)]
    pub fn min_element(self) -> Float<L> {
        self.x.min(self.y).min(self.z)
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    #[inline(always)]
    pub fn max(self, least: Float<L>) -> Self {
        Self::new(self.x.max(least), self.y.max(least), self.z.max(least))
    }

    #[inline(always)]
    pub fn min(self, most: Float<L>) -> Self {
        Self::new(self.x.min(most), self.y.min(most), self.z.min(most))
    }

    #[inline(always)]
    pub fn is_zero(self) -> Mask<L> {
        self.x.is_zero() & self.y.is_zero() & self.z.is_zero()
    }

    /// Turned round where `sign` is negative.
    #[inline(always)]
    pub fn times_sign(self, sign: Float<L>) -> Self {
        Self::new(self.x.times_sign(sign), self.y.times_sign(sign), self.z.times_sign(sign))
    }

    #[inline(always)]
    pub fn lerp(self, to: Self, share: Float<L>) -> Self {
        self * (1.0 - share) + to * share
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $(, $assign_trait:ident $assign:ident)?;)*) => {$(
        impl<L: Lanes> $trait for Vec3<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(self.x.$method(other.x), self.y.$method(other.y), self.z.$method(other.z))
            }
        }

        impl<L: Lanes> $trait<Float<L>> for Vec3<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Float<L>) -> Self {
                self.$method(Self::splat(other))
            }
        }

        $(impl<L: Lanes> $assign_trait for Vec3<L> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = (*self).$method(other);
            }
        })?
    )*};
}

operators! {
    Add add, AddAssign add_assign;
    Sub sub;
    Mul mul, MulAssign mul_assign;
    Div div;
}

impl<L: Lanes> Neg for Vec3<L> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y, -self.z)
    }
}

/// Three orthogonal unit axes in each lane.
#[derive(Clone, Copy, Default)]
pub(crate) struct Basis<L: Lanes> {
    pub x: Vec3<L>,
    pub y: Vec3<L>,
    pub z: Vec3<L>,
}

impl<L: Lanes> Basis<L> {
    /// Some basis around a unit vector (Duff et al. 2017).
    #[inline(always)]
    pub fn around(z: Vec3<L>) -> Self {
        let sign = Float::from(1.0).times_sign(z.z);
        let scale = -1.0 / (sign + z.z);
        let mixed = z.x * z.y * scale;
        Self {
            x: Vec3::new(1.0 + sign * z.x * z.x * scale, sign * mixed, -sign * z.x),
            y: Vec3::new(mixed, sign + z.y * z.y * scale, -z.y),
            z,
        }
    }

    #[inline(always)]
    pub fn local(&self, world: Vec3<L>) -> Vec3<L> {
        Vec3::new(world.dot(self.x), world.dot(self.y), world.dot(self.z))
    }

    #[inline(always)]
    pub fn world(&self, local: Vec3<L>) -> Vec3<L> {
        self.x * local.x + self.y * local.y + self.z * local.z
    }
}
