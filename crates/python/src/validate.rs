//! Puts routines that are written in Python under the renderer's own harness.

use pathscope::Rgb;
use pathscope::events::Lobe;
use pathscope::glam::DVec3;
use pathscope::plugin::validate::harness::{Harness, Outcome, Routines, View, viewers};
use pathscope::plugin::{BsdfSample, LobeEval, Lobes};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::call::Call;
use crate::channel::{Caller, Ending, Question, Reply, abandon};

/// Python's routines have one lobe that is not specular.
const LOBE: Lobe = Lobe::Glossy;

struct InPython<'a>(&'a Caller);

impl InPython<'_> {
    /// Gives a row of `N` numbers for each view.
    fn ask<const N: usize>(
        &self,
        routine: &'static str,
        views: &[View],
        inputs: &[DVec3],
    ) -> Vec<[f64; N]> {
        if views.is_empty() {
            return Vec::new();
        }
        let viewers = views.iter().map(|view| view.to_viewer).collect();
        match self.0.ask(Question::Routine(routine, viewers, inputs.into())) {
            Some(Reply::Numbers(it)) if it.len() == N * views.len() => it.as_chunks().0.into(),
            _ => abandon(),
        }
    }
}

impl Routines for InPython<'_> {
    fn sample(&self, views: &[View], random: &[DVec3]) -> Vec<Option<BsdfSample>> {
        let read = |[x, y, z, r, g, b, pdf, eta]: [f64; 8]| {
            let mut sample = BsdfSample::specular(DVec3::new(x, y, z), Rgb::new(r, g, b));
            if pdf != f64::INFINITY {
                (sample.lobe, sample.pdf) = (LOBE, pdf);
            }
            sample.eta = eta;
            (sample.direction != DVec3::ZERO).then_some(sample)
        };
        self.ask("sample", views, random).into_iter().map(read).collect()
    }

    fn evaluate(&self, views: &[View], to_light: &[DVec3]) -> Vec<Lobes> {
        let read = |[r, g, b, pdf]: [f64; 4]| Lobes::glossy(LobeEval::new(Rgb::new(r, g, b), pdf));
        self.ask("evaluate", views, to_light).into_iter().map(read).collect()
    }
}

/// Starts the tests of a material, or of a light. Its result is a list of them.
#[pyfunction]
pub fn validate(
    is_light: bool,
    is_two_sided: bool,
    samples: usize,
    tolerance: f64,
) -> PyResult<Call> {
    Call::spawn(Some(1), move |caller| {
        let harness = Harness { routines: &InPython(caller), samples, tolerance, zooms: is_light };
        let tests = if is_light { of_light(&harness) } else { of_material(&harness, is_two_sided) };
        Ending { json: Some(Value::from(tests).to_string()), ..Ending::default() }
    })
}

fn of_light(harness: &Harness<'_>) -> Vec<Value> {
    let view = View { to_viewer: DVec3::Z, choice: 0.5 };
    vec![
        describe("chi-square", None, harness.chi_square(view, LOBE)),
        describe("weight", None, harness.consistency(view)),
    ]
}

fn of_material(harness: &Harness<'_>, is_two_sided: bool) -> Vec<Value> {
    let mut tests = Vec::new();
    for to_viewer in viewers().filter(|it| is_two_sided || it.z > 0.0) {
        let (view, seen) = (View { to_viewer, choice: 0.5 }, Some(to_viewer));
        tests.push(describe("chi-square", seen, harness.chi_square(view, LOBE)));
        tests.push(describe("weight", seen, harness.consistency(view)));
        let (albedo, outcome) = harness.furnace(to_viewer);
        let mut furnace = describe("furnace", seen, outcome);
        furnace["albedo"] = json!(albedo.to_array());
        tests.push(furnace);
    }
    tests.push(describe("reciprocity", None, harness.reciprocity(is_two_sided)));
    tests
}

fn describe(name: &str, to_viewer: Option<DVec3>, outcome: Outcome) -> Value {
    let Outcome { verdict, samples, cells, maps } = outcome;
    json!({
        "name": name,
        "viewer": to_viewer.map(|it| it.to_array()),
        "failure": verdict.err().map(|it| it.to_string()),
        "samples": samples,
        "albedo": null,
        "axis": cells.axis().to_array(),
        "borders": cells.borders(),
        "maps": Value::from_iter(maps),
    })
}
