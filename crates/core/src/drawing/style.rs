//! How a picture is inked: for a screen, or for a press that has only black.

use crate::model::Named;
use crate::model::picture::Colour;

/// It is 7 points when a 9×9 board, with its title and clues all round, is 82 mm high.
const LEAST_PRINTED_FONT: i32 = 35;

/// What a picture is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub enum Style {
    /// In translucent colours, which suit any background.
    #[default]
    Screen,
    /// In solid black and grey on white, with letters in place of colours, and larger small type.
    Print,
}

crate::named!(Style { Screen = "screen", Print = "print" });

impl Style {
    pub(super) fn font(self, wanted: i32) -> i32 {
        if self == Self::Print { wanted.max(LEAST_PRINTED_FONT) } else { wanted }
    }

    /// The ink of the clues, and that of a player's digits.
    pub(super) fn inks(self) -> [&'static str; 2] {
        if self == Self::Print { ["#000"; 2] } else { ["#1b1e28", "#3450d2"] }
    }

    /// A colour that is shown at `percent` of its strength, by [`Self::opacity`].
    pub(super) fn colour(self, colour: Colour, percent: u8) -> String {
        match self {
            Self::Screen => colour.hex().into(),
            Self::Print if percent == 100 => "#000".into(),
            Self::Print => format!("#{0:02x}{0:02x}{0:02x}", 255 - percent - percent / 4),
        }
    }

    pub(super) fn opacity(self, percent: u8) -> String {
        if self == Self::Print || percent == 100 {
            String::new()
        } else {
            format!(r#" opacity=".{percent}""#)
        }
    }

    /// A legend's sentence, which must not name a colour that isn't there.
    pub(super) fn sentence(self, key: &str) -> String {
        let without = |key: String, colour: &Colour| key.replace(&format!(" {colour} "), " ");
        match self {
            Self::Screen => key.into(),
            Self::Print => Colour::ALL.iter().fold(key.replace(" an orange ", " a "), without),
        }
    }
}
