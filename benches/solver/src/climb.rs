//! Climbs towards boards with many dead ends or matchings, and fails if it finds one that is slow.
//!
//! Guesses would be a worse guide: they lead to the empty board, where nearly every one is right.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cpu_time::ThreadTime;
use ninefold_core::unstable::Unhurried;
use ninefold_core::{Answer, Board, Solver};
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

const TOO_SLOW: Duration = Duration::from_millis(2);

/// Changes without a gain after which a climb is over.
const PATIENCE: u32 = 3_000;

/// Matching a position takes about as long as this many dead ends.
const MATCHING_COST: u64 = 25;
const BOARDS_SHOWN: usize = 5;

#[derive(clap::Args)]
pub struct Options {
    /// How long to search
    seconds: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Half the time goes to the solver as it is. Boards that only its quick start finds hard make a
/// plateau there, so the other half goes to its careful search alone.
pub fn run(options: &Options) -> Result<()> {
    let solver = Solver::default();
    let mut random = ChaCha8Rng::seed_from_u64(options.seed);
    let half = Duration::from_secs(options.seconds) / 2;
    let mut peaks = climb(solver, false, half, &mut random)?;
    peaks.extend(climb(solver, true, half, &mut random)?);
    report(solver, &peaks)
}

fn climb(
    solver: Solver,
    always_careful: bool,
    allowed: Duration,
    random: &mut ChaCha8Rng,
) -> Result<Vec<(u64, Board)>> {
    let start = Instant::now();
    let mut peaks: Vec<(u64, Board)> = Vec::new();
    let mut tried = 0u64;
    while start.elapsed() < allowed {
        // Most climbs start afresh; the others push on from near one of the worst boards so far.
        let (mut board, changes) = match peaks.iter().choose(random) {
            Some(&(_, peak)) if random.random_ratio(1, 4) => (peak, 2),
            _ => (Board::EMPTY, random.random_range(10..60)),
        };
        for _ in 0..changes {
            board = changed(board, random);
        }
        let (mut height, mut failures) = (height_of(solver, &board, always_careful)?, 0);
        while failures < PATIENCE && start.elapsed() < allowed {
            let neighbour = changed(board, random);
            let next = height_of(solver, &neighbour, always_careful)?;
            tried += 1;
            failures = if next > height { 0 } else { failures + 1 };
            if next >= height {
                (height, board) = (next, neighbour);
            }
        }
        peaks.push((height, board));
        peaks.sort_unstable_by(|a, b| b.cmp(a));
        peaks.dedup();
        peaks.truncate(BOARDS_SHOWN);
    }
    println!("{tried} boards tried on {}", solver.backend());
    Ok(peaks)
}

fn height_of(solver: Solver, board: &Board, always_careful: bool) -> Result<u64> {
    let effort = solver.effort(board, always_careful)?;
    Ok(effort.dead_ends + MATCHING_COST * effort.matchings)
}

fn report(solver: Solver, peaks: &[(u64, Board)]) -> Result<()> {
    let mut all_quick = true;
    for (_, board) in peaks {
        let guesses = solver.effort(board, false)?.guesses;
        let start = ThreadTime::now();
        let answer = solver.solve_board(board, &Unhurried)?;
        let elapsed = start.elapsed();
        let (status, milliseconds) = (answer.status().as_str(), elapsed.as_secs_f64() * 1e3);
        println!("{board}\t{status}\t{guesses} guesses\t{milliseconds:.2} ms");
        all_quick &= elapsed <= TOO_SLOW && answer != Answer::Undecided;
    }
    ensure!(all_quick, "a board was undecided or took over {TOO_SLOW:?}");
    Ok(())
}

/// Removes a clue, sets one, or does both, and breaks no rule.
fn changed(board: Board, random: &mut ChaCha8Rng) -> Board {
    loop {
        let mut digits = *board.digits();
        let (removes, sets) =
            [(true, false), (false, true), (false, true), (true, true)][random.random_range(0..4)];
        if removes && let Some(clue) = (0..81).filter(|&it| digits[it] != 0).choose(random) {
            digits[clue] = 0;
        }
        if sets {
            digits[random.random_range(0..81)] = random.random_range(1..=9);
        }
        let next = Board::from_digits(digits).expect("only digits were set");
        if next != board && !next.has_conflicts() {
            return next;
        }
    }
}
