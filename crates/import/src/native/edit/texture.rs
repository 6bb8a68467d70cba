//! Changing a texture that is loaded.

use std::sync::Arc;

use pathscope_render::introspect::pattern;
use pathscope_render::{Bitmap, Pattern, Texture};

use crate::diagnostic::Result;
use crate::images::Meaning;
use crate::native::Reader;
use crate::node::{Node, Param, Value};

/// Whether a value is a texture of its own, and no change to one.
pub(super) fn is_whole(param: &Param) -> bool {
    !matches!(&param.value, Value::Node(table) if table.peek("type").is_none())
}

impl<'a> Reader<'a> {
    pub(super) fn edited_texture(
        &mut self,
        old: &Texture,
        param: &'a Param,
        meaning: Meaning,
    ) -> Result<Texture> {
        if is_whole(param) {
            return self.texture_of(param, meaning);
        }
        let node: &Node = param.get()?;
        let mut edited = |key, old: &Texture| match node.param(key) {
            Some(param) => self.edited_texture(old, param, meaning),
            // An image may lie under factors that its format has put on it.
            None if node.peek("encoding").is_some() => self.edited_texture(old, param, meaning),
            None => Ok(old.clone()),
        };
        Ok(match pattern(old) {
            Some(Pattern::Bitmap(bitmap)) => {
                let is_srgb = node.choice("encoding", &[("srgb", true), ("linear", false)])?;
                if is_srgb.is_none_or(|is_srgb| is_srgb == bitmap.image.is_srgb()) {
                    return Ok(old.clone());
                }
                Bitmap { image: Arc::new(bitmap.image.decoded_otherwise()), ..bitmap.clone() }
                    .into()
            }
            Some(Pattern::Product([a, b])) => edited("first", a)?.times(edited("second", b)?),
            Some(Pattern::Checker([a, b], transform)) => {
                Pattern::Checker([edited("first", a)?, edited("second", b)?], *transform).into()
            }
            Some(Pattern::Mix([a, b, share])) => {
                Pattern::Mix([edited("first", a)?, edited("second", b)?, edited("share", share)?])
                    .into()
            }
            Some(Pattern::Clamp(inner)) => self.edited_texture(inner, param, meaning)?.clamped(),
            _ => old.clone(),
        })
    }
}
