//! The rules that a puzzle may add to its rows, columns and regions.

mod check;
mod conflicts;
mod groups;
mod rulebook;

pub use conflicts::{Conflict, ConflictUnit};
pub(super) use groups::groups_of;
pub use groups::{Group, Source};
pub use rulebook::{BadRule, MAX_RULE_CELLS, MAX_RULES, Rulebook};

use crate::classic::Cell;

/// One rule, as its setter gave it. docs/variants.md says when each holds.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Both diagonals, unless `which` names one.
    Diagonal {
        which: Option<Diagonal>,
    },
    Windoku,
    DisjointGroups,
    AntiKnight,
    AntiKing,
    NonConsecutive,
    NoRatio,
    NoXv,
    Odd {
        cells: Vec<Cell>,
    },
    Even {
        cells: Vec<Cell>,
    },
    OneOf {
        cells: Vec<Cell>,
        digits: Vec<u8>,
    },
    Contains {
        cells: Vec<Cell>,
        digits: Vec<u8>,
    },
    Distinct {
        cells: Vec<Cell>,
    },
    Cage {
        cells: Vec<Cell>,
        value: Option<u32>,
    },
    Sum {
        cells: Vec<Cell>,
        value: u32,
    },
    Arrow {
        bulb: Vec<Cell>,
        cells: Vec<Cell>,
    },
    Thermo {
        cells: Vec<Cell>,
        slow: bool,
    },
    Palindrome {
        cells: Vec<Cell>,
    },
    Difference {
        cells: Vec<Cell>,
        value: u32,
    },
    Ratio {
        cells: Vec<Cell>,
        value: u32,
    },
    Whisper {
        cells: Vec<Cell>,
        value: u32,
    },
    Renban {
        cells: Vec<Cell>,
    },
    Between {
        cells: Vec<Cell>,
    },
    Entropic {
        cells: Vec<Cell>,
    },
    Zipper {
        cells: Vec<Cell>,
    },
    RegionSum {
        cells: Vec<Cell>,
    },
    Sandwich {
        cells: Vec<Cell>,
        value: u32,
    },
    Skyscraper {
        cells: Vec<Cell>,
        value: u32,
    },
    XSum {
        cells: Vec<Cell>,
        value: u32,
    },
    Indexer {
        cells: Vec<Cell>,
        along: Along,
    },
}

/// `Main` starts at r1c1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Diagonal {
    Main,
    Anti,
}

crate::named!(Diagonal { Main = "main", Anti = "anti" });

/// The line in which an indexer's digit names a place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Along {
    Row,
    Column,
}

crate::named!(Along { Row = "row", Column = "column" });

macro_rules! kinds {
    ($($kind:ident = $name:literal,)*) => {
        /// A rule's `type`.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum RuleKind { $($kind),* }

        crate::named!(RuleKind { $($kind = $name),* });

        impl Rule {
            pub fn kind(&self) -> RuleKind {
                match self { $(Self::$kind { .. } => RuleKind::$kind),* }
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
    NonConsecutive = "non_consecutive",
    NoRatio = "no_ratio",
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

    /// The field `cells`. Empty for a rule about the whole board.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Diagonal { .. }
            | Self::Windoku
            | Self::DisjointGroups
            | Self::AntiKnight
            | Self::AntiKing
            | Self::NonConsecutive
            | Self::NoRatio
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
            Self::Sum { value, .. }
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
