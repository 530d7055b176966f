//! The conversions that stand between a file's bytes and its text.

use flate2::{Decompress, FlushDecompress, Status};
use zstd::zstd_safe::{DCtx, DParameter, InBuffer, OutBuffer, get_error_name};

use super::detected::Compression;
use super::faults;
use crate::fault::Fault;

/// 8 MiB: enough for zstd's levels up to 19, and what RFC 9659 asks of HTTP.
const ZSTD_WINDOW_LOG: u32 = 23;
const GZIP_WINDOW_LOG: u8 = 15;

pub enum Converter {
    /// `member` is `None` between two members.
    Gzip {
        member: Option<Decompress>,
    },
    Zstd {
        frames: DCtx<'static>,
        is_between_frames: bool,
    },
    Utf16(encoding_rs::Decoder),
}

/// What one step of a converter did.
#[derive(Default)]
pub struct Step {
    pub read: usize,
    pub written: usize,
    /// Comes after what was written.
    pub fault: Option<Fault>,
}

/// The compressions that a `Content-Encoding` header lists, in the order they were applied.
pub fn compressions_named(header: &str) -> Result<Vec<Compression>, Fault> {
    let names = header.split(',').map(|name| name.trim().to_ascii_lowercase());
    let names = names.filter(|name| !matches!(name.as_str(), "" | "identity"));
    let compression = |name: String| match name.as_str() {
        "gzip" | "x-gzip" => Ok(Compression::Gzip),
        "zstd" => Ok(Compression::Zstd),
        _ => Err(faults::unsupported_encoding(format_args!(
            "Content-Encoding {:?} is not supported; use gzip, zstd or none",
            ninefold_core::unstable::excerpt(&name)
        ))),
    };
    names.map(compression).collect()
}

impl Converter {
    pub fn unpacking(compression: Compression) -> Result<Self, Fault> {
        Ok(match compression {
            Compression::Gzip => Self::Gzip { member: Some(Decompress::new_gzip(GZIP_WINDOW_LOG)) },
            Compression::Zstd => {
                let mut frames = DCtx::try_create().ok_or_else(Fault::internal)?;
                frames
                    .set_parameter(DParameter::WindowLogMax(ZSTD_WINDOW_LOG))
                    .map_err(|_| Fault::internal())?;
                Self::Zstd { frames, is_between_frames: false }
            }
        })
    }

    pub fn memory(&self) -> usize {
        match self {
            // The window, and tables of about the same size.
            Self::Gzip { .. } => 2 << GZIP_WINDOW_LOG,
            Self::Zstd { frames, .. } => frames.sizeof(),
            Self::Utf16(_) => 0,
        }
    }

    pub fn unpacks(&self) -> bool {
        !matches!(self, Self::Utf16(_))
    }

    pub fn step(&mut self, input: &[u8], output: &mut [u8]) -> Step {
        match self {
            Self::Gzip { member } => gzip_step(member, input, output),
            Self::Zstd { is_between_frames: true, .. } if input.is_empty() => Step::default(),
            Self::Zstd { frames, is_between_frames } => {
                let (mut input, mut output) = (InBuffer::around(input), OutBuffer::around(output));
                match frames.decompress_stream(&mut output, &mut input) {
                    Ok(remaining) => {
                        *is_between_frames = remaining == 0;
                        Step { read: input.pos(), written: output.pos(), fault: None }
                    }
                    Err(code) => {
                        Step { fault: Some(zstd_fault(get_error_name(code))), ..Step::default() }
                    }
                }
            }
            Self::Utf16(decoder) => {
                let (_, read, written, _) = decoder.decode_to_utf8(input, output, false);
                Step { read, written, fault: None }
            }
        }
    }

    /// Fails if the input cannot have ended here.
    pub fn check_end(&self) -> Result<(), Fault> {
        let name = match self {
            Self::Gzip { member: Some(_) } => "gzip",
            Self::Zstd { is_between_frames: false, .. } => "zstd",
            _ => return Ok(()),
        };
        Err(faults::broken_compression(format!(
            "the {name} data is cut off before its end; send the whole file again"
        )))
    }
}

fn gzip_step(member: &mut Option<Decompress>, input: &[u8], output: &mut [u8]) -> Step {
    let Some(inflater) = member else {
        // Tape and block tools pad with zeros.
        let padding = input.iter().take(output.len()).take_while(|&&byte| byte == 0).count();
        if padding > 0 || input.is_empty() {
            return Step { read: padding, ..Step::default() };
        }
        *member = Some(Decompress::new_gzip(GZIP_WINDOW_LOG));
        return gzip_step(member, input, output);
    };
    let (read_before, written_before) = (inflater.total_in(), inflater.total_out());
    let status = inflater.decompress(input, output, FlushDecompress::None);
    let read = (inflater.total_in() - read_before) as usize;
    let written = (inflater.total_out() - written_before) as usize;
    if matches!(status, Ok(Status::StreamEnd)) {
        *member = None;
    }
    let fault = status.err().map(|error| {
        let cause = error.message().unwrap_or("bad data");
        faults::broken_compression(format!("the data is not gzip, or is damaged: {cause}"))
    });
    Step { read, written, fault }
}

fn zstd_fault(error: &str) -> Fault {
    if error.contains("too much memory") {
        return faults::unsupported_encoding(
            "the zstd data needs a window of over 8 MiB; pack it without --long or --ultra",
        );
    }
    faults::broken_compression(format!("the data is not zstd, or is damaged: {error}"))
}
