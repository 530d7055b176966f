//! Unpacks what lz-string's `compressToBase64` wrote, up to a limit.

use crate::model::ReadError;
use crate::read::link::bad_link;

/// Characters of JSON in one link. A 25×25 board with marks and a colour in every cell takes
/// about 100,000, and the longest public link that we know 6,000.
pub const MAX_UNPACKED_CHARACTERS: usize = 1 << 18;

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The JSON that `packed` stands for.
pub fn unpack(packed: &str) -> Result<String, ReadError> {
    let damaged = || bad_link("the link is cut off or damaged; copy the whole of it again");
    // A query turns `+` into a space, and a browser may escape any of the three signs.
    // SudokuMaker writes `-` for `/`.
    let escapes = [
        (" ", "+"),
        ("%20", "+"),
        ("%2B", "+"),
        ("%2b", "+"),
        ("%2F", "/"),
        ("%2f", "/"),
        ("-", "/"),
    ];
    let padding = [("%3D", ""), ("%3d", ""), ("=", "")];
    let replace = |text: String, (from, to): (&str, &str)| text.replace(from, to);
    let packed = escapes.into_iter().chain(padding).fold(packed.to_owned(), replace);
    match unpacked_length(&packed).ok_or_else(damaged)? {
        ..=MAX_UNPACKED_CHARACTERS => {
            // The crate reads one character ahead.
            let units = lz_str::decompress_from_base64(&(packed + "=")).ok_or_else(damaged)?;
            Ok(String::from_utf16_lossy(&units))
        }
        _ => Err(bad_link(format!(
            "the link unpacks to more than {MAX_UNPACKED_CHARACTERS} characters, which is the limit"
        ))),
    }
}

/// Follows the packed codes while keeping only each phrase's length, and stops past the limit.
/// The crate has no limit of its own, and *n* codes can unpack to *n*²/2 characters.
fn unpacked_length(packed: &str) -> Option<usize> {
    let sextets = packed.bytes().map_while(|byte| BASE64.iter().position(|&known| known == byte));
    let mut bits = sextets.flat_map(|sextet| (0..6).rev().map(move |bit| sextet >> bit & 1));
    let mut take = |count: u32| (0..count).try_fold(0, |sum, bit| Some(sum | bits.next()? << bit));

    // The codes 0 and 1 announce a new character of 8 or 16 bits, and 2 ends the text.
    let mut lengths = vec![0; 3];
    let (mut total, mut previous) = (0, None);
    while total <= MAX_UNPACKED_CHARACTERS {
        let length = match take(lengths.len().ilog2() + 1)? {
            wide @ (0 | 1) => {
                take(8 << wide)?;
                lengths.push(1);
                1
            }
            2 => break,
            code if code == lengths.len() => previous? + 1,
            code => *lengths.get(code)?,
        };
        lengths.extend(previous.replace(length).map(|previous| previous + 1));
        total += length;
    }
    Some(total)
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_length_is_known_before_unpacking() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..200 {
            let letters = &['a', '{', '"', '7', 'é', '数'][..random.random_range(1..=6)];
            let length = random.random_range(1..3000);
            let text: String =
                (0..length).map(|_| letters[random.random_range(0..letters.len())]).collect();
            let packed = lz_str::compress_to_base64(&text);
            assert_eq!(unpacked_length(&packed), Some(length));
            assert_eq!(unpack(&packed).as_ref(), Ok(&text));
            assert!(unpack(&packed[..packed.len() / 3]).is_err());
        }
    }

    #[test]
    fn a_link_may_unpack_to_the_limit_and_no_further() {
        let packed = |length| lz_str::compress_to_base64(&"a".repeat(length));
        assert_eq!(unpack(&packed(MAX_UNPACKED_CHARACTERS)).unwrap().len(), 262_144);
        let error = unpack(&packed(MAX_UNPACKED_CHARACTERS + 1)).unwrap_err();
        assert!(error.detail.contains("more than 262144"), "{error}");
    }
}
