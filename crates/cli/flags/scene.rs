//! The scene, and the flags that every command which traces rays takes.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, ValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use pathscope::jobs::{SCENE_OPTIONS, SceneOption, SceneOptions, SceneRequest};

#[derive(clap::Args)]
pub struct SceneFlags {
    /// A scene file (.toml, .blend, .xml, .pbrt, .gltf, .glb, .obj, .ply, .stl) or the name of a built-in scene
    #[arg(value_name = "SCENE")]
    path: PathBuf,
    #[command(flatten)]
    pub options: OptionFlags,
}

/// A flag for each of the library's scene options, and `--threads`.
pub struct OptionFlags {
    pub scene: SceneOptions,
    pub threads: Option<u16>,
}

impl SceneFlags {
    pub fn request(&self) -> SceneRequest {
        self.options.request(self.path.clone())
    }
}

impl OptionFlags {
    pub fn request(&self, path: PathBuf) -> SceneRequest {
        let mut request = SceneRequest::new(path);
        request.options = self.scene.clone();
        request
    }
}

impl clap::Args for OptionFlags {
    fn augment_args(command: Command) -> Command {
        let threads = Arg::new("threads")
            .long("threads")
            .value_name("N")
            .value_parser(value_parser!(u16).range(1..=4096))
            .help("Threads to use [default: one for each core]; results do not depend on it");
        let flags = SCENE_OPTIONS.iter().map(flag).chain([threads]);
        command.args(flags.map(|flag| flag.help_heading("Scene options")))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for OptionFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut scene = SceneOptions::default();
        for option in SCENE_OPTIONS {
            for word in matches.get_many::<String>(option.id).into_iter().flatten() {
                let set = (option.set)(&mut scene, word);
                set.map_err(|problem| clap::Error::raw(ErrorKind::InvalidValue, problem))?;
            }
        }
        Ok(Self { scene, threads: matches.get_one("threads").copied() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

fn flag(option: &'static SceneOption) -> Arg {
    let flag = Arg::new(option.id).help(option.help.trim());
    let flag = match option.flag.strip_prefix("--") {
        Some(name) => flag.long(name),
        None => flag.short('D').long("define"),
    };
    let Some(value_name) = option.value_name else {
        return flag.num_args(0).default_missing_value("on").action(ArgAction::Set);
    };
    let try_out =
        |word: &str| (option.set)(&mut SceneOptions::default(), word).map(|()| word.to_owned());
    let parser = match (option.choices)() {
        choices if choices.is_empty() => ValueParser::new(try_out),
        choices => PossibleValuesParser::new(choices).into(),
    };
    let action = if option.repeats { ArgAction::Append } else { ArgAction::Set };
    flag.value_name(value_name).value_parser(parser).action(action)
}
