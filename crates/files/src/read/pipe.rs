//! Chains the stages that a file needs, as its first bytes reveal them.

use encoding_rs::{UTF_16BE, UTF_16LE};
use ninefold_core::unstable::Code;

use super::detected::{Compression, Encoding};
use super::sniff::{self, Content};
use super::text::{BOM, TextStage};
use super::unpack::{Converter, compression_named};
use super::{BinaryFile, Fault, Sink, faults};

/// A `.gz` file sent with `Content-Encoding` has two.
const MOST_PACKINGS: usize = 2;
const BUFFER_BYTES: usize = 64 << 10;

/// A stage, and through it all the later ones.
pub struct Pipe {
    /// What was taken to choose the stage, and has not yet gone through it.
    head: Vec<u8>,
    stage: Stage,
}

enum Stage {
    Undecided { packings: usize },
    Converting(Box<Conversion>),
    Text(Box<TextStage>),
    Binary(Box<BinaryFile>),
}

struct Conversion {
    converter: Converter,
    buffer: Vec<u8>,
    /// The part of `buffer` that `next` has not yet taken.
    waiting: std::ops::Range<usize>,
    unpacked: u64,
    /// Raised once the text before it has been read.
    fault: Option<Fault>,
    next: Pipe,
}

impl Pipe {
    pub fn new(sink: &mut Sink) -> Result<Self, Fault> {
        let header = sink.options.content_encoding.as_deref().unwrap_or_default();
        let named: Vec<_> =
            header.split(',').filter_map(compression_named).collect::<Result<_, _>>()?;
        let (packings, head) = (named.len(), Vec::new());
        let unpack = |next, compression| Stage::unpacking(compression, packings, next, sink);
        Ok(Self { head, stage: named.into_iter().try_fold(Stage::Undecided { packings }, unpack)? })
    }

    /// Takes from the front of `input` until that is empty or the sink is full.
    pub fn feed(&mut self, input: &mut &[u8], sink: &mut Sink) -> Result<(), Fault> {
        while matches!(self.stage, Stage::Undecided { .. }) {
            let Some(&byte) = input.split_off_first() else { return Ok(()) };
            self.head.push(byte);
            self.decide(false, sink)?;
        }
        if !self.head.is_empty() {
            let mut head = &self.head[..];
            self.stage.feed(&mut head, sink)?;
            self.head.drain(..self.head.len() - head.len());
        }
        if self.head.is_empty() { self.stage.feed(input, sink) } else { Ok(()) }
    }

    pub fn finish(&mut self, sink: &mut Sink) -> Result<bool, Fault> {
        self.decide(true, sink)?;
        self.feed(&mut &[][..], sink)?;
        match &mut self.stage {
            _ if sink.is_full() => Ok(false),
            Stage::Undecided { .. } => Ok(true),
            Stage::Converting(it) => it.converter.check_end().and_then(|()| it.next.finish(sink)),
            Stage::Text(text) => text.finish(sink),
            Stage::Binary(file) => file.finish(sink),
        }
    }

    pub fn is_plain_text(&self) -> bool {
        matches!(self.stage, Stage::Text(_))
    }

    pub fn binary_file(&self) -> Option<&BinaryFile> {
        match &self.stage {
            Stage::Binary(file) => Some(file),
            Stage::Converting(conversion) => conversion.next.binary_file(),
            Stage::Undecided { .. } | Stage::Text(_) => None,
        }
    }

    pub fn memory(&self) -> usize {
        match &self.stage {
            Stage::Undecided { .. } => 0,
            Stage::Binary(file) => file.memory(),
            Stage::Converting(it) => BUFFER_BYTES + it.converter.memory() + it.next.memory(),
            Stage::Text(text) => text.memory(),
        }
    }

    fn decide(&mut self, is_all: bool, sink: &mut Sink) -> Result<(), Fault> {
        let Stage::Undecided { packings } = self.stage else { return Ok(()) };
        let Some(content) = sniff::content_of(&self.head, is_all)? else { return Ok(()) };
        if self.head.starts_with(BOM) {
            self.head.drain(..BOM.len());
        }
        self.stage = match content {
            Content::Packed(compression) => {
                let packings = packings + 1;
                Stage::unpacking(compression, packings, Stage::Undecided { packings }, sink)?
            }
            Content::Utf16(encoding) => {
                sink.detected.encoding = encoding;
                let utf16 = if encoding == Encoding::Utf16Be { UTF_16BE } else { UTF_16LE };
                let converter = Converter::Utf16(utf16.new_decoder_without_bom_handling());
                Stage::converting(converter, Stage::Text(Box::default()))
            }
            Content::Binary(file_type) => {
                Stage::Binary(Box::new(BinaryFile::new(file_type, packings > 0, &sink.options)))
            }
            Content::Text => Stage::Text(Box::default()),
        };
        Ok(())
    }
}

impl Stage {
    /// `packings` counts this one.
    fn unpacking(
        packing: Compression,
        packings: usize,
        next: Self,
        sink: &mut Sink,
    ) -> Result<Self, Fault> {
        if packings > MOST_PACKINGS {
            let detail = "the file is packed more than twice; pack it once";
            return Err(Fault::new(Code::UnsupportedEncoding, detail));
        }
        sink.detected.compression.get_or_insert(packing);
        Ok(Self::converting(Converter::unpacking(packing).ok_or_else(Fault::internal)?, next))
    }

    fn converting(converter: Converter, stage: Self) -> Self {
        let (buffer, next) = (vec![0; BUFFER_BYTES], Pipe { head: Vec::new(), stage });
        let (waiting, unpacked, fault) = Default::default();
        Self::Converting(Box::new(Conversion { converter, buffer, waiting, unpacked, fault, next }))
    }

    fn feed(&mut self, input: &mut &[u8], sink: &mut Sink) -> Result<(), Fault> {
        match self {
            Self::Undecided { .. } => Ok(()),
            Self::Converting(conversion) => conversion.feed(input, sink),
            Self::Binary(file) => file.feed(std::mem::take(input), &sink.options),
            Self::Text(text) => text.feed(input, sink),
        }
    }
}

impl Conversion {
    fn feed(&mut self, input: &mut &[u8], sink: &mut Sink) -> Result<(), Fault> {
        loop {
            let mut waiting = &self.buffer[self.waiting.clone()];
            self.next.feed(&mut waiting, sink)?;
            self.waiting.start = self.waiting.end - waiting.len();
            // zstd takes many idle calls for a fault.
            let is_idle = input.is_empty() && self.waiting.end < BUFFER_BYTES;
            if sink.is_full() || is_idle || self.fault.is_some() {
                return self.fault.clone().filter(|_| !sink.is_full()).map_or(Ok(()), Err);
            }
            let bite = &input[..input.len().min(BUFFER_BYTES)];
            let (read, written, fault) = self.converter.step(bite, &mut self.buffer);
            if read + written == 0 && fault.is_none() {
                return Ok(());
            }
            // Some input unpacks to nothing, and each new gzip member costs a set-up.
            sink.spend(read.saturating_sub(written) + 256);
            (*input, self.waiting, self.fault) = (&input[read..], 0..written, fault);
            self.unpacked += written as u64;
            let limit = sink.options.limits.max_unpacked_bytes;
            if !matches!(self.converter, Converter::Utf16(_)) && self.unpacked > limit {
                self.waiting.end -= (self.unpacked - limit) as usize;
                self.fault = Some(faults::unpacked_too_large(limit));
            }
        }
    }
}
