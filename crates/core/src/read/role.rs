//! What a board is read as.

/// An error calls the board by this name.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Board,
    Puzzle,
    Solution,
    Prediction,
}

crate::named!(Role { Board = "board", Puzzle = "puzzle", Solution = "solution", Prediction = "prediction" });
