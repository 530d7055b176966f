//! Seeds: random ones, and those of texts.

use std::hash::{BuildHasher, RandomState};

/// The largest seed: JavaScript's numbers are exact up to here.
pub const MAX_SEED: u64 = (1 << 53) - 1;

pub fn random_seed() -> u64 {
    // Forked processes share the hasher's random keys, and must not share their seeds.
    RandomState::new().hash_one((std::process::id(), std::time::SystemTime::now())) & MAX_SEED
}

/// The seed that a text stands for, such as a date. A whole number stands for itself, so there is
/// none for one that is out of range, nor for an empty text.
pub fn seed_of_text(text: &str) -> Option<u64> {
    if text.strip_prefix(['+', '-']).unwrap_or(text).bytes().all(|byte| byte.is_ascii_digit()) {
        return text.parse().ok().filter(|&seed| seed <= MAX_SEED);
    }
    // FNV-1a, which unlike the standard hasher is the same in every build.
    let hash = text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    Some((hash ^ hash >> MAX_SEED.count_ones()) & MAX_SEED)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_its_own_seed_and_other_texts_are_hashed() {
        assert_eq!(seed_of_text("42"), Some(42));
        assert_eq!(seed_of_text("9007199254740991"), Some(MAX_SEED));
        for refused in ["", "-1", "9007199254740992", "99999999999999999999999"] {
            assert_eq!(seed_of_text(refused), None, "{refused}");
        }
        // FNV-1a of `a` is af63dc4c8601ec8c.
        assert_eq!(seed_of_text("a"), Some(0x3_dc4c_8601_ec8c ^ 0x57b));
        assert_ne!(seed_of_text("2026-12-25"), seed_of_text("2026-12-26"));
    }
}
