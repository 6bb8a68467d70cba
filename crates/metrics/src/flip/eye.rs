//! The spatial half of FLIP: the eye's blur, and its detectors of edges and points.

use std::f64::consts::PI;

use super::color;
use crate::Plane;
use crate::convolve::{Kernel, weighted_sum};

/// The contrast sensitivity of each opponent channel, as Gaussians in frequency: height and width.
const ACHROMATIC: (f64, f64) = (1.0, 0.0047);
const RED_GREEN: (f64, f64) = (1.0, 0.0053);
const YELLOW_BLUE: [(f64, f64); 2] = [(34.1, 0.04), (13.5, 0.025)];
/// The width of the eye's edge detector, in degrees.
const FEATURE_WIDTH: f64 = 0.082;

/// A picture in the three opponent channels.
pub(super) struct Opponents([Plane; 3]);

impl Opponents {
    /// `display` turns a linear value into what the screen emits.
    pub fn new(width: usize, pixels: &[[f32; 3]], display: impl Fn(f32) -> f32) -> Self {
        let mut shown = pixels.to_vec();
        shown.as_flattened_mut().iter_mut().for_each(|value| *value = display(*value));
        let channel = |index: usize| Plane::of(width, &shown, |rgb| color::opponents(rgb)[index]);
        Self([channel(0), channel(1), channel(2)])
    }
}

/// What the eye makes of one row of a picture.
struct Seen {
    colors: [Vec<f32>; 3],
    edges: Vec<f32>,
    points: Vec<f32>,
}

/// The filters for one viewing distance. Each is separable, or a sum of two that are.
pub(super) struct Eye {
    achromatic: Kernel,
    red_green: Kernel,
    /// Each with its share.
    yellow_blue: [(f32, Kernel); 2],
    bell: Kernel,
    slope: Kernel,
    curvature: Kernel,
}

impl Eye {
    pub fn new(pixels_per_degree: f64) -> Self {
        let scale = if pixels_per_degree > 1.0 { pixels_per_degree.min(1000.0) } else { 1.0 };
        let radius = (3.0 * (YELLOW_BLUE[0].1 / (2.0 * PI * PI)).sqrt() * scale).ceil() as usize;
        let falloff = |width: f64| move |x: f64| (-(PI * x / scale).powi(2) / width).exp();
        let blur = |(_, width): (f64, f64)| Kernel::smoothing(radius, falloff(width));
        let volume = |(height, width): (f64, f64)| {
            let line: f64 =
                (0..=2 * radius).map(|x| falloff(width)(x as f64 - radius as f64)).sum();
            height * (PI / width).sqrt() * line * line
        };
        let total: f64 = YELLOW_BLUE.map(volume).iter().sum();

        let sigma = 0.5 * FEATURE_WIDTH * scale;
        let reach = (3.0 * sigma).ceil() as usize;
        let bell = |x: f64| (-0.5 * (x / sigma).powi(2)).exp();
        Self {
            achromatic: blur(ACHROMATIC),
            red_green: blur(RED_GREEN),
            yellow_blue: YELLOW_BLUE.map(|term| ((volume(term) / total) as f32, blur(term))),
            bell: Kernel::smoothing(reach, bell),
            slope: Kernel::balanced(reach, |x| -x * bell(x)),
            curvature: Kernel::balanced(reach, |x| ((x / sigma).powi(2) - 1.0) * bell(x)),
        }
    }

    /// The difference in colour, made larger where edges or points differ.
    pub fn errors(&self, reference: &Opponents, test: &Opponents) -> Plane {
        Plane::from_rows(reference.0[0].size(), |y, row| {
            let (expected, found) = (self.see(reference, y), self.see(test, y));
            for (out, (a, b)) in row.iter_mut().zip(expected.colors().zip(found.colors())) {
                *out = color::distance(color::perceived(a), color::perceived(b));
            }
            for (x, out) in row.iter_mut().enumerate().filter(|(_, distance)| **distance > 0.0) {
                let edges = (expected.edges[x] - found.edges[x]).abs();
                let points = (expected.points[x] - found.points[x]).abs();
                let features = (edges.max(points) * std::f32::consts::FRAC_1_SQRT_2).sqrt();
                *out = color::error(*out).powf(1.0 - features);
            }
        })
    }

    fn see(&self, Opponents([luminance, red_green, yellow_blue]): &Opponents, y: usize) -> Seen {
        let blur = |plane, kernel| across(&down(plane, y, kernel), kernel);
        let [(wide_share, wide), (narrow_share, narrow)] = &self.yellow_blue;
        let (wide, narrow) = (blur(yellow_blue, wide), blur(yellow_blue, narrow));
        let mixed = wide.iter().zip(narrow).map(|(a, b)| wide_share * a + narrow_share * b);

        let smooth = down(luminance, y, &self.bell);
        let strength = |detector| {
            let along_y = across(&down(luminance, y, detector), &self.bell);
            let both = across(&smooth, detector).into_iter().zip(along_y);
            both.map(|(x, y)| (x * x + y * y).sqrt()).collect()
        };
        Seen {
            colors: [
                blur(luminance, &self.achromatic),
                blur(red_green, &self.red_green),
                mixed.collect(),
            ],
            edges: strength(&self.slope),
            points: strength(&self.curvature),
        }
    }
}

impl Seen {
    fn colors(&self) -> impl Iterator<Item = [f32; 3]> {
        let [first, second, third] = &self.colors;
        first.iter().zip(second).zip(third).map(|((&a, &b), &c)| [a, b, c])
    }
}

/// Filters the columns at one row. The result repeats its ends outwards, by the kernel's radius.
fn down(plane: &Plane, y: usize, kernel: &Kernel) -> Vec<f32> {
    let ([width, height], margin) = (plane.size(), kernel.radius());
    let mut row = vec![0.0; width + 2 * margin];
    let terms = kernel.around(y, height).map(|(weight, y)| (weight, plane.row(y)));
    weighted_sum(&mut row[margin..margin + width], terms);
    let (first, last) = (row[margin], row[margin + width - 1]);
    row[..margin].fill(first);
    row[margin + width..].fill(last);
    row
}

/// Filters a row that has margins of the kernel's radius.
fn across(row: &[f32], kernel: &Kernel) -> Vec<f32> {
    let mut out = vec![0.0; row.len() - 2 * kernel.radius()];
    weighted_sum(&mut out, kernel.taps().map(|(weight, tap)| (weight, &row[tap..])));
    out
}
