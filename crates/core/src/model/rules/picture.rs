//! What a rule looks like, in terms that the SVG and a shared link can both draw.

use crate::model::Diagonal;

#[derive(Clone)]
pub struct Picture {
    pub figure: Figure,
    /// The sentence that explains all figures of this look.
    pub key: String,
}

impl Figure {
    pub fn meaning(self, key: impl Into<String>) -> Picture {
        Picture { figure: self, key: key.into() }
    }
}

/// Each is drawn on its rule's cells.
#[derive(Clone, PartialEq)]
pub enum Figure {
    Diagonals(Option<Diagonal>),
    /// The rule's groups, in grey.
    Windows,
    /// Without a colour, in one that no other such figure has.
    Shade(Option<Colour>),
    InEachCell(Mark),
    /// The rule's digits, at the foot of each cell.
    Foot,
    /// The rule's digits, where four cells meet.
    Corner,
    Cage {
        label: Option<String>,
        is_dashed: bool,
    },
    /// An outline round each of the rule's sets. Its cells get a letter, and perhaps its number.
    Sets {
        colour: Colour,
        are_numbered: bool,
    },
    /// Text between two cells.
    Edge(String),
    Dots {
        is_black: bool,
        label: Option<u32>,
    },
    /// Between two cells, pointing at the first.
    Sign,
    Line(Line),
    Thermometer(Colour),
    Arrow,
    /// The rule's value, before its row or column.
    Outside(Frame),
    /// The rule's value, before its diagonal.
    Aslant,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Line {
    pub colour: Colour,
    /// In hundredths of a cell.
    pub width: i32,
    pub trim: Trim,
}

impl Line {
    pub fn wide(colour: Colour) -> Figure {
        Figure::Line(Self { colour, width: 20, trim: Trim::None })
    }

    pub fn thin(colour: Colour, trim: Trim) -> Figure {
        Figure::Line(Self { colour, width: 5, trim })
    }
}

/// What a line has besides.
#[derive(Clone, Copy, PartialEq)]
pub enum Trim {
    None,
    Number(u32),
    SpotInMiddle,
    CirclesAtEnds,
    DiamondsAtEnds,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Disc,
    Square,
    Ring,
    /// Arrowheads, towards the neighbours that are not marked.
    Outward,
    Inward,
}

/// What stands round a number outside the board.
#[derive(Clone, Copy, PartialEq)]
pub enum Frame {
    /// Such a clue may stand at either end of its line.
    None,
    Square,
    Circle,
    Diamond,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Colour {
    Grey,
    Blue,
    Green,
    Purple,
    Orange,
    Red,
    Teal,
    Yellow,
    Brown,
    Pink,
}

impl Colour {
    pub fn hex(self) -> &'static str {
        match self {
            Self::Grey => "#8b8f9a",
            Self::Blue => "#2f9bff",
            Self::Green => "#19b34b",
            Self::Purple => "#b45cf0",
            Self::Orange => "#ff9419",
            Self::Red => "#f0474f",
            Self::Teal => "#12b5b0",
            Self::Yellow => "#e6c800",
            Self::Brown => "#9a5b2e",
            Self::Pink => "#ff7ab8",
        }
    }
}

crate::named!(Colour {
    Grey = "grey", Blue = "blue", Green = "green", Purple = "purple", Orange = "orange",
    Red = "red", Teal = "teal", Yellow = "yellow", Brown = "brown", Pink = "pink",
});
