//! A comparison as one page, and as JUnit XML.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};

use anyhow::Result;
use base64::Engine;
use glam::Vec3;
use html_escape::encode_text;
use pathscope_metrics::{Frame, Rect, srgb_byte};

use super::pictures::Loaded;
use super::result::{ComparedPair, PairVerdict};
use super::words;
use crate::output::junit::{self, Case, Outcome};
use crate::output::maps::png;
use crate::run::Run;

const HEAD: &str = include_str!("report.html");
const SCRIPT: &str = include_str!("report.js");
/// The longest sides of a picture that has failed, and of any other.
const LARGE: usize = 1024;
const SMALL: usize = 256;

/// The files that are asked for.
pub(super) struct Outputs<'a> {
    report: Option<&'a Path>,
    junit: Option<&'a Path>,
}

/// A pair of pictures as the page holds them.
pub(super) struct Shots {
    rect: Rect,
    /// PNG files in base 64, the largest first.
    sizes: Vec<[String; 2]>,
}

impl<'a> Outputs<'a> {
    pub fn declare(
        report: &'a Option<PathBuf>,
        junit: &'a Option<PathBuf>,
        run: &mut Run<'_>,
    ) -> Result<Self> {
        report.iter().try_for_each(|path| run.will_write_as(path, &["html", "htm"]))?;
        junit.iter().try_for_each(|path| run.will_write(path))?;
        Ok(Self { report: report.as_deref(), junit: junit.as_deref() })
    }

    pub fn wants_pictures(&self) -> bool {
        self.report.is_some()
    }

    /// CI then shows the error, and not the file of an earlier run. The error itself is told anyway.
    pub fn write_error(&self, error: &anyhow::Error, run: &Run<'_>) {
        let message = format!("{error:#}");
        let case = Case {
            name: "compare".into(),
            outcome: Outcome::Error,
            details: message.clone(),
            message,
        };
        junit::write(self.junit, "compare", &[case], run).ok();
    }

    pub fn write(&self, pairs: &[(ComparedPair, Option<Shots>)], run: &Run<'_>) -> Result<()> {
        let cases = pairs.iter().map(|(pair, _)| case(pair));
        let junit = junit::write(self.junit, "compare", &Vec::from_iter(cases), run);
        let Some(path) = self.report else { return junit };
        run.write(path, |out| Ok(out.write_all(page(pairs)?.as_bytes())?)).and(junit)
    }
}

fn case(pair: &ComparedPair) -> Case {
    let lines = pair.lines();
    let outcome = match pair.verdict {
        Some(PairVerdict::Error) => Outcome::Error,
        Some(verdict) if !pair.passed() => Outcome::Failure(verdict.to_string()),
        _ => Outcome::Passed,
    };
    let (name, message) =
        (pair.name.clone().unwrap_or_default(), lines.first().cloned().unwrap_or_default());
    Case { name, outcome, message, details: lines.join("\n") }
}

fn page(pairs: &[(ComparedPair, Option<Shots>)]) -> Result<String> {
    let mut page = HEAD.replace("{summary}", &words::summary(pairs.iter().map(|it| &it.0)));
    for (pair, shots) in pairs {
        let verdict = pair.verdict.map(|it| it.to_string()).unwrap_or_default();
        let (name, accepted) = (
            pair.name.as_deref().unwrap_or_default(),
            if pair.accepted { ", accepted" } else { "" },
        );
        let open =
            if pair.verdict == Some(PairVerdict::Same) && pairs.len() > 1 { "" } else { " open" };
        write!(
            page,
            r#"<details class="{verdict}"{open}><summary><b>{verdict}{accepted}</b> {}</summary>"#,
            encode_text(name)
        )?;
        write!(page, "<pre>{}</pre>", encode_text(&pair.lines().join("\n")))?;
        if let Some(Shots { rect, sizes }) = shots {
            let regions =
                pair.test.iter().filter(|it| it.transforms.is_empty()).flat_map(|it| &it.regions);
            let boxes = Vec::from_iter(regions.map(|it| format!("[{}]", it.bounds))).join(",");
            let [a, b] = &sizes[0];
            write!(
                page,
                r#"<div class="pair" data-frame="[{rect}]" data-boxes="[{boxes}]" data-a="{a}" data-b="{b}"></div>"#
            )?;
        }
        writeln!(page, "</details>")?;
    }
    Ok(format!("{page}<script type=\"module\">\n{SCRIPT}</script>\n</html>\n"))
}

impl Shots {
    pub fn new(both: [&Loaded; 2], is_large: bool) -> Result<Self> {
        let at_size = |side: &usize| {
            let [a, b] = both.map(|it| encode(it.estimate.frame(), *side));
            Ok([a?, b?])
        };
        let sizes = [LARGE, SMALL][usize::from(!is_large)..].iter().map(at_size);
        Ok(Self { rect: both[1].rect, sizes: sizes.collect::<Result<_>>()? })
    }

    pub fn keep_small(&mut self) {
        self.sizes.drain(..self.sizes.len() - 1);
    }
}

/// The page changes the exposure, so it needs more range than 8 bits have. The upper half of the
/// PNG is sRGB, and the lower half is 128 plus the power of two that scales each pixel.
fn encode(frame: &Frame, longest: usize) -> Result<String> {
    let ([width, height], pixels) = (frame.size(), frame.linear());
    let step = width.max(height).div_ceil(longest);
    let size = [width.div_ceil(step), height.div_ceil(step)];
    let shrunk = |index: usize| {
        let span = |place: usize, end: usize| place * step..end.min((place + 1) * step);
        let (columns, rows) = (span(index % size[0], width), span(index / size[0], height));
        let count = (columns.len() * rows.len()) as f32;
        let block = rows.flat_map(|y| &pixels[y * width..][columns.clone()]);
        let mean = block.map(|it| Vec3::from(*it)).sum::<Vec3>() / count;
        if mean.is_nan() { Vec3::new(1e9, 0.0, 1e9) } else { mean.min(Vec3::splat(1e9)) }
    };
    let split = |color: Vec3| {
        let power = (color.max_element().max(1e-12).log2() / 2.0).ceil() * 2.0;
        (
            (color / power.exp2()).to_array().map(|it| srgb_byte(it.into())),
            [(power + 128.0) as u8; 3],
        )
    };
    let (colors, powers): (Vec<_>, Vec<_>) = (0..size[0] * size[1]).map(shrunk).map(split).unzip();
    let file = png([size[0], 2 * size[1]], colors.into_iter().chain(powers))?;
    Ok(base64::engine::general_purpose::STANDARD.encode(file))
}
