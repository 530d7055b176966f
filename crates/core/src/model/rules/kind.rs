//! The name and the definition of each type of rule.

use super::{Definition, Rule, types};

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
