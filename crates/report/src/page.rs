//! The front end as one HTML text that needs no other file.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;

use crate::packet::json;

macro_rules! modules {
    ($($name:literal),* $(,)?) => {
        &[$((concat!($name, ".js"), include_str!(concat!("../web/", $name, ".js")))),*]
    };
}

const MODULES: &[(&str, &str)] = modules![
    "answers",
    "app",
    "cure",
    "dom",
    "explanation",
    "findings",
    "format",
    "header",
    "held",
    "highlights",
    "lines",
    "loading",
    "markers",
    "model",
    "objects",
    "orbit",
    "overlay",
    "picture",
    "picture-tools",
    "samples",
    "store",
    "surface",
    "tones",
    "trace",
    "url",
    "verdict",
    "world",
    "world-tools",
    "zoom",
];
const THREE: &str = include_str!("../vendor/three.js");

/// A report holds its answers by address. The viewer's page has none, and asks its server.
pub(crate) fn assemble(answers: Option<&BTreeMap<String, String>>) -> String {
    // A module that comes from a data URL has no folder, so its imports go through an import map.
    let embed = |(name, source): &(&str, &str)| {
        let source =
            source.replace("from \"./", "from \"#").replace("from \"../vendor/", "from \"#");
        let source = format!("{source}\n//# sourceURL=pathscope/{name}");
        (format!("#{name}"), data_url("text/javascript", source.as_bytes()))
    };
    let imports: BTreeMap<_, _> = MODULES.iter().chain(&[("three.js", THREE)]).map(embed).collect();
    // The answers come last, so that nothing in them is taken for a blank to fill.
    include_str!("../web/page.html")
        .replace("{{connect}}", if answers.is_some() { "'none'" } else { "'self'" })
        .replace("{{licence}}", include_str!("../vendor/three.LICENSE"))
        .replace("/*{{style}}*/", include_str!("../web/style.css"))
        .replace("{{imports}}", &script(&BTreeMap::from([("imports", imports)])))
        .replace("{{answers}}", &script(&answers))
}

/// JSON that cannot end the element that holds it.
fn script(value: &impl Serialize) -> String {
    String::from_utf8_lossy(&json(value)).replace('<', "\\u003c")
}

pub(crate) fn data_url(kind: &str, bytes: &[u8]) -> String {
    format!("data:{kind};base64,{}", STANDARD.encode(bytes))
}
