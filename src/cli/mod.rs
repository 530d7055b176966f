//! The command line: one file for each command, and the pieces that they share.

mod analyze;
mod batch;
mod board;
mod challenge;
mod draw;
mod generate;
mod health;
mod hint;
mod parse_file;
mod rate;
mod render;
mod repair;
mod serve;
mod share;
mod solve;
mod terms;
mod validate;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use ninefold_core::ReadError;
use ninefold_core::unstable::{Caller, FromOptions, Given, Named, Options};

use crate::config::{SettingError, Settings};

/// A fast sudoku service that proves its answers. With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Serve,
}

const EXIT_STATUS: &str = "Exit status: 0 when all is well, 1 when a board or row has a problem, \
    2 for bad usage or input that can't be read.";

#[derive(Subcommand)]
enum Command {
    /// Serve the HTTP API
    Serve(serve::Serve),
    /// Check a board against the rules
    Validate(validate::Validate),
    /// Solve a board, and prove whether the solution is the only one
    Solve(solve::Solve),
    /// Solve a file of puzzles
    Batch(Box<batch::BatchCommand>),
    /// Solve a file of puzzles and solutions five times, checking every answer
    Challenge(challenge::Challenge),
    /// Explain the easiest way to the next digit
    Hint(hint::HintCommand),
    /// Rate how hard a puzzle is
    Rate(rate::Rate),
    /// Make puzzles, as CSV
    Generate(generate::Generate),
    /// Find the fewest changes that give a board one solution
    Repair(repair::RepairCommand),
    /// Draw a puzzle, as SVG
    Render(render::Render),
    /// Make links that open a puzzle in SudokuPad and f-puzzles
    Share(share::Share),
    /// Find the digits that each cell can hold, and the clues that are not needed
    Analyze(analyze::Analyze),
    /// Ask a running server whether it is alive
    Health(health::Health),
    /// Parse one file that is not text, for the ninefold that started this one
    #[command(hide = true)]
    ParseFile,
}

/// How a command that could do its work ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Verdict {
    AllWell,
    Problem,
}

impl Verdict {
    fn well_if(is_well: bool) -> Self {
        if is_well { Self::AllWell } else { Self::Problem }
    }
}

/// An error is bad usage, or input that can't be read.
type CommandResult<T = Verdict> = Result<T, Box<dyn std::error::Error>>;

/// Runs the command that the process's arguments name, and returns its exit status.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(command) => command.run(),
        Command::Validate(command) => command.run(),
        Command::Solve(command) => command.run(),
        Command::Batch(command) => command.run(),
        Command::Challenge(command) => command.run(),
        Command::Hint(command) => command.run(),
        Command::Rate(command) => command.run(),
        Command::Generate(command) => command.run(),
        Command::Repair(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Share(command) => command.run(),
        Command::Analyze(command) => command.run(),
        Command::Health(command) => command.run(),
        Command::ParseFile => parse_file::run(),
    };
    match outcome {
        Ok(Verdict::AllWell) => ExitCode::SUCCESS,
        Ok(Verdict::Problem) => ExitCode::from(1),
        Err(error) => {
            // A reader such as `head` has had all that it wanted.
            let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
            if kind != Some(io::ErrorKind::BrokenPipe) {
                drop(writeln!(io::stderr(), "ninefold: {}", printable(&error.to_string())));
            }
            ExitCode::from(2)
        }
    }
}

/// A message may repeat text from a file, which must not drive the terminal.
fn printable(message: &str) -> String {
    message.replace(|letter: char| letter.is_control() && letter != '\n', "\u{fffd}")
}

#[derive(Args)]
struct ConfigFlag {
    /// A TOML file of settings, as in config/default.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The work on one puzzle before it is `undecided` [default: 250000, about a second]
    #[arg(long, value_name = "N")]
    work_limit: Option<u64>,
}

/// The settings of a command that runs the workers.
#[derive(Args)]
struct PoolFlags {
    /// Worker threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    #[command(flatten)]
    file: ConfigFlag,
}

impl ConfigFlag {
    /// `flags` are settings by name, each with its flag's value if it was given.
    fn load(&self, flags: Vec<(&'static str, Option<String>)>) -> Result<Settings, SettingError> {
        let text = |raw: std::ffi::OsString| raw.to_string_lossy().into_owned();
        let variables = std::env::vars_os().map(|(name, value)| (text(name), text(value)));
        let own = [("work_limit", self.work_limit.map(|limit| limit.to_string()))];
        let flags = flags.into_iter().chain(own).filter_map(|(name, value)| Some((name, value?)));
        Settings::load(self.config.as_deref(), variables, flags)
    }
}

impl PoolFlags {
    fn load(&self, listen: Option<String>) -> Result<Settings, SettingError> {
        let threads = self.threads.map(|threads| threads.to_string());
        self.file.load(vec![("threads", threads), ("listen", listen)])
    }
}

/// A route's options by name, each with its flag's value if it was given.
type Flags = Vec<(&'static str, Option<Given>)>;

fn flag(value: Option<impl ToString>) -> Option<Given> {
    value.map(|value| Given::Text(value.to_string()))
}

fn options_of<Q: FromOptions>(flags: Flags) -> Result<Options, ReadError> {
    let mut options = Options::of::<Q>(Caller::Local);
    for (name, value) in flags {
        value.map_or(Ok(()), |value| options.add(name, value))?;
    }
    Ok(options)
}

/// Waits for work on the pool, from a command that has no other use for a runtime.
fn block_on<T>(work: impl Future<Output = T>) -> io::Result<T> {
    Ok(tokio::runtime::Builder::new_current_thread().build()?.block_on(work))
}

/// Parses a flag whose value is one of a few words, and lists them in the help.
fn choice<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::names()).try_map(|word| T::from_name(&word).ok_or("unknown word"))
}
