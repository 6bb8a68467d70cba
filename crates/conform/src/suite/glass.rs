//! Refraction, and the share that glass reflects.

use glam::{DVec3, dvec3};
use pathscope_observe::Why;
use pathscope_observe::causes::*;

use super::large_lamps::large_lamp;
use super::list::List;
use super::props::{FURNACE, SLOPED, floor_under};
use crate::answer::{Fresnel, Model, Source};
use crate::evidence::Evidence;
use crate::feature::Feature::{Glass, LitGlass};
use crate::scene::Material::{self, Lamp};
use crate::scene::{Camera, Rgb, Scene};
use crate::shapes::{Shapes, prism, sphere};
use crate::test::Diagnosis;

const UNKNOWN: Why = REFRACTION_UNKNOWN
    .because("the mistake is in Snell's law, in Fresnel's, or in the side that a ray comes from");

pub(super) fn add(list: &mut List) {
    let shapes = list.shapes;
    let lens = |kind, index| {
        let wedge = [dvec3(0.0, -3.0, 0.6), dvec3(0.0, -3.0, -0.6), dvec3(0.0, 3.0, 0.0)];
        let shape =
            if kind == Shapes::Triangles { prism(wedge, 4.0) } else { sphere(DVec3::ZERO, 1.3) };
        shape.of(Material::Glass(index))
    };
    let seen = |kind, index| Scene::new(Camera::front(), [lens(kind, index)]);
    list.add(Glass, "glass-furnace", seen(shapes, 1.5).under(FURNACE))
        .about("Glass under an even sky", "Clear glass loses nothing, so it cannot be seen.")
        .blames(REFRACTION_UNKNOWN.because("the weights of reflection and refraction do not add up to 1, or rays are lost at the surface"));
    for (name, kind, index) in [
        ("glass-ball", Shapes::Spheres, 1.5),
        ("glass-wedge", Shapes::Triangles, 1.5),
        ("dense-glass", shapes, 2.4),
    ] {
        list.add(Glass, name, seen(kind, index).under(SLOPED))
            .about("Glass under a sloped sky", "A glass ball's colour tells where the rays went.")
            .blames(UNKNOWN)
            .unless(bending);
    }
    let camera = Camera::new(dvec3(0.0, 0.0, 4.0), DVec3::ZERO, 50.0);
    let corner = [dvec3(0.0, -3.0, 0.0), dvec3(0.0, 3.0, 0.0), dvec3(0.0, -3.0, -5.0)];
    list.add(
        Glass,
        "total-reflection",
        Scene::new(camera, [prism(corner, 8.0).of(Material::Glass(1.5))]).under(SLOPED),
    )
    .about(
        "A prism",
        "Inside a glass prism, half of the rays are beyond the critical angle, and the others near it.",
    )
    .blames(
        REFRACTION_UNKNOWN.because(
            "total internal reflection, or the reflectance near the critical angle, is wrong",
        ),
    )
    .unless(bending);
    let rim = Camera::new(dvec3(0.0, 0.0, 4.0), dvec3(0.0, 1.31, 0.0), 1.6);
    let wedge = [dvec3(0.0, -3.0, 0.0), dvec3(0.0, 3.0, 0.0), dvec3(0.0, -3.0, -4.7)];
    let steep = match shapes {
        Shapes::Spheres => Scene::new(rim, [lens(shapes, 1.5)]),
        _ => {
            Scene::new(Camera { fov: 10.0, ..camera }, [prism(wedge, 8.0).of(Material::Glass(1.5))])
        }
    };
    list.add(Glass, "near-critical-angle", steep.under(SLOPED).with_samples(144))
        .about(
            "Glass that rays can only just leave",
            "Short of the critical angle, the reflectance inside rises towards 1.",
        )
        .blames(
            REFRACTION_UNKNOWN.because("the reflectance for rays that leave the glass is wrong"),
        )
        .unless(bending);
    let overhead =
        shapes.patch(dvec3(0.0, 4.5, -6.0), dvec3(0.0, -1.0, 1.5), 3.0).of(Lamp(Rgb::splat(0.9)));
    let slab = [dvec3(0.0, 0.0, 3.0), dvec3(0.0, 0.0, -3.0), dvec3(0.0, -3.0, 0.0)];
    let pool = if shapes == Shapes::Spheres {
        sphere(dvec3(0.0, -6.0, 0.0), 6.0)
    } else {
        prism(slab, 5.0)
    };
    let camera = Camera::new(dvec3(0.0, 1.2, 2.6), DVec3::ZERO, 30.0);
    list.add(
        LitGlass,
        "glass-reflection",
        Scene::new(camera, [pool.of(Material::Glass(1.5)), overhead]).with_samples(144),
    )
    .about(
        "A lamp's reflection in glass",
        "At a low angle, glass reflects the share that Fresnel or Schlick gives.",
    )
    .blames(
        REFRACTION_UNKNOWN
            .because("the share that is reflected is neither Fresnel's nor Schlick's"),
    )
    .unless(|it| lost_lamp(it).or_else(|| bending(it)));
    let beyond = shapes.patch(dvec3(0.0, 0.0, -6.0), DVec3::Z, 4.0).of(Lamp(Rgb::splat(0.6)));
    list.add(
        LitGlass,
        "lamp-through-glass",
        Scene::new(Camera::front(), [lens(shapes, 1.33), beyond]),
    )
    .about("A lamp behind glass", "No shadow ray can find this lamp, so it counts in full.")
    .blames(MIS_UNKNOWN.because("a lamp that is hit after a refraction gets an MIS weight"))
    .unless(|it| {
        lost_lamp(it).or_else(|| it.passes("dense-glass").is_none().then_some(UNKNOWN.into()))
    });
    let pane = [dvec3(0.0, 1.3, 3.0), dvec3(0.0, 1.3, -3.0), dvec3(0.0, 1.45, 0.0)];
    let pane = if shapes == Shapes::Spheres {
        sphere(dvec3(0.0, 1.9, 0.0), 0.65)
    } else {
        prism(pane, 3.0)
    };
    let mut lamp = large_lamp(shapes, 1.5);
    if shapes == Shapes::Spheres {
        lamp.shape = sphere(dvec3(0.0, 4.2, 0.0), 1.5);
    }
    let dark = Material::Diffuse(dvec3(0.5, 0.4, 0.3));
    list.add(
        LitGlass,
        "light-through-glass",
        floor_under(shapes, dark, [pane.of(Material::Glass(1.5)), lamp]).with_samples(144),
    )
    .about(
        "Light that comes through glass",
        "Glass blocks shadow rays, and scatters bring the light instead.",
    )
    .answered_by(Source::Rendered(144))
    .within(0.07)
    .blames(
        MIS_UNKNOWN
            .because("after a diffuse bounce and then glass, a lamp must count in full again"),
    )
    .unless(|it| {
        (it.ratio() > 1.0).then_some(
            MISSED_BLOCKER
                .because("shadow rays go through glass, and scatters bring the same light again")
                .into(),
        )
    });
}

fn lost_lamp(it: &Evidence<'_>) -> Option<Diagnosis> {
    let is_glass_sound = it.passes("dense-glass") == Some(true);
    (it.is_black() && is_glass_sound).then_some(
        LIGHT_LOST
            .because("emission is dropped after glass, though shadow rays cannot follow it")
            .into(),
    )
}

fn bending(it: &Evidence<'_>) -> Option<Diagnosis> {
    let inverted = it.scene.clone().with_materials(|material| {
        if let Material::Glass(index) = material {
            *index = index.recip();
        }
    });
    let fits = |fresnel| it.fits_model(it.scene, Model { fresnel, ..Model::default() });
    let why = if fits(Fresnel::SchlickOfIncoming) {
        FRESNEL_RATE.because("Schlick's formula needs the cosine on the thin side, also for rays that leave the glass")
    } else if fits(Fresnel::None) {
        FRESNEL_RATE.because("glass reflects only where it cannot refract")
    } else if it.fits_scene(&inverted) {
        INDEX_INVERTED
            .because("the ratio must be the index that a ray leaves over the one that it enters")
    } else {
        return None;
    };
    Some(why.into())
}
