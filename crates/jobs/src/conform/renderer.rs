//! Runs somebody's renderer on one scene.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use pathscope_conform::{Delivery, Format, HEIGHT, Shapes, Test, WIDTH};
use tempfile::TempDir;

use super::folder::{ConformWriteRequest, tests_of};
use super::pictures::{self, MOST_BYTES, Pictures};
use crate::job::Job;
use crate::monitor::Monitor;
use crate::run::Run;
use crate::text::quote;

const LACKS_FEATURE: i32 = 3;

/// How to run a renderer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RendererCommand {
    /// The program and its arguments, for no shell. `{scene}`, `{out}`, `{width}`, `{height}` and
    /// `{spp}` are replaced in them.
    pub words: Vec<OsString>,
    /// That of the scenes.
    pub format: Format,
    /// What the renderer has.
    pub shapes: Shapes,
    /// How long one picture may take.
    pub timeout: Duration,
    /// A folder to leave the scenes and the pictures in.
    pub keep: Option<PathBuf>,
    /// What renders in place of a program.
    #[doc(hidden)]
    pub function: Option<RenderFunction>,
}

/// Saves the picture of a scene, or gives what it lacks for that.
#[derive(Clone)]
pub struct RenderFunction(pub Arc<dyn Fn(SceneToRender) -> Result<(), String> + Send + Sync>);

impl std::fmt::Debug for RenderFunction {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("RenderFunction")
    }
}

/// What a program gets in its arguments.
#[derive(Clone, Debug)]
pub struct SceneToRender {
    /// The scene's file.
    pub scene: PathBuf,
    /// The picture's path without an extension.
    pub out: PathBuf,
    /// The width and the height.
    pub size: [usize; 2],
    /// The samples for each pixel.
    pub spp: u32,
}

impl RendererCommand {
    /// For the plain format with spheres and triangles, and a minute for each picture.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self {
            words: words.into_iter().map(Into::into).collect(),
            format: Format::default(),
            shapes: Shapes::default(),
            timeout: Duration::from_secs(60),
            keep: None,
            function: None,
        }
    }

    pub(super) fn start(&self, run: &mut Run<'_>) -> Result<Renderer<'_>> {
        ensure!(!self.words.is_empty(), "there is no command to run");
        self.words.iter().try_for_each(|word| run.will_read(word.as_ref()))?;
        // From here on a signal must wait for the renderer to be ended and its files deleted.
        _ = run.monitor.should_stop();
        let temporary =
            TempDir::with_prefix("pathscope-").context("cannot make a temporary folder")?;
        let folder = std::path::absolute(self.keep.as_deref().unwrap_or(temporary.path()))?;
        let (format, shapes) = (self.format, self.shapes);
        ConformWriteRequest { folder: folder.clone(), format, shapes }.work(run)?;
        Ok(Renderer { command: self, tests: tests_of(format, shapes)?, folder, temporary })
    }
}

pub(super) struct Renderer<'a> {
    command: &'a RendererCommand,
    pub tests: Vec<Test>,
    folder: PathBuf,
    temporary: TempDir,
}

impl Renderer<'_> {
    pub fn render(&self, test: &Test, pictures: &mut Pictures, monitor: &dyn Monitor) -> Delivery {
        if let Some(function) = &self.command.function {
            return self.call(function, test, pictures);
        }
        let [out, err] = ["stdout", "stderr"].map(|name| self.temporary.path().join(name));
        let said = || last_line(&err).map_or(String::new(), |line| format!(" It said: {line}"));
        let broken = |what: String| Delivery::Broken(what + &said(), None);
        match self.run(test, [&out, &err], monitor) {
            Err(error) => broken(format!("{error:#}.")),
            Ok(status) if status.code() == Some(LACKS_FEATURE) => {
                Delivery::Lacking(format!("The renderer lacks a feature of this scene.{}", said()))
            }
            Ok(status) if !status.success() => {
                broken(format!("The renderer crashed or failed, with {status}."))
            }
            Ok(_) => {
                let printed = || {
                    let path = self.folder.join(format!("{}.ppm", test.name));
                    let is_ppm =
                        matches!(std::fs::read(&out).as_deref(), Ok([b'P', b'3' | b'6', ..]));
                    (is_ppm && std::fs::copy(&out, &path).is_ok()).then_some(path)
                };
                match pictures::named(&self.folder, &test.name).into_iter().next().or_else(printed)
                {
                    Some(path) => pictures.read(test, &path),
                    None => {
                        broken("The renderer wrote no picture at {out}, and printed no PPM.".into())
                    }
                }
            }
        }
    }

    fn call(&self, function: &RenderFunction, test: &Test, pictures: &mut Pictures) -> Delivery {
        let saved = || pictures::named(&self.folder, &test.name);
        if let Err(error) = saved().iter().try_for_each(std::fs::remove_file) {
            return Delivery::Broken(format!("An older picture is in the way: {error}."), None);
        }
        let (scene, out) = (self.folder.join(&test.files()[0].0), self.folder.join(&test.name));
        let size = [WIDTH, HEIGHT];
        match (function.0(SceneToRender { scene, out, size, spp: test.spp() }), saved().first()) {
            (Err(said), _) => {
                Delivery::Lacking(format!("The renderer lacks a feature of this scene.{said}"))
            }
            (Ok(()), Some(path)) => pictures.read(test, path),
            (Ok(()), None) => Delivery::Broken("The renderer saved no picture.".into(), None),
        }
    }

    fn run(
        &self,
        test: &Test,
        [out, err]: [&Path; 2],
        monitor: &dyn Monitor,
    ) -> Result<ExitStatus> {
        let (out, err) = (File::create(out)?, File::create(err)?);
        ensure!(!monitor.should_stop(), "It was interrupted");
        // With --keep, those of an earlier run must not pass for this one's.
        pictures::named(&self.folder, &test.name).iter().try_for_each(std::fs::remove_file)?;
        let scene = self.folder.join(&test.files()[0].0);
        let values: [(_, OsString); 5] = [
            ("{scene}", scene.clone().into()),
            ("{out}", self.folder.join(&test.name).into()),
            ("{width}", WIDTH.to_string().into()),
            ("{height}", HEIGHT.to_string().into()),
            ("{spp}", test.spp().to_string().into()),
        ];
        let words: Vec<_> = self.command.words.iter().map(|word| fill(word, &values)).collect();
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(File::open(&scene)?)
            .stdout(out.try_clone()?)
            .stderr(err.try_clone()?);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command
            .spawn()
            .with_context(|| format!("The command {} cannot be started", quote(&words[0])))?;
        let (mut running, start) = (Running(child), Instant::now());
        loop {
            if let Some(status) = running.0.try_wait()? {
                return Ok(status);
            }
            ensure!(!monitor.should_stop(), "It was interrupted");
            ensure!(
                out.metadata()?.len() + err.metadata()?.len() < 16 * MOST_BYTES,
                "The renderer was stopped after it had printed 256 MB"
            );
            if start.elapsed() > self.command.timeout {
                bail!(
                    "The renderer timed out: it hangs, or needs a longer --timeout than {:?}",
                    self.command.timeout
                );
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

/// Ends the renderer when it is dropped, and whatever that has started.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(Some(_))) {
            return;
        }
        #[cfg(unix)]
        // SAFETY: it takes no pointer. The child leads this group, and has not been waited for, so
        // the number is no other's.
        unsafe {
            libc::killpg(self.0.id() as libc::pid_t, libc::SIGKILL);
        }
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// In one pass, so that a path which holds `{spp}` stays as it is.
fn fill(word: &OsStr, values: &[(&str, OsString)]) -> OsString {
    let Some(mut rest) = word.to_str() else { return word.into() };
    let mut filled = OsString::new();
    while let Some((at, (key, value))) =
        values.iter().filter_map(|it| Some((rest.find(it.0)?, it))).min_by_key(|it| it.0)
    {
        filled.extend([rest[..at].as_ref(), value.as_os_str()]);
        rest = &rest[at + key.len()..];
    }
    filled.push(rest);
    filled
}

fn last_line(path: &Path) -> Option<String> {
    let (mut file, mut tail) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata().ok()?.len().saturating_sub(300))).ok()?;
    file.take(300).read_to_end(&mut tail).ok()?;
    let tail = String::from_utf8_lossy(&tail);
    let line = tail.split(['\n', '\r']).map(str::trim).rfind(|line| !line.is_empty())?;
    Some(line.replace(|it: char| it.is_control() || it > '\u{fffd}' && it < '\u{10000}', " "))
}
