//! What the readers of text and of typed files share: the file's plan, which column is which, what a
//! value holds, and where rows go.

mod columns;
mod names;
pub mod plan;
mod roles;
mod sink;
mod stated;
pub mod terms;
mod value;

pub use columns::{Columns, Record, Slot};
pub use names::{
    Mention, declares_puzzle, distinct_names, names_board, names_puzzle, names_solution, numbered,
    shortened,
};
pub use roles::{Candidate, choose_roles};
pub use sink::{BITE, Sink};
pub use stated::{is_about_rules, read_stated};
pub use value::{
    BoardResult, Value, ValueKind, is_comment, is_nearly_full, read_board, resembles_board,
    trim_note,
};
