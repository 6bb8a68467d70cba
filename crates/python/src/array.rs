//! Hands numbers to NumPy without copying them.

use std::any::Any;

use pyo3::prelude::*;
use pyo3::types::PyDict;

/// Memory that `numpy.asarray` takes as it is, and keeps alive. Rust never reads it again.
#[pyclass(frozen, module = "pathscope._native")]
pub struct Array {
    _owner: Box<dyn Any + Send + Sync>,
    address: usize,
    shape: Vec<usize>,
    kind: String,
}

/// A type that NumPy has too.
pub trait Element: Send + Sync + 'static {
    /// NumPy's letter for its kind.
    const KIND: char;
}

macro_rules! element {
    ($($type:ty = $kind:literal),*) => {
        $(impl Element for $type { const KIND: char = $kind; })*
    };
}

element!(bool = 'b', i32 = 'i', i64 = 'i', f32 = 'f', f64 = 'f');

impl Array {
    /// Rows of so many items. With a width of 1, it has one dimension.
    pub fn new<T: Element>(mut items: Vec<T>, width: usize) -> Self {
        let rows = items.len() / width;
        let order = if cfg!(target_endian = "little") { '<' } else { '>' };
        Self {
            address: items.as_mut_ptr().expose_provenance(),
            shape: if width == 1 { vec![rows] } else { vec![rows, width] },
            kind: format!("{order}{}{}", T::KIND, size_of::<T>()),
            _owner: Box::new(items),
        }
    }
}

#[pymethods]
impl Array {
    #[getter]
    fn __array_interface__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let interface = PyDict::new(py);
        interface.set_item("version", 3)?;
        interface.set_item("shape", pyo3::types::PyTuple::new(py, &self.shape)?)?;
        interface.set_item("typestr", &self.kind)?;
        interface.set_item("data", (self.address, false))?;
        Ok(interface)
    }
}
