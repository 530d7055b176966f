//! Picks the puzzle and the solution from among columns: by what they hold, by their names, and by
//! which of them solves the other.

use ninefold_core::unstable::{BOARD_NAMES, Code, Notation, Role, is_term};

use super::names::{Mention, declares_puzzle, names_attempt, names_puzzle, names_solution};
use super::value::{Value, ValueKind, lost_clues};
use crate::read::{ColumnChoice, Fault, Sink, faults};

/// Enough to show which column has maps, and which has the solutions.
const ROWS_WEIGHED: usize = 32;

/// A column's names and its first values.
pub struct Candidate<'a> {
    /// What the caller and the answer call it.
    pub name: &'a str,
    /// What the file calls it, as it may another.
    pub title: &'a str,
    /// Where it starts in the file's own count of columns, from 0.
    pub position: usize,
    /// One for each row.
    pub values: Vec<(&'a Value<'a>, ValueKind)>,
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
    fn count(&self, test: impl Fn(ValueKind) -> bool) -> usize {
        self.values.iter().filter(|(_, kind)| test(*kind)).count()
    }

    fn has(&self, test: impl Fn(ValueKind) -> bool) -> bool {
        self.count(test) > 0
    }

    fn holds_maps(&self, size: usize) -> bool {
        let first = self.values.iter().filter(|it| it.1 != ValueKind::Empty).take(ROWS_WEIGHED);
        !is_term(self.title)
            && first.clone().filter(|it| it.0.is_map(size)).count() * 2 > first.count()
    }

    /// In how many rows it solves the `puzzles`.
    fn solves(&self, puzzles: &Self, notation: &Notation) -> usize {
        let solves = |((grid, kind), (puzzle, _)): (&(&Value, ValueKind), &(&Value, _))| {
            let grid =
                kind.is_complete().then(|| grid.read(notation, Role::Solution).board)?.ok()?;
            let clues = puzzle.read(notation, Role::Puzzle).board.ok()?.clues();
            (grid.is_lawful() && lost_clues(clues.digits(), grid.clues().digits()) == 0)
                .then_some(())
        };
        self.values.iter().zip(&puzzles.values).take(ROWS_WEIGHED).filter_map(solves).count()
    }

    /// `has_terms` if other columns may say how to read this one.
    fn claim_to_puzzle(&self, has_terms: bool) -> Option<impl Ord + Copy + use<>> {
        let [unsolved, complete] =
            [ValueKind::is_unsolved, ValueKind::is_complete].map(|it| self.count(it));
        let name = (names_puzzle(self.title), declares_puzzle(self.title));
        let may_be_puzzle = names_solution(self.title) == Mention::None;
        let has_boards = self.has(ValueKind::is_meant_as_board);
        let (is_named, has_bare) = (name.0 == Mention::Alone, self.has(ValueKind::is_bare_board));
        let awaits_terms = has_terms && !has_boards && BOARD_NAMES.contains(&self.title);
        let evidence = match () {
            _ if self.title == "candidates" && unsolved > 0 => Evidence::MarksOnly,
            _ if is_term(self.title) => return None,
            _ if awaits_terms => Evidence::DamagedPuzzles,
            _ if unsolved > 0 && unsolved < complete => Evidence::SomePuzzles,
            _ if unsolved > 0 && !is_named && !has_bare => Evidence::PuzzlesInText,
            _ if unsolved > 0 || has_boards && complete == 0 && is_named => Evidence::Puzzles,
            _ if may_be_puzzle && self.has(|it| it == ValueKind::Damaged) => {
                Evidence::DamagedPuzzles
            }
            _ if may_be_puzzle && has_boards => Evidence::FullGrids,
            _ if name.1 == Mention::Alone => Evidence::NameOnly,
            _ if has_boards => Evidence::SolutionsOnly,
            _ => return None,
        };
        Some((evidence, may_be_puzzle, !names_attempt(self.title), name))
    }

    /// By its name first, since a solution that is wrong in every way must still be checked.
    fn claim_to_solution(&self) -> Option<impl Ord + Copy + use<>> {
        let (name, complete) = (names_solution(self.title), self.count(ValueKind::is_complete));
        let has_boards = self.has(ValueKind::is_meant_as_board);
        let full = complete + self.count(|it| it == ValueKind::DamagedGrid);
        // `solutions` may be a count, and `solved` a yes or no.
        let is_figures =
            self.has(|it| it == ValueKind::Figure) && !self.title.eq_ignore_ascii_case("solution");
        let is_named = name > Mention::None && has_boards || name == Mention::Alone && !is_figures;
        // Other lists of digits are the length of a grid now and then, and damaged ones between.
        let is_other_data = complete == 0
            && self.has(|it| it == ValueKind::Damaged)
            && full * 4 < self.count(|it| it != ValueKind::Empty) * 3;
        let is_filled = full >= self.count(ValueKind::is_unsolved).max(1) && !is_other_data;
        let is_best_named = name == Mention::Alone && has_boards;
        let claim =
            (is_named, is_best_named, !names_attempt(self.title), complete > 0 && !is_best_named);
        (is_named || is_filled && !is_term(self.title)).then_some(claim)
    }
}

/// Gives the plan its columns. Returns whether the puzzle's has a board that can be read.
pub fn choose_roles(columns: &[Candidate], sink: &mut Sink) -> Result<bool, Fault> {
    let (options, names) = (&sink.options, Vec::from_iter(columns.iter().map(|it| it.name)));
    let [puzzle, solution, prediction] = options.choices().map(|(option, choice)| {
        let unknown = |choice| faults::unknown_column(option, choice, &names);
        choice.map(|choice| find(columns, choice).ok_or_else(|| unknown(choice))).transpose()
    });
    let chosen @ [mut puzzle, mut solution, prediction] = [puzzle?, solution?, prediction?];
    if (1..3).any(|role| chosen[role].is_some() && chosen[..role].contains(&chosen[role])) {
        let detail = "the puzzle, the solution and the prediction cannot be the same column";
        return Err(Fault::new(Code::BadColumn, detail));
    }
    let mut free =
        (0..columns.len()).filter(|&it| columns.len() > 1 && !chosen.contains(&Some(it)));
    let map = free.find(|&it| columns[it].holds_maps(sink.notation.size()));
    let all_but = |taken: [_; 3]| (0..columns.len()).filter(move |&it| !taken.contains(&Some(it)));
    if puzzle.is_none() {
        let has_terms = columns.iter().any(|column| is_term(column.title));
        let claim = |index: usize| columns[index].claim_to_puzzle(has_terms);
        let tied = strongest(all_but([solution, prediction, map]), claim);
        puzzle = settle(columns, &tied, "puzzle", ValueKind::is_unsolved)?;
    }
    let puzzles = puzzle.map(|index| &columns[index]);
    if let Some(puzzles) = puzzles.filter(|_| options.seeks_solution()) {
        let mut tied =
            strongest(all_but([puzzle, prediction, map]), |it| columns[it].claim_to_solution());
        if tied.len() > 1 {
            tied = strongest(tied, |it| Some(columns[it].solves(puzzles, &sink.notation)));
        }
        solution = settle(columns, &tied, "solution", ValueKind::is_complete)?;
    }
    let plan = &mut sink.detected;
    [plan.puzzle_column, plan.solution_column, plan.prediction_column, plan.regions_column] =
        [puzzle, solution, prediction, map].map(|role| Some(names[role?].to_owned()));
    let is_open = !options.chooses_columns() && options.seeks_solution();
    plan.may_pair = solution.is_none()
        && puzzles.is_none_or(|it| is_open && declares_puzzle(it.title) == Mention::None);
    Ok(puzzles.is_some_and(|it| it.has(ValueKind::is_board)))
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

/// Those that share the strongest claim.
fn strongest<Claim: Ord + Copy>(
    all: impl IntoIterator<Item = usize>,
    claim: impl Fn(usize) -> Option<Claim>,
) -> Vec<usize> {
    let claims: Vec<_> = all.into_iter().filter_map(|it| Some((claim(it)?, it))).collect();
    let top = claims.iter().map(|it| it.0).max();
    claims.into_iter().filter(|it| Some(it.0) == top).map(|it| it.1).collect()
}

/// Picks the `role`'s column among those `tied`, unless they have different boards that it `fits`.
fn settle(
    columns: &[Candidate],
    tied: &[usize],
    role: &str,
    fits: fn(ValueKind) -> bool,
) -> Result<Option<usize>, Fault> {
    // A ragged row puts a board in the wrong column, but never beside one in the right column.
    let winner = tied.iter().rev().copied().max_by_key(|&index| columns[index].count(fits));
    let Some(winner) = winner else { return Ok(None) };
    let mut pairs =
        tied.iter().flat_map(|&it| columns[it].values.iter().zip(&columns[winner].values));
    if !pairs.any(|(one, other)| fits(one.1) && fits(other.1) && !one.1.is_same_board(other.1)) {
        return Ok(Some(winner));
    }
    let value = |&index: &usize| {
        let Candidate { name, position, .. } = columns[index];
        let is_found = name.parse().is_ok_and(|choice| find(columns, &choice) == Some(index));
        if is_found { name.to_owned() } else { (position + 1).to_string() }
    };
    let (option, values) = (format!("{role}_column"), tied.iter().map(value).collect());
    let names = faults::listed(tied.iter().map(|&index| columns[index].name));
    let detail = format!(
        "more than one column could be the {role}: {names}; choose one with {option}, \
         by its name or its position from 1"
    );
    Err(Fault::new(Code::AmbiguousColumns, detail).with_choices(&option, values))
}
