//! Turns Mitsuba's XML into nodes: includes, `$names`, ids and the older camelCase end here.

mod literal;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::DAffine3;
use rustc_hash::FxHashMap;

pub(super) use self::literal::split_numbers;
use crate::diagnostic::{Error, Location, Result, suggestion};
use crate::files::{self, LineIndex};
use crate::importer::Importer;
use crate::limits::DEEPEST_NESTING;
use crate::node::Definition;
use crate::node::{Node, Param, Value};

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
    /// Where else to look for files: the main file's folder, and each `<path>`.
    pub folders: Vec<PathBuf>,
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
        substituted: 0,
        depth: 0,
    };
    let mut top = Vec::new();
    parser.file(path, &mut top)?;
    if let Some((name, _)) = definitions.iter().find(|(name, _)| !parser.definitions[name].1) {
        let used =
            parser.definitions.iter().filter(|(_, (_, used))| *used).map(|(name, _)| name.as_str());
        return Err(
            at.error(format!("-D {name}: the scene has no ${name}{}", suggestion(name, used)))
        );
    }
    Ok(Document { top, ..parser.document })
}

impl Document {
    pub fn find(&self, importer: &mut Importer, at: &Location, name: &str) -> Result<PathBuf> {
        importer.find_in(&self.folders_for(at), at, name)
    }

    pub fn folders_for<'a>(&'a self, at: &'a Location) -> Vec<&'a Path> {
        [at.folder()].into_iter().chain(self.folders.iter().map(PathBuf::as_path)).collect()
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
            "scene" => root.children().try_for_each(|child| self.element(child, params)),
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
        if !self.directive(element, params)? {
            let name = self.attribute(element, "name")?.unwrap_or_default();
            let name = if element.camel_case { snake_case(&name) } else { name };
            params.push(Param::new(name, self.value(element)?, element.at()));
        }
        self.depth -= 1;
        Ok(())
    }

    /// Carries out a tag that is about the document itself. Gives `false` for any other.
    fn directive(&mut self, element: Element<'_>, params: &mut Vec<Param>) -> Result<bool> {
        let at = element.at();
        match element.tag() {
            "default" => {
                let (name, value) =
                    (self.required(element, "name")?, self.required(element, "value")?);
                self.document.defaults.push((name.clone(), at));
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
                let path = self.document.find(self.importer, &at, &name)?;
                self.importer.includes.enter(&path, &at)?;
                self.file(&path, params)?;
                self.importer.includes.leave();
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

    fn required(&mut self, element: Element<'_>, name: &str) -> Result<String> {
        self.attribute(element, name)?.ok_or_else(|| {
            element.at().error(format!("<{}> needs the attribute {name:?}", element.tag()))
        })
    }

    /// An attribute, with each `$name` replaced by its value.
    fn attribute(&mut self, element: Element<'_>, name: &str) -> Result<Option<String>> {
        let Some(mut pieces) = element.xml.attribute(name).map(|text| text.split('$')) else {
            return Ok(None);
        };
        let mut text = pieces.next().unwrap_or("").to_owned();
        for piece in pieces {
            let matching =
                self.definitions.iter_mut().filter(|(name, _)| piece.starts_with(name.as_str()));
            let Some((name, (value, used))) = matching.max_by_key(|(name, _)| name.len()) else {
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
            self.document.substitutions.push((name.clone(), None));
            text.extend([value, &piece[name.len()..]]);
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
