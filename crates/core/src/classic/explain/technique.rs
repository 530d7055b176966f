//! The names of the techniques, and the scale that they are rated on.

/// A rating in tenths: 42 is 4.2.
pub type Tenths = u8;

/// A way of reasoning, roughly from the easiest to the hardest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Technique {
    FullHouse,
    HiddenSingle,
    DirectPointing,
    DirectHiddenPair,
    NakedSingle,
    DirectHiddenTriple,
    Pointing,
    Claiming,
    NakedPair,
    XWing,
    HiddenPair,
    NakedTriple,
    Swordfish,
    HiddenTriple,
    Skyscraper,
    TwoStringKite,
    TurbotFish,
    XyWing,
    GroupedTurbotFish,
    XyzWing,
    UniqueRectangle,
    UniqueLoop,
    NakedQuad,
    Jellyfish,
    HiddenQuad,
    XChain,
    WxyzWing,
    BivalueUniversalGrave,
    VwxyzWing,
    XyCycle,
    Cycle,
    WWing,
    Chain,
    Nishio,
    CellForcingChains,
    UnitForcingChains,
    DynamicForcingChain,
    TrialAndError,
    /// What one further rule, such as a cage, rules out by itself.
    Rule,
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
});

/// `easy` is a rating under 1.5, `medium` under 2.5, `hard` under 5.0, and `diabolical` the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Diabolical,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Diabolical];

    pub(super) fn of(rating: Tenths) -> Self {
        Self::ALL.into_iter().find(|level| rating <= level.ceiling()).unwrap_or(Self::Diabolical)
    }

    /// The highest rating of this level.
    pub(super) fn ceiling(self) -> Tenths {
        match self {
            Self::Easy => 14,
            Self::Medium => 24,
            Self::Hard => 49,
            Self::Diabolical => Tenths::MAX,
        }
    }
}

crate::named!(Level { Easy = "easy", Medium = "medium", Hard = "hard", Diabolical = "diabolical" });

/// What a chain of `statements` ("r1c2 is 5", "r1c7 is not 5") adds to its technique's rating: a
/// tenth each time that it grows by about half.
pub fn length_bonus(statements: usize) -> Tenths {
    const LENGTHS: [usize; 14] = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384];
    LENGTHS.iter().take_while(|&&length| statements > length + 2).count() as Tenths
}
