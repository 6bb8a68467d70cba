//! `find` and `render --lpe`.

use std::sync::Arc;

use pathscope::events::{Event, Observer, Part, Path, Reason};
use pathscope::{Pixel, Rgb, Strategy};
use pathscope_observe::Grid;
use pathscope_observe::query::{Filter, Find, Lpe, LpeLayers};

use crate::commands::{channels, run};
use crate::support::{Setup, folder, repository};

fn layers(setup: &Setup, expressions: &[&str]) -> LpeLayers {
    let grid = Grid::new(Pixel::new(0, 0), setup.settings.width, setup.settings.height);
    LpeLayers::new(expressions.iter().map(|text| Lpe::parse(text).unwrap()), grid)
}

fn rendered(setup: &Setup, expressions: &[&str]) -> Vec<Vec<Rgb>> {
    let mut layers = layers(setup, expressions);
    setup.render().observe(&mut layers).run().unwrap();
    (0..expressions.len()).map(|index| layers.pixels(index).collect()).collect()
}

fn assert_same(found: &[Rgb], expected: &[Rgb]) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        assert!(found.abs_diff_eq(*expected, 1e-12 * expected.max_element()), "{found} {expected}");
    }
}

#[test]
fn layers_that_partition_the_paths_add_up_to_the_picture() {
    let partitions: [&[&str]; 3] =
        [&["C.*L"], &["CL", "CD.*L", "CG.*L", "CS.*L", "Cs.*L", "CV.*L"], &["C.*O", "C.*[^O]"]];
    for name in ["gallery", "subsurface", "shafts", "tests/scenes/medium-nested.xml"] {
        let setup = Setup::load(name).sized(16, 12, 8);
        for partition in partitions {
            let layers = rendered(&setup, partition);
            let sum = |index: usize| layers.iter().map(|layer| layer[index]).sum();
            assert_same(&(0..16 * 12).map(sum).collect::<Vec<_>>(), &setup.pixels());
        }
    }
}

#[test]
fn a_layer_of_short_paths_is_the_picture_with_a_depth_limit() {
    for (depth, expression) in [(0, "CL"), (1, "C.?L"), (3, "CD{0,3}'lamp'")] {
        let setup = Setup::load("cornell").sized(16, 16, 8);
        let layer = rendered(&setup, &[expression]).remove(0);
        assert_same(&layer, &setup.with(|s| s.max_depth = Some(depth)).pixels());
    }
}

#[test]
fn light_has_one_class_however_it_is_found() {
    // A grey floor under a sky of 1, with an invisible box above the camera.
    let scene = "lights.sky = { type = 'sky' }
        camera = { type = 'orthographic', size = 1e-3, position = [0, 0.5, 0], up = [0, 0, -1] }
        objects.floor = { type = 'quad', size = 20, material = { type = 'diffuse', color = 0.5 } }
        objects.ghost = { type = 'box', size = 4, center = [0, 3, 0], material = { type = 'invisible' } }";
    for strategy in [Strategy::Mis, Strategy::Bsdf, Strategy::Light] {
        let setup = Setup::toml(scene).with(|s| s.strategy = strategy);
        let layers = rendered(&setup, &["C<RD'floor'><B.'sky'>", "C.*O"]);
        let mean = |layer: &[Rgb]| layer.iter().sum::<Rgb>().x / 64.0;
        assert!((mean(&layers[0]) - 0.5).abs() < 0.01 && mean(&layers[1]) == 0.0, "{strategy:?}");
    }
}

#[test]
fn paths_may_come_in_any_order() {
    let setup = Setup::load("gallery").sized(8, 6, 8);
    let header = Arc::new(setup.scene.header(&setup.settings));
    let find = || Find::new(Filter { lpe: Lpe::parse("CD.+L").ok(), condition: None }, 4);
    let (mut in_order, mut scrambled, mut layer) = (find(), find(), layers(&setup, &["C.*L"]));
    setup.render().observe(&mut in_order).run().unwrap();
    let paths = setup.paths();
    let (mut found, mut summed) = (scrambled.fork(), layer.fork());
    for index in 0..paths.len() {
        let path = Path::new(&header, &paths[(index * 101 + 7) % paths.len()]).unwrap();
        _ = (found.observe(&path), summed.observe(&path));
    }
    _ = (scrambled.merge(found), layer.merge(summed));
    let (in_order, scrambled) = (in_order.finish(), scrambled.finish());
    assert_eq!(in_order.examples.len(), 4);
    assert_eq!((in_order.matches, in_order.examples), (scrambled.matches, scrambled.examples));
    assert_same(&layer.pixels(0).collect::<Vec<_>>(), &setup.pixels());
}

#[test]
fn find_counts_what_the_events_say() {
    let setup = Setup::load("cornell").sized(16, 16, 4).with(|s| s.max_depth = Some(3));
    let floor = setup.scene.header(&setup.settings).find_object("floor");
    let is_match = |events: &&Vec<Event>| {
        events.iter().any(|event| matches!(event, Event::SurfaceHit(hit) if hit.object == floor))
            && matches!(events.last(), Some(Event::Terminal(end)) if end.reason == Reason::MaxDepth)
    };
    let expected = setup.paths().iter().filter(is_match).count();

    let run = |line: &str| run(&repository(""), line);
    let find = "find cornell --size 16x16 --spp 4 --filter box --max-depth 3";
    let query = format!("{find} --where \"terminal == max_depth and hit('floor')\"");
    let found = run(&format!("{query} --json --threads 1"));
    assert_eq!(found.out, run(&format!("{query} --json --threads 3")).out);
    assert!(found.status == 0 && expected > 50);
    assert!(found.json()["matches"] == expected && found.json()["samples"] == 1024);
    assert!(run(&query).out.contains(&format!("Found {expected} matching samples in 1024")));
    let replayed = run(found.json()["examples"][0]["replay"].as_str().unwrap()).out;
    assert!(replayed.contains("surface_hit(floor)") && replayed.contains("terminal(max_depth)"));

    let lamp = run(&format!("{find} --lpe C.*L --heaviest --json")).json();
    assert!(lamp["share"] == 1.0 && lamp["examples"][0]["value"][0] == 18.0);
    assert_eq!(lamp["examples"][0]["route"], "C<L.'lamp'>");
    assert_eq!(run(&format!("{find} --lpe CL --where 'radiance < 1' --json")).json()["matches"], 0);
}

#[test]
fn render_writes_a_layer_for_each_expression() {
    let here = folder(&[]);
    let line = "render cornell --size 16x16 --spp 4 --crop 2,1,12,9 --aov depth \
                --lpe direct=C.?L --lpe indirect=C..+L -o out.exr";
    assert_eq!(run(here.path(), line).status, 0);
    let channels = channels(&here.path().join("out.exr"));
    let channel = |name: &str| &channels.iter().find(|(known, _)| known == name).unwrap().1;
    assert!(channels.len() == 12 && channel("indirect.G").iter().any(|value| *value > 0.0));
    for (index, all) in channel("G").iter().enumerate() {
        let sum = channel("direct.G")[index] + channel("indirect.G")[index];
        assert!((sum - all).abs() <= 1e-6 * all);
    }
}

#[test]
fn bad_queries_are_explained() {
    let here = folder(&[]);
    let cases = [
        ("find cornell --lpe 'C<RX>L'", "  C<RX>L\n     ^"),
        ("find cornell --lpe \"C'flor'L\"", "did you mean \"floor\"?"),
        ("find cornell --where \"hit('flor')\"", "column 5: there is no object \"flor\""),
        ("find cornell --where 'dept > 1'", "did you mean \"depth\"?"),
        ("render cornell -o a.exr --lpe CDL", "expected NAME=EXPR"),
        ("render cornell -o a.exr --lpe é=CDL", "a layer's name"),
        ("render cornell -o a.exr --lpe a=CL --lpe a=CDL", "two layers"),
        ("render cornell -o a.png --lpe a=CL", ".exr"),
    ];
    for (line, message) in cases {
        let outcome = run(here.path(), line);
        assert!(outcome.status == 2 && outcome.err.contains(message), "{line}: {}", outcome.err);
    }
    let never = run(here.path(), "find cornell --size 4x4 --lpe 'CDL|CGL'");
    assert!(never.status == 0 && never.err.contains("can match no path"));
}
