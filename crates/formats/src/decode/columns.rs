//! Picks the puzzle and the solution from among columns: by what they hold, then by their names.

use std::collections::HashSet;

use super::value::ValueKind;
use super::{ColumnChoice, DecodeOptions, faults};
use crate::fault::Fault;

/// Longer names are cut, since the answer repeats them on every row.
const LONGEST_NAME: usize = 128;

const PUZZLE_WORDS: &[&str] = &[
    "puzzle", "quiz", "quizz", "quizze", "problem", "question", "unsolved", "given", "input",
    "task", "initial", "start", "mission", "rätsel", "raetsel", "aufgabe",
];
/// These name a solution as readily as a puzzle.
const BOARD_WORDS: &[&str] = &["sudoku", "board", "grid", "clue", "game", "grille", "value"];
const SOLUTION_WORDS: &[&str] = &[
    "solution",
    "solved",
    "answer",
    "sol",
    "soln",
    "output",
    "target",
    "expected",
    "lösung",
    "loesung",
    "solución",
    "solucion",
    "soluzione",
    "solução",
    "oplossing",
];

/// How strongly a name says "puzzle", from 0 to 4.
pub fn puzzle_rank(name: &str) -> u8 {
    match (rank(name, PUZZLE_WORDS), rank(name, BOARD_WORDS)) {
        _ if solution_rank(name) > 0 => 0,
        (2, _) => 4,
        (_, 2) => 3,
        (1, _) => 2,
        (_, rank) => rank,
    }
}

/// How strongly a name says "solution", from 0 to 2.
pub fn solution_rank(name: &str) -> u8 {
    rank(name, SOLUTION_WORDS)
}

/// 2 if the name is one of the words or its plural, 1 if it has one among others.
fn rank(name: &str, words: &[&str]) -> u8 {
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
    match spaced.split(|symbol: char| !symbol.is_alphabetic()).any(is_known) {
        true => 1 + u8::from(is_known(spaced.trim_matches(|it: char| !it.is_alphanumeric()))),
        false => 0,
    }
}

/// A column's name and its first values.
pub struct Column<'a> {
    pub name: &'a str,
    /// Where it starts in the file's own count of columns, from 0.
    pub position: usize,
    pub kinds: Vec<ValueKind>,
}

impl Column<'_> {
    fn count(&self, test: impl Fn(ValueKind) -> bool) -> usize {
        self.kinds.iter().filter(|&&look| test(look)).count()
    }

    fn has(&self, test: impl Fn(ValueKind) -> bool) -> bool {
        self.count(test) > 0
    }

    fn has_boards(&self) -> bool {
        self.has(ValueKind::is_meant_as_board)
    }

    /// The best claims come first; a column with no claim has `None`.
    fn claim_to_puzzle(&self) -> Option<(u8, u8)> {
        let (unsolved, complete) =
            (self.count(ValueKind::is_unsolved), self.count(ValueKind::is_complete));
        let name = puzzle_rank(self.name);
        let is_named_solution = solution_rank(self.name) > 0;
        let is_damaged = self.has(|look| matches!(look, ValueKind::Damaged { .. }));
        let content = match () {
            _ if unsolved > 0 && unsolved >= complete => 5,
            _ if is_damaged && complete == 0 && name >= 3 => 5,
            _ if unsolved > 0 => 4,
            _ if self.has(|look| look == ValueKind::Damaged { is_full: false })
                && !is_named_solution =>
            {
                3
            }
            _ if self.has_boards() && !is_named_solution => 2,
            _ if name == 4 => 1,
            _ if self.has_boards() => 0,
            _ => return None,
        };
        Some((content, if is_named_solution { 0 } else { name + 1 }))
    }

    fn claim_to_solution(&self) -> Option<(u8, u8)> {
        let name = solution_rank(self.name);
        let full = self.count(|it| it.is_complete() || it == ValueKind::Damaged { is_full: true });
        let is_full = full > 0 && full >= self.count(ValueKind::is_unsolved);
        // `solutions` may be a count, and `solved` a yes or no.
        let is_figures = self.has(|look| look == ValueKind::Figure)
            && !self.has_boards()
            && !self.name.eq_ignore_ascii_case("solution");
        match name {
            2 if !is_figures => Some((2 + u8::from(self.has_boards()), 0)),
            1 if self.has_boards() => Some((2, u8::from(self.has(ValueKind::is_complete)))),
            _ if is_full => Some((1, u8::from(self.has(ValueKind::is_complete)))),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Roles {
    pub puzzle: usize,
    pub solution: Option<usize>,
    pub prediction: Option<usize>,
}

/// `None` if no column could be the puzzle.
pub fn choose(columns: &[Column], options: &DecodeOptions) -> Result<Option<Roles>, Fault> {
    let chosen = |noun, choice: &Option<ColumnChoice>| match choice {
        None | Some(ColumnChoice::None) => Ok(None),
        Some(choice) => find(columns, choice).map(Some).ok_or_else(|| {
            let names: Vec<_> = columns.iter().map(|column| column.name).collect();
            faults::unknown_column(noun, choice, &names)
        }),
    };
    let puzzle = chosen("puzzle", &options.puzzle_column)?;
    let mut solution = chosen("solution", &options.solution_column)?;
    let prediction = chosen("prediction", &options.prediction_column)?;
    let puzzle = match puzzle {
        Some(_) if puzzle == solution => return Err(faults::same_column()),
        Some(_) => puzzle,
        None => best(columns, [solution, prediction], "puzzle", Column::claim_to_puzzle)?,
    };
    if options.seeks_solution() && puzzle.is_some() {
        solution = best(columns, [puzzle, prediction], "solution", Column::claim_to_solution)?;
    }
    Ok(puzzle.map(|puzzle| Roles { puzzle, solution, prediction }))
}

pub fn find(columns: &[Column], choice: &ColumnChoice) -> Option<usize> {
    let place = |test: &dyn Fn(&Column) -> bool| columns.iter().position(test);
    match choice {
        ColumnChoice::Name(name) => place(&|column| column.name == name)
            .or_else(|| place(&|column| column.name.to_lowercase() == name.trim().to_lowercase())),
        ColumnChoice::Position(position) => place(&|column| column.position + 1 == position.get()),
        ColumnChoice::None => None,
    }
}

fn best<'a>(
    columns: &[Column<'a>],
    taken: [Option<usize>; 2],
    noun: &str,
    claim: impl Fn(&Column<'a>) -> Option<(u8, u8)>,
) -> Result<Option<usize>, Fault> {
    let claims = columns.iter().enumerate().filter(|&(index, _)| !taken.contains(&Some(index)));
    let claims: Vec<_> = claims.filter_map(|(index, it)| Some((claim(it)?, index))).collect();
    let Some(&(top, _)) = claims.iter().max() else { return Ok(None) };
    let tied: Vec<_> = claims.iter().filter(|it| it.0 == top).map(|it| it.1).collect();
    let is_fit =
        |look: ValueKind| if noun == "puzzle" { look.is_unsolved() } else { look.is_complete() };
    // A ragged row puts a board in the wrong column, but never beside one in the right column.
    let winner = tied.iter().rev().copied().max_by_key(|&index| columns[index].count(is_fit));
    let Some(winner) = winner else { return Ok(None) };
    let differs = |&index: &usize| {
        let mut pairs = columns[index].kinds.iter().zip(&columns[winner].kinds);
        pairs.any(|(&one, &other)| one != other && is_fit(one) && is_fit(other))
    };
    if tied.iter().any(differs) {
        let names: Vec<_> = tied.iter().map(|&index| columns[index].name).collect();
        let option = if noun == "puzzle" { "puzzle_column" } else { "solution_column" };
        let values = names.iter().map(|name| name.to_string()).collect();
        return Err(faults::ambiguous_columns(noun, &names).with_choices(option, values));
    }
    Ok(Some(winner))
}

/// The name of a column that has none. `index` counts from 0.
pub fn numbered(index: usize) -> String {
    format!("column_{}", index + 1)
}

pub fn shortened(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}

/// Hands out names, no two alike.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// `name`, with its column's number added if it is taken.
    pub fn claim(&mut self, name: &str, index: usize) -> String {
        let mut name = shortened(name);
        if self.0.contains(&name) {
            name = self.unclaimed(format!("{name}_{}", index + 1));
        }
        self.0.insert(name.clone());
        name
    }

    pub fn unclaimed(&self, mut name: String) -> String {
        while self.0.contains(&name) {
            name.push('_');
        }
        name
    }
}
