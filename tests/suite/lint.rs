//! `pathscope lint`: each check finds its mistake, and leaves alone what is ordinary.

use pathscope::glam::{DAffine3, DVec3};
use pathscope::import::{Imported, load_toml};
use pathscope::observe::{Finding, Severity};
use pathscope::scene::{Material, Mesh, Object};
use pathscope_inspect::lint::{CHECKS, lint};

use crate::causes::assert_listed;
use crate::commands::run;
use crate::support::{damaged, folder, repository};

const STAGE: &str = "camera = { position = [1.5, 2, 4], look_at = [0, 0.5, 0] }
    lights.sky = { type = 'sky', radiance = 1 }
    objects.floor = { type = 'quad', size = 8, material = 'default' }\n";
const RED: &str = "material = { type = 'diffuse', color = [0.7, 0.1, 0.1] }";
const GLASS: &str = "material.type = 'dielectric'";
const ONE_SIDED: &str = "material = { type = 'diffuse', two_sided = false }";

fn findings(file: &Imported) -> Vec<Finding> {
    let findings = lint(file).unwrap().findings;
    assert_listed(&findings);
    for finding in &findings {
        let cause = &finding.cause.as_ref().unwrap().text;
        assert!(!cause.contains(char::is_numeric), "{cause}");
        assert!(
            CHECKS.iter().any(|it| it.name == finding.detector && it.severity <= finding.severity)
        );
    }
    findings
}

/// Findings as `check object`, with a `?` after advice, sorted and joined.
pub fn brief(findings: &[Finding]) -> String {
    let line = |it: &Finding| {
        let mark = if it.severity == Severity::Advice { "?" } else { "" };
        format!("{} {}{mark}", it.detector, it.object.as_deref().unwrap_or("-"))
    };
    let mut lines: Vec<_> = findings.iter().map(line).collect();
    lines.sort();
    lines.join(", ")
}

fn verdict(file: &Imported) -> String {
    brief(&findings(file))
}

pub fn toml(text: &str) -> Imported {
    load_toml(repository("scenes/zoo/inline.toml"), text, &[]).unwrap_or_else(|it| panic!("{it}"))
}

/// A scene of the zoo, and its twin with one text replaced.
pub fn twins(name: &str, wrong: &str, right: &str) -> [Imported; 2] {
    let text = std::fs::read_to_string(repository(&format!("scenes/zoo/{name}.toml"))).unwrap();
    assert!(text.starts_with("# ") && text.contains(wrong), "{name}");
    [toml(&text), toml(&text.replace(wrong, right))]
}

/// Each line is an object's `name = { ... }`.
fn staged(objects: &str) -> Imported {
    let lines: Vec<_> = objects.lines().map(|line| format!("objects.{}", line.trim())).collect();
    toml(&format!("media.fog.extinction = 1\n{STAGE}{}", lines.join("\n")))
}

#[track_caller]
fn assert_staged(objects: &str, expected: &str) {
    let mut findings = findings(&staged(objects));
    findings.retain(|it| it.object.as_deref() != Some("fog"));
    assert_eq!(brief(&findings), expected, "{objects}");
}

fn case(name: &str) -> Imported {
    pathscope::load(repository(&format!("tests/cases/{name}.xml")), &[]).unwrap()
}

fn with_mesh(mesh: Mesh, material: Material) -> Imported {
    let mut file = toml(STAGE);
    let mut object = Object::new("it", mesh, material);
    object.transform = DAffine3::from_translation(DVec3::Y * 1.5);
    file.description.objects.push(object);
    file
}

#[test]
fn the_zoo_has_its_mistakes_and_their_repairs_have_none() {
    let square = "uvs = [[0, 1], [1, 1], [1, 0], [0, 0]]\ntriangles =";
    let gold = ["[0.6, 0.5, 0], material = \"paint\"", "[0.6, 0.5, 0], material = \"gold\""];
    let zoo = [
        ("open-solid", "open-solid cloud", "[0, 6, 4],", "[0, 6, 4], [0, 2, 6],"),
        ("thin-solid", "thin-solid ball?", "thin = true", "thin = false"),
        ("inverted", "inverted ball", "flip = true", ""),
        ("mixed-winding", "mixed-winding block", "[0, 6, 2]", "[0, 2, 6]"),
        ("coincident", "coincident floor, coincident rug", "[0, 0, 0]", "[0, 0.0001, 0]"),
        ("degenerate", "degenerate sail", "[0.2, 0, 0]", "[0.2, 1.5, 0]"),
        ("albedo", "albedo leaf", "[0.1, 0.6, 0.1]", "[0.1, 0.3, 0.1]"),
        ("missing-alpha", "missing-attribute leaf", "leaf-rgb.png", "leaf-rgba.png"),
        (
            "missing-colors",
            "missing-attribute flag",
            "triangles =",
            "colors = [1, 0, 0, 0, 1, 0, 0, 0, 1]\ntriangles =",
        ),
        ("missing-uvs", "missing-attribute sign", "triangles =", square),
        ("unused-parameter", "unused-parameter gold?", gold[0], gold[1]),
        ("unset-parameter", "unset-parameter ball?", "radius =", "material = 'default'\nradius ="),
    ];
    for (name, expected, wrong, right) in zoo {
        assert_eq!(twins(name, wrong, right).each_ref().map(verdict), [expected, ""], "{name}");
    }
    assert!(CHECKS.iter().all(|check| zoo.iter().any(|it| it.1.starts_with(check.name))));
}

#[test]
fn the_cases_give_their_answers_at_any_size_and_place() {
    let answers = [
        ("coincident-rug/faulty", "coincident floor, coincident rug"),
        ("flipped-faces/faulty", "mixed-winding gem"),
        ("open-medium/faulty", "open-solid cloud"),
        ("hot-albedo/faulty", "albedo ball"),
    ];
    let folders = "backwards-wall buried-spray coincident-rug cracked-room flipped-faces hot-albedo open-medium";
    let others = "caustic/scene close-shells/scene placement/tiny placement/huge placement/far";
    let sound = folders
        .split(' ')
        .map(|it| format!("{it}/clean"))
        .chain(others.split(' ').map(String::from));
    let turn = DAffine3::from_axis_angle(DVec3::new(0.6, 0.0, 0.8), 0.9);
    for (name, expected) in sound.map(|it| (it, "")).chain(answers.map(|(a, b)| (a.into(), b))) {
        assert_eq!(verdict(&case(&name)), expected, "{name}");
        for (scale, distance) in [(1e-6, 0.0), (1e7, 0.0), (1.0, 1e6), (-1.0, 3.0)] {
            let shift = DAffine3::from_translation(DVec3::new(1.0, 0.3, -2.0) * distance);
            let (mut file, to) =
                (case(&name), shift * turn * DAffine3::from_scale(DVec3::splat(scale)));
            file.description.objects.iter_mut().for_each(|it| it.transform = to * it.transform);
            file.description.camera.to_world = to * file.description.camera.to_world;
            assert_eq!(verdict(&file), expected, "{name} x {scale} at {distance}");
        }
    }
    assert_eq!(findings(&case("flipped-faces/faulty"))[0].primitives, [90, 91, 120]);
}

#[test]
fn built_in_scenes_have_nothing_to_report() {
    for scene in pathscope::built_in_scenes() {
        assert_eq!(verdict(&toml(scene.source)), "", "{}", scene.name);
    }
}

#[test]
fn only_surfaces_that_fight_in_the_open_are_defects() {
    let both = "coincident a, coincident floor";
    assert_staged(&format!("a = {{ type = 'quad', flip = true, {RED} }}"), both);
    assert_staged(&format!("a = {{ type = 'quad', center = [4.4, 0, 0], {RED} }}"), both);
    assert_staged(&format!("a = {{ type = 'box', center = [0, -0.5, 0], {RED} }}"), both);
    assert_staged("a = { type = 'disk', emission = 1 }", both);
    let advice = "coincident a?, coincident floor?";
    assert_staged("a = { type = 'quad', material = 'default' }", advice);
    assert_staged(&format!("a = {{ type = 'quad', size = 0.01, {RED} }}"), advice);
    assert_staged(&format!("a = {{ type = 'box', center = [0, 0.5, 0], {GLASS} }}"), advice);
    let seam = "size = [8, 4], center = [0, 0, -5.9]";
    assert_staged(&format!("a = {{ type = 'quad', {seam}, {RED} }}"), advice);

    assert_staged(&format!("a = {{ type = 'quad', center = [4.5, 0, 0], {RED} }}"), "");
    assert_staged(
        &format!("a = {{ type = 'box', center = [0, 0.5, 0], rotate = [0, 20, 0], {RED} }}"),
        "",
    );
    let stack = format!(
        "a = {{ type = 'box', center = [0, 0.5, 0], {RED} }}
        b = {{ type = 'box', center = [0.2, 1.5, 0], material = 'default' }}
        c = {{ type = 'quad', size = 0.5, material.type = 'mirror' }}"
    );
    assert_staged(&stack, "");
}

#[test]
fn doubled_spheres_disks_and_instances_coincide() {
    let copies = "instances = [{ translate = [2, 0, 0] }, {}, { rotate = [0, 90, 0] }]";
    for shape in ["sphere", "disk", "box"] {
        let object = format!(
            "a = {{ type = '{shape}', center = [0, 1.5, 0], scale = 0.5, {GLASS}, {copies} }}"
        );
        assert_staged(&object, "coincident a#2, coincident a#3");
    }
    let nested = "instances = [{}, { scale = 0.9999 }]";
    assert_staged(&format!("a = {{ type = 'sphere', {GLASS}, {nested} }}"), "");

    let mut doubled = Mesh::quad();
    doubled.triangles.push(doubled.triangles[1]);
    let found = findings(&with_mesh(doubled, Material::glass(1.5)));
    assert_eq!((&*brief(&found), &*found[0].primitives), ("coincident it", &[1, 2][..]));
}

#[test]
fn a_doubled_copy_is_found_among_millions_of_instanced_triangles() {
    let side = 100;
    let point =
        |i: u32| DVec3::new(f64::from(i % side), f64::from(i * i % 7), f64::from(i / side)) * 0.01;
    let cells = (0..side * (side - 1)).filter(|i| i % side != side - 1);
    let triangles = cells.flat_map(|i| [[i, i + side, i + 1], [i + 1, i + side, i + side + 1]]);
    let hill = Mesh::new((0..side * side).map(point).collect(), triangles.collect());
    let mut file = with_mesh(hill, Material::glass(1.5));
    let first = file.description.objects[1].clone();
    for place in (1..=300).chain([200]) {
        let mut copy = first.clone();
        copy.transform.translation.y += f64::from(place);
        file.description.objects.push(copy);
    }
    assert_eq!(verdict(&file).replace('?', ""), "coincident it#201, coincident it#302");
}

#[test]
fn rooms_and_bubbles_may_face_inwards() {
    let ball = "a = { type = 'sphere', radius = 0.4, center = [0, 1.2, 0], flip = true";
    for look in [GLASS, ONE_SIDED, "emission = 1", "inside = 'fog'"] {
        assert_staged(&format!("{ball}, {look} }}"), "inverted a");
    }
    assert_staged(&format!("{ball}, {RED} }}"), "inverted a?");
    assert_staged(&format!("{ball}, outside = 'fog', material.type = 'invisible' }}"), "");
    assert_staged(&format!("a = {{ type = 'box', size = 20, flip = true, {ONE_SIDED} }}"), "");
    assert_staged(
        &format!("a = {{ type = 'box', center = [0, 1, 0], scale = [-1, 1, 1], {GLASS} }}"),
        "",
    );

    let around = "b = { type = 'box', size = 2, center = [0, 1.1, 0]";
    assert_staged(&format!("{ball}, {GLASS} }}\n{around}, {GLASS} }}"), "");
    assert_staged(&format!("{ball}, {GLASS} }}\n{around}, inside = 'fog' }}"), "inverted a");
    assert_staged(&format!("{ball}, emission = 1 }}\n{around}, {GLASS} }}"), "inverted a");
    let water =
        format!("b = {{ type = 'quad', size = 8, center = [0, 1.9, 0], inside = 'fog', {GLASS} }}");
    assert_staged(&format!("{ball}, {GLASS} }}\n{water}"), "");
}

#[test]
fn a_hole_matters_in_a_clear_solid_that_nothing_closes() {
    let without = |face: usize| {
        let mut cube = Mesh::cube();
        cube.triangles.drain(2 * face..2 * face + 2);
        cube
    };
    let glass = || Material::glass(1.5);
    assert_eq!(verdict(&with_mesh(without(1), glass())), "open-solid it");
    assert_eq!(verdict(&with_mesh(without(1), Material::diffuse(0.5))), "");
    assert_eq!(verdict(&with_mesh(Mesh::quad(), glass())), "");
    // Face 0 is the bottom.
    for (height, expected) in [(1.0, ""), (0.8, ""), (1.1, "open-solid it")] {
        let mut file = with_mesh(without(0), glass());
        file.description.objects[1].transform.translation.y = height;
        assert_eq!(verdict(&file), expected, "{height}");
    }

    let mut doubled = Mesh::cube();
    doubled.triangles.push(doubled.triangles[2]);
    assert_eq!(verdict(&with_mesh(doubled, glass())), "coincident it");

    let mut rounded = Mesh::cube();
    rounded.positions.iter_mut().zip(0..).for_each(|(it, i)| *it += 2e-8 * f64::from(i));
    assert_eq!(verdict(&with_mesh(rounded, glass())), "");
    let mut t_junction = Mesh::cube();
    let [a, b, c] = t_junction.triangles[0];
    t_junction
        .positions
        .push(t_junction.positions[b as usize].midpoint(t_junction.positions[c as usize]));
    t_junction.triangles.splice(..1, [[a, b, 24], [a, 24, c]]);
    t_junction.uvs.clear();
    assert_eq!(verdict(&with_mesh(t_junction, glass())), "");
}

#[test]
fn winding_and_slivers_are_judged_by_what_they_do() {
    let mut cube = Mesh::cube();
    [0, 1, 7].into_iter().for_each(|index| cube.triangles[index].swap(0, 1));
    let found = findings(&with_mesh(cube.clone(), Material::diffuse(0.5)));
    assert_eq!((&*brief(&found), &*found[0].primitives), ("mixed-winding it", &[0, 1, 7][..]));
    assert_eq!(verdict(&with_mesh(cube, Material::diffuse(0.5).two_sided())), "mixed-winding it?");

    let mut cube = Mesh::cube();
    cube.triangles.extend([[0, 0, 1], [2, 2, 2]]);
    let found = findings(&with_mesh(cube, Material::glass(1.5)));
    assert_eq!((&*brief(&found), &*found[0].primitives), ("degenerate it?", &[12, 13][..]));
    assert_eq!(verdict(&with_mesh(Mesh::default(), Material::glass(1.5))), "degenerate it");
}

#[test]
fn textures_and_media_are_searched_for_albedos_and_attributes() {
    let ball = |material: &str| format!("a = {{ type = 'sphere', material = {{ {material} }} }}");
    let leaf = "type = 'image', file = 'leaf-rgba.png'";
    let scaled = |by| {
        format!(
            "type = 'plastic', color = {{ type = 'multiply', first = {{ {leaf} }}, second = {by} }}"
        )
    };
    assert_staged(&ball(&scaled(1.5)), "");
    assert_staged(&ball(&scaled(2.0)), "albedo a");
    assert_staged(&ball("type = 'mirror', color = { type = 'checker', second = 1.1 }"), "albedo a");
    assert_staged(
        &ball("type = 'diffuse', back = { type = 'principled', color = [0, 0, 2] }"),
        "albedo a",
    );
    assert_staged(&ball("type = 'diffuse', color = 1"), "");
    assert_staged(&ball("type = 'dielectric', ior = 2.4"), "");
    assert_staged(
        &ball(&format!("type = 'diffuse', opacity = {{ {leaf} }}")),
        "missing-attribute a?",
    );
    assert_staged("a = { type = 'sphere', emission.type = 'vertex-color' }", "missing-attribute a");

    let grid = |value| {
        format!(
            "density = {{ size = 1, values = [1] }}, albedo_grid = {{ size = 1, values = [{value}] }}"
        )
    };
    let cloud = |medium: &str| {
        verdict(&toml(&format!(
            "{STAGE}media.m = {{ {medium} }}\nobjects.a = {{ type = 'sphere', inside = 'm' }}"
        )))
    };
    assert_eq!(cloud("extinction = 1, albedo = [1, 1.3, 1]"), "albedo a");
    assert_eq!([cloud(&grid(1.2)), cloud(&grid(1.3))], ["", "albedo a"]);
}

fn of_file(name: &str, text: &str, definitions: &[(&str, &str)]) -> String {
    let definitions: Vec<_> =
        definitions.iter().map(|&(key, value)| (key.into(), value.into())).collect();
    verdict(&pathscope::load(folder(&[(name, text)]).path().join(name), &definitions).unwrap())
}

#[test]
fn toml_tables_and_definitions_that_nothing_uses() {
    let text = format!(
        "{STAGE}textures.grain.type = 'checker'\nmedia.mist.extinction = 1
        materials.oak = {{ type = 'diffuse', color = 'grain' }}"
    );
    let all = "unused-parameter grain?, unused-parameter mist?, unused-parameter oak?";
    assert_eq!(of_file("s.toml", &text, &[]), all);
    let used = [("objects.floor.material", "oak"), ("atmosphere", "mist")];
    assert_eq!(of_file("s.toml", &text, &used), "");
    let idle = [used[0], used[1], ("materials.oak.bump_height", "1")];
    assert_eq!(of_file("s.toml", &text, &idle), "unused-parameter bump_height?");
    let in_vain = of_file("s.toml", &text, &[used[0], ("media.mist.g", "0.5")]);
    assert_eq!(in_vain, "unused-parameter media.mist.g, unused-parameter mist?");
    assert_eq!(
        of_file("s.toml", "lights.sun.type = 'directional'", &[]),
        "unset-parameter camera?, unset-parameter sun?"
    );
}

#[test]
fn mitsuba_parameters_that_are_unused_or_unset() {
    let scene = |body: &str, definitions: &[_]| {
        let start =
            "<scene version='3.0.0'><sensor type='perspective'/><default name='k' value='1'/>
            <emitter type='constant'><rgb name='radiance' value='1'/></emitter>";
        of_file("s.xml", &format!("{start}{body}</scene>"), definitions)
    };
    let paint = "<bsdf type='diffuse' id='paint'><rgb name='reflectance' value='$k'/></bsdf>";
    let disk = |inner: &str| format!("<shape type='disk' id='a'>{inner}</shape>");
    let painted = format!("{paint}{}", disk("<ref id='paint'/>"));
    assert_eq!(scene(&painted, &[("k", "0.2")]), "");
    assert_eq!(
        scene(&painted.replace("reflectance", "reflectence"), &[]),
        "unused-parameter paint"
    );
    assert_eq!(scene(&painted.replace("$k", "1"), &[]), "unused-parameter k?");
    assert_eq!(
        scene(&format!("{paint}{}", disk("")), &[]),
        "unset-parameter a?, unused-parameter paint?"
    );
    assert_eq!(scene(paint, &[("k", "0.2")]), "unused-parameter k, unused-parameter paint?");
    let fog = "<medium type='homogeneous' id='fog' name='interior'><float name='sigma_t' value='$k'/></medium>";
    let foggy = disk(&format!("<bsdf type='null'/>{fog}"));
    assert_eq!(scene(&format!("<integrator type='path'/>{foggy}"), &[]), "unused-parameter fog");
    assert_eq!(scene(&format!("<integrator type='volpath'/>{foggy}"), &[]), "");
}

#[test]
fn pbrt_parameters_that_are_unused_unset_or_missing() {
    let scene = |body: &str| {
        let text = format!(
            "Camera 'perspective'\nWorldBegin\nLightSource 'infinite' 'rgb L' [1 1 1]\n{body}"
        );
        of_file("s.pbrt", &text.replace('\'', "\""), &[])
    };
    let wood = "Texture 'grain' 'spectrum' 'checkerboard'
        MakeNamedMaterial 'wood' 'string type' 'diffuse' 'texture reflectance' 'grain'\n";
    let mesh = "Shape 'trianglemesh' 'point3 P' [0 0 5 1 0 5 0 1 5] 'integer indices' [0 1 2]";
    let unused = "unset-parameter trianglemesh?, unused-parameter grain?, unused-parameter wood?";
    assert_eq!(scene(&format!("{wood}{mesh}")), unused);
    let wooden = format!("{wood}NamedMaterial 'wood'\n{mesh}");
    assert_eq!(scene(&wooden), "missing-attribute wood");
    assert_eq!(scene(&format!("{wooden} 'point2 uv' [0 0 1 0 0 1]")), "");
    assert_eq!(
        scene(&format!("Material 'diffuse' 'float sheen' 1\n{mesh}")),
        "unused-parameter sheen"
    );
    assert_eq!(
        scene(&format!("Material 'diffuse'\n{mesh}\nAreaLightSource 'diffuse'")),
        "unused-parameter -?"
    );
}

#[test]
fn damaged_scenes_cause_no_panic() {
    let mut linted = 0;
    for name in ["mixed-winding", "coincident", "open-solid"] {
        let text = std::fs::read_to_string(repository(&format!("scenes/zoo/{name}.toml"))).unwrap();
        let files = damaged(&text, 400).filter_map(|text| load_toml("s.toml", &text, &[]).ok());
        linted += files.filter(|file| lint(file).is_ok()).count();
    }
    assert!(linted > 200, "{linted}");
}

#[test]
fn the_command_fails_on_defects_alone() {
    let lint = |line: &str| run(&repository(""), &format!("lint {line}"));
    let outcome = lint("scenes/zoo/mixed-winding.toml --json");
    let finding = &outcome.json()["findings"][0];
    assert_eq!((outcome.status, outcome.json()["samples"].as_u64()), (1, Some(0)));
    assert_eq!((&finding["object"], &finding["primitives"]), (&"block".into(), &[11].into()));
    assert_eq!(lint("scenes/zoo/mixed-winding.toml --json --threads 1").out, outcome.out);
    assert_eq!(lint("scenes/zoo/mixed-winding.toml --allow mixed-winding=block").status, 0);
    let advice = lint("scenes/zoo/unset-parameter.toml");
    assert!(advice.status == 0 && advice.out.contains("unset-parameter"), "{}", advice.out);
    assert_eq!(lint("cornell -D objects.floor.scale=1e20").status, 2);
}
