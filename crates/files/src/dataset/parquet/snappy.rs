//! Unpacks Snappy, which pandas and pyarrow use unless told otherwise.
//!
//! A board packs to some twenty short literals and copies. This takes two thirds of the `snap`
//! crate's time on them. Both kinds are one move of 16 bytes, from a place that is chosen without
//! a branch, so the packed bytes lie in the output's buffer, after it. And where each element
//! would end is worked out beforehand, in vector code, as that is what the next one waits for.

use std::ops::Range;

use super::thrift::varint;
use crate::dataset::trouble::damaged;

/// What a move reads and writes, whatever the length that counts.
pub const SLACK: usize = 16;
/// Packed bytes whose steps are worked out at once, and stay in the nearest cache.
const BLOCK: usize = 4096;

const LITERAL: usize = 0;
/// A literal's tag holds its length less one, or from here on how many bytes hold that.
const LONG_LITERAL: usize = 60;

/// For each tag: its length, or 255 if one move won't do; which bits of the next two bytes are
/// an offset; and the offset's other bits.
const TAGS: [(u8, u16, u16); 256] = {
    let (mut tags, mut tag) = ([(u8::MAX, 0, 0); 256], 0);
    while tag < 256 {
        let high = tag as u8 >> 2;
        match tag & 3 {
            LITERAL if (high as usize) < SLACK => tags[tag] = (high + 1, 0, u16::MAX),
            1 => tags[tag] = (4 + (high & 7), 0xff, (high as u16 >> 3) << 8),
            2 if (high as usize) < SLACK => tags[tag] = (high + 1, 0xffff, 0),
            _ => {}
        }
        tag += 1;
    }
    tags
};

/// Fills `output` from the bytes that follow it in `buffer`, which have [`SLACK`] on both sides.
/// `None` if they do not make exactly that.
pub fn unpack(buffer: &mut [u8], output: Range<usize>) -> Option<()> {
    let (Range { start, end }, last) = (output, buffer.len() - SLACK);
    let mut packed = buffer.get(end + SLACK..last)?;
    let size = varint(|| packed.split_off_first().copied().ok_or_else(|| damaged(""))).ok()?;
    let (mut from, mut to, mut steps) = (last - packed.len(), start, [0_u8; BLOCK]);
    while from < last && to < end {
        let count = BLOCK.min(last - from);
        for (step, &tag) in steps.iter_mut().zip(&buffer[from..from + count]) {
            *step = 1 + if tag & 3 == 0 { (tag >> 2) + 1 } else { tag & 3 };
        }
        let mut place = 0;
        while place < count && to < end {
            let &[tag, low, high] = buffer[from + place..].first_chunk()?;
            let (length, mask, bits) = TAGS[usize::from(tag)];
            let length = usize::from(length);
            let offset = usize::from(u16::from_le_bytes([low, high]) & mask | bits);
            let (literal, copy) = (from + place + 1, to.wrapping_sub(offset));
            let source = std::hint::select_unpredictable(tag & 3 == 0, literal, copy);
            if (length > offset) | (length > SLACK) | (source.wrapping_sub(start) > last - start) {
                let (next, filled) = unusual(buffer, start..end, from + place, to)?;
                (place, to) = (next - from, filled);
                continue;
            }
            let bytes: [u8; SLACK] = *buffer[source..].first_chunk()?;
            *buffer[to..].first_chunk_mut()? = bytes;
            to += length;
            place += usize::from(steps[place]);
        }
        from += place;
    }
    (from == last && to == end && size == (end - start) as u64).then_some(())
}

/// Any one element, such as a long one or a copy that overlaps itself.
#[inline(never)]
fn unusual(
    buffer: &mut [u8],
    output: Range<usize>,
    from: usize,
    to: usize,
) -> Option<(usize, usize)> {
    let &[tag, ref next @ ..] = buffer[from..].first_chunk::<5>()?;
    let number =
        |bytes: usize| (u64::from(u32::from_le_bytes(*next)) & ((1 << (8 * bytes)) - 1)) as usize;
    let (kind, high) = (usize::from(tag & 3), usize::from(tag >> 2));
    let (extra, length, offset) = match kind {
        LITERAL if high < LONG_LITERAL => (0, high + 1, 0),
        LITERAL => (high + 1 - LONG_LITERAL, number(high + 1 - LONG_LITERAL) + 1, 0),
        1 => (1, 4 + (high & 7), (high >> 3) << 8 | number(1)),
        _ => (2 * kind - 2, high + 1, number(2 * kind - 2)),
    };
    let from = from + 1 + extra;
    if length > output.end - to {
        return None;
    }
    if kind == LITERAL {
        buffer.get(from..from + length)?;
        buffer.copy_within(from..from + length, to);
        return Some((from + length, to + length));
    }
    let source = to.checked_sub(offset).filter(|&source| source >= output.start && offset > 0)?;
    if offset >= length {
        buffer.copy_within(source..source + length, to);
    } else {
        (0..length).for_each(|index| buffer[to + index] = buffer[source + index]);
    }
    Some((from, to + length))
}

#[test]
fn it_agrees_with_the_snap_crate_on_sound_and_on_damaged_data() {
    use rand::{RngExt, SeedableRng};

    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for round in 0..600 {
        // Few symbols make copies that overlap, and many make long literals.
        let symbols = [1, 2, 9, 255][round % 4];
        let length = random.random_range(1..if round < 20 { 70_000 } else { 600 });
        let text: Vec<u8> = (0..length).map(|_| random.random_range(0..symbols)).collect();
        let mut packed = snap::raw::Encoder::new().compress_vec(&text).unwrap();
        if round % 3 > 0 {
            let place = random.random_range(0..packed.len());
            packed[place] = random.random();
        }
        let mut theirs = vec![0; length];
        let is_sound = snap::raw::Decoder::new().decompress(&packed, &mut theirs) == Ok(length);
        let mut buffer = [&[7; 3][..], &vec![0; length + SLACK], &packed, &[0; SLACK]].concat();
        let ours = unpack(&mut buffer, 3..3 + length).map(|()| &buffer[3..3 + length]);
        assert!(ours == is_sound.then_some(&theirs[..]), "round {round}");
    }
}
