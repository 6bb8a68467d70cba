//! A camera, or glass, that takes itself to be in something else than it is.

use pathscope_events::{MediumId, ObjectId};
use pathscope_observe::rounded;

use super::{Kind, Symptom};
use crate::lab::case::{View, clue, tally};
use crate::lab::sight::Clue;

/// Indices that differ by less than this share bend rays alike.
const SAME_INDEX: f64 = 0.02;
/// No pair of common glasses and liquids has a ratio this high, so it is meant against air.
const AGAINST_AIR: f64 = 1.25;

pub(super) fn camera(view: &View<'_>) -> Vec<Symptom> {
    let own = view.scene.camera.medium;
    let holders = view.objects().filter_map(|id| {
        let interface = view.object(id).interface.filter(|it| it.inside != it.outside)?;
        let info =
            view.header.object(id).filter(|it| it.opaque == Some(false) && it.nested.is_none())?;
        Some((id, interface, info))
    });
    let size = |id: &ObjectId| view.bounds(*id).size().length();
    let around = holders
        .clone()
        .filter(|it| view.encloses_camera(it.0))
        .min_by(|a, b| size(&a.0).total_cmp(&size(&b.0)));
    let (object, right, place) = match around {
        Some((id, it, info)) => {
            (id, if info.faces_camera == Some(true) { it.outside } else { it.inside }, "inside")
        }
        None => {
            // Fog that fills the scene is on the outside of what it meets.
            let is_atmosphere =
                holders.clone().any(|it| it.1.outside == own || it.2.sheet == Some(true));
            let mut holding =
                holders.filter(|it| it.1.inside == own && own.is_some() && !is_atmosphere);
            let Some((id, interface, _)) = holding.next() else { return Vec::new() };
            (id, interface.outside, "outside")
        }
    };
    let said = |medium: Option<MediumId>| {
        medium.map_or("vacuum".into(), |it| format!("the medium {:?}", view.header.medium_name(it)))
    };
    let (name, pixels) = (view.name(object), view.frame.such_that(|_| true));
    let text = format!(
        "The camera stands {place} {name:?}, in {}, but its rays start in {}.",
        said(right),
        said(own)
    );
    Vec::from_iter(
        (right != own).then(|| Symptom::new(Kind::WrongMedium(right), Some(object), pixels, text)),
    )
}

pub(super) fn glass(view: &View<'_>) -> Vec<Symptom> {
    let entries = tally(
        &view.frame.sights,
        clue!(Clue::Entered(inner, Some(outer)) if inner != outer => (inner, outer)),
    );
    let of_pair = |((inner, outer), _): ((ObjectId, ObjectId), f64)| {
        let (own, real) =
            (view.object(inner).material.indices()?, view.object(outer).material.indices()?.inside);
        let stated = own.outside.unwrap_or(1.0);
        // A lone `ior` may be a ratio already. So may one of 1, unless the format has both sides.
        let is_air = own.outside.is_some() && (own.inside - 1.0).abs() < SAME_INDEX;
        let is_absolute = stated > 1.0 + SAME_INDEX || own.inside >= AGAINST_AIR || is_air;
        let pixels = view.frame.such_that(|it| it.has(Clue::Entered(inner, Some(outer))));
        let (name, other) = (view.name(inner), view.name(outer));
        let text = format!(
            "Rays enter {name:?} from inside {other:?}, whose index is {}, but refract as if its outside_ior were {}.",
            rounded(real, 3),
            rounded(stated, 3)
        );
        let symptom = Symptom {
            names: vec![other.into()],
            ..Symptom::new(Kind::WrongIndex(outer), Some(inner), pixels, text)
        };
        (is_absolute && (stated / real - 1.0).abs() > SAME_INDEX).then_some(symptom)
    };
    entries.into_iter().take(64).filter_map(of_pair).collect()
}
