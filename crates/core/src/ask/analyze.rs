//! What a setter wants to know of a puzzle in the making.

#[cfg(feature = "serde")]
use super::{FromOptions, Options};
use super::{NoReply, Question};
use crate::engine::{Prober, Solver, Unanswered, canonical};
#[cfg(feature = "serde")]
use crate::model::ReadError;
use crate::model::{Board, Cell, Conflict, Digits, Status, Sudoku, Warning};
use crate::pace::{Cancelled, Pace};

/// Finds the digits that each cell has in some solution, and the clues that are not needed.
///
/// ```
/// # let board: ninefold_core::Board = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
/// let analysis = ninefold_core::analyze(board);
/// assert_eq!(analysis.minimal, Some(false));
/// assert_eq!(analysis.true_candidates.unwrap()[2], "4");
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
pub fn analyze(puzzle: impl Into<Sudoku>) -> Analysis {
    Solver::new().analyze(puzzle)
}

impl Solver {
    /// As [`analyze`].
    pub fn analyze(&self, puzzle: impl Into<Sudoku>) -> Analysis {
        let question = AnalyzeRequest { board: puzzle.into() };
        let withheld = |refusal| Analysis::bare(&question.board, Status::Undecided, vec![refusal]);
        self.ask_unhurried(&question).unwrap_or_else(|refusal| withheld(refusal.into()))
    }
}

/// A puzzle to analyze.
#[doc(hidden)]
#[derive(Debug, Clone)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct AnalyzeRequest {
    /// The puzzle, of any size and rules.
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub board: Sudoku,
}

/// What is proved of a puzzle. Whatever the work limit left open is left out, with a warning.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Analysis {
    /// As from solving it.
    pub status: Status,
    /// For each cell in reading order, the digits that some solution has there.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub true_candidates: Option<Vec<String>>,
    /// For a `unique` puzzle: whether it needs every one of its clues.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub minimal: Option<bool>,
    /// The clues without which it is still `unique`. That holds for each alone, not for two at once.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub redundant_clues: Option<Vec<Cell>>,
    /// For a classic board: the least of its rearrangements, the same in every release.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    #[cfg_attr(feature = "schema", schema(nullable = false))]
    pub canonical: Option<Board>,
    /// The rules that an `invalid` board breaks.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub conflicts: Vec<Conflict>,
    /// What was not applied or not given.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub warnings: Vec<Warning>,
}

#[cfg(feature = "serde")]
impl FromOptions for AnalyzeRequest {
    const OPTIONS: &[&str] = &[];

    fn from_options(options: &Options) -> Result<Self, ReadError> {
        Ok(Self { board: options.sudoku()? })
    }
}

impl Question for AnalyzeRequest {
    type Reply = Analysis;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Analysis, NoReply> {
        let verdict = solver.verdict(&self.board, pace)??;
        let status = verdict.status;
        let mut analysis = Analysis::bare(&self.board, status, verdict.warnings.clone());
        if analysis.canonical.is_none() {
            let detail = "`canonical` is left out: only classic 9×9 boards have that form";
            analysis.warnings.push(Warning::new("not_applicable", detail));
        }

        let mut prober = Prober::new(self.board.view(), solver, pace);
        let true_candidates = match (verdict.only_solution(), status) {
            (Some(solution), _) => {
                let mut redundant = Vec::new();
                let searched = prober.find_redundant_clues(&mut redundant);
                let is_whole = analysis.known("redundant_clues", searched)?.is_some();
                analysis.minimal =
                    (is_whole || !redundant.is_empty()).then_some(redundant.is_empty());
                analysis.redundant_clues = is_whole.then_some(redundant);
                Ok(solution.digits().iter().map(|&digit| Digits::only(digit)).collect())
            }
            (None, Status::Multiple) => prober.true_candidates(),
            (None, Status::Undecided) => Err(Unanswered::OutOfWork),
            (None, _) => Ok(vec![Digits::NONE; self.board.digits().len()]),
        };
        let text = |digits: Digits| self.board.alphabet().text(digits.iter());
        let true_candidates = analysis.known("true_candidates", true_candidates)?;
        analysis.true_candidates = true_candidates.map(|all| all.into_iter().map(text).collect());
        Ok(analysis)
    }
}

impl Analysis {
    /// All that needs no further search.
    fn bare(puzzle: &Sudoku, status: Status, warnings: Vec<Warning>) -> Self {
        Self {
            status,
            true_candidates: None,
            minimal: None,
            redundant_clues: None,
            canonical: puzzle.classic().map(canonical),
            conflicts: if status == Status::Invalid {
                puzzle.view().conflicts()
            } else {
                Vec::new()
            },
            warnings,
        }
    }

    /// The answer for `field`, or else a warning that it is left out.
    fn known<T>(
        &mut self,
        field: &str,
        answer: Result<T, Unanswered>,
    ) -> Result<Option<T>, Cancelled> {
        match answer {
            Ok(answer) => Ok(Some(answer)),
            Err(Unanswered::Cancelled) => Err(Cancelled),
            Err(Unanswered::OutOfWork) => {
                let detail = format!("`{field}` is left out: the work limit ran out first");
                self.warnings.push(Warning::new("stopped_early", detail));
                Ok(None)
            }
        }
    }
}
