//! Says whether a bug was really fixed.
