//! `ninefold generate`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Arc;

use clap::{Args, value_parser};
use futures_util::{Stream, TryStreamExt};
use indicatif::ProgressBar;
use ninefold_core::unstable::{FromOptions, Series};
use ninefold_core::{GenerateRequest, GeneratedPuzzle, Level, Symmetry, Variant};
use tracing::Span;

use super::{CommandResult, PoolFlags, Verdict, block_on, choice, flag, options_of};
use crate::pool::{Flow, NewPuzzles, Pool};

#[derive(Args)]
pub struct Generate {
    /// How hard the puzzles are [default: as they come]
    #[arg(long, value_parser = choice::<Level>())]
    level: Option<Level>,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    count: u64,
    /// How many clues a classic puzzle has, such as 30 or 25-30 [default: as few as its level allows]
    #[arg(long, value_name = "N")]
    clues: Option<String>,
    /// A number, or a text such as a date. The same seed gives the same puzzles [default: random]
    #[arg(long)]
    seed: Option<String>,
    /// The pattern of the clues
    #[arg(long, value_parser = choice::<Symmetry>(), default_value_t)]
    symmetry: Symmetry,
    /// How many cells a row has: 4, 6, 8, 9, 12 or 16 [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// A further rule, or new regions or cages for each puzzle
    #[arg(long, value_parser = choice::<Variant>())]
    variant: Option<Variant>,
    /// Write the route's JSON instead of CSV
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pool: PoolFlags,
}

impl Generate {
    pub fn run(self) -> CommandResult {
        let settings = self.pool.load(None)?;
        let pool = Pool::start(settings.threads, settings.max_queued, Default::default())?;
        let options = options_of::<GenerateRequest>(vec![
            ("level", flag(self.level)),
            ("count", flag(Some(self.count))),
            ("clues", flag(self.clues.as_ref())),
            ("seed", flag(self.seed.as_ref())),
            ("symmetry", flag(Some(self.symmetry))),
            ("size", flag(self.size)),
            ("variant", flag(self.variant)),
        ])?;
        let series = Series::new(&GenerateRequest::from_options(&options)?)?;
        let seed = series.seed();
        if self.seed.is_none() && !self.json {
            writeln!(io::stderr(), "seed: {seed}")?;
        }
        let flow = Arc::new(Flow::new(Span::none()));
        block_on(self.write(&series, pool.generate(&flow, &series, settings.solver()?)))??;
        Ok(Verdict::AllWell)
    }

    /// Writes the puzzles as they come, so that millions need no more memory than a few.
    async fn write(
        &self,
        series: &Series,
        pieces: impl Stream<Item = NewPuzzles>,
    ) -> CommandResult<()> {
        let fills_terminal = io::stdout().is_terminal();
        let progress =
            if fills_terminal { ProgressBar::hidden() } else { ProgressBar::new(self.count) };
        let mut out = BufWriter::new(io::stdout());
        if self.json {
            write!(out, r#"{{"seed":{},"puzzles":["#, series.seed())?;
        } else {
            let terms = if series.is_classic() { "" } else { ",size,regions,rules" };
            writeln!(out, "puzzle,solution,clues,rating,level{terms}")?;
        }
        let mut pieces = std::pin::pin!(pieces);
        let mut separator = "";
        while let Some(piece) = pieces.try_next().await?.transpose()? {
            for made in &piece {
                if self.json {
                    write!(out, "{separator}{}", serde_json::to_string(made)?)?;
                    separator = ",";
                } else {
                    write_row(made, &mut out)?;
                }
            }
            progress.inc(piece.len() as u64);
        }
        if self.json {
            writeln!(out, "]}}")?;
        }
        progress.finish_and_clear();
        Ok(out.flush()?)
    }
}

/// A puzzle that is not classic has its terms beside it, as `ninefold batch` reads them.
fn write_row(made: &GeneratedPuzzle, out: &mut impl Write) -> io::Result<()> {
    let GeneratedPuzzle { puzzle, solution, clues, rating, level, .. } = made;
    if let Some((board, rating)) = puzzle.classic().zip(*rating) {
        return writeln!(out, "{board},{solution},{clues},{rating:.1},{level}");
    }
    let terms = serde_json::to_value(puzzle)?;
    let regions = terms["regions"].as_str().unwrap_or_default();
    let rules = terms.get("rules").map(|it| format!("\"{}\"", it.to_string().replace('"', "\"\"")));
    let (board, size, rules) = (puzzle.grid(), puzzle.size(), rules.unwrap_or_default());
    writeln!(out, "{board},{solution},{clues},,{level},{size},{regions},{rules}")
}
