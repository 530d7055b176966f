//! The ratings that each technique's steps have.

use std::ops::RangeInclusive;

use crate::model::Technique::{self, *};
use crate::model::Tenths;

/// The rating just below that of trial and error.
pub const HARDEST_BY_LOGIC: Tenths = 92;

/// Chains are rated by their length, which has no bound.
pub const SCALE: &[(Technique, RangeInclusive<Tenths>)] = &[
    (FullHouse, 10..=10),
    (HiddenSingle, 12..=12),
    (HiddenSingle, 15..=15),
    (DirectPointing, 17..=17),
    (DirectHiddenPair, 20..=20),
    (NakedSingle, 23..=23),
    (DirectHiddenTriple, 25..=25),
    (Pointing, 26..=26),
    (Claiming, 28..=28),
    (NakedPair, 30..=30),
    (XWing, 32..=32),
    (HiddenPair, 34..=34),
    (NakedTriple, 36..=36),
    (Swordfish, 38..=38),
    (HiddenTriple, 40..=40),
    (Skyscraper, 40..=40),
    (TwoStringKite, 41..=41),
    (TurbotFish, 42..=42),
    (XyWing, 42..=42),
    (GroupedTurbotFish, 43..=43),
    (XyzWing, 44..=44),
    (UniqueRectangle, 45..=53),
    (UniqueLoop, 45..=53),
    (NakedQuad, 50..=50),
    (Jellyfish, 52..=52),
    (HiddenQuad, 54..=54),
    (XChain, 54..=57),
    (WxyzWing, 55..=56),
    (BivalueUniversalGrave, 56..=60),
    (VwxyzWing, 62..=64),
    (XyCycle, 65..=HARDEST_BY_LOGIC),
    (Cycle, 70..=HARDEST_BY_LOGIC),
    (WWing, 70..=HARDEST_BY_LOGIC),
    (Chain, 70..=HARDEST_BY_LOGIC),
    (Nishio, 76..=HARDEST_BY_LOGIC),
    (CellForcingChains, 82..=HARDEST_BY_LOGIC),
    (UnitForcingChains, 82..=HARDEST_BY_LOGIC),
    (DynamicForcingChain, 87..=HARDEST_BY_LOGIC),
];
