//! What jobs read: scenes, recordings and images.

mod built_in;
pub mod images;
mod options;
mod playback;
mod query;
mod replay;
mod scene;
mod source;
pub mod words;

pub use built_in::{BuiltIn, built_in_scenes, load};
pub use options::{SCENE_OPTIONS, SceneOption, SceneOptions};
pub use playback::{Playback, Readings, RecordingRequest};
pub use query::{Query, check_lpe, parse_lpe};
pub use replay::{Panic, Replay};
pub use scene::{ImportedScene, LoadedScene, SceneRequest};
pub use source::{OpenSource, Source};
pub use words::{FilterKind, LightUnits};
