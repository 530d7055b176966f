//! What a column's name says of it, and the names that the answer gives columns.

use std::collections::HashSet;

/// Longer names are cut, since the answer repeats them on every row.
const LONGEST_NAME: usize = 128;

const PUZZLE_WORDS: &str = "puzzle quiz quizz quizze problem question unsolved given input task \
    initial start mission rätsel raetsel aufgabe";
/// These name a solution as readily as a puzzle.
const BOARD_WORDS: &str = "sudoku board grid clue game grille value";
const SOLUTION_WORDS: &str = "solution solved answer sol soln output target expected lösung \
    loesung solución solucion soluzione solução oplossing";
/// These name what a model or a player made of a puzzle, which is no authority on it.
const ATTEMPT_WORDS: &str = "model prediction predicted pred response reply completion guess llm";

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
    let is_solution = names_solution(name) > Mention::None;
    if is_solution {
        Mention::None
    } else {
        mention(name, PUZZLE_WORDS).max(mention(name, BOARD_WORDS))
    }
}

/// How plainly it says "puzzle" in a word that never names a solution.
pub fn declares_puzzle(name: &str) -> Mention {
    names_puzzle(name).min(mention(name, PUZZLE_WORDS))
}

pub fn names_solution(name: &str) -> Mention {
    mention(name, SOLUTION_WORDS)
}

/// Either a puzzle or a solution.
pub fn names_board(name: &str) -> Mention {
    names_puzzle(name).max(names_solution(name))
}

pub fn names_attempt(name: &str) -> bool {
    mention(name, ATTEMPT_WORDS) > Mention::None
}

fn mention(name: &str, words: &str) -> Mention {
    let mut spaced = String::with_capacity(name.len());
    let mut after_lowercase = false;
    for symbol in name.chars().take(LONGEST_NAME) {
        if after_lowercase && symbol.is_uppercase() {
            spaced.push(' ');
        }
        after_lowercase = symbol.is_lowercase();
        spaced.extend(symbol.to_lowercase());
    }
    let is_known =
        |word: &str| words.split(' ').any(|it| it == word.strip_suffix('s').unwrap_or(word));
    match () {
        _ if is_known(spaced.trim_matches(|it: char| !it.is_alphanumeric())) => Mention::Alone,
        _ if spaced.split(|it: char| !it.is_alphabetic()).any(is_known) => Mention::AmongOthers,
        _ => Mention::None,
    }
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
