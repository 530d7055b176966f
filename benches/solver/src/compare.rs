//! One thread of each back end beside the `sudoku` crate: uniqueness proved, text in and text out.
//!
//! The contenders take turns, each in a process of its own. Each keeps its best CPU time, and all
//! must give the same output.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;
use ninefold_bench_solver::peer;
use ninefold_bench_solver::sets::{self, Line};

use ninefold_core::unstable::{Answers, Named, Unhurried};
use ninefold_core::{Board, Level, Shuffle, Solver, Status, Sudoku};

pub const SETS: [&str; 6] = [
    "challenge_50k.csv",
    "clue17.txt",
    "top1465.txt",
    "hardest_11plus.txt",
    "hardest_1106.txt",
    "multiple.txt",
];

const BACKENDS: [&str; 3] = ["avx512", "avx2", "portable"];
const COUNT_LIMIT: &str = "1000000";
const GENERATED: usize = 1_024;

#[derive(clap::Args)]
pub struct Options {
    /// The directory that holds the puzzle sets
    #[arg(default_value = sets::DEFAULT_DIRECTORY, hide_default_value = true)]
    pub directory: PathBuf,
    /// Instead, time `ninefold batch` as a whole process beside this build of `ninefold`
    #[arg(long, value_name = "PATH")]
    baseline: Option<PathBuf>,
    /// Turns that each contender gets at each task
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    pub rounds: u32,
    /// Only the tasks whose names contain one of these
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Print tab-separated values
    #[arg(long)]
    tsv: bool,
}

pub fn run(options: &Options) -> Result<()> {
    if let Some(baseline) = &options.baseline {
        return crate::baseline::run(options, baseline);
    }
    let read = |file| sets::read(&options.directory.join(file));
    options.print(["task", "solver", "us_per_puzzle", "times_the_crate"]);
    for file in SETS {
        let (name, puzzles) = (file.split('.').next().unwrap_or(file), read(file)?);
        options.compare(name, "batch", &puzzles)?;
        options.compare(&format!("shuffled_{name}"), "batch", &held_out_and_shuffled(&puzzles)?)?;
    }
    options.compare("lone_challenge_50k", "lone", &read(SETS[0])?)?;
    options.compare("lone_hardest_1106", "lone", &read(SETS[4])?)?;

    // The empty board's digits are all interchangeable, which a count makes use of. One row is not.
    options.compare("count_empty", COUNT_LIMIT, &[line("")])?;
    options.compare("count_one_row", COUNT_LIMIT, &[line("123456789")])?;
    options.compare("count_counts", COUNT_LIMIT, &read("counts.txt")?)?;

    for level in ["any"].into_iter().chain(Level::names()) {
        let task = format!("generate_{level}");
        options.compare(&task, &task, &[line(""); GENERATED])?;
    }
    for name in ["pencil_low_clue", "pencil_hard"].into_iter().filter(|name| options.wants(name)) {
        options.pencil_marks(name, &options.directory.join(format!("../variants/{name}.txt")))?;
    }
    Ok(())
}

/// The second, fourth and later even puzzles, on which nothing is tuned, each in a new disguise.
fn held_out_and_shuffled(puzzles: &[Line]) -> Result<Vec<Line>> {
    Ok(shuffled(puzzles)?.into_iter().skip(1).step_by(2).collect())
}

pub fn shuffled(puzzles: &[Line]) -> Result<Vec<Line>> {
    let shuffled = |(index, [cells @ .., _]): (u64, &Line)| {
        let board = Board::from_text(cells).context("a line is no puzzle")?;
        Ok(line(&Shuffle::nth(1, index).apply(&board).to_string()))
    };
    (0..).zip(puzzles).map(shuffled).collect()
}

fn line(first_cells: &str) -> Line {
    let mut line = [b'.'; 82];
    line[..first_cells.len()].copy_from_slice(first_cells.as_bytes());
    line[81] = b'\n';
    line
}

impl Options {
    pub fn wants(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|part| name.contains(part))
    }

    fn compare(&self, name: &str, task: &str, puzzles: &[Line]) -> Result<()> {
        if !self.wants(name) {
            return Ok(());
        }
        let contender = std::env::current_exe()?.with_file_name("contender");
        let runs_here = |name: &&str| Solver::new().with_backend(name).is_ok();
        let backends: Vec<_> = BACKENDS.into_iter().filter(runs_here).collect();
        let (mut peer_best, mut best) = (None, vec![Duration::MAX; backends.len()]);
        for _ in 0..self.rounds {
            let mut expected = None;
            // The crate has no levels.
            if task == "generate_any" || !task.starts_with("generate") {
                let peer_task = Some(task.to_owned()).filter(|it| it != "batch" && it != "lone");
                let (elapsed, output) = peer::run_task(puzzles, peer_task)?;
                peer_best = Some(peer_best.map_or(elapsed, |best| elapsed.min(best)));
                expected = Some(output);
            }
            for (backend, best) in backends.iter().zip(&mut best) {
                let mut command = Command::new(&contender);
                let (elapsed, output) = peer::time(command.args([task, backend]), puzzles)?;
                *best = elapsed.min(*best);
                let agrees = if task.starts_with("generate") {
                    output.len() == size_of_val(puzzles)
                } else {
                    Some(output) == expected
                };
                ensure!(agrees, "{command:?} gave the wrong output for {name}");
            }
        }

        let peer = peer_best.map(|time| ("sudoku crate", time));
        for (solver, time) in peer.into_iter().chain(backends.into_iter().zip(best)) {
            let ratio = peer_best.map(|peer| format!("{:.2}", peer.div_duration_f64(time)));
            let microseconds = format!("{:.3}", time.as_secs_f64() * 1e6 / puzzles.len() as f64);
            self.print([name, solver, &microseconds, &ratio.unwrap_or_default()]);
        }
        Ok(())
    }

    /// The crate reads no pencil marks. A line has 729 marks and a solution.
    fn pencil_marks(&self, name: &str, path: &Path) -> Result<()> {
        let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
        let (mut puzzles, mut solutions) = (Vec::<Sudoku>::new(), Vec::<Board>::new());
        for (marks, solution) in text.lines().filter_map(|line| line.split_once(',')) {
            puzzles.push(marks.parse()?);
            solutions.push(solution.parse()?);
        }
        let (solver, mut best) = (Solver::new(), Duration::MAX);
        for _ in 0..self.rounds {
            let (mut answers, start) = (Answers::default(), ThreadTime::now());
            solver.solve_each(&mut puzzles.iter().map(Sudoku::view), &mut answers, &Unhurried)?;
            best = best.min(start.elapsed());
            for (place, solution) in solutions.iter().enumerate() {
                let is_right = answers.get(place) == (Status::Unique, solution.digits());
                ensure!(is_right, "a wrong answer for {name}");
            }
        }
        let microseconds = format!("{:.3}", best.as_secs_f64() * 1e6 / puzzles.len() as f64);
        self.print([name, solver.backend(), &microseconds, ""]);
        Ok(())
    }

    pub fn print(&self, cells @ [task, solver, time, ratio]: [&str; 4]) {
        if self.tsv {
            println!("{}", cells.join("\t"));
        } else {
            println!("{task:<26}{solver:<18}{time:>14}{ratio:>20}");
        }
    }
}
