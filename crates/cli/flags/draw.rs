//! The flags that choose the shading and the anti-aliasing.

use anyhow::{Result, bail};
use pathscope::Rgb;
use pathscope::look::{Antialiasing, DrawMode, Shading};

use super::parse::{self, named};

/// It shows on dark and on light.
const ORANGE: Rgb = Rgb::new(1.0, 0.3, 0.0);

#[derive(clap::Args)]
#[command(next_help_heading = "Shading and anti-aliasing")]
pub struct DrawFlags {
    /// Path tracing, or albedo under a light at the camera, with no noise [default: path]
    #[arg(long, value_parser = named([("path", Shading::Path), ("preview", Shading::Preview)]))]
    shading: Option<Shading>,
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

impl DrawFlags {
    pub fn mode(&self) -> Result<DrawMode> {
        let outline = self.outline.then(|| self.outline_color.unwrap_or(ORANGE));
        let fins = Antialiasing::Fins { width: self.fin_width.unwrap_or(1.0), outline };
        let antialiasing = match (self.aa, self.outline || self.fin_width.is_some()) {
            (Some(Mode::Fins), _) | (None, true) => fins,
            (Some(_), true) => bail!("--fin-width and --outline need --aa fins"),
            (Some(Mode::Point), _) => Antialiasing::Point,
            (Some(Mode::Sampled) | None, _) => Antialiasing::Sampled,
        };
        Ok(DrawMode::new(self.shading.unwrap_or(Shading::Path), antialiasing))
    }
}

fn color(text: &str) -> Result<Rgb, String> {
    let channels: Result<Vec<_>, _> = text.split(',').map(parse::between(0.0, 1e6)).collect();
    let channels = channels?.try_into().map_err(|_| "expected three numbers, as in 1,0.3,0")?;
    Ok(Rgb::from_array(channels))
}
