//! Curves that fit any radiance into 8 bits.

use glam::{DVec3, dvec3};
use pathscope_metrics::srgb_byte;
use serde_derive::{Deserialize, Serialize};

/// How light that is brighter than white is shown in PNG and JPEG.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ToneMap {
    /// It is clipped, and all else is plain sRGB.
    #[default]
    None,
    /// Troy Sobotka's AgX: like film, with bright colours fading to white.
    Agx,
    /// Khronos PBR Neutral: a material's base colour shows as it was authored.
    Neutral,
}

impl ToneMap {
    /// Each with its name.
    pub const ALL: [(&str, Self); 4] = [
        ("none", Self::None),
        ("agx", Self::Agx),
        ("neutral", Self::Neutral),
        ("pbr-neutral", Self::Neutral),
    ];

    pub(crate) fn encode(self, linear: DVec3) -> [u8; 3] {
        let finite = || linear.map(|it| if it > 0.0 { it.min(1e30) } else { 0.0 });
        match self {
            Self::None => linear.to_array().map(srgb_byte),
            Self::Agx => agx(finite()).to_array().map(|it| (255.0 * it).round() as u8),
            Self::Neutral => neutral(finite()).to_array().map(srgb_byte),
        }
    }
}

/// It gives values that are already encoded for a display.
fn agx(linear: DVec3) -> DVec3 {
    /// The stops below and above middle grey that it shows.
    const STOPS: [f64; 2] = [10.0, 6.5];
    /// Each primary keeps 80% of itself, and gives this much to all channels.
    const SHARED: DVec3 = dvec3(0.0424011, 0.0784365, 0.0791624);
    let curve = |value: f64| {
        let from_grey = (value / 0.18).log2().clamp(-STOPS[0], STOPS[1]) / (STOPS[0] + STOPS[1]);
        // The toe and the shoulder leave grey with a slope of 2, and end at 0 and 1.
        let (power, bend) = if from_grey < 0.0 { (3.0, 59.507875) } else { (3.25, 69.862789) };
        0.5 + 2.0 * from_grey / (1.0 + bend * from_grey.abs().powf(power)).powf(power.recip())
    };
    let shown = (0.8 * linear + SHARED.dot(linear)).map(curve);
    (shown - SHARED.dot(shown)) / 0.8
}

fn neutral(linear: DVec3) -> DVec3 {
    /// The reflectance of a dielectric head-on, which would else wash its colour out.
    const FRESNEL: f64 = 0.04;
    const KNEE: f64 = 0.8 - FRESNEL;
    const DESATURATION: f64 = 0.15;
    let least = linear.min_element().min(2.0 * FRESNEL);
    let color = linear - (least - least * least / (4.0 * FRESNEL));
    let peak = color.max_element();
    if peak <= KNEE {
        return color;
    }
    let shown = 1.0 - (1.0 - KNEE).powi(2) / (peak + 1.0 - 2.0 * KNEE);
    DVec3::splat(shown).lerp(color * shown / peak, 1.0 / (DESATURATION * (peak - shown) + 1.0))
}
