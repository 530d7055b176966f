//! The decoder's last stage, for a file that is not text: it makes rows of what the parser sends.
//!
//! A table's fields go through the rules of every other table. A sheet or an archive's member goes
//! through a decoder of its own, so every form and rule of a plain file holds inside.

use std::fs::File;
use std::io::{self, Write};

use ninefold_core::Warning;
use ninefold_core::unstable::{Code, excerpt};

use super::columnar::TableRows;
use super::faults::{unsupported_file, unwritten};
use super::parser::{Message, Parser, Received, not_started};
use super::part_rows::PartRows;
use super::{DecodeOptions, Fault, FileType, Sink};

/// A workbook in an archive is two deep.
pub const MAX_DEPTH: usize = 2;

pub struct BinaryFile {
    file_type: FileType,
    /// Whether the input goes to `copy`, because the host does not have it.
    is_copied: bool,
    copy: Option<File>,
    parser: Option<Parser>,
    content: Content,
    is_waiting: bool,
}

enum Content {
    Unknown,
    Table(TableRows),
    Part(Box<PartRows>),
}

impl BinaryFile {
    /// `is_packed` if these bytes are not the decoder's input but were unpacked from it.
    pub fn new(file_type: FileType, is_packed: bool, options: &DecodeOptions) -> Self {
        let is_copied = is_packed || options.depth > 0 || !options.host().has_whole_file();
        let content = Content::Unknown;
        Self { file_type, is_copied, copy: None, parser: None, content, is_waiting: false }
    }

    pub fn needs_input(&self) -> bool {
        self.is_copied
    }

    pub fn is_waiting(&self) -> bool {
        self.is_waiting || matches!(&self.content, Content::Part(part) if part.decoder.is_waiting())
    }

    pub fn memory(&self) -> usize {
        if let Content::Part(part) = &self.content { part.memory() } else { 0 }
    }

    pub fn feed(&mut self, input: &[u8], options: &DecodeOptions) -> Result<(), Fault> {
        if !self.is_copied || options.depth >= MAX_DEPTH {
            return Ok(());
        }
        options.host().take_disk(input.len() as u64)?;
        let copy = match &mut self.copy {
            Some(copy) => copy,
            none => none.insert(options.host().temporary_file().map_err(unwritten)?),
        };
        copy.write_all(input).map_err(unwritten)
    }

    /// Reads on, and returns true at the end of the file.
    pub fn finish(&mut self, sink: &mut Sink) -> Result<bool, Fault> {
        let rows_before = sink.rows.len();
        let read = self.read(sink);
        let has_rows = sink.rows.len() > rows_before;
        if let Some(parser) = self.parser.as_ref().filter(|_| has_rows || read == Ok(true)) {
            parser.mark_started();
            sink.detected.file_type.get_or_insert(self.file_type);
        }
        match &self.content {
            Content::Part(part) => {
                read.map_err(|fault| fault.within(part.start.kind.place(&part.start.name)))
            }
            _ => read,
        }
    }

    fn read(&mut self, sink: &mut Sink) -> Result<bool, Fault> {
        match &mut self.content {
            Content::Part(it) if !it.needs_bytes() => {
                it.read(&mut sink.rows, &mut sink.detected)?
            }
            Content::Table(it) if !it.needs_rows() => it.read(sink).ok_or_else(Fault::internal)?,
            _ => return self.take_message(sink),
        }
        Ok(false)
    }

    /// Returns true if it is the last.
    fn take_message(&mut self, sink: &mut Sink) -> Result<bool, Fault> {
        let options = &sink.options.clone();
        let received = self.receive(options)?;
        self.is_waiting = received.is_none() && options.host().waker().is_some();
        let Some((message, body)) = received else { return Ok(false) };
        match (message, &mut self.content) {
            (Message::FileType(file_type), _) => self.file_type = file_type,
            (Message::Skipped(arrays), _) => {
                sink.detected.members_skipped =
                    arrays.iter().take(super::MOST_NAMES).map(|it| it.0.clone()).collect();
                for (name, _) in arrays.iter().filter(|it| it.1) {
                    let detail = format!("{:?} may hold boards, and was not read", excerpt(name));
                    sink.detected.warn(Warning::new("unread_boards", detail));
                }
            }
            (Message::Table(start), it) => *it = Content::Table(TableRows::new(&start, sink)?),
            (Message::Rows { text_bytes, fields }, Content::Table(table)) => {
                table.add(body, text_bytes, fields);
                table.read(sink).ok_or_else(Fault::internal)?;
            }
            (Message::End, _) => return Ok(true),
            (Message::Part(start), it) => {
                *it = Content::Part(PartRows::new(start, options)?.into())
            }
            (Message::Bytes(jumps), Content::Part(part)) => part.add(body, jumps),
            (Message::PartEnd, Content::Part(part)) => part.has_ended = true,
            (Message::Failed(fault), _) => return Err(fault),
            _ => return Err(Fault::internal()),
        }
        Ok(false)
    }

    /// `None` while the host's file or the parser's next message is on its way.
    fn receive(&mut self, options: &DecodeOptions) -> Result<Option<Received>, Fault> {
        if let Some(parser) = &self.parser {
            return parser.receive();
        } else if options.depth >= MAX_DEPTH {
            return Err(unsupported_file("inside two archives", "unpack it, and send that"));
        }
        let file = match self.copy.take().map_or_else(|| options.host().whole_file(), Ok) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(None),
            file => file.map_err(unwritten)?,
        };
        self.parser
            .insert(Parser::start(self.file_type, file, options).map_err(not_started)?)
            .receive()
    }
}

/// Refuses a `sheet` or `member` that the file had no use for. Call it once there are rows.
pub fn check_choices(Sink { options, detected, .. }: &Sink) -> Result<(), Fault> {
    let has_sheets =
        detected.sheet.is_some() || detected.member.as_deref() == Some(super::parts::ALL);
    if options.depth == 0 && options.asked.sheet.is_some() && !has_sheets {
        return Err(Fault::new(Code::BadSheet, "`sheet` is given, but the file is no workbook"));
    } else if options.asked.member.is_some() && detected.member.is_none() {
        return Err(Fault::new(Code::BadMember, "`member` is given, but the file is no archive"));
    }
    Ok(())
}
