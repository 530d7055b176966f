//! Reads the puzzle of a question, and the game that a player has made of it.

use super::Options;
use crate::model::{Code, Game, ReadError, Sudoku};
use crate::read::cells::Notation;
use crate::read::{AnyBoard, Given, GivenRef, Role, TERM_NAMES, Terms};

impl Options {
    /// What the options say of how to read a board.
    pub fn terms(&self) -> Result<Terms, ReadError> {
        let mut terms = Terms::new();
        for (name, given) in TERM_NAMES.into_iter().filter_map(|it| Some((it, self.get(it)?))) {
            // A body's `variant` is the puzzle's own word. A query's or a flag's is the caller's.
            let is_typed =
                name == "variant" && (!self.has_board || matches!(given, Given::Text(_)));
            let checked = if is_typed { Terms::check_variants(given.view()) } else { Ok(()) };
            checked.and_then(|()| terms.set(name, given.view())).map_err(|error| {
                match error.cause {
                    Code::BadOption => given.refusal(error.cause, error.detail),
                    _ => error,
                }
            })?;
        }
        Ok(terms)
    }

    /// The board, of any size and rules.
    pub fn sudoku(&self) -> Result<Sudoku, ReadError> {
        self.terms()?.read_source(self.board.as_ref().map(Given::view))
    }

    /// The board, with the options `givens` and `candidates` as a player's.
    pub fn game(&self) -> Result<Game, ReadError> {
        let (terms, board) = (self.terms()?, self.board.as_ref().map(Given::view));
        let unmarked = terms.without_candidates();
        let in_givens = |given: &Given, error: ReadError| {
            let code = if matches!(given, Given::Text(_)) { Code::BadOption } else { error.cause };
            given.refusal(code, format!("in `givens`, {error}"))
        };
        // Either of the two boards may be a link or an object, and so bring the rules.
        let (board, givens) = match (self.get("givens"), board) {
            (Some(givens), Some(board)) if is_whole_puzzle(givens.view()) => {
                let read = unmarked.read_source(Some(givens.view()));
                let givens = read.map_err(|error| in_givens(givens, error))?;
                (another_board(&givens, board)?, Some(givens))
            }
            (givens, board) => {
                let board = match board {
                    Some(_) => unmarked.read_source(board)?,
                    None => unmarked.apply(terms.empty_board()?)?,
                };
                let read = |givens: &Given| {
                    another_board(&board, givens.view()).map_err(|error| in_givens(givens, error))
                };
                let givens = givens.map(read).transpose()?;
                (board, givens)
            }
        };
        let stated = terms.marks(&Notation::new(board.size(), Some(*board.alphabet())))?;
        let candidates = match (stated, board.candidates()) {
            (Some(stated), Some(own)) => {
                Some(stated.iter().zip(own).map(|(a, b)| *a & *b).collect())
            }
            (stated, own) => stated.or(own.map(Vec::from)),
        };
        Ok(Game { board: board.with_cells(board.digits(), None), givens, candidates })
    }

    /// [`Self::game`] if there are `givens`, and otherwise [`Self::sudoku`], whose marks are rules.
    pub fn game_if_given(&self) -> Result<Game, ReadError> {
        match self.get("givens") {
            Some(_) => self.game(),
            None => Ok(self.sudoku()?.into()),
        }
    }
}

fn is_whole_puzzle(board: GivenRef<'_>) -> bool {
    matches!(board, GivenRef::Json(value) if value.is_object())
        || board.text().is_some_and(|it| AnyBoard::is_described(it) || it.starts_with("{\""))
}

/// A board of the same size, symbols and rules as `puzzle`.
fn another_board(puzzle: &Sudoku, board: GivenRef<'_>) -> Result<Sudoku, ReadError> {
    let read = match is_whole_puzzle(board) {
        true => Terms::new().size(puzzle.size()).read_source(Some(board))?,
        false => {
            let board = AnyBoard::read(board, &Notation::of(&puzzle.grid()), Role::Board)?;
            Terms::new().regions("none").apply(board)?
        }
    };
    if read.size() != puzzle.size() {
        return Err(Notation::of(&puzzle.grid()).wrong_rows(Role::Board, read.size()));
    }
    Ok(puzzle.with_cells(read.digits(), read.candidates()))
}
