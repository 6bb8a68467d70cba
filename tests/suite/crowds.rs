//! `lint` where objects are stacked, nested or heaped up, and it cannot compare each with each.

use pathscope_inspect::lint::lint;

use crate::lint::toml;

const COUNT: usize = 300;

/// The objects that get a finding of this check. Each has a colour of its own.
fn blamed(check: &str, objects: impl Iterator<Item = String>) -> Vec<usize> {
    let line = |(index, keys)| {
        let color = index as f64 / 1000.0;
        format!(
            "objects.o{index} = {{ {keys}, material = {{ type = 'diffuse', color = {color} }} }}\n"
        )
    };
    let lines: String = objects.enumerate().map(line).collect();
    let summary = lint(&toml(&format!("camera.position = [3, 5, 9]\n{lines}"))).unwrap();
    let own = summary.findings.iter().filter(|it| it.detector == check);
    let mut indices: Vec<_> =
        own.map(|it| it.object.as_ref().unwrap()[1..].parse().unwrap()).collect();
    indices.sort_unstable();
    indices
}

#[test]
fn each_object_of_a_stack_is_found() {
    for shape in ["box", "sphere", "quad", "disk"] {
        let stack = (0..COUNT).map(|_| format!("type = '{shape}'"));
        assert_eq!(blamed("coincident", stack), Vec::from_iter(0..COUNT), "{shape}");
    }
}

#[test]
fn the_one_doubled_object_of_a_crowd_is_found() {
    let crowds: [fn(f64) -> String; 3] = [
        |size| format!("type = 'sphere', radius = {size}"),
        |size| format!("type = 'box', size = {size}, rotate = [20, 30, 40]"),
        |size| format!("type = 'quad', size = 2, normal = [{size}, 1, {}]", (40.0 * size).sin()),
    ];
    for object in crowds {
        let sizes = || (1..=COUNT).map(|index| 1.0 + index as f64 / COUNT as f64);
        assert_eq!(blamed("coincident", sizes().map(object)), [0; 0], "{}", object(2.0));
        let doubled = sizes().chain([2.0]).map(object);
        assert_eq!(blamed("coincident", doubled), [COUNT - 1, COUNT], "{}", object(2.0));
    }
}

#[test]
fn hollows_in_a_nest_are_not_inverted() {
    let shell = |index| format!("type = 'box', size = {}, flip = {}", 1 + index, index == 7);
    assert_eq!(
        blamed("inverted", (0..COUNT).map(|it| format!("{}, scale = 0.01", shell(it)))),
        [0; 0]
    );
}
