use std::collections::HashSet;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;

const GRID: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

/// Tries every arrangement, and leaves each at its first cell that is too great.
fn by_brute_force(board: &Board) -> Board {
    let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let line_order = |number: usize| -> [usize; 9] {
        let three = |place: usize| threes[number / 6usize.pow(place as u32) % 6];
        std::array::from_fn(|line| three(3)[line / 3] * 3 + three(line / 3)[line % 3])
    };
    let orders: Vec<_> = (0..1296).map(line_order).collect();
    let mut least = [9; 81];
    for (row_step, column_step) in [(9, 1), (1, 9)] {
        for (rows, columns) in orders.iter().flat_map(|r| orders.iter().map(move |c| (r, c))) {
            let (mut labels, mut used, mut is_less) = ([0; 10], 0, false);
            for cell in 0..81 {
                let source = rows[cell / 9] * row_step + columns[cell % 9] * column_step;
                let digit = usize::from(board.digits()[source]);
                if digit != 0 && labels[digit] == 0 {
                    used += 1;
                    labels[digit] = used;
                }
                is_less |= labels[digit] < least[cell];
                if is_less {
                    least[cell] = labels[digit];
                } else if labels[digit] > least[cell] {
                    break;
                }
            }
        }
    }
    Board::from_valid_digits(least)
}

/// Part of a grid, or few kinds of digit thrown anywhere, which makes many ties.
fn random_board(random: &mut ChaCha8Rng) -> Board {
    let share_filled = [0.03, 0.1, 0.2, 0.3, 0.45, 0.7, 1.0][random.random_range(0..7)];
    let kinds = [0, 0, 1, 2, 3, 9][random.random_range(0..6)];
    Board::from_valid_digits(Board::of(GRID).digits().map(|digit| match kinds {
        _ if !random.random_bool(share_filled) => 0,
        0 => digit,
        _ => random.random_range(1..=kinds),
    }))
}

#[test]
fn the_forms_that_people_have_stored_do_not_change() {
    for (board, form) in [("", ""), ("5", "1"), ("55", "11"), ("123456789", "123456789")] {
        let board = Board::of(&format!("{board:.<81}"));
        assert_eq!(canonical(&board).to_string(), format!("{form:.>81}"));
    }
    let puzzle =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    assert_eq!(
        canonical(&Board::of(puzzle)).to_string(),
        "........1.....2.34156...27......8.......51..232974......16..9....34..7..28.91.45."
    );
}

#[test]
fn every_shuffle_of_a_board_has_the_same_form_which_is_no_greater() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for seed in 0..200 {
        let board = random_board(&mut random);
        let (form, shuffled) = (canonical(&board), Shuffle::new(seed).apply(&board));
        assert_eq!(canonical(&shuffled), form, "{board}");
        assert!(form <= shuffled && form.clue_count() == board.clue_count(), "{board}");
    }
}

#[test]
fn boards_with_many_symmetries_get_their_form() {
    let patterns: [fn(usize) -> usize; 4] =
        [|_| 1, |cell| cell / 9 + 1, |cell| cell / 27 * 3 + cell % 9 / 3 + 1, |cell| cell / 27 + 1];
    for pattern in patterns {
        let form = Board::from_valid_digits(std::array::from_fn(|cell| pattern(cell) as u8));
        assert_eq!(canonical(&Shuffle::new(3).apply(&form)), form);
    }
}

#[test]
fn shuffles_keep_a_grid_legal_and_differ_by_seed_and_by_index() {
    let shuffles = (0..20).flat_map(|seed| (0..20).map(move |index| Shuffle::nth(seed, index)));
    let grids: HashSet<_> = shuffles.map(|shuffle| shuffle.apply(&Board::of(GRID))).collect();
    assert_eq!(grids.len(), 400);
    assert!(grids.iter().all(|grid| grid.is_complete() && grid.conflicts().is_empty()));
}

#[test]
#[ignore = "needs optimisation"]
fn the_form_is_the_least_of_all_arrangements() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..150 {
        let board = random_board(&mut random);
        assert_eq!(canonical(&board), by_brute_force(&board), "{board}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_forms_are_those_of_the_public_list() {
    for line in crate::shared_sets::lines_of("minlex.tsv") {
        let (board, form) = line.split_once('\t').unwrap();
        assert_eq!(canonical(&Board::of(board)).to_string(), form);
    }
}
