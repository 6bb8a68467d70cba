//! `open-solid`, `thin-solid`, `inverted`, `mixed-winding` and `degenerate`: the checks of one object's surface.

use glam::DVec3;
use pathscope_observe::{Finding, Severity, causes};
use pathscope_render::introspect::Input;

use super::checks::{
    DEGENERATE, INVERTED, MIXED_WINDING, OPEN_SOLID, THIN_SOLID, defect_if, on_triangles, position,
};
use super::face_search::touches;
use super::placed_object::PlacedObject;
use super::scene::LintScene;
use super::shells::Shell;
use super::triangle::is_overruled;

/// A shell that is less open than this was meant to be closed. See [`Shell::openness`].
const MOSTLY_CLOSED: f64 = 0.4;
/// In a scene of so few objects, each is meant to be seen.
const FEW_OBJECTS: usize = 50;

pub(super) fn check(
    scene: &LintScene<'_>,
    object: &PlacedObject<'_>,
) -> impl Iterator<Item = Finding> + use<> {
    let findings = [
        open(scene, object),
        thin(object),
        inverted(scene, object),
        mixed(object),
        degenerate(scene, object),
    ];
    findings.into_iter().flatten()
}

/// Up to `most` items, evenly spread.
fn spread<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(most).max(1))
}

fn open(scene: &LintScene<'_>, object: &PlacedObject<'_>) -> Option<Finding> {
    if !object.is_clear_solid() {
        return None;
    }
    let shells = (0..).zip(&object.shape.topology.shells).step_by(object.stride);
    let holed = shells.filter(|(_, shell)| !shell.is_closed() && !shell.is_sheet());
    let leaking: Vec<_> =
        holed.filter(|&(index, _)| !is_plugged(scene, object, index)).map(|it| it.1).collect();
    let worst = leaking.iter().min_by(|a, b| a.openness().total_cmp(&b.openness()))?;
    let rims = || leaking.iter().flat_map(|shell| &shell.rim);
    let what = format!(
        "It {}, but is not closed: {} edges have no neighbour, one of them at {}",
        if object.bounds_medium() { "holds a medium" } else { "refracts" },
        rims().count(),
        position(midpoint(object, worst.rim[0].0)),
    );
    let is_solid = worst.openness() < MOSTLY_CLOSED;
    let cause = match (is_solid, object.bounds_medium()) {
        (true, true) => "faces are missing, so paths enter or leave the medium without knowing it",
        (true, false) => {
            "faces are missing, or a wall of glass has one side only and should be thin"
        }
        (false, _) => "a curved sheet has the material of a solid; close it, or make it thin",
    };
    let why = if is_solid { causes::HOLE } else { causes::OPEN_SHEET }.because(cause);
    let finding = OPEN_SOLID.finding(defect_if(is_solid), Some(&object.name), &what, why);
    Some(on_triangles(finding, rims().map(|(_, triangle)| *triangle).collect()))
}

/// glTF's glass is thin unless an extension gives it a thickness, which exporters leave out.
fn thin(object: &PlacedObject<'_>) -> Option<Finding> {
    /// A closed piece that is flatter than this is a pane, which bends no light anyway.
    const PANE: f64 = 0.05;
    let is_clear = |it: &Input| it.name == "transmission" && it.texture.mean().x > 0.5;
    if object.material.refracts || !object.material.inputs.iter().any(is_clear) {
        return None;
    }
    let is_bulky = |shell: &&Shell| {
        let scale =
            DVec3::from([0, 1, 2].map(|axis| object.source.transform.matrix3.col(axis).length()));
        let sides = scale * object.shape.bounds_of(shell).size();
        shell.is_closed() && sides.min_element() > PANE * sides.max_element()
    };
    object.shape.topology.shells.iter().find(is_bulky)?;
    let what = "It is closed and clear, but thin-walled, so it does not refract";
    let why = causes::THIN_WALLED.because(
        "it was exported without a thickness (KHR_materials_volume); unless it is a bubble, add \
         -D objects.NAME.material.thin=false",
    );
    Some(THIN_SOLID.finding(Severity::Advice, Some(&object.name), what, why))
}

fn midpoint(object: &PlacedObject<'_>, edge: [u32; 2]) -> DVec3 {
    let [a, b] = edge.map(|vertex| object.shape.mesh.positions[vertex as usize]);
    object.place(a.midpoint(b))
}

/// Whether other surfaces close a shell's holes: each rim lies on one, or is sunk behind one.
fn is_plugged(scene: &LintScene<'_>, object: &PlacedObject<'_>, index: u32) -> bool {
    let shell = object.shell(index);
    let center = object.place(object.shape.bounds_of(shell).center());
    let is_other = |other: &PlacedObject<'_>, shell| (other.index, shell) != (object.index, index);
    spread(&shell.rim, 256).all(|&(edge, _)| {
        let point = midpoint(object, edge);
        let is_sunk_behind = |other: &PlacedObject<'_>| {
            other.is_opaque()
                && other.exits(center, point - center, 1.0, |shell| is_other(other, shell)) < 0
        };
        touches(scene, point, |(other, triangle)| is_other(other, other.shell_of(triangle)))
            || scene.on_line(center, point - center, 1.0).any(is_sunk_behind)
    })
}

/// Whether the two sides of an opaque surface look different.
fn has_front(object: &PlacedObject<'_>) -> bool {
    object.material.is_one_sided || object.source.emission.as_ref().is_some_and(|it| !it.two_sided)
}

fn inverted(scene: &LintScene<'_>, object: &PlacedObject<'_>) -> Option<Finding> {
    let inward =
        object.shape.closed[usize::from(!object.source.flipped)].iter().step_by(object.stride);
    let wrong: Vec<_> = inward
        .filter(|&&it| !may_face_inwards(scene, object, it))
        .map(|&it| object.shell(it))
        .collect();
    let first = wrong.first()?;
    let is_shaded_right = |shell: &&Shell| {
        spread(&shell.triangles, 16).all(|&triangle| is_overruled(&object.shape.mesh, triangle))
    };
    let (is_harmful, effect) = match wrong.iter().all(is_shaded_right) {
        _ if object.bounds_medium() => (true, "its medium is outside it"),
        true => (false, "only the normals at its vertices keep its front outside"),
        false if object.material.refracts => (true, "it refracts like a bubble"),
        false if !has_front(object) => (false, "it would be black with a one-sided material"),
        false if object.source.emission.is_some() => (true, "it shines only into itself"),
        false => (true, "only its black back can be seen"),
    };
    let subject = match object.shape.topology.shells.len() {
        1 => "It is closed and faces inwards".into(),
        all => {
            let at = position(object.corners(first.triangles[0])[0]);
            format!("Closed pieces face inwards ({} of {all}), as at {at}", wrong.len())
        }
    };
    let why = causes::FLIPPED
        .because("its normals are flipped, or a negative scale was applied to its vertices");
    let what = format!("{subject}, so {effect}");
    let finding = INVERTED.finding(defect_if(is_harmful), Some(&object.name), &what, why);
    let triangles = wrong.iter().flat_map(|shell| &shell.triangles);
    Some(on_triangles(finding, triangles.map(|&it| object.primitive(it)).collect()))
}

/// Whether a closed shell is a room, a bubble, a hollow, or has its materials the other way round too.
fn may_face_inwards(scene: &LintScene<'_>, object: &PlacedObject<'_>, index: u32) -> bool {
    let mut iors = object.material.inputs.iter().filter(|input| input.name == "ior");
    let is_denser_behind = object.material.refracts && iors.all(|it| it.texture.mean().x > 1.0);
    let is_swapped = object.is_clear_solid()
        && !is_denser_behind
        && (!object.bounds_medium() || object.inside() == scene.camera.medium);
    if is_swapped || object.holds_camera(index) {
        return true;
    }
    let can_hold = |other: &PlacedObject<'_>, shell| match other.index == object.index {
        true => shell != index && (object.is_clear_solid() || other.is_lump(shell)),
        false if other.is_opaque() => other.is_lump(shell),
        false if object.material.refracts => other.material.refracts,
        false => {
            object.bounds_medium() && other.bounds_medium() && other.inside() == object.inside()
        }
    };
    let shell = object.shell(index);
    let center = object.shape.bounds_of(shell).center();
    spread(&shell.triangles, 4)
        .flat_map(|&it| object.shape.corners(it))
        .all(|corner| scene.contains(object.place(corner.lerp(center, 0.01)), can_hold))
}

fn mixed(object: &PlacedObject<'_>) -> Option<Finding> {
    let shape = &object.shape;
    let at = position(object.corners(*shape.turned.first()?).iter().sum::<DVec3>() / 3.0);
    let (is_harmful, effect) = if object.is_clear_solid() {
        (true, "Paths that enter there are taken to leave")
    } else if has_front(object) && !shape.normals_hide_turned {
        (true, "They are dark from the side that the others face")
    } else {
        (false, "Its material or the normals at its vertices hide that")
    };
    let what = format!(
        "Triangles face against their neighbours ({} of {}), as at {at}. {effect}",
        shape.turned.len(),
        shape.mesh.triangles.len(),
    );
    let why = causes::FLIPPED
        .because("faces were mirrored or added with their corners in the other order");
    let finding = MIXED_WINDING.finding(defect_if(is_harmful), Some(&object.name), &what, why);
    Some(on_triangles(finding, shape.turned.clone()))
}

fn degenerate(scene: &LintScene<'_>, object: &PlacedObject<'_>) -> Option<Finding> {
    let (bad, all) = (object.shape.degenerate.len(), object.shape.mesh.triangles.len());
    let is_collapsed = all == 0 || 2 * bad > all;
    let what = match (bad, all) {
        (_, 0) => "It has no triangles".into(),
        (0, _) => return None,
        _ => format!("Triangles have no area ({bad} of {all}), so no ray can hit them"),
    };
    let cause = match is_collapsed {
        true => "the mesh was flattened, rounded too coarsely or exported with wrong indices",
        false => "merged vertices or the poles of a sphere left them behind, which does no harm",
    };
    // Large models have slivers by the dozen, each of which would have been a speck.
    let is_missed = || scene.objects.len() <= FEW_OBJECTS;
    let why = causes::DEGENERATE.because(cause);
    let finding =
        DEGENERATE.finding(defect_if(is_collapsed && is_missed()), Some(&object.name), &what, why);
    Some(if all == 0 { finding } else { on_triangles(finding, object.shape.degenerate.clone()) })
}
