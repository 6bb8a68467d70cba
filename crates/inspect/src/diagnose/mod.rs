//! Runs detectors on a scene, and adds what only its geometry can tell.
