//! The names of the techniques, and the scale that they are rated on.

/// A rating in tenths: 42 is 4.2.
pub type Tenths = u8;

/// A way of reasoning, roughly from the easiest to the hardest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Technique {
    /// The last blank of a unit: a row, column or box.
    FullHouse,
    /// A digit with one place in a unit.
    HiddenSingle,
    /// Pointing that leaves a hidden single.
    DirectPointing,
    /// A hidden pair that leaves a hidden single.
    DirectHiddenPair,
    /// A cell with one candidate.
    NakedSingle,
    /// A hidden triple that leaves a hidden single.
    DirectHiddenTriple,
    /// A box confines a digit to one line.
    Pointing,
    /// A line confines a digit to one box.
    Claiming,
    /// Two cells of a unit have only two digits.
    NakedPair,
    /// Two rows confine a digit to two columns, or the reverse.
    XWing,
    /// Two digits have only two cells of a unit.
    HiddenPair,
    /// As a naked pair, with three.
    NakedTriple,
    /// As an X-wing, with three.
    Swordfish,
    /// As a hidden pair, with three.
    HiddenTriple,
    /// Two linked parallel lines, each with two places for a digit.
    Skyscraper,
    /// As a skyscraper, with crossing lines.
    TwoStringKite,
    /// As a skyscraper, with a box for one line.
    TurbotFish,
    /// A pivot of two candidates, and two pincers.
    XyWing,
    /// A turbot fish with a group of cells as one place.
    GroupedTurbotFish,
    /// A pivot of three candidates, and two pincers.
    XyzWing,
    /// Four cells whose two digits could be swapped for a second solution.
    UniqueRectangle,
    /// As a unique rectangle, with more cells.
    UniqueLoop,
    /// As a naked pair, with four.
    NakedQuad,
    /// As an X-wing, with four.
    Jellyfish,
    /// As a hidden pair, with four.
    HiddenQuad,
    /// Three linked units on one digit.
    XChain,
    /// Three cells of a unit with one digit to spare, and a cell with two candidates.
    WxyzWing,
    /// Nearly every blank has two candidates.
    BivalueUniversalGrave,
    /// As a WXYZ-wing, with four cells of a unit.
    VwxyzWing,
    /// A loop of cells with two candidates each.
    XyCycle,
    /// A loop of candidates that are false and true in turn.
    Cycle,
    /// Two cells with the same two candidates, linked by one of them.
    WWing,
    /// Candidates that are false and true in turn.
    Chain,
    /// A supposition that leaves its own digit no place in a unit.
    Nishio,
    /// Every choice in a cell rules out the same candidate.
    CellForcingChains,
    /// Every place for a digit in a unit rules out the same candidate.
    UnitForcingChains,
    /// A supposition from which singles lead to a contradiction.
    DynamicForcingChain,
    /// No technique applies, so a digit is taken from the solution.
    TrialAndError,
    /// What one further rule, such as a thermometer, rules out by itself.
    Rule,
    /// The last blank of a cage, or of any other sum.
    RestOfSum,
    /// A cage or a line can hold only some sets of digits.
    DigitSets,
    /// A rule needs a digit, and has one place for it.
    ForcedDigit,
    /// A rule needs a digit, which the cells that see all its places then lack.
    LockedDigit,
    /// A row, column or region has a digit only within a cage, whose set must then include it.
    ConfinedDigit,
    /// The total of some rows, columns or regions, less the sums in them, leaves one cell.
    LeftoverCell,
    /// As a leftover cell, with several.
    LeftoverCells,
    /// A digit from which easier steps lead to a contradiction.
    Supposition,
}

crate::named!(Technique {
    FullHouse = "full_house",
    HiddenSingle = "hidden_single",
    DirectPointing = "direct_pointing",
    DirectHiddenPair = "direct_hidden_pair",
    NakedSingle = "naked_single",
    DirectHiddenTriple = "direct_hidden_triple",
    Pointing = "pointing",
    Claiming = "claiming",
    NakedPair = "naked_pair",
    XWing = "x_wing",
    HiddenPair = "hidden_pair",
    NakedTriple = "naked_triple",
    Swordfish = "swordfish",
    HiddenTriple = "hidden_triple",
    Skyscraper = "skyscraper",
    TwoStringKite = "two_string_kite",
    TurbotFish = "turbot_fish",
    XyWing = "xy_wing",
    GroupedTurbotFish = "grouped_turbot_fish",
    XyzWing = "xyz_wing",
    UniqueRectangle = "unique_rectangle",
    UniqueLoop = "unique_loop",
    NakedQuad = "naked_quad",
    Jellyfish = "jellyfish",
    HiddenQuad = "hidden_quad",
    XChain = "x_chain",
    WxyzWing = "wxyz_wing",
    BivalueUniversalGrave = "bivalue_universal_grave",
    VwxyzWing = "vwxyz_wing",
    XyCycle = "xy_cycle",
    Cycle = "cycle",
    WWing = "w_wing",
    Chain = "chain",
    Nishio = "nishio",
    CellForcingChains = "cell_forcing_chains",
    UnitForcingChains = "unit_forcing_chains",
    DynamicForcingChain = "dynamic_forcing_chain",
    TrialAndError = "trial_and_error",
    Rule = "rule",
    RestOfSum = "rest_of_sum",
    DigitSets = "digit_sets",
    ForcedDigit = "forced_digit",
    LockedDigit = "locked_digit",
    ConfinedDigit = "confined_digit",
    LeftoverCell = "leftover_cell",
    LeftoverCells = "leftover_cells",
    Supposition = "supposition",
});

/// `easy` is a rating under 1.5, `medium` under 2.5, `hard` under 5.0, and `diabolical` the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Level {
    /// Rated under 1.5.
    Easy,
    /// From 1.5 to 2.4.
    Medium,
    /// From 2.5 to 4.9.
    Hard,
    /// From 5.0 up.
    Diabolical,
}

impl Level {
    /// From the easiest up.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Diabolical];

    pub(crate) fn of(rating: Tenths) -> Self {
        Self::ALL.into_iter().find(|level| rating <= level.ceiling()).unwrap_or(Self::Diabolical)
    }

    /// The highest rating of this level.
    pub(crate) fn ceiling(self) -> Tenths {
        match self {
            Self::Easy => 14,
            Self::Medium => 24,
            Self::Hard => 49,
            Self::Diabolical => Tenths::MAX,
        }
    }
}

crate::named!(Level { Easy = "easy", Medium = "medium", Hard = "hard", Diabolical = "diabolical" });
