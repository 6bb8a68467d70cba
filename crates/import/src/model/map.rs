//! MTL's texture statements: options, then the name of a file.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use glam::{DAffine2, DVec2};
use pathscope_render::{Bitmap, Channel, Wrap};

use super::mtl::{Statement, split_word, without_comment};
use crate::diagnostic::{Location, Result};
use crate::images::{Encoding, Meaning};
use crate::importer::Importer;
use crate::search::FileSearch;

/// Each option, and the most values that it takes. Those after the first are optional numbers.
const OPTIONS: &[(&str, usize)] = &[
    ("-s", 3),
    ("-o", 3),
    ("-t", 3),
    ("-mm", 2),
    ("-bm", 1),
    ("-clamp", 1),
    ("-imfchan", 1),
    ("-blendu", 1),
    ("-blendv", 1),
    ("-boost", 1),
    ("-cc", 1),
    ("-colorspace", 1),
    ("-texres", 1),
    ("-type", 1),
];

pub(super) struct Map<'a> {
    /// Each option, its values, and whether it has been read.
    options: Vec<(&'a str, Vec<&'a str>, Cell<bool>)>,
    name: &'a str,
    at: &'a Location,
}

impl<'a> Map<'a> {
    pub fn new(statement: &'a Statement) -> Self {
        let mut map = Self { options: Vec::new(), name: &statement.rest, at: &statement.at };
        while let Some(&(option, most)) = OPTIONS.iter().find(|o| o.0 == split_word(map.name).0) {
            let mut values = Vec::new();
            map.name = split_word(map.name).1;
            while let (word, rest) = split_word(map.name)
                && values.len() < most
                && (values.is_empty() || word.parse::<f64>().is_ok())
            {
                values.push(word);
                map.name = rest;
            }
            map.options.push((option, values, Cell::new(false)));
        }
        // Some exporters write the bump's strength last.
        if let Some((name, strength)) = map.name.rsplit_once(" -bm ") {
            map.options.push(("-bm", vec![split_word(strength.trim_start()).0], Cell::new(false)));
            map.name = name.trim_end();
        }
        map
    }

    pub fn value(&self, option: &str, place: usize) -> Option<&'a str> {
        let (_, values, is_read) = self.options.iter().rfind(|(name, ..)| *name == option)?;
        is_read.set(true);
        values.get(place).copied()
    }

    /// Names the options that nothing has read, unless they only state the default.
    pub fn report_unread(&self, importer: &mut Importer) {
        for (option, values, _) in self.options.iter().filter(|(.., is_read)| !is_read.get()) {
            let numbers: Vec<f64> = values.iter().filter_map(|value| value.parse().ok()).collect();
            let is_default = match (*option, &numbers[..]) {
                ("-mm", [0.0] | [0.0, 1.0]) | ("-bm", [1.0]) => true,
                ("-t" | "-boost", [_, ..]) => numbers.iter().all(|number| *number == 0.0),
                ("-blendu" | "-blendv", _) => values[..] == ["on"],
                ("-cc", _) => values[..] == ["off"],
                _ => false,
            };
            if !is_default {
                importer.unsupported(self.at, format!("the texture option {option} is ignored"));
            }
        }
    }

    pub fn number(&self, option: &str, place: usize, default: f64) -> Result<f64> {
        self.value(option, place).map_or(Ok(default), |word| {
            let number = word.parse().ok().filter(|number: &f64| number.is_finite());
            number.ok_or_else(|| self.at.error(format!("{option}: {word:?} is not a number")))
        })
    }

    /// Where the image may be, best guess first: as it is named or, since many files keep a path
    /// of their author's machine, by its last part; from the MTL file or else from the OBJ file.
    fn guesses<'b>(&self, obj: &'b Location) -> impl Iterator<Item = (&'b Path, &'a str)>
    where
        'a: 'b,
    {
        let bare = without_comment(self.name).trim_matches('"');
        let names = [self.name, bare, bare.rsplit(['/', '\\']).next().unwrap_or(bare)];
        let folders = [self.at.folder(), obj.folder()];
        names.into_iter().flat_map(move |name| folders.map(|folder| (folder, name)))
    }

    pub fn locate(&self, search: &mut FileSearch, obj: &Location) -> Option<PathBuf> {
        self.guesses(obj).find_map(|(folder, name)| Some(search.locate(&[folder], name)?.path))
    }

    /// `None`, with a warning, if the image is missing or broken.
    pub fn bitmap(
        &self,
        importer: &mut Importer,
        encoding: Encoding,
        obj: &Location,
    ) -> Result<Option<Bitmap>> {
        let found = self.guesses(obj).find(|(folder, name)| importer.search.exists(folder, name));
        let (folder, name) = found.unwrap_or((self.at.folder(), self.name));
        let image = importer.find_in(&[folder], self.at, name).map_err(|error| error.message);
        let meaning = if encoding == Encoding::Srgb { Meaning::Color } else { Meaning::Amount };
        let image = image.and_then(|path| {
            importer.tagged_image(&path, encoding, meaning).map_err(|e| e.to_string())
        });
        let mut bitmap = match image {
            Ok(image) => Bitmap::new(image),
            Err(cause) => {
                importer.repaired(self.at, format!("a texture is left out: {cause}"));
                return Ok(None);
            }
        };
        if !self.name.trim_start_matches('"').starts_with(name) {
            importer.repaired(self.at, format!("there is no {:?}; using {name:?}", self.name));
        }
        bitmap.transform = self.transform()?;
        if self.value("-clamp", 0) == Some("on") {
            bitmap.wrap = [Wrap::Clamp; 2];
        }
        bitmap.channel = match self.value("-imfchan", 0) {
            Some("r") => Channel::Red,
            Some("g") => Channel::Green,
            Some("b") => Channel::Blue,
            Some("m") => Channel::Alpha,
            None | Some("l") => Channel::Color,
            Some(other) => {
                importer.unsupported(
                    self.at,
                    format!("the texture option -imfchan {other} is ignored"),
                );
                Channel::Color
            }
        };
        Ok(Some(bitmap))
    }

    fn transform(&self) -> Result<DAffine2> {
        let pair = |option, default| {
            Ok(DVec2::new(self.number(option, 0, default)?, self.number(option, 1, default)?))
        };
        let (scale, offset) = (pair("-s", 1.0)?, pair("-o", 0.0)?);
        // The options count v from the image's bottom, and the renderer from its top.
        let offset = offset.with_y(1.0 - scale.y - offset.y);
        Ok(DAffine2::from_cols(DVec2::X * scale.x, DVec2::Y * scale.y, offset))
    }
}
