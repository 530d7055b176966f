//! The commands about one board.

use std::io::{self, IsTerminal, Read, Write};

use clap::{Args, Subcommand, value_parser};
use ninefold_core::Style;
use ninefold_core::unstable::{self as core, Caller, Named, Options, SolveRequest, Unhurried};
use serde::Serialize;
use serde_json::to_string;

use super::flags::{TermFlags, with_flags};
use super::report::Report;
use super::{CommandResult, ConfigFlag, Verdict};

#[derive(Subcommand)]
pub enum Question {
    /// Check a board against the rules
    Validate(Board<Validate>),
    /// Solve a board, and prove whether the solution is the only one
    Solve(Board<Solve>),
    /// Explain the easiest way to the next digit
    Hint(Board<Hint>),
    /// Rate how hard a puzzle is
    Rate(Board<Rate>),
    /// Find the fewest changes that give a board one solution
    Repair(Board<Repair>),
    /// Draw a puzzle, as SVG
    #[command(mut_arg("json", |json| json.hide(true)))]
    Render(Board<Render>),
    /// Make links that open a puzzle in SudokuPad and f-puzzles
    Share(Board<Share>),
    /// Find the digits that each cell can hold, and the clues that are not needed
    Analyze(Board<Analyze>),
}

impl Question {
    pub fn run(self) -> CommandResult {
        match self {
            Self::Validate(board) => board.ask::<core::ValidateRequest>(to_string),
            Self::Solve(board) => board.ask::<SolveRequest>(to_string),
            Self::Hint(board) => board.ask::<core::HintRequest>(to_string),
            Self::Rate(board) => board.ask::<core::RateRequest>(to_string),
            Self::Repair(board) => board.ask::<core::RepairRequest>(to_string),
            Self::Render(board) => board.ask::<core::RenderRequest>(|it| Ok(it.svg.clone())),
            Self::Share(board) => board.ask::<core::ShareRequest>(to_string),
            Self::Analyze(board) => board.ask::<core::AnalyzeRequest>(to_string),
        }
    }
}

#[derive(Args)]
pub struct Board<Flags: Args> {
    /// The board, in any form that the API reads, or - for standard input
    #[arg(allow_hyphen_values = true, required_unless_present_any = ["size", "rules", "candidates"])]
    board: Option<String>,
    /// Write the route's JSON, even on a terminal
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    file: ConfigFlag,
    #[command(flatten)]
    terms: TermFlags,
}

impl<Flags: Args + Serialize> Board<Flags> {
    /// `for_program` writes the reply where no person is reading it.
    fn ask<Q: Report>(
        self,
        for_program: fn(&Q::Reply) -> serde_json::Result<String>,
    ) -> CommandResult {
        let (settings, board) = (self.file.load(Vec::new())?, self.board.unwrap_or_default());
        let input: &mut dyn Read =
            if board == "-" { &mut io::stdin() } else { &mut board.as_bytes() };
        let (mut text, limit) = (Vec::new(), settings.max_request_size);
        if input.take(limit.saturating_add(1)).read_to_end(&mut text)? as u64 > limit {
            return Err("that is too long for one board; for a file, use `ninefold batch`".into());
        }
        let options = with_flags(Options::of::<Q>(Caller::Local), &self.flags)?;
        let mut options = with_flags(options, &self.terms)?;
        let added = options.add_body(&encoding_rs::UTF_8.decode(&text).0);
        let question = added.and_then(|()| Q::from_options(&options)).map_err(|problem| {
            let is_file = std::path::Path::new(&board).is_file();
            format!("{problem}{}", if is_file { "; to read a file, use `- < FILE`" } else { "" })
        })?;
        let reply = settings.solver()?.ask(&question, &Unhurried)??;
        let is_for_program = self.json || !io::stdout().is_terminal();
        let text = if is_for_program { for_program(&reply)? } else { question.describe(&reply) };
        writeln!(io::stdout(), "{}", text.trim_end())?;
        Ok(Verdict::well_if(Q::is_well(&reply)))
    }
}

#[derive(Args, Serialize)]
pub struct Validate {
    /// The puzzle that the player began from, to find their mistakes
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    givens: Option<String>,
    /// Also give, in JSON, the candidates that the board's digits leave
    #[arg(long)]
    marks: bool,
}

#[derive(Args, Serialize)]
pub struct Solve {
    /// Stop counting solutions at this many [default: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(SolveRequest::COUNT_LIMITS))]
    count_limit: Option<u64>,
    /// List up to this many solutions
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(SolveRequest::LIST_LIMITS))]
    solutions: Option<u64>,
}

#[derive(Args, Serialize)]
pub struct Hint {
    /// The puzzle that the player began from, to find their mistakes
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    givens: Option<String>,
    /// Give a puzzle with several solutions the steps that hold in all of them
    #[arg(long)]
    draft: bool,
}

#[derive(Args, Serialize)]
pub struct Rate {
    /// The puzzle that the player began from, to rate in the board's place
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    givens: Option<String>,
    /// Also give every step of the way to the solution
    #[arg(long)]
    steps: bool,
    /// Rate a puzzle with several solutions by the steps that hold in all of them
    #[arg(long)]
    draft: bool,
}

#[derive(Args, Serialize)]
pub struct Repair {
    /// The puzzle that the player began from, whose clues every repair keeps
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    givens: Option<String>,
}

#[derive(Args, Serialize)]
pub struct Render {
    /// The puzzle that the player began from; the board's other digits get another colour
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    givens: Option<String>,
    /// Fill in the solution
    #[arg(long)]
    solution: bool,
    /// Pencil in the candidates that the board's digits leave
    #[arg(long)]
    marks: bool,
    /// Words to write above the board
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Do not explain the rules under the board
    #[arg(long = "no-caption", num_args = 0, default_missing_value = "false")]
    caption: Option<String>,
    /// `print` is black and grey on white, with larger small type
    #[arg(long, value_parser = Style::names())]
    style: Option<String>,
}

#[derive(Args, Serialize)]
pub struct Share {
    /// The puzzle's name
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Its setter
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,
}

#[derive(Args, Serialize)]
pub struct Analyze {}
