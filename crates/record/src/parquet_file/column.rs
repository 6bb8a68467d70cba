//! Reads the cells of one column, in whichever types and nesting its writer chose.

use std::fs::File;
use std::sync::Arc;

use parquet::basic::{ConvertedType, Repetition, Type};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{ByteArray, DataType};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::RowGroupMetaData;
use parquet::schema::types::{ColumnDescPtr, SchemaDescriptor};
use pathscope_events::wire::Value;

use super::pages::Pages;

const BATCH_ROWS: usize = 4096;

/// The column of this name, if it holds texts, flags or numbers, or lists of numbers.
pub(super) fn find_column(
    schema: &SchemaDescriptor,
    name: &str,
) -> std::result::Result<usize, String> {
    let index = (schema.columns().iter().position(|column| column.path().parts()[0] == name))
        .ok_or_else(|| format!("it has no column {name:?}"))?;
    let column = schema.column(index);
    let is_readable = match column.physical_type() {
        Type::BOOLEAN | Type::BYTE_ARRAY => column.max_rep_level() == 0,
        Type::INT32 | Type::INT64 | Type::FLOAT | Type::DOUBLE => column.max_rep_level() <= 1,
        Type::INT96 | Type::FIXED_LEN_BYTE_ARRAY => false,
    };
    if is_readable && column.converted_type() != ConvertedType::DECIMAL {
        Ok(index)
    } else {
        Err(format!(
            "its column {name:?} holds neither texts, flags, integers, floats nor lists of numbers"
        ))
    }
}

/// One column of one row group.
pub(super) struct Column {
    descriptor: ColumnDescPtr,
    /// A row whose definition level is lower than this is null.
    present_level: i16,
    reader: ColumnReader,
    levels: Levels,
    texts: Vec<ByteArray>,
    flags: Vec<bool>,
    numbers: Vec<f64>,
    /// The items of the latest list.
    list: Vec<f64>,
    next_level: usize,
    next_value: usize,
}

/// Parquet's account of nulls and lists, with an entry for each cell or item of a list.
#[derive(Default)]
struct Levels {
    /// How many of the optional and repeated fields around the value are there.
    definitions: Vec<i16>,
    /// In a column of lists, 0 where a row starts.
    repetitions: Vec<i16>,
}

impl Levels {
    /// Replaces the levels and the values with the next batch's, and gives its number of rows.
    fn read<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        values: &mut Vec<T::T>,
    ) -> Result<usize> {
        self.definitions.clear();
        self.repetitions.clear();
        values.clear();
        let (rows, _, levels) = reader.read_records(
            BATCH_ROWS,
            Some(&mut self.definitions),
            Some(&mut self.repetitions),
            values,
        )?;
        // A column that can hold no null stores no levels.
        self.definitions.resize(levels, 0);
        Ok(rows)
    }

    fn read_numbers<T: DataType>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        numbers: &mut Vec<f64>,
        convert: impl Fn(T::T) -> f64,
    ) -> Result<usize> {
        let mut values = Vec::new();
        let rows = self.read(reader, &mut values)?;
        *numbers = values.into_iter().map(convert).collect();
        Ok(rows)
    }
}

impl Column {
    pub fn open(file: &Arc<File>, group: &RowGroupMetaData, index: usize) -> Result<Self> {
        let descriptor = group.schema_descr().column(index);
        let pages = Pages::open(file, group.column(index), group.num_rows().try_into()?)?;
        let field = group.schema_descr().get_column_root(index).get_basic_info();
        let present_level = match descriptor.max_rep_level() {
            0 => descriptor.max_def_level(),
            _ => (field.repetition() != Repetition::REQUIRED).into(),
        };
        Ok(Self {
            reader: get_column_reader(Arc::clone(&descriptor), Box::new(pages)),
            descriptor,
            present_level,
            levels: Levels::default(),
            texts: Vec::new(),
            flags: Vec::new(),
            numbers: Vec::new(),
            list: Vec::new(),
            next_level: 0,
            next_value: 0,
        })
    }

    /// Reads a batch, and gives its number of rows.
    pub fn read_batch(&mut self) -> Result<usize> {
        (self.next_level, self.next_value) = (0, 0);
        let (levels, numbers) = (&mut self.levels, &mut self.numbers);
        let is_unsigned = self.descriptor.converted_type() == ConvertedType::UINT_32;
        match &mut self.reader {
            ColumnReader::ByteArrayColumnReader(reader) => levels.read(reader, &mut self.texts),
            ColumnReader::BoolColumnReader(reader) => levels.read(reader, &mut self.flags),
            ColumnReader::DoubleColumnReader(reader) => levels.read(reader, numbers),
            ColumnReader::FloatColumnReader(reader) => {
                levels.read_numbers(reader, numbers, f64::from)
            }
            ColumnReader::Int64ColumnReader(reader) => {
                levels.read_numbers(reader, numbers, |integer| integer as f64)
            }
            ColumnReader::Int32ColumnReader(reader) => {
                levels.read_numbers(reader, numbers, |integer| {
                    if is_unsigned { integer.cast_unsigned().into() } else { integer.into() }
                })
            }
            _ => Err(ParquetError::NYI(format!("the type of {}", self.descriptor.path()))),
        }
    }

    /// The next row's value, unless it is null.
    #[inline]
    pub fn next(&mut self) -> Option<Value<'_>> {
        let level = self.next_level;
        self.next_level += 1;
        if *self.levels.definitions.get(level)? < self.present_level {
            return None;
        }
        if self.descriptor.max_rep_level() > 0 {
            return self.list_at(level).map(Value::Numbers);
        }
        let index = self.next_value;
        self.next_value += 1;
        Some(match self.reader {
            ColumnReader::ByteArrayColumnReader(_) => {
                self.texts.get(index)?.as_utf8().map_or(Value::Nested, Value::Text)
            }
            ColumnReader::BoolColumnReader(_) => Value::Flag(*self.flags.get(index)?),
            _ => Value::Number(*self.numbers.get(index)?),
        })
    }

    /// The list that starts at this entry. A null item is NaN, as in JSON.
    #[inline]
    fn list_at(&mut self, level: usize) -> Option<&[f64]> {
        let later = self.levels.repetitions.get(level + 1..)?;
        self.next_level += later.iter().take_while(|repetition| **repetition > 0).count();
        self.list.clear();
        for &definition in self.levels.definitions.get(level..self.next_level)? {
            if definition == self.descriptor.max_def_level() {
                self.list.push(*self.numbers.get(self.next_value)?);
                self.next_value += 1;
            } else if definition >= self.descriptor.repeated_ancestor_def_level() {
                self.list.push(f64::NAN);
            }
        }
        Some(&self.list)
    }
}
