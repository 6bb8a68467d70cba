//! Rendering to files.

mod accumulator;
mod finish;
mod kept;
mod passes;
mod request;
mod sequence;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use pathscope_observe::Layer;
use pathscope_render::{Film, Scene, Settings, Shard};

pub(crate) use accumulator::Accumulator;
pub use finish::Finish;
pub(crate) use finish::Finished;
pub use kept::KeptPicture;
use passes::Passes;
pub use request::{RenderRequest, RenderResult, StopReason};
pub use sequence::Frames;

use crate::input::{SceneRequest, check_lpe, parse_lpe};
use crate::job::Job;
use crate::output::picture::ImageFormat;
use crate::run::{Run, is_same_place};
use crate::store::{
    Checkpointer, JobFingerprint, PictureRecipe, StoredJob, StoredRender, Sums, SumsHeader,
};

impl Job for RenderRequest {
    type Output = RenderResult;

    fn work(&self, run: &mut Run<'_>) -> Result<RenderResult> {
        self.validate()?;
        let mut result = RenderResult::default();
        let Some(frames) = &self.frames else {
            self.declare_outputs(run)?;
            return self.render_frame(run, &mut result).map(|()| result);
        };
        let numbers = frames.numbers(&self.scene.import(run)?)?;
        for folder in self.outputs.iter().chain(&self.checkpoint).filter_map(|path| path.parent()) {
            let failure = || format!("cannot make the folder {}", folder.display());
            std::fs::create_dir_all(folder).with_context(failure)?;
        }
        numbers.clone().try_for_each(|number| self.at_frame(number).declare_outputs(run))?;
        for number in numbers {
            if run.monitor.should_stop() {
                result.stopped = Some(StopReason::Interrupt);
                break;
            }
            self.at_frame(number).render_frame(run, &mut result)?;
        }
        Ok(result)
    }
}

impl RenderRequest {
    fn at_frame(&self, number: u32) -> Self {
        let numbered = |path: &PathBuf| sequence::numbered(path, number);
        Self {
            scene: sequence::at_frame(&self.scene, number),
            outputs: self.outputs.iter().map(numbered).collect(),
            checkpoint: self.checkpoint.as_ref().map(numbered),
            ..self.clone()
        }
    }

    fn declare_outputs(&self, run: &mut Run<'_>) -> Result<()> {
        for path in &self.outputs {
            match self.shard {
                Some(_) => will_write_shard(path, run)?,
                None => run.will_write(path)?,
            }
        }
        let Some(checkpoint) = &self.checkpoint else { return Ok(()) };
        match self.outputs.iter().any(|output| is_same_place(output, checkpoint)) {
            // A shard is its own checkpoint, but a picture would destroy one.
            true if self.shard.is_some() => Ok(()),
            true => bail!("{} cannot be both the checkpoint and a picture", checkpoint.display()),
            false => run.will_write(checkpoint),
        }
    }

    fn render_frame(&self, run: &mut Run<'_>, result: &mut RenderResult) -> Result<()> {
        let open = |path: &PathBuf| Checkpointer::open(path, run);
        let mut checkpoint = self.checkpoint.as_ref().map(open).transpose()?;
        let loading = Instant::now();
        let imported = self.scene.import(run)?;
        let (files, unsupported) = (imported.file.files.clone(), imported.unsupported.clone());
        for path in self.outputs.iter().filter(|_| self.shard.is_none()) {
            ImageFormat::check_size(path, imported.file.settings.region())?;
        }
        let (prepared, mut settings) = imported.prepare(self.mode, run)?;
        result.load_seconds += loading.elapsed().as_secs_f64();
        if self.time.is_some() && self.scene.options.spp.is_none() {
            settings.spp = u32::MAX;
        }

        let recipe = self.recipe(prepared.scene(), &settings, unsupported, run)?;
        let fingerprint = self.fingerprint(&files, &settings, &recipe)?;
        let (region, shard) = (settings.region(), self.shard.map_or(Shard::WHOLE, |it| it.0));
        let resume =
            |it: &mut Checkpointer| it.resume(&fingerprint, (region, shard), settings.spp, run);
        let resumed = checkpoint.as_mut().map(resume).transpose()?.flatten();
        let rendering = Instant::now();
        let replay = |error| self.scene.replay().explain(error);
        let mut sums = if self.mode.is_traced() {
            let start = match resumed {
                Some(saved) => Accumulator::restore(&saved, recipe)?,
                None => Accumulator::new(Film::blank(region, shard), recipe)?,
            };
            result.resumed_samples += start.film.samples();
            // A disk that is full now may have room later, and the samples are worth more.
            let save = |sums: &Accumulator| {
                let saved = self.save(checkpoint.as_mut(), sums, &fingerprint, run);
                saved.unwrap_or_else(|error| run.monitor.warn(format!("{error:#}")));
            };
            let passes =
                Passes { time: self.time, save_every: self.checkpoint_every, monitor: run.monitor };
            passes.run(start, prepared.scene(), &settings, save).map_err(replay)?
        } else {
            Accumulator::new(prepared.draw(&settings).map_err(replay)?, recipe)?
        };
        result.render_seconds += rendering.elapsed().as_secs_f64();
        if self.mode.is_traced() && sums.film.spp() < settings.spp {
            let was_asked = run.monitor.should_stop();
            result.stopped = Some(if was_asked { StopReason::Interrupt } else { StopReason::Time });
        }
        if let truncated @ 1.. = sums.film.truncated_paths() {
            run.monitor.warn(format_args!(
                "{truncated} paths were cut off at a step limit, so the picture is too dark; \
                 `pathscope check` says where"
            ));
        }
        if sums.film.spp() > 0 {
            self.write(checkpoint, &mut sums, &fingerprint, run)?;
            result.add(sums, self);
        }
        Ok(())
    }

    /// A checkpoint or a denoiser that fails must not cost the picture.
    fn write(
        &self,
        mut checkpoint: Option<Checkpointer>,
        sums: &mut Accumulator,
        fingerprint: &JobFingerprint,
        run: &Run<'_>,
    ) -> Result<()> {
        let saved = self.save(checkpoint.as_mut(), sums, fingerprint, run);
        if self.shard.is_none() {
            let finished = sums.finish();
            return sums.write(&self.outputs, run).and(finished).and(saved);
        }
        let mut shard = self.stored(sums, fingerprint)?;
        if let Some(checkpoint) = &checkpoint {
            shard = checkpoint.credit(shard);
        }
        self.outputs.iter().try_for_each(|path| run.write(path, |out| shard.write(out))).and(saved)
    }

    fn save(
        &self,
        checkpoint: Option<&mut Checkpointer>,
        sums: &Accumulator,
        fingerprint: &JobFingerprint,
        run: &Run<'_>,
    ) -> Result<()> {
        checkpoint.map_or(Ok(()), |file| file.save(self.stored(sums, fingerprint)?, run))
    }

    fn stored(&self, sums: &Accumulator, fingerprint: &JobFingerprint) -> Result<Sums> {
        let scene = Some(SceneRequest::clone(&self.scene));
        let job = StoredJob::Render(StoredRender {
            scene,
            time: self.time,
            picture: sums.recipe.clone(),
        });
        Ok(Sums::new(SumsHeader::new(fingerprint.clone(), &sums.film, job)?, sums.rows()))
    }

    /// It takes reading every file again, so a render that stores no sums goes without.
    fn fingerprint(
        &self,
        files: &[PathBuf],
        settings: &Settings,
        recipe: &PictureRecipe,
    ) -> Result<JobFingerprint> {
        if self.checkpoint.is_none() && self.shard.is_none() {
            return Ok(JobFingerprint::default());
        }
        let mut fingerprint = JobFingerprint::of("render", &self.scene, files, settings)?;
        let Finish { clamp, alpha, denoise, .. } = self.finish;
        fingerprint.add_list("--clamp", clamp);
        fingerprint.add_list("--alpha", alpha.then_some("on"));
        fingerprint.add_list("--denoise", denoise.then_some("on"));
        fingerprint.add_list("--aov", &recipe.layers);
        fingerprint
            .add_list("--lpe", recipe.expressions.iter().map(|(name, it)| format!("{name}={it}")));
        Ok(fingerprint)
    }

    fn recipe(
        &self,
        scene: &Scene,
        settings: &Settings,
        unsupported: Vec<String>,
        run: &Run<'_>,
    ) -> Result<PictureRecipe> {
        let mut layers = self.layers.clone();
        layers.sort();
        layers.dedup();
        let has_ids =
            layers.iter().any(|name| matches!(PictureRecipe::layer(name), Ok(Layer::ObjectId)));
        let needs_names = has_ids || !self.expressions.is_empty();
        let header = if needs_names { scene.header(settings) } else { Default::default() };
        let mut expressions = Vec::new();
        for (name, text) in &self.expressions {
            let lpe = parse_lpe(text)?;
            check_lpe(&lpe, &header, run.monitor)?;
            expressions.push((name.clone(), lpe.to_string()));
        }
        let names = header.objects.into_iter().map(|object| object.name);
        let object_names = has_ids.then(|| names.collect::<serde_json::Value>().to_string());
        Ok(PictureRecipe {
            layers,
            expressions,
            object_names,
            exposure: self.exposure,
            finish: self.finish,
            unsupported,
        })
    }
}

impl RenderResult {
    fn add(&mut self, sums: Accumulator, request: &RenderRequest) {
        let Accumulator { film, recipe, finished, .. } = &sums;
        (self.width, self.height, self.spp) =
            (film.region().width(), film.region().height(), film.spp());
        self.clamped_share =
            finished.clamped_share.map(|it| it.max(self.clamped_share.unwrap_or(0.0)));
        self.samples += film.samples();
        self.rays += film.rays();
        self.unsupported.clone_from(&recipe.unsupported);
        self.outputs.extend_from_slice(&request.outputs);
        match request.keeps_picture && request.shard.is_none() {
            true => self.picture = Some(KeptPicture(Arc::new(sums))),
            false => self.film = Some(sums.film),
        }
    }
}

pub(crate) fn will_write_shard(path: &Path, run: &mut Run<'_>) -> Result<()> {
    if ImageFormat::of(path).is_ok() {
        let name = path.display();
        run.monitor
            .note(format_args!("{name} will be a shard for `pathscope merge`, not an image"));
    }
    run.will_write(path)
}
