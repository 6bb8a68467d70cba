//! Definitions that change a scene after it is loaded, whatever its format. They have the keys of
//! the TOML format, and a key that they leave out stays as it is.

mod camera;
mod material;
mod names;
mod object;
mod texture;

use std::path::Path;

use pathscope_events::MediumId;
use pathscope_render::introspect::{LightParameters, unique_names};

use super::{Reader, light, medium};
use crate::definition::{self, covers};
use crate::diagnostic::{Location, Result, suggestion};
use crate::importer::{Importer, ReadScene};
use crate::node::{MeanCosine, Node, Param, Value};
use crate::toml_document::{define, parse_value};
pub use names::Names;

/// Applies the definitions that the scene's own reader has left.
pub(crate) fn apply(importer: &mut Importer, scene: &Path, read_model: ReadScene) -> Result<()> {
    if importer.edits.is_empty() {
        return Ok(());
    }
    let names = Names::of(&importer.description, &importer.materials, &importer.parameters);
    let mut root = Node::new("the scene", "", Location::file(scene), Vec::new());
    let definitions = std::mem::take(&mut importer.edits);
    let paths: Vec<_> = definitions
        .iter()
        .map(|(key, _)| definition::split(key, |at, name| names.has(at, name)))
        .collect();
    for ((key, text), path) in definitions.iter().zip(&paths) {
        let at = definition::location(scene, key);
        define(&mut root, path, parse_value(key, text, &at)?, &at)?;
    }
    Reader::new(importer, &root, read_model).edit(&names)?;
    for ((key, _), path) in definitions.iter().zip(&paths) {
        if let Some(reason) = why_idle(&root, path, &names) {
            importer.ignored_definition(key, scene, &reason);
        }
    }
    Ok(())
}

/// Why nothing has read the key at this path, or a key of the table there, if that is so.
fn why_idle(root: &Node, path: &[&str], names: &Names) -> Option<String> {
    let top = root.peek(path[0])?;
    let entry = || top.get::<&Node>().ok()?.peek(path.get(1)?);
    match (path[0], entry()) {
        (key, _) if !top.is_used() => {
            let known =
                root.known_names().into_iter().chain(names.parameters.iter().map(|it| &**it));
            Some(format!("the scene has no {key:?}{}", suggestion(key, known)))
        }
        (section, Some(entry)) if definition::SECTIONS.contains(&section) => {
            match entry.is_used() {
                true => unread_key(entry, &path[2..]),
                false if names.has(section, &entry.name) => {
                    Some("nothing uses what it changes".into())
                }
                false => Some(names.nearest(section, &entry.name)),
            }
        }
        _ => unread_key(top, &path[1..]),
    }
}

fn unread_key(param: &Param, path: &[&str]) -> Option<String> {
    let Value::Node(table) = &param.value else { return None };
    let is_on_path = |it: &&Param| path.first().is_none_or(|key| it.name == *key);
    table.params.iter().filter(is_on_path).find_map(|it| match it.is_used() {
        true => unread_key(it, path.get(1..).unwrap_or_default()),
        false => {
            let help = suggestion(&it.name, table.known_names());
            Some(format!("{:?} takes no {:?}{help}", param.name, it.name))
        }
    })
}

impl<'a> Reader<'a> {
    fn edit(&mut self, names: &Names) -> Result<()> {
        let root = self.root;
        root.ignore(&definition::SECTIONS);
        self.media.extend(names.media.iter().cloned().zip((0..).map(|id| Some(MediumId(id)))));
        self.each("media", Self::edit_media)?;
        self.edit_atmosphere()?;
        root.get("render")?.map_or(Ok(()), |node| self.settings(node))?;
        root.get("camera")?.map_or(Ok(()), |node| self.edit_camera(node))?;
        self.loaded_materials.extend(self.importer.materials.iter().cloned());
        self.each("materials", Self::edit_named_material)?;
        self.edit_objects(&names.objects)?;
        self.edit_lights(&names.lights)
    }

    fn mark_effective(&self, section: &str, name: &str) {
        self.entry(section, name).inspect(|entry| entry.mark_used());
    }

    fn edit_media(&mut self, name: &'a str, node: &'a Node) -> Result<()> {
        let description = &mut self.importer.description;
        let names = unique_names(description.media.iter().map(|(name, _)| name.clone()));
        let ids: Vec<_> =
            (0..).zip(names).filter(|(_, it)| covers(name, it)).map(|it| it.0).collect();
        if ids.is_empty() {
            return self.add_medium(name, node);
        }
        for &id in &ids {
            let (_, medium) = &mut description.media[id as usize];
            if let Some((coefficients, g)) = medium.parameters() {
                let coefficients = medium::coefficients(node, Some(coefficients))?;
                *medium = medium.with_parameters(coefficients, node.or("g", MeanCosine(g))?.0);
            }
        }
        let interfaces = description.objects.iter().filter_map(|object| object.interface);
        let sides = interfaces.flat_map(|it| [it.inside, it.outside]);
        if sides.chain([description.camera.medium]).flatten().any(|it| ids.contains(&it.0)) {
            self.mark_effective("media", name);
        }
        Ok(())
    }

    /// It takes the place of whatever is around the camera.
    fn edit_atmosphere(&mut self) -> Result<()> {
        let old = self.importer.description.camera.medium;
        self.atmosphere = self.medium(self.root.param("atmosphere"), old)?;
        let description = &mut self.importer.description;
        description.camera.medium = self.atmosphere;
        let interfaces = description.objects.iter_mut().filter_map(|it| it.interface.as_mut());
        interfaces.filter(|it| it.outside == old).for_each(|it| it.outside = self.atmosphere);
        Ok(())
    }

    fn edit_lights(&mut self, names: &[String]) -> Result<()> {
        let mut are_kept = vec![true; names.len()];
        for entry in self.section("lights")? {
            let node: &Node = entry.get()?;
            let is_new = node.peek("type").is_some();
            for (index, _) in names.iter().enumerate().filter(|(_, it)| covers(&entry.name, it)) {
                entry.mark_used();
                are_kept[index] = !is_new && node.or("enabled", are_kept[index])?;
                let (_, loaded) = &mut self.importer.description.lights[index];
                if !is_new {
                    *loaded = light::light(node, LightParameters::of(loaded))?;
                }
            }
            if is_new {
                entry.mark_used();
                self.add_light(&entry.name, node)?;
            }
        }
        retain(&mut self.importer.description.lights, &are_kept);
        Ok(())
    }
}

/// Items that were added after the others stay.
fn retain<T>(items: &mut Vec<T>, are_kept: &[bool]) {
    let mut are_kept = are_kept.iter();
    items.retain(|_| *are_kept.next().unwrap_or(&true));
}
