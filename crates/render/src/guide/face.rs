//! The six directions along the axes, by which surfaces are sorted.

use glam::DVec3;

/// Twice the axis, plus 1 if it is the negative direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Face(u8);

impl Face {
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// It does not branch, since no processor could guess the answer.
    #[inline(always)]
    pub fn nearest(normal: DVec3) -> Self {
        let size = normal.abs();
        let axis =
            u8::from(size.y > size.x).max(2 * u8::from((size.z > size.x) & (size.z > size.y)));
        Self(2 * axis + u8::from(normal.to_array()[usize::from(axis)].is_sign_negative()))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The vector with its axes swapped, so that z is along the face.
    #[inline(always)]
    pub fn local(self, v: DVec3) -> DVec3 {
        let (ring, first) = ([v.y, v.z, v.x, v.y, v.z], self.axis());
        DVec3::new(ring[first], ring[first + 1], ring[first + 2] * self.sign())
    }

    #[inline(always)]
    pub fn world(self, v: DVec3) -> DVec3 {
        let (ring, first) = ([v.x, v.y, v.z * self.sign(), v.x, v.y], 2 - self.axis());
        DVec3::new(ring[first], ring[first + 1], ring[first + 2])
    }

    #[inline(always)]
    fn axis(self) -> usize {
        (self.index() / 2).min(2)
    }

    #[inline(always)]
    fn sign(self) -> f64 {
        [1.0, -1.0][self.index() % 2]
    }
}
