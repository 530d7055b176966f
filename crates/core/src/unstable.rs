//! What the project's other crates need beyond the public API. It may change in any release, and
//! so may the hidden methods of public types.

// The questions, for a front end that reads them from options and paces the work.
pub use crate::ask::{
    AnalyzeRequest, HintRequest, Question, RateRequest, RenderRequest, RepairRequest, Series,
    SolveRequest, ValidateRequest,
};
#[cfg(feature = "serde")]
pub use crate::ask::{Caller, FromOptions, Options, ShareRequest};
#[cfg(feature = "schema")]
pub use crate::ask::{CellInput, PuzzleInput, generated_sizes, term_schemas, variant_names_schema};
pub use crate::pace::{Cancelled, Deadline, Pace, Unhurried};

// The vocabulary, for a file's rows.
pub use crate::model::{
    Alphabet, Answers, Code, Digits, Named, Rating, Rulebook, SudokuRef, Unapplied, Verdict,
    excerpt, labels_in,
};

// The pieces of the written forms, for finding where the boards of a file are.
pub use crate::read::cells::{
    Blanks, LineCells, LineKind, Notation, is_missing_value, is_separator, is_wrapping, normalized,
    run_of_cells, without_text_guard,
};
pub use crate::read::{AnyBoard, Given, GivenRef, Role, Size, is_row_of_marks};
#[cfg(feature = "serde")]
pub use crate::read::{BOARD_NAMES, IGNORE_UNKNOWN_RULES, TERM_NAMES, is_foreign, is_term};
