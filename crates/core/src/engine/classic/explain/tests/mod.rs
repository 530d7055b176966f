mod hints;

use std::collections::BTreeSet;

use super::*;
use crate::engine::classic::generate::GenerationOptions;
use crate::engine::classic::solver::Solver;
use crate::model::{Answer, Cell, Symmetry};
use crate::pace::Unhurried;
use crate::shared_sets;

const NEEDS_GUESS: &str =
    "........8..3...4...9..2..6.....79.......612...6.5.2.7...8...5...1.....2.4.5.....3";

fn solution_of(puzzle: &Board) -> Board {
    match Solver::default().solve(puzzle, &Unhurried) {
        Ok(Answer::Unique(solution)) => solution,
        other => panic!("{puzzle} is {other:?}"),
    }
}

/// Replays the whole path on plain pencil marks: each step must agree with the solution, remove
/// only marks that are there, and the last must fill the board.
fn check_path(puzzle: &Board) -> Path {
    let solution = solution_of(puzzle);
    let analysis = analyse(puzzle, &solution, true, &Unhurried).unwrap();
    let mut board = *puzzle;
    let mut removed = BTreeSet::new();
    for step in &analysis.steps {
        assert!(step.placements.len() + step.eliminations.len() > 0, "{puzzle}: {step:?}");
        for mark in &step.eliminations {
            let cell = Cell { row: mark.row, col: mark.col };
            let mut seen = cell.units().into_iter().flat_map(|unit| unit.cells());
            assert_ne!(solution.get(cell), mark.digit, "{puzzle}: {step:?}");
            assert!(board.get(cell) == 0 && seen.all(|other| board.get(other) != mark.digit));
            assert!(removed.insert((cell, mark.digit)), "{puzzle}: {step:?}");
        }
        for placed in &step.placements {
            let cell = Cell { row: placed.row, col: placed.col };
            assert_eq!(
                (board.get(cell), solution.get(cell)),
                (0, placed.digit),
                "{puzzle}: {step:?}"
            );
            board.set(cell, placed.digit);
        }
    }
    assert_eq!(board, solution);
    let hardest = analysis.steps.iter().filter_map(|step| step.rating).fold(0.0, f64::max);
    assert_eq!(analysis.rating.rating, hardest);
    assert_eq!(rate(puzzle, &solution, &Unhurried), Ok(analysis.rating));
    assert_eq!(analysis.techniques.values().sum::<u32>() as usize, analysis.steps.len());
    analysis
}

/// Each example's technique, rating, board and explanation.
fn examples() -> impl Iterator<Item = (&'static str, &'static str, Board, &'static str)> {
    include_str!("examples.tsv").lines().skip(1).map(|line| {
        let [technique, rating, board, explanation] =
            line.split('\t').collect::<Vec<_>>().try_into().unwrap();
        (technique, rating, Board::of(board), explanation)
    })
}

#[test]
fn each_technique_is_found_where_it_is_the_easiest_step() {
    let mut covered = BTreeSet::new();
    for (technique, rating, board, explanation) in examples() {
        let steps = check_path(&board).steps;
        let mut opening =
            steps.split_inclusive(|step| !step.placements.is_empty()).next().unwrap().iter();
        let step = opening.find(|step| step.explanation == explanation).expect(explanation);
        assert_eq!(
            (&*step.technique.to_string(), &*format!("{:.1}", step.rating.unwrap())),
            (technique, rating)
        );
        let is_chain = (Technique::Skyscraper..=Technique::GroupedTurbotFish)
            .contains(&step.technique)
            || (Technique::XyCycle..Technique::TrialAndError).contains(&step.technique)
            || step.technique == Technique::XChain;
        assert_eq!(!step.links.is_empty(), is_chain, "{technique}");
        covered.insert(step.technique);
    }
    assert_eq!(covered.len(), Technique::TrialAndError as usize + 1);
}

#[test]
fn a_full_board_has_no_steps() {
    let full = solution_of(&Board::of(NEEDS_GUESS));
    assert_eq!(hint(&full, None, &full, &Unhurried).unwrap().steps, []);
    let expected = ScaleRating { rating: 0.0, level: Level::Easy, lower_bound: false };
    assert_eq!(rate(&full, &full, &Unhurried), Ok(expected));
}

#[test]
fn trial_and_error_makes_the_rating_a_lower_bound() {
    let rating = check_path(&Board::of(NEEDS_GUESS)).rating;
    assert_eq!(rating, ScaleRating { rating: 9.3, level: Level::Diabolical, lower_bound: true });
}

#[test]
fn levels_change_at_their_stated_ratings() {
    let levels = [14, 15, 24, 25, 49, 50].map(|tenths| Level::of(tenths).to_string());
    assert_eq!(levels, ["easy", "medium", "medium", "hard", "hard", "diabolical"]);
}

#[test]
fn long_work_stops_when_cancelled() {
    struct Deadline(std::cell::Cell<u32>);
    impl Pace for Deadline {
        fn pause(&self) -> Result<(), Cancelled> {
            self.0.set(self.0.get().checked_sub(1).ok_or(Cancelled)?);
            Ok(())
        }
    }
    let board = Board::of(NEEDS_GUESS);
    assert_eq!(rate(&board, &solution_of(&board), &Deadline(3.into())), Err(Cancelled));
}

fn check_generated(count: u64, symmetry: Symmetry) {
    let order = GenerationOptions { seed: 6, symmetry, ..Default::default() };
    for made in order.puzzles(0..count, Solver::default(), &Unhurried).unwrap().unwrap() {
        let rating = check_path(&made.puzzle).rating;
        for level in Level::ALL {
            let capped =
                rate_up_to(level.ceiling(), &made.puzzle, &made.solution, &Unhurried).unwrap();
            assert_eq!(capped.ok(), (rating.level <= level).then_some(rating));
        }
    }
}

#[test]
fn the_shortcut_for_singles_changes_no_rating() {
    for (level, clues) in
        [(None, 28..=80), (Some(Level::Medium), 20..=40), (Some(Level::Hard), 20..=40)]
    {
        let options = GenerationOptions { level, clues: Some(clues), ..Default::default() };
        for made in options.puzzles(0..12, Solver::default(), &Unhurried).unwrap().unwrap() {
            let analysis = analyse(&made.puzzle, &made.solution, false, &Unhurried).unwrap();
            assert_eq!(made.rating, analysis.rating.rating, "{}", made.puzzle);
        }
    }
}

#[test]
fn steps_are_sound_on_random_puzzles() {
    check_generated(24, Symmetry::None);
}

#[test]
#[ignore = "slow, and reads ../shared"]
fn steps_are_sound_on_the_public_sets_and_on_generated_puzzles() {
    for set in ["rated.txt", "top1465.txt", "hardest_1106.txt"] {
        for puzzle in shared_sets::boards_of(set) {
            check_path(&puzzle);
        }
    }
    check_generated(10_000, Symmetry::None);
    check_generated(5_000, Symmetry::Rotational);
    check_generated(5_000, Symmetry::Mirror);
}

#[test]
#[ignore = "slow, and reads ../shared"]
fn hints_follow_from_the_marks_on_the_public_sets() {
    for set in ["rated.txt", "top1465.txt", "hardest_1106.txt"] {
        shared_sets::boards_of(set).iter().step_by(25).for_each(|puzzle| hints::play(puzzle, 35));
    }
}

/// Spearman's coefficient, with tied values sharing their mean rank.
fn rank_correlation(pairs: &[[Tenths; 2]]) -> f64 {
    let centred_ranks = |side: usize| -> Vec<f64> {
        let rank =
            |value: Tenths| pairs.iter().map(|pair| value.cmp(&pair[side]) as i32).sum::<i32>();
        pairs.iter().map(|pair| f64::from(rank(pair[side]))).collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (centred_ranks(0), centred_ranks(1));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

#[test]
#[ignore = "reads ../shared"]
fn ratings_agree_with_the_sudoku_exchange_bank() {
    let tenths = |rating: f64| (rating * 10.0).round() as Tenths;
    let rate_both = |line: String| {
        let fields: Vec<_> = line.split_whitespace().collect();
        let (puzzle, theirs) = (Board::of(fields[1]), fields[2]);
        let ours = rate(&puzzle, &solution_of(&puzzle), &Unhurried).unwrap().rating;
        [tenths(theirs.parse().unwrap()), tenths(ours)]
    };
    let all: Vec<_> = shared_sets::lines_of("rated.txt").into_iter().map(rate_both).collect();
    // The rules were fitted on the odd lines alone.
    let held_out = all.iter().copied().skip(1).step_by(2).collect();
    for (name, pairs) in [("all", all), ("held out", held_out)] {
        let share = |among: &dyn Fn(Tenths) -> bool, agree: fn(Tenths, Tenths) -> bool| {
            let among = pairs.iter().filter(|pair| among(pair[0]));
            among.clone().filter(|pair| agree(pair[0], pair[1])).count() as f64
                / among.count() as f64
        };
        let same_level = Level::ALL.map(|level| {
            share(&|theirs| Level::of(theirs) == level, |a, b| Level::of(a) == Level::of(b))
        });
        let close = share(&|theirs| theirs < 50, |a, b| a.abs_diff(b) <= 1);
        let equal = share(&|_| true, |a, b| a == b);
        let hard: Vec<_> = pairs.iter().copied().filter(|pair| pair[0] >= 50).collect();
        let correlation = rank_correlation(&hard);
        println!(
            "{name}: same level {same_level:.4?}; within 0.1 under 5.0 {close:.4}; \
             rank correlation from 5.0 {correlation:.4}; same rating {equal:.4}"
        );
        assert!(same_level.iter().all(|&share| share >= 0.97));
        assert!(close >= 0.9 && correlation >= 0.85);
    }
}
