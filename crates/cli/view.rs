//! `pathscope view`

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::{env, thread};

use anyhow::{Context, Result, ensure};
use pathscope::Scene;

use pathscope_report::{PageTarget, Server, Viewer};
use serde_json::json;

use crate::detector_flags::DetectorFlags;
use crate::expect_flags::ExpectFlags;
use crate::flags::{self, Loaded, SceneFlags};
use crate::playback::Passes;
use crate::source::SourceFlags;
use crate::studies::{self, Gathering};
use crate::terminal;
use crate::watch::Watch;

/// Explore in the browser: click a finding or a pixel, and see its paths in 3D
#[derive(clap::Args)]
#[command(after_help = "\
The page is served to this machine alone, until Ctrl-C. Saving the scene loads it again.

Examples:
  pathscope view cornell
  pathscope view subsurface --inject f32-distance
  pathscope view scene.xml --size 640x360 --port 8080 --no-open
  pathscope view --events run.jsonl --geometry scene.glb")]
pub struct Args {
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the URL, and start no browser
    #[arg(long)]
    no_open: bool,
    /// Draw a recording's paths over this scene or model, whose objects are matched by name
    #[arg(long, value_name = "MODEL")]
    geometry: Option<PathBuf>,
    /// Print the URL in one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    detectors: DetectorFlags,
    #[command(flatten)]
    expect: ExpectFlags,
    #[command(flatten)]
    source: SourceFlags,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let port = args.port.unwrap_or(0);
    let server = Server::bind(port).with_context(|| format!("cannot listen on port {port}"))?;
    let viewer = Viewer::new(args.source.threads().map_or(0, usize::from))?;
    let mut watch = Watch::default();
    watch.add(args.named_files());
    watch.add(args.load(&viewer)?);

    let url = format!("http://{}/", server.address()?);
    if args.json {
        terminal::print_json(&json!({"url": url}))?;
    } else {
        terminal::print(|out| writeln!(out, "{url}"))?;
        terminal::note("the viewer runs until Ctrl-C");
    }
    let serving = thread::spawn({
        let viewer = Arc::clone(&viewer);
        move || server.serve(&viewer)
    });
    if !args.no_open {
        open_browser(&url);
    }
    args.watch(&viewer, watch, || !serving.is_finished());
    let Err(error) = serving.join().ok().context("the server failed")?;
    Err(error).context("the server failed")
}

impl Args {
    fn named_files(&self) -> Vec<PathBuf> {
        let name = self.source.name();
        let beside = [name.with_extension("expect.toml"), name];
        beside.into_iter().chain(self.geometry.clone()).chain(self.expect.files.clone()).collect()
    }

    /// Shows the scene or the recording, and gives the files that it was read from.
    fn load(&self, viewer: &Arc<Viewer>) -> Result<Vec<PathBuf>> {
        match self.source.scene() {
            Some(flags) => self.load_scene(flags, viewer),
            None => self.load_recording(viewer).map(|()| Vec::new()),
        }
    }

    fn load_scene(&self, flags: SceneFlags, viewer: &Arc<Viewer>) -> Result<Vec<PathBuf>> {
        ensure!(self.geometry.is_none(), "--geometry is for a recording; a scene has its own");
        let ((file, unsupported), plan) = (flags.import()?, self.detectors.plan());
        let expectations = Some(self.expect.gather(&flags.path, &file)?);
        let scene = flags.build(file.description)?;
        let loaded = Loaded { scene, settings: file.settings, unsupported };
        viewer.show(
            studies::of_scene(flags, loaded, &plan, PageTarget::Viewer)?,
            plan,
            expectations,
        );
        Ok(file.files)
    }

    fn load_recording(&self, viewer: &Arc<Viewer>) -> Result<()> {
        ensure!(self.expect.files.is_empty(), "--expect needs a scene, not a recording");
        flags::start_threads(self.source.threads())?;
        let geometry = self.geometry.as_ref().map(|path| {
            let description = pathscope::load(path, &[])?.description;
            Scene::new(description).with_context(|| path.display().to_string())
        });
        let (geometry, plan) = (geometry.transpose()?, self.detectors.plan());
        let (mut playback, mut gathering) =
            (self.source.recording(Passes::Several)?, Gathering::new()?);
        let summary = playback.check(
            &plan,
            |check| check.map_pixels(true),
            |path| {
                gathering.add(path, true);
                true
            },
        )?;
        let study = gathering.into_study(playback, geometry, &plan, PageTarget::Viewer)?;
        study.set_findings(summary, |_| false);
        viewer.show(study, plan, None);
        Ok(())
    }

    /// Loads again after each save. If that fails, the last good scene stays, below the error.
    fn watch(&self, viewer: &Arc<Viewer>, mut watch: Watch, goes_on: impl Fn() -> bool) {
        // What came down a pipe cannot be read again.
        let is_pipe = self.source.scene().is_none() && !self.source.name().is_file();
        while goes_on() {
            if !watch.wait_a_little() || is_pipe {
                continue;
            }
            match self.load(viewer) {
                Ok(files) => watch.add(files),
                Err(error) => {
                    terminal::error(format_args!("{error:#}"));
                    viewer.complain(format!("{error:#}"));
                }
            }
        }
    }
}

/// Without a desktop, the usual opener would start a text browser in this terminal.
fn open_browser(url: &str) {
    let set = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
    let has_desktop = cfg!(any(windows, target_os = "macos"))
        || set("DISPLAY").or(set("WAYLAND_DISPLAY")).is_some();
    let opened = match set("BROWSER") {
        Some(program) => open::with_detached(url, program),
        None if has_desktop => open::that_detached(url),
        None => Ok(()),
    };
    if let Err(error) = opened {
        terminal::note(format_args!("cannot start a browser ({error}); open the URL in one"));
    }
}
