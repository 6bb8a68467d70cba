//! Checks of a scene that need no rays.
