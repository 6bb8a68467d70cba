//! The statistics that shards store: whole when they are sound, and harmless when they are not.

use ciborium::Value;
use pathscope::observe::{Plan, Summary};
use pathscope::{Diagnosis, Fault};
use pathscope_inspect::expect::Expectations;
use pathscope_observe::Statistics;

use crate::support::Setup;

/// Every detector has something to say about it.
fn troubled() -> (Setup, Expectations) {
    let text = "camera = { position = [0, 1, 4], look_at = [0, 0.5, 0] }\nlights.sky.type = 'sky'
        render = { max_depth = 3 }\nexpect = [{ hidden = 'ball' }]
        objects.floor = { type = 'quad', size = 8, material = { type = 'diffuse', color = 1.5 } }
        objects.ball = { type = 'sphere', radius = 0.5, center = [0, 0.5, 0], material.type = 'dielectric' }
        objects.pip = { type = 'sphere', center = [0, -5, 0] }";
    let file = crate::lint::toml(text);
    let expectations = Expectations::new(&file.expectations, &file.description, &file.settings);
    let setup = Setup::new(file).sized(4, 3, 16).with(|s| s.fault = Some(Fault::NoRayOffset));
    (setup, expectations.unwrap())
}

fn diagnosis<'a>((setup, expectations): &'a (Setup, Expectations)) -> Diagnosis<'a> {
    let mut plan = Plan::default();
    plan.sealed = true;
    let diagnosis = Diagnosis::new(&setup.scene, &setup.settings, &plan).unwrap();
    diagnosis.expect(expectations.clone()).configure(|check| check.map_pixels(true))
}

fn observed(case: &(Setup, Expectations)) -> (Value, Summary) {
    let mut diagnosis = diagnosis(case);
    case.0.render().observe(diagnosis.observer()).run().unwrap();
    (Value::serialized(&diagnosis.statistics()).unwrap(), diagnosis.finish().unwrap())
}

#[test]
fn stored_statistics_give_the_same_findings() {
    let case = troubled();
    let ((stored, summary), mut merged) = (observed(&case), diagnosis(&case));
    merged.absorb(stored.deserialized().unwrap()).unwrap();
    assert_eq!(merged.finish().unwrap(), summary);
    assert!(summary.findings.len() >= 4, "{summary:?}");
}

#[test]
fn statistics_of_other_detectors_are_refused() {
    let case = troubled();
    let whole: Statistics = observed(&case).0.deserialized().unwrap();
    let [mut unknown, mut swapped, mut fewer] = [(); 3].map(|()| whole.clone());
    unknown.detectors.insert("new".into(), Default::default());
    swapped.detectors.insert("pdf".into(), whole.detectors["energy"].clone());
    fewer.detectors.remove("pdf");
    assert!(diagnosis(&case).absorb(unknown).unwrap_err().contains("other detectors"));
    assert!(diagnosis(&case).absorb(swapped).unwrap_err().contains("pdf"));

    // An older release had fewer, but all its shards have the same.
    let mut merged = diagnosis(&case);
    merged.absorb(fewer).unwrap();
    assert!(merged.absorb(whole).is_err());
    assert_eq!(merged.finish().unwrap().skipped[0].detector, "pdf");
}

/// Visits each number, with the name of the innermost field that holds it.
fn each_number(value: &mut Value, field: &str, visit: &mut impl FnMut(&str, &mut Value)) {
    match value {
        Value::Integer(_) | Value::Float(_) => visit(field, value),
        Value::Array(items) => items.iter_mut().for_each(|item| each_number(item, field, visit)),
        Value::Map(entries) => {
            for (key, value) in entries {
                each_number(key, field, visit);
                each_number(value, key.as_text().unwrap_or(field), visit);
            }
        }
        _ => {}
    }
}

#[test]
fn extreme_numbers_in_any_field_do_not_panic() {
    let case = troubled();
    let mut sound = observed(&case).0;
    let mut fields = std::collections::BTreeSet::new();
    each_number(&mut sound, "", &mut |field, _| _ = fields.insert(field.to_owned()));
    let extremes = [(0, 0.0), (255, -1.0), (u32::MAX.into(), f64::NAN), (u64::MAX, f64::INFINITY)];
    let mut merges = 0;
    for (field, (integer, float)) in fields.iter().flat_map(|it| extremes.map(|pair| (it, pair))) {
        let mut damaged = sound.clone();
        each_number(&mut damaged, "", &mut |name, value| match value {
            _ if name != field => {}
            Value::Float(_) => *value = float.into(),
            _ => *value = integer.into(),
        });
        let Ok(statistics) = damaged.deserialized::<Statistics>() else { continue };
        let mut merged = diagnosis(&case);
        if merged.absorb(statistics.clone()).and_then(|()| merged.absorb(statistics)).is_ok() {
            merged.finish().unwrap();
            merges += 1;
        }
    }
    assert!(merges > 3 * fields.len(), "{merges} of {fields:?}");
}
