//! One index explains all refractions of an object, into it and out of it.

use glam::Vec3;
use pathscope_events::{Header, Lobe};

use super::breach::Breach;
use super::node::{Node, Surface};
use super::statistics::{FEWEST, is_near, median, quantile, share};
use super::survey::Survey;
use super::vertex::Place;
use crate::cause::Why;
use crate::causes::{INDEX_INVERTED, INDEX_NOT_SWAPPED, NOT_SNELL};
use crate::numbers::{Percent, short};

/// Dispersion moves an index by less than this.
const TOLERANCE: f32 = 0.03;

pub(super) struct Refraction<'a> {
    pub node: Node<'a>,
    /// The index after it over the one before, by its sines. It is negative if it bends backwards.
    eta: f32,
    is_in_plane: bool,
}

/// The refractions from one side of a surface.
pub(super) fn refractions<'a>(surface: &Surface<'a>, front_face: bool) -> Vec<Refraction<'a>> {
    let refraction = |&node: &Node<'a>| {
        let scatter = node.scatter().filter(|it| it.lobe == Lobe::Specular && it.crosses)?;
        let along_surface = |it: Vec3| Some(it.reject_from_normalized(node.shading_normal?));
        let (before, after) = (along_surface(node.incoming?)?, along_surface(scatter.direction?)?);
        let sine = after.dot(before.normalize());
        let is_in_plane = after.cross(before.normalize()).length() < 2e-3;
        (is_front(node) == front_face && before.length() > 0.1).then(|| Refraction {
            node,
            eta: before.length() / sine,
            is_in_plane,
        })
    };
    surface.nodes.iter().filter_map(refraction).collect()
}

pub(super) fn is_front(node: Node<'_>) -> bool {
    node.front_face.unwrap_or(!node.was_turned)
}

/// The index that nearly all of them have.
pub(super) fn index_of(refractions: &[Refraction<'_>]) -> Option<f32> {
    let eta =
        median(refractions.iter().map(|it| it.eta)).filter(|_| refractions.len() >= FEWEST)?;
    (share(refractions, |it| it.is_in_plane && is_near(it.eta, eta, TOLERANCE)) > 0.9)
        .then_some(eta)
}

pub(crate) fn judge(survey: &Survey<'_>) -> Vec<Breach> {
    let glass = survey.surfaces.values().filter(|surface| surface.transmits);
    let breach = |surface: &Surface<'_>| {
        let sides = [true, false].map(|front_face| refractions(surface, front_face));
        let (offenders, symptom, why) = sides
            .iter()
            .find_map(|side| without_index(side))
            .or_else(|| wrong_index(&sides, surface, survey.header))?;
        Some(Breach::new(
            surface.object,
            offenders.iter().map(|it| it.node.departure()),
            symptom,
            why,
        ))
    };
    glass.filter_map(breach).collect()
}

type Offence<'r, 'a> = (Vec<&'r Refraction<'a>>, String, Why);

fn without_index<'r, 'a>(side: &'r [Refraction<'a>]) -> Option<Offence<'r, 'a>> {
    // Roughness and normals that are not reported turn rays out of their plane.
    if side.len() < 2 * FEWEST || share(side, |it| it.is_in_plane) < 0.9 {
        return None;
    }
    let goes_back = |it: &&Refraction<'_>| {
        let direction = it.node.scatter().and_then(|scatter| scatter.direction);
        it.eta < 0.0 || direction.zip(it.node.shading_normal).is_some_and(|(d, n)| d.dot(n) > 0.01)
    };
    let backwards: Vec<_> = side.iter().filter(goes_back).collect();
    if backwards.len() >= FEWEST.max(side.len() / 20) {
        let share = Percent(backwards.len() as f64 / side.len() as f64);
        let symptom =
            format!("{share} of the refractions bend past the normal, or stay on their side.");
        let why =
            NOT_SNELL.because("a wrong sign of the normal or of the cosine in the refraction");
        return Some((backwards, symptom, why));
    }
    // An object can border on air, water and more, each with an index of its own.
    let is_as_reported = |it: &&Refraction<'_>| {
        it.node
            .scatter()
            .and_then(|scatter| scatter.eta)
            .is_some_and(|eta| is_near(it.eta, eta, 0.005))
    };
    let mut strays: Vec<_> = side.iter().filter(|it| !is_as_reported(it)).collect();
    for _ in 0..3 {
        let commonest = mode(&strays)?;
        strays.retain(|it| !is_near(it.eta, commonest, 0.005));
    }
    let etas = || side.iter().map(|it| it.eta);
    let [low, high] = [0.02, 0.98].map(|share| quantile(etas(), share));
    (strays.len() >= FEWEST.max(side.len() / 10) && !is_near(low?, high?, 2.0 * TOLERANCE)).then(|| {
        let [low, high] = [low, high].map(|it| short(it.unwrap_or_default().into()));
        let symptom = format!("No one index explains the refractions: their sines give {low} to {high}.");
        let why = NOT_SNELL.because(
            "a direction that is not of unit length goes into Snell's law, the ratio is not squared \
             under the root, or total internal reflection is not tested for",
        );
        (strays, symptom, why)
    })
}

/// The index with the most others near it.
fn mode(refractions: &[&Refraction<'_>]) -> Option<f32> {
    let mut etas: Vec<_> = refractions.iter().map(|it| it.eta).collect();
    etas.sort_by(f32::total_cmp);
    let above = |value: f32| etas.partition_point(|eta| *eta < value);
    etas.iter().copied().max_by_key(|eta| above(eta * 1.005).saturating_sub(above(eta * 0.995)))
}

fn wrong_index<'r, 'a>(
    [entering, leaving]: &'r [Vec<Refraction<'a>>; 2],
    surface: &Surface<'_>,
    header: &Header,
) -> Option<Offence<'r, 'a>> {
    let inwards = index_of(entering)?;
    let from_air: Vec<_> =
        entering.iter().filter(|it| it.node.earlier().all(stays_on_its_side)).collect();
    let info = surface.object.and_then(|object| header.object(object));
    let may_be_thinner =
        info.is_some_and(|it| it.bubble == Some(true) || it.faces_camera == Some(false));
    if inwards < 1.0 - TOLERANCE && from_air.len() >= FEWEST && !may_be_thinner {
        let symptom = format!(
            "Rays from the open air bend away from the normal as they enter, as if the index were {}. \
             If it is a bubble, give it \"bubble\":true in the header.",
            short(inwards.into())
        );
        return Some((
            from_air,
            symptom,
            INDEX_INVERTED.because("the ratio of the indices is upside down"),
        ));
    }
    let outwards = index_of(leaving)?;
    // Rays can enter through one surface and leave through another, with other neighbours.
    let is_solid = info.is_none_or(|it| it.closed != Some(false));
    let is_same = is_near(outwards, inwards, TOLERANCE);
    (!is_near(inwards * outwards, 1.0, TOLERANCE) && (is_solid || is_same)).then(|| {
        let [inwards, outwards, due] = [inwards, outwards, 1.0 / inwards].map(|it| short(it.into()));
        let symptom = format!("Rays enter with the ratio of indices {inwards}, but leave with {outwards} and not {due}.");
        let why = INDEX_NOT_SWAPPED.because("the two indices are not swapped when a ray leaves");
        (leaving.iter().collect(), symptom, why)
    })
}

fn stays_on_its_side(node: Node<'_>) -> bool {
    node.place != Place::Surface || is_front(node) && node.scatter().is_some_and(|it| !it.crosses)
}
