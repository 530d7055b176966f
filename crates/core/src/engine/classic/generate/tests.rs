use std::collections::HashSet;
use std::io::{Seek, Write};
use std::process::Command;

use super::options::NewBoard;
use super::*;
use crate::engine::classic::explain::{SCALE, analyse, rate};
use crate::engine::classic::solver::{Backend, Solver, reference};
use crate::model::{Cell, Level, Symmetry, Technique};
use crate::pace::Unhurried;

fn make(order: &GenerationOptions, indexes: std::ops::Range<u64>) -> Vec<NewBoard> {
    order.puzzles(indexes, Solver::default(), &Unhurried).unwrap().unwrap()
}

#[test]
fn puzzles_are_unique_and_of_the_level_and_symmetry_asked_for() {
    for symmetry in [Symmetry::None, Symmetry::Rotational, Symmetry::Mirror] {
        for level in Level::ALL {
            let made = make(
                &GenerationOptions { seed: 1, level: Some(level), symmetry, ..Default::default() },
                0..1,
            )
            .remove(0);
            assert_eq!(reference::solutions(&made.puzzle, 2), [made.solution]);
            assert_eq!(usize::from(made.clues), made.puzzle.clue_count());
            let rating = rate(&made.puzzle, &made.solution, &Unhurried).unwrap();
            assert_eq!((made.rating, made.level, rating.level), (rating.rating, level, level));

            let pattern = made.puzzle.to_rows().map(|row| row.map(|digit| digit != 0));
            let mut turned = pattern;
            turned.iter_mut().for_each(|row| row.reverse());
            assert_eq!(turned == pattern, symmetry == Symmetry::Mirror);
            turned.reverse();
            assert_eq!(turned == pattern, symmetry == Symmetry::Rotational);
        }
    }
}

#[test]
fn with_no_level_or_symmetry_every_clue_is_needed() {
    let made = make(
        &GenerationOptions { seed: 2, level: None, symmetry: Symmetry::None, ..Default::default() },
        0..1,
    )
    .remove(0);
    for cell in Cell::all().filter(|&cell| made.puzzle.get(cell) != 0) {
        let mut board = made.puzzle;
        board.set(cell, 0);
        assert_eq!(reference::solutions(&board, 2).len(), 2);
    }
}

#[test]
fn a_puzzle_depends_on_its_order_and_index_alone() {
    let order = GenerationOptions {
        seed: (1 << 53) - 1,
        level: Some(Level::Medium),
        symmetry: Symmetry::Rotational,
        ..Default::default()
    };
    let all = make(&order, 0..6);
    assert_eq!(make(&order, 4..5), all[4..5]);
    for backend in Backend::available() {
        let part = order.puzzles(2..6, Solver::new(backend, 0), &Unhurried).unwrap().unwrap();
        assert_eq!(part, all[2..], "{backend:?}");
    }
    assert_ne!(make(&GenerationOptions { seed: 0, ..order.clone() }, 0..1), all[..1]);
}

#[test]
fn one_seed_gives_unrelated_grids_under_other_options() {
    let mut first_rows = HashSet::new();
    for symmetry in [Symmetry::None, Symmetry::Mirror] {
        for level in [None, Some(Level::Easy), Some(Level::Medium)] {
            for made in
                make(&GenerationOptions { seed: 1, level, symmetry, ..Default::default() }, 0..3)
            {
                assert!(first_rows.insert(made.solution.to_rows()[0]), "{level:?} {symmetry}");
            }
        }
    }
}

#[test]
fn puzzles_have_the_clues_asked_for() {
    for (clues, level, symmetry) in [
        (30..=30, None, Symmetry::None),
        (25..=30, Some(Level::Hard), Symmetry::None),
        (31..=31, Some(Level::Easy), Symmetry::Rotational),
        (50..=51, Some(Level::Medium), Symmetry::Mirror),
        (80..=80, None, Symmetry::Rotational),
    ] {
        let options = GenerationOptions {
            seed: 3,
            level,
            symmetry,
            clues: Some(clues.clone()),
            ..Default::default()
        };
        for made in make(&options, 0..2) {
            assert!(clues.contains(&(made.puzzle.clue_count() as u8)), "{options:?}");
            assert_eq!(made.level, level.unwrap_or(made.level));
            assert_eq!(reference::solutions(&made.puzzle, 2), [made.solution]);
            let is_clue = |cell| made.puzzle.get(cell) != 0;
            assert!(Cell::all().all(|cell| is_clue(cell) == is_clue(symmetry.twin(cell))));
        }
    }
}

#[test]
fn a_range_of_clues_is_used_throughout() {
    let made = make(&GenerationOptions { clues: Some(50..=52), ..Default::default() }, 0..20);
    assert_eq!(made.iter().map(|made| made.clues).collect::<HashSet<_>>(), [50, 51, 52].into());
}

#[test]
#[ignore = "slow"]
fn clues_that_are_out_of_reach_end_the_search() {
    for (clues, level) in
        [(17..=19, None), (20..=20, Some(Level::Easy)), (80..=80, Some(Level::Hard))]
    {
        let options = GenerationOptions { level, clues: Some(clues), ..Default::default() };
        assert_eq!(options.puzzles(0..1, Solver::default(), &Unhurried), Ok(None));
    }
}

/// Fails on a machine that would give other puzzles. A new release may change them on purpose.
#[test]
fn a_seed_gives_known_puzzles() {
    let made = make(
        &GenerationOptions {
            seed: 42,
            level: None,
            symmetry: Symmetry::None,
            ..Default::default()
        },
        0..1,
    );
    assert_eq!(
        made[0].puzzle.to_string(),
        "...87...52..1.....97.23.1...8....35..6..519....9.2.....9....76.....6....6..7....8"
    );
}

#[test]
#[ignore = "slow, and runs qqwing"]
fn qqwing_finds_the_same_single_solution_at_each_level() {
    for level in Level::ALL {
        let made = make(
            &GenerationOptions {
                seed: 4,
                level: Some(level),
                symmetry: Symmetry::None,
                ..Default::default()
            },
            0..1000,
        );
        assert_eq!(made.iter().map(|made| made.puzzle).collect::<HashSet<_>>().len(), 1000);
        let mut input = tempfile::tempfile().unwrap();
        let mut expected = String::new();
        for made in &made {
            assert_eq!(made.level, level);
            writeln!(input, "{}", made.puzzle).unwrap();
            expected += &format!("{}\nThe solution to the puzzle is unique.\n", made.solution);
        }
        input.rewind().unwrap();
        let arguments = ["--solve", "--count-solutions", "--one-line"];
        let output = Command::new("qqwing").args(arguments).stdin(input).output().expect("qqwing");
        assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
    }
}

#[test]
#[ignore = "slow"]
fn a_long_series_is_the_same_on_every_back_end_however_it_is_split() {
    let order = GenerationOptions {
        seed: 5,
        level: Some(Level::Hard),
        symmetry: Symmetry::None,
        ..Default::default()
    };
    let whole = make(&order, 0..700);
    for backend in Backend::available() {
        let solver = Solver::new(backend, 0);
        let parts = [0..1, 1..3, 3..300, 300..700];
        let parts =
            parts.map(|indexes| order.puzzles(indexes, solver, &Unhurried).unwrap().unwrap());
        assert_eq!(parts.concat(), whole, "{backend:?}");
    }
}

#[test]
fn puzzles_have_the_rating_and_use_the_technique_asked_for() {
    for (rating, technique) in [
        (Some(25..=34), None),
        (Some(10..=10), None),
        (None, Some(Technique::XyWing)),
        (Some(26..=30), Some(Technique::Pointing)),
    ] {
        let options = GenerationOptions { rating: rating.clone(), technique, ..Default::default() };
        options.check().unwrap();
        for made in make(&options, 0..2) {
            let path = analyse(&made.puzzle, &made.solution, true, &Unhurried).unwrap();
            let tenths = |rating: f64| (10.0 * rating).round() as u8;
            assert!(rating.as_ref().is_none_or(|it| it.contains(&tenths(path.rating.rating))));
            assert!(technique.is_none_or(|it| path.techniques.contains_key(&it)), "{options:?}");
            for step in path.steps {
                let mut rows = SCALE.iter().filter(|row| row.0 == step.technique);
                assert!(rows.any(|row| row.1.contains(&tenths(step.rating.unwrap()))), "{step:?}");
            }
        }
    }
}

#[test]
fn an_order_that_contradicts_itself_is_refused_with_what_can_be_had() {
    let refusal = |level, rating, technique| {
        let options = GenerationOptions { level, rating, technique, ..Default::default() };
        options.check().unwrap_err().to_string()
    };
    assert_eq!(
        refusal(Some(Level::Medium), Some(18..=19), None),
        "there is no `medium` puzzle rated 1.8 to 1.9; the ratings to be had are 1.5, 1.7, 2.0 and 2.3"
    );
    assert!(refusal(Some(Level::Easy), None, Some(Technique::XWing)).contains("are 3.2, 3.4,"));
    assert!(refusal(None, Some(93..=99), None).ends_with("9.1 and 9.2"));
    assert!(refusal(None, None, Some(Technique::TrialAndError)).contains("they use full_house,"));
}

#[test]
fn skipping_the_rating_changes_no_ordinary_puzzle() {
    for level in [None, Some(Level::Easy)] {
        let options = GenerationOptions { level, ..Default::default() };
        let rated: Vec<_> =
            make(&options, 0..4).iter().map(|it| [it.puzzle, it.solution]).collect();
        assert_eq!(options.unrated(0..4, Solver::default(), &Unhurried), Ok(Some(rated)));
    }
}
