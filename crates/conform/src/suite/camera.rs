//! Where the camera's rays go, and how they spread over a pixel.

use glam::{DVec3, dvec3};
use pathscope_observe::causes::*;

use super::film::shows_backs;
use super::list::List;
use super::props::{BLACK, SLOPED, aside, marker};
use crate::evidence::Evidence;
use crate::feature::Feature;
use crate::picture::{Grid, HEIGHT};
use crate::scene::{Camera, Material, Object, Rgb, Scene, Sky};
use crate::shapes::{Shapes, polygon, sphere};
use crate::test::{Diagnosis, Measure};

const NEAR_MIDDLE: [[f64; 3]; 3] = [[22.3, 16.6, 4.5], [41.7, 19.2, 4.5], [29.4, 31.9, 4.5]];
const NEAR_CORNERS: [[f64; 3]; 3] = [[11.3, 11.6, 4.5], [52.7, 12.2, 4.5], [49.4, 36.9, 4.5]];

pub(super) fn add(list: &mut List) {
    let shapes = list.shapes;
    let first = if shapes == Shapes::Triangles { shapes } else { Shapes::Spheres };
    let unknown = CAMERA_UNKNOWN.because("the mistake is in how a pixel becomes a ray");
    list.add(Feature::Camera, "orientation", markers(first, Camera::front(), NEAR_MIDDLE))
        .about(
            "The view",
            "Three lamps: red at the top left, green at the top right, and blue below.",
        )
        .measured_by(Measure::Markers(0.75))
        .blames(unknown)
        .unless(lost_markers);
    let tilted = Camera::new(dvec3(3.0, 2.5, -1.0), dvec3(1.0, 0.5, 0.5), 75.0)
        .with_up(dvec3(0.4, 2.0, 0.0));
    list.add(Feature::Camera, "field-of-view", markers(first, tilted, NEAR_CORNERS))
        .about(
            "The view",
            "Three lamps through a wide, tilted camera, whose up is not at right angles to its view.",
        )
        .measured_by(Measure::Markers(0.75))
        .blames(unknown);
    let rolled = Camera::new(dvec3(0.0, 0.0, 4.0), dvec3(0.0, 0.6, 0.0), 100.0)
        .with_up(dvec3(0.5, 1.0, 0.0));
    list.add(
        Feature::Camera,
        "sloped-sky",
        Scene::new(rolled, [aside(shapes)]).under(SLOPED).with_samples(16),
    )
    .about(
        "The sloped sky",
        "A sky that goes from green below to pink above, linearly in the unit direction's y.",
    )
    .blames(unknown)
    .unless(sloped_sky);
    let lamps = Scene::new(Camera::front(), discs(first, Material::Lamp(Rgb::splat(0.8))));
    let silhouettes = Scene::new(Camera::front(), discs(first, BLACK)).under(Sky::even(0.8));
    for (name, scene) in [("jitter", lamps), ("jitter-against-sky", silhouettes)] {
        list.add(Feature::Camera, name, scene)
            .about("The outline", "Round shapes, whose edges must be soft in every direction.")
            .measured_by(Measure::Edges)
            .blames(
                INTERSECTION_UNKNOWN
                    .because("the mistake is in the test of a ray against this shape"),
            );
    }
    list.add(Feature::Camera, "pixel-centres", markers(first, Camera::front(), NEAR_CORNERS))
        .about("The view", "Three lamps, whose places are measured to a fifth of a pixel.")
        .measured_by(Measure::Markers(0.2))
        .blames(unknown);
}

fn markers(shapes: Shapes, camera: Camera, places: [[f64; 3]; 3]) -> Scene {
    let lamps = places.into_iter().zip(DVec3::AXES);
    Scene::new(camera, lamps.map(|(place, color)| marker(shapes, &camera, place, 3.0, 0.8 * color)))
}

/// Their outlines cross the pixels at different places.
fn discs(shapes: Shapes, material: Material) -> [Object; 4] {
    let camera = Camera::front();
    [[16.1, 12.6], [46.4, 12.1], [18.65, 35.35], [48.9, 35.85]].map(|place| {
        let (center, radius) =
            (camera.point_at(place.into(), 4.0), 4.0 * 8.3 * camera.pixel_size());
        match shapes {
            Shapes::Triangles => polygon(8, center, DVec3::Z, radius),
            _ => sphere(center, radius),
        }
        .of(material.clone())
    })
}

fn lost_markers(it: &Evidence<'_>) -> Option<Diagnosis> {
    it.passes("sloped-sky").filter(|is_camera_sound| *is_camera_sound)?;
    Some(match shows_backs(it) {
        true => FLIPPED.because("the normal points inwards, or the test for the front is the wrong way round"),
        false => INTERSECTION_UNKNOWN.because("the camera finds the right part of a sky, so the mistake is in the test of a ray against this shape, or in the ray's origin"),
    }.into())
}

fn sloped_sky(it: &Evidence<'_>) -> Option<Diagnosis> {
    let (camera, due) = (it.scene.camera, it.answer.whole());
    let upside_down = Grid::from_fn(|pixel| due[pixel.with_y(HEIGHT as i32 - 1 - pixel.y)]);
    let not_unit = Grid::from_fn(|it| {
        SLOPED.radiance((camera.point_at(it.as_dvec2() + 0.5, 1.0) - camera.eye).y).max(Rgb::ZERO)
    });
    let why = if it.fits(&upside_down) {
        FILM_LAYOUT.because("row 0 must be the top")
    } else if it.fits(&not_unit) {
        CAMERA_NOT_UNIT.because("the sky is looked up with a direction that is not of unit length")
    } else if it.passes("field-of-view")? {
        LIGHT_UNKNOWN.because(
            "the camera puts lamps in the right places, so the mistake is in the sky's formula",
        )
    } else {
        return None;
    };
    Some(why.into())
}
