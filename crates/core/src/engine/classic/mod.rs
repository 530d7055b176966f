//! The engine for classic 9×9 sudoku.

pub mod canonical;
pub mod explain;
pub mod generate;
pub mod repair;
pub mod solver;
