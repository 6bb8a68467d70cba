//! Read-only facts about materials, textures, lights and media, for checks that trace no rays.

pub use crate::light::introspect::{LightParameters, brightness};
pub use crate::material::introspect::{
    Input, MaterialFacts, Role, has_at_most as material_has_at_most, identity,
};
pub use crate::medium::introspect::medium_parameters;
pub use crate::outline::{Figure, Outline, camera};
pub use crate::scene::{check as check_description, unique as unique_names};
use crate::texture::{Pattern, Texture};

/// How a texture varies, unless it is constant.
pub fn pattern(texture: &Texture) -> Option<&Pattern> {
    texture.pattern()
}

/// Whether a texture has at most so many parts, with each use of a shared one counted. It takes no
/// longer than that to tell.
pub fn texture_has_at_most(texture: &Texture, parts: usize) -> bool {
    let mut waiting = vec![texture];
    for _ in 0..parts {
        match waiting.pop().and_then(Texture::pattern) {
            Some(Pattern::Checker(pair, _) | Pattern::Product(pair)) => waiting.extend(pair),
            Some(Pattern::Mix(three)) => waiting.extend(three),
            Some(Pattern::Threshold(one, _) | Pattern::Clamp(one)) => waiting.push(one),
            Some(Pattern::Bitmap(_) | Pattern::VertexColor(_)) | None => {}
        }
        if waiting.is_empty() {
            return true;
        }
    }
    false
}
