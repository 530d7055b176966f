//! Holds the solver to a search that knows nothing but the separate check.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::random_rules::{any_rule, rule_for};
use crate::engine::general::solver::backtrack::{Backtrack, NewBacktracker, backtracker_for};
use crate::engine::general::solver::findings::Findings;
use crate::engine::general::solver::lanes::{ForLanes, Narrow, Wide};
use crate::engine::general::solver::learn::Learner;
use crate::engine::general::solver::meter::Meter;
use crate::engine::general::solver::model::{Detail, Model};
use crate::engine::general::solver::{RuleNarrower, Solver};
use crate::model::{Count, Digits, Named, Rule, RuleKind, Rulebook, Shape, Sudoku};
use crate::pace::Unhurried;

/// Every solution. `pruning` is asked about partly filled grids.
fn naive_solutions(puzzle: &Sudoku, pruning: &Rulebook) -> BTreeSet<Vec<u8>> {
    fn fill(grid: &mut Vec<u8>, puzzle: &Sudoku, pruning: &Rulebook, all: &mut BTreeSet<Vec<u8>>) {
        let Some(cell) = grid.iter().position(|&digit| digit == 0) else {
            all.extend(puzzle.view().is_solved_by(grid).then(|| grid.clone()));
            return;
        };
        let size = puzzle.rulebook().shape().size();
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
    fill(&mut puzzle.digits().to_vec(), puzzle, pruning, &mut all);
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
fn any_puzzle(kind: RuleKind, random: &mut ChaCha8Rng) -> Option<Sudoku> {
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
    let is_ruled = |cell| rules[0].listed_cells().any(|it| it == shape.cell(cell));
    cells.sort_by_cached_key(|&cell| (!is_ruled(cell), ranks[usize::from(grid[cell])]));
    let mut clues = grid.clone();
    cells.iter().take(4 * size.min(10) - size / 4).for_each(|&cell| clues[cell] = 0);
    let candidates = random.random_ratio(1, 4).then(|| {
        let marks =
            |&digit| Digits(random.random::<u32>() | random.random::<u32>()) | Digits::only(digit);
        grid.iter().map(marks).map(|marks| marks & Digits::all(size)).collect()
    });
    Sudoku::new(Rulebook::new(shape, rules).unwrap(), clues, candidates).ok()
}

/// The solutions in order, and the ticks, when the learner takes over from a backtracker that has
/// lost patience.
fn searched(
    puzzle: &Sudoku,
    model: &Model,
    backtracker: &mut dyn Backtrack,
    patience: u64,
) -> (Vec<Vec<u8>>, u64) {
    let (meter, findings) = (&mut Meter::new(u64::MAX, 0, &Unhurried), &mut Findings::default());
    findings.start(u64::MAX, u64::MAX);
    let mut masks = puzzle.digits().iter().enumerate().map(|(cell, &clue)| {
        let marked = puzzle.candidates().map_or(u32::MAX, |candidates| candidates[cell].0);
        if clue == 0 { marked } else { marked & Digits::only(clue).0 }
    });
    backtracker.start(model, &mut masks, None);
    if !backtracker.run(model, findings, patience, meter).unwrap() {
        Learner::new(model, backtracker.root(), meter).unwrap().run(findings, meter).unwrap();
    }
    let mut solutions: Vec<_> =
        findings.kept.chunks(puzzle.digits().len()).map(Vec::from).collect();
    solutions.sort();
    (solutions, meter.spent())
}

/// Compares each search, the check of partial grids and each rule's own narrowing with the naive
/// solutions, and gives their number.
fn compare(puzzle: &Sudoku) -> usize {
    let (rulebook, clues, candidates) = (puzzle.rulebook(), puzzle.digits(), puzzle.candidates());
    let expected = naive_solutions(puzzle, &puzzle.rulebook().shape().clone().into());
    assert_eq!(naive_solutions(puzzle, rulebook), expected, "broken too early: {puzzle:?}");

    let mut solver = Solver::new(rulebook.clone(), u64::MAX);
    let count = solver.list(clues, candidates, u64::MAX, &Unhurried).unwrap();
    assert_eq!(count, Count { found: expected.len() as u64, exact: true }, "{puzzle:?}");
    assert_eq!(solver.solutions().map(Vec::from).collect::<BTreeSet<_>>(), expected);

    let mut work = Vec::new();
    let portable = [NewBacktracker::make::<Narrow>(), NewBacktracker::make::<Wide>()];
    let model =
        Model::new(rulebook, Detail::Full, &mut Meter::new(u64::MAX, 0, &Unhurried)).unwrap();
    let fitting = portable.into_iter().skip(model.needs_wide_lanes.into());
    for mut backtracker in [backtracker_for(&model)].into_iter().chain(fitting) {
        for patience in [u64::MAX, 2_000] {
            let (solutions, ticks) = searched(puzzle, &model, &mut *backtracker, patience);
            assert_eq!(solutions, Vec::from_iter(expected.clone()), "{patience}: {puzzle:?}");
            work.push(ticks);
        }
    }
    assert_eq!(work[..2], work[2..4], "the steps depend on the machine: {puzzle:?}");
    let light =
        Model::new(rulebook, Detail::Light, &mut Meter::new(u64::MAX, 0, &Unhurried)).unwrap();
    let (solutions, _) = searched(puzzle, &light, &mut *backtracker_for(&light), u64::MAX);
    assert_eq!(solutions, Vec::from_iter(expected.clone()), "light: {puzzle:?}");

    let all = Digits::all(puzzle.rulebook().shape().size());
    let mut marks: Vec<_> =
        clues.iter().map(|&d| if d == 0 { all } else { Digits::only(d) }).collect();
    let (mut narrower, mut meter) =
        (RuleNarrower::new(rulebook), Meter::new(u64::MAX, 0, &Unhurried));
    let holds = (0..puzzle.rulebook().rules().len())
        .all(|rule| narrower.narrow(rule, &mut marks, &mut meter).unwrap());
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
    compare_every_kind(1, 2);
}

/// With no clues, and with rules that no grid was chosen for.
#[test]
fn every_type_of_rule_keeps_just_the_small_grids_that_its_check_allows() {
    let (shape, mut random) = (Shape::new(4).unwrap(), ChaCha8Rng::seed_from_u64(4));
    let solutions = |rulebook: &Rulebook| {
        let mut solver = Solver::new(Arc::new(rulebook.clone()), 100_000);
        assert!(solver.list(&[0; 16], None, 300, &Unhurried).unwrap().exact);
        solver.solutions().map(Vec::from).collect::<BTreeSet<_>>()
    };
    let all = solutions(&shape.clone().into());
    assert_eq!(all.len(), 288);
    for &kind in RuleKind::ALL.iter().cycle().take(12 * RuleKind::ALL.len()) {
        if let Ok(rulebook) =
            Rulebook::new(shape.clone(), vec![any_rule(kind, &shape, &mut random)])
        {
            let allowed = all.iter().filter(|grid| rulebook.allows(grid)).cloned().collect();
            assert_eq!(solutions(&rulebook), allowed, "{rulebook:?}");
        }
    }
}

#[test]
fn blocks_of_any_number_of_groups_have_the_naive_solutions() {
    let (shape, mut random) = (Shape::new(6).unwrap(), ChaCha8Rng::seed_from_u64(5));
    for groups in ["135 246", "12 34 56", "1 2 3 456", "16 2 3 4 5", "1 2 3 4 5 6", "12 345"] {
        let digits = |group: &str| group.bytes().map(|it| it - b'0').collect();
        let rules = vec![Rule::GroupBlocks { groups: groups.split(' ').map(digits).collect() }];
        let Some(mut clues) = any_grid(&shape, rules.clone(), &mut random) else {
            // One digit can't be in every block, and two can't keep a king's move apart.
            assert!(["1 2 3 456", "16 2 3 4 5"].contains(&groups), "{groups}");
            continue;
        };
        clues[..18].fill(0);
        let puzzle = Sudoku::new(Rulebook::new(shape.clone(), rules).unwrap(), clues, None);
        assert!(compare(&puzzle.unwrap()) > 0, "{groups}");
    }
}

#[test]
#[ignore = "slow without optimisation"]
fn every_type_of_rule_has_the_naive_solutions_in_many_puzzles() {
    compare_every_kind(2, 40);
}

/// These have too many blanks for the naive search, and make the learner fail often.
#[test]
#[ignore = "slow without optimisation"]
fn the_searches_agree_on_puzzles_with_few_clues() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let (shape, mut compared) = (Shape::new(9).unwrap(), 0);
    for &kind in RuleKind::ALL.iter().cycle().take(150) {
        let global = Rule::without_fields(kind).into_iter().collect();
        let Some(mut clues) = any_grid(&shape, global, &mut random) else { continue };
        let rules =
            (0..12).filter_map(|_| rule_for(kind, &shape, &clues, &mut random)).collect::<Vec<_>>();
        let holds =
            |rule: &Rule| Rulebook::new(shape.clone(), vec![rule.clone()]).unwrap().allows(&clues);
        let rulebook = Arc::new(
            Rulebook::new(shape.clone(), rules.into_iter().filter(holds).collect()).unwrap(),
        );
        let mut solver = Solver::new(rulebook.clone(), 5_000);
        for cell in (0..81).map(|cell| cell * 37 % 81) {
            let digit = std::mem::take(&mut clues[cell]);
            if !solver.count(&clues, None, 40, &Unhurried).unwrap().exact {
                clues[cell] = digit;
            }
        }
        assert!(solver.list(&clues, None, 40, &Unhurried).unwrap().exact);
        let expected: BTreeSet<_> = solver.solutions().map(Vec::from).collect();
        let model =
            Model::new(&rulebook, Detail::Full, &mut Meter::new(u64::MAX, 0, &Unhurried)).unwrap();
        let puzzle = Sudoku::new(rulebook, clues, None).unwrap();
        let (learnt, _) = searched(&puzzle, &model, &mut *backtracker_for(&model), 0);
        assert_eq!(learnt, Vec::from_iter(expected), "{puzzle:?}");
        compared += 1;
    }
    assert!(compared > 120);
}

#[test]
fn a_bulb_too_large_for_narrow_lanes_is_still_exact() {
    let shape = Shape::new(4).unwrap();
    let bulb = [0, 5, 10, 15, 3].map(|cell| shape.cell(cell)).to_vec();
    let cells = [vec![shape.cell(12); 3_603], vec![shape.cell(1)]].concat();
    let rulebook = Rulebook::new(shape, vec![Rule::Arrow { bulb, cells }]).unwrap();
    // In the grid 1234 3412 2143 4321, it says 3,603 × 4 + 2 = 14414.
    assert!(compare(&Sudoku::new(rulebook, vec![0; 16], None).unwrap()) > 0);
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
