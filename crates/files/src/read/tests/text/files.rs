//! Encodings, compression, and files that are not puzzle files.

use std::io::Write;

use flate2::write::GzEncoder;

use super::*;
use crate::read::detected::{Compression, Encoding};

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

pub fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

#[track_caller]
fn plain(bytes: &[u8]) -> Decoded {
    decode_with(bytes, &DecodeOptions::default())
}

fn encoded(name: &str) -> DecodeOptions {
    DecodeOptions { content_encoding: Some(name.to_owned()), ..DecodeOptions::default() }
}

#[test]
fn reads_every_encoding() {
    for template in ["by,puzzle\r\nZoë €,P1\r\n", "\n{\"by\": \"Zoë €\", \"puzzle\": \"P1\"}"]
    {
        let text = file(template);
        let marked = format!("\u{feff}{text}");
        for (bytes, encoding) in [
            (marked.clone().into_bytes(), Encoding::Utf8),
            (utf16(&marked, u16::to_le_bytes), Encoding::Utf16Le),
            (utf16(&marked, u16::to_be_bytes), Encoding::Utf16Be),
            (utf16(&text, u16::to_le_bytes), Encoding::Utf16Le),
            (gzip(&utf16(&text, u16::to_be_bytes)), Encoding::Utf16Be),
            (encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(), Encoding::Windows1252),
        ] {
            assert_eq!(plain(&bytes).is(&["2 P1 by=Zoë €"]).end.unwrap().encoding, encoding);
        }
    }
}

#[test]
fn unpacks_by_header_or_by_first_bytes() {
    let text = file("P1\nP2\n").into_bytes();
    let (start, end) = text.split_at(100);
    for (pack, name, compression) in [
        (gzip as fn(&[u8]) -> Vec<u8>, "GZip", Compression::Gzip),
        (zstd, "zstd", Compression::Zstd),
    ] {
        let members = [pack(start), pack(b""), pack(end)].concat();
        assert_eq!(plain(&members).has("P1 P2").end.unwrap().compression, Some(compression));
        decode_with(&members, &encoded(name)).has("P1 P2");
        decode_with(&gzip(&members), &encoded("gzip")).has("P1 P2");
        decode_with(&text, &encoded(name)).fails("broken_compression", "is not");
        plain(&members[..members.len() - 3]).fails("broken_compression", "cut off");
    }
    plain(&[gzip(&text), vec![0; 30]].concat()).has("P1 P2");
    decode_with(&text, &encoded("identity")).has("P1 P2");
    decode_with(&text, &encoded("br")).fails("unsupported_encoding", "\"br\"");
    plain(&gzip(&gzip(&gzip(&text)))).fails("unsupported_encoding", "more than twice");
}

#[test]
fn keeps_to_the_unpacked_limit_and_to_a_small_window() {
    let packed = gzip(file(&"P1\n".repeat(100)).as_bytes());
    let within = |max_unpacked_bytes| DecodeOptions {
        limits: crate::Limits { max_unpacked_bytes, ..Default::default() },
        ..Default::default()
    };
    assert_eq!(decode_with(&packed, &within(8200)).has(&["P1"; 100].join(" ")).rows.len(), 100);
    assert_eq!(
        decode_with(&packed, &within(8199)).fails("unpacked_too_large", "8199").rows.len(),
        99
    );

    // A frame header that asks for a window of 128 MiB.
    let header = [0x28, 0xb5, 0x2f, 0xfd, 0, 17 << 3, 1, 0, 0];
    plain(&header).fails("unsupported_encoding", "--long");
}

#[test]
fn bounds_the_rows_of_one_call() {
    let text = file("P1\nP2\nP3\nP4\n") + &"x\n".repeat(9000);
    assert_eq!(plain(&gzip(text.as_bytes())).rows.len(), 9004);
    assert_eq!(decode(&format!("[\"P1\"{}]", ",1".repeat(9000))).rows.len(), 9001);
}

#[test]
fn answers_before_the_upload_ends() {
    for (text, at_least) in [
        (file("puzzle,solution\nP1,S1\nP2,S2\nP3,S3\n"), 3),
        (file("{\"puzzle\":\"P1\"}\n").repeat(4), 4),
        (format!("[{}", file("{\"puzzle\":\"P1\"},").repeat(40)), 40),
        ((grids::rows_of(1, "ccccccccc", ".").concat() + "\n").repeat(4), 1),
    ] {
        let (mut decoder, mut rows) =
            (Decoder::new(DecodeOptions::default()).unwrap(), Rows::default());
        assert_eq!(decoder.feed(text.as_bytes(), &mut rows), Ok(text.len()));
        assert!(rows.len() >= at_least, "{} rows from\n{text}", rows.len());
    }
}

#[test]
fn says_what_a_file_without_puzzles_is() {
    for empty in ["", "\u{feff}", " \r\n\n"] {
        decode(empty).fails("empty_file", "empty");
    }
    for text in [
        "puzzle,solution\n",
        "# P1\n",
        "name,age\nAda,36\n",
        &"1,2024,15.5\n".repeat(30),
        &"7\n".repeat(3000),
    ] {
        decode(text).fails("no_puzzles", "resembles a puzzle");
    }
    plain(b"PK\x03\x04\x14\0\0\0").fails("broken_file", "zip");
    plain(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1").fails("broken_file", "workbook");
    plain(&gzip(b"\x89PNG\r\n\x1a\n")).fails("unsupported_file", "picture");
    plain(&[1, 2, 3, 4, 200, 0, 0, 7]).fails("unsupported_file", "binary");
    plain(file("\u{1}\0\0\0\u{2}P1\nP2\n").as_bytes()).fails("unsupported_file", "binary");
    plain(b"\xff\xfe\0\0a\0\0\0").fails("unsupported_encoding", "UTF-32");
}

#[test]
fn a_file_that_ends_without_a_row_is_refused() {
    let comment = format!("# {}\n", "words ".repeat(12_000));
    decode(&comment).fails("no_puzzles", "the file");
    decode(&format!("{comment}P1\n")).is(&["2 P1"]);
}

#[test]
fn notices_stripped_line_ends() {
    let grid = grids::rows_of(1, "c,c,c,c,c,c,c,c,c", "0").concat();
    for text in [
        "P1\nP2\n",
        "quizzes,solutions\nP1,S1\nP2,S2\n",
        "puzzle,solution\nP1,S1\n",
        "# list\nP1\nP2\nP3\n",
        "1,P1,S1,x\n2,P2,S2,y\n",
        "level,puzzle\neasy,P1\nhard,P2\n",
        &"P1,S1\n".repeat(900),
        &grid,
    ] {
        decode(&text.replace('\n', "")).fails("line_ends_stripped", "--data-binary");
    }
    decode("P1,S1").is(&["1 P1 S1"]);
    decode("P15,S1").has("!wrong_length");
}
