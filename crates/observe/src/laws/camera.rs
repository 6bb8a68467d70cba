//! The camera's rays spread over their pixels, which are square.

use glam::{DMat3, Vec3};
use pathscope_events::DVec3;

use super::breach::Breach;
use super::node::Node;
use super::statistics::{FEWEST, share};
use super::survey::Survey;
use super::vertex::Place;
use crate::causes::{NO_JITTER, NOT_SQUARE};
use crate::numbers::short;

pub(crate) fn judge(survey: &Survey<'_>) -> Vec<Breach> {
    let cameras = survey.nodes.iter().filter(|node| node.place == Place::Camera);
    let rays: Vec<_> = cameras.filter_map(|&it| Some((it, it.scatter()?.direction?))).collect();
    let evidence = || rays.iter().map(|(node, _)| node.arrival());
    if is_without_jitter(&rays) {
        let symptom = "The samples of a pixel all have the same ray, so edges are jagged.";
        let why = NO_JITTER.because("the position in the pixel is not jittered for each sample");
        return vec![Breach::new(None, evidence(), symptom, why)];
    }
    let Some((aspect, narrowest)) = pixel_shape(&rays) else { return Vec::new() };
    let (symptom, why) = if aspect.ln().abs() > 0.05 {
        let symptom =
            format!("A pixel covers {} times as much of the scene across as down.", short(aspect));
        (
            symptom,
            NOT_SQUARE.because("the aspect ratio is not the frame's, as after an integer division"),
        )
    } else if narrowest < 0.01 {
        let why = NO_JITTER.because("one number jitters both axes, or only one axis is jittered");
        ("The samples of a pixel all lie on one line.".into(), why)
    } else {
        return Vec::new();
    };
    vec![Breach::new(None, evidence(), symptom, why)]
}

fn is_without_jitter(rays: &[(Node<'_>, Vec3)]) -> bool {
    let siblings: Vec<_> =
        rays.windows(2).filter(|it| it[0].0.arrival().pixel == it[1].0.arrival().pixel).collect();
    let is_same =
        |it: &&[(Node<'_>, Vec3)]| it[0].1 == it[1].1 && it[0].0.position == it[1].0.position;
    siblings.len() >= FEWEST && share(&siblings, is_same) > 0.99
}

/// Fits a plane of pixels to the directions, by least squares. Other projections fit none.
/// Gives a pixel's width over its height, and about the variance of its samples in their narrowest
/// direction over that in their widest.
fn pixel_shape(rays: &[(Node<'_>, Vec3)]) -> Option<(f64, f64)> {
    let axis = rays.iter().map(|it| it.1.as_dvec3()).sum::<DVec3>().try_normalize()?;
    let points = || {
        rays.iter().map(|(node, direction)| {
            let (pixel, direction) = (node.arrival().pixel, direction.as_dvec3());
            (DVec3::new(pixel.x.into(), pixel.y.into(), 1.0), direction / direction.dot(axis))
        })
    };
    let outer = |a: DVec3, b: DVec3| DMat3::from_cols(a * b.x, a * b.y, a * b.z);
    let normal_matrix: DMat3 = points().map(|(pixel, _)| outer(pixel, pixel)).sum();
    let fit =
        points().map(|(pixel, point)| outer(point, pixel)).sum::<DMat3>() * normal_matrix.inverse();
    let (right, down) = (fit.x_axis.normalize(), fit.y_axis.normalize());
    let offsets =
        points().map(|(pixel, point)| point - fit * pixel).map(|it| (it.dot(right), it.dot(down)));
    let [xx, yy, xy] = (offsets.map(|(x, y)| DVec3::new(x * x, y * y, x * y)).sum::<DVec3>()
        / rays.len() as f64)
        .to_array();
    let (width, height, spread) = (fit.x_axis.length(), fit.y_axis.length(), (xx + yy).sqrt());
    let narrowest =
        if spread > 0.1 * width { (xx * yy - xy * xy) / (xx + yy).powi(2) } else { 1.0 };
    (rays.len() >= 1000 && spread < width.max(height)).then_some((width / height, narrowest))
}
