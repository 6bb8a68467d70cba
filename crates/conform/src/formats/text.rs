//! What the writers of all formats share.

use glam::DVec3;

/// Paths from the scene's folder, each with its content.
pub(crate) type Files = Vec<(String, Vec<u8>)>;

/// Adds a file that a scene names, and gives its path. It lies in a folder of its own, where it
/// cannot be taken for a scene or a picture.
pub(super) fn asset(files: &mut Files, name: &str, content: Vec<u8>) -> String {
    let path = format!("assets/{name}");
    files.push((path.clone(), content));
    path
}

/// With the digits of a float, no exponent, and no trace of rounding around zero.
pub(super) fn number(value: f64) -> String {
    if value.abs() < 1e-9 { "0".into() } else { (value as f32).to_string() }
}

pub(super) fn spaced<'a>(vectors: impl IntoIterator<Item = &'a DVec3>) -> String {
    Vec::from_iter(vectors.into_iter().map(|it| it.to_array().map(number).join(" "))).join("  ")
}

pub(super) fn commas(vector: DVec3) -> String {
    vector.to_array().map(number).join(", ")
}
