//! What the targets that read files share.

use std::path::PathBuf;
use std::sync::LazyLock;

use pathscope_render::{Error, Render, Scene};

/// Has the parts of the test scenes, so that a scene's files are found.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    threads.build_global().expect("there are no threads yet");
    let folder = std::env::temp_dir().join(format!("pathscope-fuzz-{}", std::process::id()));
    std::fs::create_dir_all(folder.join("parts")).expect("a temporary folder");
    let parts = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/scenes/parts");
    for part in std::fs::read_dir(parts).expect("the test scenes").flatten() {
        std::fs::copy(part.path(), folder.join("parts").join(part.file_name())).expect("a copy");
    }
    folder
});

/// Writes a file in the temporary folder.
pub fn write(name: &str, content: &[u8]) -> PathBuf {
    let path = FOLDER.join(name);
    std::fs::write(&path, content).expect("a temporary file");
    path
}

/// Writes these files and loads the first. What loads must render without a panic.
pub fn survive(files: &[(&str, &[u8])]) {
    let paths: Vec<_> = files.iter().map(|(name, content)| write(name, content)).collect();
    let Ok(mut file) = pathscope_import::load(&paths[0], &[]) else { return };
    let settings = &mut file.settings;
    (settings.width, settings.height, settings.spp, settings.max_depth) = (3, 3, 1, Some(4));
    let film = Scene::new(file.description).and_then(|scene| Render::new(&scene, settings).run());
    assert!(!matches!(film, Err(Error::Panicked { .. })), "{film:?}");
}
