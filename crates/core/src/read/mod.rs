//! One puzzle's written forms and links.
//!
//! Reading has two halves. [`AnyBoard`] is what a board's own text says: its [`cells`], its pencil
//! marks, or a whole puzzle in another program's form. [`Terms`] are what is said beside it, and
//! make a [`Sudoku`](crate::Sudoku) of that.

mod any_board;
#[cfg(feature = "serde")]
mod cages;
pub mod cells;
#[cfg(feature = "serde")]
mod foreign;
mod given;
mod hodoku;
mod jsudoku;
mod link;
mod marks;
#[cfg(feature = "serde")]
mod members;
mod role;
#[cfg(feature = "serde")]
mod rules;
mod sizes;
mod terms;
#[cfg(all(test, feature = "serde"))]
mod tests;
mod traits;
#[cfg(feature = "serde")]
mod unknown;

pub use any_board::{AnyBoard, Described};
#[cfg(feature = "serde")]
pub use foreign::{MAX_UNPACKED_CHARACTERS, fpuzzles, is_foreign};
pub use given::{Given, GivenRef};
pub use marks::is_row_of_marks;
#[cfg(feature = "serde")]
pub use members::{BOARD_NAMES, IGNORE_UNKNOWN_RULES, TERM_NAMES, is_label, is_term};
pub use role::Role;
pub use sizes::likely_sizes;
pub use terms::{Size, Terms};
