//! The scene and the flags that every command which traces rays takes.

use std::path::{Path, PathBuf};
use std::sync::Once;

use anyhow::{Context, Result, bail};
use clap::value_parser;
use pathscope::import::{Definition, Imported, WarningKind};
use pathscope::scene::Description;
use pathscope::{Fault, Filter, Pixel, Region, SamplerKind, Scene, Settings, SimdLevel, Strategy};

use crate::parse::{Named, definition, find, named, numbers};
use crate::{memory, terminal};

#[derive(clap::Args, Clone)]
pub struct SceneFlags {
    /// A scene file (.toml, .xml, .pbrt, .gltf, .glb, .obj, .ply) or the name of a built-in scene
    #[arg(value_name = "SCENE")]
    pub path: PathBuf,
    #[command(flatten)]
    pub options: SceneOptions,
}

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Scene options")]
pub struct SceneOptions {
    /// Samples for each pixel
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub spp: Option<u32>,
    /// The frame's size in pixels
    #[arg(long, value_name = "WxH", value_parser = |text: &str| numbers::<2>(text, ['x', 'X'], "640x480"))]
    size: Option<[u32; 2]>,
    /// Different seeds give independent pictures
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The most scattering events on a path; 0 shows emitters only
    #[arg(long, value_name = "N")]
    max_depth: Option<u32>,
    /// The pixel filter
    #[arg(long, value_parser = named([("box", Filter::BOX), ("tent", Filter::TENT), ("gaussian", Filter::GAUSSIAN)]))]
    filter: Option<Named<Filter>>,
    /// Where the random numbers come from
    #[arg(long, value_parser = named([("sobol", SamplerKind::Sobol), ("independent", SamplerKind::Independent)]))]
    sampler: Option<Named<SamplerKind>>,
    /// How lights are found
    #[arg(long, value_parser = named([("mis", Strategy::Mis), ("bsdf", Strategy::Bsdf), ("light", Strategy::Light)]))]
    strategy: Option<Named<Strategy>>,
    /// Never end a path at random
    #[arg(long)]
    no_roulette: bool,
    /// Do not steer paths towards indirect light, so that similar scenes get the same noise
    #[arg(long)]
    pub no_guiding: bool,
    /// Only these pixels, the ends excluded
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = |text: &str| numbers::<4>(text, [','; 2], "0,0,64,48"))]
    crop: Option<[u32; 4]>,
    /// Set a Mitsuba $KEY, or replace a TOML key such as camera.fov
    #[arg(short = 'D', long = "define", value_name = "KEY=VALUE", value_parser = definition)]
    pub definitions: Vec<Definition>,
    /// Make the renderer commit a classic bug
    #[arg(long, value_name = "FAULT", value_parser = named(Fault::ALL.iter().map(|fault| (fault.name(), *fault))))]
    pub inject: Option<Named<Fault>>,
    /// Refuse a scene of which anything would be dropped or approximated
    #[arg(long)]
    strict: bool,
    /// Threads to use [default: one for each core]; results do not depend on it
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=4096))]
    pub threads: Option<u16>,
    /// Instructions to trace rays with [default: best]; results do not depend on it
    #[arg(long, value_parser = named([("best", SimdLevel::Best), ("baseline", SimdLevel::Baseline), ("scalar", SimdLevel::Scalar)]))]
    simd: Option<Named<SimdLevel>>,
}

/// A scene that is ready, with the flags applied.
pub struct Loaded {
    pub scene: Scene,
    pub settings: Settings,
    /// What was dropped or approximated, each with its file and line.
    pub unsupported: Vec<String>,
}

impl SceneFlags {
    /// Loads the scene, prints its warnings and builds it.
    pub fn load(&self) -> Result<Loaded> {
        let (file, unsupported) = self.import()?;
        Ok(Loaded { scene: self.build(file.description)?, settings: file.settings, unsupported })
    }

    /// Loads the scene so that it takes the samples of another. Flags are added where that overrides
    /// the file, so that replays stay true.
    pub fn load_with_samples_of(&mut self, other: &Settings) -> Result<Loaded> {
        let crop = self.options.crop.take();
        let mut loaded = self.load()?;
        let (own, options) = (loaded.settings, &mut self.options);
        let size = [other.width, other.height];
        let sampler = if other.sampler == SamplerKind::Sobol { "sobol" } else { "independent" };
        let sampler = Named { name: sampler, value: other.sampler };
        options.crop = crop;
        options.size = options.size.or((size != [own.width, own.height]).then_some(size));
        options.seed = options.seed.or((other.seed != own.seed).then_some(other.seed));
        options.sampler = options.sampler.or((other.sampler != own.sampler).then_some(sampler));
        options.spp = Some(other.spp);
        loaded.settings = options.apply(own);
        Ok(loaded)
    }

    /// Reads the file with the flags applied, prints its warnings, and lists what is unsupported.
    pub fn import(&self) -> Result<(Imported, Vec<String>)> {
        start_threads(self.options.threads)?;
        check_name(&self.path)?;
        memory::blame(&self.path);
        let mut file = pathscope::load(&self.path, &self.options.definitions)?;

        let mut unsupported = Vec::new();
        for warning in &file.warnings {
            if warning.kind == WarningKind::Note {
                terminal::note(warning)
            } else {
                terminal::warning(warning)
            }
            unsupported
                .extend((warning.kind == WarningKind::Unsupported).then(|| warning.to_string()));
        }
        if let Some(first) = unsupported.first().filter(|_| self.options.strict) {
            bail!("--strict refuses what is not supported ({} in all): {first}", unsupported.len());
        }
        file.settings = self.options.apply(file.settings);
        file.settings.check().with_context(|| self.path.display().to_string())?;
        Ok((file, unsupported))
    }

    pub fn build(&self, description: Description) -> Result<Scene> {
        Scene::new(description).with_context(|| self.path.display().to_string())
    }

    /// The shell command that shows one sample again.
    pub fn replay(&self, pixel: Pixel, sample: u32) -> String {
        format!("{} --pixel {pixel} --sample {sample} --verbose", self.command("trace"))
    }

    /// Adds to a panic the command that replays its sample.
    pub fn with_replay(&self, error: pathscope::Error) -> anyhow::Error {
        match error {
            pathscope::Error::Panicked { sample: Some((pixel, sample)), .. } => {
                anyhow::anyhow!("{error}; replay it with: {}", self.replay(pixel, sample))
            }
            _ => error.into(),
        }
    }

    /// The start of a shell command on this scene, with each flag that changes a sample.
    pub fn command(&self, name: &str) -> String {
        let path = self.path.to_string_lossy();
        let dot = if path.starts_with('-') { "./" } else { "" };
        format!("pathscope {name} {dot}{}{}", quote(&path), self.options.as_flags())
    }
}

impl SceneOptions {
    /// Whether any of them is given, apart from the number of threads.
    pub fn changes_a_scene(&self) -> bool {
        self.spp.is_some() || self.crop.is_some() || self.strict || !self.as_flags().is_empty()
    }

    /// The first of the flags that were given and that mean nothing to a recording.
    pub fn first_that_needs_a_scene(&self) -> Option<String> {
        let others = [("--spp", self.spp.is_some()), ("--crop", self.crop.is_some())];
        let other = others.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag));
        self.as_flags().split_whitespace().next().or(other).map(String::from)
    }

    fn apply(&self, mut settings: Settings) -> Settings {
        [settings.width, settings.height] = self.size.unwrap_or([settings.width, settings.height]);
        settings.spp = self.spp.unwrap_or(settings.spp);
        settings.seed = self.seed.unwrap_or(settings.seed);
        settings.max_depth = self.max_depth.or(settings.max_depth);
        settings.filter = self.filter.map_or(settings.filter, |named| named.value);
        settings.sampler = self.sampler.map_or(settings.sampler, |named| named.value);
        settings.strategy = self.strategy.map_or(settings.strategy, |named| named.value);
        settings.roulette &= !self.no_roulette;
        settings.guiding &= !self.no_guiding;
        settings.crop =
            self.crop.map(|[x0, y0, x1, y1]| Region::new(x0, y0, x1, y1)).or(settings.crop);
        settings.fault = self.inject.map(|named| named.value);
        settings.simd = self.simd.map_or(settings.simd, |named| named.value);
        settings
    }

    fn as_flags(&self) -> String {
        let mut command = String::new();
        let options = [
            ("--size", self.size.map(|[width, height]| format!("{width}x{height}"))),
            ("--seed", self.seed.map(|seed| seed.to_string())),
            ("--max-depth", self.max_depth.map(|depth| depth.to_string())),
            ("--filter", self.filter.map(|named| named.name.into())),
            ("--sampler", self.sampler.map(|named| named.name.into())),
            ("--strategy", self.strategy.map(|named| named.name.into())),
            ("--inject", self.inject.map(|named| named.name.into())),
        ];
        let definitions = self
            .definitions
            .iter()
            .map(|(key, value)| ("-D", Some(quote(&format!("{key}={value}")))));
        for (flag, value) in options.into_iter().chain(definitions) {
            command.extend(value.map(|value| format!(" {flag} {value}")));
        }
        command.extend(self.no_roulette.then_some(" --no-roulette"));
        command.extend(self.no_guiding.then_some(" --no-guiding"));
        command
    }
}

/// Only the first call in a process does anything.
pub fn start_threads(count: Option<u16>) -> Result<()> {
    static STARTED: Once = Once::new();
    let mut result = Ok(());
    let threads = rayon::ThreadPoolBuilder::new().num_threads(count.map_or(0, usize::from));
    STARTED.call_once(|| result = threads.build_global());
    result.context("cannot start the threads")
}

/// A scene with no extension can only be a built-in one.
fn check_name(scene: &Path) -> Result<()> {
    let names = || pathscope::built_in_scenes().iter().map(|built_in| built_in.name);
    if scene.is_dir() && !names().any(|name| scene.as_os_str() == name) {
        bail!("{} is a folder; name the scene file in it", scene.display());
    }
    if scene.extension().is_none() && !scene.exists() {
        find("built-in scene", &scene.to_string_lossy(), names())?;
    }
    Ok(())
}

/// One word for a POSIX shell. Arguments cannot hold the NUL that would be refused.
pub fn quote(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into_owned()
}
