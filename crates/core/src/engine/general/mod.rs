//! The engine for any size, with pencil marks and further rules.

mod generate;
mod hints;
mod solver;

pub use generate::Order;
pub use hints::{Attempt, open_marks};
pub use solver::Solver;
#[cfg(all(test, feature = "serde"))]
pub use solver::any_rule;
