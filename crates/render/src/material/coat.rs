//! The clear coat of a [plastic](super::plastic): how much light it lets in, and how much out.
//!
//! For a rough coat these integrals take milliseconds. So they are computed when a ray first needs
//! them, and all plastics with the same coat share them.

use std::array::from_fn;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::fresnel;
use super::microfacet::{self, Facets, Microfacets};
use crate::lanes::{Float, Lanes, Mask, Scalar, Vec3, WithLanes, vectorized, with_lanes};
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
    pub rough: Option<(Facets, f64)>,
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
            let coat = Arc::new(Self {
                key,
                ior: fresnel::bounded(ior),
                rough: roughness,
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

    #[cold]
    fn integrate(&self) -> Integrals {
        let eta = self.ior;
        let (transmittances, internal_reflectance, mean_transmittance);
        if let Some((facets, alpha)) = self.rough {
            let [entering, returned] = with_lanes(Level::new(), RoughShares { facets, alpha, eta });
            transmittances = entering;
            // A plain mean over the table's cosines comes out 1.6% below the integral. Mitsuba takes
            // that mean, and the scenes that were made for it depend on it.
            internal_reflectance = mean(TABLE_SIZE, |i| 2.0 * cos(i) * returned[i]);
            mean_transmittance = mean(TABLE_SIZE, |i| 2.0 * cos(i) * transmittances[i]);
        } else {
            // Even steps in the squared cosine weigh directions by their cosine.
            let at =
                |cos: f64, eta: f64| fresnel::dielectric::<Scalar>(cos.into(), eta.into()).get(0);
            let reflectance = |eta| mean(4096, |i| at(((i as f64 + 0.5) / 4096.0).sqrt(), eta));
            transmittances = from_fn(|i| 1.0 - at(cos(i), eta));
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

impl Integrals {
    /// The share of the light from this cosine that gets in through a rough coat.
    #[inline(always)]
    pub fn transmittance(&self, cos: f64) -> f64 {
        let (table, place) = (&self.transmittances, cos * (TABLE_SIZE - 1) as f64);
        let index = (place as u32).min(TABLE_SIZE as u32 - 2);
        let (at, within) = (index as usize, place - f64::from(index));
        lerp(table[at], table[at + 1], within).clamp(0.0, 1.0)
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

/// The cosine of an entry of the table.
fn cos(index: usize) -> f64 {
    (index as f64 / (TABLE_SIZE - 1) as f64).max(1e-6)
}

/// For light from each cosine: the share that a rough interface transmits from outside, without the
/// 1 / eta^2 of radiance, and the share that it reflects from inside.
struct RoughShares {
    facets: Facets,
    alpha: f64,
    eta: f64,
}

impl WithLanes for RoughShares {
    type Output = [[f64; TABLE_SIZE]; 2];

    fn run<L: Lanes>(self) -> Self::Output {
        // A Fibonacci lattice.
        const POINTS: u32 = 377;
        const STRIDE: u32 = 233;
        let place = |step: u32| (f64::from(step % POINTS) + 0.5) / f64::from(POINTS);
        let mut tables = [[0.0; TABLE_SIZE]; 2];
        vectorized!(L, {
            let facets = Microfacets::<L>::new(self.facets, [self.alpha.into(); 2]);
            let (eta, mut z) = (Float::from(self.eta), Float::<L>::default());
            for first in (0..TABLE_SIZE).step_by(L::COUNT) {
                (0..L::COUNT).for_each(|lane| z.set(lane, cos(first + lane)));
                let view = Vec3::new((1.0 - z * z).sqrt(), 0.0, z);
                let [mut entering, mut returned] = [Float::<L>::default(); 2];
                for point in 0..POINTS {
                    let random = Vec3::new(place(point), place(point * STRIDE), 0.0);
                    let normal = facets.sample_normal(Mask::ALL, view, random);
                    let (inwards, enters) = microfacet::scatter([view, normal], Mask::ALL, eta);
                    let share = 1.0 - fresnel::dielectric(view.dot(normal), eta);
                    entering += enters.keep(share * facets.shadowing(enters, view, inwards));
                    let (back, returns) = microfacet::reflect([view, normal]);
                    let share = fresnel::dielectric(view.dot(normal), 1.0 / eta);
                    returned += returns.keep(share * facets.shadowing(returns, view, back));
                }
                (entering / f64::from(POINTS)).store(&mut tables[0], first);
                (returned / f64::from(POINTS)).store(&mut tables[1], first);
            }
        });
        tables
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_coats_share_integrals_that_wait_for_their_first_use() {
        let coat = |alpha| Coat::shared(1.2345, Some((Facets::Beckmann, alpha)));
        let (first, second, other) = (coat(0.25), coat(0.25), coat(0.5));
        assert!(second.integrals.get().is_none());
        assert!(first.integrals().transmittance(1.0) > 0.9);
        assert!(second.integrals.get().is_some() && other.integrals.get().is_none());

        let key = first.key;
        drop((first, second));
        assert!(!living_coats().contains_key(&key));
    }
}
