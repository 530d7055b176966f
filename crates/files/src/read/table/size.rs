//! The size of a file whose caller did not give one.

use ninefold_core::unstable::{AnyBoard, Notation};

/// 9 if `boards_on` finds any board there. Otherwise the size whose boards account for most of the
/// sample. Only lawful boards count: 16 lines of 4×4 boards are also a 16×16 one, but a lawless one.
///
/// The other sizes are tried only if none of the `likely` ones has a board.
pub fn common_notation(
    likely: &[usize],
    mut boards_on: impl FnMut(&Notation) -> Vec<AnyBoard>,
) -> Notation {
    if !boards_on(&Notation::NINE).is_empty() {
        return Notation::NINE;
    }
    let is_telling = |board: &&AnyBoard| board.clues().clue_count() > 0 && board.is_lawful();
    let mut best_of = |are_likely: bool| {
        let sizes = Notation::SIZES.filter(|it| *it != 9 && likely.contains(it) == are_likely);
        let weighed = sizes.map(|size| Notation::new(size, None)).map(|notation| {
            (
                boards_on(&notation).iter().filter(is_telling).count() * notation.cell_count(),
                notation,
            )
        });
        weighed.filter(|&(cells, _)| cells > 0).max_by_key(|&(cells, _)| cells)
    };
    best_of(true).or_else(|| best_of(false)).map_or(Notation::NINE, |(_, notation)| notation)
}
