//! The whole program beside its floors: the solver alone, and a bare axum server.
//!
//! The two sides of each comparison take turns. A shared machine's speed drifts, so each ratio is
//! taken within one round.

pub mod bare;
mod command_line;
mod over_http;
mod sharing;
mod small_boards;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::sets;

/// Copies of the challenge file in the large one: a million rows, 164 MB.
const COPIES: usize = 20;

#[derive(clap::Args)]
pub struct Options {
    /// The directory that holds the puzzle sets
    #[arg(default_value = sets::DEFAULT_DIRECTORY, hide_default_value = true)]
    directory: PathBuf,
    /// Turns that each side gets at each task
    #[arg(long, default_value_t = 21, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Run only one group of tasks
    #[arg(long)]
    only: Option<Group>,
    /// Hold uploads and requests to this build of `ninefold`, in place of the bare server
    #[arg(long, value_name = "PATH")]
    baseline: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Group {
    CommandLine,
    SmallBoards,
    Uploads,
    Requests,
    Sharing,
}

struct Bench<'a> {
    options: &'a Options,
    program: PathBuf,
    scratch: &'a Path,
    challenge: PathBuf,
    large: PathBuf,
}

pub fn run(options: &Options) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let bench = Bench {
        options,
        program: std::env::current_exe()?.with_file_name("ninefold"),
        scratch: scratch.path(),
        challenge: options.directory.join("challenge_50k.csv"),
        large: scratch.path().join("large.csv"),
    };
    let challenge = fs::read_to_string(&bench.challenge).context("reading challenge_50k.csv")?;
    let (header, rows) = challenge.split_once('\n').context("challenge_50k.csv has no rows")?;
    fs::write(&bench.large, format!("{header}\n{}", rows.repeat(COPIES)))?;

    let wants = |group| options.only.is_none_or(|only| only == group);
    if wants(Group::CommandLine) {
        command_line::run(&bench)?;
    }
    if wants(Group::SmallBoards) {
        small_boards::run(&bench)?;
    }
    if wants(Group::Uploads) {
        over_http::uploads(&bench)?;
    }
    if wants(Group::Requests) {
        over_http::requests(&bench)?;
    }
    if wants(Group::Sharing) {
        sharing::run(&bench)?;
    }
    Ok(())
}

/// One side of a comparison: its name, and how to measure it once.
type Side<'a> = (&'a str, &'a mut dyn FnMut() -> Result<f64>);

impl Bench<'_> {
    /// Prints each side's median, and the median over the rounds of the first over the second.
    fn compare(&self, task: &str, unit: &str, sides: [Side<'_>; 2]) -> Result<()> {
        let [(first_name, first), (second_name, second)] = sides;
        let rounds = (0..self.options.rounds).map(|_| Ok((first()?, second()?)));
        let rounds = rounds.collect::<Result<Vec<_>>>()?;
        let median = |figure: fn(&(f64, f64)) -> f64| {
            let mut figures: Vec<_> = rounds.iter().map(figure).collect();
            figures.sort_by(f64::total_cmp);
            figures[figures.len() / 2]
        };
        println!(
            "{task}: {first_name} {:.1} {unit}, {second_name} {:.1} {unit}, ratio {:.2}",
            median(|round| round.0),
            median(|round| round.1),
            median(|round| round.0 / round.1),
        );
        Ok(())
    }
}
