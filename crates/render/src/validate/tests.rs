//! Every sampling routine under the harness, and the harness under faulty routines.

use std::f64::consts::{FRAC_1_PI, PI};
use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec2, DVec3};
use pathscope_events::{Lobe, ObjectId, Rgb};
use rand::RngExt;

use super::chi_square::{chi_square, directions};
use super::material::{furnace, material, sampling};
use super::medium::medium;
use super::random::{Generator, seeded, uniform};
use super::statistics::estimate;
use crate::description::{Description, Object};
use crate::filter::{Filter, FilterSampler};
use crate::geometry::{Mesh, Ray, Shape, Tracer};
use crate::image::Image;
use crate::lanes::{Float, Mask, Scalar};
use crate::light::{Emission, Incoming, Light, LightSampler, Receiver, Visibility};
use crate::material::{
    BsdfSample, Conductor, CustomMaterial, Dielectric, Diffuse, Facets, Finish, Layered, LobeEval,
    Lobes, Material, MaterialPoint, MetallicRoughness, Plastic, Principled, Relief, ReliefMap,
    Roughness,
};
use crate::medium::{Coefficients, CustomMedium, Grid, GridMedium, Medium, Volume};
use crate::sampling::warp;
use crate::scene::Scene;
use crate::settings::{Settings, SimdLevel};
use crate::texture::Texture;

fn roughnesses() -> Vec<Roughness> {
    let all = [Facets::Beckmann, Facets::Ggx, Facets::CorrelatedGgx].into_iter();
    let widths = all.flat_map(|facets| [[0.5, 0.5], [0.15, 0.4]].map(|alpha| (facets, alpha)));
    widths
        .map(|(facets, alpha)| Roughness { facets, alpha: alpha.map(Texture::from), exponent: 1.0 })
        .collect()
}

fn plastic(color: f64, roughness: Option<(Facets, f64)>, nonlinear: bool) -> Material {
    Plastic { color: color.into(), specular: 1.0.into(), ior: 1.5, roughness, nonlinear }.into()
}

#[track_caller]
fn assert_albedo(material: &Material, cos: f64, expected: f64, tolerance: f64) {
    let albedo = furnace(material, cos);
    assert!(
        albedo.abs_diff_eq(Rgb::splat(expected), tolerance),
        "{albedo} at {cos}, not {expected}"
    );
}

#[test]
fn diffuse_and_layered_materials() {
    let leaf =
        Diffuse { reflectance: Rgb::new(0.1, 0.5, 0.2).into(), transmittance: Some(0.4.into()) };
    let blend = Material::diffuse(0.9).blend(plastic(0.5, Some((Facets::Ggx, 0.3)), false), 0.4);
    for tested in [
        Material::diffuse(1.0),
        Material::diffuse(0.8).two_sided(),
        leaf.into(),
        blend.cut_out(0.7),
    ] {
        material(&tested).unwrap();
    }
    assert_albedo(&Material::diffuse(0.8), 0.3, 0.8, 1e-9);
    assert_albedo(&Material::diffuse(0.8), -0.3, 0.0, 0.0);
    assert_albedo(&Material::diffuse(0.8).backed_by(Material::mirror(0.25)), -0.3, 0.25, 1e-9);
    assert_albedo(
        &Material::diffuse(0.2).blend(Material::mirror(1.0), 0.25).cut_out(0.5),
        0.7,
        0.7,
        0.006,
    );
}

#[test]
fn conductors() {
    let gold = Some((Rgb::new(0.14, 0.37, 1.44), Rgb::new(3.98, 2.39, 1.6)));
    for roughness in roughnesses().into_iter().map(Some).chain([None]) {
        material(&Conductor { ior: gold, tint: 1.0.into(), roughness }.into()).unwrap();
    }
    // Seen head-on, GGX with an alpha of 1 keeps 1 - ln 2 of the light.
    let widest = Some(Roughness::isotropic(Facets::Ggx, 1.0));
    assert_albedo(
        &Conductor { ior: None, tint: 1.0.into(), roughness: widest }.into(),
        1.0,
        1.0 - 2f64.ln(),
        0.004,
    );
}

#[test]
fn dielectrics() {
    for roughness in roughnesses() {
        material(&Dielectric { finish: Finish::Rough(roughness), ..Dielectric::new(1.7) }.into())
            .unwrap();
    }
    let nearly_smooth = Finish::Rough(Roughness::isotropic(Facets::Beckmann, 0.02));
    for finish in [Finish::Smooth, Finish::Thin, nearly_smooth] {
        let glass = Dielectric { finish, ..Dielectric::new(1.5) }.into();
        [0.9, 0.3, -0.9, -0.3].into_iter().for_each(|cos| assert_albedo(&glass, cos, 1.0, 1e-3));
    }
    let sheet =
        Dielectric { finish: Finish::Thin, transmittance: 0.0.into(), ..Dielectric::new(1.5) };
    assert_albedo(&sheet.into(), 1.0, 0.08 / 1.04, 0.003);
}

#[test]
fn plastics() {
    for roughness in [None, Some((Facets::Beckmann, 0.2)), Some((Facets::Ggx, 0.4))] {
        material(&plastic(1.0, roughness, false)).unwrap();
        material(&plastic(0.6, roughness, true)).unwrap();
    }
    // Under a smooth coat, a white base loses nothing.
    [1.0, 0.5, 0.1]
        .into_iter()
        .for_each(|cos| assert_albedo(&plastic(1.0, None, true), cos, 1.0, 0.005));
    assert_albedo(&plastic(0.0, None, true), 1.0, 0.04, 1e-9);
}

#[test]
fn metallic_roughness() {
    let base = MetallicRoughness {
        color: Rgb::new(0.5, 0.3, 0.2).into(),
        roughness: 0.55.into(),
        ..Default::default()
    };
    let clear = MetallicRoughness {
        metallic: 0.2.into(),
        transmission: 0.7.into(),
        specular: 0.8.into(),
        ..base.clone()
    };
    for tested in [
        base.clone(),
        clear.clone(),
        MetallicRoughness { solid: true, metallic: 0.0.into(), transmission: 1.0.into(), ..clear },
    ] {
        material(&tested.into()).unwrap();
    }
    // The specification weighs the clearcoat by the viewer's angle alone, so it is not reciprocal.
    let coated = MetallicRoughness {
        clearcoat: 1.0.into(),
        clearcoat_roughness: 0.4.into(),
        metallic: 0.5.into(),
        ..base
    };
    sampling(&coated.into()).unwrap();
    let polished = MetallicRoughness { roughness: 0.0.into(), ..Default::default() };
    let glass = MetallicRoughness {
        metallic: 0.0.into(),
        transmission: 1.0.into(),
        solid: true,
        ..polished.clone()
    };
    let varnished = MetallicRoughness { clearcoat: 1.0.into(), ..polished.clone() };
    for lossless in
        [polished, varnished, MetallicRoughness { solid: false, ..glass.clone() }, glass]
    {
        assert_albedo(&lossless.into(), 0.6, 1.0, 0.005);
    }
}

#[test]
fn white_metallic_roughness_gains_no_energy() {
    for roughness in [0.0, 0.1, 0.3, 0.6, 1.0] {
        let white = MetallicRoughness {
            metallic: 0.0.into(),
            roughness: roughness.into(),
            ..Default::default()
        };
        let milky = MetallicRoughness { transmission: 0.4.into(), solid: true, ..white.clone() };
        let dense = MetallicRoughness { ior: 2.4, ..white.clone() };
        for (tested, least) in [(white, 0.95), (dense, 0.85), (milky, 0.7)] {
            let tested = Material::from(tested).two_sided();
            for cos in [1.0, 0.5, 0.2, 0.05, -0.3] {
                let albedo = furnace(&tested, cos).x;
                assert!((least..1.01).contains(&albedo), "{albedo} at {cos}, {roughness} rough");
            }
        }
    }
}

#[test]
fn the_grooves_and_the_film_of_gltf() {
    let grooves = crate::Anisotropy {
        strength: 0.7.into(),
        direction: Rgb::new(1.0, 0.5, 0.0).into(),
        rotation: 0.6,
    };
    let film = crate::Iridescence { strength: 1.0.into(), ior: 1.8, thickness: 400.0.into() };
    let base =
        MetallicRoughness { roughness: 0.35.into(), metallic: 0.0.into(), ..Default::default() };
    let filmed = MetallicRoughness { iridescence: Some(film), ..base.clone() };
    let brushed = MetallicRoughness { anisotropy: Some(grooves), metallic: 0.5.into(), ..base };
    let bubble = MetallicRoughness { transmission: 1.0.into(), solid: true, ..filmed.clone() };
    for tested in [brushed, filmed, bubble] {
        material(&tested.into()).unwrap();
    }
}

#[test]
fn the_sheen_of_gltf() {
    let cloth = |color: f64, roughness: f64| -> Material {
        MetallicRoughness {
            color: color.into(),
            metallic: 0.0.into(),
            specular: 0.0.into(),
            sheen: 1.0.into(),
            sheen_roughness: roughness.into(),
            ..Default::default()
        }
        .into()
    };
    for roughness in [0.0, 0.3, 1.0] {
        material(&cloth(1.0, roughness)).unwrap();
    }
    let [head_on, grazing] = [1.0, 0.1].map(|cos| furnace(&cloth(0.0, 0.5), cos).x);
    assert!(head_on > 0.01 && grazing > 4.0 * head_on, "{head_on} and {grazing}");
}

#[test]
fn rough_metal_and_glass_get_back_what_meets_several_facets() {
    for alpha in [0.1, 0.4, 1.0] {
        let rough = Roughness::isotropic(Facets::MultiscatterGgx, alpha);
        let metal =
            Conductor { ior: None, tint: 1.0.into(), roughness: Some(rough.clone()) }.into();
        let glass = Dielectric { finish: Finish::Rough(rough), ..Dielectric::new(1.45) }.into();
        for tested in [&metal, &glass] {
            sampling(tested).unwrap();
            [1.0, 0.5, 0.1].into_iter().for_each(|cos| assert_albedo(tested, cos, 1.0, 0.012));
        }
        [-0.9, -0.3].into_iter().for_each(|cos| assert_albedo(&glass, cos, 1.0, 0.012));
    }
}

#[test]
fn a_mirror_under_steep_normals_can_keep_its_reflections() {
    let steep = Relief::new(ReliefMap::Normals(Rgb::new(0.95, 0.5, 0.7).into(), DVec2::ONE));
    let mirror = |relief| Material::mirror(1.0).with_relief(relief);
    assert_albedo(&mirror(steep.clone()), 0.95, 0.0, 0.0);
    let kept = mirror(Relief { keeps_reflections: true, ..steep });
    [0.95, 0.5, 0.005].into_iter().for_each(|cos| assert_albedo(&kept, cos, 1.0, 1e-9));
}

#[test]
fn white_layers_neither_gain_nor_lose() {
    for roughness in [0.0, 0.35, 1.0] {
        let paint =
            Layered { color: 1.0.into(), roughness: roughness.into(), ..Default::default() };
        let metal = Layered { metallic: 1.0.into(), ..paint.clone() };
        let everything = Layered {
            metallic: 0.4.into(),
            diffuse_roughness: 0.8.into(),
            specular: 1.7.into(),
            clearcoat: 0.7.into(),
            clearcoat_roughness: (0.5 * roughness).into(),
            sheen: 1.0.into(),
            ..paint.clone()
        };
        sampling(&Layered { specular_color: 0.3.into(), ..everything.clone() }.into()).unwrap();
        for tested in [paint, metal, everything].map(Material::from) {
            [1.0, 0.5, 0.1].into_iter().for_each(|cos| assert_albedo(&tested, cos, 1.0, 0.012));
        }
    }
    let lacquer = Layered { color: 0.0.into(), roughness: 0.0.into(), ..Default::default() };
    assert_albedo(&lacquer.into(), 1.0, 0.04, 1e-4);
}

#[test]
fn principled() {
    let half = || Texture::from(0.5);
    let base = Principled {
        color: Rgb::new(0.5, 0.3, 0.2).into(),
        anisotropy: half(),
        ..Default::default()
    };
    let everything = Principled {
        metallic: 0.3.into(),
        specular_tint: half(),
        sheen: half(),
        sheen_tint: half(),
        flatness: half(),
        clearcoat: 1.0.into(),
        ..base.clone()
    };
    material(&everything.into()).unwrap();
    material(&Principled { transmission: 0.8.into(), ..base }.into()).unwrap();
}

#[test]
fn a_tilted_normal_is_sampled_as_it_is_evaluated() {
    let relief = Relief::new(ReliefMap::Normals(Rgb::new(0.7, 0.4, 0.9).into(), DVec2::ONE));
    let tilted = plastic(0.8, Some((Facets::Ggx, 0.3)), true).with_relief(relief);
    sampling(&tilted).unwrap();
    assert!(furnace(&tilted, 0.8).max_element() < 0.8);
}

/// A Lambertian surface with one mistake.
#[derive(Debug)]
enum Faulty {
    SamplesUniformly,
    HalvesPdf,
    ForgetsWeight,
    FavoursViewer,
    TooBright,
}

impl CustomMaterial for Faulty {
    fn evaluate(&self, point: &MaterialPoint, to_light: DVec3) -> Lobes {
        let density = to_light.z.max(0.0) * FRAC_1_PI;
        let (value, pdf) = match self {
            Self::HalvesPdf => (0.4, 0.5),
            Self::FavoursViewer => (point.to_viewer.z, 1.0),
            Self::TooBright => (1.01, 1.0),
            _ => (0.4, 1.0),
        };
        Lobes::diffuse(LobeEval::new(Rgb::splat(value * density), pdf * density))
    }

    fn sample(&self, point: &MaterialPoint, random: DVec3) -> Option<BsdfSample> {
        let direction = match self {
            Self::SamplesUniformly => warp::direction(random.x, random.y),
            _ => warp::cosine_hemisphere(random.truncate()),
        };
        let sampled =
            BsdfSample::new(Lobe::Diffuse, direction, self.evaluate(point, direction).diffuse)?;
        Some(if matches!(self, Self::ForgetsWeight) {
            BsdfSample { weight: Rgb::ONE, ..sampled }
        } else {
            sampled
        })
    }
}

#[test]
fn each_test_of_materials_fails_on_its_fault() {
    for (fault, complaint) in [
        (Faulty::SamplesUniformly, "chi-square"),
        (Faulty::HalvesPdf, "chi-square"),
        (Faulty::ForgetsWeight, "but evaluating gives"),
        (Faulty::FavoursViewer, "not reciprocal"),
        (Faulty::TooBright, "makes light"),
    ] {
        let failure = material(&Material::custom(fault)).unwrap_err().to_string();
        assert!(failure.contains(complaint), "{failure}");
    }
}

#[test]
fn chi_square_sees_a_slight_tilt() {
    let tilted = |direction: DVec3| (1.0 + 0.1 * direction.x) * warp::SPHERE_PDF;
    assert!(directions(|s| Some(warp::sphere(uniform(s))), tilted).is_err());
    directions(|s| Some(warp::sphere(uniform(s))), |_| warp::SPHERE_PDF).unwrap();
}

#[test]
fn chi_square_finds_a_peak_that_is_far_narrower_than_a_cell() {
    let (turn, height) = (DMat3::from_rotation_x(0.7), 1e-6);
    let cone = |rng: &mut Generator| {
        let [u, v] = uniform(rng);
        Some(turn * warp::direction(1.0 - height * u, v))
    };
    let pdf = |scale: f64| {
        move |it: DVec3| f64::from(it.dot(turn.z_axis) > 1.0 - height) * scale / (2.0 * PI * height)
    };
    directions(cone, pdf(1.0)).unwrap();
    assert!(directions(cone, pdf(1.05)).is_err());
}

#[test]
fn homogeneous_media_and_their_mean_cosines() {
    let cases = [
        (Rgb::splat(1.0), 0.8, 0.0),
        (Rgb::new(0.0, 0.7, 3.0), 0.9, 0.8),
        (Rgb::new(2.0, 0.3, 1.0), 0.0, -0.5),
        (Rgb::ONE, 1.0, 1e-9),
    ];
    for (extinction, albedo, g) in cases {
        let tested = Medium::homogeneous(Coefficients::new(extinction, Rgb::splat(albedo)), g);
        medium(&tested, DVec3::ZERO, DVec3::new(1.0, -0.5, 0.7)).unwrap();
        let mut rng = seeded(0);
        let (mean, error) =
            estimate(100_000, || tested.sample_phase(DVec3::X, uniform(&mut rng)).0);
        assert!((mean - DVec3::X * g).abs().cmplt(5.0 * error).all(), "{mean} for g = {g}");
    }
}

#[test]
fn grid_media() {
    let mut rng = seeded(0);
    for (channels, nearest) in [(1, false), (3, false), (1, true)] {
        // Mostly empty, so that majorants differ from cell to cell.
        let values = (0..20 * 17 * 9 * channels)
            .map(|i| (rng.random::<f64>().powi(4) * f64::from(i / channels % 20 / 7)) as f32);
        let to_world =
            DAffine3::from_rotation_z(0.3) * DAffine3::from_scale(DVec3::new(2.0, -1.0, 1.5));
        let density = Volume {
            grid: Arc::new(Grid::new([20, 17, 9], values.collect()).unwrap()),
            to_world,
            nearest,
        };
        let coefficients = Coefficients::new(Rgb::new(4.0, 2.0, 1.0), Rgb::splat(0.5));
        let tested = Medium::grid(GridMedium { density, coefficients, albedo: None }, 0.4);
        for ends in [
            [DVec3::new(1.0, 0.9, 0.1), DVec3::new(0.0, 0.1, 1.0)],
            [DVec3::new(0.8, 0.5, 0.0), DVec3::new(0.8, 0.5, 1.0)],
        ] {
            medium(&tested, to_world.transform_point3(ends[0]), to_world.transform_point3(ends[1]))
                .unwrap();
        }
    }
}

/// Denser along x, with the majorant and the forward bias of its phase function that it claims.
#[derive(Debug)]
struct Ramp(f64, f64);

impl CustomMedium for Ramp {
    fn at(&self, position: DVec3) -> Coefficients {
        Coefficients::new(Rgb::new(1.0, 2.0, 3.0) * position.x, Rgb::splat(0.5))
    }

    fn max_extinction(&self) -> f64 {
        self.0
    }

    fn phase(&self, cos: f64) -> f64 {
        (1.0 + self.1 * cos) / (4.0 * PI)
    }
}

#[test]
fn each_test_of_media_fails_on_its_fault() {
    let test = |ramp| {
        medium(&Medium::custom(ramp), DVec3::ZERO, DVec3::X).map_err(|failure| failure.to_string())
    };
    test(Ramp(3.0, 0.0)).unwrap();
    assert!(test(Ramp(2.0, 0.0)).unwrap_err().contains("transmittance"));
    assert!(test(Ramp(3.0, 0.2)).unwrap_err().contains("phase function"));
}

/// Samples a scene's lights from a point, and compares that with the densities that rays report.
fn check_lights(description: Description, from: DVec3) {
    check_lights_for(description, Receiver::new(from, None), None);
}

/// `factor` gives what has been learnt of each cluster.
fn check_lights_for(
    description: Description,
    at: Receiver<Scalar>,
    factor: Option<fn(usize) -> f64>,
) {
    let (scene, from) = (Scene::new(description).unwrap(), at.position.get(0));
    let visibility = factor.map(|factor| {
        let mut visibility = Visibility::new(scene.lights.cluster_count());
        visibility.add_patch(&Vec::from_iter((0..scene.lights.cluster_count()).map(factor)));
        visibility
    });
    let at = Receiver { is_known: Mask::splat(factor.is_some()), ..at };
    let sampler = || {
        LightSampler::new(&scene.lights, &scene.geometry, visibility.as_ref(), &Settings::default())
    };
    let (asked, mut drawing, mut incoming) = (sampler(), sampler(), Incoming::default());
    let odds = drawing.sample(Mask::ALL, (&at, [0.5.into(); 2]), &mut incoming);
    let tracer = std::cell::RefCell::new(Tracer::new(&scene.geometry, SimdLevel::Best.detect()));
    let pdf = |direction: DVec3| {
        if at.cos(direction.into()).get(0) < 0.0 {
            return 0.0;
        }
        let escaped =
            |source| asked.escaped(source, (Mask::ALL, Mask::ALL), (&at, &odds), direction.into());
        let mut total: f64 =
            (0..asked.far_source_count()).filter_map(escaped).map(|(_, it)| it.pdf.get(0)).sum();
        let (ray, mut near) = (Ray { origin: from, direction }, 0.0);
        while let Some(hit) = tracer.borrow_mut().closest_hit(&ray, near, f64::INFINITY) {
            let (surface, lamp) = (
                scene.geometry.surface(&hit),
                scene.lights.area_light(ObjectId(hit.object)).unwrap(),
            );
            if lamp.emission.towards(&surface, -direction, from) != Rgb::ZERO {
                total += asked.lamp_pdf((lamp, &surface), (&at, &odds, 0), direction);
            }
            near = hit.t;
        }
        total
    };
    let mut sample = |rng: &mut Generator| {
        drawing.sample(
            Mask::ALL,
            (&at, uniform::<2, [f64; 2]>(rng).map(Float::from)),
            &mut incoming,
        );
        let is_in_front = incoming.is_valid & at.cos(incoming.direction).ge(0.0);
        is_in_front.any().then(|| (incoming.direction.get(0), incoming.pdf.get(0)))
    };
    directions(|rng| Some(sample(rng)?.0), pdf).unwrap();
    // No other light is in the way of the lamps, so each sample's own density is the whole.
    let mut rng = seeded(0);
    for (direction, own) in (0..500).filter_map(|_| sample(&mut rng)) {
        assert!((pdf(direction) / own - 1.0).abs() < 1e-6);
    }
}

/// Some clusters are thought to be hidden.
fn uneven(cluster: usize) -> f64 {
    [1.0, 0.0, 0.2][cluster % 3]
}

fn lamp(shape: impl Into<Shape>, transform: DAffine3, radiance: f64) -> Object {
    Object {
        transform,
        emission: Some(Emission::new(radiance)),
        ..Object::new("lamp", shape, Material::diffuse(0.0))
    }
}

#[test]
fn lamps_of_each_shape() {
    let squashed = DAffine3::from_rotation_x(0.5) * DAffine3::from_scale(DVec3::new(1.0, 0.6, 1.4));
    for shape in [Shape::Sphere, Shape::Disk, Mesh::quad().into(), Mesh::cube().into()] {
        check_lights(
            Description { objects: vec![lamp(shape, squashed, 1.0)], ..Default::default() },
            DVec3::new(0.9, -1.2, 2.0),
        );
    }
    let inside_out = Object { flipped: true, ..lamp(Shape::Sphere, squashed, 1.0) };
    check_lights(
        Description { objects: vec![inside_out], ..Default::default() },
        DVec3::new(0.3, 0.2, -0.4),
    );
}

#[test]
fn near_lamps_are_sampled_by_solid_angle() {
    let (mut triangle, skewed) =
        (Mesh::quad(), DMat3::from_cols(DVec3::X, DVec3::new(0.5, 0.7, 0.0), DVec3::Z));
    triangle.triangles.pop();
    for (mesh, from) in [
        (Mesh::quad(), [0.3, -0.2, 0.25]),
        (Mesh::quad(), [1.5, 0.9, 0.6]),
        (triangle, [0.2, 0.1, 0.4]),
    ] {
        let objects = || vec![lamp(mesh.clone(), DAffine3::from_mat3(skewed), 1.0)];
        check_lights(Description { objects: objects(), ..Default::default() }, from.into());

        let scene = Scene::new(Description { objects: objects(), ..Default::default() }).unwrap();
        let mut sampler =
            LightSampler::new(&scene.lights, &scene.geometry, None, &Settings::default());
        let [first, second] = [0.1, 0.8].map(|random| {
            let mut incoming = Incoming::default();
            sampler.sample(
                Mask::ALL,
                (&Receiver::new(from.into(), None), [random.into(); 2]),
                &mut incoming,
            );
            incoming.pdf.get(0)
        });
        assert_eq!(first, second);
    }
}

#[test]
fn a_tree_of_many_lamps() {
    let tile = |i: u32| {
        let place = DAffine3::from_translation(DVec3::new(
            f64::from(i % 6) - 2.5,
            f64::from(i / 6) - 2.5,
            -2.0,
        ));
        lamp(
            Mesh::quad(),
            place
                * DAffine3::from_rotation_y(f64::from(i))
                * DAffine3::from_scale(DVec3::splat(0.25)),
            f64::from(i % 5),
        )
    };
    let tiles = || Description { objects: (0..36).map(tile).collect(), ..Default::default() };
    let from = DVec3::new(0.3, 0.2, 0.5);
    check_lights(tiles(), from);
    let at = Receiver { sampling_chance: 0.6.into(), ..Receiver::new(from, Some(DVec3::X)) };
    check_lights_for(tiles(), at, Some(uneven));
}

#[test]
fn skies_and_environment_maps() {
    let texels = (0..48)
        .map(|i| if i == 20 { [30.0; 4] } else { [(i % 5) as f32, 0.2, 0.0, 1.0] })
        .collect();
    let images = [Image::from_floats(8, texels), Image::from_floats(1, vec![[1.0; 4]])];
    let maps = images.map(|image| {
        Light::environment(Arc::new(image.unwrap()), Rgb::ONE, DMat3::from_rotation_z(0.8))
    });
    for light in maps.into_iter().chain([Light::sky(Rgb::ONE)]) {
        for normal in [None, Some(DVec3::NEG_Z)] {
            check_lights_for(
                Description { lights: vec![("sky".into(), light.clone())], ..Default::default() },
                Receiver::new(DVec3::ZERO, normal),
                None,
            );
        }
        let at =
            Receiver { is_enclosed: Mask::ALL, ..Receiver::new(DVec3::ZERO, Some(DVec3::NEG_Z)) };
        check_lights_for(
            Description { lights: vec![("sky".into(), light)], ..Default::default() },
            at,
            Some(uneven),
        );
    }
}

#[test]
fn a_sun_with_a_size() {
    let sun = Light::sun(DVec3::new(0.3, -1.0, 0.2), Rgb::ONE, 70.0);
    check_lights(
        Description { lights: vec![("sun".into(), sun)], ..Default::default() },
        DVec3::ZERO,
    );
}

#[test]
fn pixel_filters() {
    let bell = |x: f64| libm::exp(-2.0 * x * x) - libm::exp(-8.0);
    let shapes: [(Filter, &dyn Fn(f64) -> f64); 3] = [
        (Filter::BOX, &|x| f64::from(x.abs() < 0.5)),
        (Filter::TENT, &|x| (1.0 - x.abs()).max(0.0)),
        (Filter::GAUSSIAN, &bell),
    ];
    for (filter, shape) in shapes {
        let (offsets, mut rng) = (FilterSampler::new(filter), seeded(0));
        let mut counts = [0.0; 16 * 16];
        for _ in 0..200_000 {
            let cell = ((offsets.offset(uniform(&mut rng)) + 2.0) * 4.0).as_usizevec2();
            counts[cell.y * 16 + cell.x] += 1.0;
        }
        let mass = |bin: usize| {
            (0..100)
                .map(|i| shape((bin as f64 + (f64::from(i) + 0.5) / 100.0) / 4.0 - 2.0))
                .sum::<f64>()
        };
        let total: f64 = (0..16).map(mass).sum();
        let expected: Vec<_> = (0..16 * 16)
            .map(|cell| 200_000.0 * mass(cell / 16) * mass(cell % 16) / (total * total))
            .collect();
        chi_square(&counts, &expected).unwrap();
    }
}
