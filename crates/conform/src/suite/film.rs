//! One flat colour, which shows how samples become stored values.

use glam::{DVec3, Vec3Swizzles, dvec3};
use pathscope_observe::causes::*;
use pathscope_observe::detectors::Encoding;

use super::list::List;
use super::props::aside;
use crate::evidence::Evidence;
use crate::feature::Feature::Film;
use crate::picture::{Grid, median};
use crate::scene::{Camera, Material, Rgb, Scene, Sky};
use crate::shapes::{Shapes, polygon, sphere};
use crate::test::{Diagnosis, Measure};
use crate::transfer::{Decoded, usual_curves};

/// No two usual curves store all three alike.
const COLOR: Rgb = dvec3(0.02, 0.2, 0.7);

pub(super) fn add(list: &mut List) {
    let shapes = list.shapes;
    let sky =
        |color| Scene::new(Camera::front(), [aside(shapes)]).under(Sky { down: color, up: color });
    let lamp = |color| {
        let wall = match shapes {
            Shapes::Triangles => polygon(3, DVec3::ZERO, DVec3::Z, 8.0),
            _ => sphere(DVec3::ZERO, 3.0),
        };
        Scene::new(Camera::front(), [wall.of(Material::Lamp(color))])
    };
    let unknown = FILM_UNKNOWN.because("the mistake is between a ray's colour and the saved value");
    list.add(Film, "flat-sky", sky(COLOR))
        .about("An even sky", "Only a sky of one colour. Its three values tell the transfer curve.")
        .measured_by(Measure::Curve)
        .blames(unknown)
        .unless(flat_sky);
    list.add(Film, "flat-lamp", lamp(COLOR))
        .about("A lamp that fills the view", "A lamp of that colour fills the view.")
        .measured_by(Measure::Curve)
        .blames(unknown)
        .unless(flat_lamp);
    for (name, scene) in
        [("few-samples-sky", sky(COLOR / 2.0)), ("few-samples-lamp", lamp(COLOR / 2.0))]
    {
        list.add(Film, name, scene.with_samples(7))
            .about(
                "A flat colour at 7 samples",
                "At 7 samples, a divisor that is one off, or is not the number of strata, is plain to see.",
            )
            .blames(FILM_UNKNOWN.because("the samples of a pixel do not all count the same"))
            .unless(|it| {
                it.factor().map(|_| {
                    FILM_MEAN
                        .because("the sum is not divided by the number of samples that were taken")
                        .into()
                })
            });
    }
    let bright = dvec3(1.3, 3.0, 20.0);
    for (name, scene) in [("bright-sky", sky(bright)), ("bright-lamp", lamp(bright))] {
        list.add(Film, name, scene.with_samples(16))
            .about(
                "Light above 1",
                "Values above 1 are white in 8 bits, and stay as they are in floats.",
            )
            .within(0.03)
            .blames(
                FILM_UNKNOWN.because(
                    "whole numbers wrap around for lack of a clamp, or floats are clamped",
                ),
            )
            .unless(|it| {
                let is_cut = it.got.light.0.iter().all(|it| it.z < 1.001);
                is_cut.then_some(
                    FILM_CLAMP
                        .because(
                            "whole numbers are not clamped and wrap around, or floats are clamped",
                        )
                        .into(),
                )
            });
    }
}

fn encoding(it: &Evidence<'_>) -> Option<Diagnosis> {
    let typical = |curve| {
        let light = Decoded::new(it.saved, curve).light;
        DVec3::from([0, 1, 2].map(|channel| median(light.0.iter().map(|it| it[channel]))))
    };
    let is_near = |found: Rgb, due: Rgb| ((found - due).abs() - 0.02 * due).max_element() < 0.004;
    let is_float = it.saved.step == 0.0;
    let allowed = if is_float { vec![Encoding::Gamma(1.0)] } else { usual_curves() };
    let gives_color = |curves: &[Encoding]| curves.iter().any(|it| is_near(typical(*it), COLOR));
    let say = |fact: &str, why| Some(Diagnosis { why, fact: Some(fact.into()) });
    if gives_color(&allowed) {
        return None;
    } else if is_float && gives_color(&usual_curves()) {
        return say(
            "The floats have a display's curve.",
            FILM_GAMMA.because("a picture of floats must hold linear light"),
        );
    } else if gives_color(&[Encoding::SrgbTwice])
        || gives_color(&[4.0, 4.4, 4.84].map(Encoding::Gamma))
    {
        return say("Its gamma is over 4.", FILM_GAMMA.because("gamma is applied twice"));
    } else if allowed.iter().any(|curve| is_near(typical(*curve).zyx(), COLOR)) {
        return say(
            "Red and blue are swapped.",
            FILM_LAYOUT.because("the channels are saved as BGR"),
        );
    }
    let stored = it.saved.pixels.iter().map(|it| it.as_dvec3());
    let stored = Grid(stored.collect()).mean();
    let is_inverted = [2.0, 2.2, 2.4].iter().any(|it| stored.abs_diff_eq(COLOR.powf(*it), 0.008));
    if is_inverted {
        return say(
            "Its gamma is below 1.",
            FILM_GAMMA.because("light is raised to gamma, and not to 1 / gamma"),
        );
    }
    let scale = |curve: &Encoding| {
        let found = typical(*curve);
        Some(found.y / COLOR.y)
            .filter(|it| is_near(found.min(Rgb::ONE), (COLOR * *it).min(Rgb::ONE)))
    };
    let scale = allowed.iter().find_map(scale).filter(|scale| *scale > 0.0)?;
    let why =
        FILM_MEAN.because("the sum is not divided by the number of samples, or has an exposure");
    say(&format!("A usual curve fits it with {scale:.3} times the light."), why)
}

fn flat_sky(it: &Evidence<'_>) -> Option<Diagnosis> {
    let typical = median(it.got.light.0.iter().map(|light| light.z));
    let why = if (typical - COLOR.z).abs() < 0.02 && it.got.light.0.iter().any(|it| it.z < 0.01) {
        INTERSECTION_UNKNOWN
            .because("most of the sky is right, so rays hit a shape that is out of view")
    } else if it.passes("flat-lamp") == Some(true) {
        LIGHT_UNKNOWN.because("a lamp of that colour is right, so the mistake is in the sky, or rays hit a shape that is out of view")
    } else {
        return encoding(it);
    };
    Some(why.into())
}

fn flat_lamp(it: &Evidence<'_>) -> Option<Diagnosis> {
    let is_film_sound = it.passes("flat-sky") == Some(true);
    let is_patchy = it.got.light.0.iter().any(|light| light.z < 0.01);
    let why = if !is_film_sound && !is_patchy {
        return encoding(it);
    } else if !is_patchy {
        EMISSION.because(
            "a lamp's radiance gets a factor, though it is the same from any distance and angle",
        )
    } else if it.passes("sloped-sky") == Some(false) {
        CAMERA_UNKNOWN
            .because("the camera's rays miss the lamp, and find the wrong part of a sky too")
    } else if it.is_black() && shows_backs(it) {
        FLIPPED
            .because("the normal points inwards, or the test for the front is the wrong way round")
    } else if it.is_black() && it.passes("jitter-against-sky") == Some(true) {
        LIGHT_UNKNOWN.because("shapes are found against a sky, so the lamp's light is not added, or its front is taken for its back")
    } else {
        INTERSECTION_UNKNOWN.because("rays miss the lamp, or meet its far side")
    };
    Some(why.into())
}

/// Whether the back of a lamp shines, which is red in those tests.
pub(super) fn shows_backs(it: &Evidence<'_>) -> bool {
    let backs = ["lamp-back-spheres", "lamp-back-triangles"].into_iter().filter_map(it.control);
    backs.into_iter().any(|back| back.got.light.mean().x > 0.1)
}
