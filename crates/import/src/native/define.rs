//! Puts definitions into a TOML scene. Those that are about what the file does not spell out, such as
//! a model's parts, are left for [`edit`](super::edit).

use std::path::Path;

use crate::definition::{self, Definition};
use crate::diagnostic::{Location, Result};
use crate::node::{Node, Value};
use crate::toml_document::{define, parse_value};

struct Parsed<'a> {
    source: &'a Definition,
    path: Vec<&'a str>,
    value: Value,
    at: Location,
}

/// Gives the definitions that are left, in their order.
pub(super) fn apply(
    root: &mut Node,
    scene: &Path,
    definitions: &[Definition],
) -> Result<Vec<Definition>> {
    let mut waiting = Vec::new();
    for source @ (key, text) in definitions {
        let at = definition::location(scene, key);
        let path = definition::split(key, |section, name| find(root, &[section, name]).is_some());
        waiting.push(Parsed { source, path, value: parse_value(key, text, &at)?, at });
    }
    // One that adds a table, or names one, makes a place for others.
    loop {
        let fit: Vec<_> = waiting.iter().map(|it| fits(root, it, &waiting)).collect();
        if !fit.contains(&true) {
            return Ok(waiting.into_iter().map(|it| it.source.clone()).collect());
        }
        for (parsed, fits) in std::mem::take(&mut waiting).into_iter().zip(fit) {
            match fits {
                true => define(root, &parsed.path, parsed.value, &parsed.at)?,
                false => waiting.push(parsed),
            }
        }
    }
}

fn fits(root: &Node, parsed: &Parsed<'_>, all: &[Parsed<'_>]) -> bool {
    let path = &parsed.path[..];
    // Whether the table at the start of the path is there with this key, or is about to be.
    let has = |depth: usize, key: &str| {
        let wanted = [&path[..depth], &[key]].concat();
        let gives = |other: &Parsed<'_>| {
            wanted
                .strip_prefix(&other.path[..])
                .is_some_and(|rest| within(&other.value, rest).is_some())
        };
        find(root, &wanted).is_some() || all.iter().any(gives)
    };
    // A name in the place of a table stands for one that other objects may share.
    let passes_a_name =
        (1..path.len()).any(|end| matches!(find(root, &path[..end]), Some(Value::Text(_))));
    match *path {
        ["camera", _, ..] => has(1, "position") || find(root, &path[..1]).is_some(),
        ["objects" | "materials", _, _, ..] if passes_a_name => false,
        // One with a radius is loaded as an object.
        ["lights", _, "enabled"] if has(2, "radius") => true,
        // The scene is first given its default camera and sky, which must not change with this.
        ["objects" | "lights", _, "enabled"] => find(root, path).is_some(),
        ["objects", _, "smooth"] => {
            matches!(find(root, &["objects", path[1], "type"]), Some(Value::Text(it)) if it == "mesh")
        }
        ["objects", _, "material", _, ..] => has(2, "type") && has(3, "type"),
        ["objects" | "lights", _, ..] => has(2, "type") || find(root, &path[..2]).is_some(),
        ["materials" | "textures" | "media", name, ..] => {
            find(root, &path[..2]).is_some()
                || root.params.iter().any(|it| mentions(&it.value, name))
        }
        _ => true,
    }
}

fn find<'a>(table: &'a Node, path: &[&str]) -> Option<&'a Value> {
    let (key, rest) = path.split_first()?;
    within(&table.params[table.place_of(key)?].value, rest)
}

fn within<'a>(value: &'a Value, path: &[&str]) -> Option<&'a Value> {
    match value {
        _ if path.is_empty() => Some(value),
        Value::Node(table) => find(table, path),
        _ => None,
    }
}

fn mentions(value: &Value, name: &str) -> bool {
    match value {
        Value::Text(text) => text == name,
        Value::Node(table) => {
            table.params.iter().any(|it| it.name != "type" && mentions(&it.value, name))
        }
        _ => false,
    }
}
