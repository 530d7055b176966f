use std::collections::HashSet;

use super::*;
use crate::model::{Cell, Named};
use crate::pace::Unhurried;

fn wishes(size: usize, variant: Option<Variant>) -> Wishes {
    Wishes { seed: 7, size, variant, ..Wishes::default() }
}

/// The first puzzle, once it has been held to the wishes that any puzzle must meet.
fn made(wishes: &Wishes) -> GeneratedPuzzle {
    let made = Order::new(wishes.clone()).unwrap().puzzle(0, &Unhurried).unwrap().unwrap();
    let (puzzle, solution) = (&made.puzzle, made.solution.digits());
    let mut solver = Solver::new(puzzle.rulebook().clone(), DEFAULT_WORK_LIMIT);
    assert_eq!(solver.solve(puzzle.digits(), None, &Unhurried), Ok(Status::Unique), "{wishes:?}");
    assert!(puzzle.view().is_solved_by(solution), "{wishes:?}");
    let rating =
        Attempt::at_start(puzzle.view(), Some(solution)).path(None, &Unhurried).unwrap().rating;
    assert_eq!((rating.level, rating.lower_bound), (made.level, false), "{wishes:?}");
    assert_eq!(made.level, wishes.level.unwrap_or(made.level));
    assert_eq!(made.clues, clue_count(puzzle.digits()));
    made
}

fn refusal(wishes: Wishes) -> String {
    Order::new(wishes)
        .and_then(|order| order.puzzle(0, &Unhurried).unwrap())
        .unwrap_err()
        .to_string()
}

fn check_every_variant_at(size: usize) {
    for variant in Variant::ALL.iter().copied().map(Some).chain([None]) {
        if Order::new(wishes(size, variant)).is_err() {
            continue;
        }
        let GeneratedPuzzle { puzzle, clues, .. } = made(&wishes(size, variant));
        assert!(clues < size * size / 2, "{size} {variant:?}");
        let rulebook = puzzle.rulebook();
        assert_eq!(rulebook.shape().box_size().is_none(), variant == Some(Variant::Jigsaw));
        if variant == Some(Variant::Killer) {
            let caged: usize = rulebook.rules().iter().map(|cage| cage.cells().len()).sum();
            assert_eq!(caged, size * size);
        }
    }
}

#[test]
fn small_puzzles_of_every_variant_are_unique_and_solved_by_logic() {
    [4, 6, 8, 9].into_iter().for_each(check_every_variant_at);
}

#[test]
#[ignore = "slow without optimisation"]
fn large_puzzles_of_every_variant_are_unique_and_solved_by_logic() {
    [12, 16].into_iter().for_each(check_every_variant_at);
}

#[test]
fn a_killer_of_any_level_has_no_clue_and_few_cages_of_one_cell() {
    for level in Level::ALL {
        let made = made(&Wishes { level: Some(level), ..wishes(9, Some(Variant::Killer)) });
        let singles = made.puzzle.rulebook().rules().iter().filter(|it| it.cells().len() == 1);
        assert!(made.clues == 0 && singles.count() <= 3, "{level}");
    }
}

#[test]
fn clues_cages_and_regions_keep_their_symmetry() {
    for (size, symmetry) in
        [6, 9].into_iter().flat_map(|it| [(it, Symmetry::Rotational), (it, Symmetry::Mirror)])
    {
        let twin = |Cell { row, col }| {
            let row = if symmetry == Symmetry::Mirror { row } else { size as u8 + 1 - row };
            Cell { row, col: size as u8 + 1 - col }
        };
        for variant in [Variant::Killer, Variant::Jigsaw] {
            let puzzle = made(&Wishes { symmetry, ..wishes(size, Some(variant)) }).puzzle;
            let shape = puzzle.rulebook().shape();
            let is_clue = |cell| puzzle.digits()[shape.index(cell)] != 0;
            assert!(shape.cells().all(|cell| is_clue(cell) == is_clue(twin(cell))));
            let groups = puzzle.rulebook().groups().into_iter();
            let groups: Vec<BTreeSet<_>> =
                groups.map(|it| it.cells.into_iter().collect()).collect();
            for group in &groups {
                assert!(groups.contains(&group.iter().copied().map(twin).collect()), "{group:?}");
                let mut reached = vec![shape.index(*group.first().unwrap())];
                for _ in 0..size {
                    reached.extend(
                        reached.iter().flat_map(|&it| beside(shape, it)).collect::<HashSet<_>>(),
                    );
                    reached.retain(|&it| group.contains(&shape.cell(it)));
                }
                assert!(group.iter().all(|&it| reached.contains(&shape.index(it))), "{group:?}");
            }
        }
    }
}

#[test]
fn puzzles_have_the_clues_asked_for() {
    for (size, variant, level, clues) in [
        (4, None, None, 15..=15),
        (6, None, Some(Level::Easy), 14..=14),
        (6, Some(Variant::Jigsaw), Some(Level::Medium), 12..=13),
        (6, Some(Variant::Killer), None, 5..=5),
        (6, Some(Variant::Killer), Some(Level::Medium), 0..=2),
    ] {
        let made = made(&Wishes { level, clues: Some(clues.clone()), ..wishes(size, variant) });
        assert!(clues.contains(&(made.clues as u8)), "{size} {variant:?}");
    }
}

#[test]
fn a_puzzle_depends_on_its_seed_and_index() {
    let make = |seed, index| {
        let order = Order::new(Wishes { seed, ..wishes(6, Some(Variant::Jigsaw)) }).unwrap();
        order.puzzle(index, &Unhurried).unwrap().unwrap()
    };
    assert_eq!(make(1, 5), make(1, 5));
    assert_ne!(make(1, 5).puzzle.rulebook().shape(), make(1, 6).puzzle.rulebook().shape());
    assert_ne!(make(1, 5).solution, make(2, 5).solution);
}

#[test]
fn an_order_that_cannot_be_met_is_refused_with_what_can_be_had() {
    assert_eq!(refusal(wishes(5, None)), "puzzles are made at sizes 4, 6, 8, 9, 12 and 16, not 5");
    assert_eq!(
        refusal(wishes(6, Some(Variant::Windoku))),
        "`windoku` needs a size of 4, 9, 16 or 25"
    );
    assert_eq!(refusal(wishes(4, Some(Variant::AntiKing))), "no 4×4 grid obeys `anti_king`");
    let hard = refusal(Wishes { level: Some(Level::Hard), ..wishes(4, None) });
    assert!(hard.contains("the drafts were `easy`"), "{hard}");
    let with =
        |clues, symmetry| refusal(Wishes { clues: Some(clues), symmetry, ..wishes(6, None) });
    assert!(with(2..=2, Symmetry::None).contains("the nearest had from"));
    assert!(with(15..=15, Symmetry::Mirror).contains("an even number"));
    assert_eq!(with(30..=36, Symmetry::None), "`clues` must be from 0 to 35 at size 6");
}

#[test]
fn one_seed_gives_unrelated_grids_for_each_order() {
    let killer = |level| Wishes { level, ..wishes(6, Some(Variant::Killer)) };
    let orders = [
        killer(None),
        killer(Some(Level::Easy)),
        killer(Some(Level::Medium)),
        wishes(6, None),
        Wishes { symmetry: Symmetry::Mirror, ..wishes(6, None) },
        Wishes { clues: Some(20..=20), ..wishes(6, None) },
    ];
    let grids: HashSet<_> = orders.iter().map(|it| made(it).solution.digits().to_vec()).collect();
    assert_eq!(grids.len(), orders.len());
}
