//! What goes beyond the first statements of the plain format.

use glam::{DVec3, dvec3};
use pathscope_observe::causes::*;

use super::diffuse::unit_shape;
use super::large_lamps::large_lamp;
use super::list::List;
use super::mirror::TINTED;
use super::props::{CLAY, SLOPED, floor_under, marker};
use crate::answer::Source;
use crate::feature::Feature;
use crate::scene::Material::{self, Diffuse, Mirror};
use crate::scene::{Camera, Lens, Object, PointLight, Rgb, Scene, Shape, Sky};
use crate::shapes::Shapes;

pub(super) fn add(list: &mut List) {
    let shapes = list.shapes;
    let polished =
        |share| Material::Mix(share, Box::new([Mirror(Rgb::ONE), Diffuse(Rgb::splat(0.5))]));
    list.add(Feature::Mix, "mix-furnace", unit_shape(shapes, polished(0.4)).under(Sky::even(1.0)).with_samples(144))
        .about("A mix of mirror and diffuse", "Under a white sky, 0.4 of a perfect mirror and 0.6 of a diffuse 0.5 give 0.7.")
        .blames(SCATTER_UNKNOWN.because("the chance of choosing a part is in its weight, or in the pdf that MIS uses, once too often or too seldom"));
    list.add(
        Feature::Mix,
        "lit-mix",
        floor_under(shapes, polished(0.3), [large_lamp(shapes, 0.9)]),
    )
    .about(
        "A lamp's light on a mix",
        "Shadow rays serve its diffuse part, and its mirror part shows the lamp in full.",
    )
    .blames(MIS_UNKNOWN.because("the two parts of a mix do not each count the lamp once"));

    let bulb = PointLight { position: dvec3(0.4, 1.5, 0.2), intensity: dvec3(3.0, 4.0, 5.0) };
    let lit = |things: Vec<Object>| Scene {
        point_light: Some(bulb),
        ..floor_under(shapes, CLAY, things)
    };
    list.add(Feature::PointLight, "point-light", lit(Vec::new()))
        .about(
            "The light of a point",
            "A point light gives its intensity times the cosine, over the distance squared.",
        )
        .blames(LIGHT_UNKNOWN.because(
            "a point's light must be intensity x BRDF x cos / distance squared, with no MIS weight",
        ));

    let camera = Camera { lens: Some(Lens { radius: 0.25, focus: 4.0 }), ..Camera::front() };
    let lamps = [([15.0, 24.0, 6.0], 2.0), ([34.0, 14.0, 6.0], 4.0), ([46.0, 31.0, 6.0], 12.0)];
    let lamps = lamps
        .into_iter()
        .zip(DVec3::AXES)
        .map(|((at, depth), it)| marker(shapes, &camera, at, depth, 0.7 * it));
    list.add(Feature::Lens, "lens", Scene::new(camera, lamps))
        .about(
            "The blur of a lens",
            "The green lamp is in focus, the red one nearer and the blue one farther.",
        )
        .answered_by(Source::Rendered(144))
        .within(0.03)
        .blames(
            CAMERA_UNKNOWN.because(
                "rays must start evenly on the lens's disc, and meet in the plane of focus",
            ),
        );
    smooth_normals(list);
    fog(list);
}

/// With the normals at its corners leaning away from its middle.
fn bulging(shape: Shape, lean: f64) -> Shape {
    let Shape::Mesh { triangles, .. } = shape else { return shape };
    let middle = triangles.iter().flatten().sum::<DVec3>() / (3 * triangles.len()) as f64;
    let normals = triangles.iter().map(|corners @ [a, b, c]| {
        let flat = (b - a).cross(c - a).normalize();
        corners.map(|it| (flat + lean * (it - middle).normalize()).normalize())
    });
    Shape::Mesh { normals: normals.collect(), triangles }
}

fn smooth_normals(list: &mut List) {
    let mirror = bulging(crate::shapes::polygon(3, DVec3::ZERO, DVec3::Z, 5.0), 0.45).of(TINTED);
    list.add(
        Feature::SmoothNormals,
        "smooth-mirror",
        Scene::new(Camera::front(), [mirror]).under(SLOPED),
    )
    .about("A mirror with smooth normals", "One flat triangle, whose normals make it look convex.")
    .blames(NORMAL_UNKNOWN.because(
        "the corners' normals are mixed with the wrong weights, or not normalised after that",
    ));
    let mut lamp = large_lamp(Shapes::Triangles, 1.0);
    lamp.shape = bulging(lamp.shape, 0.35);
    list.add(
        Feature::SmoothNormals,
        "smooth-lamp",
        floor_under(Shapes::Triangles, CLAY, [lamp]).with_samples(144),
    )
    .about(
        "The light of a lamp with smooth normals",
        "Shading normals change neither a lamp's area nor its light.",
    )
    .blames(
        LIGHT_UNKNOWN.because("the cosine in a lamp's pdf must be that of its geometric normal"),
    );
}

fn fog(list: &mut List) {
    let shapes = list.shapes;
    let cloud = |radius, density, albedo: f64, g| {
        shapes.ball(DVec3::ZERO, radius).of(Material::Fog {
            density,
            albedo: Rgb::splat(albedo),
            g,
        })
    };
    let seen = |objects: Vec<Object>| Scene::new(Camera::front(), objects);
    list.add(
        Feature::Fog,
        "absorbing-fog",
        seen(vec![cloud(1.3, 0.5, 0.0, 0.0)]).under(Sky::even(0.7)),
    )
    .about("Fog that only absorbs", "The sky behind a fog fades by exp(-density x length).")
    .blames(
        MEDIUM_UNKNOWN.because("the mistake is in the transmittance, or in where the fog ends"),
    );
    list.add(
        Feature::Fog,
        "fog-furnace",
        seen(vec![cloud(1.3, 0.3, 1.0, 0.3)]).under(Sky::even(0.5)),
    )
    .about(
        "Fog that only scatters",
        "White fog loses nothing, so under an even sky it cannot be seen.",
    )
    .within(0.02)
    .blames(
        MEDIUM_UNKNOWN
            .because("a collision's weight must be the albedo, and that of a ray which passes 1"),
    );
    list.add(Feature::Fog, "forward-fog", seen(vec![cloud(1.3, 0.6, 0.8, 0.6)]).under(SLOPED))
        .about("Fog under a sloped sky", "A fog's colour tells how far it turns the rays.")
        .answered_by(Source::Rendered(64))
        .within(0.02)
        .blames(MEDIUM_UNKNOWN.because(
            "Henyey-Greenstein's g has the wrong sign, or its direction is not about the ray",
        ));
    let lamp = shapes
        .patch(dvec3(3.0, 2.5, -1.0), dvec3(-3.0, -2.5, 1.0), 1.2)
        .of(Material::Lamp(Rgb::splat(6.0)));
    list.add(
        Feature::Fog,
        "lit-fog",
        seen(vec![cloud(1.3, 0.5, 0.7, 0.4), lamp]).with_samples(144),
    )
    .about("A lamp's light in fog", "A lamp's light in fog fades on its way in and on its way out.")
    .answered_by(Source::Rendered(64))
    .within(0.03)
    .blames(MEDIUM_UNKNOWN.because(
        "shadow rays lack the transmittance or the phase function, or stop at the fog's boundary",
    ));
    let core = Object { within: Some(0), ..cloud(0.7, 1.0, 0.0, 0.0) };
    list.add(
        Feature::Fog,
        "nested-fog",
        seen(vec![cloud(1.3, 0.3, 0.0, 0.0), core]).under(Sky::even(0.7)),
    )
    .about(
        "One fog in another",
        "The inner fog takes the place of the outer, which goes on behind it.",
    )
    .blames(MEDIUM_UNKNOWN.because("leaving the inner fog must bring back the outer"));
}
