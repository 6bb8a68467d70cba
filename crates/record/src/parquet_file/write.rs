//! Writes paths as rows.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;

use parquet::basic::Compression;
use parquet::column::writer::ColumnWriter;
use parquet::data_type::ByteArray;
use parquet::errors::ParquetError;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use pathscope_events::{Event, Field, Header, Path, wire};

use super::checksum::{CREATED_BY, ChecksumWriter};
use super::errors::io_error;
use super::schema::{self, COLUMNS, HEADER_COLUMN, HEADER_KEY, Kind, VERSION, VERSION_KEY};

/// A group of rows waits in memory until it has so many.
const GROUP_ROWS: usize = 1 << 17;

pub(crate) struct Writer<W: Write + Send> {
    file: SerializedFileWriter<ChecksumWriter<W>>,
    /// The header line, until the first row takes it.
    header: Option<ByteArray>,
    /// Each column's cells, and the number of rows that they cover.
    columns: Vec<(Cells, usize)>,
    rows: usize,
    /// Cells share the bytes of a text.
    texts: HashMap<Box<str>, ByteArray>,
}

/// Some rows of one column, as Parquet holds them. Only the list of the column's kind is used.
#[derive(Default)]
struct Cells {
    /// For each cell or item of a list: 0 if null, 1 for a value or an empty list, 2 for an item.
    definitions: Vec<i16>,
    /// For each of those in a column of lists: 0 if it starts a row.
    repetitions: Vec<i16>,
    texts: Vec<ByteArray>,
    flags: Vec<bool>,
    integers: Vec<i64>,
    numbers: Vec<f64>,
}

impl Cells {
    fn clear(&mut self) {
        self.definitions.clear();
        self.repetitions.clear();
        self.texts.clear();
        self.flags.clear();
        self.integers.clear();
        self.numbers.clear();
    }
}

impl<W: Write + Send> Writer<W> {
    pub fn new(out: W, header: &Header) -> io::Result<Self> {
        let mut line = Vec::new();
        wire::write_header(&mut line, header)?;
        let line = String::from_utf8_lossy(&line).trim_end().to_string();
        let header = Some(line.as_str().into());
        let metadata = vec![
            KeyValue::new(HEADER_KEY.into(), line),
            KeyValue::new(VERSION_KEY.into(), VERSION.to_string()),
        ];
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .set_dictionary_enabled(false)
            .set_created_by(CREATED_BY.into())
            .set_key_value_metadata(Some(metadata));
        for (name, _) in
            COLUMNS.iter().filter(|(_, kind)| matches!(kind, Kind::Text | Kind::Integer))
        {
            properties = properties.set_column_dictionary_enabled((*name).into(), true);
        }
        let schema = Arc::new(parse_message_type(&schema::message_type()).map_err(io_error)?);
        let file = SerializedFileWriter::new(
            ChecksumWriter::new(out),
            schema,
            Arc::new(properties.build()),
        )
        .map_err(io_error)?;
        let columns = COLUMNS.iter().map(|_| Default::default()).collect();
        Ok(Self { file, header, columns, rows: 0, texts: HashMap::new() })
    }

    pub fn write(&mut self, path: &Path<'_>) -> io::Result<()> {
        let (mut depth, mut scatters) = (0, 0);
        for (step, event) in path.events().iter().enumerate() {
            match event {
                Event::Bounce(bounce) => depth = bounce.depth.unwrap_or(scatters),
                Event::Scatter(_) => scatters += 1,
                _ => {}
            }
            self.start_row(event.name());
            self.put_place(path, depth, step);
            event.fields(|name, field| self.put_field(name, field, path.header()));
        }
        if path.terminal().is_none() {
            self.start_row(wire::UNFINISHED);
            self.put_place(path, depth, path.events().len());
        }
        if self.rows >= GROUP_ROWS { self.write_group().map_err(io_error) } else { Ok(()) }
    }

    /// Adds the row that says that the source was cut off. It belongs to no path.
    pub fn write_cut(&mut self) {
        self.start_row(wire::CUT);
    }

    pub fn finish(mut self) -> io::Result<()> {
        if self.rows > 0 {
            self.write_group().map_err(io_error)?;
        }
        self.file.flush()?;
        self.file.inner_mut().start_footer();
        self.file.finish().map_err(io_error)?;
        self.file.inner_mut().finish()
    }

    fn start_row(&mut self, event: &str) {
        self.rows += 1;
        self.put_text("event", event);
        if let Some(header) = self.header.take() {
            self.cell(HEADER_COLUMN, 1).texts.push(header);
        }
    }

    fn put_place(&mut self, path: &Path<'_>, depth: u32, step: usize) {
        let place = [("x", path.pixel().x), ("y", path.pixel().y), ("sample", path.sample())];
        for (name, integer) in place.into_iter().chain([("depth", depth), ("step", step as u32)]) {
            self.cell(name, 1).integers.push(integer.into());
        }
    }

    fn put_field(&mut self, name: &str, field: Field<'_>, header: &Header) {
        // A null cell means unknown, so vacuum and "no blocker" have columns of their own.
        match field {
            Field::Medium(medium) => self.cell("vacuum", 1).flags.push(medium.is_none()),
            Field::Object(blocker) if name == "blocker" => {
                self.cell("arrived", 1).flags.push(blocker.is_none())
            }
            _ => {}
        }
        match field {
            _ if matches!(name, "pixel" | "sample" | "depth") => {}
            Field::Flag(flag) => self.cell(name, 1).flags.push(flag),
            Field::Integer(integer) => self.cell(name, 1).integers.push(integer.into()),
            Field::Number(number) => self.cell(name, 1).numbers.push(number),
            Field::Numbers(numbers) => {
                let cells = self.cell(name, if numbers.is_empty() { 1 } else { 2 });
                cells.repetitions.resize(cells.definitions.len(), 0);
                cells.definitions.extend(numbers.iter().skip(1).map(|_| 2));
                cells.repetitions.resize(cells.definitions.len(), 1);
                cells.numbers.extend_from_slice(numbers);
            }
            Field::Word(word) => self.put_text(name, word),
            _ => field.name_in(header).into_iter().for_each(|text| self.put_text(name, text)),
        }
    }

    fn put_text(&mut self, name: &str, text: &str) {
        let bytes = match self.texts.get(text) {
            Some(bytes) => bytes.clone(),
            None => self.texts.entry(text.into()).or_insert(text.into()).clone(),
        };
        self.cell(name, 1).texts.push(bytes);
    }

    /// Opens the current row's cell in a column, after nulls for the rows that had none.
    fn cell(&mut self, name: &str, definition: i16) -> &mut Cells {
        let index = COLUMNS
            .iter()
            .position(|(column, _)| *column == name)
            .expect("every field has a column");
        let (cells, rows) = &mut self.columns[index];
        cells.definitions.resize(cells.definitions.len() + (self.rows - 1 - *rows), 0);
        cells.definitions.push(definition);
        *rows = self.rows;
        cells
    }

    fn write_group(&mut self) -> Result<(), ParquetError> {
        let mut group = self.file.next_row_group()?;
        for ((cells, rows), (_, kind)) in self.columns.iter_mut().zip(COLUMNS) {
            let Some(mut column) = group.next_column()? else { break };
            cells.definitions.resize(cells.definitions.len() + (self.rows - *rows), 0);
            cells.repetitions.resize(cells.definitions.len(), 0);
            let definitions = Some(&cells.definitions[..]);
            let repetitions = (kind == Kind::Numbers).then_some(&cells.repetitions[..]);
            match column.untyped() {
                ColumnWriter::BoolColumnWriter(out) => {
                    out.write_batch(&cells.flags, definitions, None)
                }
                ColumnWriter::Int64ColumnWriter(out) => {
                    out.write_batch(&cells.integers, definitions, None)
                }
                ColumnWriter::DoubleColumnWriter(out) => {
                    out.write_batch(&cells.numbers, definitions, repetitions)
                }
                ColumnWriter::ByteArrayColumnWriter(out) => {
                    out.write_batch(&cells.texts, definitions, None)
                }
                _ => unreachable!("the schema has no other type"),
            }?;
            column.close()?;
            cells.clear();
            *rows = 0;
        }
        self.rows = 0;
        group.close().map(drop)
    }
}
