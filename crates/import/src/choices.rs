//! What a user chooses among the things that a file offers. They travel as definitions.

use crate::definition::Definition;
use crate::diagnostic::{Location, Result};

/// The key of `--camera`.
pub const CAMERA: &str = "load.camera";
/// The key of `--environment`.
pub const ENVIRONMENT: &str = "load.environment";
/// The key of `--variant`.
pub const VARIANT: &str = "load.variant";
/// The key of `--light-units`.
pub const LIGHT_UNITS: &str = "load.light_units";

/// The camera that frames the whole scene.
pub(crate) const AUTOMATIC: &str = "auto";

/// A reader takes those that it acts on.
#[derive(Clone, Default)]
pub(crate) struct Choices {
    pub camera: Option<String>,
    pub environment: Option<String>,
    pub variant: Option<String>,
    pub light_units: Option<String>,
}

impl Choices {
    /// Also gives the definitions that are no choices.
    pub fn split(definitions: &[Definition]) -> (Self, Vec<Definition>) {
        let (mut choices, mut others) = (Self::default(), Vec::new());
        for definition @ (key, value) in definitions {
            match key.as_str() {
                CAMERA => choices.camera = Some(value.clone()),
                ENVIRONMENT => choices.environment = Some(value.clone()),
                VARIANT => choices.variant = Some(value.clone()),
                LIGHT_UNITS => choices.light_units = Some(value.clone()),
                _ => others.push(definition.clone()),
            }
        }
        (choices, others)
    }

    /// The one of the file's own cameras that is asked for, if any is.
    pub fn take_camera(&mut self) -> Option<String> {
        self.camera.take_if(|name| name != AUTOMATIC)
    }

    /// Refuses those that the file's reader had no use for.
    pub fn check_taken(&mut self, has_camera: bool, at: &Location) -> Result<()> {
        if let Some(name) = self.take_camera() {
            pick("camera", &name, &vec![None; usize::from(has_camera)], at)?;
        }
        match (&self.variant, &self.light_units) {
            (Some(_), _) => Err(at.error("--variant is for glTF files")),
            (_, Some(_)) => Err(at.error("--light-units is for glTF files")),
            _ => Ok(()),
        }
    }
}

/// The index of the thing that has this name, or else this number. `names` has an entry for each.
pub(crate) fn pick(
    what: &str,
    wanted: &str,
    names: &[Option<&str>],
    at: &Location,
) -> Result<usize> {
    const MOST_LISTED: usize = 32;
    let named = || names.iter().position(|name| *name == Some(wanted));
    let numbered = || wanted.parse().ok().filter(|index| *index < names.len());
    let recased =
        || names.iter().position(|name| name.is_some_and(|it| it.eq_ignore_ascii_case(wanted)));
    named().or_else(numbered).or_else(recased).ok_or_else(|| {
        let describe = |(index, name): (usize, &Option<&str>)| {
            name.map_or(index.to_string(), |it| format!("{index} {it:?}"))
        };
        let all: Vec<_> = names.iter().enumerate().take(MOST_LISTED).map(describe).collect();
        let all = if all.is_empty() { "none".into() } else { format!("these: {}", all.join(", ")) };
        at.error(format!("there is no {what} {wanted:?}; it has {all}"))
    })
}
