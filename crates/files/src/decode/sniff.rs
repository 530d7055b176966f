//! Tells from a file's first bytes what it is.

use super::detected::{Compression, Encoding};
use super::faults;
use crate::dataset::FileType;
use crate::fault::Fault;

/// Every signature lies within this many bytes.
pub const SIGNATURE_BYTES: usize = 16;

/// Binary formats have several control bytes in their header, where text has at most a stray one.
pub const HEADER_BYTES: usize = 512;
const MOST_CONTROLS: usize = 3;

pub enum Content {
    Packed(Compression),
    Dataset(FileType),
    Utf16(Encoding),
    Text,
}

const EXPORT: &str = "save or export it as CSV, with the puzzles formatted as text, and send that";
const PICKLE: &str = "a Python pickle, which is never loaded";
const SAVE: &str = "save the boards as .npy, Parquet or CSV, and send that";
const TYPE_IN: &str = "send the puzzles as text: 81 cells each, with . for a blank";
const UNPACK: &str = "send the puzzle file that is in it, plain or packed with gzip or zstd";

/// Offset, signature, what it is, and what to do.
const FOREIGN: &[(usize, &[u8], &str, &str)] = &[
    (0, b"\x89PNG", "a PNG picture", TYPE_IN),
    (0, b"\xff\xd8\xff", "a JPEG picture", TYPE_IN),
    (0, b"GIF87a", "a GIF picture", TYPE_IN),
    (0, b"GIF89a", "a GIF picture", TYPE_IN),
    (8, b"WEBPVP8", "a WebP picture", TYPE_IN),
    (0, b"II*\0", "a TIFF picture", TYPE_IN),
    (0, b"MM\0*", "a TIFF picture", TYPE_IN),
    (3, b"\x18ftyp", "a HEIC picture or a video", TYPE_IN),
    (3, b"\x1cftyp", "an AVIF or HEIC picture, or a video", TYPE_IN),
    (0, b"%PDF-", "a PDF document", TYPE_IN),
    (0, b"{\\rtf", "an RTF document", "save it as plain text, and send that"),
    (4, b"1AY&SY", "packed with bzip2", UNPACK),
    (0, b"\xfd7zXZ", "packed with xz", UNPACK),
    (0, b"7z\xbc\xaf", "a 7-Zip archive", UNPACK),
    (0, b"Rar!\x1a", "a RAR archive", UNPACK),
    (0, b"FEA1\0", "a Feather file of version 1", "write it as version 2, and send that"),
    (0, b"\x80\x02", PICKLE, SAVE),
    (0, b"\x80\x03", PICKLE, SAVE),
    (0, b"\x80\x04", PICKLE, SAVE),
    (0, b"\x80\x05", PICKLE, SAVE),
    (0, b"SQLite format 3", "an SQLite database", EXPORT),
];

/// What starts with `head`, or `None` if that takes more bytes. More bytes never change a verdict.
pub fn content_of(head: &[u8], is_all: bool) -> Result<Option<Content>, Fault> {
    if head.len() < SIGNATURE_BYTES && !is_all {
        return Ok(None);
    }
    if let Some(file_type) = FileType::of(head) {
        return Ok(Some(Content::Dataset(file_type)));
    }
    let matches =
        |it: &&(usize, &[u8], _, _)| head.get(it.0..).is_some_and(|at| at.starts_with(it.1));
    if let Some((_, _, what, advice)) = FOREIGN.iter().find(matches) {
        return Err(faults::unsupported_file(what, advice));
    }
    Ok(Some(match head {
        [0x1f, 0x8b, ..] => Content::Packed(Compression::Gzip),
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            Content::Packed(Compression::Zstd)
        }
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => {
            return Err(faults::unsupported_file("a BMP picture", TYPE_IN));
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err(faults::unsupported_encoding("the file is UTF-32; save it as UTF-8"));
        }
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0xff, 0, ..] => Content::Utf16(Encoding::Utf16Le),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0xff, ..] => Content::Utf16(Encoding::Utf16Be),
        _ => Content::Text,
    }))
}

/// Refuses a binary file of any other kind, even one that has the text of boards in it.
pub fn check_is_text(start: &[u8]) -> Result<(), Fault> {
    let header = &start[..start.len().min(HEADER_BYTES)];
    let header = &header[..header.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let has = |text: &[u8]| memchr::memmem::find(header, text).is_some();
    if has(b"\0ustar") {
        Err(faults::unsupported_file("a tar archive", UNPACK))
    } else if header.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count() > MOST_CONTROLS {
        Err(faults::unsupported_file("binary data, not text", TYPE_IN))
    } else if has(b"<svg") && !has(b"<html") {
        Err(faults::unsupported_file("an SVG picture", TYPE_IN))
    } else {
        Ok(())
    }
}
