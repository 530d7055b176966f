//! `ninefold batch` on the same puzzles in each layout of text, beside plain CSV.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::sets;

/// The set this many times over is a million rows, beside which starting the program is nothing.
const COPIES: usize = 20;

#[derive(clap::Args)]
pub struct Options {
    /// The directory that holds the puzzle sets
    #[arg(default_value = sets::DEFAULT_DIRECTORY, hide_default_value = true)]
    directory: PathBuf,
    /// Turns that each layout gets
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

/// A name, what is before, between and after the records, and a record from its number and boards.
type Layout = (&'static str, [&'static str; 3], fn(usize, &str, &str) -> String);

const LINES: [&str; 3] = ["", "\n", "\n"];
const LAYOUTS: [Layout; 8] = [
    ("CSV", ["puzzle,solution\n", "\n", "\n"], |_, puzzle, solution| {
        format!("{puzzle},{solution}")
    }),
    ("JSON Lines", LINES, record),
    ("81 columns", LINES, |_, puzzle, _| cells(puzzle, ",")),
    ("81 columns, empty blanks", LINES, |_, puzzle, _| cells(puzzle, ",").replace('0', "")),
    ("a JSON array", ["[", ", ", "]"], record),
    ("JSON 9×9 arrays", LINES, |_, puzzle, solution| {
        let grid = |board| rows(board).map(|row| cells(row, ", ")).collect::<Vec<_>>().join("], [");
        format!(r#"{{"puzzle": [[{}]], "solution": [[{}]]}}"#, grid(puzzle), grid(solution))
    }),
    ("nine lines, named", LINES, |number, puzzle, _| {
        format!("Grid {number}\n{}", nine_lines(puzzle))
    }),
    ("nine lines, with gaps", ["", "\n\n", "\n"], |_, puzzle, _| nine_lines(puzzle)),
];

fn record(number: usize, puzzle: &str, solution: &str) -> String {
    format!(r#"{{"id": {number}, "puzzle": "{puzzle}", "solution": "{solution}"}}"#)
}

fn cells(board: &str, separator: &str) -> String {
    board.chars().map(String::from).collect::<Vec<_>>().join(separator)
}

fn rows(board: &str) -> impl Iterator<Item = &str> {
    (0..9).map(|row| &board[9 * row..][..9])
}

fn nine_lines(board: &str) -> String {
    rows(board).collect::<Vec<_>>().join("\n")
}

pub fn run(options: &Options) -> Result<()> {
    let path = options.directory.join("challenge_50k.csv");
    let text =
        std::fs::read_to_string(&path).with_context(|| format!("reading {}", path.display()))?;
    let text = text.replace('.', "0");
    let pairs: Vec<_> = text.lines().skip(1).filter_map(|line| line.split_once(',')).collect();
    let rows = pairs.len() * COPIES;
    let folder = tempfile::tempdir()?;
    let write = |(_, [head, gap, tail], record): Layout, name: &str| {
        let numbered = (1..=rows).zip(pairs.iter().cycle());
        let records: Vec<_> =
            numbered.map(|(number, (puzzle, solution))| record(number, puzzle, solution)).collect();
        let (path, text) = (folder.path().join(name), [head, &records.join(gap), tail].concat());
        std::fs::write(&path, &text).map(|()| (path, text.len() as f64))
    };

    let (csv, csv_bytes) = write(LAYOUTS[0], "csv")?;
    println!(
        "{:26} {:>9} {:>7} {:>15} {:>12}",
        "layout", "µs a row", "MB/s", "a byte, to CSV", "two threads"
    );
    for layout in LAYOUTS {
        let (file, bytes) = write(layout, "other")?;
        let round = |_| Ok([seconds(&csv, "1")?, seconds(&file, "1")?, seconds(&file, "2")?]);
        let rounds: Vec<_> = (0..options.rounds).map(round).collect::<Result<_>>()?;
        let median = |figure: &dyn Fn(&[f64; 3]) -> f64| {
            let mut figures: Vec<_> = rounds.iter().map(figure).collect();
            figures.sort_by(f64::total_cmp);
            figures[figures.len() / 2]
        };
        println!(
            "{:26} {:9.3} {:7.0} {:15.2} {:12.2}",
            layout.0,
            median(&|it| it[1] * 1e6 / rows as f64),
            median(&|it| bytes / it[1] / 1e6),
            median(&|it| it[1] / bytes / (it[0] / csv_bytes)),
            median(&|it| it[1] / it[2]),
        );
    }
    Ok(())
}

fn seconds(file: &Path, threads: &str) -> Result<f64> {
    let mut command = Command::new(std::env::current_exe()?.with_file_name("ninefold"));
    command.arg("batch").arg(file).args(["--format", "summary", "--threads", threads]);
    let started = Instant::now();
    // Status 0 means that every row was unique, and correct if it had a solution.
    ensure!(command.stdout(Stdio::null()).status()?.success(), "a row failed");
    Ok(started.elapsed().as_secs_f64())
}
