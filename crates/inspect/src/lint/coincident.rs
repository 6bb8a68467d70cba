//! `coincident`: which of the places where surfaces lie on each other matter.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use pathscope_observe::{Finding, Severity, causes, rounded};
use pathscope_render::Bounds;
use pathscope_render::introspect::{Input, identity};
use rayon::prelude::*;

use super::checks::{COINCIDENT, defect_if, on_triangles, position};
use super::face_search;
use super::overlap::{Face, SharedArea};
use super::placed_object::PlacedObject;
use super::scene::LintScene;
use super::triangle::normal;

/// A fight is a defect if it would fill this share of the frame, which is 15 x 15 pixels in 480 lines.
const LARGE_IN_FRAME: f64 = 1e-3;

/// So is one that takes this share of either object's area, unless it is a speck even when seen head-on.
const LARGE_ON_OBJECT: f64 = 0.02;
const SPECK_IN_FRAME: f64 = 2e-4;
/// A seam is at most this share as wide as it is long, and takes at most as much of either object.
const SEAM: f64 = 0.05;

/// From the worst to the mildest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Contact {
    /// The two look different, and the camera's side of them is in the open.
    Fight,
    /// Glass or a medium touches another surface.
    BetweenClear,
    /// The two look the same.
    Copy,
}

struct Overlap {
    contact: Contact,
    /// The lower first.
    objects: [u32; 2],
    triangles: [u32; 2],
    area: f64,
    center: DVec3,
    /// The cosine between its normal and the line to the camera.
    slant: f64,
}

pub(super) fn check(scene: &LintScene<'_>) -> Vec<Finding> {
    let mut overlaps = face_search::pairs(scene, |faces, shared| overlap(scene, faces, &shared));
    overlaps.par_sort_by_key(|it| (it.objects, it.contact, it.triangles));
    overlaps.dedup_by_key(|it| (it.objects, it.triangles));

    let mut by_object = BTreeMap::<_, Vec<_>>::new();
    for pair in overlaps.chunk_by(|a, b| (a.objects, a.contact) == (b.objects, b.contact)) {
        let rank = (severity(scene, pair), pair[0].contact);
        for side in 0..2 {
            by_object.entry(pair[0].objects[side]).or_default().push((rank, side, pair));
        }
    }
    let finding = |(object, mut pairs): (u32, Vec<Share<'_>>)| {
        let worst = pairs.iter().map(|(rank, ..)| *rank).min()?;
        pairs.retain(|(rank, ..)| *rank == worst);
        describe(scene, &scene.objects[object as usize], &pairs)
    };
    by_object.into_iter().filter_map(finding).collect()
}

/// How bad the overlaps of two objects are, which of the two is meant, and the overlaps.
type Share<'a> = ((Severity, Contact), usize, &'a [Overlap]);

fn overlap(
    scene: &LintScene<'_>,
    mut faces: [Face<'_>; 2],
    shared: &SharedArea,
) -> Option<Overlap> {
    faces.sort_by_key(|(object, triangle)| (object.index, *triangle));
    Some(Overlap {
        contact: judge(scene, faces, shared)?,
        objects: faces.map(|(object, _)| object.index),
        triangles: faces.map(|(_, triangle)| triangle),
        area: shared.area,
        center: shared.center,
        slant: (scene.eye - shared.center).normalize_or_zero().dot(shared.normal).abs(),
    })
}

/// `None` for what is ordinary, such as a box on a floor.
fn judge(scene: &LintScene<'_>, faces: [Face<'_>; 2], shared: &SharedArea) -> Option<Contact> {
    let to_camera = shared.normal * (scene.eye - shared.center).dot(shared.normal).signum();
    let fronts = faces.map(|face| front(face, shared).dot(to_camera) > 0.0);
    let insides = [0, 1].map(|side| inside(faces[side], fronts[side]));
    // An opaque thing on the camera's side covers the place.
    if (0..2).any(|side| faces[side].0.is_opaque() && insides[side] == Some(true)) {
        let is_touched = faces.iter().any(|(object, _)| object.is_clear_solid());
        return is_touched.then_some(Contact::BetweenClear);
    }
    let is_clear = |side: usize| faces[side].0.is_clear_solid();
    let rests = |side: usize| {
        is_clear(side) && insides[side].is_some() && insides[side] != insides[1 - side]
    };
    let fills = |side: usize| {
        is_clear(side) && faces[side].0.holds_camera(faces[side].0.shell_of(faces[side].1))
    };
    if (0..2).any(|side| rests(side) || fills(side)) {
        return Some(Contact::BetweenClear);
    }
    if look_alike(faces, fronts, shared) {
        return Some(Contact::Copy);
    }
    let above = shared.center + to_camera * 4.0 * shared.tolerance;
    let is_cover = |object: &PlacedObject<'_>, shell| object.is_opaque() && object.is_lump(shell);
    (!scene.contains(above, is_cover)).then_some(Contact::Fight)
}

/// A direction out of the front of a face.
fn front((object, triangle): Face<'_>, shared: &SharedArea) -> DVec3 {
    let local = match object.is_sphere() {
        true => object.local(shared.center),
        false => normal(object.shape.corners(triangle)).unwrap_or_default(),
    };
    object.inverse.transpose_mul_vec3(if object.source.flipped { -local } else { local })
}

/// Whether the inside of a face's solid is on the camera's side. Sheets and rooms have none.
fn inside((object, triangle): Face<'_>, fronts_camera: bool) -> Option<bool> {
    let index = object.shell_of(triangle);
    let shell = object.shell(index);
    let faces_out =
        (shell.volume * object.shape.topology.sense(triangle) > 0.0) != object.source.flipped;
    // An open shell that faces inwards is a room, even if the camera looks in from outside.
    (object.is_lump(index) && (faces_out || shell.is_closed()))
        .then_some(fronts_camera != faces_out)
}

/// Whether it makes no difference which of the two a ray hits.
fn look_alike([a, b]: [Face<'_>; 2], fronts: [bool; 2], shared: &SharedArea) -> bool {
    let (one, other) = (&a.0.material, &b.0.material);
    let is_plain = |object: &PlacedObject<'_>| {
        object.source.emission.is_none() && !object.material.transmits && !object.bounds_medium()
    };
    if !is_plain(a.0)
        || !is_plain(b.0)
        || (fronts != [true; 2] && one.is_one_sided != other.is_one_sided)
    {
        return false;
    }
    let is_shared = identity(&a.0.source.material) == identity(&b.0.source.material);
    let is_equal = |(x, y): (&Input, &Input)| match (x.texture.constant(), y.texture.constant()) {
        (Some(first), Some(second)) => x.name == y.name && first == second,
        _ => is_shared && uv(a, shared).abs_diff_eq(uv(b, shared), 1e-3),
    };
    (fronts[0] == fronts[1] || !one.is_one_sided)
        && one.inputs.len() == other.inputs.len()
        && one.inputs.iter().zip(&other.inputs).all(is_equal)
}

fn uv((object, triangle): Face<'_>, shared: &SharedArea) -> DVec2 {
    let (mesh, point) = (&object.shape.mesh, object.local(shared.center));
    if mesh.uvs.is_empty() {
        return point.truncate();
    }
    let [a, b, c] = object.shape.corners(triangle).map(|corner| corner - point);
    let weights = DVec3::from([b.cross(c), c.cross(a), a.cross(b)].map(DVec3::length));
    let uvs = mesh.triangles[triangle as usize].map(|index| mesh.uvs[index as usize].as_dvec2());
    (uvs[0] * weights.x + uvs[1] * weights.y + uvs[2] * weights.z) / weights.element_sum()
}

fn severity(scene: &LintScene<'_>, pair: &[Overlap]) -> Severity {
    let area: f64 = pair.iter().map(|it| it.area).sum();
    let is_much_of = |index: u32, share: f64| {
        let object = &scene.objects[index as usize];
        let triangles = (0..object.shape.mesh.triangles.len() as u32).step_by(object.stride);
        let scale = 0.5 * share * object.stride as f64;
        let mut shares =
            triangles.filter_map(|it| normal(object.corners(it))).map(|n| scale * n.length());
        // Stopping early keeps a large floor cheap for each of the small things on it.
        shares
            .try_fold(area, |left, share| Some(left - share).filter(|left| *left >= 0.0))
            .is_some()
    };
    let head_on = |it: &Overlap| it.area / scene.frame_area_at(it.center);
    let is_large = || pair.iter().map(|it| head_on(it) * it.slant).sum::<f64>() >= LARGE_IN_FRAME;
    let is_speck = || pair.iter().map(head_on).sum::<f64>() < SPECK_IN_FRAME;
    let takes = |share| pair[0].objects.into_iter().any(|index| is_much_of(index, share));
    let is_notable = || is_large() || (!is_speck() && takes(LARGE_ON_OBJECT));
    let objects = pair[0].objects.map(|index| &scene.objects[index as usize]);
    let is_hidden = |it: &Overlap| is_hidden(scene, it, objects);
    // Where a wall meets a floor, either may have the strip between them.
    let is_seam = || area < SEAM * length(pair, objects).powi(2) && !takes(SEAM);
    defect_if(match pair[0].contact {
        Contact::Fight => is_notable() && !is_seam() && !pair.iter().all(is_hidden),
        Contact::BetweenClear => objects.iter().all(|it| it.is_clear_solid()) && is_notable(),
        Contact::Copy => false,
    })
}

/// The diagonal of the box that the overlapping triangles of both objects lie in.
fn length(pair: &[Overlap], objects: [&PlacedObject<'_>; 2]) -> f64 {
    let [a, b] = [0, 1].map(|side| {
        Bounds::around(pair.iter().flat_map(|it| objects[side].corners(it.triangles[side])))
    });
    (a.max.min(b.max) - a.min.max(b.min)).max(DVec3::ZERO).length()
}

/// Whether other opaque things keep the camera from the middle of an overlap, and from around that.
fn is_hidden(scene: &LintScene<'_>, overlap: &Overlap, objects: [&PlacedObject<'_>; 2]) -> bool {
    let corners = [0, 1].map(|side| objects[side].corners(overlap.triangles[side]));
    let size = |corners: &[DVec3; 3]| normal(*corners).map_or(0.0, DVec3::length);
    let smaller = if size(&corners[0]) <= size(&corners[1]) { corners[0] } else { corners[1] };
    let reach = (overlap.area / size(&smaller)).sqrt().min(0.9);
    let around = smaller.map(|corner| overlap.center.lerp(corner, reach));
    around.into_iter().chain([overlap.center]).all(|point| {
        let step = scene.eye - point;
        let mut others = scene.on_line(point, step, 1.0).filter(|it| it.is_opaque());
        others.any(|it| it.is_crossed(point + 1e-4 * step, step, 0.999))
    })
}

fn describe(
    scene: &LintScene<'_>,
    object: &PlacedObject<'_>,
    pairs: &[Share<'_>],
) -> Option<Finding> {
    let area = |pair: &[Overlap]| pair.iter().map(|it| it.area).sum::<f64>();
    let &((severity, contact), side, largest) =
        pairs.iter().max_by(|a, b| area(a.2).total_cmp(&area(b.2)))?;
    let partner = &scene.objects[largest[0].objects[1 - side] as usize];
    let whom = match partner.index == object.index {
        true => "others of its own".into(),
        false => format!("those of {:?}", partner.name),
    };
    let is_further = |(_, _, pair): &&Share<'_>| pair[0].objects != largest[0].objects;
    let further =
        if pairs.iter().any(|it| is_further(&it)) { ", and on more elsewhere" } else { "" };
    let (effect, cause) = match (contact, severity) {
        (Contact::Fight, Severity::Defect) => (
            "Rounding decides which of the two a ray hits",
            "one surface was laid exactly on another, or was exported twice; lift one, or remove it",
        ),
        (Contact::Fight, _) => (
            "Rounding decides which of the two a ray hits, but the place is small, narrow or hidden",
            "parts that overlap a little were made flush with each other",
        ),
        (Contact::BetweenClear, _) => (
            "A path that crosses one of the two there can miss the other",
            "glass or a medium ends exactly at another surface; let them overlap a little, and \
             give the vessel the higher priority",
        ),
        (Contact::Copy, _) => (
            "The two look alike, so the picture is unharmed",
            "faces were exported twice, or parts of one material overlap",
        ),
    };
    let at = position(largest.iter().max_by(|a, b| a.area.total_cmp(&b.area))?.center);
    let size = rounded(area(largest), 3);
    let what =
        format!("Its faces lie on {whom} over an area of {size}, as at {at}{further}. {effect}");
    let triangles =
        pairs.iter().flat_map(|&(_, side, pair)| pair.iter().map(move |it| it.triangles[side]));
    let why = causes::COINCIDENT.because(cause);
    let mut finding = COINCIDENT.finding(severity, Some(&object.name), &what, why);
    finding.partner = Some(partner.name.clone());
    Some(on_triangles(finding, triangles.map(|it| object.primitive(it)).collect()))
}
