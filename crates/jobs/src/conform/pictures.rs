//! Finds and reads the picture of a test.

use std::path::{Path, PathBuf};

use pathscope_conform::{Delivery, Test};
use pathscope_import::read_text;
use pathscope_observe::causes::{FILM_CLAMP, NEGATIVE, NOT_FINITE};
use pathscope_observe::detectors::SavedPicture;

use crate::input::images::{self, EXTENSIONS};
use crate::text::has_extension;

/// No right picture comes near it, in any format.
pub(super) const MOST_BYTES: u64 = 16 << 20;

/// The files of a folder that are called by this name, with or without an image's extension.
pub(super) fn named(folder: &Path, name: &str) -> Vec<PathBuf> {
    let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let rank = |path: &PathBuf| match path.extension() {
        Some(_) => EXTENSIONS.iter().position(|it| has_extension(path, &[it])),
        None => Some(EXTENSIONS.len()),
    };
    let mut found: Vec<_> = files
        .filter(|it| it.file_stem() == Some(name.as_ref()) && rank(it).is_some() && it.is_file())
        .collect();
    found.sort_by_key(rank);
    found
}

pub(super) struct Pictures {
    layer: Option<String>,
    /// Those that were read so far, each with its test's name.
    seen: Vec<(String, Vec<glam::Vec3>)>,
}

impl Pictures {
    pub fn new(layer: Option<String>) -> Self {
        Self { layer, seen: Vec::new() }
    }

    pub fn read(&mut self, test: &Test, path: &Path) -> Delivery {
        if path.metadata().is_ok_and(|it| it.len() > MOST_BYTES) {
            return Delivery::Broken(
                "The picture's file is far too large for 64x48 pixels.".into(),
                None,
            );
        }
        if let Some(flaw) = read_text(path).ok().and_then(|text| flaw_of_text_ppm(&text)) {
            return flaw;
        }
        match images::read_saved(path, self.layer.as_deref()) {
            Ok(picture) => self.note(test, picture),
            Err(error) => Delivery::Broken(format!("The picture cannot be read: {error:#}"), None),
        }
    }

    /// A renderer that ignores its scene, or a script that copies an old file, repeats one picture.
    /// Some tests do have one answer, so it takes several to show that.
    fn note(&mut self, test: &Test, picture: SavedPicture) -> Delivery {
        const REPEATS: usize = 3;
        let is_flat = picture.pixels.iter().all(|it| *it == picture.pixels[0]);
        self.seen.push((test.name.clone(), picture.pixels.clone()));
        let last = self.seen.iter().rev().take_while(|(_, pixels)| *pixels == picture.pixels);
        match last.clone().last().filter(|_| !is_flat && last.count() > REPEATS) {
            Some((first, _)) => Delivery::Broken(
                format!("The picture is stale: it is that of {first} again."),
                None,
            ),
            None => Delivery::Picture(picture),
        }
    }
}

/// What `printf` makes of a NaN or of light above 1 is no PPM, but it names the bug.
fn flaw_of_text_ppm(text: &str) -> Option<Delivery> {
    let lines = text.strip_prefix("P3")?.lines().filter_map(|line| line.split('#').next());
    let mut words = lines.flat_map(str::split_whitespace).skip(2);
    let most: f64 = words.next()?.parse().ok()?;
    let (word, value) = words
        .filter_map(|word| Some((word, word.parse::<f64>().ok()?)))
        .find(|(_, it)| !(0.0..=most).contains(it))?;
    let why = match value {
        -1e9..0.0 => NEGATIVE.because("a sample is negative"),
        0.0..1e9 => FILM_CLAMP.because("values are not clamped before they are saved"),
        _ => NOT_FINITE.because("a sample is NaN or infinite, and is cast to a whole number"),
    };
    Some(Delivery::Broken(
        format!("The picture holds the value {word:.24}, outside 0 to {most}."),
        Some(why),
    ))
}
