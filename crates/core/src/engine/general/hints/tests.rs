//! Holds every step to the solution, on seeded puzzles of many shapes and rules.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Attempt;
use crate::engine::general::Solver;
use crate::model::{
    Along, Alphabet, Cell, CellDigit, Digits, Level, Rule, Rulebook, Shape, Status, Step, Technique,
};
use crate::pace::Unhurried;

const WORK_LIMIT: u64 = 2_000;

/// A random rule with fields, which may or may not hold.
fn random_rule(shape: &Shape, random: &mut ChaCha8Rng) -> Rule {
    let (all, size): (Vec<_>, _) = (shape.cells().collect(), shape.size() as u32);
    let length = random.random_range(2..=4);
    let cells: Vec<_> = all.sample(random, length).copied().collect();
    let line = shape.units().swap_remove(random.random_range(0..2 * shape.size())).1;
    let (small, sum) = (random.random_range(1..=3), random.random_range(3..=3 * size));
    match random.random_range(0..18) {
        0 => Rule::Odd { cells },
        1 => Rule::OneOf { cells, digits: vec![1, 2, 4] },
        2 => Rule::Contains { cells, digits: vec![small as u8] },
        3 => Rule::Distinct { cells },
        4 => Rule::Cage { cells, value: Some(sum) },
        5 => Rule::Sum { cells, value: sum },
        6 => Rule::Arrow { bulb: cells[..1].into(), cells: cells[1..].into() },
        7 => Rule::Thermo { cells, slow: small == 1 },
        8 => Rule::Palindrome { cells },
        9 => Rule::Difference { cells, value: small },
        10 => Rule::Whisper { cells, value: small },
        11 => Rule::Renban { cells },
        12 => Rule::Between { cells },
        13 => Rule::Zipper { cells },
        14 => Rule::Sandwich { cells: line, value: sum },
        15 => Rule::Skyscraper { cells: line, value: small },
        16 => Rule::XSum { cells: line, value: sum },
        _ => Rule::Indexer { cells: cells[..1].into(), along: Along::Column },
    }
}

/// A rulebook, clues with none to spare, and their only solution.
fn random_puzzle(seed: u64) -> (Arc<Rulebook>, Vec<u8>, Vec<u8>) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (shape, mut rules) = match seed % 8 {
        0 => (Shape::new(4), vec![]),
        1 => (Shape::without_regions(7), vec![]),
        2 => (Shape::new(6), vec![Rule::Diagonal { which: None }]),
        3 => (Shape::new(6), vec![Rule::NonConsecutive]),
        4 => (Shape::new(6), vec![Rule::AntiKnight]),
        5 => (Shape::new(8), vec![Rule::AntiKing]),
        6 => (Shape::new(9), vec![Rule::Windoku]),
        _ => (Shape::with_boxes(6, 3, 2), vec![]),
    };
    let shape = shape.unwrap();
    let rulebook = |rules: &[Rule]| Arc::new(Rulebook::new(shape.clone(), rules.into()).unwrap());
    let mut solver = Solver::new(rulebook(&rules), 100 * WORK_LIMIT);
    let solution = solver.random_grid(random.clone(), &Unhurried).unwrap().unwrap();
    let count = random.random_range(0..8);
    while rules.len() < count {
        rules.push(random_rule(&shape, &mut random));
        if !rulebook(&rules).is_solution(&solution) {
            rules.pop();
        }
    }
    let (mut solver, mut clues) = (Solver::new(rulebook(&rules), WORK_LIMIT), solution.clone());
    let mut cells: Vec<_> = (0..clues.len()).collect();
    cells.shuffle(&mut random);
    for cell in cells {
        clues[cell] = 0;
        if solver.solve(&clues, None, &Unhurried) != Ok(Status::Unique) {
            clues[cell] = solution[cell];
        }
    }
    (rulebook(&rules), clues, solution)
}

/// Plays the steps on `digits`, and fails if one goes against the solution or does nothing.
fn replay(steps: &[Step], shape: &Shape, digits: &mut [u8], solution: &[u8]) {
    let index = |it: &CellDigit| shape.index(Cell { row: it.row, col: it.col });
    for step in steps {
        assert!(step.placements.is_empty() != step.eliminations.is_empty(), "{step:?}");
        assert!(!step.cells.is_empty() && step.explanation.ends_with('.'), "{step:?}");
        for removed in &step.eliminations {
            assert_ne!(solution[index(removed)], removed.digit, "{step:?}");
        }
        for placed in &step.placements {
            assert_eq!((digits[index(placed)], solution[index(placed)]), (0, placed.digit));
            digits[index(placed)] = placed.digit;
        }
    }
}

#[test]
fn every_step_is_sound_and_the_path_ends_at_the_solution() {
    let mut techniques = BTreeSet::new();
    for seed in 0..64 {
        let (rulebook, clues, solution) = random_puzzle(seed);
        let attempt =
            Attempt { rulebook: &rulebook, digits: &clues, marks: None, solution: &solution };
        let path = attempt.path(Some(&Alphabet::FROM_ONE), &Unhurried).unwrap();
        let mut digits = clues.clone();
        replay(&path.steps, rulebook.shape(), &mut digits, &solution);
        assert_eq!(digits, solution, "seed {seed}");
        for ceiling in Level::ALL {
            let level = attempt.level_up_to(ceiling, &Unhurried).unwrap();
            assert_eq!(level, Some(path.level).filter(|&level| level <= ceiling), "seed {seed}");
        }
        techniques.extend(path.techniques.into_keys());
    }
    use Technique::*;
    for technique in [HiddenSingle, Rule, Pointing, Claiming, NakedPair, HiddenPair, TrialAndError]
    {
        assert!(techniques.contains(&technique), "{technique} was never tried");
    }
}

#[test]
fn following_hints_solves_the_puzzle_and_never_repeats_an_elimination() {
    for seed in 100..116 {
        let (rulebook, mut digits, solution) = random_puzzle(seed);
        let (mut marks, mut removed): (Option<Vec<Digits>>, _) = (None, Vec::new());
        while digits != solution {
            let (before, marks_before) = (digits.clone(), marks.as_deref());
            let attempt = Attempt {
                rulebook: &rulebook,
                digits: &before,
                marks: marks_before,
                solution: &solution,
            };
            let (steps, after) = attempt.hint(&Alphabet::FROM_ONE, &Unhurried).unwrap();
            assert_eq!(steps.last().unwrap().placements.len(), 1);
            replay(&steps, rulebook.shape(), &mut digits, &solution);
            for elimination in steps.iter().flat_map(|step| &step.eliminations) {
                assert!(!removed.contains(elimination), "seed {seed}");
                removed.push(*elimination);
            }
            assert!(after.iter().zip(&solution).all(|(marks, &digit)| marks.contains(digit)));
            marks = Some(after);
        }
    }
}

#[test]
fn a_hint_says_in_words_what_each_rule_rules_out() {
    let cage = |col, value| {
        let cells = vec![Cell { row: 1, col }, Cell { row: 1, col: col + 1 }];
        Rule::Cage { cells, value: Some(value) }
    };
    let rulebook = Rulebook::new(Shape::new(4).unwrap(), vec![cage(3, 6), cage(1, 4)]).unwrap();
    let solution = [1, 3, 2, 4, 2, 4, 1, 3, 3, 1, 4, 2, 4, 2, 3, 1];
    let mut digits = [0; 16];
    digits[8] = 3;
    let attempt =
        Attempt { rulebook: &rulebook, digits: &digits, marks: None, solution: &solution };
    let (steps, _) = attempt.hint(&Alphabet::FROM_ONE, &Unhurried).unwrap();
    let words: Vec<_> = steps.iter().map(|step| step.explanation.as_str()).collect();
    assert_eq!(
        words,
        [
            "The cage of two cells at r1c3 adds up to 6. So remove 1 and 3 from r1c3 and r1c4.",
            "The cage of two cells at r1c1 adds up to 4. So remove 2 and 4 from r1c1; 1, 2 and 4 from r1c2.",
            "In row 1, 1 can only go in r1c1.",
        ]
    );
}
