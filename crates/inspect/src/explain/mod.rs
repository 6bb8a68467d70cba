//! Says why a pixel has its value.
