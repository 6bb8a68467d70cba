//! Light path expressions, and conditions on whole paths.
