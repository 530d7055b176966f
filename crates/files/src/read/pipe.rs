//! Chains the stages that a file needs, as its first bytes reveal them.

use super::binary::BinaryFile;
use super::detected::{Compression, Encoding};
use super::sniff::{self, Content, SIGNATURE_BYTES};
use super::table::sink::Sink;
use super::text::TextStage;
use super::text::lines::BOM;
use super::unpack::{Converter, compressions_named};
use super::{DecodeOptions, DetectedFormat, faults};
use crate::fault::Fault;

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
    pub fn new(options: &DecodeOptions, detected: &mut DetectedFormat) -> Result<Self, Fault> {
        let named = compressions_named(options.content_encoding.as_deref().unwrap_or_default())?;
        check_packings(named.len())?;
        let mut pipe = Self::of(Stage::Undecided { packings: named.len() });
        for compression in named {
            pipe = Self::of(Stage::unpacking(compression, pipe, detected)?);
        }
        Ok(pipe)
    }

    fn of(stage: Stage) -> Self {
        Self { head: Vec::new(), stage }
    }

    /// Takes from the front of `input` until that is empty or the sink is full.
    pub fn feed(&mut self, input: &mut &[u8], sink: &mut Sink) -> Result<(), Fault> {
        while matches!(self.stage, Stage::Undecided { .. }) {
            let wanted = SIGNATURE_BYTES - self.head.len();
            let (taken, rest) = input.split_at(wanted.min(input.len()));
            if taken.is_empty() {
                return Ok(());
            }
            self.head.extend_from_slice(taken);
            *input = rest;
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
            Stage::Converting(conversion) => {
                conversion.converter.check_end()?;
                conversion.next.finish(sink)
            }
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
        self.head.capacity()
            + match &self.stage {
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
                check_packings(packings + 1)?;
                let next = Self::of(Stage::Undecided { packings: packings + 1 });
                Stage::unpacking(compression, next, sink.detected)?
            }
            Content::Utf16(encoding) => {
                sink.detected.encoding = encoding;
                let decoder = match encoding {
                    Encoding::Utf16Be => encoding_rs::UTF_16BE,
                    _ => encoding_rs::UTF_16LE,
                };
                let converter = Converter::Utf16(decoder.new_decoder_without_bom_handling());
                Stage::converting(converter, Self::of(Stage::Text(Box::default())))
            }
            Content::Binary(file_type) => {
                Stage::Binary(Box::new(BinaryFile::new(file_type, packings > 0, sink.options)))
            }
            Content::Text => Stage::Text(Box::default()),
        };
        Ok(())
    }
}

fn check_packings(packings: usize) -> Result<(), Fault> {
    if packings > MOST_PACKINGS {
        return Err(faults::unsupported_encoding(
            "the file is packed more than twice; pack it once",
        ));
    }
    Ok(())
}

impl Stage {
    fn unpacking(
        compression: Compression,
        next: Pipe,
        detected: &mut DetectedFormat,
    ) -> Result<Self, Fault> {
        detected.compression.get_or_insert(compression);
        Ok(Self::converting(Converter::unpacking(compression)?, next))
    }

    fn converting(converter: Converter, next: Pipe) -> Self {
        let buffer = vec![0; BUFFER_BYTES];
        let conversion =
            Conversion { converter, buffer, waiting: 0..0, unpacked: 0, fault: None, next };
        Self::Converting(Box::new(conversion))
    }

    fn feed(&mut self, input: &mut &[u8], sink: &mut Sink) -> Result<(), Fault> {
        match self {
            Self::Undecided { .. } => Ok(()),
            Self::Converting(conversion) => conversion.feed(input, sink),
            Self::Binary(file) => file.feed(std::mem::take(input), sink.options),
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
            if sink.is_full() {
                return Ok(());
            }
            if let Some(fault) = &self.fault {
                return Err(fault.clone());
            }

            // zstd takes many idle calls for a fault.
            if input.is_empty() && self.waiting.end < BUFFER_BYTES {
                return Ok(());
            }
            let step =
                self.converter.step(&input[..input.len().min(BUFFER_BYTES)], &mut self.buffer);
            if step.read + step.written == 0 && step.fault.is_none() {
                return Ok(());
            }
            *input = &input[step.read..];
            // Some input unpacks to nothing, and each new gzip member costs a set-up.
            sink.spend(step.read.saturating_sub(step.written) + 256);
            self.waiting = 0..step.written;
            self.fault = step.fault;
            self.unpacked += step.written as u64;
            let limit = sink.options.limits.max_unpacked_bytes;
            if self.converter.unpacks() && self.unpacked > limit {
                self.waiting.end -= (self.unpacked - limit) as usize;
                self.fault = Some(faults::unpacked_too_large(limit));
            }
        }
    }
}
