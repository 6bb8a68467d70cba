//! Media that let nothing through.

use pathscope_observe::{causes, rounded};

use super::Proposal;
use crate::lab::case::{Case, clue};
use crate::lab::sight::Clue;
use crate::lab::symptoms::Kind;

pub(super) fn too_dense(case: &Case<'_>) -> Option<Proposal> {
    matches!(case.symptom.kind, Kind::Dark | Kind::Murky).then_some(())?;
    let medium = case.most(0.5, clue!(Clue::Within(medium) => medium))?;
    let (index, name) = (medium.0 as usize, case.header.medium_name(medium));
    let extinction = |it: &pathscope_render::Description| {
        Some(it.media.get(index)?.1.parameters()?.0.extinction.max_element())
    };
    let parameters = pathscope_render::introspect::medium_parameters(&case.scene.media[index].1);
    let mut ways: Vec<_> =
        case.sights.iter().map(|it| it.depth_of_medium).filter(|it| *it > 0.0).collect();
    ways.sort_unstable_by(f64::total_cmp);
    let optical_depth =
        ways.get(ways.len() / 2).unwrap_or(&0.0) * parameters.first()?.1.max_element();

    // A TOML file may have a `scale` of its own, which a definition replaces.
    let unscaled = case.lab.variants.with(&[case.set_medium(medium, "scale", 1)]).ok()?;
    let own_scale = extinction(case.scene)? / extinction(&unscaled.description)?;
    let thinner = libm::pow(10.0, libm::log10(optical_depth).ceil().max(1.0));
    let cause = format!(
        "the medium {name:?} is too dense for its size; its coefficients may be in another unit"
    );
    let mut proposal = Proposal::new(causes::TOO_DENSE, cause).helping(0.3);
    if optical_depth > 1.0 {
        for times in [thinner, 30.0 * thinner] {
            let fix = [case.set_medium(medium, "scale", rounded(own_scale / times, 2))];
            proposal =
                proposal.cured_by(format!("Making it {} times thinner", rounded(times, 2)), fix);
        }
    }
    // No sky or sun shines through a medium that has no end, however thin.
    let is_endless = case.scene.camera.medium == Some(medium)
        && case.header.objects.iter().all(|it| it.medium != Some(medium));
    if is_endless && case.symptom.kind == Kind::Dark {
        proposal.cause += ", or it has no end and so keeps out every sky and sun";
        proposal = proposal.cured_by("Leaving it out", [case.set_medium(medium, "scale", 0)]);
    }
    Some(proposal).filter(|it| !it.cures.is_empty())
}
