//! Turns Mitsuba's XML into nodes: includes, `$names`, ids and the older camelCase end here.

mod literal;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::DAffine3;
use rustc_hash::FxHashMap;

pub(super) use self::literal::{FLAT_SPECTRUM, split_numbers};
use crate::definition::Definition;
use crate::diagnostic::{Error, Location, Result, suggestion};
use crate::files::{self, LineIndex};
use crate::importer::Importer;
use crate::limits::DEEPEST_NESTING;
use crate::node::{Node, Param, Value};
use crate::search::FileSearch;

/// A `<default>` may use others, each twice.
const MOST_SUBSTITUTED_BYTES: usize = 64 << 20;

const OBJECTS: &[&str] = &[
    "integrator",
    "sensor",
    "film",
    "sampler",
    "rfilter",
    "shape",
    "bsdf",
    "emitter",
    "texture",
    "medium",
    "phase",
    "volume",
    "subsurface",
];
const OTHER_TAGS: &[&str] = &[
    "float",
    "integer",
    "boolean",
    "string",
    "rgb",
    "spectrum",
    "point",
    "vector",
    "transform",
    "ref",
    "default",
    "include",
    "alias",
    "path",
];

/// A scene file with all that it includes.
#[derive(Default)]
pub(super) struct Document {
    pub top: Vec<Param>,
    pub ids: FxHashMap<String, Rc<Node>>,
    /// Where Mitsuba looks for files, from the last folder to the first: the main file's, then
    /// each `<path>`.
    folders: Vec<PathBuf>,
    /// Each `<path>` of an included file, which Mitsuba forgets at the end of that file.
    spare_folders: Vec<PathBuf>,
    /// Whether it is from before Mitsuba 2.
    pub is_old: bool,
    /// The name of each `<default>`.
    pub defaults: Vec<(String, Location)>,
    /// Each use of a `$name`, and the innermost node around it.
    pub substitutions: Vec<(String, Option<Rc<Node>>)>,
}

struct Parser<'a> {
    importer: &'a mut Importer,
    document: Document,
    /// Each value, and whether it has been used.
    definitions: FxHashMap<String, (String, bool)>,
    /// The lengths of their names.
    name_lengths: BTreeSet<usize>,
    /// The attributes that have been read, of the elements that are open.
    read_attributes: Vec<(roxmltree::NodeId, &'static str)>,
    /// The bytes that `$names` have stood for so far.
    substituted: usize,
    depth: usize,
}

#[derive(Clone, Copy)]
struct Element<'a> {
    xml: roxmltree::Node<'a, 'a>,
    lines: &'a LineIndex,
    camel_case: bool,
}

impl<'a> Element<'a> {
    fn at(&self) -> Location {
        self.lines.at(self.xml.range().start)
    }

    fn tag(&self) -> &'a str {
        self.xml.tag_name().name()
    }

    fn children(self) -> impl Iterator<Item = Self> {
        self.xml.children().filter(roxmltree::Node::is_element).map(move |xml| Self { xml, ..self })
    }

    /// Refuses an attribute that would be ignored, such as a misspelt axis.
    fn allow(&self, known: &[&str]) -> Result<()> {
        let unknown = self.xml.attributes().map(|a| a.name()).find(|name| !known.contains(name));
        unknown.map_or(Ok(()), |name| {
            let help = suggestion(name, known.iter().copied());
            Err(self.at().error(format!("<{}> has no attribute {name:?}{help}", self.tag())))
        })
    }
}

pub(super) fn parse(
    importer: &mut Importer,
    path: &Path,
    definitions: &[Definition],
) -> Result<Document> {
    let at = Location::file(path);
    let mut parser = Parser {
        importer,
        document: Document { folders: vec![at.folder().into()], ..Document::default() },
        definitions: definitions
            .iter()
            .map(|(name, value)| (name.clone(), (value.clone(), false)))
            .collect(),
        name_lengths: definitions.iter().map(|(name, _)| name.len()).collect(),
        read_attributes: Vec::new(),
        substituted: 0,
        depth: 0,
    };
    let mut top = Vec::new();
    parser.file(path, &mut top)?;
    let others = definitions.iter().filter(|(name, _)| !parser.definitions[name].1);
    parser.importer.edits = others.cloned().collect();
    let used = parser.definitions.iter().filter(|(_, (_, is_used))| *is_used);
    parser.importer.parameters = used.map(|(name, _)| name.clone()).collect();
    Ok(Document { top, ..parser.document })
}

impl Document {
    pub fn find(&self, importer: &mut Importer, at: &Location, name: &str) -> Result<PathBuf> {
        let folders = self.folders_for(&mut importer.search, at, name);
        importer.find_in(&folders, at, name)
    }

    /// Mitsuba's own folders come first. The others are for files that it would not find.
    pub fn folders_for<'a>(
        &'a self,
        search: &mut FileSearch,
        at: &'a Location,
        name: &str,
    ) -> Vec<&'a Path> {
        let mut folders: Vec<_> =
            self.folders.iter().rev().map(PathBuf::as_path).chain([at.folder()]).collect();
        if !self.spare_folders.is_empty() && search.locate(&folders, name).is_none() {
            folders.extend(self.spare_folders.iter().map(PathBuf::as_path));
        }
        folders
    }
}

impl Parser<'_> {
    fn file(&mut self, path: &Path, params: &mut Vec<Param>) -> Result<()> {
        let text = files::read_text(path)?;
        // A declaration must come first, but editors put blank lines before it.
        let text = if text.trim_start().starts_with("<?xml") {
            text.replacen("<?xml", "<?was", 1)
        } else {
            text
        };
        let lines = &LineIndex::new(path, &text);
        if let Some(offset) = super::nesting::too_deep(&text) {
            return Err(nested_too_deep(&lines.at(offset)));
        }
        if super::nesting::entity_bytes(&text) > MOST_SUBSTITUTED_BYTES {
            return Err(lines.at(text.find("<!ENTITY").unwrap_or(0)).error(
                "entities are too many, too long or made of each other; use <default> and $names",
            ));
        }
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let xml = roxmltree::Document::parse_with_options(&text, options).map_err(|error| {
            let is_cut_off = matches!(
                error,
                roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode
            );
            let at = if is_cut_off {
                lines.at(text.trim_end().len())
            } else {
                Location::file(path).line(error.pos().row as usize)
            };
            at.error(format!("the XML is not well-formed: {error}"))
        })?;
        let camel_case =
            xml.root_element().attribute("version").is_some_and(|v| v.starts_with(['0', '1']));
        let root = Element { xml: xml.root_element(), lines, camel_case };
        self.document.is_old |= camel_case;
        match root.tag() {
            "scene" => self.reporting(root, |parser| {
                root.children().try_for_each(|child| parser.element(child, params))
            }),
            _ if self.depth > 0 => self.element(root, params),
            tag => {
                Err(root.at().error(format!("a Mitsuba scene starts with <scene>, not <{tag}>")))
            }
        }
    }

    fn element(&mut self, element: Element<'_>, params: &mut Vec<Param>) -> Result<()> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err(nested_too_deep(&element.at()));
        }
        self.reporting(element, |parser| {
            if !parser.directive(element, params)? {
                let name = parser.attribute(element, "name")?.unwrap_or_default();
                let name = if element.camel_case { snake_case(&name) } else { name };
                params.push(Param::new(name, parser.value(element)?, element.at()));
            }
            Ok(())
        })?;
        self.depth -= 1;
        Ok(())
    }

    /// Reads an element, then names the attributes and the content that were left unread.
    fn reporting<T>(
        &mut self,
        element: Element<'_>,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (start, tag) = (self.read_attributes.len(), element.tag());
        let result = read(self)?;
        let read = self.read_attributes.split_off(start);
        for attribute in element.xml.attributes().filter(|it| it.namespace().is_none()) {
            let name = attribute.name();
            if name != "version" && !read.contains(&(element.xml.id(), name)) {
                self.importer.unsupported(
                    &element.at(),
                    format!("the attribute {name:?} of <{tag}> is ignored"),
                );
            }
        }
        let is_parent = matches!(tag, "scene" | "transform" | "animation")
            || read.iter().any(|(_, name)| *name == "type");
        let is_unread =
            |child: roxmltree::Node<'_, '_>| match child.text().filter(|_| child.is_text()) {
                Some(text) => !text.trim().is_empty(),
                None => child.is_element() && !is_parent,
            };
        if element.xml.children().any(is_unread) {
            self.importer
                .unsupported(&element.at(), format!("text or tags inside <{tag}> are ignored"));
        }
        Ok(result)
    }

    /// Carries out a tag that is about the document itself. Gives `false` for any other.
    fn directive(&mut self, element: Element<'_>, params: &mut Vec<Param>) -> Result<bool> {
        let at = element.at();
        match element.tag() {
            "default" => {
                let (name, value) =
                    (self.required(element, "name")?, self.required(element, "value")?);
                self.document.defaults.push((name.clone(), at));
                self.name_lengths.insert(name.len());
                self.definitions.entry(name).or_insert((value, false));
            }
            "path" => {
                let folder = at.folder().join(self.required(element, "value")?.replace('\\', "/"));
                self.document.folders.push(folder);
            }
            "alias" => {
                let (id, alias) = (self.required(element, "id")?, self.required(element, "as")?);
                let node = self
                    .document
                    .ids
                    .get(&id)
                    .ok_or_else(|| at.error(format!("nothing has the id {id:?}")))?;
                self.document.ids.insert(alias, Rc::clone(node));
            }
            "include" => {
                let name = self.required(element, "filename")?;
                // Only for includes does Mitsuba look beside the file that names them.
                let outer_folders = self.document.folders.len();
                self.document.folders.push(at.folder().into());
                let path = self.document.find(self.importer, &at, &name)?;
                self.importer.includes.enter(&path, &at)?;
                self.file(&path, params)?;
                self.importer.includes.leave();
                self.document
                    .spare_folders
                    .extend(self.document.folders.drain(outer_folders..).skip(1));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn value(&mut self, element: Element<'_>) -> Result<Value> {
        let at = element.at();
        Ok(match element.tag() {
            "float" | "integer" | "rgb" => Value::Numbers(self.numbers(element, "value")?),
            "point" | "vector" => {
                Value::Numbers(self.vector(element, 0.0, "name")?.to_array().into())
            }
            "string" => Value::Text(self.required(element, "value")?),
            "boolean" => match self.required(element, "value")?.trim().to_lowercase().as_str() {
                "true" => Value::Flag(true),
                "false" => Value::Flag(false),
                other => {
                    return Err(
                        at.error(format!("a boolean is \"true\" or \"false\", not {other:?}"))
                    );
                }
            },
            "srgb" => Value::Numbers(self.srgb(element)?),
            "transform" => Value::Transform(self.transform(element)?),
            "animation" => {
                self.importer.unsupported(&at, "an animation is held at its first transform");
                Value::Transform(
                    element
                        .children()
                        .next()
                        .map_or(Ok(DAffine3::IDENTITY), |e| self.transform(e))?,
                )
            }
            "ref" => Value::Reference(self.required(element, "id")?),
            "spectrum" | "blackbody" if !element.xml.has_attribute("type") => {
                self.inline_spectrum(element)?
            }
            tag if tag == "spectrum" || OBJECTS.contains(&tag) => self.object(element)?,
            tag => {
                let help = suggestion(tag, OBJECTS.iter().chain(OTHER_TAGS).copied());
                return Err(at.error(format!("unknown tag <{tag}>{help}")));
            }
        })
    }

    fn object(&mut self, element: Element<'_>) -> Result<Value> {
        element.allow(&["type", "id", "name", "version"])?;
        let (mut params, earlier_uses) = (Vec::new(), self.document.substitutions.len());
        element.children().try_for_each(|child| self.element(child, &mut params))?;
        let role = if element.tag() == "spectrum" { "texture" } else { element.tag() };
        let mut node = Node::new(role, self.required(element, "type")?, element.at(), params);
        node.name = self.attribute(element, "id")?;
        let node = Rc::new(node);
        for (_, owner) in &mut self.document.substitutions[earlier_uses..] {
            owner.get_or_insert_with(|| Rc::clone(&node));
        }
        if let Some(id) = &node.name
            && let Some(earlier) = self.document.ids.insert(id.clone(), Rc::clone(&node))
        {
            return Err(node.at.error(format!("the id {id:?} is already used at {}", earlier.at)));
        }
        Ok(Value::Node(node))
    }

    fn required(&mut self, element: Element<'_>, name: &'static str) -> Result<String> {
        self.attribute(element, name)?.ok_or_else(|| {
            element.at().error(format!("<{}> needs the attribute {name:?}", element.tag()))
        })
    }

    /// An attribute, with each `$name` replaced by its value.
    fn attribute(&mut self, element: Element<'_>, name: &'static str) -> Result<Option<String>> {
        self.read_attributes.push((element.xml.id(), name));
        let Some(mut pieces) = element.xml.attribute(name).map(|text| text.split('$')) else {
            return Ok(None);
        };
        let mut text = pieces.next().unwrap_or("").to_owned();
        for piece in pieces {
            let starts =
                self.name_lengths.range(..=piece.len()).rev().filter_map(|&n| piece.get(..n));
            let longest = starts.into_iter().find(|name| self.definitions.contains_key(*name));
            let Some((name, (value, used))) =
                longest.and_then(|name| Some((name, self.definitions.get_mut(name)?)))
            else {
                let name =
                    piece.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or("");
                return Err(element.at().error(format!(
                    "${name} has no value; give it a <default> or -D {name}=VALUE"
                )));
            };
            *used = true;
            self.substituted += value.len();
            if self.substituted > MOST_SUBSTITUTED_BYTES {
                return Err(element.at().error("$names stand for more than the limit of 64 MiB"));
            }
            self.document.substitutions.push((name.into(), None));
            text.extend([value.as_str(), &piece[name.len()..]]);
        }
        Ok(Some(text))
    }
}

fn nested_too_deep(at: &Location) -> Error {
    at.error(format!("elements are nested more than {DEEPEST_NESTING} deep"))
}

/// `toWorld` becomes `to_world`, and `intIOR` becomes `int_ior`.
fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut after_lower = false;
    for letter in name.chars() {
        if letter.is_uppercase() && after_lower {
            snake.push('_');
        }
        after_lower = letter.is_lowercase();
        snake.extend(letter.to_lowercase());
    }
    snake
}
