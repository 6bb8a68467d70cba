//! What all format readers share: the scene so far, its warnings, and the files that it names.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DAffine3;
use pathscope_render::{
    Camera, Description, Grid, Image, Material, Mesh, Object, Settings, check_transform,
};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::assets::{Asset, Assets};
use crate::choices::Choices;
use crate::definition::Definition;
use crate::diagnostic::{
    Location, Result, Warning, WarningKind, WithWarnings, did_you_mean, nearest,
};
use crate::expectation::Expectation;
use crate::images::{Encoding, ImageFile, Meaning};
use crate::limits::{Includes, check_object_count};
use crate::lint::{ImportLintKind, ImportLints};
use crate::mesh::MeshFile;
use crate::node::Node;
use crate::search::{FileSearch, Found};

/// Suggestions take time by the number of known names, so only the first warnings get one.
const WARNINGS_WITH_SUGGESTIONS: usize = 64;

/// So many triangles in all may be copies, which rays find sooner than instances of a shared mesh.
const MOST_COPIED_TRIANGLES: usize = 1 << 16;

/// Reads a scene file of any format.
pub(crate) type ReadScene = fn(&mut Importer, &Path, &[Definition]) -> Result<()>;

#[derive(Default)]
pub(crate) struct Importer {
    pub description: Description,
    pub settings: Settings,
    /// The length of an animation.
    pub frames: Option<u32>,
    pub has_camera: bool,
    pub choices: Choices,
    /// Whether only the places of the objects will be used, so that images need not be decoded.
    pub is_for_bounds: bool,
    pub warnings: Vec<Warning>,
    pub lints: ImportLints,
    pub expectations: Vec<Expectation>,
    /// The definitions that the format's reader has no use for.
    pub edits: Vec<Definition>,
    /// The materials that their files have names for.
    pub materials: Vec<(String, Material)>,
    /// Each `$name` that a Mitsuba scene uses.
    pub parameters: Vec<String>,
    pub placed: PlacedFiles,
    /// The file, if it is TOML.
    pub toml_text: Option<String>,
    pub search: FileSearch,
    said: FxHashSet<String>,
    pub includes: Includes,
    /// If this is a model, how often the scene places it.
    copies: Option<usize>,
    pub assets: Assets,
    copied_triangles: usize,
}

/// The meshes and models of a TOML scene, by their canonical paths.
#[derive(Clone, Default)]
pub(crate) struct PlacedFiles {
    /// Also by the values of `smooth` and `tangents`.
    pub meshes: FxHashMap<(PathBuf, Option<bool>, bool), Arc<Mesh>>,
    /// Each with its named materials.
    models: FxHashMap<PathBuf, (Description, Vec<(String, Material)>)>,
}

impl Importer {
    /// Keeps a warning, unless the same has been said before. Repairs are told for each file.
    pub fn warn(&mut self, warning: Warning) {
        let per_file = warning.kind == WarningKind::Repaired;
        let file = per_file.then(|| warning.location.file.display());
        if self.said.insert(format!("{file:?} {}", warning.message)) {
            self.warnings.push(warning);
        }
    }

    /// Names something that is dropped or approximated.
    pub fn unsupported(&mut self, at: &Location, message: impl Display) {
        self.warn(at.warning(WarningKind::Unsupported, message));
    }

    /// Names a flaw that was worked around.
    pub fn repaired(&mut self, at: &Location, message: impl Display) {
        self.warn(at.warning(WarningKind::Repaired, message));
    }

    pub fn note(&mut self, at: &Location, message: impl Display) {
        self.warn(at.warning(WarningKind::Note, message));
    }

    /// Names a definition that changes nothing.
    pub fn ignored_definition(&mut self, key: &str, scene: &Path, reason: &str) {
        let (at, message) = (Location::file(scene), format!("-D {key} has no effect: {reason}"));
        self.unsupported(&at, &message);
        self.lints.add(ImportLintKind::IgnoredDefinition, Some(key), &at, message);
    }

    /// Whether a warning that comes now should suggest the name that was meant.
    pub fn may_suggest(&self) -> bool {
        self.warnings.len() < WARNINGS_WITH_SUGGESTIONS
    }

    /// Names each parameter of a foreign node that nothing has read.
    pub fn report_unused(&mut self, node: &Node) {
        node.mark_read();
        for param in node.unused() {
            let help = did_you_mean(&param.name, node.known_names());
            let message = format!("{:?} of {node} is ignored{help}", param.name);
            self.unsupported(&param.at, &message);
            let subject = Some(node.name.as_deref().unwrap_or(&param.name));
            self.lints.add(ImportLintKind::IgnoredParameter, subject, &param.at, message);
        }
    }

    /// Names a foreign kind that we lack and what stands in for it, unless it is a misspelling.
    /// `known` lists the format's kinds of that role.
    pub fn substitute(&mut self, node: &Node, known: &str, instead: &str) -> Result<()> {
        let is_known = known.split(' ').any(|kind| kind == node.kind);
        if let Some(meant) = nearest(&node.kind, known.split(' ')).filter(|_| !is_known) {
            return Err(node.at.error(format!("unknown {node}; did you mean {meant:?}?")));
        }
        node.ignore_rest();
        self.unsupported(&node.at, format!("{node} is not supported: {instead}"));
        Ok(())
    }

    pub fn set_camera(&mut self, camera: Camera, at: &Location) -> Result<()> {
        camera.check().map_err(|cause| at.error(format!("camera: {cause}")))?;
        (self.description.camera, self.has_camera) = (camera, true);
        Ok(())
    }

    pub fn add_object(&mut self, object: Object, at: &Location) -> Result<()> {
        check_transform(object.transform)
            .map_err(|cause| at.error(format!("{:?}: {cause}", object.name)))?;
        self.description.objects.push(object);
        self.check_room(0, at)
    }

    /// Finds a file from the folder of the file that names it.
    pub fn find(&mut self, at: &Location, name: &str) -> Result<PathBuf> {
        self.find_in(&[at.folder()], at, name)
    }

    /// Finds a file from the first of these folders that has it.
    pub fn find_in(&mut self, folders: &[&Path], at: &Location, name: &str) -> Result<PathBuf> {
        let Some(Found { path, is_recased }) = self.search.locate(folders, name) else {
            let places = || folders.iter().map(|folder| folder.join(name.replace('\\', "/")));
            self.search.missing.extend(places());
            let wanted = places().next().unwrap_or_else(|| name.into());
            let mut help = String::new();
            if self.may_suggest() {
                let neighbours = self.search.listing(wanted.parent().unwrap_or(&wanted)).values();
                let file_name = wanted.file_name().unwrap_or_default().to_string_lossy();
                help = did_you_mean(&file_name, neighbours.map(String::as_str));
            }
            return Err(at.error(format!("there is no file {wanted:?}{help}")));
        };
        if is_recased {
            self.repaired(at, format!("{name:?} has the wrong letter case; using {path:?}"));
        }
        self.search.used.insert(path.clone());
        Ok(path)
    }

    /// Refuses a scene that would have too many objects and lights with so many more.
    pub fn check_room(&self, more: usize, at: &Location) -> Result<()> {
        let Description { objects, lights, .. } = &self.description;
        let count = more.saturating_add(objects.len() + lights.len());
        check_object_count(count.saturating_mul(self.copies.unwrap_or(1)), at)
    }

    /// Reads a scene file of any format as a model, apart from the scene so far, which is going
    /// to place it so many times.
    pub fn model(
        &mut self,
        read: ReadScene,
        path: &Path,
        copies: usize,
        at: &Location,
    ) -> Result<Description> {
        let key = crate::files::canonical(path);
        if !self.placed.models.contains_key(&key) {
            let Self { description, materials, .. } = self.read_model(read, path, copies, at)?;
            self.placed.models.insert(key.clone(), (description, materials));
        }
        let (description, materials) = self.placed.models[&key].clone();
        self.materials.extend(materials);
        Ok(description)
    }

    fn read_model(
        &mut self,
        read: ReadScene,
        path: &Path,
        copies: usize,
        at: &Location,
    ) -> Result<Self> {
        self.includes.enter(path, at)?;
        let copies = Some(copies.saturating_mul(self.copies.unwrap_or(1)));
        let mut inner = Self { copies, ..Self::default() };
        self.swap_files(&mut inner);
        let result = read(&mut inner, path, &[]);
        self.swap_files(&mut inner);
        result?;
        self.includes.leave();
        inner.warnings.drain(..).for_each(|warning| self.warn(warning));
        let left_behind = [
            (inner.frames.is_some(), "animation is not played"),
            (!inner.expectations.is_empty(), "expectations are not checked"),
            (inner.description.camera.medium.is_some(), "atmosphere does not fill the scene"),
        ];
        for (_, what) in left_behind.into_iter().filter(|(applies, _)| *applies) {
            self.unsupported(at, format!("{path:?} is used as a model, so its {what}"));
        }
        self.lints.append(std::mem::take(&mut inner.lints));
        Ok(inner)
    }

    /// A scene and its models find and read files together.
    fn swap_files(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.includes, &mut other.includes);
        std::mem::swap(&mut self.search, &mut other.search);
        std::mem::swap(&mut self.assets, &mut other.assets);
        std::mem::swap(&mut self.copied_triangles, &mut other.copied_triangles);
    }

    /// Reads files on all cores, ahead of their use.
    pub fn read_ahead(&mut self, assets: Vec<Asset>) {
        for Asset::Mesh(path) | Asset::Image(path, _) in &assets {
            self.search.opened.insert(path.clone());
        }
        self.assets.read_ahead(assets);
    }

    /// All triangles of an OBJ, PLY or STL file as one mesh. Texture coordinates are as in the file.
    pub fn mesh(&mut self, path: &Path) -> Result<MeshFile> {
        let read = self.assets.take_mesh(path);
        self.take_warnings(read)
    }

    /// Whether so many more copies of a mesh may be made. If not, it must be shared.
    pub fn may_copy(&mut self, mesh: &Mesh, copies: usize) -> bool {
        let total = self.copied_triangles + copies * mesh.triangles.len().max(mesh.positions.len());
        if total <= MOST_COPIED_TRIANGLES {
            self.copied_triangles = total;
        }
        total <= MOST_COPIED_TRIANGLES
    }

    /// Names what a mesh file holds beside its mesh. `kind` is a note if the scene's own program
    /// would pass over it too.
    pub fn report_unread(&mut self, unread: &[Warning], kind: WarningKind) {
        for warning in unread {
            let kind = if warning.kind == WarningKind::Note { warning.kind } else { kind };
            self.warn(Warning { kind, ..warning.clone() });
        }
    }

    pub fn image_file(&mut self, path: &Path, encoding: Encoding) -> Result<Arc<ImageFile>> {
        let read = self.assets.image(path, encoding);
        self.take_warnings(read)
    }

    pub fn texels(&mut self, file: &ImageFile, meaning: Meaning) -> Arc<Image> {
        let (image, warning) = file.texels(meaning);
        warning.into_iter().for_each(|warning| self.warn(warning));
        image
    }

    /// An image for a format that is defined to ignore colour profiles and the like.
    pub fn image(
        &mut self,
        path: &Path,
        encoding: Encoding,
        meaning: Meaning,
    ) -> Result<Arc<Image>> {
        let file = self.image_file(path, encoding)?;
        Ok(self.texels(&file, meaning))
    }

    /// An image for any other format, whose author expects the colours that an editor shows.
    pub fn tagged_image(
        &mut self,
        path: &Path,
        encoding: Encoding,
        meaning: Meaning,
    ) -> Result<Arc<Image>> {
        let file = self.image_file(path, encoding)?;
        if meaning == Meaning::Color && (encoding == Encoding::Srgb || file.depth == 4) {
            file.unread_tags.iter().for_each(|warning| self.warn(warning.clone()));
        }
        Ok(self.texels(&file, meaning))
    }

    /// A grid, and the transform from the unit cube to the box that its file declares.
    pub fn grid(&mut self, path: &Path) -> Result<(Arc<Grid>, DAffine3)> {
        let read = self.assets.grid(path);
        self.take_warnings(read)
    }

    pub fn take_warnings<T>(&mut self, read: WithWarnings<T>) -> Result<T> {
        let (content, warnings) = read?;
        warnings.into_iter().for_each(|warning| self.warn(warning));
        Ok(content)
    }
}
