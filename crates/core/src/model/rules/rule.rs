//! Every type of rule, with its fields.

use crate::model::Cell;

/// One rule, as its setter gave it. [`Terms`](crate::Terms) checks that it is well formed.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// No digit repeats on either diagonal, unless `which` names one.
    Diagonal {
        /// Only this one.
        which: Option<Diagonal>,
    },
    /// No digit repeats in the box-sized windows that start at r2c2, one cell apart.
    Windoku,
    /// No digit stands at the same place in two boxes or regions, in reading order.
    DisjointGroups,
    /// No digit repeats a knight's move apart.
    AntiKnight,
    /// No digit repeats a king's move apart.
    AntiKing,
    /// Cells that share an edge do not differ by 1, unless a dot joins them.
    NonConsecutive,
    /// As [`Self::NonConsecutive`], for another difference.
    NoDifferenceOf {
        /// What they do not differ by.
        value: u32,
    },
    /// Cells that share an edge are not as 1 to 2, unless a dot joins them.
    NoRatio,
    /// As [`Self::NoRatio`], for another ratio.
    NoRatioOf {
        /// Neither is this many times the other.
        value: u32,
    },
    /// Cells that share an edge do not add up to 5 or 10, unless a sum joins them.
    NoXv,
    /// The digits are odd.
    Odd {
        /// In any order.
        cells: Vec<Cell>,
    },
    /// The digits are even.
    Even {
        /// In any order.
        cells: Vec<Cell>,
    },
    /// Each cell holds one of the digits.
    OneOf {
        /// In any order.
        cells: Vec<Cell>,
        /// From 1.
        digits: Vec<u8>,
    },
    /// Each digit is there as often as it is listed, or more.
    Contains {
        /// In any order.
        cells: Vec<Cell>,
        /// From 1.
        digits: Vec<u8>,
    },
    /// No digit repeats.
    Distinct {
        /// In any order.
        cells: Vec<Cell>,
    },
    /// No digit repeats, and they add up to the value, if there is one.
    Cage {
        /// In any order.
        cells: Vec<Cell>,
        /// The sum.
        value: Option<u32>,
    },
    /// The digits add up to the value, and may repeat.
    Sum {
        /// In any order.
        cells: Vec<Cell>,
        /// The sum.
        value: u32,
    },
    /// The cells add up to the bulb.
    Arrow {
        /// Its digits, written one after another in decimal, spell the sum.
        bulb: Vec<Cell>,
        /// Along the line.
        cells: Vec<Cell>,
    },
    /// The digits increase.
    Thermo {
        /// Along the line.
        cells: Vec<Cell>,
        /// They may also stay the same.
        slow: bool,
    },
    /// The digits read the same both ways.
    Palindrome {
        /// Along the line.
        cells: Vec<Cell>,
    },
    /// Each digit differs from the next by the value.
    Difference {
        /// Along the line.
        cells: Vec<Cell>,
        /// 1 for a white dot.
        value: u32,
    },
    /// Of each digit and the next, one is the value times the other.
    Ratio {
        /// Along the line.
        cells: Vec<Cell>,
        /// 2 for a black dot.
        value: u32,
    },
    /// Each digit differs from the next by the value or more.
    Whisper {
        /// Along the line.
        cells: Vec<Cell>,
        /// The least difference.
        value: u32,
    },
    /// The digits are consecutive, in any order.
    Renban {
        /// In any order.
        cells: Vec<Cell>,
    },
    /// The inner digits lie strictly between the two ends.
    Between {
        /// Along the line.
        cells: Vec<Cell>,
    },
    /// Any three in a row have one each of 1–3, 4–6 and 7–9.
    Entropic {
        /// Along the line.
        cells: Vec<Cell>,
    },
    /// Cells equally far from the middle have one sum, which is any middle cell.
    Zipper {
        /// Along the line.
        cells: Vec<Cell>,
    },
    /// Each stretch of the line within one region has the same sum.
    RegionSum {
        /// Along the line.
        cells: Vec<Cell>,
    },
    /// The digits between the lowest and the highest add up to the value.
    Sandwich {
        /// A whole row or column, from the clue.
        cells: Vec<Cell>,
        /// The sum.
        value: u32,
    },
    /// The value is how many digits are higher than all before them.
    Skyscraper {
        /// A whole row or column, from the clue.
        cells: Vec<Cell>,
        /// How many are seen.
        value: u32,
    },
    /// The first *x* digits add up to the value, where *x* is the first.
    XSum {
        /// A whole row or column, from the clue.
        cells: Vec<Cell>,
        /// The sum.
        value: u32,
    },
    /// A digit *d* in column *c* puts *c* in column *d* of its row, or likewise down a column.
    Indexer {
        /// In any order.
        cells: Vec<Cell>,
        /// The line that it points into.
        along: Along,
    },
    /// If the first digit is *x*, the *x*th cell holds the value.
    NumberedRoom {
        /// A whole row or column, from the clue.
        cells: Vec<Cell>,
        /// The digit.
        value: u32,
    },
    /// The ends differ by the value or more, and each inner digit is below both or above both.
    Lockout {
        /// Along the line.
        cells: Vec<Cell>,
        /// The least difference.
        value: u32,
    },
    /// The two ends add up to the same as the inner cells.
    DoubleArrow {
        /// Along the line.
        cells: Vec<Cell>,
    },
    /// The digits rise or fall in equal steps, or all are the same.
    Sequence {
        /// Along the line.
        cells: Vec<Cell>,
    },
    /// As many cells in a row as there are groups hold a digit of each group.
    GroupLine {
        /// Along the line.
        cells: Vec<Cell>,
        /// Sets of digits that share none. A digit in no group is barred.
        groups: Vec<Vec<u8>>,
    },
    /// Each 2×2 block holds a digit of every group, or of four of them if there are more.
    GroupBlocks {
        /// Sets of digits that share none.
        groups: Vec<Vec<u8>>,
    },
    /// A digit *d* that is in these cells is in just *d* of them.
    CountingCircles {
        /// In any order.
        cells: Vec<Cell>,
    },
    /// Each of the digits is in just so many of the cells. Other digits are free.
    LookAndSay {
        /// In any order.
        cells: Vec<Cell>,
        /// From 1.
        digits: Vec<u8>,
        /// One for each of the digits.
        counts: Vec<u8>,
    },
    /// All the sets have the same sum.
    EqualSums {
        /// Digits may repeat in one.
        sets: Vec<Vec<Cell>>,
    },
    /// All the sets hold the same digits, in the same order.
    Clone {
        /// They are equally long.
        sets: Vec<Vec<Cell>>,
    },
    /// Each cell is above those that share an edge with it and are not listed.
    Maximum {
        /// In any order.
        cells: Vec<Cell>,
    },
    /// Each cell is below those that share an edge with it and are not listed.
    Minimum {
        /// In any order.
        cells: Vec<Cell>,
    },
    /// No two cells that share an edge have this difference, ratio or sum.
    Negative {
        /// Which of those.
        of: Relation,
        /// What it may not be.
        value: u32,
        /// The pairs of cells that are free of the rule.
        except: Vec<Vec<Cell>>,
    },
}

/// What two digits have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Relation {
    /// The greater less the lesser.
    Difference,
    /// The greater divided by the lesser.
    Ratio,
    /// Their total.
    Sum,
}

crate::named!(Relation { Difference = "difference", Ratio = "ratio", Sum = "sum" });

/// `Main` starts at r1c1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Diagonal {
    /// From the top left.
    Main,
    /// From the top right.
    Anti,
}

crate::named!(Diagonal { Main = "main", Anti = "anti" });

/// The line in which an indexer's digit names a place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Along {
    /// The digit names a column of the cell's row.
    Row,
    /// The digit names a row of the cell's column.
    Column,
}

crate::named!(Along { Row = "row", Column = "column" });
