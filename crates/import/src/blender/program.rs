//! Finds Blender, and runs the exporter in it.

use std::env;
use std::ffi::OsStr;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

const VARIABLE: &str = "PATHSCOPE_BLENDER";
const WHAT_TO_INSTALL: &str = "install Blender and put `blender` on the PATH, or set \
    PATHSCOPE_BLENDER to that program or to a Python that has bpy (`pip install bpy`)";

macro_rules! embed {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../../blender/pathscope_blender/", $name)))),*]
    };
}

/// The name and the text of each of the exporter's files.
pub(super) const EXPORTER: &[(&str, &str)] = &embed!(
    "background.py" "blend_file.py" "camera.py" "color_math.py" "color_nodes.py" "document.py"
    "export.py" "graph.py" "images.py" "lamps.py" "meshes.py" "objects.py" "relief.py"
    "surfaces.py" "textures.py" "volumes.py" "world.py"
);

/// Blender, or a Python that should have it as a module.
pub(super) struct Program(PathBuf);

impl Program {
    pub fn find() -> Result<Self, String> {
        match env::var_os(VARIABLE).filter(|name| !name.is_empty()) {
            Some(name) => locate(&name).ok_or_else(|| {
                format!("{VARIABLE} is {name:?}, which is no program; {WHAT_TO_INSTALL}")
            }),
            None => locate("blender".as_ref())
                .ok_or_else(|| format!("reading it needs Blender; {WHAT_TO_INSTALL}")),
        }
        .map(Self)
    }

    /// It differs for another program, and after an update of it or of the `bpy` that made a report.
    pub fn identity(&self, report: &Value) -> String {
        let files = [&*self.0, report["bpy"].as_str().unwrap_or_default().as_ref()];
        format!("{:?}", files.map(|it| (it, it.metadata().and_then(|it| it.modified()).ok())))
    }

    /// Exports a `.blend` file as `scene`, and gives the exporter's report.
    pub fn export(&self, blend: &Path, scene: &Path, choices: &Value) -> Result<Value, String> {
        let (package, report) =
            (scene.with_file_name("pathscope_blender"), scene.with_extension("report"));
        unpack(&package).map_err(|error| format!("cannot write {package:?}: {error}"))?;
        let mut command = Command::new(&self.0);
        if !self.run(Command::new(&self.0).arg("--version"))?.stdout.starts_with(b"Python") {
            command.args(["--background", "--factory-startup", "--disable-autoexec"]);
            command.args(["--python-exit-code", "1", "--python"]);
        }
        command.arg(package.join("background.py")).arg("--").args([blend, scene, &report]);
        // One that an interrupted run has left must not be taken for this run's.
        fs::remove_file(&report).ok();
        let output = self.run(command.arg(choices.to_string()))?;

        let text = fs::read(&report).unwrap_or_default();
        match serde_json::from_slice::<Value>(&text) {
            Ok(it) if it["lacks_bpy"].is_string() => Err(format!(
                "{:?} cannot import bpy ({}); {WHAT_TO_INSTALL}",
                self.0,
                it["lacks_bpy"].as_str().unwrap_or_default()
            )),
            Ok(it) => it["error"].as_str().map(String::from).map_or(Ok(it), Err),
            Err(_) => {
                let said = String::from_utf8_lossy(&output.stderr);
                let last = said.lines().rfind(|line| !line.trim().is_empty());
                let last = last.map(|line| format!(": {line}")).unwrap_or_default();
                Err(format!("{:?} ended without exporting it ({}){last}", self.0, output.status))
            }
        }
    }

    fn run(&self, command: &mut Command) -> Result<Output, String> {
        command.output().map_err(|error| format!("cannot run {:?}: {error}", self.0))
    }
}

/// The file that a shell would run for this name.
fn locate(name: &OsStr) -> Option<PathBuf> {
    if Path::new(name).components().count() > 1 {
        return Some(PathBuf::from(name)).filter(|path| path.is_file());
    }
    let mut with_suffix = name.to_owned();
    with_suffix.push(env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH")?;
    let mut places =
        env::split_paths(&folders).flat_map(|it| [it.join(&with_suffix), it.join(name)]);
    places.find(|path| path.is_file())
}

fn unpack(package: &Path) -> io::Result<()> {
    fs::create_dir_all(package)?;
    // The extension's own one adds menus, which an export does not need.
    fs::write(package.join("__init__.py"), "")?;
    EXPORTER.iter().try_for_each(|(name, text)| fs::write(package.join(name), text))
}
