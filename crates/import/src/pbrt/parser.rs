//! Turns a scene and the files that it includes into one list of statements.

use std::path::Path;
use std::rc::Rc;

use super::tokens::{Token, Tokens};
use crate::diagnostic::{Location, Result, suggestion};
use crate::files;
use crate::importer::Importer;
use crate::node::{Node, Param, Value, parse_number};

const TYPES: &str = "integer float point2 vector2 point3 vector3 normal3 point vector normal bool \
    string texture rgb color xyz blackbody spectrum";

/// What follows the name of a directive.
#[derive(Clone, Copy)]
enum Form {
    Numbers(usize),
    Names(usize),
    NamesAndParams(usize),
    /// One name or two.
    Sides,
    BareWord,
}

const DIRECTIVES: &[(&str, Form)] = &[
    ("AttributeBegin AttributeEnd TransformBegin TransformEnd WorldBegin WorldEnd", Form::Names(0)),
    ("ObjectEnd Identity ReverseOrientation", Form::Names(0)),
    ("Shape Material LightSource AreaLightSource Attribute", Form::NamesAndParams(1)),
    ("NamedMaterial ObjectBegin ObjectInstance Include Import", Form::Names(1)),
    ("ColorSpace CoordinateSystem CoordSysTransform", Form::Names(1)),
    ("Translate Scale", Form::Numbers(3)),
    ("Transform ConcatTransform", Form::Numbers(16)),
    ("Rotate", Form::Numbers(4)),
    ("LookAt", Form::Numbers(9)),
    ("TransformTimes", Form::Numbers(2)),
    ("MakeNamedMaterial MakeNamedMedium", Form::NamesAndParams(1)),
    ("Camera Film PixelFilter Sampler Integrator Accelerator", Form::NamesAndParams(1)),
    ("Texture", Form::NamesAndParams(3)),
    ("Option", Form::NamesAndParams(0)),
    ("MediumInterface", Form::Sides),
    ("ActiveTransform", Form::BareWord),
];

pub(super) struct Statement {
    pub directive: &'static str,
    pub at: Location,
    pub numbers: Vec<f64>,
    pub names: Vec<String>,
    pub params: Vec<Param>,
}

impl Statement {
    fn bare(directive: &'static str, at: Location) -> Self {
        Self { directive, at, numbers: Vec::new(), names: Vec::new(), params: Vec::new() }
    }
}

pub(super) fn parse(importer: &mut Importer, path: &Path) -> Result<Vec<Statement>> {
    let root = path.parent().unwrap_or(Path::new(""));
    let mut parser = Parser { importer, root, statements: Vec::new() };
    parser.file(path)?;
    Ok(parser.statements)
}

/// pbrt starts every path at the main file. The second folder is for files that it would not find.
pub(super) fn folders<'a>(root: &'a Path, at: &'a Location) -> [&'a Path; 2] {
    [root, at.folder()]
}

struct Parser<'a> {
    importer: &'a mut Importer,
    root: &'a Path,
    statements: Vec<Statement>,
}

impl Parser<'_> {
    fn file(&mut self, path: &Path) -> Result<()> {
        let text = files::read_text(path)?;
        let mut tokens = Tokens::new(&text, Location::file(path));
        while let Some(statement) = statement(&mut tokens)? {
            match statement.directive {
                "Include" => self.include(&statement)?,
                // An imported file cannot change the state of the one that imports it.
                "Import" => {
                    self.statements.push(Statement::bare("AttributeBegin", statement.at.clone()));
                    self.include(&statement)?;
                    self.statements.push(Statement::bare("AttributeEnd", statement.at));
                }
                _ => self.statements.push(statement),
            }
        }
        Ok(())
    }

    fn include(&mut self, Statement { at, names, .. }: &Statement) -> Result<()> {
        let path = self.importer.find_in(&folders(self.root, at), at, &names[0])?;
        self.importer.includes.enter(&path, at)?;
        self.file(&path)?;
        self.importer.includes.leave();
        Ok(())
    }
}

fn statement(tokens: &mut Tokens<'_>) -> Result<Option<Statement>> {
    let word = match tokens.take()? {
        Token::End => return Ok(None),
        Token::Word(word) if word.starts_with(char::is_alphabetic) => word,
        other => return Err(tokens.at().error(format!("expected a directive, but found {other}"))),
    };
    let at = tokens.at();
    let all =
        || DIRECTIVES.iter().flat_map(|(names, form)| names.split(' ').map(|name| (name, *form)));
    let Some((directive, form)) = all().find(|(name, _)| *name == word) else {
        let help = suggestion(word, all().map(|(name, _)| name));
        return Err(at.error(format!("unknown directive {word:?}{help}")));
    };
    let mut statement = Statement::bare(directive, at.clone());
    let name = |tokens: &mut Tokens<'_>| match (tokens.take()?, form) {
        (Token::Quoted(name), _) => Ok(name.into_owned()),
        (Token::Word(word), Form::BareWord) => Ok(word.into()),
        (other, _) => Err(at.error(format!("{directive} needs a name, but found {other}"))),
    };
    match form {
        Form::Numbers(count) => statement.numbers = arguments(tokens, &statement, count)?,
        Form::Names(count) | Form::NamesAndParams(count) => {
            statement.names = (0..count).map(|_| name(tokens)).collect::<Result<_>>()?;
        }
        Form::BareWord => statement.names = vec![name(tokens)?],
        Form::Sides => {
            let inside = name(tokens)?;
            let outside = if tokens.comes_next('"') { name(tokens)? } else { inside.clone() };
            statement.names = vec![inside, outside];
        }
    }
    while matches!(form, Form::NamesAndParams(_)) && tokens.comes_next('"') {
        let declaration = name(tokens)?;
        statement.params.push(param(tokens, &declaration)?);
    }
    Ok(Some(statement))
}

fn arguments(tokens: &mut Tokens<'_>, statement: &Statement, count: usize) -> Result<Vec<f64>> {
    let Statement { directive, at, .. } = statement;
    let wrong = |found: &dyn std::fmt::Display| {
        at.error(format!("{directive} needs {count} numbers, but found {found}"))
    };
    if tokens.comes_next('[') {
        let numbers = values(tokens, at, number)?;
        return if numbers.len() == count { Ok(numbers) } else { Err(wrong(&numbers.len())) };
    }
    let argument = |_| {
        let token = tokens.take()?;
        number(token.clone(), tokens).map_err(|_| wrong(&token))
    };
    (0..count).map(argument).collect()
}

/// Colours become numbers, textures references, and spectra nodes whose kind is their type.
fn param(tokens: &mut Tokens<'_>, declaration: &str) -> Result<Param> {
    let at = tokens.at();
    let [kind, name] = declaration.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(at.error(format!("{declaration:?} must be a type and a parameter's name")));
    };
    if !TYPES.split(' ').any(|known| known == kind) {
        let help = suggestion(kind, TYPES.split(' '));
        return Err(at.error(format!("unknown type {kind:?}{help}")));
    }
    let wrap = |value| Param::new(name, value, at.clone());
    let mut words = |convert: fn(String) -> Value| {
        let mut list = values(tokens, &at, |token, tokens| text(token, tokens).map(convert))?;
        Ok(match list.len() {
            1 => list.remove(0),
            _ => Value::List(list.into_iter().map(wrap).collect()),
        })
    };
    let value = match kind {
        "string" => words(Value::Text)?,
        "texture" => words(Value::Reference)?,
        "bool" => words(|word| word.parse().map_or(Value::Text(word), Value::Flag))?,
        "spectrum" => spectrum(tokens, &at)?,
        _ => Value::Numbers(values(tokens, &at, number)?),
    };
    Ok(wrap(match kind {
        "spectrum" | "blackbody" | "xyz" => {
            Value::Node(Rc::new(Node::new("spectrum", kind, at.clone(), vec![wrap(value)])))
        }
        _ => value,
    }))
}

/// A name, or else wavelengths and values.
fn spectrum(tokens: &mut Tokens<'_>, at: &Location) -> Result<Value> {
    let mut name = None;
    let numbers = values(tokens, at, |token, tokens| match token {
        Token::Quoted(text) if name.is_none() => {
            name = Some(text.into_owned());
            Ok(None)
        }
        _ => number(token, tokens).map(Some),
    })?;
    match name {
        Some(name) if numbers.len() == 1 => Ok(Value::Text(name)),
        Some(_) => Err(at.error("a spectrum is either a name or numbers, not both")),
        None => Ok(Value::Numbers(numbers.into_iter().flatten().collect())),
    }
}

/// One value, or any number of them in brackets.
fn values<T>(
    tokens: &mut Tokens<'_>,
    at: &Location,
    mut convert: impl FnMut(Token<'_>, &Tokens<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    let first = tokens.take()?;
    if first != Token::Open {
        return Ok(vec![convert(first, tokens)?]);
    }
    let mut list = Vec::new();
    loop {
        match tokens.take()? {
            Token::Close => return Ok(list),
            Token::End => return Err(at.error("the file ends before this \"[\" is closed")),
            token => list.push(convert(token, tokens)?),
        }
    }
}

fn number(token: Token<'_>, tokens: &Tokens<'_>) -> Result<f64> {
    match token {
        // Meshes have millions of numbers, so a location is made only for a bad one.
        Token::Word(word) => match fast_float2::parse::<f64, _>(word) {
            Ok(number) if number.is_finite() => Ok(number),
            _ => parse_number(word, &tokens.at()),
        },
        other => Err(tokens.at().error(format!("expected a number, but found {other}"))),
    }
}

fn text(token: Token<'_>, tokens: &Tokens<'_>) -> Result<String> {
    match token {
        Token::Quoted(text) => Ok(text.into_owned()),
        Token::Word(word @ ("true" | "false")) => Ok(word.into()),
        other => Err(tokens.at().error(format!("expected a value in quotes, but found {other}"))),
    }
}
