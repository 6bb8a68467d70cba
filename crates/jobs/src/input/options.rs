//! The settings that a request can override. One entry below gives a setting its field, its flag,
//! its place in replay commands and its place in a checkpoint's fingerprint.

use pathscope_import::{Definition, choices};
use pathscope_render::{Fault, Filter, Region, SamplerKind, Settings, SimdLevel, Strategy};
use serde_derive::{Deserialize, Serialize};

use super::words::{FilterKind, LightUnits, Slot};
use crate::text::quote;

/// What an option changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    /// The value of a sample, so that its replay needs the option too.
    SampleValue,
    /// Which samples are taken.
    SampleSet,
    /// No result.
    Nothing,
}

/// One field of [`SceneOptions`], as a flag.
pub struct SceneOption {
    /// The field's name.
    pub id: &'static str,
    /// As messages and replay commands spell it.
    pub flag: &'static str,
    /// What `--help` calls its value. A switch has none.
    pub value_name: Option<&'static str>,
    /// What it does.
    pub help: &'static str,
    /// Whether it may be given several times.
    pub repeats: bool,
    /// The words that it takes, if they are few.
    pub choices: fn() -> Vec<&'static str>,
    /// Takes one word.
    pub set: fn(&mut SceneOptions, &str) -> Result<(), String>,
    effect: Effect,
    words: fn(&SceneOptions) -> Vec<String>,
}

/// `apply` changes the settings. `fingerprint` reads back what a checkpoint must agree on, which
/// has to be empty at the default for any option that is added, so that older checkpoints resume.
macro_rules! scene_options {
    ($(
        #[doc = $help:literal]
        $field:ident: $type:ty = $flag:literal $($value_name:literal)?, $effect:ident
        $(, apply |$settings:ident, $value:ident| $apply:expr)?
        $(, fingerprint |$applied:ident| $fingerprint:expr)?;
    )*) => {
        /// What overrides a scene file's own settings. The default overrides nothing.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        #[non_exhaustive]
        pub struct SceneOptions {
            $(#[doc = $help] pub $field: $type,)*
        }

        /// Each field of [`SceneOptions`].
        pub const SCENE_OPTIONS: &[SceneOption] = &[$(SceneOption {
            id: stringify!($field),
            flag: $flag,
            value_name: [$(Some($value_name),)? None][0],
            help: $help,
            repeats: <$type>::REPEATS,
            choices: <$type as Slot>::choices,
            set: |options, word| Slot::fill(&mut options.$field, word),
            effect: Effect::$effect,
            words: |options| options.$field.words(),
        }),*];

        impl SceneOptions {
            pub(crate) fn apply(&self, settings: &mut Settings) {
                $($({
                    let ($settings, $value) = (&mut *settings, self.$field);
                    $apply;
                })?)*
            }

            /// The flags that would give these settings, each with its words.
            pub(crate) fn fingerprint(settings: &Settings) -> Vec<(&'static str, Vec<String>)> {
                vec![$($({
                    let $applied = settings;
                    ($flag, $fingerprint)
                },)?)*]
            }
        }
    };
}

scene_options! {
    /// Samples for each pixel
    spp: Option<u32> = "--spp" "N", SampleSet,
        apply |it, spp| it.spp = spp.unwrap_or(it.spp);
    /// The frame's size in pixels
    size: Option<[u32; 2]> = "--size" "WxH", SampleValue,
        apply |it, size| [it.width, it.height] = size.unwrap_or([it.width, it.height]),
        fingerprint |it| Some([it.width, it.height]).words();
    /// Different seeds give independent pictures
    seed: Option<u64> = "--seed" "N", SampleValue,
        apply |it, seed| it.seed = seed.unwrap_or(it.seed),
        fingerprint |it| Some(it.seed).words();
    /// The most scattering events on a path; 0 shows emitters only
    max_depth: Option<u32> = "--max-depth" "N", SampleValue,
        apply |it, depth| it.max_depth = depth.or(it.max_depth),
        fingerprint |it| it.max_depth.words();
    /// The pixel filter
    filter: Option<FilterKind> = "--filter" "FILTER", SampleValue,
        apply |it, kind| it.filter = kind.map_or(it.filter, FilterKind::filter),
        fingerprint |it| vec![spell_filter(it.filter)];
    /// Where the random numbers come from
    sampler: Option<SamplerKind> = "--sampler" "SAMPLER", SampleValue,
        apply |it, sampler| it.sampler = sampler.unwrap_or(it.sampler),
        fingerprint |it| Some(it.sampler).words();
    /// How lights are found
    strategy: Option<Strategy> = "--strategy" "STRATEGY", SampleValue,
        apply |it, strategy| it.strategy = strategy.unwrap_or(it.strategy),
        fingerprint |it| Some(it.strategy).words();
    /// Make the renderer commit a classic bug
    inject: Option<Fault> = "--inject" "FAULT", SampleValue,
        apply |it, fault| it.fault = fault,
        fingerprint |it| it.fault.words();
    /// Change any scene by a TOML key such as camera.fov or objects.NAME.flip, or set a Mitsuba $KEY
    definitions: Vec<Definition> = "-D" "KEY=VALUE", SampleValue;
    /// The file's camera of this name or number (from 0), or auto to frame the whole scene
    camera: Option<String> = "--camera" "NAME|N", SampleValue;
    /// Light from all around, in the place of the scene's own sky: a latitude-longitude image, studio or none
    environment: Option<String> = "--environment" "FILE|studio|none", SampleValue;
    /// A glTF file's material variant of this name or number
    variant: Option<String> = "--variant" "NAME|N", SampleValue;
    /// Whether to divide a glTF file's lights by 683 lm/W; photometric for Blender's files unless given
    light_units: Option<LightUnits> = "--light-units" "UNITS", SampleValue;
    /// Turn Russian roulette off, so that no path ends at random
    no_roulette: bool = "--no-roulette", SampleValue,
        apply |it, is_off| it.roulette &= !is_off,
        fingerprint |it| (!it.roulette).words();
    /// Turn path guiding off, so that similar scenes get the same noise
    no_guiding: bool = "--no-guiding", SampleValue,
        apply |it, is_off| it.guiding &= !is_off,
        fingerprint |it| (!it.guiding).words();
    /// Only these pixels, the ends excluded
    crop: Option<Region> = "--crop" "X0,Y0,X1,Y1", SampleSet,
        apply |it, crop| it.crop = crop.or(it.crop),
        fingerprint |it| Some(it.region()).words();
    /// Refuse a scene of which anything would be dropped or approximated
    strict: bool = "--strict", Nothing;
    /// Instructions to trace rays with, the best unless given; results do not depend on it
    simd: Option<SimdLevel> = "--simd" "SIMD", Nothing,
        apply |it, level| it.simd = level.unwrap_or(it.simd);
}

impl SceneOptions {
    /// The first flag that is given and that would change a result.
    #[doc(hidden)]
    pub fn first_given(&self) -> Option<&'static str> {
        let mut given = SCENE_OPTIONS.iter().filter(|option| !(option.words)(self).is_empty());
        given.find(|option| option.effect != Effect::Nothing).map(|option| option.flag)
    }

    /// What is chosen among the things that a file offers: a flag, the importer's key, and a word.
    pub(crate) fn choices(&self) -> impl Iterator<Item = (&'static str, &'static str, String)> {
        let choices = [
            ("--camera", choices::CAMERA, self.camera.words()),
            ("--environment", choices::ENVIRONMENT, self.environment.words()),
            ("--variant", choices::VARIANT, self.variant.words()),
            ("--light-units", choices::LIGHT_UNITS, self.light_units.words()),
        ];
        choices.into_iter().filter_map(|(flag, key, mut words)| Some((flag, key, words.pop()?)))
    }

    /// Those of `-D`, and the choices, which the importer takes in the same way.
    pub(crate) fn all_definitions(&self) -> Vec<Definition> {
        let chosen = self.choices().map(|(_, key, word)| (key.into(), word));
        self.definitions.iter().cloned().chain(chosen).collect()
    }

    /// Those with this effect, for a shell. Each flag starts with a space.
    pub(crate) fn as_flags(&self, effect: Effect) -> String {
        let mut flags = String::new();
        for option in SCENE_OPTIONS.iter().filter(|option| option.effect == effect) {
            for word in (option.words)(self) {
                flags += &match option.value_name {
                    // The shell's quotes would not keep such a word from being read as a flag.
                    Some(_) if word.starts_with('-') => format!(" {}={}", option.flag, quote(word)),
                    Some(_) => format!(" {} {}", option.flag, quote(word)),
                    None => format!(" {}", option.flag),
                };
            }
        }
        flags
    }
}

/// A scene file may give a filter any width.
fn spell_filter(filter: Filter) -> String {
    match filter {
        Filter::Point => "point".into(),
        Filter::Box(radius) => format!("box {radius}"),
        Filter::Tent(radius) => format!("tent {radius}"),
        Filter::Gaussian { sigma, radius } => format!("gaussian {sigma} {radius}"),
        other => format!("{other:?}"),
    }
}
