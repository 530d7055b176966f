//! One thread of each back end beside the `sudoku` crate and the release: uniqueness proved, text
//! in and text out.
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

use ninefold_core::internals::explain::Level;
use ninefold_core::internals::pace::Unhurried;
use ninefold_core::internals::solver::{Answer, Backend, Marks, Solver};
use ninefold_core::{Board, Named, Shuffle};

pub const SETS: [&str; 6] = [
    "challenge_50k.csv",
    "clue17.txt",
    "top1465.txt",
    "hardest_11plus.txt",
    "hardest_1106.txt",
    "multiple.txt",
];

const COUNT_LIMIT: &str = "1000000";
const GENERATED: usize = 1_024;

#[derive(clap::Args)]
pub struct Options {
    /// The directory that holds the puzzle sets
    #[arg(default_value = sets::DEFAULT_DIRECTORY, hide_default_value = true)]
    directory: PathBuf,
    /// Turns that each contender gets at each task
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Only the tasks whose names contain one of these
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Print tab-separated values
    #[arg(long)]
    tsv: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let read = |file| sets::read(&options.directory.join(file));
    options.print(["task", "solver", "us_per_puzzle", "times_the_crate", "times_the_release"]);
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
    let shuffled = |(index, [cells @ .., _]): (u64, &Line)| {
        let board = Board::from_plain_text(cells).context("a line is no puzzle")?;
        Ok(line(&Shuffle::nth(1, index).apply(&board).to_string()))
    };
    (0..).zip(puzzles).skip(1).step_by(2).map(shuffled).collect()
}

fn line(first_cells: &str) -> Line {
    let mut line = [b'.'; 82];
    line[..first_cells.len()].copy_from_slice(first_cells.as_bytes());
    line[81] = b'\n';
    line
}

impl Options {
    fn wants(&self, name: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|part| name.contains(part))
    }

    fn compare(&self, name: &str, task: &str, puzzles: &[Line]) -> Result<()> {
        if !self.wants(name) {
            return Ok(());
        }
        let release = std::env::var_os("NINEFOLD_BENCH_RELEASE").context("use benches/run")?;
        let current = std::env::current_exe()?.with_file_name("contender");
        let backends = Backend::available();
        let (mut peer_best, mut best) = (None, vec![[Duration::MAX; 2]; backends.len()]);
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
                for (program, best) in [release.as_ref(), current.as_os_str()].into_iter().zip(best)
                {
                    let mut command = Command::new(program);
                    let (elapsed, output) =
                        peer::time(command.args([task, backend.name()]), puzzles)?;
                    *best = elapsed.min(*best);
                    let agrees = if task.starts_with("generate") {
                        output.len() == size_of_val(puzzles)
                    } else {
                        Some(output) == expected
                    };
                    ensure!(agrees, "{command:?} gave the wrong output for {name}");
                }
            }
        }

        let row = |solver: &str, time: Duration, release: Option<Duration>| {
            let ratio = |other: Option<Duration>| {
                other
                    .map(|other| format!("{:.2}", other.div_duration_f64(time)))
                    .unwrap_or_default()
            };
            let microseconds = format!("{:.3}", time.as_secs_f64() * 1e6 / puzzles.len() as f64);
            self.print([name, solver, &microseconds, &ratio(peer_best), &ratio(release)]);
        };
        peer_best.inspect(|&time| row("sudoku crate", time, None));
        for (backend, [release, current]) in backends.iter().zip(best) {
            row(&format!("release {}", backend.name()), release, None);
            row(backend.name(), current, Some(release));
        }
        Ok(())
    }

    /// Neither the crate nor the release reads pencil marks. A line has 729 marks and a solution.
    fn pencil_marks(&self, name: &str, path: &Path) -> Result<()> {
        let text = std::fs::read_to_string(path).with_context(|| path.display().to_string())?;
        let (mut puzzles, mut expected) = (Vec::new(), Vec::new());
        for (marks, solution) in text.lines().filter_map(|line| line.split_once(',')) {
            let cells: &[[u8; 9]; 81] = marks.as_bytes().as_chunks().0.try_into()?;
            let mask = |cell: [u8; 9]| (0..9).map(|at| u16::from(cell[at] != b'.') << at).sum();
            puzzles.push(Marks::new(cells.map(mask)));
            expected.push(Answer::Unique(solution.parse()?));
        }
        let (solver, mut answers, mut best) = (Solver::default(), Vec::new(), Duration::MAX);
        for _ in 0..self.rounds {
            let start = ThreadTime::now();
            solver.solve_all_marks(&puzzles, &mut answers, &Unhurried)?;
            best = best.min(start.elapsed());
            ensure!(answers == expected, "wrong answers for {name}");
        }
        let microseconds = format!("{:.3}", best.as_secs_f64() * 1e6 / puzzles.len() as f64);
        self.print([name, solver.backend().name(), &microseconds, "", ""]);
        Ok(())
    }

    fn print(&self, cells @ [task, solver, time, by_crate, by_release]: [&str; 5]) {
        if self.tsv {
            println!("{}", cells.join("\t"));
        } else {
            println!("{task:<26}{solver:<18}{time:>14}{by_crate:>17}{by_release:>19}");
        }
    }
}
