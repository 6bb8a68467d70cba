//! FLIP's colour spaces, and its distance between two colours.

use std::sync::LazyLock;

type Color = [f32; 3];

/// From linear sRGB to XYZ over that of the D65 white, and back.
const TO_XYZ: [Color; 3] = [
    [0.433_913_7, 0.376_242_3, 0.189_844],
    [0.212_649_4, 0.715_183, 0.072_167_6],
    [0.017_753_5, 0.109_465_6, 0.872_780_9],
];
const TO_RGB: [Color; 3] = inverse(TO_XYZ);

/// Distances up to this share of the largest take up so much of the range of errors.
const KNEE: (f32, f32) = (0.4, 0.95);

/// The distance of pure green from pure blue.
static LARGEST: LazyLock<f32> =
    LazyLock::new(|| compress(distance(hunt_lab([0.0, 1.0, 0.0]), hunt_lab([0.0, 0.0, 1.0]))));

const fn inverse([[a, b, c], [d, e, f], [g, h, i]]: [Color; 3]) -> [Color; 3] {
    let volume = a * (e * i - f * h) + b * (f * g - d * i) + c * (d * h - e * g);
    [
        [(e * i - f * h) / volume, (c * h - b * i) / volume, (b * f - c * e) / volume],
        [(f * g - d * i) / volume, (a * i - c * g) / volume, (c * d - a * f) / volume],
        [(d * h - e * g) / volume, (b * g - a * h) / volume, (a * e - b * d) / volume],
    ]
}

#[inline(always)]
fn transform([first, second, third]: [Color; 3], [a, b, c]: Color) -> Color {
    let dot = |row: Color| row[0] * a + row[1] * b + row[2] * c;
    [dot(first), dot(second), dot(third)]
}

/// Luminance, red against green, and yellow against blue. This is YCxCz without its scales, which
/// no linear filter notices.
#[inline(always)]
pub(super) fn opponents(rgb: Color) -> Color {
    let [x, y, z] = transform(TO_XYZ, rgb);
    [y, x - y, y - z]
}

/// A filtered opponent colour, brought into the screen's gamut and then into the uniform space.
#[inline(always)]
pub(super) fn perceived([y, red_green, yellow_blue]: Color) -> Color {
    let [red, green, blue] = transform(TO_RGB, [y + red_green, y, y - yellow_blue]);
    hunt_lab([red.clamp(0.0, 1.0), green.clamp(0.0, 1.0), blue.clamp(0.0, 1.0)])
}

/// L*a*b*, with the chroma of dark colours reduced for the Hunt effect.
#[inline(always)]
fn hunt_lab(rgb: Color) -> Color {
    const DELTA: f32 = 6.0 / 29.0;
    let curve = |t: f32| {
        let (root, line) = (cube_root(t), t / (3.0 * DELTA * DELTA) + 4.0 / 29.0);
        if t > DELTA * DELTA * DELTA { root } else { line }
    };
    let [x, y, z] = transform(TO_XYZ, rgb);
    let [x, y, z] = [curve(x), curve(y), curve(z)];
    let lightness = 116.0 * y - 16.0;
    [lightness, 5.0 * lightness * (x - y), 2.0 * lightness * (y - z)]
}

/// Right to the last bits from 0.008 to 1. Unlike the library's, it lets a loop use SIMD.
#[inline(always)]
fn cube_root(value: f32) -> f32 {
    let halley = |root: f32| {
        let cube = root * root * root;
        root * (cube + 2.0 * value) / (2.0 * cube + value)
    };
    let fourth_root = value.sqrt().sqrt();
    halley(halley(fourth_root * (0.55 + 0.45 * fourth_root)))
}

/// HyAB: city blocks in lightness, and a straight line in chroma.
#[inline(always)]
pub(super) fn distance(first: Color, second: Color) -> f32 {
    let (a, b) = (first[1] - second[1], first[2] - second[2]);
    (first[0] - second[0]).abs() + (a * a + b * b).sqrt()
}

fn compress(distance: f32) -> f32 {
    distance.powf(0.7)
}

/// A distance as an error from 0 to 1.
#[inline]
pub(super) fn error(distance: f32) -> f32 {
    let (share, (knee, height)) = (compress(distance) / *LARGEST, KNEE);
    if share < knee {
        share * (height / knee)
    } else {
        height + (share - knee) * ((1.0 - height) / (1.0 - knee))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_cube_root_is_right_where_it_is_used() {
        for value in (8..=1001).map(|step| step as f32 / 1000.0) {
            assert!((super::cube_root(value) / value.cbrt() - 1.0).abs() < 5e-7, "{value}");
        }
    }
}
