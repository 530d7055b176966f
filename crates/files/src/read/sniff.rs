//! Tells from a file's first bytes what it is.

use infer::MatcherType;
use ninefold_core::unstable::Code;

use super::detected::{Compression, Encoding};
use super::faults::unsupported_file;
use super::{Fault, FileType};

/// Every signature lies within this many bytes.
const SIGNATURE_BYTES: usize = 16;

/// Binary formats have several control bytes in their header, where text has at most a stray one.
pub const HEADER_BYTES: usize = 512;
const MOST_CONTROLS: usize = 3;

pub enum Content {
    Packed(Compression),
    Binary(FileType),
    Utf16(Encoding),
    Text,
}

const SAVE: &str = "save the boards as .npy, Parquet or CSV, and send that";
const EXPORT: &str = "save or export the puzzles in it as CSV or plain text, and send that";
const UNPACK: &str = "send the puzzle file that is in it, plain or packed with gzip or zstd";
const TYPE_IN: &str = "send the puzzles as text: 81 cells each, with . for a blank";

/// What starts with `head`, or `None` if that takes more bytes. More bytes never change a verdict.
pub fn content_of(head: &[u8], is_all: bool) -> Result<Option<Content>, Fault> {
    if head.len() < SIGNATURE_BYTES && !is_all {
        return Ok(None);
    } else if let Some(file_type) = FileType::of(head) {
        return Ok(Some(Content::Binary(file_type)));
    }
    Ok(Some(match head {
        [0x1f, 0x8b, ..] => Content::Packed(Compression::Gzip),
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            Content::Packed(Compression::Zstd)
        }
        [0x80, 2..=5, ..] => {
            return Err(unsupported_file("a Python pickle, which is never loaded", SAVE));
        }
        [b'F', b'E', b'A', b'1', 0, ..] => {
            return Err(unsupported_file("a Feather file of version 1", SAVE));
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err(Fault::new(
                Code::UnsupportedEncoding,
                "the file is UTF-32; save it as UTF-8",
            ));
        }
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0xff, 0, ..] => Content::Utf16(Encoding::Utf16Le),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0xff, ..] => Content::Utf16(Encoding::Utf16Be),
        _ => Content::Text,
    }))
}

/// Refuses a binary file of any other kind, even one that has the text of boards in it.
pub fn check_is_text(start: &[u8]) -> Result<(), Fault> {
    let whole = &start[..start.len().min(HEADER_BYTES)];
    let header = &whole[..whole.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let has = |text: &[u8]| memchr::memmem::find(header, text).is_some();
    let controls = header.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count();
    // Some signatures are two letters, with which text may start too.
    let may_be_text = controls == 0
        && header[..header.len().min(SIGNATURE_BYTES)].is_ascii()
        && !header.starts_with(b"%PDF-")
        && !header.starts_with(b"{\\rtf");
    let kind =
        infer::get(whole).filter(|it| it.matcher_type() != MatcherType::Text && !may_be_text);
    let (what, advice) = match kind.map(|kind| (kind.matcher_type(), kind.extension())) {
        Some((_, "pdf" | "rtf")) => ("a document", EXPORT),
        Some((_, "sqlite")) => ("a database", EXPORT),
        Some((MatcherType::Image, _)) => ("a picture", TYPE_IN),
        Some((MatcherType::Archive, _)) => ("an archive", UNPACK),
        Some(_) => ("binary data", TYPE_IN),
        None if controls > MOST_CONTROLS => ("binary data, not text", TYPE_IN),
        None if has(b"<svg") && !has(b"<html") => ("an SVG picture", TYPE_IN),
        None => return Ok(()),
    };
    let ending = kind.map(|kind| format!(" (.{})", kind.extension())).unwrap_or_default();
    Err(unsupported_file(&format!("{what}{ending}"), advice))
}
