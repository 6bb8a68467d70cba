//! `unused-parameter` and `unset-parameter`: what the reader of the scene's file noticed.

use pathscope_import::lint::{ImportLint, ImportLintKind, ImportLints};
use pathscope_observe::{Finding, Severity, causes};
use pathscope_render::introspect::identity;
use rustc_hash::{FxHashMap, FxHashSet};

use super::checks::{UNSET_PARAMETER, UNUSED_PARAMETER};
use super::scene::LintScene;

pub(super) fn check(scene: &LintScene<'_>, oversights: &ImportLints) -> Vec<Finding> {
    let mut said = FxHashSet::default();
    let mut findings: Vec<_> =
        oversights.list.iter().filter(|it| said.insert(*it)).map(finding).collect();
    let defaults: FxHashMap<_, _> = oversights
        .default_materials
        .iter()
        .map(|(material, at)| (identity(material), at))
        .collect();
    findings.extend(scene.objects.iter().filter_map(|object| {
        let at = defaults.get(&identity(&object.source.material))?;
        let (effect, cause) = match object.inside() {
            Some(_) => (
                "an opaque default that hides its medium",
                "the boundary of a medium needs a null or a dielectric material",
            ),
            None => (
                "the default",
                "the material was forgotten; give one, or in TOML write material = \"default\"",
            ),
        };
        let what = format!("{at}: it has no material, and takes {effect}");
        let why = causes::UNSET_PARAMETER.because(cause);
        Some(UNSET_PARAMETER.finding(Severity::Advice, Some(&object.name), &what, why))
    }));
    findings
}

fn finding(ImportLint { kind, subject, location, message }: &ImportLint) -> Finding {
    use Severity::{Advice, Defect};
    let (severity, cause) = match kind {
        ImportLintKind::IgnoredParameter => (
            Defect,
            "its name is misspelt or repeated, it belongs to another type, or it is not supported",
        ),
        ImportLintKind::IgnoredMedium => (Defect, "the integrator should be \"volpath\""),
        ImportLintKind::IgnoredDefinition => {
            (Defect, "the definition was meant for something else")
        }
        ImportLintKind::IdleParameter => (Advice, "the parameter that it goes with was left out"),
        ImportLintKind::Unreferenced => {
            (Advice, "it is left over, or was never given to its object")
        }
        ImportLintKind::Unset => {
            (Advice, "the value was forgotten; state it, even if the default is meant")
        }
    };
    let (check, code) = match kind {
        ImportLintKind::Unset => (UNSET_PARAMETER, causes::UNSET_PARAMETER),
        ImportLintKind::IgnoredMedium => (UNUSED_PARAMETER, causes::MEDIUM_IGNORED),
        _ => (UNUSED_PARAMETER, causes::UNUSED_PARAMETER),
    };
    // A suggestion ends in a question mark, which the sentence cannot.
    let message = message
        .strip_suffix('?')
        .map_or(message.clone(), |it| it.replace("did you mean", "the nearest is"));
    check.finding(
        severity,
        subject.as_deref(),
        &format!("{location}: {message}"),
        code.because(cause),
    )
}
