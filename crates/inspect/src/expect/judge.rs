//! Decides from the counts of a render whether an expectation holds.

use pathscope_import::expectation::{Area, Claim, Expectation};
use pathscope_observe::Severity::{Advice, Defect};

use pathscope_observe::{Finding, Percent, Why, rounded};

use super::finding::finding;
use super::watch::Matches;

/// Two brightnesses differ if they are this many standard errors apart.
const ERRORS: f64 = 3.0;

/// They are the same if they do not differ although noise is under this share of them.
const RESOLUTION: f64 = 0.02;

/// A breach that any part of the frame can prove. `whole` counts the samples of all of it.
pub(super) fn in_part(expectation: &Expectation, matches: &Matches, whole: u64) -> Option<Finding> {
    let share = matches.count as f64 / whole as f64;
    let (object, what, cause) = match &expectation.claim {
        _ if matches.count == 0 => return None,
        Claim::Hidden { object } => (
            Some(object),
            format!(
                "{:?} should be hidden, but is seen in {} of the frame",
                object.text,
                Percent(share)
            ),
            "it, the camera or what covered it has moved, or it shows in a mirror",
        ),
        Claim::Visible { object, max_share, .. } if share > *max_share => (
            Some(object),
            format!(
                "{:?} fills {} of the frame, but should fill at most {}",
                object.text,
                Percent(share),
                Percent(*max_share)
            ),
            "it is too large or too near the camera",
        ),
        Claim::NoPath { lpe, condition } => {
            let lpe = lpe.as_ref().map(|it| format!(" match {}", it.text));
            let condition = condition.as_ref().map(|it| format!(" exist where {}", it.text));
            let both = [lpe, condition].into_iter().flatten().collect::<Vec<_>>().join(" and");
            let what = format!("no path should{both}, but {} of the samples do", Percent(share));
            (None, what, "light takes a way that was ruled out; the replay shows it")
        }
        _ => return None,
    };
    let object = object.map(|name| name.text.as_str());
    let mut found = finding(expectation, Defect, object, &what, Why::guess(cause));
    (found.count, found.examples) = (matches.count, matches.examples.clone());
    found.pixels.clone_from(&matches.pixels);
    found.is_aggregate = matches!(expectation.claim, Claim::Visible { .. });
    Some(found)
}

/// A breach that only the whole frame can prove.
pub(super) fn in_whole_frame(
    expectation: &Expectation,
    seen: &[Matches; 2],
    samples: u64,
) -> Option<Finding> {
    match &expectation.claim {
        Claim::Visible { object, min_share, .. } => {
            let (name, share) = (&object.text, seen[0].count as f64 / samples as f64);
            let what = match share {
                0.0 => format!("{name:?} should be visible, but no sample sees it"),
                _ if share >= *min_share => return None,
                _ => format!(
                    "{name:?} fills {} of the frame, but should fill at least {}",
                    Percent(share),
                    Percent(*min_share)
                ),
            };
            let cause = "it is behind or inside another object, out of view, or too small";
            let mut found = finding(expectation, Defect, Some(name), &what, Why::guess(cause));
            found.examples.clone_from(&seen[0].examples);
            Some(found)
        }
        Claim::Brighter { area, than, by } => brighter(expectation, [area, than], *by, seen),
        _ => None,
    }
}

fn brighter(
    expectation: &Expectation,
    areas: [&Area; 2],
    by: f64,
    seen: &[Matches; 2],
) -> Option<Finding> {
    let object =
        |side: usize| if let Area::Object(name) = areas[side] { Some(&*name.text) } else { None };
    let names = areas.map(|area| match area {
        Area::Rectangle(sides) => format!("the region {sides:?}"),
        Area::Object(name) => format!("{:?}", name.text),
    });
    if let Some(side) = seen.iter().position(|matches| matches.count == 0) {
        let what = format!("no sample sees {}, so it has no brightness to compare", names[side]);
        let cause = "it is hidden, out of view, or smaller than a pixel";
        return Some(finding(expectation, Defect, object(side), &what, Why::guess(cause)));
    }
    let [(first, first_error), (second, second_error)] = seen.each_ref().map(|matches| {
        let count = matches.count as f64;
        let [mean, mean_square] = matches.sums.each_ref().map(|sum| sum.value() / count);
        (mean, ((mean_square - mean * mean).max(0.0) / count).sqrt())
    });
    let (lead, noise) = (first - by * second, ERRORS * libm::hypot(first_error, by * second_error));
    let rounding = 1e-9 * first;
    let (severity, cause) = if lead > noise + rounding {
        return None;
    } else if lead < -noise || (lead <= rounding && noise <= RESOLUTION * first) {
        (Defect, "a light is missing, blocked or too strong, or a colour has changed")
    } else {
        (Advice, "the difference is within the noise, so more samples are needed to tell")
    };
    let factor =
        if by == 1.0 { "brighter than".into() } else { format!("over {by} times as bright as") };
    let [first, second] = [first, second].map(|mean| rounded(mean, 3));
    let what = format!(
        "{} should be {factor} {}; their luminances are {first} and {second}",
        names[0], names[1]
    );
    let mut found = finding(expectation, severity, object(0), &what, Why::guess(cause));
    found.examples.clone_from(&seen[0].examples);
    Some(found)
}
