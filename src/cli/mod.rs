//! The command line.

mod batch;
mod challenge;
mod draw;
mod flags;
mod generate;
mod health;
mod question;
mod report;
mod serve;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use ninefold_files::local::Failure;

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
    #[command(flatten)]
    Question(Box<question::Question>),
    /// Solve a file of puzzles
    Batch(Box<batch::BatchCommand>),
    /// Solve a file of puzzles and solutions five times, checking every answer
    Challenge(challenge::Challenge),
    /// Make puzzles, as CSV
    Generate(generate::Generate),
    /// Ask a running server whether it is alive
    Health(health::Health),
    /// Parse one file that is not text, for the ninefold that started this one
    #[command(hide = true)]
    ParseFile,
}

/// How a command that could do its work ended.
enum Verdict {
    AllWell = 0,
    Problem = 1,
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
        Command::Question(command) => command.run(),
        Command::Batch(command) => command.run(),
        Command::Challenge(command) => command.run(),
        Command::Generate(command) => command.run(),
        Command::Health(command) => command.run(),
        Command::ParseFile => parse_file(),
    };
    match outcome {
        Ok(verdict) => ExitCode::from(verdict as u8),
        Err(error) => {
            // A reader such as `head` has had all that it wanted.
            let system = match error.downcast_ref() {
                Some(Failure::System(error)) => Some(error),
                _ => error.downcast_ref::<io::Error>(),
            };
            if system.is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe) {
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

fn parse_file() -> CommandResult {
    // Above a usual page of Parquet or batch of Arrow, so that the next one reuses its memory.
    crate::heap::configure(16 << 20);
    ninefold_files::read::run_parser_process()?;
    Ok(Verdict::AllWell)
}
