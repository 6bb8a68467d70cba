//! A batch of paths, as columns or as one dictionary for each event.

use std::sync::Arc;

use pathscope::events::{Event, Field, Header};
use pathscope::jobs::batches::{BatchPool, Column, ColumnCells, PathBatch, Vocabulary};
use pyo3::exceptions::{PyIndexError, PyKeyError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use pyo3::{IntoPyObjectExt, intern};

use crate::array::Array;

#[pyclass(frozen, module = "pathscope._native")]
pub struct Batch(pub Arc<PathBatch>);

#[pymethods]
impl Batch {
    /// One with no paths.
    #[new]
    fn new() -> Self {
        Self(Arc::new(BatchPool::default().batch()))
    }

    fn __len__(&self) -> usize {
        self.0.events().len()
    }

    fn path_count(&self) -> usize {
        self.0.path_count()
    }

    #[staticmethod]
    fn column_names() -> Vec<&'static str> {
        PathBatch::column_names().collect()
    }

    /// Its cells, which of them are known, and for names their words or the list that has them.
    fn column(&self, py: Python<'_>, name: &str) -> PyResult<(Array, Array, Option<Py<PyAny>>)> {
        let column = py.detach(|| self.0.column(name));
        let Column { cells, known } = column.ok_or_else(|| PyKeyError::new_err(name.to_owned()))?;
        let (cells, vocabulary) = match cells {
            ColumnCells::Flags(flags) => (Array::new(flags, 1), None),
            ColumnCells::Integers(integers) => (Array::new(integers, 1), None),
            ColumnCells::Numbers(numbers, width) => (Array::new(numbers, width), None),
            ColumnCells::Names(codes, vocabulary) => (Array::new(codes, 1), Some(vocabulary)),
        };
        let describe = |vocabulary| match vocabulary {
            Vocabulary::Objects => "objects".into_py_any(py),
            Vocabulary::Media => "media".into_py_any(py),
            Vocabulary::Lights => "lights".into_py_any(py),
            Vocabulary::Words(words) => words.into_py_any(py),
        };
        Ok((cells, Array::new(known, 1), vocabulary.map(describe).transpose()?))
    }

    /// The header's `objects`, `media` or `lights`.
    fn names(&self, list: &str) -> Vec<&String> {
        let header = self.0.header();
        match list {
            "objects" => header.objects.iter().map(|object| &object.name).collect(),
            "media" => header.media.iter().collect(),
            _ => header.lights.iter().collect(),
        }
    }

    /// How many names the header has. Those of a recording only grow.
    fn name_count(&self) -> usize {
        let Header { objects, media, lights, .. } = &**self.0.header();
        objects.len() + media.len() + lights.len()
    }

    /// Whether the header is Pathscope's own, which lists every name from the start.
    fn has_all_names(&self) -> bool {
        self.0.header().all_fields
    }

    /// A path's first row, and its events in the wire format, each in a new `dictionary()`.
    fn path<'py>(
        &self,
        index: usize,
        dictionary: &Bound<'py, PyAny>,
    ) -> PyResult<(usize, Vec<Bound<'py, PyDict>>)> {
        let (start, path) = self.0.path(index).ok_or_else(|| PyIndexError::new_err(index))?;
        let convert = |event| {
            let fields = dictionary.call0()?.cast_into::<PyDict>()?;
            fill(&fields, event, path.header()).map(|()| fields)
        };
        Ok((start, path.events().iter().map(convert).collect::<PyResult<_>>()?))
    }
}

fn fill(fields: &Bound<'_, PyDict>, event: &Event, header: &Header) -> PyResult<()> {
    let py = fields.py();
    let mut outcome = fields.set_item(intern!(py, "event"), event.name());
    event.fields(|name, field| {
        let name = PyString::intern(py, name);
        let set = match field {
            Field::Flag(flag) => fields.set_item(name, flag),
            Field::Integer(integer) => fields.set_item(name, integer),
            Field::Number(number) => fields.set_item(name, number),
            Field::Numbers(numbers) => fields.set_item(name, numbers),
            Field::Pixel(pixel) => fields.set_item(name, [pixel.x, pixel.y]),
            Field::Word(word) => fields.set_item(name, word),
            _ => fields.set_item(name, field.name_in(header)),
        };
        if set.is_err() {
            outcome = set;
        }
    });
    outcome
}
