//! Sorts the channels of all parts into layers, and tells which layer is the picture.

use std::collections::BTreeMap;

use exr::meta::header::Header;

use crate::images::stored::Choice;

/// What renderers call the layer that holds the finished picture.
const BEAUTY: [&str; 10] =
    ["combined", "beauty", "rgba", "rgb", "color", "colour", "c", "ci", "image", "final"];
/// A layer with one of these in its name is no picture, even if no other has colour.
const NOT_BEAUTY: [&str; 12] = [
    "albedo", "normal", "depth", "position", "varian", "crypto", "diff", "gloss", "spec", "mask",
    "mist", "vector",
];
/// How many layers a message names.
const NAMED_LAYERS: usize = 64;

/// The channels of one part that share the start of their names, such as `Combined.`.
#[derive(Clone)]
pub(super) struct Layer {
    pub part: usize,
    /// With that of its part, if the file has several.
    pub name: String,
    /// The index of each in its part, by the rest of its name in upper case.
    pub channels: BTreeMap<String, usize>,
}

/// How a layer holds colour, from the fullest way to the barest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Model {
    Rgb,
    LuminanceChroma,
    Xyz,
    Luminance,
    /// Depths, vectors or anything else that is no colour.
    Numbers,
}

pub(super) fn of(headers: &[Header]) -> Vec<Layer> {
    let mut layers = BTreeMap::new();
    for (part, header) in headers.iter().enumerate() {
        let part_name = header.own_attributes.layer_name.as_ref().filter(|_| headers.len() > 1);
        let part_name = part_name.map(ToString::to_string).unwrap_or_default();
        for (index, channel) in header.channels.list.iter().enumerate() {
            let whole = channel.name.to_string();
            let (prefix, own) = whole.rsplit_once('.').unwrap_or(("", &whole));
            let name = match prefix {
                "" => part_name.clone(),
                // Blender repeats a part's name in its channels.
                _ if prefix.starts_with(&part_name) => prefix.into(),
                _ => format!("{part_name}.{prefix}"),
            };
            let new = || Layer { part, name: name.clone(), channels: BTreeMap::new() };
            let layer = layers.entry((part, name.clone())).or_insert_with(new);
            layer.channels.insert(own.to_uppercase(), index);
        }
    }
    layers.into_values().collect()
}

/// The layer that is wanted, or why there is no one such layer.
pub(super) fn choose(
    all: &[Layer],
    choice: Choice<'_>,
    headers: &[Header],
) -> Result<Layer, String> {
    let (found, problem) = match choice {
        Choice::Likeliest => {
            let best = all.iter().min_by_key(|layer| layer.rank());
            (Vec::from_iter(best.cloned()), "the image has no channels".into())
        }
        Choice::Beauty => {
            (beauties(all, headers), "it is not clear which layer is the picture".into())
        }
        Choice::Named(name) => match (called(all, name), all) {
            // A plain picture can be held against one layer of another file.
            (found, [only]) if found.is_empty() && only.name.is_empty() => {
                (all.into(), String::new())
            }
            (found, _) if found.is_empty() => (found, format!("there is no layer {name:?}")),
            (found, _) => (found, format!("several layers are called {name:?}")),
        },
    };
    <[Layer; 1]>::try_from(found).map(|[layer]| layer).map_err(|_| {
        let names = all.iter().flat_map(|layer| match &*layer.name {
            "" if layer.model() == Model::Numbers => layer.channels.keys().cloned().collect(),
            "" => vec!["RGB".into()],
            name => vec![name.to_owned()],
        });
        let names: Vec<String> = names.take(NAMED_LAYERS).collect();
        format!("{problem}; choose one with --layer: {}", names.join(", "))
    })
}

/// The layers that have the best claim to be the picture.
fn beauties(all: &[Layer], headers: &[Header]) -> Vec<Layer> {
    let in_color = all.iter().filter(|layer| layer.model() != Model::Numbers);
    let mut best: Vec<Layer> = in_color.filter(|it| !it.is_named_as_data()).cloned().collect();
    let Some(rank) = best.iter().map(Layer::rank).min() else {
        // With nothing else in the file, a lone depth or albedo is what the user means.
        let is_alone = |it: &&Layer| {
            let values = it.channels.keys().filter(|own| *own != "A").count();
            all.len() == 1 && (values <= 1 || !it.name.is_empty())
        };
        return all.iter().filter(is_alone).cloned().collect();
    };
    best.retain(|layer| layer.rank() == rank);
    // The first view of a stereo file is its default.
    let view = |layer: &Layer| headers[layer.part].own_attributes.view_name.clone();
    let first_view = view(&best[0]);
    best.retain(|layer| view(layer) == first_view);
    best
}

/// The layers, or else the single channels, that have this name. A whole name outranks a part.
fn called(all: &[Layer], name: &str) -> Vec<Layer> {
    let alone = |layer: &Layer, own: &String, index: usize| Layer {
        name: layer.name_of(own),
        channels: [(own.clone(), index)].into(),
        ..*layer
    };
    let singles = all.iter().flat_map(|it| it.channels.iter().map(|(own, at)| alone(it, own, *at)));
    let mut found: Vec<_> = all.iter().filter(|it| it.answers_to(name)).cloned().collect();
    if found.is_empty() {
        found = singles.filter(|it| it.answers_to(name)).collect();
    }
    if found.iter().any(|it| it.name.eq_ignore_ascii_case(name)) {
        found.retain(|it| it.name.eq_ignore_ascii_case(name));
    }
    if found.len() > 1 && found.iter().filter(|it| it.is_named_as_beauty()).count() == 1 {
        found.retain(Layer::is_named_as_beauty);
    }
    found
}

impl Layer {
    pub fn model(&self) -> Model {
        let has = |names: &[&str]| names.iter().all(|name| self.channels.contains_key(*name));
        if has(&["R", "G"]) || has(&["RED", "GREEN"]) {
            Model::Rgb
        } else if has(&["Y", "RY", "BY"]) {
            Model::LuminanceChroma
        } else if has(&["X", "Y", "Z"]) && (self.name.is_empty() || self.is_named_as_beauty()) {
            Model::Xyz
        } else if has(&["Y"]) && !has(&["X"]) {
            Model::Luminance
        } else {
            Model::Numbers
        }
    }

    /// The channels that give a texel's three values and its alpha.
    pub fn sources(&self) -> [Option<usize>; 4] {
        let find = |name: &str| self.channels.get(name).copied();
        let alpha = find("A").or(find("ALPHA"));
        let names = match self.model() {
            Model::Rgb if find("R").is_some() => ["R", "G", "B"],
            Model::Rgb => ["RED", "GREEN", "BLUE"],
            Model::LuminanceChroma => ["Y", "RY", "BY"],
            Model::Luminance => ["Y"; 3],
            _ if find("X").is_some() && find("Y").is_some() => ["X", "Y", "Z"],
            _ => {
                let mut values = self.channels.values().copied().filter(|it| Some(*it) != alpha);
                let (first, second) = (values.next().or(alpha), values.next());
                return [first, second.or(first), second.map_or(first, |_| values.next()), alpha];
            }
        };
        [find(names[0]), find(names[1]), find(names[2]), alpha]
    }

    pub fn name_of(&self, channel: &str) -> String {
        if self.name.is_empty() { channel.into() } else { format!("{}.{channel}", self.name) }
    }

    /// By its whole name, or by the start or the end of it.
    pub fn answers_to(&self, name: &str) -> bool {
        let (own, name) = (self.name.to_lowercase(), name.to_lowercase());
        match &*own {
            "" => BEAUTY.contains(&&*name) && self.model() != Model::Numbers,
            _ => {
                own == name || own.ends_with(&format!(".{name}")) || own.starts_with(&(name + "."))
            }
        }
    }

    fn is_named_as_beauty(&self) -> bool {
        let last = self.name.rsplit('.').next().unwrap_or_default().to_lowercase();
        let without_view = last.trim_end_matches("_left").trim_end_matches("_right");
        BEAUTY.contains(&without_view)
    }

    fn is_named_as_data(&self) -> bool {
        let name = self.name.to_lowercase();
        !self.is_named_as_beauty() && NOT_BEAUTY.iter().any(|word| name.contains(word))
    }

    /// The least is the likeliest to be the picture. Blender's composite is made from its layers.
    fn rank(&self) -> [bool; 6] {
        [
            self.model() == Model::Numbers,
            !self.name.is_empty(),
            !self.is_named_as_beauty(),
            self.is_named_as_data(),
            !self.name.starts_with("Composite."),
            self.model() == Model::Luminance,
        ]
    }
}
