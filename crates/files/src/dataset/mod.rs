//! Files that are read by seeking: Parquet, Arrow, NumPy, workbooks and zip archives.
//!
//! ```text
//! parquet, arrow, numpy -> batches of typed columns -> typed -> rows
//! zip, workbook         -> one member, or one sheet as CSV -> parts -> a decoder of its own -> rows
//! ```
//!
//! Such a file is mostly claims: sizes, counts and offsets. None is allocated or followed before
//! [`allowance`] or [`span`] has checked it.

mod allowance;
mod arrow;
mod host;
mod numpy;
mod parquet;
mod parts;
mod scratch;
mod span;
#[cfg(test)]
mod tests;
mod trouble;
mod typed;
mod workbook;
mod zip;

use std::io;

pub use host::{Host, LocalFile, Stored, Stream};
use serde::Serialize;
use utoipa::ToSchema;

use crate::Fault;
use crate::decode::{DecodeOptions, DetectedFormat};
use crate::rows::Rows;
use allowance::{Allowance, Charge};
use ninefold_core::unstable::Code;
use scratch::Scratch;
use span::Span;
use trouble::{Result, unsupported};

/// A workbook in an archive is two deep.
const MAX_DEPTH: usize = 2;
/// For an inflater, a few buffers and a batch of ordinary rows.
const WORKING_MEMORY: usize = 512 << 10;

/// The type of a file that is not text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum FileType {
    Parquet,
    Arrow,
    Npy,
    Npz,
    Xlsx,
    Xls,
    Ods,
    Zip,
}

/// How an array's numbers stand for cells, where that is not 0 to 9.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
pub enum CellCoding {
    /// 1 is a blank, and 2 to 10 are the digits 1 to 9.
    #[serde(rename = "1-10")]
    FromOne,
}

impl FileType {
    /// What a file's first bytes show. A zip archive may yet turn out to be one of three others.
    pub fn of(head: &[u8]) -> Option<Self> {
        Some(match head {
            // Text may start with these letters, but not with a control character after them.
            [b'P', b'A', b'R', b'1' | b'E', 0..=8 | 14..=31, ..] => Self::Parquet,
            [b'A', b'R', b'R', b'O', b'W', b'1', 0, ..] => Self::Arrow,
            [0xff, 0xff, 0xff, 0xff, _, _, _, 0, _, 0, 0, 0, ..] => Self::Arrow,
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Self::Npy,
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Self::Xls,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            _ => return None,
        })
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Parquet => "Parquet file",
            Self::Arrow => "Arrow file",
            Self::Npy | Self::Npz => "NumPy file",
            Self::Xlsx | Self::Xls | Self::Ods => "workbook",
            Self::Zip => "zip file",
        }
    }
}

/// What a decoder needs next from its caller.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wants {
    Input,
    /// It will seek in the host's file, which has not all arrived.
    Patience,
    /// It has the host's file: the rest of the input need not be fed to it.
    Finish,
}

/// Where one call puts what it reads.
pub struct Output<'a> {
    pub rows: &'a mut Rows,
    pub detected: &'a mut DetectedFormat,
    pub options: &'a DecodeOptions,
}

/// An opened file.
trait Source: Send {
    /// Does a few milliseconds of work, and returns true at the end of the file.
    fn read(&mut self, output: &mut Output) -> Result<bool>;
}

/// The decoder's last stage, for a file that is not text.
pub struct Dataset {
    file_type: FileType,
    /// Takes the input, unless the host has it.
    copy: Option<Scratch>,
    opened: Option<Opened>,
}

struct Opened {
    source: Box<dyn Source>,
    file: Span,
    allowance: Allowance,
    _working_memory: Charge,
}

impl Dataset {
    /// `is_packed` if these bytes are not the decoder's input but were unpacked from it.
    pub fn new(file_type: FileType, is_packed: bool, options: &DecodeOptions) -> Self {
        let needs_copy =
            is_packed || options.depth > 0 || matches!(options.host.whole_file(), Ok(None));
        Self { file_type, copy: needs_copy.then(|| Scratch::new(&options.host)), opened: None }
    }

    pub fn wants(&self, options: &DecodeOptions) -> Wants {
        let is_on_its_way = |error: io::Error| error.kind() == io::ErrorKind::WouldBlock;
        match self.copy {
            Some(_) => Wants::Input,
            None if options.host.whole_file().is_err_and(is_on_its_way) => Wants::Patience,
            None => Wants::Finish,
        }
    }

    pub fn feed(&mut self, input: &[u8]) -> std::result::Result<(), Fault> {
        self.copy.as_mut().map_or(Ok(()), |copy| copy.push(input))
    }

    /// Reads on, and returns true at the end of the file.
    pub fn finish(&mut self, output: &mut Output) -> std::result::Result<bool, Fault> {
        self.read(output).map_err(|trouble| trouble.into_fault(self.file_type))
    }

    fn read(&mut self, output: &mut Output) -> Result<bool> {
        let Some(Opened { source, file, allowance, .. }) = &mut self.opened else {
            self.opened = Some(self.open(output)?);
            return Ok(false);
        };
        let (rows_before, read_before) = (output.rows.len(), file.bytes_read());
        let is_done = source.read(output)?;
        output.detected.file_type.get_or_insert(self.file_type);
        if output.rows.len() > rows_before {
            allowance.mark_started();
        }
        // While a file inside this one is being read, that one reports.
        if file.bytes_read() > read_before {
            output.options.host.report_progress(file.bytes_read().min(file.size()), file.size());
        }
        Ok(is_done)
    }

    fn open(&mut self, output: &mut Output) -> Result<Opened> {
        let options = output.options;
        if options.depth >= MAX_DEPTH {
            return Err(unsupported("the file is inside two archives; unpack it, and send that"));
        }
        let file = match &mut self.copy {
            Some(copy) => copy.finish(),
            None => {
                let file = options.host.whole_file().map_err(span::unread)?;
                Span::whole(file.ok_or_else(Fault::internal)?)
            }
        };
        let allowance = Allowance::new(options)?;
        let _working_memory = allowance.charge(WORKING_MEMORY)?;
        let source = match self.file_type {
            FileType::Parquet => typed::source(parquet::open(&file, &allowance)?, &allowance),
            FileType::Arrow => typed::source(arrow::open(&file, &allowance)?, &allowance),
            FileType::Npy => typed::source(numpy::open_npy(&file, &allowance)?, &allowance),
            FileType::Xls => workbook::open_xls(&file, &allowance)?,
            _ => self.open_archive(zip::Archive::open(&file, &allowance)?, &allowance, output)?,
        };
        Ok(Opened { source, file, allowance, _working_memory })
    }

    fn open_archive(
        &mut self,
        archive: zip::Archive,
        allowance: &Allowance,
        output: &mut Output,
    ) -> Result<Box<dyn Source>> {
        self.file_type = archive.file_type(output.options)?;
        Ok(match self.file_type {
            FileType::Npz => typed::source(numpy::open_npz(archive, allowance, output)?, allowance),
            FileType::Xlsx => workbook::open_xlsx(archive, allowance)?,
            FileType::Ods => workbook::open_ods(archive, allowance)?,
            _ => parts::source(archive, allowance),
        })
    }
}

/// Refuses a `sheet` or `member` that the file had no use for. Call it once there are rows.
pub fn check_choices(
    options: &DecodeOptions,
    detected: &DetectedFormat,
) -> std::result::Result<(), Fault> {
    if options.depth > 0 {
        Ok(())
    } else if options.sheet.is_some() && detected.sheet.is_none() {
        Err(trouble::unprocessable(Code::BadSheet, "`sheet` is given, but the file is no workbook"))
    } else if options.member.is_some() && detected.member.is_none() {
        Err(trouble::unprocessable(
            Code::BadMember,
            "`member` is given, but the file is no archive",
        ))
    } else {
        Ok(())
    }
}
