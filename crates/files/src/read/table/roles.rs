//! Picks the puzzle and the solution from among columns: by what they hold, by their names, and by
//! which of them solves the other.

use std::collections::HashSet;

use ninefold_core::unstable::{AnyBoard, BOARD_NAMES, Notation, Role, is_term};

use super::value::{Value, ValueKind, lost_clues};
use crate::fault::Fault;
use crate::read::{ColumnChoice, DecodeOptions, faults};

/// Longer names are cut, since the answer repeats them on every row.
const LONGEST_NAME: usize = 128;

/// Enough to show which column has maps, and which has the solutions.
const ROWS_WEIGHED: usize = 32;

const PUZZLE_WORDS: &[&str] = &[
    "puzzle", "quiz", "quizz", "quizze", "problem", "question", "unsolved", "given", "input",
    "task", "initial", "start", "mission", "rätsel", "raetsel", "aufgabe",
];
/// These name a solution as readily as a puzzle.
const BOARD_WORDS: &[&str] = &["sudoku", "board", "grid", "clue", "game", "grille", "value"];
#[rustfmt::skip]
const SOLUTION_WORDS: &[&str] = &[
    "solution", "solved", "answer", "sol", "soln", "output", "target", "expected", "lösung",
    "loesung", "solución", "solucion", "soluzione", "solução", "oplossing",
];
/// These name what a model or a player made of a puzzle, which is no authority on it.
const ATTEMPT_WORDS: &[&str] = &[
    "model",
    "prediction",
    "predicted",
    "pred",
    "response",
    "reply",
    "completion",
    "guess",
    "llm",
];

/// How plainly a name has one of a list of words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mention {
    None,
    /// `my_puzzle`, `puzzle_2`.
    AmongOthers,
    /// `Puzzle`, `puzzles:`.
    Alone,
}

/// How plainly a name says "puzzle", or failing that "board". A solution's name says neither.
pub fn names_puzzle(name: &str) -> Mention {
    puzzle_mentions(name).0
}

/// The same, and then how plainly it says "puzzle" itself.
fn puzzle_mentions(name: &str) -> (Mention, Mention) {
    let (puzzle, board) = (mention(name, PUZZLE_WORDS), mention(name, BOARD_WORDS));
    if names_solution(name) == Mention::None {
        (puzzle.max(board), puzzle)
    } else {
        (Mention::None, Mention::None)
    }
}

/// Whether a name is a word for a puzzle that never names a solution.
pub fn declares_puzzle(name: &str) -> bool {
    puzzle_mentions(name).1 == Mention::Alone
}

pub fn names_solution(name: &str) -> Mention {
    mention(name, SOLUTION_WORDS)
}

/// Whether a full grid in the column of this name may be the solution of the row before.
pub fn may_pair(name: &str, options: &DecodeOptions) -> bool {
    options.asked.puzzle_column.is_none()
        && !options.has_predictions()
        && options.seeks_solution()
        && puzzle_mentions(name).1 == Mention::None
}

fn mention(name: &str, words: &[&str]) -> Mention {
    let mut spaced = String::with_capacity(name.len());
    let mut after_lowercase = false;
    for symbol in name.chars().take(LONGEST_NAME) {
        if after_lowercase && symbol.is_uppercase() {
            spaced.push(' ');
        }
        after_lowercase = symbol.is_lowercase();
        spaced.extend(symbol.to_lowercase());
    }
    let is_known = |word: &str| words.contains(&word.strip_suffix('s').unwrap_or(word));
    match () {
        _ if is_known(spaced.trim_matches(|it: char| !it.is_alphanumeric())) => Mention::Alone,
        _ if spaced.split(|it: char| !it.is_alphabetic()).any(is_known) => Mention::AmongOthers,
        _ => Mention::None,
    }
}

/// A column's names and its first values.
pub struct Candidate<'a> {
    /// What the caller and the answer call it.
    pub name: String,
    /// What the file calls it, as it may another.
    pub title: &'a str,
    /// Where it starts in the file's own count of columns, from 0.
    pub position: usize,
    /// One for each row.
    pub values: Vec<&'a Value<'a>>,
    pub kinds: Vec<ValueKind>,
}

/// What speaks for a column as the puzzle, from the weakest to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// `candidates`, which is the puzzle only where there is no board.
    MarksOnly,
    SolutionsOnly,
    NameOnly,
    FullGrids,
    DamagedPuzzles,
    SomePuzzles,
    PuzzlesInText,
    Puzzles,
}

impl Candidate<'_> {
    fn is_attempt(&self) -> bool {
        mention(self.title, ATTEMPT_WORDS) > Mention::None
    }

    fn holds_maps(&self, size: usize) -> bool {
        let first = || self.values.iter().filter(|value| !value.is_empty()).take(ROWS_WEIGHED);
        first().filter(|value| value.is_map(size)).count() * 2 > first().count()
    }

    /// In how many rows it solves the `puzzles`.
    fn solves(&self, puzzles: &Self, notation: &Notation) -> usize {
        let solves = |&row: &usize| {
            let read = |column: &Self, role| column.values[row].read(notation, role).board;
            read(self, Role::Solution).is_ok_and(|grid| {
                let keeps = |puzzle: AnyBoard| {
                    lost_clues(puzzle.clues().digits(), grid.clues().digits()) == 0
                };
                grid.is_lawful() && read(puzzles, Role::Puzzle).is_ok_and(keeps)
            })
        };
        let rows = (0..self.kinds.len()).take(ROWS_WEIGHED);
        rows.filter(|&row| self.kinds[row].is_complete()).filter(solves).count()
    }

    fn count(&self, test: impl Fn(ValueKind) -> bool) -> usize {
        self.kinds.iter().filter(|&&kind| test(kind)).count()
    }

    fn has(&self, test: impl Fn(ValueKind) -> bool) -> bool {
        self.count(test) > 0
    }

    /// `has_terms` if other columns may say how to read this one.
    fn claim_to_puzzle(&self, has_terms: bool) -> Option<impl Ord + Copy + use<>> {
        let (unsolved, complete) =
            (self.count(ValueKind::is_unsolved), self.count(ValueKind::is_complete));
        let (name, may_be_puzzle) =
            (puzzle_mentions(self.title), names_solution(self.title) == Mention::None);
        let (has_boards, is_named) =
            (self.has(ValueKind::is_meant_as_board), name.0 == Mention::Alone);
        let evidence = match () {
            _ if self.title == "candidates" && unsolved > 0 => Evidence::MarksOnly,
            _ if is_term(self.title) => return None,
            _ if has_terms && !has_boards && BOARD_NAMES.contains(&self.title) => {
                Evidence::DamagedPuzzles
            }
            _ if unsolved > 0 && unsolved < complete => Evidence::SomePuzzles,
            _ if unsolved > 0 && !is_named && !self.has(ValueKind::is_bare_board) => {
                Evidence::PuzzlesInText
            }
            _ if unsolved > 0 || has_boards && complete == 0 && is_named => Evidence::Puzzles,
            _ if may_be_puzzle && self.has(|it| it == ValueKind::Damaged { is_full: false }) => {
                Evidence::DamagedPuzzles
            }
            _ if may_be_puzzle && has_boards => Evidence::FullGrids,
            _ if declares_puzzle(self.title) => Evidence::NameOnly,
            _ if has_boards => Evidence::SolutionsOnly,
            _ => return None,
        };
        Some((evidence, may_be_puzzle, !self.is_attempt(), name))
    }

    /// By its name first, since a solution that is wrong in every way must still be checked.
    fn claim_to_solution(&self) -> Option<impl Ord + Copy + use<>> {
        let (name, has_boards) =
            (names_solution(self.title), self.has(ValueKind::is_meant_as_board));
        let complete = self.count(ValueKind::is_complete);
        let full = complete + self.count(|it| it == ValueKind::Damaged { is_full: true });
        let written = self.count(|it| it != ValueKind::Empty);
        // `solutions` may be a count, and `solved` a yes or no.
        let is_figures = self.has(|it| it == ValueKind::Figure)
            && !has_boards
            && !self.title.eq_ignore_ascii_case("solution");
        let is_named =
            name == Mention::Alone && !is_figures || name == Mention::AmongOthers && has_boards;
        // Other lists of digits are the length of a grid now and then, and damaged ones between.
        let is_other_data =
            self.has(|it| it == ValueKind::Damaged { is_full: false }) && complete == 0;
        let is_filled = full > 0
            && full >= self.count(ValueKind::is_unsolved)
            && (!is_other_data || full * 4 >= written * 3);
        let is_best_named = name == Mention::Alone && has_boards;
        (is_named || is_filled && !is_term(self.title)).then_some((
            is_named,
            is_best_named,
            !self.is_attempt(),
            complete > 0 && !is_best_named,
        ))
    }
}

/// The indexes of the columns of the puzzle, the solution, the prediction and a jigsaw's map.
pub fn choose(
    columns: &[Candidate],
    notation: &Notation,
    options: &DecodeOptions,
) -> Result<[Option<usize>; 4], Fault> {
    let [puzzle, solution, prediction] = options.choices().map(|(option, choice)| {
        let unknown = |choice| {
            let names: Vec<_> = columns.iter().map(|column| &*column.name).collect();
            faults::unknown_column(option, choice, &names)
        };
        choice.map(|choice| find(columns, choice).ok_or_else(|| unknown(choice))).transpose()
    });
    let (mut puzzle, mut solution, prediction) = (puzzle?, solution?, prediction?);
    if puzzle.is_some() && [solution, prediction].contains(&puzzle)
        || solution.is_some() && solution == prediction
    {
        return Err(faults::same_column());
    }
    let holds_maps = |&index: &usize| {
        ![puzzle, solution, prediction].contains(&Some(index))
            && columns.len() > 1
            && !is_term(columns[index].title)
            && columns[index].holds_maps(notation.size())
    };
    let map = (0..columns.len()).find(holds_maps);
    if puzzle.is_none() {
        let has_terms = columns.iter().any(|column| is_term(column.title));
        let tied =
            claims(columns, &[solution, prediction, map], |it| it.claim_to_puzzle(has_terms));
        puzzle = best(columns, &tied, "puzzle_column", ValueKind::is_unsolved)?;
    }
    if let Some(puzzles) = puzzle.filter(|_| options.seeks_solution()).map(|it| &columns[it]) {
        let mut tied = claims(columns, &[puzzle, prediction, map], Candidate::claim_to_solution);
        if tied.len() > 1 {
            let solved: Vec<_> =
                tied.iter().map(|&it| columns[it].solves(puzzles, notation)).collect();
            let mut are_best = solved.iter().map(|count| Some(count) == solved.iter().max());
            tied.retain(|_| are_best.next() == Some(true));
        }
        solution = best(columns, &tied, "solution_column", ValueKind::is_complete)?;
    }
    Ok([puzzle, solution, prediction, map])
}

fn find(columns: &[Candidate], choice: &ColumnChoice) -> Option<usize> {
    let place = |test: &dyn Fn(&Candidate) -> bool| columns.iter().position(test);
    match choice {
        ColumnChoice::Name(name) => place(&|column| column.name == *name)
            .or_else(|| place(&|column| column.name.to_lowercase() == name.trim().to_lowercase())),
        ColumnChoice::Position(position) => place(&|column| column.position + 1 == position.get()),
        ColumnChoice::None => None,
    }
}

/// The columns that share the strongest claim.
fn claims<'a, Claim: Ord + Copy>(
    columns: &[Candidate<'a>],
    taken: &[Option<usize>],
    claim: impl Fn(&Candidate<'a>) -> Option<Claim>,
) -> Vec<usize> {
    let claim = |index: usize| claim(&columns[index]).filter(|_| !taken.contains(&Some(index)));
    let top = (0..columns.len()).filter_map(claim).max();
    (0..columns.len()).filter(|&index| top.is_some() && claim(index) == top).collect()
}

fn best(
    columns: &[Candidate],
    tied: &[usize],
    option: &'static str,
    fits: fn(ValueKind) -> bool,
) -> Result<Option<usize>, Fault> {
    // A ragged row puts a board in the wrong column, but never beside one in the right column.
    let winner = tied.iter().rev().copied().max_by_key(|&index| columns[index].count(fits));
    let Some(winner) = winner else { return Ok(None) };
    let differs = |&index: &usize| {
        let mut pairs = columns[index].kinds.iter().zip(&columns[winner].kinds);
        pairs.any(|(&one, &other)| fits(one) && fits(other) && !one.is_same_board(other))
    };
    if !tied.iter().any(differs) {
        return Ok(Some(winner));
    }
    let value = |&index: &usize| {
        let Candidate { name, position, .. } = &columns[index];
        let is_found = name.parse().is_ok_and(|choice| find(columns, &choice) == Some(index));
        if is_found { name.to_owned() } else { (position + 1).to_string() }
    };
    let names: Vec<_> = tied.iter().map(|&index| &*columns[index].name).collect();
    Err(faults::ambiguous_columns(option, &names)
        .with_choices(option, tied.iter().map(value).collect()))
}

/// The name of a column that has none. `index` counts from 0.
pub fn numbered(index: usize) -> String {
    format!("column_{}", index + 1)
}

pub fn is_numbered_column(name: &str) -> bool {
    name.starts_with("column_")
}

pub fn shortened(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}

/// The titles as names, no two alike: one that is taken gets its column's number.
pub fn distinct_names<'a>(titles: impl Iterator<Item = (usize, &'a str)>) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |(position, title): (usize, &str)| {
        let mut name = if title.is_empty() { numbered(position) } else { shortened(title) };
        if taken.contains(&name) {
            name = format!("{name}_{}", position + 1);
        }
        while !taken.insert(name.clone()) {
            name.push('_');
        }
        name
    };
    titles.map(name).collect()
}
