//! Whole paths in memory, to be read as the columns that a Parquet recording has.

use std::sync::{Arc, Mutex, PoisonError};

use pathscope_events::{Event, Field, Header, Path};

use crate::parquet_file::{COLUMNS, HEADER_COLUMN, Kind};

/// The column with the index of a row's path in its batch.
const PATH_COLUMN: &str = "path";

/// The memory of batches that were dropped. Fresh pages would cost more than the events in them.
#[derive(Clone, Debug, Default)]
pub struct BatchPool(Arc<Mutex<Vec<Vec<Event>>>>);

/// Some paths. A row is an event.
#[derive(Debug)]
pub struct PathBatch {
    header: Arc<Header>,
    events: Vec<Event>,
    /// The row after each path's last.
    ends: Vec<usize>,
    pool: BatchPool,
}

/// One field of every event.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// Where the field is unknown, a cell is false, -1 or NaN.
    pub cells: ColumnCells,
    /// For each row, whether it is known.
    pub known: Vec<bool>,
}

/// The cells of a [`Column`].
#[derive(Clone, Debug, PartialEq)]
pub enum ColumnCells {
    /// Yes or no.
    Flags(Vec<bool>),
    /// Counts and indices.
    Integers(Vec<i64>),
    /// So many numbers for each row.
    Numbers(Vec<f64>, usize),
    /// Indices into a list of names.
    Names(Vec<i32>, Vocabulary),
}

/// The names that a column's cells can stand for.
#[derive(Clone, Debug, PartialEq)]
pub enum Vocabulary {
    /// The header's objects.
    Objects,
    /// Its media.
    Media,
    /// Its lights.
    Lights,
    /// Words of the wire format.
    Words(Vec<&'static str>),
}

impl BatchPool {
    /// A batch with no paths.
    pub fn batch(&self) -> PathBatch {
        let events = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let (header, ends, pool) = (Arc::default(), Vec::new(), self.clone());
        PathBatch { header, events: events.unwrap_or_default(), ends, pool }
    }
}

impl Drop for PathBatch {
    fn drop(&mut self) {
        self.events.clear();
        if let Ok(mut spare) = self.pool.0.try_lock()
            && spare.len() < 16
        {
            spare.push(std::mem::take(&mut self.events));
        }
    }
}

impl PathBatch {
    /// Adds a path.
    pub fn push(&mut self, path: &Path<'_>) {
        // A recording learns names as it goes, so only the last header has them all.
        if !Arc::ptr_eq(&self.header, path.header()) {
            self.header = Arc::clone(path.header());
        }
        self.events.extend_from_slice(path.events());
        self.ends.push(self.events.len());
    }

    /// The names behind the ids in its events.
    pub fn header(&self) -> &Arc<Header> {
        &self.header
    }

    /// Each row.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The number of paths.
    pub fn path_count(&self) -> usize {
        self.ends.len()
    }

    /// A path, and the row of its first event.
    pub fn path(&self, index: usize) -> Option<(usize, Path<'_>)> {
        let end = *self.ends.get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        Some((start, Path::new(&self.header, &self.events[start..end])?))
    }

    /// Each path, with the row of its first event.
    pub fn paths(&self) -> impl Iterator<Item = (usize, Path<'_>)> {
        (0..self.ends.len()).filter_map(|index| self.path(index))
    }

    /// The names that [`Self::column`] takes.
    pub fn column_names() -> impl Iterator<Item = &'static str> {
        let names = COLUMNS.iter().map(|(name, _)| *name);
        names.filter(|name| *name != HEADER_COLUMN).chain([PATH_COLUMN])
    }

    /// Gathers the column of this name, if there is one.
    pub fn column(&self, name: &str) -> Option<Column> {
        let kind = COLUMNS.iter().find(|it| it.0 == name && name != HEADER_COLUMN).map(|it| it.1);
        Some(match (name, kind) {
            (PATH_COLUMN, _) => self.of_paths(|index, _| index as i64),
            ("x", _) => self.of_paths(|_, path| path.pixel().x.into()),
            ("y", _) => self.of_paths(|_, path| path.pixel().y.into()),
            ("sample", _) => self.of_paths(|_, path| path.sample().into()),
            ("step", _) => always(ColumnCells::Integers(self.steps()), self.events.len()),
            ("depth", _) => always(ColumnCells::Integers(self.depths()), self.events.len()),
            ("event", _) => {
                let mut words = words_of(name);
                let codes = self.events.iter().map(|it| code_of(it.name(), &mut words)).collect();
                always(ColumnCells::Names(codes, Vocabulary::Words(words)), self.events.len())
            }
            (_, Some(Kind::Flag)) => self.flags(name),
            (_, Some(Kind::Text)) => self.names(name),
            (_, Some(Kind::Number)) => self.numbers(name, 1),
            ("uv", _) => self.numbers(name, 2),
            ("random", _) => self.numbers(name, 4),
            (_, Some(Kind::Numbers)) => self.numbers(name, 3),
            (_, Some(Kind::Integer)) => self.integers(name),
            (_, None) => return None,
        })
    }

    fn of_paths(&self, value: impl Fn(usize, &Path<'_>) -> i64) -> Column {
        let mut cells = Vec::with_capacity(self.events.len());
        for (index, (start, path)) in self.paths().enumerate() {
            cells.resize(start + path.events().len(), value(index, &path));
        }
        always(ColumnCells::Integers(cells), self.events.len())
    }

    fn steps(&self) -> Vec<i64> {
        self.paths().flat_map(|(_, path)| 0..path.events().len() as i64).collect()
    }

    fn depths(&self) -> Vec<i64> {
        let (mut depth, mut scatters) = (0, 0);
        let depth_of = |event: &Event| {
            match event {
                Event::New(_) => (depth, scatters) = (0, 0),
                Event::Bounce(bounce) => depth = bounce.depth.unwrap_or(scatters),
                Event::Scatter(_) => scatters += 1,
                _ => {}
            }
            i64::from(depth)
        };
        self.events.iter().map(depth_of).collect()
    }

    /// Shows `put` each field with its row and its name, and gives the rows for which it was true.
    fn scan(&self, mut put: impl FnMut(usize, &str, Field<'_>) -> bool) -> Vec<bool> {
        let mut known = vec![false; self.events.len()];
        for (row, (event, is_known)) in self.events.iter().zip(&mut known).enumerate() {
            event.fields(|name, field| *is_known |= put(row, name, field));
        }
        known
    }

    fn flags(&self, wanted: &str) -> Column {
        let mut cells = vec![false; self.events.len()];
        let known = self.scan(|row, name, field| {
            cells[row] = match field {
                Field::Flag(flag) if name == wanted => flag,
                Field::Medium(medium) if wanted == "vacuum" => medium.is_none(),
                Field::Object(it) if name == "blocker" && wanted == "arrived" => it.is_none(),
                _ => return false,
            };
            true
        });
        Column { cells: ColumnCells::Flags(cells), known }
    }

    fn integers(&self, wanted: &str) -> Column {
        let mut cells = vec![-1; self.events.len()];
        let known = self.scan(|row, name, field| {
            cells[row] = match field {
                Field::Integer(integer) if name == wanted => integer.into(),
                _ => return false,
            };
            true
        });
        Column { cells: ColumnCells::Integers(cells), known }
    }

    fn numbers(&self, wanted: &str, width: usize) -> Column {
        let mut cells = vec![f64::NAN; self.events.len() * width];
        let known = self.scan(|row, name, field| {
            match field {
                Field::Number(number) if name == wanted => cells[row] = number,
                Field::Numbers(numbers) if name == wanted => {
                    cells[row * width..][..numbers.len()].copy_from_slice(numbers);
                }
                _ => return false,
            }
            true
        });
        Column { cells: ColumnCells::Numbers(cells, width), known }
    }

    fn names(&self, wanted: &str) -> Column {
        let (mut cells, mut words) = (vec![-1; self.events.len()], words_of(wanted));
        let known = self.scan(|row, name, field| {
            cells[row] = match field {
                Field::Object(Some(id)) if name == wanted => id.0 as i32,
                Field::Medium(Some(id)) if name == wanted => id.0 as i32,
                Field::Light(id) if name == wanted => id.0 as i32,
                Field::Word(word) if name == wanted => code_of(word, &mut words),
                _ => return false,
            };
            true
        });
        let vocabulary = match wanted {
            "object" | "blocker" => Vocabulary::Objects,
            "medium" | "end_medium" => Vocabulary::Media,
            "light" => Vocabulary::Lights,
            _ => Vocabulary::Words(words),
        };
        Column { cells: ColumnCells::Names(cells, vocabulary), known }
    }
}

fn always(cells: ColumnCells, rows: usize) -> Column {
    Column { cells, known: vec![true; rows] }
}

/// With these a reader can tell a word that is rare from one that is misspelt.
fn words_of(column: &str) -> Vec<&'static str> {
    let words = match column {
        "event" => {
            "bounce candidate_hit surface_hit light_sample contribution diffuse_scatter \
             glossy_scatter specular_scatter medium_scatter medium_hit boundary roulette new terminal"
        }
        "reason" => "no_hit absorbed roulette max_depth step_limit",
        "via" => "hit light_sample environment",
        "lobe" => "diffuse glossy specular medium",
        _ => "",
    };
    words.split_whitespace().collect()
}

fn code_of(word: &'static str, words: &mut Vec<&'static str>) -> i32 {
    let found = words.iter().position(|it| *it == word);
    found.unwrap_or_else(|| {
        words.push(word);
        words.len() - 1
    }) as i32
}
