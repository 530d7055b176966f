//! The buffers of one record batch, each as a stream of its unpacked bytes.

use std::collections::HashMap;
use std::io::{self, Read};
use std::vec::IntoIter;

use arrow_array::ArrayRef;
use arrow_buffer::{Buffer, MutableBuffer};
use arrow_ipc::{CompressionType, FieldNode};

use crate::dataset::allowance::{Allowance, Charge};
use crate::dataset::span::Span;
use crate::dataset::trouble::{Result, Trouble, damaged};
use crate::dataset::typed::MAX_BATCH_BYTES;

/// As for a zstd file.
const ZSTD_WINDOW_LOG: u32 = 23;
/// A buffer up to this size is unpacked at once, as its unpacker would take as much.
const SMALL_BUFFER: u64 = 256 << 10;
/// In place of a buffer's unpacked size, it says that packing did not pay.
const NOT_PACKED: i64 = -1;

/// Hands out the batch's nodes and buffers in the order of the schema's columns, depth first.
pub struct Body<'a> {
    pub rows: usize,
    pub dictionaries: &'a HashMap<i64, (ArrayRef, Charge)>,
    pub allowance: &'a Allowance,
    bytes: Span,
    codec: Option<CompressionType>,
    nodes: IntoIter<FieldNode>,
    buffers: IntoIter<arrow_ipc::Buffer>,
    text_buffer_counts: IntoIter<i64>,
}

pub struct Stream {
    bytes: Box<dyn Read + Send>,
    pub left: u64,
    _memory: Option<Charge>,
}

/// The memory that one run of rows takes.
pub struct Window {
    allowance: Allowance,
    left: usize,
    memory: Vec<Charge>,
}

pub fn mismatch() -> Trouble {
    damaged("a record batch does not match its schema or its own sizes")
}

impl<'a> Body<'a> {
    pub fn new(
        batch: Option<arrow_ipc::RecordBatch>,
        bytes: Span,
        dictionaries: &'a HashMap<i64, (ArrayRef, Charge)>,
        allowance: &'a Allowance,
    ) -> Result<Self> {
        let batch = batch.ok_or_else(|| damaged("a message is no record batch"))?;
        let rows = usize::try_from(batch.length()).map_err(|_| mismatch())?;
        allowance.check_rows(rows as u64)?;
        let nodes: Vec<_> = batch.nodes().into_iter().flatten().copied().collect();
        let buffers: Vec<_> = batch.buffers().into_iter().flatten().copied().collect();
        let counts: Vec<_> = batch.variadicBufferCounts().into_iter().flatten().collect();
        if nodes.first().is_none_or(|node| node.length() != batch.length()) {
            return Err(mismatch());
        }
        Ok(Self {
            rows,
            dictionaries,
            allowance,
            bytes,
            codec: batch.compression().map(|compression| compression.codec()),
            nodes: nodes.into_iter(),
            buffers: buffers.into_iter(),
            text_buffer_counts: counts.into_iter(),
        })
    }

    pub fn node(&mut self) -> Result<FieldNode> {
        self.nodes.next().ok_or_else(mismatch)
    }

    pub fn text_buffer_count(&mut self) -> Result<i64> {
        self.text_buffer_counts.next().ok_or_else(mismatch)
    }

    pub fn skip_buffer(&mut self) {
        self.buffers.next();
    }

    pub fn buffer(&mut self) -> Result<Stream> {
        let place = self.buffers.next().ok_or_else(mismatch)?;
        let span = self.bytes.part(place.offset(), place.length())?;
        let plain = |span: Span| Stream { left: span.size(), bytes: Box::new(span), _memory: None };
        let stream = match self.codec.filter(|_| span.size() > 0) {
            None => plain(span),
            Some(codec) => match i64::from_le_bytes(span.array(0)?) {
                NOT_PACKED | 0 => plain(span.after(8)?),
                size @ 1.. => return self.unpacking(codec, span.after(8)?, size as u64),
                _ => return Err(mismatch()),
            },
        };
        self.allowance.unpack(stream.left)?;
        Ok(stream)
    }

    fn unpacking(&self, codec: CompressionType, packed: Span, size: u64) -> Result<Stream> {
        self.allowance.unpack(size)?;
        let [.., flags, sizes] = packed.array::<6>(0)?;
        let (mut bytes, memory): (Box<dyn Read + Send>, u64) = match codec {
            // It holds three blocks, of the size that the frame's header gives.
            CompressionType::LZ4_FRAME => {
                let block = 1 << (8 + 2 * (sizes >> 4 & 7));
                (Box::new(lz4_flex::frame::FrameDecoder::new(packed)), 4 * block)
            }
            CompressionType::ZSTD => {
                let mut frames = zstd::Decoder::new(packed)?;
                frames.window_log_max(ZSTD_WINDOW_LOG)?;
                let is_one_segment = flags & 0x20 != 0;
                let window = if is_one_segment { size } else { 2 << (10 + (sizes >> 3)) };
                (Box::new(frames), window.min(size).min(1 << ZSTD_WINDOW_LOG) + 2 * SMALL_BUFFER)
            }
            _ => return Err(damaged("a buffer is packed in no known way")),
        };
        let mut memory = self.allowance.charge(memory)?;
        if size <= SMALL_BUFFER {
            let mut whole = vec![0; size as usize];
            bytes.read_exact(&mut whole)?;
            (bytes, memory) = (Box::new(io::Cursor::new(whole)), self.allowance.charge(size)?);
        }
        Ok(Stream { bytes, left: size, _memory: Some(memory) })
    }
}

impl Stream {
    /// The next `length` bytes, after those of `prefix`, aligned for any type.
    pub fn take(&mut self, prefix: &[u8], length: usize, window: &mut Window) -> Result<Buffer> {
        self.left = self.left.checked_sub(length as u64).ok_or_else(mismatch)?;
        window.spend(length)?;
        let mut buffer = MutableBuffer::from_len_zeroed(prefix.len() + length);
        buffer[..prefix.len()].copy_from_slice(prefix);
        self.bytes.read_exact(&mut buffer[prefix.len()..])?;
        Ok(buffer.into())
    }
}

impl Window {
    pub fn of_batch(allowance: &Allowance) -> Self {
        Self { left: MAX_BATCH_BYTES, ..Self::unbounded(allowance) }
    }

    /// For what can't be read in parts. The allowance still bounds it.
    pub fn unbounded(allowance: &Allowance) -> Self {
        Self { allowance: allowance.clone(), left: usize::MAX, memory: Vec::new() }
    }

    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        self.left = self.left.checked_sub(bytes).ok_or(Trouble::Heavy)?;
        self.memory.push(self.allowance.charge(bytes)?);
        Ok(())
    }

    pub fn into_memory(self) -> Vec<Charge> {
        self.memory
    }
}
