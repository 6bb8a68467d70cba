//! The clear coat of a [plastic](super::plastic): how much light it lets in, and how much out.
//!
//! For a rough coat these integrals take milliseconds. So they are computed when a ray first needs
//! them, and all plastics with the same coat share them.

use std::array::from_fn;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

use super::fresnel;
use super::microfacet::{self, Facets, Microfacets, gaussian_slope};
use crate::math::{lerp, square};

const TABLE_SIZE: usize = 64;
/// Above this index, light gets out through a cone too narrow for a quadrature from inside.
const MOST_RESOLVED_IOR: f64 = 8.0;

/// The bits of a coat's index, and its facets with the bits of their alpha.
type Key = (u64, Option<(Facets, u64)>);

#[derive(Debug)]
pub(super) struct Coat {
    key: Key,
    pub ior: f64,
    /// `None` is smooth.
    pub rough: Option<Microfacets>,
    integrals: OnceLock<Integrals>,
}

#[derive(Debug)]
pub(super) struct Integrals {
    /// The share that the coat lets in at evenly spaced cosines.
    transmittances: [f64; TABLE_SIZE],
    /// The share of the base's light that the coat sends back down.
    pub internal_reflectance: f64,
    /// The rest of that light. It is above zero even where the reflectance rounds to 1.
    pub escape: f64,
}

impl Coat {
    pub fn shared(ior: f64, roughness: Option<(Facets, f64)>) -> Arc<Self> {
        let key = (ior.to_bits(), roughness.map(|(facets, alpha)| (facets, alpha.to_bits())));
        let mut coats = living_coats();
        coats.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            let rough =
                roughness.map(|(facets, alpha)| Microfacets::new(facets, DVec2::splat(alpha)));
            let coat = Arc::new(Self {
                key,
                ior: fresnel::bounded(ior),
                rough,
                integrals: OnceLock::new(),
            });
            coats.insert(key, Arc::downgrade(&coat));
            coat
        })
    }

    #[inline]
    pub fn integrals(&self) -> &Integrals {
        self.integrals.get_or_init(|| self.integrate())
    }

    /// The share of the light from this cosine that gets in.
    #[inline]
    pub fn transmittance(&self, cos: f64) -> f64 {
        if self.rough.is_none() {
            return 1.0 - fresnel::dielectric(cos, self.ior);
        }
        let (table, place) = (&self.integrals().transmittances, cos * (TABLE_SIZE - 1) as f64);
        let index = (place as usize).min(TABLE_SIZE - 2);
        lerp(table[index], table[index + 1], place - index as f64).clamp(0.0, 1.0)
    }

    #[cold]
    fn integrate(&self) -> Integrals {
        let eta = self.ior;
        let cos = |index: usize| (index as f64 / (TABLE_SIZE - 1) as f64).max(1e-6);
        let (transmittances, internal_reflectance, mean_transmittance);
        if let Some(rough) = &self.rough {
            let shares: [_; TABLE_SIZE] = from_fn(|i| rough_shares(rough, cos(i), eta));
            transmittances = shares.map(|shares| shares.x);
            // A plain mean over the table's cosines comes out 1.6% below the integral. Mitsuba takes
            // that mean, and the scenes that were made for it depend on it.
            internal_reflectance = mean(TABLE_SIZE, |i| 2.0 * cos(i) * shares[i].y);
            mean_transmittance = mean(TABLE_SIZE, |i| 2.0 * cos(i) * transmittances[i]);
        } else {
            // Even steps in the squared cosine weigh directions by their cosine.
            let reflectance =
                |eta| mean(4096, |i| fresnel::dielectric(((i as f64 + 0.5) / 4096.0).sqrt(), eta));
            transmittances = from_fn(|i| self.transmittance(cos(i)));
            internal_reflectance = reflectance(1.0 / eta);
            mean_transmittance = 1.0 - reflectance(eta);
        }
        let (escape, by_reciprocity) =
            (1.0 - internal_reflectance, mean_transmittance / square(eta));
        if eta <= MOST_RESOLVED_IOR || (self.rough.is_some() && escape > by_reciprocity) {
            return Integrals { transmittances, internal_reflectance, escape };
        }
        Integrals {
            transmittances,
            internal_reflectance: 1.0 - by_reciprocity,
            escape: by_reciprocity,
        }
    }
}

impl Drop for Coat {
    fn drop(&mut self) {
        let mut coats = living_coats();
        // Another thread may have made the same coat anew.
        if coats.get(&self.key).is_some_and(|coat| coat.strong_count() == 0) {
            coats.remove(&self.key);
        }
    }
}

fn living_coats() -> MutexGuard<'static, FxHashMap<Key, Weak<Coat>>> {
    static COATS: LazyLock<Mutex<FxHashMap<Key, Weak<Coat>>>> = LazyLock::new(Mutex::default);
    COATS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn mean(count: usize, value: impl Fn(usize) -> f64) -> f64 {
    (0..count).map(value).sum::<f64>() / count as f64
}

/// For light from one cosine: the share that a rough interface transmits from outside, without the
/// 1 / eta^2 of radiance, and the share that it reflects from inside.
fn rough_shares(rough: &Microfacets, cos: f64, eta: f64) -> DVec2 {
    const POINTS: usize = 377;
    const STRIDE: usize = 233;
    /// A Fibonacci lattice, with what is the same for every coat.
    static LATTICE: LazyLock<[(DVec2, f64); POINTS]> = LazyLock::new(|| {
        from_fn(|i| {
            let point = (DVec2::new(i as f64, (i * STRIDE % POINTS) as f64) + 0.5) / POINTS as f64;
            (point, gaussian_slope(point.y))
        })
    });
    let to_viewer = DVec3::new((1.0 - cos * cos).sqrt(), 0.0, cos);
    let shares = |&(point, slope): &(DVec2, f64)| {
        let normal = rough.sample_normal_with(to_viewer, point, || slope);
        let reflected = |eta| fresnel::dielectric(to_viewer.dot(normal), eta);
        let unshadowed = |eta| {
            let direction = microfacet::scatter(to_viewer, normal, eta);
            direction.map_or(0.0, |direction| rough.shadowing(to_viewer, direction))
        };
        DVec2::new(
            unshadowed(Some(eta)) * (1.0 - reflected(eta)),
            unshadowed(None) * reflected(1.0 / eta),
        )
    };
    LATTICE.iter().map(shares).sum::<DVec2>() / POINTS as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_coats_share_integrals_that_wait_for_their_first_use() {
        let coat = |alpha| Coat::shared(1.2345, Some((Facets::Beckmann, alpha)));
        let (first, second, other) = (coat(0.25), coat(0.25), coat(0.5));
        assert!(second.integrals.get().is_none());
        assert!(first.transmittance(1.0) > 0.9);
        assert!(second.integrals.get().is_some() && other.integrals.get().is_none());

        let key = first.key;
        drop((first, second));
        assert!(!living_coats().contains_key(&key));
    }
}
