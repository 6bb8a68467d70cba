//! The meshes, images, grids and spectra that a scene names. Each file is read once, however
//! often it is named and however its path is spelt.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DAffine3;
use pathscope_render::Grid;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Location, Result, WithWarnings};
use crate::files::{self, canonical};
use crate::images::{Encoding, ImageFile};
use crate::mesh::{self, MeshFile};
use crate::spectrum::Spectrum;
use crate::vol;

/// A file to read ahead.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Asset {
    Mesh(PathBuf),
    Image(PathBuf, Encoding),
}

/// Files go by their canonical paths.
#[derive(Default)]
pub(crate) struct Assets {
    meshes: FxHashMap<PathBuf, WithWarnings<MeshFile>>,
    images: FxHashMap<(PathBuf, Encoding), WithWarnings<Arc<ImageFile>>>,
    grids: FxHashMap<PathBuf, WithWarnings<(Arc<Grid>, DAffine3)>>,
    spectra: FxHashMap<PathBuf, Result<Arc<Spectrum>>>,
}

impl Assets {
    /// Reads files on all cores, ahead of their use. Errors and warnings wait until then, so their
    /// order does not depend on timing.
    pub fn read_ahead(&mut self, assets: Vec<Asset>) {
        let (mut meshes, mut images) = (FxHashMap::default(), FxHashMap::default());
        for asset in assets {
            match asset {
                Asset::Mesh(path) => meshes.entry(canonical(&path)).or_insert(path),
                Asset::Image(path, encoding) => {
                    images.entry((canonical(&path), encoding)).or_insert(path)
                }
            };
        }
        images.retain(|key, _| !self.images.contains_key(key));
        let meshes = Vec::from_iter(meshes).into_par_iter().with_max_len(1);
        let images = Vec::from_iter(images).into_par_iter().with_max_len(1);
        let read_image = |(key, path): ((PathBuf, Encoding), PathBuf)| {
            let image = ImageFile::read(&path, key.1);
            (key, image)
        };
        rayon::join(
            || self.images.par_extend(images.map(read_image)),
            || self.meshes.par_extend(meshes.map(|(key, path)| (key, mesh::read(&path)))),
        );
    }

    /// The images and the grids, which share their memory with these.
    pub fn shared(&self) -> Self {
        Self { images: self.images.clone(), grids: self.grids.clone(), ..Self::default() }
    }

    /// Hands a mesh over. Each format changes it in its own way, and shares the result.
    pub fn take_mesh(&mut self, path: &Path) -> WithWarnings<MeshFile> {
        self.meshes.remove(&canonical(path)).unwrap_or_else(|| mesh::read(path))
    }

    pub fn image(&mut self, path: &Path, encoding: Encoding) -> WithWarnings<Arc<ImageFile>> {
        let entry = self.images.entry((canonical(path), encoding));
        entry.or_insert_with(|| ImageFile::read(path, encoding)).clone()
    }

    /// A grid, and the transform from the unit cube to the box that its file declares.
    pub fn grid(&mut self, path: &Path) -> WithWarnings<(Arc<Grid>, DAffine3)> {
        self.grids.entry(canonical(path)).or_insert_with(|| vol::read(path)).clone()
    }

    pub fn spectrum(&mut self, path: &Path) -> Result<Arc<Spectrum>> {
        let read =
            || Spectrum::parse(&files::read_text(path)?, &Location::file(path)).map(Arc::new);
        self.spectra.entry(canonical(path)).or_insert_with(read).clone()
    }
}
