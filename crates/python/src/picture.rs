//! The picture of a render.

use std::path::PathBuf;

use pathscope::jobs::{Error, KeptPicture};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::array::Array;

#[pyclass(frozen, module = "pathscope._native")]
pub struct Picture(pub KeptPicture);

#[pymethods]
impl Picture {
    fn rgb(&self, py: Python<'_>) -> Array {
        py.detach(|| Array::new(self.0.rgb().into_flattened(), 3))
    }

    fn alpha(&self) -> Option<Array> {
        self.0.alpha().map(|alpha| Array::new(alpha.to_vec(), 1))
    }

    fn layers(&self, py: Python<'_>) -> Vec<(&str, Array)> {
        let layers = py.detach(|| self.0.layers()).into_iter();
        layers.map(|(name, pixels)| (name, Array::new(pixels.into_flattened(), 3))).collect()
    }

    fn object_names(&self) -> Option<&str> {
        self.0.object_names()
    }

    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.png()).map_err(os_error)
    }

    fn write(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.write(path)).map_err(os_error)
    }
}

fn os_error(error: Error) -> PyErr {
    PyOSError::new_err(error.to_string())
}
