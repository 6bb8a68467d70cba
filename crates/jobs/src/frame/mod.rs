//! Measuring dead black, clipping, NaN and motion.

mod result;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use pathscope_inspect::subjects::Subjects;
use pathscope_metrics::{Difference, Exposure, Frame, Motion};

pub use result::{BlackBlob, FrameResult, MeasuredFrame, MotionPeak, MotionSummary};

use crate::input::images::{self, Window};
use crate::input::{BuiltIn, SceneRequest};
use crate::job::Job;
use crate::limits::{Limit, Measure};
use crate::output::plot;
use crate::run::Run;
use crate::subjects::ObjectShare;
use crate::text::has_extension;

const SCENE_EXTENSIONS: [&str; 9] =
    ["toml", "blend", "xml", "pbrt", "gltf", "glb", "obj", "ply", "stl"];

/// Measures dead black, clipping and NaN in frames, and the motion of a sequence, as
/// `pathscope frame` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FrameRequest {
    /// What to measure.
    pub input: FrameInput,
    /// The layer to read of EXR files, if not the finished picture.
    pub layer: Option<String>,
    /// Whether to take numbered files in the order given, and not `frame9` before `frame10`.
    pub keep_order: bool,
    /// A pixel is dead black if its 8-bit sRGB luma is below this.
    pub threshold: u8,
    /// Only this part: its left, top, right and bottom as fractions of the frame.
    pub region: Option<[f64; 4]>,
    /// Bounds on any of [`Self::MEASURES`].
    pub limits: Vec<Limit>,
    /// An SVG to write, of the motion curve.
    pub plot: Option<PathBuf>,
}

/// Where frames come from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum FrameInput {
    /// Images, or folders of them.
    Images(Vec<PathBuf>),
    /// A scene, which also tells what is black.
    Scene(SceneRequest),
}

impl FrameInput {
    /// A scene if this is the name of one, and else images.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        let [path] = &paths[..] else { return Self::Images(paths) };
        let unzipped = if has_extension(path, &["gz"]) { &path.with_extension("") } else { path };
        let is_built_in = BuiltIn::named(path).is_some() && !path.is_dir();
        match is_built_in || has_extension(unzipped, &SCENE_EXTENSIONS) {
            true => Self::Scene(SceneRequest::new(path)),
            false => Self::Images(paths),
        }
    }
}

impl Job for FrameRequest {
    type Output = FrameResult;

    fn work(&self, run: &mut Run<'_>) -> Result<FrameResult> {
        self.limits.iter().try_for_each(|limit| limit.validate(Self::MEASURES))?;
        self.plot.iter().try_for_each(|path| run.will_write_as(path, &["svg"]))?;
        let (frames, curve) = match &self.input {
            FrameInput::Images(inputs) => self.measure_images(inputs.clone(), run)?,
            FrameInput::Scene(scene) => (vec![self.measure_scene(scene, run)?], Vec::new()),
        };
        let motion = Motion::of(&curve);
        if let Some((path, motion)) = self.plot.as_ref().zip(motion.as_ref()) {
            run.write(path, |out| Ok(plot::write_svg(out, &curve, motion)?))?;
        }
        let result = FrameResult {
            frames,
            curve,
            motion: motion.map(MotionSummary::new),
            missed: Vec::new(),
        };
        Ok(FrameResult {
            missed: self.limits.iter().filter_map(|it| result.judge(it)).collect(),
            ..result
        })
    }
}

impl FrameRequest {
    /// What its limits can bound.
    pub const MEASURES: &[Measure] = &[
        Measure {
            name: "dead-black",
            meaning: "dead-black share of a frame, from 0 to 1",
            most: 1.0,
        },
        Measure { name: "blob", meaning: "share of a frame's largest black blob", most: 1.0 },
        Measure { name: "clipped", meaning: "share at full white", most: 1.0 },
        Measure { name: "non-finite", meaning: "share of NaN or infinite pixels", most: 1.0 },
        Measure {
            name: "motion",
            meaning: "difference of neighbouring frames, of 255",
            most: 255.0,
        },
        Measure { name: "climax", meaning: "place of the largest motion, from 0 to 1", most: 1.0 },
    ];

    /// A request with no limits.
    pub fn new(input: FrameInput) -> Self {
        let threshold = Exposure::THRESHOLD;
        Self {
            input,
            layer: None,
            keep_order: false,
            threshold,
            region: None,
            limits: Vec::new(),
            plot: None,
        }
    }

    /// Refuses what a single frame cannot give.
    fn check_single(&self) -> Result<()> {
        if let Some(limit) =
            self.limits.iter().find(|it| matches!(it.measure(), "motion" | "climax"))
        {
            bail!("--{} needs at least two frames", limit.name());
        }
        ensure!(self.plot.is_none(), "--plot needs at least two frames");
        Ok(())
    }

    fn measure_images(
        &self,
        mut inputs: Vec<PathBuf>,
        run: &mut Run<'_>,
    ) -> Result<(Vec<MeasuredFrame>, Vec<f64>)> {
        if !self.keep_order {
            images::sort_numbered(&mut inputs);
        }
        let mut paths = Vec::new();
        for input in inputs {
            paths.extend(if input.is_dir() { images::in_folder(&input)? } else { vec![input] });
        }
        if paths.len() < 2 {
            self.check_single()?;
        }
        let (mut exposures, mut curve, mut previous) = (Vec::new(), Vec::new(), None);
        let (window, mut progress) = (Window(self.region), run.monitor.progress("Measuring"));
        let measure = |frame: Frame| (Exposure::of(&frame, self.threshold), frame.into_bytes());
        let size = images::stream(
            &paths,
            (self.layer.as_deref(), window),
            run,
            measure,
            |(exposure, frame)| {
                if let Some(previous) = &previous {
                    curve.push(Difference::mad(previous, &frame)?);
                }
                previous = Some(frame);
                exposures.push(exposure);
                progress(exposures.len() as u64, paths.len() as u64);
                Ok(())
            },
        )?;
        let rect = window.rect(size)?;
        let frames =
            paths.into_iter().zip(&exposures).map(|(file, it)| MeasuredFrame::new(file, it, rect));
        Ok((frames.collect(), curve))
    }

    fn measure_scene(&self, scene: &SceneRequest, run: &mut Run<'_>) -> Result<MeasuredFrame> {
        self.check_single()?;
        images::check_layer(self.layer.as_deref(), false)?;
        let mut loaded = scene.load(run)?;
        let rect = Window(self.region).crop(&mut loaded.settings)?;
        let film =
            loaded.trace(loaded.render().on_progress(run.monitor.render_progress("Rendering")))?;
        let frame = images::of_film(&film)?;
        let exposure = Exposure::of(&frame, self.threshold);

        let mut measured = MeasuredFrame::new(scene.path.clone(), &exposure, rect);
        let mut subjects = Subjects::new(&loaded.scene, &loaded.settings);
        for (blob, pixels) in
            measured.blobs.iter_mut().zip(exposure.blob_pixels(&frame, self.threshold))
        {
            let in_frame: Vec<_> = pixels.iter().map(|[x, y]| [rect.x0 + x, rect.y0 + y]).collect();
            blob.objects = Some(ObjectShare::list(subjects.under(&in_frame)));
        }
        Ok(measured)
    }
}
