//! Lists of what is built in: detectors, faults and scenes.

use pathscope_inspect::{expect, lab, lint};
use pathscope_observe::detectors::{CATALOG, When};
use pathscope_observe::{CauseCode, Severity};
use pathscope_render::Fault;
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::input::built_in_scenes;
use crate::json;

/// Everything that a finding can name as its detector.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DetectorList {
    /// Those of `check`, then those of `lint`, and last the tests of `conform` as one.
    pub detectors: Vec<DetectorInfo>,
}

/// A built-in detector.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DetectorInfo {
    /// Its name.
    pub name: &'static str,
    /// `check`, `lint` or `conform`.
    pub command: &'static str,
    /// `defect` or `advice`.
    #[serde(serialize_with = "json::severity")]
    #[schemars(with = "String")]
    pub severity: Severity,
    /// What it fires on, and what it does not.
    pub description: String,
    /// Whether it runs without being asked for.
    pub default: bool,
    /// Whether declaring the scene sealed makes it run.
    #[serde(skip)]
    pub runs_if_sealed: bool,
    /// Whether it runs by default on recordings alone.
    pub only_recordings: bool,
    /// What each of its rules needs of a recording.
    pub rules: Vec<RuleInfo>,
    /// The causes that its findings can have.
    pub causes: Vec<CauseCode>,
}

/// One rule of a detector.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RuleInfo {
    /// What it checks.
    pub rule: &'static str,
    /// The `event.field`s that it needs. Of several with `|` between them, one is enough.
    pub fields: &'static [&'static str],
}

impl DetectorList {
    /// All of them.
    pub fn all() -> Self {
        let entry = |name, command, severity, description, causes: &[CauseCode]| DetectorInfo {
            name,
            command,
            severity,
            description,
            default: true,
            runs_if_sealed: false,
            only_recordings: false,
            rules: Vec::new(),
            causes: causes.into(),
        };
        let detectors = CATALOG.iter().map(|kind| DetectorInfo {
            default: matches!(kind.when, When::Always | When::WholeFrame),
            runs_if_sealed: kind.when == When::Sealed,
            only_recordings: kind.is_for_recordings,
            rules: kind
                .rules
                .iter()
                .map(|it| RuleInfo { rule: it.rule, fields: it.fields })
                .collect(),
            ..entry(kind.name, "check", kind.severity, kind.description.into(), kind.causes)
        });
        let lints = lint::CHECKS.iter().map(|it| {
            entry(
                it.name,
                "lint",
                it.severity,
                format!("Fires when {}.", it.description),
                it.causes,
            )
        });
        let description = expect::DESCRIPTION.into();
        let expectation =
            entry(expect::NAME, "check", Severity::Defect, description, expect::CAUSES);
        let surroundings = entry(
            lab::SURROUNDINGS,
            "check",
            Severity::Advice,
            lab::DESCRIPTION.into(),
            lab::CAUSES,
        );
        let description = "Fires when a renderer's picture of a test scene is wrong.".into();
        let conform =
            entry("conform", "conform", Severity::Defect, description, pathscope_conform::CAUSES);
        Self {
            detectors: detectors
                .chain([surroundings, expectation])
                .chain(lints)
                .chain([conform])
                .collect(),
        }
    }
}

/// The bugs that the renderer can be made to commit.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FaultList {
    /// Each one.
    pub faults: Vec<FaultInfo>,
}

/// A bug that `--inject` makes the renderer commit.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FaultInfo {
    /// Its name.
    pub name: &'static str,
    /// What goes wrong.
    pub description: &'static str,
    /// The detectors that catch it.
    pub caught_by: &'static [&'static str],
    /// A command that shows them doing so.
    pub example: String,
}

impl FaultList {
    /// All of them.
    pub fn all() -> Self {
        Self { faults: Fault::ALL.iter().copied().map(FaultInfo::of).collect() }
    }
}

impl FaultInfo {
    fn of(fault: Fault) -> Self {
        let (caught_by, command): (&[&str], _) = match fault {
            Fault::F32Distance => (&["medium-state", "go-through"], "check subsurface"),
            Fault::NoRayOffset => (&["self-hit"], "check cornell"),
            Fault::FixedEpsilon => (&["parity", "go-through"], "check nested"),
            Fault::MediumToggle => (&["medium-state"], "check nested"),
            Fault::NanCosine => (&["invalid-number"], "check cornell"),
            Fault::RouletteUnweighted => (&["throughput"], "check cornell"),
            Fault::HalfPdf => (&["pdf", "energy"], "check cornell"),
            Fault::MisDoubleCount => {
                (&["pdf", "estimators"], "check cornell --detector pdf --detector estimators")
            }
            Fault::SharedSeed => (&["sampler"], "check cornell"),
            Fault::LeakyTriangles => {
                (&["leak", "intersection"], "check nested --sealed --detector intersection")
            }
            Fault::WrongJacobian => (&["directions"], "check gallery"),
            Fault::LightArea => (&["light-size"], "check cornell"),
            Fault::LightPdfOnHit => (&["light-count"], "check cornell"),
            Fault::Snap => (&["alias"], "alias shapes --shading preview"),
            _ => (&[], "render cornell -o fault.png"),
        };
        let example = format!("pathscope {command} --spp 8 --inject {}", fault.name());
        Self { name: fault.name(), description: fault.description(), caught_by, example }
    }
}

/// The scenes that need no file.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SceneList {
    /// Each one.
    pub scenes: Vec<SceneInfo>,
}

/// A built-in scene.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SceneInfo {
    /// Its name.
    pub name: &'static str,
    /// What it shows.
    pub description: &'static str,
}

impl SceneList {
    /// All of them.
    pub fn all() -> Self {
        let scenes = built_in_scenes()
            .iter()
            .map(|it| SceneInfo { name: it.name, description: it.summary() });
        Self { scenes: scenes.collect() }
    }
}
