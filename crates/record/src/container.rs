//! What JSON Lines, Parquet and GPU dumps have in common.

use std::io::BufRead;

use pathscope_events::Path;
use pathscope_events::wire::{PathAssembler, ReadError, Reader};

/// A kind of file that holds events.
pub(crate) trait Container: Send {
    fn next_path(&mut self) -> Result<Option<Path<'_>>, ReadError>;
    fn assembler(&self) -> &PathAssembler;
    fn assembler_mut(&mut self) -> &mut PathAssembler;

    /// Why it ends too early, if it does.
    fn cut(&self) -> Option<&str> {
        self.assembler().cut()
    }

    /// What was cut off, skipped or lacking so far.
    fn warnings(&self) -> Vec<String> {
        self.assembler().warnings()
    }
}

impl<R: BufRead + Send> Container for Reader<R> {
    fn next_path(&mut self) -> Result<Option<Path<'_>>, ReadError> {
        self.next_path()
    }

    fn assembler(&self) -> &PathAssembler {
        self.assembler()
    }

    fn warnings(&self) -> Vec<String> {
        self.warnings()
    }

    fn assembler_mut(&mut self) -> &mut PathAssembler {
        self.assembler_mut()
    }
}
