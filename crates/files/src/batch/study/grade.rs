//! Scores a model's prediction for a puzzle.

use std::ops::AddAssign;

use ninefold_core::unstable::SudokuRef;
use serde::{Serialize, Serializer};

use crate::check::Check;
use crate::puzzle::RowGrid;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Grade {
    /// Any legal completion of the puzzle is correct.
    pub verdict: Check,
    /// The share of the puzzle's blanks that are filled rightly.
    pub cell_accuracy: f64,
}

impl Grade {
    /// A wrong prediction is held to the nearest of `solutions`, and without one scores 0.
    pub fn of<'a>(
        puzzle: SudokuRef<'_>,
        prediction: Option<RowGrid<'_>>,
        solutions: impl IntoIterator<Item = RowGrid<'a>>,
    ) -> Self {
        let wrong = |cell_accuracy| Self { verdict: Check::Wrong, cell_accuracy };
        let Some(prediction) = prediction else { return wrong(0.0) };
        if puzzle.is_solved_by(prediction.digits()) {
            return Self { verdict: Check::Correct, cell_accuracy: 1.0 };
        }
        let accuracy = |solution: RowGrid<'_>| {
            share_filled_rightly(puzzle.clues, prediction.digits(), solution.digits())
        };
        wrong(solutions.into_iter().map(accuracy).fold(0.0, f64::max))
    }
}

fn share_filled_rightly(clues: &[u8], prediction: &[u8], solution: &[u8]) -> f64 {
    let blanks = clues.iter().zip(prediction.iter().zip(solution)).filter(|(clue, _)| **clue == 0);
    let right = blanks.clone().filter(|(_, (predicted, solved))| predicted == solved);
    right.count() as f64 / blanks.count().max(1) as f64
}

/// The grades of a file's readable rows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Grades {
    pub correct: u64,
    pub wrong: u64,
    /// The mean of the rows' `cell_accuracy`.
    #[cfg_attr(feature = "schema", schema(value_type = f64))]
    pub cell_accuracy: Mean,
}

impl From<Grade> for Grades {
    fn from(grade: Grade) -> Self {
        let correct = u64::from(grade.verdict == Check::Correct);
        let sum = (grade.cell_accuracy * Mean::ONE).round() as u128;
        Self { correct, wrong: 1 - correct, cell_accuracy: Mean { sum, count: 1 } }
    }
}

impl AddAssign for Grades {
    fn add_assign(&mut self, more: Self) {
        self.correct += more.correct;
        self.wrong += more.wrong;
        self.cell_accuracy.sum += more.cell_accuracy.sum;
        self.cell_accuracy.count += more.cell_accuracy.count;
    }
}

/// Summed in whole numbers, so that it does not depend on where a file was cut into chunks.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Mean {
    sum: u128,
    count: u64,
}

impl Mean {
    const ONE: f64 = (1u64 << 63) as f64;

    pub fn value(self) -> f64 {
        (self.sum / u128::from(self.count.max(1))) as f64 / Self::ONE
    }
}

impl Serialize for Mean {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.value())
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::Board;

    use super::*;

    /// Its six blanks take 416 and 641, in either order.
    const PUZZLE: &str =
        "349618572782359...651742389273895...195476238864231957527164893918523764436987125";

    fn filled(row_2: &str, row_4: &str) -> Board {
        PUZZLE.replacen("...", row_2, 1).replacen("...", row_4, 1).parse::<Board>().unwrap()
    }

    fn grade(prediction: Board) -> (Check, f64) {
        let (puzzle, solution) = (PUZZLE.parse::<Board>().unwrap(), filled("416", "641"));
        let prediction = Some(RowGrid::Classic(&prediction));
        let grade = Grade::of((&puzzle).into(), prediction, [RowGrid::Classic(&solution)]);
        (grade.verdict, grade.cell_accuracy)
    }

    #[test]
    fn any_legal_completion_is_correct() {
        assert_eq!(grade(filled("416", "641")), (Check::Correct, 1.0));
        assert_eq!(grade(filled("641", "416")), (Check::Correct, 1.0));
    }

    #[test]
    fn accuracy_counts_only_the_blanks() {
        assert_eq!(grade(filled("416", "416")), (Check::Wrong, 0.5));
        assert_eq!(grade(filled("41.", "000")), (Check::Wrong, 2.0 / 6.0));
        assert_eq!(grade(PUZZLE.parse::<Board>().unwrap()), (Check::Wrong, 0.0));
        assert_eq!(grade(filled("416", "641").with_digit(1, 1, 9).unwrap()), (Check::Wrong, 1.0));
    }

    #[test]
    fn a_legal_grid_of_another_puzzle_is_wrong() {
        let other =
            "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
        assert_eq!(grade(other.parse::<Board>().unwrap()), (Check::Wrong, 0.0));
    }

    #[test]
    fn the_mean_is_over_rows() {
        let mut grades = Grades::default();
        assert_eq!(grades.cell_accuracy.value(), 0.0);
        [0.25, 0.5, 0.0].into_iter().for_each(|share| {
            grades += Grade { verdict: Check::Wrong, cell_accuracy: share }.into()
        });
        assert_eq!((grades.wrong, grades.cell_accuracy.value()), (3, 0.25));
    }
}
