//! Reads rows back into paths, from a recording or from a copy that another program wrote.

use std::fs::File;
use std::io;
use std::sync::Arc;

use parquet::basic::Type;
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use pathscope_events::wire::{self, PathAssembler, ReadError, Value};
use pathscope_events::{Path, Precision};

use super::checksum::{self, CREATED_BY};
use super::column::{Column, find_column};
use super::errors::{damaged, decode};
use super::schema::{COLUMNS, HEADER_COLUMN, HEADER_KEY, VERSION, VERSION_KEY};
use crate::container::Container;

/// Stands in for a header that a copy has lost. The recording may have been filtered, so no rate
/// is to be judged.
const UNKNOWN_HEADER: &str =
    r#"{"format":"pathscope-events","version":1,"filter":"perhaps; the header is lost"}"#;
const LOST_HEADER: &str = "this copy has lost the recording's header, so the frame and the facts about objects are unknown; \
    keep the row that has a `header`, or the metadata `pathscope.header`";

pub(crate) struct Reader {
    file: Arc<File>,
    metadata: ParquetMetaData,
    /// The names of [`COLUMNS`] that hold events, each with its place in the file.
    layout: Vec<(&'static str, usize)>,
    next_group: usize,
    /// Those columns of the current row group.
    columns: Vec<Column>,
    rows_left: usize,
    row: u64,
    /// The `x`, `y`, `sample` and `step` of the row before.
    previous: Option<[f64; 4]>,
    has_header: bool,
    assembler: PathAssembler,
}

impl Reader {
    pub fn new(file: File) -> io::Result<Self> {
        let metadata = read_footer(&file)?;
        let (file, schema) = (Arc::new(file), metadata.file_metadata().schema_descr());
        let layout = (COLUMNS.iter().filter(|(name, _)| *name != HEADER_COLUMN))
            .map(|&(name, _)| find_column(schema, name).map(|index| (name, index)))
            .collect::<Result<Vec<_>, _>>()
            .map_err(|problem| {
                io::Error::other(format!("this Parquet file is not a whole copy of what `pathscope record` writes: {problem}"))
            })?;
        let header = match metadata_value(&metadata, HEADER_KEY) {
            Some(line) => Some(line.to_string()),
            None => decode(|| header_in_rows(&file, &metadata))?,
        };
        let line = header.as_deref().map_or(UNKNOWN_HEADER, str::trim_end);
        let mut assembler = PathAssembler::new(line, "row", 1).map_err(io::Error::other)?;
        // A copy that rounded the numbers needs the tolerances of single precision.
        if layout.iter().any(|(_, index)| schema.column(*index).physical_type() == Type::FLOAT) {
            assembler.header_mut().precision = Precision::F32;
        }
        Ok(Self {
            file,
            metadata,
            layout,
            next_group: 0,
            columns: Vec::new(),
            rows_left: 0,
            row: 0,
            previous: None,
            has_header: header.is_some(),
            assembler,
        })
    }

    /// Reads the next rows of every column. It is false at the end of the file.
    fn read_batch(&mut self) -> Result<bool, ParquetError> {
        loop {
            let counts =
                self.columns.iter_mut().map(Column::read_batch).collect::<Result<Vec<_>, _>>()?;
            self.rows_left = counts.first().copied().unwrap_or(0);
            if counts.iter().any(|count| *count != self.rows_left) {
                return Err(ParquetError::General("its columns differ in length".into()));
            }
            if self.rows_left > 0 {
                return Ok(true);
            }
            let Some(group) = self.metadata.row_groups().get(self.next_group) else {
                return Ok(false);
            };
            self.next_group += 1;
            // Some writers give the columns of an empty group no place in the file.
            let layout = self.layout.iter().filter(|_| group.num_rows() > 0);
            self.columns = layout
                .map(|(_, index)| Column::open(&self.file, group, *index))
                .collect::<Result<_, _>>()?;
        }
    }

    /// Fills the assembler's event from the next row.
    fn read_row(&mut self) -> Result<(), String> {
        let [event, x, y, sample, depth, step, fields @ ..] = &mut self.columns[..] else {
            unreachable!("a batch with rows has all columns")
        };
        let Some(Value::Text(event)) = event.next() else {
            return Err("the row has no event".into());
        };
        let assembler = &mut self.assembler;
        assembler.start(event, self.row);

        let place = [x, y, sample, step].map(|column| match column.next() {
            Some(Value::Number(number)) => number,
            _ => f64::NAN,
        });
        match (event, depth.next()) {
            ("new", _) => {
                assembler.set("pixel", &Value::Numbers(&place[..2]))?;
                assembler.set("sample", &Value::Number(place[2]))?;
            }
            (wire::CUT, _) => {}
            _ if self
                .previous
                .is_some_and(|before| before[..3] != place[..3] || before[3] >= place[3]) =>
            {
                return Err("the row does not follow the one before it; a copy must keep the rows in order, as sorting by y, x, sample and step does".into());
            }
            ("bounce", Some(depth)) => assembler.set("depth", &depth)?,
            _ => {}
        }
        self.previous = Some(place);

        let names = self.layout[self.layout.len() - fields.len()..].iter().map(|(name, _)| *name);
        for (name, column) in names.zip(fields) {
            let Some(value) = column.next() else { continue };
            // A null cell means unknown, so vacuum and "no blocker" have columns of their own.
            let null_field = match name {
                "vacuum" if event == "light_sample" => "end_medium",
                "vacuum" => "medium",
                "arrived" => "blocker",
                _ => {
                    assembler.set(name, &value)?;
                    continue;
                }
            };
            if matches!(value, Value::Flag(true) | Value::Number(1.0)) {
                assembler.set(null_field, &Value::Null)?;
            }
        }
        Ok(())
    }
}

impl Container for Reader {
    fn next_path(&mut self) -> Result<Option<Path<'_>>, ReadError> {
        while self.rows_left > 0 || decode(|| self.read_batch())? {
            (self.rows_left, self.row) = (self.rows_left - 1, self.row + 1);
            self.read_row().map_err(|message| ReadError::Invalid { line: self.row, message })?;
            if self.assembler.commit()? {
                return Ok(self.assembler.path());
            }
        }
        if i64::try_from(self.row) != Ok(self.metadata.file_metadata().num_rows()) {
            return Err(damaged("it does not have the number of rows that its footer gives").into());
        }
        let is_unfinished = self.assembler.finish(self.row, false);
        Ok(self.assembler.path().filter(|_| is_unfinished))
    }

    fn assembler(&self) -> &PathAssembler {
        &self.assembler
    }

    fn assembler_mut(&mut self) -> &mut PathAssembler {
        &mut self.assembler
    }

    fn warnings(&self) -> Vec<String> {
        let lost = (!self.has_header).then(|| LOST_HEADER.into());
        lost.into_iter().chain(self.assembler.warnings()).collect()
    }
}

/// Verifies the checksum, before the library sees any byte, and then the version.
fn read_footer(file: &File) -> io::Result<ParquetMetaData> {
    let has_checksum = checksum::verify(file)?;
    let metadata = decode(|| ParquetMetaDataReader::new().parse_and_finish(file))?;
    if !has_checksum && metadata.file_metadata().created_by() == Some(CREATED_BY) {
        return Err(damaged("its checksum is missing"));
    }
    match metadata_value(&metadata, VERSION_KEY) {
        Some(version) if !version.parse().is_ok_and(|version: u32| version <= VERSION) => {
            Err(io::Error::other(format!(
                "the recording has version {version:?} of the Parquet layout, and this program reads up to {VERSION}"
            )))
        }
        _ => Ok(metadata),
    }
}

fn metadata_value<'a>(metadata: &'a ParquetMetaData, key: &str) -> Option<&'a str> {
    let pairs = metadata.file_metadata().key_value_metadata()?;
    pairs.iter().find(|pair| pair.key == key)?.value.as_deref()
}

/// The header in its column. Sorting can move it from the first row.
fn header_in_rows(
    file: &Arc<File>,
    metadata: &ParquetMetaData,
) -> Result<Option<String>, ParquetError> {
    let Ok(index) = find_column(metadata.file_metadata().schema_descr(), HEADER_COLUMN) else {
        return Ok(None);
    };
    for group in metadata.row_groups().iter().filter(|group| group.num_rows() > 0) {
        let mut column = Column::open(file, group, index)?;
        while let rows @ 1.. = column.read_batch()? {
            for _ in 0..rows {
                if let Some(Value::Text(line)) = column.next() {
                    return Ok(Some(line.into()));
                }
            }
        }
    }
    Ok(None)
}
