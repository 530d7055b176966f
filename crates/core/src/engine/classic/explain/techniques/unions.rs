//! The search that subsets, fish and wings share: a few sets with a small union.

use crate::engine::classic::explain::sets::DigitSet;

/// A unit has nine places and nine digits.
const MOST_SETS: usize = 9;

/// Every subset of nine things, by size and then by value. So the subsets of the first few things
/// come first among those of their size.
struct Choices {
    by_size: [[u16; 126]; MOST_SETS + 1],
    /// By size, and by the number of things to choose from.
    counts: [[u8; MOST_SETS + 1]; MOST_SETS + 1],
}

static CHOICES: Choices = {
    let mut choices = Choices { by_size: [[0; _]; _], counts: [[0; _]; _] };
    let mut choice = 0u16;
    while choice < 1 << MOST_SETS {
        let size = choice.count_ones() as usize;
        choices.by_size[size][choices.counts[size][MOST_SETS] as usize] = choice;
        let mut things = (u16::BITS - choice.leading_zeros()) as usize;
        while things <= MOST_SETS {
            choices.counts[size][things] += 1;
            things += 1;
        }
        choice += 1;
    }
    choices
};

/// Visits each choice of `size` non-empty sets whose union has exactly `width` members, with the
/// indexes chosen and that union, until a visit returns something. Lower indexes come first.
///
/// It tries every choice: leaving out the hopeless ones costs more in mispredicted branches.
#[inline(always)]
pub fn find_union<T>(
    sets: &[DigitSet],
    size: usize,
    width: usize,
    mut visit: impl FnMut(DigitSet, DigitSet) -> Option<T>,
) -> Option<T> {
    let (mut usable, mut indexes, mut count) = ([DigitSet::NONE; 16], [DigitSet::NONE; 16], 0);
    for (index, &set) in sets.iter().enumerate().rev() {
        (usable[count % 16], indexes[count % 16]) = (set, DigitSet::of(index));
        count += usize::from((1..=width).contains(&set.len()));
    }
    let union = |mut choice: u16, sets: &[DigitSet; 16]| {
        (0..size).fold(DigitSet::NONE, |union, _| {
            let set = sets[choice.trailing_zeros() as usize % 16];
            choice &= choice.wrapping_sub(1);
            union | set
        })
    };
    let choices = &CHOICES.by_size[size][..CHOICES.counts[size][count].into()];
    let (mut fitting, mut found) = ([0; 128], 0);
    for &choice in choices.iter().rev() {
        fitting[found % 128] = choice;
        found += usize::from(union(choice, &usable).len() == width);
    }
    fitting[..found]
        .iter()
        .find_map(|&choice| visit(union(choice, &indexes), union(choice, &usable)))
}
