//! The conversions that stand between a file's bytes and its text.

use flate2::{Decompress, FlushDecompress, Status};
use ninefold_core::unstable::{Code, excerpt};
use zstd::zstd_safe::{DCtx, DParameter, InBuffer, OutBuffer, get_error_name};

use super::detected::Compression;
use crate::Fault;

/// 8 MiB: enough for zstd's levels up to 19, and what RFC 9659 asks of HTTP.
const ZSTD_WINDOW_LOG: u32 = 23;
const GZIP_WINDOW_LOG: u8 = 15;

/// Whether the data could end here, between two members or frames.
type MayEnd = bool;

pub enum Converter {
    Gzip(Decompress, MayEnd),
    Zstd(DCtx<'static>, MayEnd),
    Utf16(encoding_rs::Decoder),
}

/// One of those that a `Content-Encoding` header lists.
pub fn compression_named(name: &str) -> Option<Result<Compression, Fault>> {
    let name = name.trim().to_ascii_lowercase();
    let detail =
        format!("Content-Encoding {:?} is not supported; use gzip, zstd or none", excerpt(&name));
    match &*name {
        "" | "identity" => None,
        "gzip" | "x-gzip" => Some(Ok(Compression::Gzip)),
        "zstd" => Some(Ok(Compression::Zstd)),
        _ => Some(Err(Fault::new(Code::UnsupportedEncoding, detail))),
    }
}

impl Converter {
    pub fn unpacking(compression: Compression) -> Option<Self> {
        if compression == Compression::Gzip {
            return Some(Self::Gzip(Decompress::new_gzip(GZIP_WINDOW_LOG), false));
        }
        let mut frames = DCtx::try_create()?;
        frames.set_parameter(DParameter::WindowLogMax(ZSTD_WINDOW_LOG)).ok()?;
        Some(Self::Zstd(frames, false))
    }

    pub fn memory(&self) -> usize {
        // gzip has its window, and tables of about the same size.
        if let Self::Zstd(frames, _) = self { frames.sizeof() } else { 2 << GZIP_WINDOW_LOG }
    }

    /// Gives how many bytes it read and wrote, and a fault that comes after those.
    pub fn step(&mut self, input: &[u8], output: &mut [u8]) -> (usize, usize, Option<Fault>) {
        match self {
            Self::Gzip(_, true) | Self::Zstd(_, true) if input.is_empty() => (0, 0, None),
            // Tape and block tools pad with zeros.
            Self::Gzip(_, true) if input[0] == 0 => {
                (input.iter().take_while(|&&it| it == 0).count(), 0, None)
            }
            Self::Gzip(member, may_end) => {
                if *may_end {
                    *member = Decompress::new_gzip(GZIP_WINDOW_LOG);
                }
                let (read, written) = (member.total_in(), member.total_out());
                let status = member.decompress(input, output, FlushDecompress::None);
                *may_end = matches!(status, Ok(Status::StreamEnd));
                let fault =
                    status.err().map(|it| damaged("gzip", it.message().unwrap_or("bad data")));
                (
                    (member.total_in() - read) as usize,
                    (member.total_out() - written) as usize,
                    fault,
                )
            }
            Self::Zstd(frames, may_end) => {
                let (mut input, mut output) = (InBuffer::around(input), OutBuffer::around(output));
                let left = frames.decompress_stream(&mut output, &mut input);
                *may_end = left == Ok(0);
                (
                    input.pos(),
                    output.pos(),
                    left.err().map(|it| damaged("zstd", get_error_name(it))),
                )
            }
            Self::Utf16(decoder) => {
                let (_, read, written, _) = decoder.decode_to_utf8(input, output, false);
                (read, written, None)
            }
        }
    }

    /// Fails if the input cannot have ended here.
    pub fn check_end(&self) -> Result<(), Fault> {
        let name = match self {
            Self::Gzip(_, false) => "gzip",
            Self::Zstd(_, false) => "zstd",
            _ => return Ok(()),
        };
        let detail =
            format!("the {name} data is cut off before its end; send the whole file again");
        Err(Fault::new(Code::BrokenCompression, detail))
    }
}

fn damaged(name: &str, cause: &str) -> Fault {
    if cause.contains("too much memory") {
        let detail =
            "the zstd data needs a window of over 8 MiB; pack it without --long or --ultra";
        return Fault::new(Code::UnsupportedEncoding, detail);
    }
    Fault::new(Code::BrokenCompression, format!("the data is not {name}, or is damaged: {cause}"))
}
