//! The rules that a puzzle may add to its rows, columns and regions.
//!
//! A type of rule is a variant in `rule.rs`, a line in `kind.rs`, and a file in `types/`,
//! which says all that there is to it.

mod check;
mod conflicts;
mod definition;
mod demands;
mod fields;
mod groups;
mod kind;
pub mod picture;
mod rule;
mod rulebook;
mod table;
#[cfg(all(test, feature = "serde"))]
mod tests;
mod types;

use check::Check;
pub use conflicts::{Conflict, ConflictUnit};
use definition::Definition;
pub use definition::{Field, Fields, Wording};
use demands::Demand;
pub use demands::{CellIndex, Demands, Equation, Pattern};
pub use groups::{Group, GroupOrigin};
pub use kind::RuleKind;
use picture::Picture;
pub use rule::{Along, Diagonal, Relation, Rule};
#[cfg(any(feature = "schema", all(test, feature = "serde")))]
pub use rulebook::MAX_RULES;
pub use rulebook::Rulebook;
pub use table::Table;
#[cfg(feature = "serde")]
pub use types::digit_groups::Grouping;
