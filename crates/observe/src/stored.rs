//! Statistics as bytes, so that the checks of several machines can be joined.
//!
//! They are CBOR, with fields by name. Users keep these bytes in their shards, so a field that is
//! added needs `#[serde(default)]`, and one that is renamed needs an `alias`.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// What can be written to bytes and read from them.
pub trait Stored {
    /// Appends it to the bytes.
    fn save(&self, bytes: &mut Vec<u8>);

    /// Replaces it by what the bytes start with, and steps past that.
    fn load(&mut self, bytes: &mut &[u8]) -> Result<(), String>;
}

impl<T: Serialize + DeserializeOwned> Stored for T {
    fn save(&self, bytes: &mut Vec<u8>) {
        ciborium::into_writer(self, bytes).expect("plain data can be written to memory");
    }

    fn load(&mut self, bytes: &mut &[u8]) -> Result<(), String> {
        *self = ciborium::from_reader(bytes)
            .map_err(|error| format!("its statistics cannot be read: {error}"))?;
        Ok(())
    }
}
