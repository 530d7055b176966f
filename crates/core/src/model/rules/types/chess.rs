//! No digit repeats a chess piece's move away.

use super::*;

const KNIGHT: &[(i8, i8)] = &[(1, -2), (1, 2), (2, -1), (2, 1)];
const KING: &[(i8, i8)] = &[(0, 1), (1, -1), (1, 0), (1, 1)];

pub const ANTI_KNIGHT: Definition = Definition {
    title: "Anti-knight",
    required: &[],
    make: |_, _| Rule::AntiKnight,
    check: |_, check| check.moves(KNIGHT, |_| false, |a, b| a != b, "are a knight's move apart"),
    demand: |_, demand| demand.moves(KNIGHT).iter().for_each(|pair| demand.distinct(pair)),
    says: |_, _| "no digit repeats a chess knight's move away".into(),
    ..USUAL
};

pub const ANTI_KING: Definition = Definition {
    title: "Anti-king",
    required: &[],
    make: |_, _| Rule::AntiKing,
    check: |_, check| check.moves(KING, |_| false, |a, b| a != b, "are a king's move apart"),
    // Its other moves are within a row or a column.
    demand: |_, demand| demand.moves(&[(1, -1), (1, 1)]).iter().for_each(|it| demand.distinct(it)),
    says: |_, _| "no digit repeats a chess king's move away".into(),
    ..USUAL
};
