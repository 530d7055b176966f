//! Rating, hints, generation beside qqwing, and repair: CPU time on one thread.

use std::hint::black_box;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;
use ninefold_core::unstable::{SudokuRef, Unhurried};
use ninefold_core::{Board, GenerateRequest, Level, Solver, generate, hint, repair};
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use crate::sets;

#[derive(clap::Args)]
pub struct Options {
    /// The directory that holds the puzzle sets
    #[arg(default_value = sets::DEFAULT_DIRECTORY, hide_default_value = true)]
    directory: PathBuf,
}

pub fn run(options: &Options) -> Result<()> {
    println!("{:<44}{:>8}{:>12}{:>12}", "task", "boards", "mean_ms", "slowest_ms");
    options.rating()?;
    options.repair()?;
    generation()
}

impl Options {
    fn boards(&self, file: &str) -> Result<Vec<Board>> {
        let lines = sets::read(&self.directory.join(file))?;
        let boards = lines.iter().map(|[cells @ .., _]| Board::from_plain_text(cells));
        boards.collect::<Option<_>>().with_context(|| format!("a line of {file} is no puzzle"))
    }

    /// Each time includes finding the solution and proving it unique.
    fn rating(&self) -> Result<()> {
        let path = self.directory.join("rated.txt");
        let text = std::fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        let (mut under, mut over) = (Vec::new(), Vec::new());
        for line in text.lines() {
            let mut fields = line.split_whitespace().skip(1);
            let board =
                fields.next().and_then(|text| Board::from_plain_text(text.as_bytes().as_array()?));
            let rating: f64 = fields.next().context("a line has no rating")?.parse()?;
            if rating < 5.0 { &mut under } else { &mut over }.push(board.context("no puzzle")?);
        }
        let hardest = self.boards("hardest_1106.txt")?;
        let rate =
            |board: &Board| Ok(SudokuRef::from(board).rating(solve(board)?.digits(), &Unhurried)?);
        time_each("rate: rated.txt under 5.0", &under, rate)?;
        time_each("rate: rated.txt from 5.0", &over, rate)?;
        time_each("rate: hardest_1106.txt", &hardest, rate)?;
        time_each("hint: hardest_1106.txt", &hardest, |board| Ok(hint(board)))
    }

    fn repair(&self) -> Result<()> {
        let puzzles = self.boards("challenge_50k.csv")?;
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let repair = |board: &Board| Ok(repair(board)?);
        for wrong in 1..=3 {
            let spoil = |puzzle| mistype(puzzle, wrong, &mut random);
            let boards: Vec<_> = puzzles.iter().step_by(50).map(spoil).collect();
            time_each(&format!("repair: challenge_50k.csv, {wrong} wrong"), &boards, repair)?;
        }
        let several: Vec<_> = self.boards("multiple.txt")?.into_iter().step_by(10).collect();
        time_each("repair: multiple.txt", &several, repair)?;
        time_each("repair: boards.tsv", &self.boards("boards.tsv")?, repair)
    }
}

fn solve(board: &Board) -> Result<Board> {
    Solver::default().solve_board(board, &Unhurried)?.solution().copied().context("no solution")
}

/// Changes `wrong` clues so that no solution is left.
fn mistype(puzzle: &Board, wrong: usize, random: &mut ChaCha8Rng) -> Board {
    loop {
        let mut digits = *puzzle.digits();
        for cell in (0..81).filter(|&cell| digits[cell] != 0).sample(random, wrong) {
            digits[cell] = (digits[cell] + random.random_range(0..8)) % 9 + 1;
        }
        let board = Board::from_digits(digits).expect("only digits were set");
        if solve(&board).is_err() {
            return board;
        }
    }
}

fn generation() -> Result<()> {
    let make = |seed, level, count| {
        let mut request = GenerateRequest::new().seed(seed).count(count);
        request.level = level;
        Ok(generate(&request)?)
    };
    let seeds: Vec<u64> = (0..500).collect();
    for level in Level::ALL {
        let task = format!("generate: one {level} puzzle");
        time_each(&task, &seeds, |&seed| make(seed, Some(level), 1))?;
    }

    const OURS: u32 = 2000;
    const THEIRS: u32 = 200;
    let (mut ours, mut theirs) = (Duration::ZERO, Duration::ZERO);
    for seed in 0..5 {
        let start = ThreadTime::now();
        black_box(make(seed, None, OURS.into())?);
        ours += start.elapsed() / OURS / 5;
        theirs += qqwing(THEIRS)? / THEIRS / 5;
    }
    print_row("generate: in bulk, any level", 5 * OURS as usize, ours, None);
    print_row("qqwing --generate", 5 * THEIRS as usize, theirs, None);
    println!("generation is {:.1} times as fast as qqwing's", theirs.div_duration_f64(ours));
    Ok(())
}

/// The CPU time that qqwing takes to make `count` puzzles, as the shell measures it.
fn qqwing(count: u32) -> Result<Duration> {
    let script = format!("TIMEFORMAT=%U; time qqwing --generate {count} --one-line");
    let output = Command::new("bash").args(["-c", &script]).env("LC_ALL", "C").output()?;
    let report = String::from_utf8_lossy(&output.stderr);
    ensure!(output.stdout.len() == count as usize * 82, "qqwing made no puzzles: {report}");
    Ok(Duration::from_secs_f64(report.trim().parse()?))
}

fn time_each<Input, Output>(
    task: &str,
    inputs: &[Input],
    work: impl Fn(&Input) -> Result<Output>,
) -> Result<()> {
    let (mut total, mut slowest) = (Duration::ZERO, Duration::ZERO);
    for input in inputs {
        let start = ThreadTime::now();
        black_box(work(input)?);
        let elapsed = start.elapsed();
        total += elapsed;
        slowest = slowest.max(elapsed);
    }
    print_row(task, inputs.len(), total / inputs.len() as u32, Some(slowest));
    Ok(())
}

fn print_row(task: &str, count: usize, mean: Duration, slowest: Option<Duration>) {
    let milliseconds = |time: Duration| format!("{:.3}", time.as_secs_f64() * 1e3);
    let (mean, slowest) = (milliseconds(mean), slowest.map(milliseconds).unwrap_or_default());
    println!("{task:<44}{count:>8}{mean:>12}{slowest:>12}");
}
