//! Finds the curve that turns light into the values of a picture.

use crate::laws::median;

/// From light to a stored value, before any clamp.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    /// The light to the power of 1 over this.
    Gamma(f32),
    /// That of IEC 61966-2-1.
    Srgb,
    /// That of ITU-R BT.709.
    Rec709,
    /// A common mistake.
    SrgbTwice,
    /// A common tone curve, and then the gamma 2.2 or, with `true`, sRGB.
    Toned(ToneCurve, bool),
}

/// What brings any light into the range of a display.
#[derive(Clone, Copy, PartialEq)]
pub enum ToneCurve {
    /// x / (1 + x).
    Reinhard,
    /// Narkowicz's fit of ACES.
    Aces,
    /// 1 - exp(-x).
    Exponential,
}

fn srgb(light: f32) -> f32 {
    if light <= 0.003_130_8 { 12.92 * light } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}

impl Encoding {
    /// The value that is stored for this light.
    pub fn encode(self, light: f32) -> f32 {
        let x = light.max(0.0);
        match self {
            Self::Gamma(gamma) => x.powf(1.0 / gamma),
            Self::Srgb => srgb(x),
            Self::Rec709 if x < 0.018 => 4.5 * x,
            Self::Rec709 => 1.099 * x.powf(0.45) - 0.099,
            Self::SrgbTwice => srgb(srgb(x)),
            Self::Toned(curve, is_srgb) => {
                let toned = match curve {
                    ToneCurve::Reinhard => x / (1.0 + x),
                    ToneCurve::Aces => x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14),
                    ToneCurve::Exponential => 1.0 - (-x).exp(),
                };
                if is_srgb { Self::Srgb } else { Self::Gamma(2.2) }.encode(toned)
            }
        }
    }

    fn decode(self, value: f32) -> Option<f32> {
        match self {
            Self::Gamma(gamma) => Some(value.powf(gamma)),
            Self::Srgb => Some(((value + 0.055) / 1.055).powf(2.4)),
            _ => None,
        }
    }
}

/// An encoding of the light times a scale, and the share of a picture's values that it explains.
pub(super) struct Fit {
    pub encoding: Encoding,
    pub scale: f32,
    pub agreement: f32,
    step: f32,
}

impl Fit {
    /// The best for pairs of light and saved values that are a step apart. Of nearly equal ones it
    /// is the plainest. There is none if the picture has too few mid-tones to tell.
    pub fn best(pairs: &[(f32, f32)], step: f32) -> Option<Self> {
        let is_mid_tone =
            |(light, saved): &(f32, f32)| *light > 0.0 && (0.06..0.95).contains(saved);
        let mid_tones: Vec<_> = pairs.iter().copied().filter(is_mid_tone).collect();
        let is_telling = |(light, saved): &&(f32, f32)| {
            *light > 0.0 && *light < 1.0 || *light <= 0.0 && *saved > 0.0
        };
        let telling: Vec<_> = pairs.iter().filter(is_telling).collect();
        let gamma = median(mid_tones.iter().map(|(light, saved)| light.ln() / saved.ln()))
            .filter(|_| mid_tones.len() >= 12)?;

        let plain = [1.0, 2.0, 2.2, 2.4, 1.0 / 0.6]
            .map(Encoding::Gamma)
            .into_iter()
            .chain([Encoding::Srgb, Encoding::Rec709]);
        let curves = [ToneCurve::Reinhard, ToneCurve::Aces, ToneCurve::Exponential];
        let toned =
            curves.into_iter().flat_map(|it| [false, true].map(|srgb| Encoding::Toned(it, srgb)));
        let wrong = [4.0, 4.4, 4.84, 0.5, 1.0 / 2.2, gamma]
            .map(Encoding::Gamma)
            .into_iter()
            .chain([Encoding::SrgbTwice]);
        let scaled = plain.clone().filter_map(|encoding| {
            let scales = mid_tones
                .iter()
                .filter_map(|(light, saved)| Some(encoding.decode(saved + step / 4.0)? / light));
            Some((encoding, median(scales).filter(|scale| (scale - 1.0).abs() > 0.02)?))
        });
        let fit = |(encoding, scale)| {
            let fit = Self { encoding, scale, agreement: 0.0, step };
            let explained = telling.iter().filter(|pair| fit.explains(***pair)).count();
            Self { agreement: explained as f32 / telling.len() as f32, ..fit }
        };
        let fits =
            plain.chain(toned).chain(wrong).map(|encoding| (encoding, 1.0)).chain(scaled).map(fit);
        fits.reduce(
            |best, other| if other.agreement > best.agreement + 0.05 { other } else { best },
        )
    }

    /// Renderers round or cut off, and scale by 255 or by 256.
    pub fn explains(&self, (light, saved): (f32, f32)) -> bool {
        let encoded = self.encoding.encode(self.scale * light);
        let due = if self.step > 0.0 || saved == 1.0 { encoded.min(1.0) } else { encoded };
        (saved - due).abs() <= (1.1 * self.step).max(0.004 * due + 1e-5)
    }
}
