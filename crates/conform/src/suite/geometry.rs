//! Finding the nearest hit. All objects are lamps, so each pixel has the colour of what it sees.

use glam::{DVec3, dvec2, dvec3};
use pathscope_observe::causes::*;

use super::list::{List, each_kind};
use super::props::marker;
use crate::answer::Model;
use crate::evidence::Evidence;
use crate::feature::Feature::Geometry;
use crate::formats::Format;
use crate::scene::Material::Lamp;
use crate::scene::{Camera, Object, Rgb, Scene};
use crate::shapes::{Shapes, cube, mesh, sphere, square};
use crate::test::{Diagnosis, Measure};

const RED: Rgb = dvec3(0.8, 0.05, 0.05);
const GREEN: Rgb = dvec3(0.05, 0.8, 0.05);
const BLUE: Rgb = dvec3(0.05, 0.05, 0.8);

pub(super) fn add(list: &mut List) {
    let (camera, shapes) = (Camera::front(), list.shapes);
    let mut add = |name: &str, scene: Scene, subject, about, text| {
        let test = list.add(Geometry, name, scene.with_samples(16)).about(subject, about);
        test.measured_by(Measure::FlatColors).blames(INTERSECTION_UNKNOWN.because(text));
        if name.starts_with("lamp-back") {
            // There a single-sided surface is not drawn from behind at all.
            test.not_in(&[Format::Gltf]).unless(lamp_back);
        } else if name.starts_with("outline") {
            test.unless(outline);
        }
    };
    for (kind, name) in each_kind("outline") {
        let scene = Scene::new(camera, [marker(kind, &camera, [30.0, 25.0, 13.0], 3.0, GREEN)]);
        add(
            &name,
            scene,
            "The shape",
            "One shape, off the middle.",
            "the mistake is in the test of a ray against this shape",
        );
    }
    for (kind, name) in each_kind("lamp-back") {
        let back = match kind {
            Shapes::Spheres => sphere(dvec3(0.3, 0.0, 3.5), 3.0),
            _ => square(dvec3(0.0, 0.0, 0.5), -DVec3::Z, 3.0),
        };
        let near = marker(kind, &camera, [16.0, 24.0, 8.0], 1.5, GREEN);
        let far = marker(kind, &camera, [42.0, 24.0, 10.0], 7.0, BLUE);
        let about =
            "Behind the green lamp is the back of a red one. That is black, and hides a blue one.";
        add(
            &name,
            Scene::new(camera, [near, back.of(Lamp(RED)), far]),
            "The back of a lamp",
            about,
            "a surface is not found from behind, or from inside",
        );
    }
    for (kind, name) in each_kind("nearest") {
        let lamps = [
            ([20.0, 18.0], 3.0, GREEN),
            ([30.0, 25.0], 6.0, RED),
            ([43.0, 29.0], 1.2, BLUE),
            ([40.0, 15.0], 12.0, GREEN + BLUE),
        ];
        let lamps =
            lamps.map(|([x, y], depth, color)| marker(kind, &camera, [x, y, 10.5], depth, color));
        let about = "Four shapes overlap, and are listed in no order of depth.";
        add(
            &name,
            Scene::new(camera, lamps),
            "What is in front",
            about,
            "a farther hit replaces a nearer one, or the search ends at the first",
        );
    }
    for (kind, name) in each_kind("behind-camera") {
        let behind = [-1.0, 1.0].map(|side| {
            kind.patch(dvec3(0.7 * side, 0.0, 7.0), DVec3::Z * side, 0.7).of(Lamp(RED))
        });
        let ahead = marker(kind, &camera, [32.0, 24.0, 14.0], 4.0, GREEN);
        let about = "Two red lamps are behind the camera, and must not show.";
        add(
            &name,
            Scene::new(camera, behind.into_iter().chain([ahead])),
            "The view",
            about,
            "a hit at a negative distance counts",
        );
    }
    let views = [("crowd", dvec3(3.0, 2.0, 4.0)), ("crowd-from-behind", dvec3(-4.0, -2.5, -2.5))];
    for (name, eye) in views {
        let camera = Camera::new(eye, DVec3::ZERO, 60.0);
        let about = "Many shapes of both kinds overlap, which tries an acceleration structure.";
        add(
            name,
            Scene::new(camera, crowd(shapes, &camera)),
            "A crowd of shapes",
            about,
            "a bounding box is too small, or a branch of the tree is left out",
        );
    }
    let corner = Camera::new(dvec3(3.0, 2.4, 3.6), DVec3::ZERO, 40.0);
    let walls = DVec3::AXES.map(|axis| square(axis * 0.9, axis, 0.85).of(Lamp(0.8 * axis)));
    let about = "Three squares lie along the axes, so their bounding boxes have no thickness.";
    add(
        "flat-shapes",
        Scene::new(corner, walls),
        "A flat shape",
        about,
        "a box with no thickness is missed",
    );
    let needle = |y: f64| {
        [[-400.0, y + 9.0], [460.0, y + 5.0], [460.0, y - 4.0]]
            .map(|[x, y]| camera.point_at(dvec2(x, y), 4.0 + x / 200.0))
    };
    let wide = [12.0, 30.0].map(|y| mesh([needle(y), needle(y + 4.0)]).of(Lamp(GREEN)));
    let about = "Long, thin triangles whose corners are far out of view.";
    add(
        "thin-shapes",
        Scene::new(camera, wide),
        "A thin triangle",
        about,
        "the triangle test, or its box, loses thin triangles",
    );
    let far = Camera::new(dvec3(0.0, 0.0, 2e4), DVec3::ZERO, 40.0);
    let lamp = match shapes {
        Shapes::Triangles => cube(DVec3::ZERO, 4e3),
        _ => sphere(DVec3::ZERO, 5e3),
    };
    add(
        "distant",
        Scene::new(far, [lamp.of(Lamp(GREEN))]),
        "A distant lamp",
        "A lamp that is 15,000 away.",
        "rays end at a fixed distance",
    );
}

fn crowd(shapes: Shapes, camera: &Camera) -> Vec<Object> {
    let lamp = |index: u32| {
        // Steps of irrational sizes scatter them evenly.
        let [x, y, depth] =
            [0.8192, 0.6710, 0.5497].map(|step: f64| (0.5 + step * f64::from(index)).fract());
        let kind = match shapes {
            Shapes::Both => [Shapes::Spheres, Shapes::Triangles][index as usize % 2],
            kind => kind,
        };
        let color =
            DVec3::from([1, 2, 4].map(|bit| if (index % 7 + 1) & bit > 0 { 0.8 } else { 0.05 }));
        marker(kind, camera, [64.0 * x, 48.0 * y, 7.5], 2.0 + 8.0 * depth, color)
    };
    (0..40).map(lamp).collect()
}

fn outline(it: &Evidence<'_>) -> Option<Diagnosis> {
    let why = if it.is_black() {
        super::film::shows_backs(it).then_some(
            FLIPPED.because("the normal is the wrong way round: a triangle's is (b - a) x (c - a)"),
        )?
    } else {
        let is_whole = crate::picture::pixels()
            .filter(|at| it.regions[*at].is_some())
            .all(|at| (it.got.light[at].y > 0.0) == (it.answer.bounces[0][at].y > 0.0));
        is_whole
            .then_some(EMISSION.because("the outline is right, so the radiance gets a factor"))?
    };
    Some(why.into())
}

fn lamp_back(it: &Evidence<'_>) -> Option<Diagnosis> {
    let shines = it.fits_model(it.scene, Model { lamps_have_two_sides: true, ..Model::default() });
    let why = EMISSION.because("a lamp shines from its back too, or the side is taken from a normal that is already turned to the ray");
    let of_sphere = NORMAL_UNKNOWN.because(
        "a triangle's back is black, so a sphere's normal or its front is wrong from inside",
    );
    shines.then(|| {
        if it.passes("lamp-back-triangles") == Some(true) { of_sphere } else { why }.into()
    })
}
