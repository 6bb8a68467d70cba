//! Reads rows back into paths.

use std::cell::Cell;
use std::fs::File;
use std::io;
use std::panic::{self, AssertUnwindSafe, catch_unwind};
use std::sync::Once;

use parquet::column::reader::ColumnReader;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use pathscope_events::Path;
use pathscope_events::wire::{self, Assembler, ReadError, Value};

use super::{COLUMNS, Cells, HEADER_KEY, Kind};
use crate::recording::Container;

const BATCH_ROWS: usize = 4096;

pub(crate) struct Reader {
    file: SerializedFileReader<File>,
    next_group: usize,
    /// In the order of the schema, which starts with `event`, `x` and `y`.
    columns: Vec<Column>,
    rows_left: usize,
    row: u64,
    assembler: Assembler,
}

struct Column {
    name: &'static str,
    kind: Kind,
    reader: ColumnReader,
    cells: Cells,
    next_level: usize,
    next_value: usize,
}

impl Reader {
    pub fn new(file: File) -> io::Result<Self> {
        let file = guarded(|| SerializedFileReader::new(file))?;
        let mut pairs = file.metadata().file_metadata().key_value_metadata().into_iter().flatten();
        let line = pairs.find(|pair| pair.key == HEADER_KEY).and_then(|pair| pair.value.as_deref());
        let line = line.ok_or_else(|| {
            io::Error::other("this Parquet file was not written by `pathscope record`")
        })?;
        let assembler = Assembler::new(wire::read_header(line).map_err(io::Error::other)?);
        Ok(Self { file, next_group: 0, columns: Vec::new(), rows_left: 0, row: 0, assembler })
    }

    /// Reads the next rows of every column. It is false at the end of the file.
    fn read_batch(&mut self) -> Result<bool, ParquetError> {
        loop {
            let counts =
                self.columns.iter_mut().map(Column::read).collect::<Result<Vec<_>, _>>()?;
            self.rows_left = counts.first().copied().unwrap_or(0);
            if counts.iter().any(|count| *count != self.rows_left) {
                return Err(ParquetError::General("its columns differ in length".into()));
            }
            if self.rows_left > 0 || self.next_group == self.file.num_row_groups() {
                return Ok(self.rows_left > 0);
            }
            self.open_group()?;
        }
    }

    fn open_group(&mut self) -> Result<(), ParquetError> {
        let group = self.file.get_row_group(self.next_group)?;
        self.next_group += 1;
        let schema = group.metadata().schema_descr();
        self.columns.clear();
        for (name, kind) in COLUMNS {
            let levels = if kind == Kind::Numbers { (2, 1) } else { (1, 0) };
            let index = schema.columns().iter().position(|column| {
                column.path().parts()[0] == name
                    && (column.max_def_level(), column.max_rep_level()) == levels
            });
            let index =
                index.ok_or_else(|| ParquetError::General(format!("it has no column {name:?}")))?;
            let reader = group.get_column_reader(index)?;
            self.columns.push(Column {
                name,
                kind,
                reader,
                cells: Cells::default(),
                next_level: 0,
                next_value: 0,
            });
        }
        Ok(())
    }

    /// Fills the assembler's event from the next row. It is false for an event that is to be skipped.
    fn read_row(&mut self) -> Result<bool, String> {
        let [event, x, y, fields @ ..] = &mut self.columns[..] else { return Ok(false) };
        let Some(Value::Text(event)) = event.next() else {
            return Err("the row has no event".into());
        };
        let assembler = &mut self.assembler;
        let is_known = assembler.start(event);
        if let (Some(Value::Number(x)), Some(Value::Number(y))) = (x.next(), y.next()) {
            assembler.set("pixel", &Value::Numbers(&[x, y]))?;
        }
        for column in fields {
            match (column.name, column.next()) {
                ("vacuum", Some(Value::Flag(true))) => {
                    assembler.set(
                        if event == "light_sample" { "end_medium" } else { "medium" },
                        &Value::Null,
                    )?;
                }
                ("arrived", Some(Value::Flag(true))) => assembler.set("blocker", &Value::Null)?,
                (name, Some(value)) => assembler.set(name, &value)?,
                (_, None) => {}
            }
        }
        Ok(is_known)
    }
}

impl Container for Reader {
    fn next_path(&mut self) -> Result<Option<Path<'_>>, ReadError> {
        while self.rows_left > 0 || guarded(|| self.read_batch())? {
            (self.rows_left, self.row) = (self.rows_left - 1, self.row + 1);
            let is_known = self
                .read_row()
                .map_err(|message| ReadError::Invalid { line: self.row, message })?;
            if is_known && self.assembler.commit(self.row)? {
                return Ok(self.assembler.path());
            }
        }
        let is_unfinished = self.assembler.finish(self.row, false);
        Ok(self.assembler.path().filter(|_| is_unfinished))
    }

    fn assembler(&self) -> &Assembler {
        &self.assembler
    }

    fn assembler_mut(&mut self) -> &mut Assembler {
        &mut self.assembler
    }
}

impl Column {
    /// Reads a batch, and gives its number of rows.
    fn read(&mut self) -> Result<usize, ParquetError> {
        self.cells.clear();
        (self.next_level, self.next_value) = (0, 0);
        let Cells { definitions, repetitions, texts, flags, integers, numbers } = &mut self.cells;
        let (definitions, repetitions) = (Some(definitions), Some(repetitions));
        let (rows, _, _) = match (&mut self.reader, self.kind) {
            (ColumnReader::BoolColumnReader(reader), Kind::Flag) => {
                reader.read_records(BATCH_ROWS, definitions, None, flags)
            }
            (ColumnReader::Int64ColumnReader(reader), Kind::Integer) => {
                reader.read_records(BATCH_ROWS, definitions, None, integers)
            }
            (ColumnReader::DoubleColumnReader(reader), Kind::Number | Kind::Numbers) => {
                reader.read_records(BATCH_ROWS, definitions, repetitions, numbers)
            }
            (ColumnReader::ByteArrayColumnReader(reader), Kind::Text) => {
                reader.read_records(BATCH_ROWS, definitions, None, texts)
            }
            _ => Err(ParquetError::General(format!("its column {:?} has another type", self.name))),
        }?;
        Ok(rows)
    }

    /// The next row's value, unless it is null.
    #[inline]
    fn next(&mut self) -> Option<Value<'_>> {
        let Cells { definitions, repetitions, texts, flags, integers, numbers } = &self.cells;
        let definition = *definitions.get(self.next_level)?;
        self.next_level += 1;
        if definition == 0 {
            return None;
        }
        let first = self.next_value;
        if self.kind == Kind::Numbers {
            let more =
                repetitions.get(self.next_level..)?.iter().take_while(|level| **level == 1).count();
            self.next_level += more;
            self.next_value += more + usize::from(definition == 2);
            return numbers.get(first..self.next_value).map(Value::Numbers);
        }
        self.next_value += 1;
        Some(match self.kind {
            Kind::Text => texts.get(first)?.as_utf8().map_or(Value::Nested, Value::Text),
            Kind::Flag => Value::Flag(*flags.get(first)?),
            Kind::Integer => Value::Number(*integers.get(first)? as f64),
            Kind::Number | Kind::Numbers => Value::Number(*numbers.get(first)?),
        })
    }
}

/// The Parquet library meets some damage with a panic instead of an error.
fn guarded<T>(read: impl FnOnce() -> Result<T, ParquetError>) -> io::Result<T> {
    let cause = match catch_quietly(read) {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(ParquetError::General(cause))) => cause,
        Ok(Err(error)) => error.to_string(),
        Err(_) => "it cannot be decoded".into(),
    };
    Err(io::Error::other(format!("the Parquet file is damaged or cut off: {cause}")))
}

/// Catches a panic, and keeps its message and backtrace off standard error.
fn catch_quietly<T>(work: impl FnOnce() -> T) -> std::thread::Result<T> {
    thread_local!(static IS_QUIET: Cell<bool> = const { Cell::new(false) });
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_QUIET.get() {
                usual(info);
            }
        }));
    });
    IS_QUIET.set(true);
    let result = catch_unwind(AssertUnwindSafe(work));
    IS_QUIET.set(false);
    result
}
