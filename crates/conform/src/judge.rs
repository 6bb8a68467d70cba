//! Applies a test's measure to its picture, and says what it found.

use glam::IVec2;
use pathscope_observe::causes::{NEGATIVE, NOT_FINITE, RANDOM_UNKNOWN};

use crate::evidence::Evidence;
use crate::measure::means::{BLACK, Deviation};
use crate::measure::{Failure, Verdict, edges, markers, noise, strays};
use crate::picture::pixels;
use crate::scene::Material;
use crate::test::{Measure, Test};

/// A picture whose noise could hide an error of this share proves nothing.
const TOO_NOISY: f64 = 0.25;
/// The first test whose picture shows whether the renderer samples lamps.
const FIRST_SMALL_LAMPS: [&str; 2] = ["small-lamp-triangles", "small-lamp-spheres"];

pub(crate) fn judge(test: &Test, it: &mut Evidence<'_>) -> Verdict {
    let (got, due) = (it.got, &it.answer.whole());
    numbers(it).and_then(|| match test.measure {
        Measure::Means | Measure::Curve => {
            strays::dead_pixels(got, due, &it.regions).and_then(|| means(test, it))
        }
        Measure::FlatColors => {
            means(test, it).and_then(|| strays::wrong_pixels(got, due, &it.regions))
        }
        Measure::ShadowRays => shadow_rays(test, it),
        Measure::Total => match got.light.sum().element_sum() / due.sum().element_sum() {
            ratio if (ratio - 1.0).abs() <= test.tolerance => Verdict::Passed,
            ratio => Verdict::failed(brightness(test.subject, ratio), None),
        },
        Measure::Markers(slack) => markers::judge(&got.light, due, slack),
        Measure::Edges => match edges::judge(&got.light, due) {
            Verdict::Failed(Failure { fact, why: Some(_) }) if it.passes("noise-falls-sky") == Some(false) || it.passes("noise-sky") == Some(false) => {
                Verdict::failed(fact, RANDOM_UNKNOWN.because("the noise of a diffuse wall is wrong too, so the jitter's random numbers repeat"))
            }
            verdict => verdict,
        },
        Measure::IndependentNoise => of_random_numbers(test, it, noise::is_independent(got)),
        Measure::LessNoiseThan(name) => match (it.control)(name) {
            Some(few) => of_random_numbers(test, it, noise::falls(&few.got, got)),
            None => Verdict::Undecided(format!("It needs the picture of {name} too.")),
        },
    })
}

/// A bug in light sampling also makes patterns, or takes the noise away.
fn of_random_numbers(test: &Test, it: &Evidence<'_>, verdict: Verdict) -> Verdict {
    let is_of_lamp = matches!(verdict, Verdict::Failed(_)) && test.scene.sky.is_none();
    if is_of_lamp && (it.ratio() - 1.0).abs() > 0.02 && it.passes("noise-falls-sky") == Some(true) {
        return Verdict::Undecided("The lamp's light is wrong, so its noise says nothing.".into());
    }
    verdict
}

fn numbers(it: &Evidence<'_>) -> Verdict {
    let spoiled = pixels().zip(&it.saved.pixels).filter(|(_, value)| !value.is_finite());
    if let Some((IVec2 { x, y }, _)) = spoiled.clone().next() {
        return Verdict::failed(
            format!("{} pixels, such as {x},{y}, are NaN or infinite.", spoiled.count()),
            NOT_FINITE.because("a division by zero, the root of a negative number, or a zero vector that is normalised, in what this test adds"),
        );
    }
    // A filter's negative lobes make single pixels negative, but no wider part.
    let blurred = it.got.light.blurred(2).blurred(2);
    let brightest = blurred.0.iter().fold(0.0, |most, it| it.max_element().max(most));
    match pixels().find(|it| blurred[*it].min_element() < -BLACK - 0.1 * brightest) {
        Some(IVec2 { x, y }) => Verdict::failed(
            format!("The light around pixel {x},{y} is negative."),
            NEGATIVE.because("a cosine is not held to zero, or has the wrong sign"),
        ),
        None => Verdict::Passed,
    }
}

fn means(test: &Test, it: &Evidence<'_>) -> Verdict {
    let comparison = it.compare(&it.answer.whole());
    let Some(deviation) = comparison.deviation else {
        return match comparison.resolution < TOO_NOISY {
            true => Verdict::Passed,
            false => Verdict::Undecided("The picture is too noisy to tell.".into()),
        };
    };
    let has_glass = it.scene.has(|it| matches!(it, Material::Glass(_)));
    let is_allowed = it.answer.with_any_depth().skip(1).any(|due| it.fits(&due))
        || has_glass && it.fits_scene(it.scene);
    if is_allowed {
        return Verdict::Passed;
    }
    let subject = test.subject;
    Verdict::failed(
        match it.factor() {
            _ if it.is_black() => format!("{subject} is black."),
            Some(_) if it.got.clipped_share() > 0.5 => {
                format!("{subject} is white, and far too bright.")
            }
            Some(factor) => brightness(subject, factor),
            None => in_places(subject, deviation),
        },
        None,
    )
}

fn shadow_rays(test: &Test, it: &mut Evidence<'_>) -> Verdict {
    let has_hits;
    (it.regions, has_hits) = strays::without_lamp_hits(it.got, &it.regions);
    let finds_by_chance = |name: &&str| {
        (it.control)(name).is_some_and(|it| matches!(it.verdict, Verdict::Undecided(_)))
    };
    let mut earlier = FIRST_SMALL_LAMPS.iter().take_while(|name| **name != test.name);
    let has_no_shadow_rays = (0..3).any(|channel| has_hits[channel] && it.lacks_channel(channel))
        || it.regions.0.iter().flatten().count() < 200
        || (0..3).any(|channel| it.lacks_channel(channel)) && earlier.any(finds_by_chance);
    if has_no_shadow_rays {
        return Verdict::Undecided(
            "The renderer finds this lamp by chance, and casts no shadow rays to test.".into(),
        );
    }
    means(test, it)
}

fn brightness(subject: &str, factor: f64) -> String {
    match factor > 1.0 {
        true => format!("{subject} is {factor:.2} times too bright."),
        false => format!("{subject} has {factor:.2} times the light that it should."),
    }
}

fn in_places(subject: &str, it: Deviation) -> String {
    let Deviation { pixel: IVec2 { x, y }, found, due, .. } = it;
    let ratio =
        if due > BLACK { format!(", a ratio of {:.2}", found / due) } else { String::new() };
    let channel = ["red", "green", "blue"][it.channel];
    format!(
        "{subject} is wrong: around pixel {x},{y}, {channel} is {found:.3} where {due:.3} is right{ratio}."
    )
}
