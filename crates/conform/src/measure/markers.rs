//! Finds a red, a green and a blue marker, and from their places how the view differs.

use glam::{DAffine2, DMat2, DVec2, dvec2};
use pathscope_observe::Why;
use pathscope_observe::causes::{CAMERA_AXES, CAMERA_FOV, FILM_LAYOUT, NOT_SQUARE, OFF_CENTRE};

use super::verdict::Verdict;
use crate::picture::{HEIGHT, Picture, WIDTH, pixels};

const NAMES: [&str; 3] = ["red", "green", "blue"];
const MIDDLE: DVec2 = dvec2((WIDTH - 1) as f64 / 2.0, (HEIGHT - 1) as f64 / 2.0);

/// From the middle of the frame. No filter moves them.
fn centroids(picture: &Picture) -> [DVec2; 3] {
    [0, 1, 2].map(|channel| {
        let moments = pixels().map(|it| (it.as_dvec2() - MIDDLE) * picture[it][channel]);
        moments.sum::<DVec2>() / picture.sum()[channel]
    })
}

/// `slack` is in pixels, along each axis.
pub(crate) fn judge(got: &Picture, due: &Picture, slack: f64) -> Verdict {
    let (found, right, sizes) = (centroids(got), centroids(due), got.sum() / due.sum());
    if let Some(lost) = (0..3).find(|it| sizes[*it] < 0.01) {
        return Verdict::failed(format!("The {} marker is not in the picture.", NAMES[lost]), None);
    }
    let gap = |marker: &usize| (found[*marker] - right[*marker]).abs().max_element();
    let worst = (0..3).max_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or_default();
    if gap(&worst) <= slack {
        return (0..3).find(|it| (sizes[*it] - 1.0).abs() > 0.3).map_or(Verdict::Passed, |it| {
            let fact = format!(
                "The {} marker is {:.2} times as large as it should be.",
                NAMES[it], sizes[it]
            );
            Verdict::failed(fact, None)
        });
    }
    let frame = |[a, b, c]: [DVec2; 3]| DAffine2::from_cols(b - a, c - a, a);
    let warp = frame(found) * frame(right).inverse();
    if explains(warp, got, due) {
        let (fact, why) = describe(warp);
        return Verdict::failed(fact, why);
    }
    let [found, right] = [found, right].map(|it| it[worst] + MIDDLE);
    let is_scrambled = (sizes - 1.0).abs().max_element() < 0.1 && spread(got) > 2.0 * spread(due);
    Verdict::failed(
        format!(
            "The {} marker is at {:.1},{:.1}, and not at {:.1},{:.1}.",
            NAMES[worst], found.x, found.y, right.x, right.y
        ),
        is_scrambled.then_some(FILM_LAYOUT.because("a pixel's index is not row x width + column")),
    )
}

/// The mean distance of the light from its marker's centroid.
fn spread(picture: &Picture) -> f64 {
    let centres = centroids(picture).map(|it| it + MIDDLE);
    let moment = |it: glam::IVec2| {
        picture[it].dot(centres.map(|centre| centre.distance(it.as_dvec2())).into())
    };
    pixels().map(moment).sum::<f64>() / picture.sum().element_sum()
}

/// Whether the markers also have the outlines that the warp gives them.
fn explains(warp: DAffine2, got: &Picture, due: &Picture) -> bool {
    let (back, half) =
        (warp.inverse(), due.0.iter().fold(0.0, |most, it| it.max_element().max(most)) / 2.0);
    let (mut both, mut either) = (0, 0);
    for pixel in pixels() {
        let source = (back.transform_point2(pixel.as_dvec2() - MIDDLE) + MIDDLE).round().as_ivec2();
        let [found, due] = [Some(&got[pixel]), due.get(source)]
            .map(|it| it.map_or(0, |it| it.cmpgt(glam::DVec3::splat(half)).bitmask()));
        (both, either) = (both + (found & due).count_ones(), either + (found | due).count_ones());
    }
    back.is_finite() && 10 * both > 6 * either
}

fn describe(warp: DAffine2) -> (String, Why) {
    let (matrix, DVec2 { x: right, y: down }) = (warp.matrix2, warp.translation);
    let (wide, high) = (matrix.x_axis.length(), matrix.y_axis.length());
    let turn = DMat2::from_cols(matrix.x_axis / wide, matrix.y_axis / high);
    let is = |x: f64, y: f64| turn.abs_diff_eq(DMat2::from_diagonal(dvec2(x, y)), 0.05);
    let is_one = |value: f64| (value - 1.0).abs() < 0.012;
    if is(1.0, -1.0) {
        (
            "The picture is upside down.".into(),
            FILM_LAYOUT.because("row 0 must be the top, but PFM stores its bottom row first"),
        )
    } else if is(-1.0, 1.0) {
        (
            "Left and right are swapped.".into(),
            CAMERA_AXES.because("the picture's right must be forward x up"),
        )
    } else if !is(1.0, 1.0) {
        let degrees = DVec2::X.angle_to(turn.x_axis).to_degrees().abs();
        (
            format!("The picture is turned or sheared, by about {degrees:.0} degrees."),
            CAMERA_AXES.because("the camera's axes are swapped, reversed or not at right angles"),
        )
    } else if !is_one((wide / high).sqrt().sqrt()) {
        (format!("Things are {wide:.2} times as wide and {high:.2} times as high as they should be."), NOT_SQUARE.because("the aspect ratio is left out or inverted, or one of the camera's axes is not of unit length"))
    } else if !is_one(high) {
        (format!("Things are {high:.3} times as large as they should be."), CAMERA_FOV.because("the film's half height must be tan(fov / 2), of the vertical angle in radians, and x runs over the width, not the width - 1"))
    } else {
        (
            format!("The picture is shifted by {right:.2} pixels to the right and {down:.2} down."),
            OFF_CENTRE.because("a pixel's samples must lie around x + 0.5, y + 0.5"),
        )
    }
}
