//! Light path expressions, as in Open Shading Language.

use std::fmt;
use std::sync::Arc;

use pathscope_events::{Contribution, Header, Path, Rgb};
use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson;
use regex_automata::util::primitives::StateID;
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};
use rustc_hash::FxHashSet;

use super::cursor::{Name, QueryError};
use super::syntax::translate;
use super::vertex::{self, Vertex, VertexKind};
use crate::names::KnownNames;

/// An automaton can grow exponentially with its expression. These limits, in bytes, stop that.
const NFA_LIMIT: usize = 1 << 18;
const DFA_LIMIT: usize = 1 << 24;

/// A pattern for the way that light took, from the camera to its source. Clones are cheap.
///
/// Names are compared as text, so one expression serves paths with any header.
#[derive(Clone)]
pub struct Lpe(Arc<Compiled>);

struct Compiled {
    text: String,
    names: Vec<Name>,
    dfa: dense::DFA<Vec<u32>>,
    start: StateID,
}

impl Lpe {
    /// Compiles an expression such as `C<RD'floor'>S+L`.
    pub fn parse(text: &str) -> Result<Self, QueryError> {
        let (pattern, names) = translate(text)?;
        let (dfa, start) = compile(&pattern, names.len()).ok_or_else(|| {
            QueryError::new(1, "the expression is too complex; use fewer or smaller repeats")
        })?;
        Ok(Self(Arc::new(Compiled { text: text.into(), names, dfa, start })))
    }

    /// Refuses a name that no object, light or medium has. The header must hold all names.
    pub fn check_names(&self, header: &Header) -> Result<(), QueryError> {
        self.check_names_in(&KnownNames::new(header))
    }

    /// The same, in a time that does not grow with the scene.
    pub fn check_names_in(&self, known: &KnownNames<'_>) -> Result<(), QueryError> {
        let known = [&known.objects, &known.lights, &known.media];
        let check = |name: &Name| name.check("object, light or medium", &known);
        self.0.names.iter().try_for_each(check)
    }

    /// Whether any way from a camera to a source matches. `CD` and `CDL|CGL` are met by none.
    pub fn can_match(&self) -> bool {
        let labels = 0..=self.0.names.len() as u8;
        let first = self.next(self.0.start, VertexKind::Camera as u8, 0);
        let (mut seen, mut waiting) = (FxHashSet::from_iter([first]), vec![first]);
        while let Some(state) = waiting.pop() {
            for kind in VertexKind::ReflectDiffuse as u8..=VertexKind::Background as u8 {
                for next in labels.clone().map(|label| self.next(state, kind, label)) {
                    if kind < VertexKind::Light as u8 {
                        waiting.extend(seen.insert(next).then_some(next));
                    } else if self.accepts(next) {
                        return true;
                    }
                }
            }
        }
        false
    }

    /// Visits each contribution that matches, with its index among the events. It does not allocate.
    pub fn for_each_match(&self, path: &Path<'_>, mut visit: impl FnMut(usize, &Contribution)) {
        let step = |state, vertex: Vertex| {
            self.next(state, vertex.kind as u8, self.label(&vertex, path.header()))
        };
        vertex::fold(path, self.0.start, step, |index, contribution, state| {
            if self.accepts(state) {
                visit(index, contribution);
            }
        });
    }

    /// The index among the events of the first contribution that matches.
    pub fn first_match(&self, path: &Path<'_>) -> Option<usize> {
        let mut first = None;
        self.for_each_match(path, |index, _| first = first.or(Some(index)));
        first
    }

    /// Whether any of the path's contributions matches.
    pub fn matches(&self, path: &Path<'_>) -> bool {
        self.first_match(path).is_some()
    }

    /// The sum of the contributions that match.
    pub fn radiance(&self, path: &Path<'_>) -> Rgb {
        let mut sum = Rgb::ZERO;
        self.for_each_match(path, |_, light| sum += light.radiance.unwrap_or_default());
        sum
    }

    #[inline]
    fn label(&self, vertex: &Vertex, header: &Header) -> u8 {
        let is_it = |name: &Name| vertex.label.name_in(header) == Some(&name.text);
        self.0.names.iter().position(is_it).map_or(0, |index| index as u8 + 1)
    }

    #[inline]
    fn next(&self, state: StateID, kind: u8, label: u8) -> StateID {
        self.0.dfa.next_state(self.0.dfa.next_state(state, kind), label)
    }

    #[inline]
    fn accepts(&self, state: StateID) -> bool {
        self.0.dfa.is_match_state(self.0.dfa.next_eoi_state(state))
    }
}

fn compile(pattern: &str, names: usize) -> Option<(dense::DFA<Vec<u32>>, StateID)> {
    // The time goes with the memory times the alphabet, which grows with the names.
    let working_limit =
        DFA_LIMIT / 4 * VertexKind::LETTERS.len() / VertexKind::LETTERS.len().max(names);
    let config = dense::Config::new()
        .match_kind(MatchKind::All)
        .start_kind(StartKind::Anchored)
        .accelerate(false)
        .dfa_size_limit(Some(DFA_LIMIT))
        .determinize_size_limit(Some(working_limit));
    let dfa = dense::Builder::new()
        .configure(config)
        .syntax(syntax::Config::new().unicode(false).utf8(false))
        .thompson(thompson::Config::new().utf8(false).nfa_size_limit(Some(NFA_LIMIT)))
        .build(pattern)
        .ok()?;
    let start = dfa.start_state(&start::Config::new().anchored(Anchored::Yes)).ok()?;
    Some((dfa, start))
}

impl fmt::Display for Lpe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.text)
    }
}

impl fmt::Debug for Lpe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Lpe").field(&self.0.text).finish()
    }
}

impl PartialEq for Lpe {
    fn eq(&self, other: &Self) -> bool {
        self.0.text == other.0.text
    }
}
