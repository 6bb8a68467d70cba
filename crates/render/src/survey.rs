//! Read-only facts about materials, textures, lights and media, for checks that trace no rays.

pub use crate::geometry::outline::{Figure, Outline, camera};
pub use crate::light::survey::brightness;
pub use crate::material::survey::{Input, MaterialFacts, Role, identity};
pub use crate::medium::survey::medium_parameters;
pub use crate::scene::{check as check_description, unique as unique_names};
use crate::{Pattern, Texture};

/// How a texture varies, unless it is constant.
pub fn pattern(texture: &Texture) -> Option<&Pattern> {
    texture.pattern()
}
