//! A rule's fields by name, whatever its type.

use super::{Definition, Fields, Rule, RuleKind};
use crate::model::{Cell, Shape};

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

    pub(super) fn listed_digits(&self) -> impl Iterator<Item = u8> {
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
