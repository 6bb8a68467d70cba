//! Holds a scene to what its author says they meant.
