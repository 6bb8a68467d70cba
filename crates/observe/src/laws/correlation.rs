//! Random numbers differ between samples, bounces and dimensions, and are uniform.

use std::collections::BTreeMap;

use pathscope_events::{Lobe, Reason};

use super::breach::Breach;
use super::node::{Node, Surface};
use super::statistics::{FEWEST, Ratio, share};
use super::survey::Survey;
use super::vertex::Place;
use crate::causes::{BIASED_RANDOM, REUSED_RANDOM, SHARED_SEED};
use crate::numbers::{Percent, short};

pub(crate) fn judge(survey: &Survey<'_>) -> Vec<Breach> {
    let draws: Vec<_> = survey.nodes.iter().copied().filter(|node| has_drawn(*node)).collect();
    let first = within_a_path(&draws)
        .or_else(|| within_a_pixel(&draws))
        .or_else(|| repeated_directions(&draws))
        .or_else(|| not_uniform(survey));
    first.into_iter().collect()
}

/// A mirror draws nothing, and may report the numbers of the bounce before it.
fn has_drawn(node: Node<'_>) -> bool {
    node.scatter().is_some_and(|it| it.lobe != Lobe::Specular || node.place == Place::Camera)
}

fn numbers(node: Node<'_>) -> [f32; 4] {
    node.scatter().map_or([f32::NAN; 4], |scatter| scatter.random)
}

fn decision(node: Node<'_>) -> &'static str {
    if node.place == Place::Camera { "the camera's ray" } else { "a scatter" }
}

/// The draws that equal another, if most do. Strata without jitter make some equal by design.
fn mostly_equal<'a>(pairs: impl Iterator<Item = (Node<'a>, f32, f32)>) -> Option<Vec<Node<'a>>> {
    let (mut known, mut equal) = (0, Vec::new());
    for (node, a, b) in pairs.filter(|(_, a, b)| a.is_finite() && b.is_finite()) {
        known += 1;
        equal.extend((a == b).then_some(node));
    }
    (equal.len() >= 2 * FEWEST && equal.len() * 10 > known * 6).then_some(equal)
}

fn blame(nodes: &[Node<'_>], symptom: String, why: crate::Why) -> Breach {
    Breach::new(None, nodes.iter().map(|node| node.departure()), symptom, why)
}

fn within_a_path(draws: &[Node<'_>]) -> Option<Breach> {
    let dimensions = || (0..4).flat_map(|i| (0..4).map(move |j| (i, j)));
    let after = |&node: &Node<'_>| {
        node.previous()
            .filter(|it| has_drawn(*it))
            .map(|it| (it.place == Place::Camera, numbers(it)))
    };
    let (cameras, scatters): (Vec<_>, Vec<_>) = (draws.iter())
        .map(|node| (*node, numbers(*node), after(node)))
        .partition(|(node, ..)| node.place == Place::Camera);
    for own in [&cameras, &scatters] {
        for (i, j) in dimensions().filter(|(i, j)| i < j) {
            if let Some(equal) = mostly_equal(own.iter().map(|(node, it, _)| (*node, it[i], it[j])))
            {
                let symptom = format!(
                    "Random numbers {} and {} of {} are the same.",
                    i + 1,
                    j + 1,
                    decision(equal[0])
                );
                let why = REUSED_RANDOM.because("one number is used for two dimensions, or the generator is not advanced between them");
                return Some(blame(&equal, symptom, why));
            }
        }
    }
    let why =
        REUSED_RANDOM.because("the generator is passed by value, or seeded anew, for each bounce");
    for (after_camera, before) in [(true, "the camera's ray"), (false, "the scatter before it")] {
        let own = scatters.iter().filter_map(|(node, own, before)| {
            Some((*node, own, before.filter(|it| it.0 == after_camera)?.1))
        });
        let own: Vec<_> = own.collect();
        for (i, j) in dimensions() {
            if let Some(equal) =
                mostly_equal(own.iter().map(|(node, own, before)| (*node, own[i], before[j])))
            {
                let symptom = format!(
                    "Random number {} of a scatter is number {} of {before}.",
                    i + 1,
                    j + 1
                );
                return Some(blame(&equal, symptom, why));
            }
        }
    }
    let successive = || scatters.iter().filter_map(|(node, ..)| Some((*node, node.previous()?)));
    // Where no numbers are reported, the angle to the normal gives one away.
    let height = |node: Node<'_>| {
        Some((node.reflection(Lobe::Diffuse)?.dot(node.shading_normal?) * 1e3).round())
    };
    let equal = mostly_equal(
        successive().filter_map(|(node, before)| Some((node, height(node)?, height(before)?))),
    )?;
    let is_constant = equal.iter().all(|node| height(*node) == height(equal[0]));
    (!is_constant).then(|| {
        blame(
            &equal,
            "A diffuse scatter leaves at the same angle as the one before it.".into(),
            why,
        )
    })
}

fn within_a_pixel(draws: &[Node<'_>]) -> Option<Breach> {
    [true, false].into_iter().find_map(|of_camera| {
        let own: Vec<_> = draws.iter().filter(|it| it.depth == 0 && (it.place == Place::Camera) == of_camera).collect();
        let siblings = own.windows(2).filter(|pair| {
            let [a, b] = [pair[0].arrival(), pair[1].arrival()];
            a.pixel == b.pixel && a.sample != b.sample
        });
        let first_two = |node: Node<'_>| numbers(node)[0] + 3.0 * numbers(node)[1];
        let equal = mostly_equal(siblings.map(|pair| (*pair[1], first_two(*pair[0]), first_two(*pair[1]))))?;
        let symptom = format!("The samples of a pixel all draw the same random numbers for {}.", decision(equal[0]));
        let why = SHARED_SEED.because("they are drawn outside the loop over samples, or the seed leaves out the sample's index");
        Some(blame(&equal, symptom, why))
    })
}

/// Without their numbers, samples that share a seed still show in their directions.
fn repeated_directions(draws: &[Node<'_>]) -> Option<Breach> {
    let mut by_direction = BTreeMap::<_, Vec<_>>::new();
    for &node in draws.iter().filter(|node| numbers(**node)[0].is_nan()) {
        let bits = node.reflection(Lobe::Diffuse).map(|it| it.to_array().map(f32::to_bits));
        bits.into_iter().for_each(|bits| by_direction.entry(bits).or_default().push(node));
    }
    let all: usize = by_direction.values().map(Vec::len).sum();
    let repeated: Vec<_> = by_direction.into_values().filter(|it| it.len() > 1).flatten().collect();
    let share = repeated.len() as f64 / all as f64;
    (repeated.len() >= 2 * FEWEST && share > 0.1).then(|| {
        let symptom = format!(
            "{} of the diffuse scatters have exactly the direction of another.",
            Percent(share)
        );
        blame(
            &repeated,
            symptom,
            SHARED_SEED.because("samples, pixels or threads start from one seed"),
        )
    })
}

/// Of the paths that go on, so that it also shows a number which roulette has used.
fn not_uniform(survey: &Survey<'_>) -> Option<Breach> {
    // A sample that fails takes its numbers with it.
    let never_fails = |it: &&Surface<'_>| {
        share(&it.nodes, |node| node.end == Some(Reason::Absorbed) && node.scatter.is_none())
            < 0.005
    };
    let matte = survey
        .surfaces
        .values()
        .filter(|it| it.is_matte())
        .filter(never_fails)
        .flat_map(|it| &it.nodes);
    let survivors: Vec<_> = matte
        .copied()
        .filter(|it| it.scatter.is_some() && it.end != Some(Reason::Roulette))
        .collect();
    (0..4).find_map(|dimension| {
        let drawn = || survivors.iter().map(|node| (numbers(*node)[dimension], 1.0 / node.survival)).filter(|it| it.0.is_finite());
        let mean: Ratio = drawn().map(|(number, weight)| ((number - 0.5) * weight, weight)).collect();
        let is_fraction = drawn().all(|(number, _)| (0.0..=1.0).contains(&number));
        (is_fraction && mean.differs_from(0.0, 0.02)).then(|| {
            let symptom = format!(
                "Random number {} of the diffuse scatters that go on has the mean {}, and not 0.5.",
                dimension + 1,
                short((mean.value() + 0.5).into())
            );
            let why = BIASED_RANDOM.because("the generator is scaled wrongly, or the number has already decided something else, such as roulette");
            blame(&survivors, symptom, why)
        })
    })
}
