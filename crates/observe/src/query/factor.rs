//! What made a contribution heavy.

use pathscope_events::{Event, Header, LightId, Lobe, ObjectId, Path, Rgb, Via};

use super::vertex;
use crate::numbers::rounded;
use crate::stored::{self, stored_as};

/// One of the factors whose product is a contribution.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Factor {
    /// The index of the event. Of several with one cause, it is the strongest.
    pub event: usize,
    /// Where the path scattered: at that event, or last before it met the light.
    pub object: Option<ObjectId>,
    /// The contribution's light.
    pub light: Option<LightId>,
    /// The factor, in its largest channel. For a weight, it is the product over the whole path.
    pub value: f64,
    /// What kind of factor it is.
    pub cause: FactorKind,
}

/// The kinds of [`Factor`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum FactorKind {
    /// The camera sees the light, perhaps through mirrors and glass.
    LightSeen,
    /// A diffuse or glossy path met the light after a specular bounce, which no shadow ray can follow.
    LightAfterSpecular,
    /// A diffuse, glossy or medium scatter ran into the light.
    LightMet,
    /// A shadow ray of this density reached the light. A delta light has none.
    LightSample(Option<f64>),
    /// The weights of scattering, less what refraction gives back.
    ScatterWeight,
    /// Surviving Russian roulette.
    Roulette,
    /// The weights of flights through media.
    MediumWeight,
}

stored_as!(FactorKind <=> FactorKind:
    LightSeen, LightAfterSpecular, LightMet, LightSample(pdf), ScatterWeight, Roulette, MediumWeight);

impl From<Factor> for stored::Factor {
    fn from(Factor { event, object, light, value, cause }: Factor) -> Self {
        Self { event, object, light, value, cause: cause.into() }
    }
}

impl From<stored::Factor> for Factor {
    fn from(stored::Factor { event, object, light, value, cause }: stored::Factor) -> Self {
        Self { event, object, light, value, cause: cause.into() }
    }
}

impl FactorKind {
    /// The word for it in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::LightSeen => "light-seen",
            Self::LightAfterSpecular => "light-after-specular",
            Self::LightMet => "light-met",
            Self::LightSample(_) => "light-sample",
            Self::ScatterWeight => "scatter-weight",
            Self::Roulette => "roulette",
            Self::MediumWeight => "medium-weight",
        }
    }
}

impl Factor {
    /// A phrase for people, with no capital and no full stop.
    pub fn describe(&self, header: &Header) -> String {
        let value = rounded(self.value, 3);
        let light = self.light.map_or("a light", |id| header.light_name(id));
        let at = self.object.map(|id| format!(" at {}", header.object_name(id)));
        let at = at.unwrap_or_default();
        let most = if at.is_empty() { String::new() } else { format!(", most of all{at}") };
        match self.cause {
            FactorKind::LightSeen if at.is_empty() => {
                format!("the radiance of {light} ({value}), which the camera sees")
            }
            FactorKind::LightSeen => {
                format!("the radiance of {light} ({value}), seen by way of a mirror or glass{at}")
            }
            FactorKind::LightAfterSpecular => format!(
                "the radiance of {light} ({value}), met by chance after a specular bounce{at}, \
                 which no shadow ray can follow"
            ),
            FactorKind::LightMet => {
                format!(
                    "the radiance of {light} ({value} after MIS), which a ray that scattered{at} ran into"
                )
            }
            FactorKind::LightSample(None) => {
                format!("the light that a shadow ray{at} brought from {light} ({value})")
            }
            FactorKind::LightSample(Some(pdf)) => {
                // A sample of the whole sphere has 0.08.
                let low = if pdf < 0.05 { "low " } else { "" };
                let pdf = rounded(pdf, 3);
                format!(
                    "the light that a shadow ray{at} brought from {light} ({value}, after dividing by its {low}pdf of {pdf})"
                )
            }
            FactorKind::ScatterWeight => {
                format!("the weights of its scatters, which multiplied it by {value}{most}")
            }
            FactorKind::Roulette => {
                format!("surviving Russian roulette, which multiplied it by {value}")
            }
            FactorKind::MediumWeight => {
                format!("a medium's weights, which multiplied it by {value}")
            }
        }
    }
}

/// The product of the weights of one cause, and the strongest of them.
struct Product {
    total: Rgb,
    strongest: f64,
    factor: Factor,
}

impl Product {
    fn multiply(&mut self, weight: Option<Rgb>, event: usize, object: Option<ObjectId>) {
        let Some(weight) = weight else { return };
        self.total *= weight;
        if largest(weight).total_cmp(&self.strongest).is_gt() {
            (self.strongest, self.factor.event, self.factor.object) =
                (largest(weight), event, object);
        }
        self.factor.value = largest(self.total);
    }
}

/// The largest channel by size. A NaN is larger than any number.
pub(crate) fn largest(value: Rgb) -> f64 {
    value.abs().to_array().into_iter().max_by(f64::total_cmp).unwrap_or_default()
}

/// The largest factor of the contribution at this index of the events: the light as it was found,
/// unless the weights of scattering, of roulette or of media come to more than it and than 1.
pub fn largest_factor(path: &Path<'_>, contribution: usize) -> Factor {
    let mut light = Factor {
        event: contribution,
        object: None,
        light: None,
        value: 0.0,
        cause: FactorKind::LightSeen,
    };
    let Some(Event::Contribution(found)) = path.events().get(contribution) else { return light };
    light.light = found.light;

    let [mut scatters, mut roulette, mut media] =
        [FactorKind::ScatterWeight, FactorKind::Roulette, FactorKind::MediumWeight].map(|cause| {
            Product { total: Rgb::ONE, strongest: 0.0, factor: Factor { cause, ..light } }
        });
    let (mut throughput, mut place) = (Rgb::ONE, None);
    for (index, event) in path.events()[..contribution].iter().enumerate() {
        let (product, weight, gives_back);
        (product, weight, gives_back, place) = match *event {
            Event::SurfaceHit(hit) => (&mut media, hit.transmittance, None, hit.object),
            Event::Boundary(hit) => (&mut media, hit.transmittance, None, hit.object),
            Event::MediumHit(hit) => (&mut media, hit.transmittance, None, None),
            Event::Roulette(won) => {
                (&mut roulette, won.survival.map(|p| Rgb::ONE / p), None, place)
            }
            Event::Scatter(scatter) => {
                light.object = place;
                light.cause = match (scatter.lobe, light.cause) {
                    (Lobe::Specular, FactorKind::LightSeen) => FactorKind::LightSeen,
                    (Lobe::Specular, _) => FactorKind::LightAfterSpecular,
                    _ => FactorKind::LightMet,
                };
                (&mut scatters, scatter.weight, scatter.eta, place)
            }
            Event::Bounce(bounce) => {
                throughput = bounce.throughput.unwrap_or(throughput);
                continue;
            }
            _ => continue,
        };
        throughput *= weight.unwrap_or(Rgb::ONE);
        let eta = gives_back.unwrap_or(1.0);
        product.multiply(weight.map(|weight| weight * eta * eta), index, place);
    }

    if vertex::via(path, contribution, found) == Via::LightSample {
        let pdf = found.light_pdf.or_else(|| vertex::shadow_ray(path, contribution)?.light_pdf);
        (light.cause, light.object) = (FactorKind::LightSample(pdf), place);
    }
    let arriving = found.radiance.unwrap_or_default() / throughput;
    light.value = largest(Rgb::select(throughput.cmpeq(Rgb::ZERO), Rgb::ZERO, arriving));

    let weights = [scatters.factor, roulette.factor, media.factor].into_iter();
    let heavy = weights.filter(|weight| weight.value > 1.001 || weight.value.is_nan());
    // The last of equals wins, so a NaN weight is named before the NaN light that it caused.
    [light].into_iter().chain(heavy).max_by(|a, b| a.value.total_cmp(&b.value)).unwrap_or(light)
}
