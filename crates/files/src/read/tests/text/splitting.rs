//! Wherever the input is split, the result is the same.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::files::{gzip, utf16, zstd};
use super::*;

fn samples() -> Vec<Vec<u8>> {
    let texts = [
        "\u{feff}id,puzzle,solution\r\n1,P1,S1\r\n2,P2,S2\r\n3,P3,S3\r\n\"é\r\n\",P4,\r\n5,P1,S1\r",
        &"\"a, b\",\"P1\",S1,\"\"\n".repeat(6),
        "P1\rP2\rP3\rP1 x\r\r\nP4\nP2\n",
        "a P1 1.5\nb P2 2\nc P3 3\nd P1 4\ne  P2  5 6\nf P3 \n",
        "{\"puzzle\":\"P1\",\"n\":-1.5,\"s\":\"\\\"é\"}\r\n{\"puzzle\":[1\n[\"P2\", \"S2\"]",
        &format!("Grid 1\r\n{}", grids::rows_of(4, "c,c,c,c,c,c,c,c,c", "").concat()),
    ];
    texts.map(|text| file(text).into_bytes()).into()
}

#[test]
fn at_every_byte() {
    let mut files = samples();
    let text = file("P1,é\nP2,😀\n");
    files.extend([gzip(text.as_bytes()), zstd(text.as_bytes()), utf16(&text, u16::to_le_bytes)]);
    let options = DecodeOptions::default();
    for bytes in files {
        let whole = decode_pieces([&bytes[..]], &options);
        assert!(whole.end.is_ok() && !whole.rows.is_empty());
        // Nothing happens inside a run of cells that its first and last bytes would not show.
        let is_inside = |place: &usize| {
            bytes[place.saturating_sub(2)..].iter().take(5).all(|it| b"123456789.".contains(it))
        };
        for place in (0..bytes.len()).filter(|place| !is_inside(place)) {
            let (start, end) = bytes.split_at(place);
            assert_eq!(decode_pieces([start, end], &options), whole, "split at {place}");
        }
    }
}

#[test]
fn in_damaged_files() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let samples = samples();
    for _ in 0..400 {
        let mut bytes = samples.choose(&mut random).unwrap().clone();
        for _ in 0..random.random_range(1..6) {
            let place = random.random_range(0..bytes.len());
            let byte = *b"\n\r\",; \t#[]{}:|-.5x\0\xe9".choose(&mut random).unwrap();
            match random.random_range(0..3) {
                0 => bytes[place] = byte,
                1 => bytes.insert(place, byte),
                _ => drop(bytes.remove(place)),
            }
        }
        let max_record_bytes = *[100, 1 << 16].choose(&mut random).unwrap();
        decode_with(
            &bytes,
            &DecodeOptions {
                limits: crate::Limits { max_record_bytes, ..Default::default() },
                ..Default::default()
            },
        );
    }
}
