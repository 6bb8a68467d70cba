//! The materials of all the MTL files that an OBJ file names.

use rustc_hash::{FxHashMap, FxHashSet};

use super::mtl::{self, MtlMaterial, Statement, without_comment};
use crate::diagnostic::{Location, Result, did_you_mean};
use crate::files;
use crate::importer::Importer;
use crate::search::FileSearch;

#[derive(Default)]
pub(super) struct Library {
    definitions: Vec<MtlMaterial>,
    /// Each name's first definition.
    by_name: FxHashMap<String, usize>,
    /// For a name that is defined again in another way, where that is.
    redefinitions: FxHashMap<usize, Location>,
    /// A missing file has had its warning, so its materials need none.
    lacks_file: bool,
}

impl Library {
    pub fn read(importer: &mut Importer, statements: &[(String, Location)]) -> Result<Self> {
        let (mut library, mut seen) = (Self::default(), FxHashSet::default());
        let mut read = FxHashSet::default();
        for (names, at) in statements {
            let names = file_names(&mut importer.search, names, at);
            for name in names.into_iter().filter(|name| seen.insert(*name)) {
                match importer.find(at, name) {
                    Ok(path) if !read.insert(files::canonical(&path)) => {}
                    Ok(path) => {
                        let text = files::read_text(&path)?;
                        library.definitions.extend(mtl::parse(&text, &Location::file(&path))?);
                    }
                    Err(error) => {
                        library.lacks_file = true;
                        importer
                            .repaired(at, format!("grey replaces materials: {}", error.message));
                    }
                }
            }
        }
        let numbered = || library.definitions.iter().map(|d| d.name.as_str()).zip(0..);
        for (name, index) in numbered().chain(numbered().map(|(n, i)| (without_comment(n), i))) {
            library.by_name.entry(name.into()).or_insert(index);
        }
        for later in &library.definitions {
            let first = library.by_name[&later.name];
            let text = |it: &Statement| (it.keyword.clone(), it.rest.clone());
            if library.definitions[first]
                .statements
                .iter()
                .map(text)
                .ne(later.statements.iter().map(text))
            {
                library.redefinitions.entry(first).or_insert_with(|| later.at.clone());
            }
        }
        Ok(library)
    }

    pub fn find(&self, importer: &mut Importer, name: &str, at: &Location) -> Option<&MtlMaterial> {
        let index = self.by_name.get(name).or_else(|| self.by_name.get(without_comment(name)));
        // Blender writes "(null)" for faces with no material.
        if index.is_none() && !self.lacks_file && !["", "(null)"].contains(&name) {
            let known = importer.may_suggest().then(|| self.by_name.keys().map(String::as_str));
            let help = did_you_mean(name, known.into_iter().flatten());
            importer.repaired(at, format!("there is no material {name:?}, so grey is used{help}"));
        }
        if let Some(at) = index.and_then(|index| self.redefinitions.get(index)) {
            importer.unsupported(at, format!("this second material named {name:?} is ignored"));
        }
        index.map(|&index| &self.definitions[index])
    }
}

/// Blanks may part the names after `mtllib` or be within them.
fn file_names<'a>(search: &mut FileSearch, text: &'a str, at: &Location) -> Vec<&'a str> {
    let mut exists = |name| search.exists(at.folder(), name);
    if exists(text) {
        return vec![text];
    }
    let (mut names, mut start, mut end) = (Vec::new(), 0, 0);
    for word in text.split_inclusive(char::is_whitespace) {
        end += word.len();
        let name = text[start..end].trim().trim_matches('"');
        if end == text.len() || name.to_lowercase().ends_with(".mtl") || exists(name) {
            names.push(name);
            start = end;
        }
    }
    names
}
