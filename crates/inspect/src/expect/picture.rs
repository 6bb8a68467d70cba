//! Holds the rendered picture to limits on its frame metrics.

use pathscope_events::Pixel;
use pathscope_import::expectation::{Expectation, FrameLimit, FrameMetric};
use pathscope_metrics::{Exposure, Frame, Rect};

use pathscope_observe::{Finding, Percent, Severity, Why, causes};
use pathscope_render::Film;

use super::finding::{finding, needs_whole_frame};
use crate::scene_detector::CheckedScene;
use crate::subjects::Subjects;

/// The breach of a limit, if there is one, or else why it cannot be judged.
pub(super) fn judge(
    expectation: &Expectation,
    limit: &FrameLimit,
    scene: &CheckedScene<'_>,
    film: Option<&Film>,
) -> Result<Option<Finding>, String> {
    let &FrameLimit { metric, min, max, region, threshold } = limit;
    if min <= 0.0 && max >= 1.0 {
        return Err(format!(
            "{} cannot fail, since every share is from 0 to 1",
            expectation.location
        ));
    }
    let size = [scene.settings.width, scene.settings.height].map(|side| side as usize);
    let rect = Rect::from_fractions(region, size)
        .map_err(|error| format!("{}: {error}", expectation.location))?;
    let frame =
        film.and_then(|film| part(film, rect)).ok_or_else(|| needs_whole_frame(expectation))?;
    let threshold = threshold.unwrap_or(Exposure::THRESHOLD);
    let exposure = Exposure::of(&frame, threshold);

    let unlit =
        Why::guess("an object is unlit, black or seen from behind, or the camera looks past it");
    let (share, subject, cause) = match metric {
        FrameMetric::DeadBlack => (exposure.dead_black, "dead black fills", unlit),
        FrameMetric::Blob => (exposure.largest_blob, "the largest black blob fills", unlit),
        FrameMetric::Clipped => (
            exposure.clipped,
            "full white fills",
            causes::TOO_BRIGHT.because("a light is too strong or in plain view"),
        ),
        FrameMetric::NonFinite => (
            exposure.non_finite,
            "NaN or infinity fills",
            causes::NOT_FINITE.because("see the finding of invalid-number"),
        ),
    };
    let (side, bound, cause) = match share {
        _ if share > max => ("most", max, cause),
        _ if share < min => ("least", min, Why::guess("the lighting or the framing has changed")),
        _ => return Ok(None),
    };
    let area =
        if rect.size() == size { "the frame".into() } else { format!("the region {region:?}") };
    let (share, bound) = (Percent(share), Percent(bound));
    let mut what = format!("{subject} {share} of {area}, but should fill at {side} {bound}");

    let mut object = None;
    if let Some(blob) = exposure.blobs.first().filter(|_| cause == unlit) {
        let pixels = exposure.blob_pixels(&frame, threshold).swap_remove(0);
        let pixels: Vec<_> = pixels.iter().map(|[x, y]| [rect.x0 + x, rect.y0 + y]).collect();
        object = Subjects::new(scene.scene, scene.settings).under(&pixels).swap_remove(0).object;
        let name = object.as_ref().map_or("the background".into(), |name| format!("{name:?}"));
        what += &format!("; the largest blob, at {}, is mostly {name}", blob.bounds.within(rect));
    }
    Ok(Some(finding(expectation, Severity::Defect, object.as_deref(), &what, cause)))
}

/// `None` unless the render finished all of these pixels.
fn part(film: &Film, rect: Rect) -> Option<Frame> {
    let film = Some(film).filter(|film| !film.was_stopped())?;
    let value = |x, y| Some(film.pixel(Pixel::new(x as u32, y as u32))?.as_vec3().to_array());
    let pixels = (rect.y0..rect.y1).flat_map(|y| (rect.x0..rect.x1).map(move |x| value(x, y)));
    Frame::from_floats(rect.size()[0], pixels.collect::<Option<_>>()?).ok()
}
