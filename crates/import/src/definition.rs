//! The key and the value of a `-D`.

use std::path::Path;

use crate::diagnostic::Location;

/// A name and a value from `-D name=value`.
pub type Definition = (String, String);

/// The sections whose tables have names.
pub(crate) const SECTIONS: [&str; 5] = ["objects", "materials", "textures", "lights", "media"];

/// Takes `KEY=VALUE` apart. A name in double quotes may hold an equals sign.
pub fn parse(text: &str) -> Option<Definition> {
    let signs = || text.match_indices('=').map(|(place, _)| place);
    let is_unquoted = |place: &usize| text[..*place].matches('"').count().is_multiple_of(2);
    let place = signs().find(is_unquoted).or(signs().next()).filter(|place| *place > 0)?;
    Some((text[..place].into(), text[place + 1..].into()))
}

/// Paths in a definition start beside the scene, like those that it replaces.
pub(crate) fn location(scene: &Path, key: &str) -> Location {
    Location::file(format!("{} (-D {})", scene.display(), key.replace(['/', '\\'], "_")).as_ref())
}

/// The parts of a dotted key. The name after a section may have dots, if it is in double quotes or
/// `is_name` knows it for that section.
pub(crate) fn split(key: &str, is_name: impl Fn(&str, &str) -> bool) -> Vec<&str> {
    let named = key.split_once('.').filter(|(section, _)| SECTIONS.contains(section));
    let Some((section, rest)) = named else { return key.split('.').collect() };
    let ends = || [rest.len()].into_iter().chain(rest.rmatch_indices('.').map(|(end, _)| end));
    let cuts = || ends().map(|end| rest.split_at(end));
    let mut quoted =
        cuts().filter_map(|(it, keys)| Some((it.strip_prefix('"')?.strip_suffix('"')?, keys)));
    match cuts().find(|(name, _)| is_name(section, name)).or(quoted.next_back()) {
        Some((name, keys)) => [section, name].into_iter().chain(keys.split('.').skip(1)).collect(),
        None => key.split('.').collect(),
    }
}

/// Whether a name that was typed stands for the thing of this name: it is its own, or that of the
/// whole which the thing is a copy (`pillar#2`) or a part (`car/wheel`) of. `pillar#1` is the first
/// copy alone.
pub fn covers(typed: &str, name: &str) -> bool {
    typed.strip_suffix("#1") == Some(name)
        || name
            .strip_prefix(typed)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(['#', '/']))
}

/// The key of the thing of this name and of no other, such as `objects.pillar#1`.
pub fn key_of<'a>(section: &str, name: &str, mut all: impl Iterator<Item = &'a str>) -> String {
    let first = if all.any(|other| other != name && covers(name, other)) { "#1" } else { "" };
    let quote = if name.contains('=') || name.is_empty() { "\"" } else { "" };
    format!("{section}.{quote}{name}{first}{quote}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_may_have_dots() {
        let split = |key| split(key, |_, name| ["Cube", "Cube.001"].contains(&name));
        assert_eq!(split("objects.Cube.001.flip"), ["objects", "Cube.001", "flip"]);
        assert_eq!(split("objects.Cube.material.ior"), ["objects", "Cube", "material", "ior"]);
        assert_eq!(split("lights.\"a.b\".type"), ["lights", "a.b", "type"]);
        assert_eq!(split("lights.new.type"), ["lights", "new", "type"]);
        assert_eq!(split("camera.fov"), ["camera", "fov"]);
    }

    #[test]
    fn a_name_covers_its_copies_and_parts() {
        let names = ["car", "car#2", "car/wheel", "cart"];
        assert_eq!(names.map(|it| covers("car", it)), [true, true, true, false]);
        assert_eq!(names.map(|it| covers("car#1", it)), [true, false, false, false]);
        assert_eq!(key_of("objects", "car", names.into_iter()), "objects.car#1");
        assert_eq!(key_of("objects", "cart", names.into_iter()), "objects.cart");
    }
}
