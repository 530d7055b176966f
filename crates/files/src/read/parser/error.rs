//! Why a parser stops, in a form that can cross to the decoder.

use std::fmt::Display;

use ninefold_core::unstable::Code;
use serde::{Deserialize, Serialize};

use crate::read::{FileType, faults};
use crate::{Fault, FaultKind};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, Serialize, Deserialize)]
pub struct Error {
    pub cause: Cause,
    pub detail: String,
    /// The values of the option that would settle it.
    pub choices: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    Damaged,
    UnsupportedFile,
    UnsupportedEncoding,
    NeedsTooMuchMemory,
    UnpackedTooLarge,
    NoPuzzles,
    AmbiguousColumns,
    BadMember,
    SeveralFiles,
    BadSheet,
    SeveralSheets,
}

impl Cause {
    pub fn because(self, detail: impl Display) -> Error {
        // A library's message may quote any amount of the file.
        const LONGEST_DETAIL: usize = 1000;
        let printable = |symbol: char| if symbol.is_control() { ' ' } else { symbol };
        let detail = detail.to_string().chars().take(LONGEST_DETAIL).map(printable).collect();
        Error { cause: self, detail, choices: Vec::new() }
    }
}

pub fn damaged(cause: impl Display) -> Error {
    Cause::Damaged.because(cause)
}

pub fn unsupported(detail: impl Display) -> Error {
    Cause::UnsupportedFile.because(detail)
}

pub fn pickled() -> Error {
    unsupported(
        "the file holds pickled Python objects, which are never loaded; \
         save the boards as an array of numbers or of strings",
    )
}

pub fn no_puzzles(scope: &str) -> Error {
    Cause::NoPuzzles.because(faults::no_puzzles(scope))
}

/// Unless a reader says otherwise, a library's error is damage to the file.
impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        damaged(error)
    }
}

impl Error {
    pub fn into_fault(self, file_type: FileType) -> Fault {
        use FaultKind::{Broken, TooLarge, Unprocessable, Unsupported};

        let Self { cause, detail, choices } = self;
        let fault = |kind, code| Fault::new(kind, code, &detail);
        let choice = |code, option| fault(Unprocessable, code).with_choices(option, choices);
        match cause {
            Cause::Damaged => {
                let detail = format!("the {} is damaged or cut off: {detail}", file_type.noun());
                Fault::new(Broken, Code::BrokenFile, detail)
            }
            Cause::UnsupportedFile => fault(Unsupported, Code::UnsupportedFile),
            Cause::UnsupportedEncoding => fault(Unsupported, Code::UnsupportedEncoding),
            Cause::NeedsTooMuchMemory => fault(TooLarge, Code::NeedsTooMuchMemory),
            Cause::UnpackedTooLarge => fault(TooLarge, Code::UnpackedTooLarge),
            Cause::NoPuzzles => fault(Unprocessable, Code::NoPuzzles),
            Cause::AmbiguousColumns => choice(Code::AmbiguousColumns, "puzzle_column"),
            Cause::BadMember => choice(Code::BadMember, "member"),
            Cause::SeveralFiles => choice(Code::SeveralFiles, "member"),
            Cause::BadSheet => choice(Code::BadSheet, "sheet"),
            Cause::SeveralSheets => choice(Code::SeveralSheets, "sheet"),
        }
    }
}
