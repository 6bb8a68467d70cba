//! Turns TOML into nodes, and sets their keys as `-D` does.

use std::path::Path;
use std::rc::Rc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Error, Location, Result, suggestion};
use crate::files::LineIndex;
use crate::limits::DEEPEST_NESTING;
use crate::node::{Node, Param, Value, parse_number};

pub(crate) fn parse(path: &Path, text: &str) -> Result<Node> {
    let lines = LineIndex::new(path, text);
    let table = DeTable::parse(text).map_err(|error| {
        error
            .span()
            .map_or(Location::file(path), |span| lines.at(span.start))
            .error(error.message())
    })?;
    node("the scene", Location::file(path), table.get_ref(), &|offset| lines.at(offset), 0)
}

/// The value of a definition. A list needs no brackets, and a word no quotes.
pub(crate) fn parse_value(key: &str, text: &str, at: &Location) -> Result<Value> {
    let list = format!("[{text}]");
    let parsed = [text, &list].into_iter().find_map(|text| DeValue::parse(text).ok());
    parsed.map_or(Ok(Value::Text(text.into())), |parsed| value(key, &parsed, &|_| at.clone(), 0))
}

fn node(
    role: &str,
    at: Location,
    table: &DeTable<'_>,
    locate: &impl Fn(usize) -> Location,
    depth: usize,
) -> Result<Node> {
    let mut params = Vec::new();
    for (key, item) in table {
        params.push(Param::new(
            key.get_ref().as_ref(),
            value(key.get_ref(), item, locate, depth)?,
            locate(key.span().start),
        ));
    }
    Ok(Node::new(role, "", at, params))
}

fn value(
    key: &str,
    item: &Spanned<DeValue<'_>>,
    locate: &impl Fn(usize) -> Location,
    depth: usize,
) -> Result<Value> {
    let at = locate(item.span().start);
    if depth > DEEPEST_NESTING {
        return Err(nested_too_deep(&at));
    }
    Ok(match item.get_ref() {
        DeValue::Boolean(flag) => Value::Flag(*flag),
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Datetime(moment) => Value::Text(moment.to_string()),
        DeValue::Float(number) => Value::Numbers(vec![parse_number(number.as_str(), &at)?]),
        DeValue::Integer(number) => {
            let whole = i64::from_str_radix(number.as_str(), number.radix())
                .map_err(|error| at.error(error))?;
            Value::Numbers(vec![whole as f64])
        }
        DeValue::Table(table) => {
            Value::Node(Rc::new(node(&format!("{key:?}"), at, table, locate, depth + 1)?))
        }
        DeValue::Array(items) => {
            let param = |item: &Spanned<_>| {
                Ok(Param::new(key, value(key, item, locate, depth + 1)?, locate(item.span().start)))
            };
            let items: Vec<Param> = items.iter().map(param).collect::<Result<_>>()?;
            // Rows of numbers, as of a matrix or of vertices, are one list if they are of one length.
            let rows: Option<Vec<&[f64]>> = items.iter().map(|item| item.get().ok()).collect();
            match rows {
                Some(rows) if !rows.is_empty() => {
                    if let Some(odd) = rows.iter().position(|row| row.len() != rows[0].len()) {
                        return Err(items[odd]
                            .at
                            .error(format!("the rows of {key:?} differ in length")));
                    }
                    Value::Numbers(rows.concat())
                }
                _ => Value::List(items),
            }
        }
    })
}

/// Sets the key at the end of a path, making tables on the way. In a list, a key is an index.
pub(crate) fn define(node: &mut Node, path: &[&str], value: Value, at: &Location) -> Result<()> {
    let Some((&key, rest)) = path.split_first().filter(|_| path.len() <= DEEPEST_NESTING) else {
        return Err(nested_too_deep(at));
    };
    let index = node.place_of(key).unwrap_or_else(|| {
        let table = Node::new(format!("{key:?}"), "", at.clone(), Vec::new());
        node.push(Param::new(key, Value::Node(Rc::new(table)), at.clone()))
    });
    define_within(&mut node.params[index], rest, value, at)
}

fn define_within(param: &mut Param, path: &[&str], value: Value, at: &Location) -> Result<()> {
    let name = param.name.clone();
    let not_a_table = || at.error(format!("{name:?} is not a table"));
    let Some((key, rest)) = path.split_first() else {
        *param = Param::new(name, value, at.clone());
        return Ok(());
    };
    match &mut param.value {
        Value::Node(table) => define(Rc::get_mut(table).ok_or_else(not_a_table)?, path, value, at),
        Value::List(items) => {
            let count = items.len();
            let item = key.parse().ok().and_then(|index: usize| items.get_mut(index));
            let missing = || format!("{name:?} has {count} items, counted from 0, and no {key:?}");
            define_within(item.ok_or_else(|| at.error(missing()))?, rest, value, at)
        }
        _ => Err(not_a_table()),
    }
}

fn nested_too_deep(at: &Location) -> Error {
    at.error(format!("tables and lists are nested more than {DEEPEST_NESTING} deep"))
}

pub(crate) fn check_version(root: &Node, newest: u32) -> Result<()> {
    match root.param("version") {
        Some(param) if !(1..=newest).contains(&param.get()?) => {
            Err(param.must_be(format!("at most {newest} for this release of Pathscope")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn refuse_unused(node: &Node) -> Result<()> {
    node.unused().next().map_or(Ok(()), |param| {
        Err(param.at.error(format!(
            "unknown key {:?} in {node}{}",
            param.name,
            suggestion(&param.name, node.known_names())
        )))
    })
}
