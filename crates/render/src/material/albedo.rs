//! How much light a lobe returns in all, which is what layers need to share light without making any.
//!
//! These integrals have no closed form, so they are tabulated by roughness and the viewer's cosine. A
//! row takes about a millisecond, and is computed when a ray first needs it.

use std::array::from_fn;
use std::sync::OnceLock;

use glam::{DVec2, DVec3};
use pathscope_events::Rgb;

use super::fresnel;
use super::microfacet::{self, Facets, Microfacets};
use crate::lanes::{Float, Mask, Scalar, Vec3};
use crate::math::square;
use crate::sampling::warp;

/// The steps of a table from one end of a parameter to the other.
const STEPS: usize = 32;

/// Two integrals for one viewer, and their means over all viewers, weighed by the cosine.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub here: DVec2,
    pub mean: DVec2,
}

impl Entry {
    fn lerp(self, other: Self, share: f64) -> Self {
        Self { here: self.here.lerp(other.here, share), mean: self.mean.lerp(other.mean, share) }
    }
}

pub(super) struct Table([OnceLock<Box<Row>>; STEPS + 1]);

struct Row {
    /// Evenly spaced in the root of the cosine, since most happens near the horizon.
    values: [DVec2; STEPS + 1],
    mean: DVec2,
}

impl Table {
    pub const fn new() -> Self {
        Self([const { OnceLock::new() }; STEPS + 1])
    }

    /// `integrate` takes a roughness and the direction to the viewer. It must always be the same.
    pub fn get(&self, roughness: f64, cos: f64, integrate: impl Fn(f64, DVec3) -> DVec2) -> Entry {
        let entry = |index: usize| {
            let make = || Row::new(|view| integrate(index as f64 / STEPS as f64, view));
            let row = self.0[index].get_or_init(make);
            Entry { here: row.at(cos.abs().sqrt()), mean: row.mean }
        };
        let (index, within) = place(roughness);
        entry(index).lerp(entry(index + 1), within)
    }
}

impl Row {
    #[cold]
    fn new(integrate: impl Fn(DVec3) -> DVec2) -> Box<Self> {
        const FINE_STEPS: u32 = 256;
        let view = |index| warp::direction(square(index as f64 / STEPS as f64).max(1e-4), 0.0);
        let mut row = Self { values: from_fn(|index| integrate(view(index))), mean: DVec2::ZERO };
        let roots = (0..FINE_STEPS).map(|step| (f64::from(step) + 0.5) / f64::from(FINE_STEPS));
        let weight = |root: f64| root * root * root;
        row.mean = roots.clone().map(|root| row.at(root) * weight(root)).sum::<DVec2>()
            / roots.map(weight).sum::<f64>();
        Box::new(row)
    }

    fn at(&self, root: f64) -> DVec2 {
        let (index, within) = place(root);
        self.values[index].lerp(self.values[index + 1], within)
    }
}

/// The step that a parameter from 0 to 1 is in, and how far into it.
fn place(share: f64) -> (usize, f64) {
    let place = share.clamp(0.0, 1.0) * STEPS as f64;
    let index = (place as usize).min(STEPS - 1);
    (index, place - index as f64)
}

/// The mean of a function over the unit square, by a Fibonacci lattice.
pub(super) fn integral(value: impl Fn(DVec2) -> DVec3) -> DVec3 {
    const POINTS: u32 = 610;
    const STRIDE: u32 = 377;
    let place = |step: u32| (f64::from(step % POINTS) + 0.5) / f64::from(POINTS);
    let points = (0..POINTS).map(|point| DVec2::new(place(point), place(point * STRIDE)));
    points.map(value).sum::<DVec3>() / f64::from(POINTS)
}

/// Of GGX facets: `x` is the share of the light that leaves after meeting one perfect mirror, and `y`
/// is the mean of Schlick's weight over that light.
pub(super) fn of_mirrors(roughness: f64, cos: f64) -> Entry {
    static TABLE: Table = Table::new();
    TABLE.get(roughness, cos, |roughness, view| {
        let sums = over_facets(roughness, view, |cos, leaves| {
            let reflected = leaves(None);
            DVec3::new(reflected, reflected * fresnel::schlick_weight(cos).get(0), 0.0)
        });
        DVec2::new(sums.x, sums.y / sums.x)
    })
}

/// Of GGX facets of glass: `x` is the share of the light that leaves on either side after meeting one,
/// and `y` is the mean of [`fresnel::dielectric_weight`] over the light that mirrors would return.
pub(super) fn of_glass(eta: f64, roughness: f64, cos: f64) -> Entry {
    static TABLES: [Table; STEPS + 1] = [const { Table::new() }; STEPS + 1];
    // The tables are closest together around an index of 1.
    let entry = |index: usize| {
        let root = 2.0 * index as f64 / STEPS as f64 - 1.0;
        let contrast = (root * root.abs()).clamp(-0.999, 0.999) + 1e-5;
        let eta = Float::from((1.0 + contrast) / (1.0 - contrast));
        TABLES[index].get(roughness, cos, |roughness, view| {
            let sums = over_facets(roughness, view, |cos, leaves| {
                let (reflected, share) = (leaves(None), fresnel::dielectric(cos, eta).get(0));
                let both = share * reflected + (1.0 - share) * leaves(Some(eta));
                DVec3::new(both, reflected * fresnel::dielectric_weight(cos, eta).get(0), reflected)
            });
            DVec2::new(sums.x, sums.y / sums.z)
        })
    };
    let contrast = (eta - 1.0) / (eta + 1.0);
    let (index, within) = place(0.5 + 0.5 * contrast.abs().sqrt().copysign(contrast));
    entry(index).lerp(entry(index + 1), within)
}

/// The share of the light that gets past the other facets, if it is reflected or else refracted by an index.
type Leaves<'a> = &'a dyn Fn(Option<Float<Scalar>>) -> f64;

/// The mean over the facets that a viewer sees. `value` gets the cosine between the two.
fn over_facets(
    roughness: f64,
    view: DVec3,
    value: impl Fn(Float<Scalar>, Leaves<'_>) -> DVec3,
) -> DVec3 {
    let facets = Microfacets::<Scalar>::new(Facets::CorrelatedGgx, [square(roughness).into(); 2]);
    let view = Vec3::from(view);
    integral(|point| {
        // The steepest facets lose the most light and are rare, so they get more of the points.
        let random = DVec3::new(1.0 - square(point.x), point.y, 0.0);
        let normal = facets.sample_normal(Mask::ALL, view, random.into());
        let leaves = |eta: Option<Float<Scalar>>| {
            let refracts = Mask::splat(eta.is_some());
            let (onward, is_valid) =
                microfacet::scatter([view, normal], refracts, eta.unwrap_or_default());
            is_valid.keep(facets.shadowing(is_valid, view, onward)).get(0)
        };
        value(view.dot(normal), &leaves) * (2.0 * point.x)
    })
}

/// The factor that gives a lobe back the light that meets several facets, each of which keeps
/// `fresnel` of it. `once` has in `x` the share that leaves after one.
///
/// Sources: Kulla and Conty 2017; Turquin 2019.
pub(super) fn multiple_scattering(once: Entry, fresnel: Rgb) -> Rgb {
    let (here, mean, fresnel) = (once.here.x, once.mean.x, fresnel.clamp(Rgb::ZERO, Rgb::ONE));
    1.0 + fresnel * mean / (1.0 - fresnel * (1.0 - mean)) * ((1.0 - here) / here).max(0.0)
}
