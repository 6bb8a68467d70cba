//! Collects the tests.

use pathscope_observe::Why;

use crate::answer::Source;
use crate::feature::Feature;
use crate::formats::Format;
use crate::scene::Scene;
use crate::shapes::Shapes;
use crate::test::{Measure, Test};

pub(super) struct List {
    pub shapes: Shapes,
    pub tests: Vec<Test>,
}

impl List {
    /// A test of means against a closed form, until it is changed.
    pub fn add(&mut self, feature: Feature, name: impl Into<String>, scene: Scene) -> &mut Test {
        self.tests.push(Test {
            name: name.into(),
            about: "",
            format: Format::Plain,
            not_in: &[],
            feature,
            scene,
            source: Source::ClosedForm,
            measure: Measure::Means,
            tolerance: 0.012,
            subject: "The picture",
            diagnose: |_| None,
            otherwise: Why::guess(""),
        });
        let last = self.tests.len() - 1;
        &mut self.tests[last]
    }
}

/// Each kind of shape, with a name for its own version of a test.
pub(super) fn each_kind(name: &str) -> [(Shapes, String); 2] {
    [Shapes::Triangles, Shapes::Spheres].map(|kind| (kind, format!("{name}-{}", kind.name())))
}
