//! A folder of scenes, for rendering anywhere, and the pictures that come back to it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pathscope_conform::{Delivery, Format, HEIGHT, Shapes, Test, WIDTH, suite};
use schemars::JsonSchema;
use serde_derive::{Deserialize, Serialize};

use super::pictures::{self, Pictures};
use crate::job::Job;
use crate::run::Run;
use crate::text::find_name;

const MANIFEST: &str = "conform.json";
const VERSION: u32 = 1;
/// Copying a folder gives its files new times, in any order.
const COPYING: Duration = Duration::from_secs(1);

/// Writes the scenes of all tests, as `pathscope conform write` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ConformWriteRequest {
    /// It is made if need be.
    pub folder: PathBuf,
    /// That of the scenes.
    pub format: Format,
    /// What the renderer has.
    pub shapes: Shapes,
}

/// The scenes that were written. It is also the content of the folder's `conform.json`.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ConformWriteResult {
    /// That of this file's layout.
    pub version: u32,
    /// That of the scenes.
    pub format: String,
    /// `both`, `spheres` or `triangles`.
    pub shapes: String,
    /// In order.
    pub tests: Vec<WrittenTest>,
}

/// One test's scene, and how it is to be rendered.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WrittenTest {
    /// The picture's name, without its extension.
    pub name: String,
    /// The scene's file in the folder.
    pub scene: String,
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// The samples for each pixel.
    pub spp: u32,
}

impl ConformWriteRequest {
    /// For the plain format, with spheres and triangles.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), format: Format::default(), shapes: Shapes::default() }
    }
}

impl Job for ConformWriteRequest {
    type Output = ConformWriteResult;

    fn work(&self, run: &mut Run<'_>) -> Result<ConformWriteResult> {
        let (mut files, mut tests) = (Vec::new(), Vec::new());
        for test in tests_of(self.format, self.shapes)? {
            let (own, spp) = (test.files(), test.spp());
            tests.push(WrittenTest {
                name: test.name,
                scene: own[0].0.clone(),
                width: WIDTH,
                height: HEIGHT,
                spp,
            });
            files.extend(own);
        }
        let [format, shapes] = [self.format.name(), self.shapes.name()].map(String::from);
        let result = ConformWriteResult { version: VERSION, format, shapes, tests };
        files.push((MANIFEST.into(), serde_json::to_vec_pretty(&result)?));
        for (name, content) in files {
            let path = self.folder.join(name);
            make_folder(path.parent().unwrap_or(&self.folder))?;
            // A scene that is left alone keeps its picture fresh.
            if std::fs::read(&path).ok().as_ref() != Some(&content) {
                run.write(&path, |out| Ok(out.write_all(&content)?))?;
            }
        }
        Ok(result)
    }
}

pub(super) fn make_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path)
        .with_context(|| format!("cannot make the folder {}", path.display()))
}

pub(super) fn tests_of(format: Format, shapes: Shapes) -> Result<Vec<Test>> {
    let tests = suite(format, shapes);
    ensure!(!tests.is_empty(), "the format {} has no {}", format.name(), shapes.name());
    Ok(tests)
}

pub(super) struct Folder<'a> {
    path: &'a Path,
    pub tests: Vec<Test>,
}

impl<'a> Folder<'a> {
    pub fn open(path: &'a Path, run: &mut Run<'_>) -> Result<Self> {
        let manifest = path.join(MANIFEST);
        let tests = read_manifest(&manifest).with_context(|| {
            format!("cannot read {}, which `pathscope conform write` makes", manifest.display())
        })?;
        run.will_read(&manifest)?;
        for test in &tests {
            let scene = test.files().into_iter().map(|(name, _)| path.join(name));
            scene.chain(pictures::named(path, &test.name)).try_for_each(|it| run.will_read(&it))?;
        }
        Ok(Self { path, tests })
    }

    pub fn deliver(&self, test: &Test, pictures: &mut Pictures) -> Delivery {
        let (name, text) = test.files().swap_remove(0);
        let (scene, found) = (self.path.join(&name), pictures::named(self.path, &test.name));
        if found.is_empty() {
            return Delivery::Lacking(format!("There is no picture beside {name}."));
        }
        if pathscope_import::read_text(&scene).is_ok_and(|it| {
            !it.split_whitespace().eq(String::from_utf8_lossy(&text).split_whitespace())
        }) {
            let message = format!(
                "{name} was edited, or is of another release. Write the scenes and render it again."
            );
            return Delivery::Broken(message, None);
        }
        let time = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        let is_fresh = |it: &&PathBuf| {
            time(it).zip(time(&scene)).is_none_or(|(it, scene)| it + COPYING >= scene)
        };
        match found.iter().find(is_fresh) {
            Some(picture) => pictures.read(test, picture),
            None => Delivery::Broken(
                format!("The picture is stale: it is older than {name}. Render it again."),
                None,
            ),
        }
    }
}

fn read_manifest(path: &Path) -> Result<Vec<Test>> {
    #[derive(Deserialize)]
    struct Manifest {
        version: u32,
        format: String,
        shapes: String,
    }
    let it: Manifest = serde_json::from_str(&pathscope_import::read_text(path)?)?;
    ensure!(it.version <= VERSION, "it has version {}, from a newer release", it.version);
    let format = find_name("format", &it.format, Format::ALL.iter().map(|it| it.name()))?;
    let shapes = find_name("kind of shape", &it.shapes, Shapes::ALL.iter().map(|it| it.name()))?;
    tests_of(Format::ALL[format], Shapes::ALL[shapes])
}
