//! Each scene in `tests/scenes` against what Mitsuba 3.9.1 made of it.

use pathscope::Fault;
use serde_json::Value;

use crate::support::{Estimate, Setup, compare, repository};

fn reference(name: &str) -> Vec<Estimate> {
    let text =
        std::fs::read_to_string(repository(&format!("tests/references/{name}.json"))).unwrap();
    let json: Value = serde_json::from_str(&text).unwrap();
    let numbers = |key: &'static str| {
        ["frame", "blocks"]
            .into_iter()
            .flat_map(|part| json[part][key].as_array().unwrap())
            .map(|n| n.as_f64().unwrap())
            .collect::<Vec<_>>()
    };
    numbers("mean")
        .into_iter()
        .zip(numbers("error"))
        .map(|(mean, error)| Estimate { mean, error })
        .collect()
}

fn setup(name: &str) -> Setup {
    Setup::load(&format!("tests/scenes/{name}.xml")).sized(64, 48, 32)
}

#[test]
fn every_feature_agrees_with_mitsuba() {
    let files = repository("tests/scenes")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> =
        files.filter_map(|file| file.strip_suffix(".xml").map(String::from)).collect();
    assert!(names.len() > 40);
    let differs = |name: &String| {
        compare(&setup(name).estimates(12), &reference(name))
            .err()
            .map(|why| format!("{name}: {why}"))
    };
    assert_eq!(names.iter().filter_map(differs).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_comparison_sees_a_small_bias_and_an_injected_fault() {
    let biased: Vec<_> = setup("diffuse")
        .estimates(12)
        .iter()
        .map(|e| Estimate { mean: e.mean * 1.01, ..*e })
        .collect();
    assert!(compare(&biased, &reference("diffuse")).is_err());
    let faulty = setup("subsurface").with(|s| s.fault = Some(Fault::F32Distance));
    assert!(compare(&faulty.estimates(4), &reference("subsurface")).is_err());
}
