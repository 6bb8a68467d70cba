//! Naming the way that a contribution took.

use std::fmt;

use pathscope_events::{Contribution, Path};

use super::vertex::{self, Vertex, VertexKind};
use crate::stored;

/// A class spells out this many runs of like vertices, and no more.
const MOST_RUNS: usize = 8;
/// Runs of this length and more are one class.
const LONG_RUN: u8 = 3;

/// A kind of way from the camera to a light. It prints as a light path expression that matches
/// the contributions of this class and no others, so classes partition the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Class {
    len: u8,
    runs: [(VertexKind, u8); MOST_RUNS],
    goes_on: bool,
}

impl Class {
    /// Visits each contribution with its index among the events and its class. It does not allocate.
    pub fn for_each(path: &Path<'_>, visit: impl FnMut(usize, &Contribution, Self)) {
        vertex::fold(path, Self::default(), Self::extended, visit);
    }

    fn extended(mut self, Vertex { kind, .. }: Vertex) -> Self {
        if self.goes_on || kind == VertexKind::Camera || kind.is_source() {
            return self;
        }
        let len = usize::from(self.len);
        match self.runs[..len].last_mut() {
            Some((last, count)) if *last == kind => *count = LONG_RUN.min(*count + 1),
            _ if len == MOST_RUNS => self.goes_on = true,
            _ => (self.runs[len], self.len) = ((kind, 1), self.len + 1),
        }
        self
    }

    /// Whether the light is not spread on its way: the camera sees it, or an image of it.
    pub fn is_sharp(&self) -> bool {
        let keeps_image =
            |&(kind, _): &(VertexKind, u8)| kind.is_specular() || kind == VertexKind::Straight;
        !self.goes_on && self.runs[..usize::from(self.len)].iter().all(keeps_image)
    }

    /// The way in words, as in "camera > diffuse reflection > 2 refractions > light".
    pub fn steps(&self) -> String {
        let run = |&(kind, count): &(VertexKind, u8)| match (count, kind.words()) {
            (..=1, [one, _]) => format!("{one} > "),
            (LONG_RUN, [_, many]) => format!("{LONG_RUN} or more {many} > "),
            (_, [_, many]) => format!("{count} {many} > "),
        };
        let runs: String = self.runs[..usize::from(self.len)].iter().map(run).collect();
        format!("camera > {runs}{}light", if self.goes_on { "... > " } else { "" })
    }

    /// What people call such light, as in "direct diffuse" or "caustic".
    pub fn describe(&self) -> &'static str {
        let runs = self.runs[..usize::from(self.len)].iter();
        let scatters = runs.flat_map(|&(kind, count)| std::iter::repeat_n(kind, count.into()));
        let kinds: Vec<_> = scatters.filter(|kind| *kind != VertexKind::Straight).collect();
        match kinds[..] {
            _ if self.goes_on => "long path",
            [] => "seen directly",
            _ if self.is_sharp() => "seen in a mirror or through glass",
            [VertexKind::Volume] => "single scattering",
            _ if kinds.contains(&VertexKind::Volume) => "scattered in a medium",
            [.., last] if last.is_specular() => "caustic",
            [VertexKind::ReflectGlossy | VertexKind::TransmitGlossy] => "direct glossy",
            [_] => "direct diffuse",
            _ => "indirect",
        }
    }
}

impl From<Class> for stored::Class {
    fn from(Class { len, runs, goes_on }: Class) -> Self {
        Self { len, runs: runs.map(|(kind, count)| (kind.into(), count)), goes_on }
    }
}

impl From<stored::Class> for Class {
    fn from(stored::Class { len, runs, goes_on }: stored::Class) -> Self {
        let runs = runs.map(|(kind, count)| (kind.into(), count.min(LONG_RUN)));
        Self { len: len.min(MOST_RUNS as u8), runs, goes_on }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("C")?;
        for &(kind, count) in &self.runs[..usize::from(self.len)] {
            let vertex = spell(kind, None);
            match count {
                LONG_RUN => write!(f, "{vertex}{{{LONG_RUN},}}")?,
                _ => f.write_str(&vertex.repeat(count.into()))?,
            }
        }
        if self.goes_on {
            write!(f, "[^{}].*", spell(self.runs[MOST_RUNS - 1].0, None))?;
        }
        f.write_str("L")
    }
}

fn spell(kind: VertexKind, name: Option<&str>) -> String {
    let letters = if kind.is_source() { "L" } else { VertexKind::LETTERS[kind as usize] };
    let quoted = name.and_then(|name| {
        let quote = ['\'', '"'].into_iter().find(|quote| !name.contains(*quote))?;
        Some(format!("{quote}{name}{quote}"))
    });
    match quoted {
        Some(name) => format!("<{letters:.<2}{name}>"),
        None if letters.len() == 1 => letters.into(),
        None => format!("<{letters}>"),
    }
}

/// The [`Class`] of the contribution at this index of the events, such as `C<RD><TS><TS>L`. For any
/// other event it is `C.*L`.
pub fn class_of(path: &Path<'_>, contribution: usize) -> String {
    let mut found = None;
    Class::for_each(path, |index, _, class| {
        found = found.or((index == contribution).then_some(class));
    });
    found.map_or("C.*L".into(), |class| class.to_string())
}

/// An expression for that contribution with exact counts and with names, such as
/// `C<RD'floor'><TS'ball'>{2}<L.'lamp'>`. The middle of a long one is `.*`.
pub fn route_of(path: &Path<'_>, contribution: usize) -> String {
    // Contributions share their first vertices, so these form a tree. Each knows its parent.
    let (mut tree, mut end) = (Vec::new(), None);
    let grow = |parent: Option<usize>, vertex| {
        tree.push((parent, vertex));
        Some(tree.len() - 1)
    };
    vertex::fold(path, None, grow, |index, _, leaf| {
        end = end.or(leaf.filter(|_| index == contribution));
    });
    let backwards = std::iter::successors(end, |&node| tree[node].0);
    let vertices: Vec<_> = backwards.map(|node| tree[node].1).collect();
    let spell_run = |run: &[Vertex]| {
        let vertex = spell(run[0].kind, run[0].label.name_in(path.header()));
        match run.len() {
            1 => vertex,
            count @ ..100 => format!("{vertex}{{{count}}}"),
            _ => format!("{vertex}{{100,}}"),
        }
    };
    let runs: Vec<_> = vertices.chunk_by(PartialEq::eq).rev().map(spell_run).collect();
    match runs.len() {
        0 => "C.*L".into(),
        len if len <= MOST_RUNS + 2 => runs.concat(),
        len => {
            format!("{}.*{}", runs[..MOST_RUNS / 2].concat(), runs[len - MOST_RUNS / 2..].concat())
        }
    }
}
