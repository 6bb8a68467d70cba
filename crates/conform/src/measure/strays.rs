//! Single pixels that are far off, which no mean shows.

use glam::{DVec3, IVec2};
use pathscope_observe::causes::{INTERSECTION_UNKNOWN, NOT_FINITE};

use super::verdict::Verdict;
use crate::answer::Regions;
use crate::picture::{Picture, around, median, pixels};
use crate::transfer::Decoded;

const FEWEST: usize = 3;

/// In a picture of whole numbers, a NaN is a black pixel among right ones.
pub(crate) fn dead_pixels(got: &Decoded, due: &Picture, regions: &Regions) -> Verdict {
    let is_lit =
        |it: &IVec2| regions.get(*it).is_some_and(Option::is_some) && due[*it].max_element() > 0.05;
    let is_black = |it: &IVec2| got.light[*it] == DVec3::ZERO;
    let error = |it: IVec2| (got.light[it].element_sum() / due[it].element_sum() - 1.0).abs();
    // With more noise, a pixel can be black by chance.
    let is_calm = median(pixels().filter(is_lit).filter(|it| !is_black(it)).map(error)) < 0.1;
    // The edge of a black area has more wrong neighbours.
    let is_right = |it: &IVec2| due.get(*it).is_some() && error(*it) < 0.15;
    let is_alone = |it: &IVec2| around(*it).filter(is_right).count() >= 19;
    let dead: Vec<_> = pixels().filter(is_lit).filter(is_black).filter(is_alone).collect();
    if !is_calm || dead.len() < FEWEST {
        return Verdict::Passed;
    }
    let IVec2 { x, y } = dead[0];
    Verdict::failed(
        format!("{} pixels, such as {x},{y}, are black among right ones.", dead.len()),
        NOT_FINITE.because("a sample is NaN, which spoils its pixel's sum and is saved as black"),
    )
}

/// For pictures of flat colours, where a pixel that is far off shows another object.
pub(crate) fn wrong_pixels(got: &Decoded, due: &Picture, regions: &Regions) -> Verdict {
    let inside = || pixels().filter(|pixel| regions[*pixel].is_some());
    let error = |it: IVec2| ((got.light[it] - due[it]).abs() - got.slack[it]).max_element();
    let noise = median(inside().filter(|it| due[*it] != DVec3::ZERO).map(error));
    let wrong: Vec<_> = inside().filter(|it| error(*it) > 0.15 + 12.0 * noise).collect();
    match wrong[..] {
        [IVec2 { x, y }, ..] if wrong.len() >= FEWEST => Verdict::failed(
            format!(
                "{} pixels, such as {x},{y}, show something else than they should.",
                wrong.len()
            ),
            INTERSECTION_UNKNOWN.because("a few rays miss a shape, as at the seam of two triangles or the side of a bounding box"),
        ),
        _ => Verdict::Passed,
    }
}

/// The regions without the pixels in which a scatter ran into a small lamp, and in which channels
/// any did. What is left is the light of shadow rays.
pub(crate) fn without_lamp_hits(got: &Decoded, regions: &Regions) -> (Regions, [bool; 3]) {
    const HIT: f64 = 0.97;
    let hits: Vec<_> = pixels().filter(|it| got.light[*it].max_element() > HIT).collect();
    let channels = [0, 1, 2].map(|channel| hits.iter().any(|it| got.light[*it][channel] > HIT));
    // Hits are rare, so it is rather the whole picture that is too bright.
    if hits.len() > regions.0.len() * 2 / 5 {
        return (regions.clone(), channels);
    }
    let is_near_hit =
        |it| around(it).any(|it| got.light.get(it).is_some_and(|it| it.max_element() > HIT));
    (Regions::from_fn(|pixel| regions[pixel].filter(|_| !is_near_hit(pixel))), channels)
}
