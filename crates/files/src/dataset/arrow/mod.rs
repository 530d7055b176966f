//! Arrow's IPC format, as a file (Feather 2) or as a stream.
//!
//! `arrow-ipc` parses the messages. Its reader would hold a record batch whole, and a table of any
//! size is often written as one, so [`column`] reads each batch a few rows at a time.

mod body;
mod column;

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch, make_array};
use arrow_ipc::{Message, MessageHeader};
use arrow_schema::{DataType, Field, Fields, Schema, SchemaRef};
use flatbuffers::VerifierOptions;

use super::allowance::{Allowance, Charge};
use super::span::Span;
use super::trouble::{Result, asserting, damaged, too_large, unsupported};
use super::typed::{BATCH_ROWS, Batches, MAX_NESTING, MAX_SCHEMA_BYTES, MOST_COLUMNS, Next};
use body::{Body, Window};
use column::Column;

const SIGNATURE: [u8; 6] = *b"ARROW1";
/// Comes before the length of each message, except in files from before 2019.
const CONTINUATION: [u8; 4] = [0xff; 4];
/// Room for the places of 600,000 record batches.
const MAX_FOOTER_BYTES: u64 = 16 << 20;

pub struct ArrowFile {
    file: Span,
    schema: SchemaRef,
    /// Where a file's messages start, dictionaries first. A stream's follow one another.
    places: Option<(Vec<u64>, Charge)>,
    /// The first and the next message: an index into `places`, or else an offset.
    first: u64,
    next: u64,
    dictionaries: HashMap<i64, (ArrayRef, Charge)>,
    columns: Vec<Column>,
    rows_left: usize,
    batch_rows: usize,
    batch_memory: Vec<Charge>,
    allowance: Allowance,
}

pub fn open(file: &Span, allowance: &Allowance) -> Result<ArrowFile> {
    let (fields, places, first) = if file.array(0)? == SIGNATURE {
        let [length @ .., b'A', b'R', b'R', b'O', b'W', b'1'] =
            file.before_end(10, 0)?.array::<10>(0)?
        else {
            return Err(damaged("the footer at its end is missing"));
        };
        let footer = file.before_end(u32::from_le_bytes(length).into(), 10)?;
        if footer.size() > MAX_FOOTER_BYTES {
            return Err(too_large("the file has too many record batches; write larger ones"));
        }
        let memory = allowance.charge(2 * footer.size())?;
        let bytes = footer.to_vec()?;
        let footer =
            arrow_ipc::root_as_footer_with_opts(&limits(&bytes), &bytes).map_err(unparsed)?;
        let blocks = footer.dictionaries().into_iter().chain(footer.recordBatches()).flatten();
        let places = blocks.map(|block| block.offset() as u64).collect();
        (fields_of(footer.schema())?, Some((places, memory)), 0)
    } else {
        let (bytes, end) = message_at(file, 0)?;
        (fields_of(parse(&bytes)?.header_as_schema())?, None, end)
    };
    Ok(ArrowFile {
        file: file.clone(),
        schema: Arc::new(Schema::new(fields)),
        places,
        first,
        next: first,
        dictionaries: HashMap::new(),
        columns: Vec::new(),
        rows_left: 0,
        batch_rows: BATCH_ROWS,
        batch_memory: Vec::new(),
        allowance: allowance.clone(),
    })
}

/// The columns that a schema message lists. It may have its length before it.
pub fn fields_of_message(bytes: &[u8]) -> Result<Fields> {
    let framed = bytes.strip_prefix(&CONTINUATION).and_then(|rest| rest.get(4..));
    fields_of(parse(framed.unwrap_or(bytes))?.header_as_schema())
}

fn fields_of(schema: Option<arrow_ipc::Schema>) -> Result<Fields> {
    let schema = schema.ok_or_else(|| damaged("it has no schema"))?;
    if !schema.endianness().equals_to_target_endianness() {
        return Err(unsupported("the Arrow file is big-endian"));
    }
    asserting(|| Ok(arrow_ipc::convert::try_fb_to_schema(schema)?.fields))
}

/// A message's bytes, which are none at the end of a stream, and the offset of its body.
fn message_at(file: &Span, offset: u64) -> Result<(Vec<u8>, u64)> {
    if offset == file.size() {
        return Err(damaged("the mark that ends a stream is missing"));
    }
    let offset = offset + if file.array(offset)? == CONTINUATION { 4 } else { 0 };
    let message = file.part(offset + 4, u32::from_le_bytes(file.array(offset)?))?;
    if message.size() > MAX_SCHEMA_BYTES {
        return Err(too_large("the schema has too many columns or letters"));
    }
    Ok((message.to_vec()?, offset + 4 + message.size()))
}

fn parse(bytes: &[u8]) -> Result<Message<'_>> {
    arrow_ipc::root_as_message_with_opts(&limits(bytes), bytes).map_err(unparsed)
}

/// A flatbuffer may point to one table many times, and so seem far larger than it is.
fn limits(bytes: &[u8]) -> VerifierOptions {
    VerifierOptions {
        max_depth: MAX_NESTING + 4,
        max_tables: 4 * MOST_COLUMNS,
        max_apparent_size: bytes.len() + 2 * MAX_SCHEMA_BYTES as usize,
        ..VerifierOptions::default()
    }
}

fn unparsed(_: flatbuffers::InvalidFlatbuffer) -> super::trouble::Trouble {
    damaged("its metadata is unsound, or describes too many columns")
}

impl Batches for ArrowFile {
    fn next(&mut self) -> Result<Next> {
        if self.rows_left == 0 {
            self.columns.clear();
            return self.read_message();
        }
        let rows = self.rows_left.min(self.batch_rows);
        self.rows_left -= rows;
        self.batch_memory.clear();
        let mut window = Window::of_batch(&self.allowance);
        let take = |column: &mut Column| column.take(rows, &mut window).map(make_array);
        let columns = asserting(|| self.columns.iter_mut().map(take).collect())?;
        self.batch_memory = window.into_memory();
        Ok(Next::Batch(RecordBatch::try_new(Arc::clone(&self.schema), columns)?))
    }

    fn restart(&mut self, batch_rows: usize) {
        (self.batch_rows, self.next, self.rows_left) = (batch_rows, self.first, 0);
        self.dictionaries.clear();
    }
}

impl ArrowFile {
    fn read_message(&mut self) -> Result<Next> {
        let offset = match &self.places {
            Some((places, _)) if self.next == places.len() as u64 => return Ok(Next::End),
            Some((places, _)) => places[self.next as usize].min(self.file.size()),
            None => self.next,
        };
        let (bytes, end) = message_at(&self.file, offset)?;
        if bytes.is_empty() && self.places.is_none() {
            let is_last = end == self.file.size();
            return if is_last { Ok(Next::End) } else { Err(damaged("data follows its end")) };
        }
        let message = parse(&bytes)?;
        let body = self.file.part(end, message.bodyLength())?;
        self.next = if self.places.is_some() { self.next + 1 } else { end + body.size() };
        match message.header_type() {
            MessageHeader::DictionaryBatch => self.read_dictionary(message, body)?,
            _ => {
                let batch = message.header_as_record_batch();
                let mut body = Body::new(batch, body, &self.dictionaries, &self.allowance)?;
                let open = |field: &Arc<Field>| Column::open(field, &mut body);
                self.columns = self.schema.fields().iter().map(open).collect::<Result<_>>()?;
                self.rows_left = body.rows;
            }
        }
        Ok(Next::Later)
    }

    fn read_dictionary(&mut self, message: Message, body: Span) -> Result<()> {
        let batch =
            message.header_as_dictionary_batch().ok_or_else(|| damaged("a message is empty"))?;
        #[expect(deprecated, reason = "the ids are how a file ties a dictionary to its column")]
        let fields = self.schema.fields_with_dict_id(batch.id());
        let Some(DataType::Dictionary(_, values)) = fields.first().map(|it| it.data_type()) else {
            return Err(damaged("a dictionary belongs to no column"));
        };
        let mut body = Body::new(batch.data(), body, &self.dictionaries, &self.allowance)?;
        let mut column = Column::open(&Field::new("", (**values).clone(), true), &mut body)?;
        let mut window = Window::unbounded(&self.allowance);
        let mut values = asserting(|| column.take(body.rows, &mut window).map(make_array))?;
        if let Some((earlier, _)) = self.dictionaries.get(&batch.id()).filter(|_| batch.isDelta()) {
            let size = earlier.get_array_memory_size() + values.get_array_memory_size();
            let _while_joining = self.allowance.charge(size)?;
            values = asserting(|| Ok(arrow_select::concat::concat(&[earlier, &values])?))?;
        }
        drop((window, column));
        let memory = self.allowance.charge(values.get_array_memory_size())?;
        self.dictionaries.insert(batch.id(), (values, memory));
        Ok(())
    }
}
