//! A cause, with pictures of the scene before and after its fix.

use pathscope_inspect::lab::Lab;
use pathscope_observe::Cause;
use pathscope_render::Film;
use schemars::JsonSchema;
use serde_derive::Serialize;

use crate::error::Error;

#[derive(Serialize, JsonSchema)]
pub(crate) struct Cure {
    cause: Cause,
    /// Its fix, as it is pasted into a shell.
    flags: String,
    /// Before and after, or none for a guess.
    pictures: Vec<Thumbnail>,
}

#[derive(Serialize, JsonSchema)]
struct Thumbnail {
    width: u32,
    /// Red, green and blue of each pixel, as square roots from 0 to 255.
    roots: Vec<u8>,
}

impl Cure {
    pub fn new(cause: Cause, lab: &Lab) -> Result<Self, Error> {
        let films = cause.tested.then(|| lab.before_and_after(&cause)).transpose()?;
        Ok(Self {
            flags: cause.flags(),
            cause,
            pictures: films.iter().flatten().map(Thumbnail::of).collect(),
        })
    }
}

impl Thumbnail {
    fn of(film: &Film) -> Self {
        let channels = film.pixels().flat_map(|pixel| pixel.to_array());
        Self {
            width: film.region().width(),
            roots: channels.map(|it| (255.0 * it.sqrt()).round() as u8).collect(),
        }
    }
}
