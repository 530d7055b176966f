//! The rules that a puzzle may add to its rows, columns and regions.
//!
//! A type of rule is a variant here and a file in `types/`, which says all that there is to it.

mod check;
mod conflicts;
mod definition;
mod demands;
mod groups;
pub mod picture;
mod rulebook;
mod table;
#[cfg(all(test, feature = "serde"))]
mod tests;
mod types;

use check::Check;
pub use conflicts::{Conflict, ConflictUnit};
use definition::Definition;
pub use definition::{Field, Fields, Wording};
use demands::Demand;
pub use demands::{CellIndex, Demands, Equation, Pattern};
pub use groups::{Group, GroupOrigin};
use picture::Picture;
#[cfg(any(feature = "schema", all(test, feature = "serde")))]
pub use rulebook::MAX_RULES;
pub use rulebook::Rulebook;
pub use table::Table;
#[cfg(feature = "serde")]
pub use types::digit_groups::Grouping;

use super::{Cell, Shape};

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

macro_rules! kinds {
    ($($kind:ident $(| $alike:ident)? = $name:literal in $file:ident::$definition:ident,)*) => {
        /// A rule's `type`.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum RuleKind { $($kind),* }

        crate::named!(RuleKind { $($kind = $name),* });

        impl RuleKind {
            pub(crate) fn definition(self) -> &'static Definition {
                match self { $(Self::$kind => &types::$file::$definition),* }
            }
        }

        impl Rule {
            #[doc(hidden)]
            pub fn kind(&self) -> RuleKind {
                match self { $(Self::$kind { .. } $(| Self::$alike { .. })? => RuleKind::$kind),* }
            }
        }
    };
}

kinds! {
    Diagonal = "diagonal" in diagonal::DIAGONAL,
    Windoku = "windoku" in windoku::WINDOKU,
    DisjointGroups = "disjoint_groups" in disjoint_groups::DISJOINT_GROUPS,
    AntiKnight = "anti_knight" in chess::ANTI_KNIGHT,
    AntiKing = "anti_king" in chess::ANTI_KING,
    NonConsecutive | NoDifferenceOf = "non_consecutive" in negative::NON_CONSECUTIVE,
    NoRatio | NoRatioOf = "no_ratio" in negative::NO_RATIO,
    NoXv = "no_xv" in negative::NO_XV,
    Odd = "odd" in parity::ODD,
    Even = "even" in parity::EVEN,
    OneOf = "one_of" in one_of::ONE_OF,
    Contains = "contains" in contains::CONTAINS,
    Distinct = "distinct" in distinct::DISTINCT,
    Cage = "cage" in cage::CAGE,
    Sum = "sum" in sum::SUM,
    Arrow = "arrow" in arrow::ARROW,
    Thermo = "thermo" in thermo::THERMO,
    Palindrome = "palindrome" in palindrome::PALINDROME,
    Difference = "difference" in dots::DIFFERENCE,
    Ratio = "ratio" in dots::RATIO,
    Whisper = "whisper" in whisper::WHISPER,
    Renban = "renban" in renban::RENBAN,
    Between = "between" in between::BETWEEN,
    Entropic = "entropic" in digit_groups::ENTROPIC,
    Zipper = "zipper" in zipper::ZIPPER,
    RegionSum = "region_sum" in region_sum::REGION_SUM,
    Sandwich = "sandwich" in sandwich::SANDWICH,
    Skyscraper = "skyscraper" in skyscraper::SKYSCRAPER,
    XSum = "x_sum" in x_sum::X_SUM,
    Indexer = "indexer" in indexer::INDEXER,
    NumberedRoom = "numbered_room" in numbered_room::NUMBERED_ROOM,
    Lockout = "lockout" in lockout::LOCKOUT,
    DoubleArrow = "double_arrow" in double_arrow::DOUBLE_ARROW,
    Sequence = "sequence" in sequence::SEQUENCE,
    GroupLine = "group_line" in digit_groups::GROUP_LINE,
    GroupBlocks = "group_blocks" in digit_groups::GROUP_BLOCKS,
    CountingCircles = "counting_circles" in counting_circles::COUNTING_CIRCLES,
    LookAndSay = "look_and_say" in look_and_say::LOOK_AND_SAY,
    EqualSums = "equal_sums" in equal_sums::EQUAL_SUMS,
    Clone = "clone" in clone::CLONE,
    Maximum = "maximum" in extremes::MAXIMUM,
    Minimum = "minimum" in extremes::MINIMUM,
    Negative = "negative" in negative::NEGATIVE,
}

impl Rule {
    pub(crate) fn definition(&self) -> &'static Definition {
        self.kind().definition()
    }

    /// The rule of that kind, if it needs no fields.
    pub fn without_fields(kind: RuleKind) -> Option<Self> {
        let Definition { required, make, .. } = kind.definition();
        required.is_empty().then(|| make(Fields::default(), 9))
    }

    /// The rule that bars this difference between cells that share an edge.
    pub(crate) fn no_difference_of(value: u32) -> Self {
        if value == 1 { Self::NonConsecutive } else { Self::NoDifferenceOf { value } }
    }

    /// The rule that bars this ratio between cells that share an edge.
    pub(crate) fn no_ratio_of(value: u32) -> Self {
        if value == 2 { Self::NoRatio } else { Self::NoRatioOf { value } }
    }

    /// The field `cells`. Empty for a rule about the whole board, or about several sets.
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
            | Self::NoXv
            | Self::GroupBlocks { .. }
            | Self::EqualSums { .. }
            | Self::Clone { .. }
            | Self::Negative { .. } => &[],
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
            | Self::Indexer { cells, .. }
            | Self::NumberedRoom { cells, .. }
            | Self::Lockout { cells, .. }
            | Self::DoubleArrow { cells }
            | Self::Sequence { cells }
            | Self::GroupLine { cells, .. }
            | Self::CountingCircles { cells }
            | Self::LookAndSay { cells, .. }
            | Self::Maximum { cells }
            | Self::Minimum { cells } => cells,
        }
    }

    /// The field `bulb`. Empty for all but an arrow.
    pub fn bulb(&self) -> &[Cell] {
        if let Self::Arrow { bulb, .. } = self { bulb } else { &[] }
    }

    /// The field `digits`. Empty for a rule that has none.
    pub fn digits(&self) -> &[u8] {
        match self {
            Self::OneOf { digits, .. }
            | Self::Contains { digits, .. }
            | Self::LookAndSay { digits, .. } => digits,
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
            | Self::XSum { value, .. }
            | Self::NumberedRoom { value, .. }
            | Self::Lockout { value, .. }
            | Self::Negative { value, .. } => Some(value),
            _ => None,
        }
    }

    /// The field `sets` or `except`. Empty for a rule that has neither.
    pub fn sets(&self) -> &[Vec<Cell>] {
        match self {
            Self::EqualSums { sets }
            | Self::Clone { sets }
            | Self::Negative { except: sets, .. } => sets,
            _ => &[],
        }
    }

    /// The value, or 0.
    pub(crate) fn number(&self) -> u64 {
        self.value().unwrap_or(0).into()
    }

    pub(crate) fn groups(&self, shape: &Shape) -> Vec<Vec<Cell>> {
        (self.definition().groups)(self, shape)
    }

    /// Those in any of its fields.
    #[doc(hidden)]
    pub fn listed_cells(&self) -> impl Iterator<Item = Cell> {
        self.bulb().iter().chain(self.cells()).chain(self.sets().iter().flatten()).copied()
    }

    fn listed_digits(&self) -> impl Iterator<Item = u8> {
        let groups = match self {
            Self::GroupLine { groups, .. } | Self::GroupBlocks { groups } => &groups[..],
            _ => &[],
        };
        self.digits().iter().chain(groups.iter().flatten()).copied()
    }

    /// The cells that it counts for, towards the limit and the work. Of rules about the whole board
    /// there can be many only of those with fields, so each of these counts for all the cells.
    pub(crate) fn extent(&self, shape: &Shape) -> usize {
        let covers_board = matches!(self, Self::GroupBlocks { .. } | Self::Negative { .. });
        self.listed_cells().count() + if covers_board { shape.cell_count() } else { 0 }
    }
}
