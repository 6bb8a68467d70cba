//! The flags that choose the shading and the anti-aliasing.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use pathscope::{Rgb, Settings};
use pathscope_inspect::look::{Antialiasing, DrawMode, PreparedScene, Shading};

use crate::flags::SceneFlags;
use crate::parse::{self, Named, named};
use crate::terminal;

/// It shows on dark and on light.
const ORANGE: Rgb = Rgb::new(1.0, 0.3, 0.0);

#[derive(clap::Args)]
#[command(next_help_heading = "Shading and anti-aliasing")]
pub struct LookFlags {
    /// Path tracing, or albedo under a light at the camera, with no noise [default: path]
    #[arg(long, value_parser = named([("path", Shading::Path), ("preview", Shading::Preview)]))]
    shading: Option<Named<Shading>>,
    /// Pixel centres, samples under --filter, or centres with fins on silhouettes [default: sampled]
    #[arg(long)]
    aa: Option<Mode>,
    /// How far fins reach, in pixels [default: 1]
    #[arg(long, value_name = "PIXELS", value_parser = parse::between(0.01, 64.0))]
    fin_width: Option<f64>,
    /// Draw the fins in one colour, as an outline
    #[arg(long)]
    outline: bool,
    /// That colour, linear [default: orange]
    #[arg(long, value_name = "R,G,B", value_parser = color, requires = "outline")]
    outline_color: Option<Rgb>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Mode {
    Point,
    Sampled,
    Fins,
}

/// A scene that is ready to be drawn, with the flags applied.
pub struct Staged {
    pub stage: PreparedScene,
    pub settings: Settings,
    pub unsupported: Vec<String>,
    /// Those that the scene file names.
    pub files: Vec<PathBuf>,
    pub seconds: f64,
}

impl LookFlags {
    pub fn look(&self) -> Result<DrawMode> {
        let outline = self.outline.then(|| self.outline_color.unwrap_or(ORANGE));
        let fins = Antialiasing::Fins { width: self.fin_width.unwrap_or(1.0), outline };
        let antialiasing = match (self.aa, self.outline || self.fin_width.is_some()) {
            (Some(Mode::Fins), _) | (None, true) => fins,
            (Some(_), true) => bail!("--fin-width and --outline need --aa fins"),
            (Some(Mode::Point), _) => Antialiasing::Point,
            (Some(Mode::Sampled) | None, _) => Antialiasing::Sampled,
        };
        Ok(DrawMode::new(self.shading.map_or(Shading::Path, |named| named.value), antialiasing))
    }

    /// Loads a scene, prints its warnings and builds it for this look.
    pub fn stage(&self, scene: &SceneFlags) -> Result<Staged> {
        let (start, look) = (Instant::now(), self.look()?);
        let (file, unsupported) = scene.import()?;
        if !look.is_traced() && file.description.camera.aperture > 0.0 {
            terminal::note(
                "preview shading and fins see through a pinhole, so the lens is ignored",
            );
        }
        let mut settings = file.settings;
        settings.filter = look.filter(settings.filter);
        let stage = PreparedScene::new(file.description, &settings, look)
            .with_context(|| scene.path.display().to_string())?;
        let seconds = start.elapsed().as_secs_f64();
        Ok(Staged { stage, settings, unsupported, files: file.files, seconds })
    }
}

fn color(text: &str) -> Result<Rgb, String> {
    let channels: Result<Vec<_>, _> = text.split(',').map(parse::between(0.0, 1e6)).collect();
    let channels = channels?.try_into().map_err(|_| "expected three numbers, as in 1,0.3,0")?;
    Ok(Rgb::from_array(channels))
}
