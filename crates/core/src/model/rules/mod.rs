//! The rules that a puzzle may add to its rows, columns and regions.

mod check;
mod conflicts;
mod groups;
mod rulebook;
#[cfg(all(test, feature = "serde"))]
mod tests;

pub use conflicts::{Conflict, ConflictUnit};
pub use groups::{Group, GroupOrigin, groups_of};
#[cfg(any(feature = "schema", all(test, feature = "serde")))]
pub use rulebook::MAX_RULES;
pub use rulebook::Rulebook;

use super::Cell;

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
}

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

macro_rules! kinds {
    ($($kind:ident $(| $alike:ident)? = $name:literal,)*) => {
        /// A rule's `type`.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum RuleKind { $($kind),* }

        crate::named!(RuleKind { $($kind = $name),* });

        impl Rule {
            #[doc(hidden)]
            pub fn kind(&self) -> RuleKind {
                match self { $(Self::$kind { .. } $(| Self::$alike { .. })? => RuleKind::$kind),* }
            }
        }
    };
}

kinds! {
    Diagonal = "diagonal",
    Windoku = "windoku",
    DisjointGroups = "disjoint_groups",
    AntiKnight = "anti_knight",
    AntiKing = "anti_king",
    NonConsecutive | NoDifferenceOf = "non_consecutive",
    NoRatio | NoRatioOf = "no_ratio",
    NoXv = "no_xv",
    Odd = "odd",
    Even = "even",
    OneOf = "one_of",
    Contains = "contains",
    Distinct = "distinct",
    Cage = "cage",
    Sum = "sum",
    Arrow = "arrow",
    Thermo = "thermo",
    Palindrome = "palindrome",
    Difference = "difference",
    Ratio = "ratio",
    Whisper = "whisper",
    Renban = "renban",
    Between = "between",
    Entropic = "entropic",
    Zipper = "zipper",
    RegionSum = "region_sum",
    Sandwich = "sandwich",
    Skyscraper = "skyscraper",
    XSum = "x_sum",
    Indexer = "indexer",
}

impl Rule {
    /// The rule of that kind, if it needs no fields.
    pub fn without_fields(kind: RuleKind) -> Option<Self> {
        Some(match kind {
            RuleKind::Diagonal => Self::Diagonal { which: None },
            RuleKind::Windoku => Self::Windoku,
            RuleKind::DisjointGroups => Self::DisjointGroups,
            RuleKind::AntiKnight => Self::AntiKnight,
            RuleKind::AntiKing => Self::AntiKing,
            RuleKind::NonConsecutive => Self::NonConsecutive,
            RuleKind::NoRatio => Self::NoRatio,
            RuleKind::NoXv => Self::NoXv,
            _ => return None,
        })
    }

    /// The rule that bars this difference between cells that share an edge.
    #[cfg(feature = "serde")]
    pub(crate) fn no_difference_of(value: u32) -> Self {
        if value == 1 { Self::NonConsecutive } else { Self::NoDifferenceOf { value } }
    }

    /// The rule that bars this ratio between cells that share an edge.
    #[cfg(feature = "serde")]
    pub(crate) fn no_ratio_of(value: u32) -> Self {
        if value == 2 { Self::NoRatio } else { Self::NoRatioOf { value } }
    }

    /// The field `cells`. Empty for a rule about the whole board.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Diagonal { .. }
            | Self::Windoku
            | Self::DisjointGroups
            | Self::AntiKnight
            | Self::AntiKing
            | Self::NonConsecutive
            | Self::NoDifferenceOf { .. }
            | Self::NoRatio
            | Self::NoRatioOf { .. }
            | Self::NoXv => &[],
            Self::Odd { cells }
            | Self::Even { cells }
            | Self::OneOf { cells, .. }
            | Self::Contains { cells, .. }
            | Self::Distinct { cells }
            | Self::Cage { cells, .. }
            | Self::Sum { cells, .. }
            | Self::Arrow { cells, .. }
            | Self::Thermo { cells, .. }
            | Self::Palindrome { cells }
            | Self::Difference { cells, .. }
            | Self::Ratio { cells, .. }
            | Self::Whisper { cells, .. }
            | Self::Renban { cells }
            | Self::Between { cells }
            | Self::Entropic { cells }
            | Self::Zipper { cells }
            | Self::RegionSum { cells }
            | Self::Sandwich { cells, .. }
            | Self::Skyscraper { cells, .. }
            | Self::XSum { cells, .. }
            | Self::Indexer { cells, .. } => cells,
        }
    }

    /// The field `bulb`. Empty for all but an arrow.
    pub fn bulb(&self) -> &[Cell] {
        if let Self::Arrow { bulb, .. } = self { bulb } else { &[] }
    }

    /// The field `digits`. Empty for a rule that has none.
    pub fn digits(&self) -> &[u8] {
        match self {
            Self::OneOf { digits, .. } | Self::Contains { digits, .. } => digits,
            _ => &[],
        }
    }

    /// The field `value`.
    pub fn value(&self) -> Option<u32> {
        match *self {
            Self::Cage { value, .. } => value,
            Self::NoDifferenceOf { value }
            | Self::NoRatioOf { value }
            | Self::Sum { value, .. }
            | Self::Difference { value, .. }
            | Self::Ratio { value, .. }
            | Self::Whisper { value, .. }
            | Self::Sandwich { value, .. }
            | Self::Skyscraper { value, .. }
            | Self::XSum { value, .. } => Some(value),
            _ => None,
        }
    }
}
