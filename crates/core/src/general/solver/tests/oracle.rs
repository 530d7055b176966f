//! Holds the solver to a search that knows nothing but the separate check.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::random_rules::rule_for;
use crate::Named;
use crate::classic::solver::Count;
use crate::general::{Digits, Puzzle, Rule, RuleKind, RuleNarrower, Rulebook, Shape, Solver};
use crate::pace::Unhurried;

/// Every solution. `pruning` is asked about partly filled grids.
fn naive_solutions(puzzle: &Puzzle, pruning: &Rulebook) -> BTreeSet<Vec<u8>> {
    fn fill(grid: &mut Vec<u8>, puzzle: &Puzzle, pruning: &Rulebook, all: &mut BTreeSet<Vec<u8>>) {
        let Some(cell) = grid.iter().position(|&digit| digit == 0) else {
            all.extend(puzzle.is_solved_by(grid).then(|| grid.clone()));
            return;
        };
        let size = puzzle.shape().size();
        let in_row: Digits =
            grid[cell - cell % size..][..size].iter().copied().filter(|&d| d != 0).collect();
        for digit in (Digits::all(size) - in_row).iter() {
            grid[cell] = digit;
            if pruning.allows(grid) {
                fill(grid, puzzle, pruning, all);
            }
        }
        grid[cell] = 0;
    }
    let mut all = BTreeSet::new();
    fill(&mut puzzle.clues().to_vec(), puzzle, pruning, &mut all);
    all
}

fn any_shape(random: &mut ChaCha8Rng) -> Shape {
    match random.random_range(0..12) {
        0..3 => Shape::new(4),
        3 => Shape::without_regions(4),
        4 => Shape::with_regions(5, b"aaabbaacbbdcccbddceeddeee"),
        5 | 6 => Shape::new(6),
        7 => Shape::with_boxes(6, 3, 2),
        8 => Shape::new(*[8, 12, 18].choose(random).unwrap()),
        _ => Shape::new(9),
    }
    .unwrap()
}

fn any_grid(shape: &Shape, rules: Vec<Rule>, random: &mut ChaCha8Rng) -> Option<Vec<u8>> {
    let mut solver = Solver::new(Arc::new(Rulebook::new(shape.clone(), rules).ok()?), 1_000);
    solver.random_grid(ChaCha8Rng::from_rng(random), &Unhurried).unwrap()
}

/// A puzzle with a rule of this kind, and with few enough blanks for the naive search.
fn any_puzzle(kind: RuleKind, random: &mut ChaCha8Rng) -> Option<Puzzle> {
    let shape = any_shape(random);
    let grid = any_grid(&shape, Rule::without_fields(kind).into_iter().collect(), random)
        .or_else(|| any_grid(&shape, Vec::new(), random))?;
    let mut rules = vec![rule_for(kind, &shape, &grid, random)?];
    for _ in 0..random.random_range(0..4) {
        let other = if random.random() { kind } else { *RuleKind::ALL.choose(random).unwrap() };
        rules.extend(rule_for(other, &shape, &grid, random));
    }
    // The first rule's cells are blank, and then whole digits, which leaves several solutions.
    let size = shape.size();
    let mut cells: Vec<_> = (0..grid.len()).collect();
    cells.shuffle(random);
    let mut ranks: Vec<_> = (0..=size).collect();
    ranks.shuffle(random);
    let is_ruled = |cell| [rules[0].cells(), rules[0].bulb()].concat().contains(&shape.cell(cell));
    cells.sort_by_cached_key(|&cell| (!is_ruled(cell), ranks[usize::from(grid[cell])]));
    let mut clues = grid.clone();
    cells.iter().take(4 * size.min(10) - size / 4).for_each(|&cell| clues[cell] = 0);
    let candidates = random.random_ratio(1, 4).then(|| {
        let marks =
            |&digit| Digits(random.random::<u32>() | random.random::<u32>()) | Digits::only(digit);
        grid.iter().map(marks).map(|marks| marks & Digits::all(size)).collect()
    });
    Puzzle::new(Rulebook::new(shape, rules).unwrap(), clues, candidates).ok()
}

/// Compares the solver, the check of partial grids and each rule's own narrowing with the naive
/// solutions, and gives their number.
fn compare(puzzle: &Puzzle) -> usize {
    let (rulebook, clues, candidates) = (puzzle.rulebook(), puzzle.clues(), puzzle.candidates());
    let expected = naive_solutions(puzzle, &puzzle.shape().clone().into());
    assert_eq!(naive_solutions(puzzle, rulebook), expected, "broken too early: {puzzle:?}");

    let mut solver = Solver::new(rulebook.clone(), u64::MAX);
    let count = solver.list(clues, candidates, u64::MAX, &Unhurried).unwrap();
    assert_eq!(count, Count { found: expected.len() as u64, exact: true }, "{puzzle:?}");
    assert_eq!(solver.solutions().map(Vec::from).collect::<BTreeSet<_>>(), expected);

    let all = Digits::all(puzzle.shape().size());
    let mut marks: Vec<_> =
        clues.iter().map(|&d| if d == 0 { all } else { Digits::only(d) }).collect();
    let mut narrower = RuleNarrower::new(rulebook);
    let holds = (0..puzzle.rules().len()).all(|rule| narrower.narrow(rule, &mut marks));
    for solution in &expected {
        assert!(holds && rulebook.solves(solution, clues, Some(&marks)), "{puzzle:?}");
    }
    expected.len()
}

fn compare_every_kind(seed: u64, puzzles_per_kind: usize) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    for &kind in RuleKind::ALL {
        // Puzzles without a solution are compared too, but show less, and so do not count.
        let puzzles = (0..100 * puzzles_per_kind).filter_map(|_| any_puzzle(kind, &mut random));
        let solvable = puzzles.filter(|puzzle| compare(puzzle) > 0).take(puzzles_per_kind);
        assert_eq!(solvable.count(), puzzles_per_kind, "{kind}");
    }
}

#[test]
fn every_type_of_rule_has_the_naive_solutions() {
    compare_every_kind(1, 3);
}

#[test]
#[ignore = "slow without optimisation"]
fn every_type_of_rule_has_the_naive_solutions_in_many_puzzles() {
    compare_every_kind(2, 100);
}

#[test]
fn empty_boards_have_their_known_counts() {
    let count = |shape: Result<Shape, _>, rules| {
        let rulebook = Arc::new(Rulebook::new(shape.unwrap(), rules).unwrap());
        let blank = vec![0; rulebook.shape().cell_count()];
        Solver::new(rulebook, u64::MAX).count(&blank, None, u64::MAX, &Unhurried).unwrap().found
    };
    assert_eq!(count(Shape::new(4), vec![]), 288);
    assert_eq!(count(Shape::without_regions(4), vec![]), 576);
    assert_eq!(count(Shape::new(4), vec![Rule::Diagonal { which: None }]), 48);
    assert_eq!(count(Shape::new(4), vec![Rule::AntiKing]), 0);
    assert_eq!(count(Shape::new(6), vec![Rule::Diagonal { which: None }]), 8_640);
}
