//! A scene, how its picture is judged, and what a failure means.

use pathscope_observe::Why;

use crate::answer::Source;
use crate::evidence::Evidence;
use crate::feature::Feature;
use crate::formats::{Files, Format};
use crate::scene::Scene;

/// One test of the suite.
#[derive(Clone)]
pub struct Test {
    /// It is also the stem of its files.
    pub name: String,
    /// What the picture shows, and why that is its answer.
    pub about: &'static str,
    pub(crate) format: Format,
    /// The formats that cannot say what it tests.
    pub(crate) not_in: &'static [Format],
    pub(crate) feature: Feature,
    pub(crate) scene: Scene,
    pub(crate) source: Source,
    pub(crate) measure: Measure,
    /// The share by which a mean may be off, beyond noise and quantisation.
    pub(crate) tolerance: f64,
    /// What a failure's message is about, as in "A diffuse bounce".
    pub(crate) subject: &'static str,
    /// Tries models of the usual mistakes.
    pub(crate) diagnose: fn(&Evidence<'_>) -> Option<Diagnosis>,
    /// What is said if no model fits.
    pub(crate) otherwise: Why,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Measure {
    Means,
    /// The means of one flat colour, which also tell the transfer curve.
    Curve,
    /// Means, and single pixels too.
    FlatColors,
    /// The means of the light that shadow rays bring from small lamps.
    ShadowRays,
    /// The light of the whole picture.
    Total,
    /// The places of three markers, to within so many pixels.
    Markers(f64),
    Edges,
    IndependentNoise,
    /// The noise, against that of the test of this name.
    LessNoiseThan(&'static str),
}

pub(crate) struct Diagnosis {
    pub why: Why,
    /// What else it measured, as a sentence.
    pub fact: Option<String>,
}

impl From<Why> for Diagnosis {
    fn from(why: Why) -> Self {
        Self { why, fact: None }
    }
}

impl Test {
    /// The samples for each pixel.
    pub fn spp(&self) -> u32 {
        self.scene.samples
    }

    /// The path and the content of the scene's file, and then of each that it names.
    pub fn files(&self) -> Files {
        self.format.write(&self.name, &self.scene)
    }

    pub(crate) fn answered_by(&mut self, source: Source) -> &mut Self {
        self.source = source;
        self
    }

    pub(crate) fn measured_by(&mut self, measure: Measure) -> &mut Self {
        self.measure = measure;
        self
    }

    pub(crate) fn within(&mut self, tolerance: f64) -> &mut Self {
        self.tolerance = tolerance;
        self
    }

    pub(crate) fn not_in(&mut self, formats: &'static [Format]) -> &mut Self {
        self.not_in = formats;
        self
    }

    pub(crate) fn about(&mut self, subject: &'static str, about: &'static str) -> &mut Self {
        (self.subject, self.about) = (subject, about);
        self
    }

    pub(crate) fn blames(&mut self, why: Why) -> &mut Self {
        self.otherwise = why;
        self
    }

    pub(crate) fn unless(&mut self, diagnose: fn(&Evidence<'_>) -> Option<Diagnosis>) -> &mut Self {
        self.diagnose = diagnose;
        self
    }
}
