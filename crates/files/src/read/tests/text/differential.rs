//! Seeded files, held to the `csv` crate and to serde_json.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::*;
use crate::read::Sink;
use crate::read::text::parse_whole;

/// Text that is hard on a splitter.
fn awkward(random: &mut ChaCha8Rng) -> String {
    let parts = [
        "a", "7", ",", ";", "\"", "'", "\n", "\r\n", "\r", " ", "\t", "#", "//", "\\", "é", "😀",
        "[", "{", "\u{1}",
    ];
    (0..random.random_range(0..6)).map(|_| *parts.choose(random).unwrap()).collect()
}

#[test]
fn reads_csv_as_the_csv_crate_does() {
    let random = &mut ChaCha8Rng::seed_from_u64(4180);
    for _ in 0..200 {
        let delimiter = *b",;\t".choose(random).unwrap();
        let style = *[csv::QuoteStyle::Necessary, csv::QuoteStyle::Always].choose(random).unwrap();
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(delimiter).quote_style(style).terminator(csv::Terminator::CRLF);
        let mut writer = builder.from_writer(Vec::new());
        writer.write_record(["a", "puzzle", "b"]).unwrap();
        for _ in 0..8 {
            let mut note = || awkward(random).replace('\u{1}', BOARDS[3].0);
            let (before, after) = (note(), note());
            writer.write_record([&before, BOARDS[..3].choose(random).unwrap().0, &after]).unwrap();
        }
        let bytes = writer.into_inner().unwrap();
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(&bytes[..]);
        let row = |it: csv::StringRecord| abridged(format!("{} a={} b={}", &it[1], &it[0], &it[2]));
        let expected: Vec<_> = reader.records().map(|record| row(record.unwrap())).collect();
        let decoded =
            decode_pieces(bytes.chunks(random.random_range(50..2000)), &DecodeOptions::default());
        let rows: Vec<_> = decoded.rows.iter().map(|row| row.split_once(' ').unwrap().1).collect();
        assert_eq!(rows, expected, "{:?} {:?}", String::from_utf8_lossy(&bytes), decoded.end);
    }
}

fn any_json(random: &mut ChaCha8Rng, depth: usize) -> String {
    let spaces = [" ", "", "", "\n", "\r\n", "\t"];
    let (before, after) = (spaces.choose(random).unwrap(), spaces.choose(random).unwrap());
    let count = random.random_range(0..4);
    let value = match random.random_range(if depth == 0 {
        3..5
    } else if depth < 4 {
        0..5
    } else {
        0..3
    }) {
        0 => {
            ["null", "0", "-0", "17", "-1.5e-3", "2E+2", "1.0"].choose(random).unwrap().to_string()
        }
        1 => json!(awkward(random)).to_string(),
        2 => format!(
            "\"{}\"",
            [r"\ud83d\ude00", r"\u00e9\/", r"\b\f\\u", r"\\\u0041"].choose(random).unwrap()
        ),
        3 => format!(
            "[{}]",
            (0..count).map(|_| any_json(random, depth + 1)).collect::<Vec<_>>().join(",")
        ),
        _ => {
            let member =
                |_| format!("{}{before}:{}", json!(awkward(random)), any_json(random, depth + 1));
            format!("{{{}}}", (0..count).map(member).collect::<Vec<_>>().join(","))
        }
    };
    format!("{before}{value}{after}")
}

#[test]
fn reads_json_as_serde_json_does() {
    let random = &mut ChaCha8Rng::seed_from_u64(8259);
    let sink = Sink::new(Default::default());
    for _ in 0..2000 {
        let text = any_json(random, 0);
        let expected: Value = serde_json::from_str(&text).unwrap();
        assert_eq!(parse_whole(&text, &sink).as_ref(), Some(&expected), "{text}");
        let cut = text.floor_char_boundary(random.random_range(0..text.trim_end().len()));
        assert_eq!(parse_whole(&text[..cut], &sink), None, "{text}");
    }
    for _ in 0..100 {
        let other = format!("[{}]", any_json(random, 0));
        let text = file(&format!("[{{\"other\":{other},\"puzzle\":\"P1\"}}]"));
        let row = decode_pieces([text.as_bytes()], &sink.options).has("P1").rows.remove(0);
        let passed = serde_json::from_str::<Value>(row.split_once("other=").unwrap().1);
        assert_eq!(passed.unwrap(), serde_json::from_str::<Value>(&other).unwrap());
    }
}
