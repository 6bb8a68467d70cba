//! A picture that stays in memory, for a program that wants its pixels.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::accumulator::Accumulator;
use crate::error::Error;
use crate::job::guarded;
use crate::monitor::Quiet;
use crate::output::picture::ImageFormat;

/// All that a render would write to its files.
#[derive(Clone)]
pub struct KeptPicture(pub(super) Arc<Accumulator>);

impl fmt::Debug for KeptPicture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("KeptPicture").field(&self.0.film.region()).finish()
    }
}

impl KeptPicture {
    /// Its linear pixels, row by row from the top, as an EXR file holds them.
    pub fn rgb(&self) -> Vec<[f32; 3]> {
        self.0.picture().pixels()
    }

    /// Its alpha, if that was asked for.
    pub fn alpha(&self) -> Option<&[f32]> {
        self.0.finished.alpha.as_deref()
    }

    /// The further layers of that file, by name.
    pub fn layers(&self) -> Vec<(&str, Vec<[f32; 3]>)> {
        self.0.picture().layers
    }

    /// The names behind an object id layer, as a JSON list.
    pub fn object_names(&self) -> Option<&str> {
        self.0.recipe.object_names.as_deref()
    }

    /// The bytes of its PNG file.
    pub fn png(&self) -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        self.0.picture().write(&mut bytes, ImageFormat::Png).map(|()| bytes).map_err(Error)
    }

    /// Writes it as the render would have.
    pub fn write(&self, path: PathBuf) -> Result<(), Error> {
        guarded(&Quiet, |run| {
            ImageFormat::check_size(&path, self.0.film.region())?;
            self.0.recipe.finish.validate(std::slice::from_ref(&path))?;
            run.will_write(&path)?;
            self.0.write(&[path], run)
        })
    }
}
