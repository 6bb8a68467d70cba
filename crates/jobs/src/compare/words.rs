//! A comparison in words, for the terminal, the report and JUnit alike.

use pathscope_metrics::{Change, Rect, Transform};
use pathscope_observe::rounded;

use super::result::{ComparedPair, NoiseTestResult, PairVerdict, VisibleChange};
use crate::subjects::ObjectShare;
use crate::text::figure;

/// With more noise than this factor, the reference's own is too small to be measured.
const MOST_NOISE_RATIO: f64 = 4.0;

fn percent(share: f64) -> String {
    format!("{}%", rounded(100.0 * share, if share < 1.0 { 2 } else { 3 }))
}

/// `place` is `None` for the whole frame.
pub(super) fn region(place: Option<Rect>, channel: &str, [change, error]: [f64; 2]) -> String {
    let subject = place.map_or("the whole frame".into(), |Rect { x0, y0, x1, y1 }| {
        format!("the region {x0},{y0} to {x1},{y1}")
    });
    let digits =
        usize::from(change.abs() < 0.1 || error < 0.005) + usize::from(change.abs() < 0.01);
    let [size, doubt] = [change.abs(), error].map(|share| format!("{:.digits$}", 100.0 * share));
    let amount = match change {
        100.0.. => "over 100 times as bright".into(),
        2.0.. => format!("{} times as bright", rounded(1.0 + change, 2)),
        0.0.. => format!("{size}% ± {doubt} brighter"),
        _ => format!("{size}% ± {doubt} darker"),
    };
    let color = if channel == "luminance" { String::new() } else { format!(" in {channel}") };
    format!("{subject} is {amount}{color}")
}

/// Its kind, its numbers and its words.
pub(super) fn transform(transform: Transform) -> (&'static str, Vec<f64>, String) {
    let plain = |kind, words: &str| (kind, Vec::new(), words.into());
    match transform {
        Transform::FlipVertical => plain("flip-vertical", "flipped upside down"),
        Transform::FlipHorizontal => plain("flip-horizontal", "flipped left to right"),
        Transform::Rotate180 => plain("rotate-180", "flipped both ways, or turned by 180 degrees"),
        Transform::SwapRedBlue => plain("swap-red-blue", "with red and blue swapped"),
        Transform::ExtraSrgb => {
            plain("extra-srgb", "with the sRGB transfer curve (gamma) applied once too often")
        }
        Transform::MissingSrgb => plain(
            "missing-srgb",
            "without the sRGB transfer curve (gamma), or decoded once too often",
        ),
        Transform::Shift(by) => {
            let moves =
                by.iter().zip([["left", "right"], ["up", "down"]]).filter(|it| *it.0 != 0.0);
            let moves = moves.map(|(by, ways)| {
                format!("{} {}", rounded(by.abs(), 3), ways[usize::from(*by > 0.0)])
            });
            (
                "shift",
                by.into(),
                format!("shifted by {}, in pixels", Vec::from_iter(moves).join(" and ")),
            )
        }
        Transform::Exposure(gain) => {
            let words = format!(
                "with an exposure factor of {} ({:+.2} stops)",
                rounded(gain, 3),
                gain.log2()
            );
            ("exposure", vec![gain], words)
        }
        Transform::Power([power, factor]) => {
            let times = if factor == 1.0 {
                String::new()
            } else {
                format!(", times {}", rounded(factor, 3))
            };
            let words = format!(
                "under a transfer curve (gamma): to the power of {}{times}",
                rounded(power, 3)
            );
            ("power", vec![power, factor], words)
        }
        _ => plain("other", "changed as a whole"),
    }
}

pub(super) fn sentences(result: &NoiseTestResult, change: &Change, rect: Rect) -> Vec<String> {
    let mut sentences = Vec::new();
    sentences.extend(match change.non_finite {
        0 => None,
        count if count == rect.area() => Some("no pixel is finite in both".into()),
        1 => Some("1 pixel is NaN or infinite in only one of the two".into()),
        count => Some(format!("{count} pixels are NaN or infinite in only one of the two")),
    });
    if !result.transforms.is_empty() {
        let each: Vec<_> = result.transforms.iter().map(|it| &*it.message).collect();
        sentences.push(format!("B is A {}", each.join(", and ")));
    } else if let Some(first) = result.regions.first() {
        sentences.push(first.message.clone());
    } else if change.has_moved {
        sentences.push("edges have moved, though no region is brighter or darker".into());
    }
    if sentences.is_empty() {
        sentences.push(agreement(result, change, rect));
        sentences.extend(result.noise_ratio.map(noise));
        // Black has no light to change.
        let is_black = change.unequal == 0 && result.sensitivity[0].change.is_none();
        sentences.extend((!is_black).then(|| sensitivity(&result.sensitivity)));
    }
    sentences
}

fn agreement(result: &NoiseTestResult, change: &Change, rect: Rect) -> String {
    let rate = percent(result.false_alarm_rate);
    let beyond = if result.tolerance > 0.0 {
        format!(" and {}", percent(result.tolerance))
    } else {
        String::new()
    };
    match change.unequal_bounds.map(|it| it.within(rect)) {
        None => "the pictures are identical".into(),
        // Two renders with one seed differ only where something has happened.
        Some(Rect { x0, y0, x1, y1 }) if 20 * change.unequal < rect.area() => format!(
            "only {} pixels are not identical, within {x0},{y0} to {x1},{y1}, and they may be noise \
             at a false-alarm rate of {rate}",
            change.unequal
        ),
        Some(_) if !result.is_same => "the mean is the same, but --max-noise is missed".into(),
        Some(_) => format!("no change beyond noise{beyond}, at a false-alarm rate of {rate}"),
    }
}

fn noise(ratio: f64) -> String {
    let times = |factor: f64| match factor {
        MOST_NOISE_RATIO.. => format!("over {MOST_NOISE_RATIO} times"),
        _ => format!("{} times", rounded(factor, 2 + usize::from(factor < 1.1))),
    };
    match ratio {
        1.0.. => format!("The noise has grown: B has {} that of A", times(ratio)),
        _ => format!("The noise has fallen: A has {} that of B", times(ratio.recip())),
    }
}

fn sensitivity(all: &[VisibleChange]) -> String {
    let place = |it: &VisibleChange| {
        it.side.map_or("the whole frame".into(), |side| format!("{side}x{side} pixels"))
    };
    let seen =
        all.iter().filter_map(|it| Some(format!("{} in {}", percent(it.change?), place(it))));
    let seen = Vec::from_iter(seen).join(", ");
    match all.iter().find(|it| it.change.is_none()) {
        _ if seen.is_empty() => {
            "They are so noisy that it might not have seen even twice the light; take more samples"
                .into()
        }
        Some(blind) => format!(
            "It would have seen a change of {seen}, but not twice the light in {}",
            place(blind)
        ),
        None => format!("It would have seen a change of {seen}"),
    }
}

pub(super) fn lines(pair: &ComparedPair) -> Vec<String> {
    let mut lines = Vec::from_iter(pair.problem.clone());
    if let Some(test) = &pair.test {
        lines.extend(test.sentences.iter().cloned());
        // After a flip or a curve, each further region only repeats it.
        let shown = if test.transforms.is_empty() {
            test.regions.len()
        } else {
            usize::from(test.transforms[0].kind == "exposure")
        };
        for region in test.regions.iter().take(shown) {
            lines.extend(Some(region.message.clone()).filter(|it| !lines.contains(it)));
            if let Some(objects) = &region.objects {
                lines.push(format!("  it shows{}", ObjectShare::summary(Some(objects))));
            }
            if let Some(classes) = region.classes.as_ref().filter(|it| !it.is_empty()) {
                let each =
                    classes.iter().map(|it| format!("{} {:.0}%", it.description, 100.0 * it.share));
                lines.push(format!("  its light is: {}", Vec::from_iter(each).join(", ")));
            }
        }
    }
    if let Some(distance) = &pair.distance {
        let missed = distance
            .missed
            .iter()
            .map(|it| format!("missed --{} {}: it is {}", it.limit, it.bound, figure(it.value)));
        lines.splice(..0, missed);
        let [mad, rmse, rel_mse, flip] =
            [distance.mad, distance.rmse, distance.rel_mse, distance.flip].map(figure);
        lines.push(format!("flip {flip}, mad {mad}, rmse {rmse}, rel_mse {rel_mse}"));
    }
    lines
}

pub(super) fn summary<'a>(
    pairs: impl IntoIterator<Item = &'a ComparedPair, IntoIter: Clone>,
) -> String {
    let pairs = pairs.into_iter();
    let kinds = [
        (PairVerdict::Same, "the same"),
        (PairVerdict::Different, "different"),
        (PairVerdict::New, "new"),
        (PairVerdict::Missing, "missing"),
        (PairVerdict::Error, "unreadable"),
    ];
    let counts = kinds.map(|(verdict, words)| {
        (pairs.clone().filter(|it| it.verdict == Some(verdict)).count(), words)
    });
    let counts =
        counts.into_iter().chain([(pairs.clone().filter(|it| it.accepted).count(), "accepted")]);
    let counts: Vec<_> =
        counts.filter(|it| it.0 > 0).map(|(count, words)| format!("{count} {words}")).collect();
    let (all, colon) = (pairs.count(), if counts.is_empty() { "" } else { ": " });
    format!("{all} picture{}{colon}{}", if all == 1 { "" } else { "s" }, counts.join(", "))
}
