//! `ninefold generate`.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Arc;

use clap::{Args, value_parser};
use futures_util::{Stream, TryStreamExt};
use indicatif::ProgressBar;
use ninefold_core::internals::explain::Level;
use ninefold_core::internals::generate::{GeneratedPuzzle, MAX_SEED, Symmetry};
use ninefold_core::internals::reply::{FromOptions, GenerateRequest, Series};
use tracing::Span;

use super::{CommandResult, PoolFlags, Verdict, block_on, choice, flag, options_of};
use crate::batch::Engine;
use crate::pool::{Flow, PoolError};
use crate::reply::pieces;

#[derive(Args)]
pub struct Generate {
    /// How hard the puzzles are [default: as they come]
    #[arg(long, value_parser = choice::<Level>())]
    level: Option<Level>,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    count: u64,
    /// The same seed gives the same puzzles [default: random]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_SEED))]
    seed: Option<u64>,
    /// The pattern of the clues
    #[arg(long, value_parser = choice::<Symmetry>(), default_value_t)]
    symmetry: Symmetry,
    /// Write the route's JSON instead of CSV
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pool: PoolFlags,
}

impl Generate {
    pub fn run(self) -> CommandResult {
        let settings = self.pool.load(None)?;
        let engine = Engine::start(&settings)?;
        let options = options_of::<GenerateRequest>(vec![
            ("level", flag(self.level)),
            ("count", flag(Some(self.count))),
            ("seed", flag(self.seed)),
            ("symmetry", flag(Some(self.symmetry))),
        ])?;
        let series = Series::new(&GenerateRequest::from_options(&options)?);
        let seed = series.seed();
        if self.seed.is_none() && !self.json {
            writeln!(io::stderr(), "seed: {seed}")?;
        }
        let flow = Arc::new(Flow::new(Span::none()));
        block_on(self.write(seed, pieces(&engine, &settings, &flow, &series)))??;
        Ok(Verdict::AllWell)
    }

    /// Writes the puzzles as they come, so that millions need no more memory than a few.
    async fn write(
        &self,
        seed: u64,
        pieces: impl Stream<Item = Result<Vec<GeneratedPuzzle>, PoolError>>,
    ) -> CommandResult<()> {
        let fills_terminal = io::stdout().is_terminal();
        let progress =
            if fills_terminal { ProgressBar::hidden() } else { ProgressBar::new(self.count) };
        let mut out = BufWriter::new(io::stdout());
        if self.json {
            write!(out, r#"{{"seed":{seed},"puzzles":["#)?;
        } else {
            writeln!(out, "puzzle,solution,clues,rating,level")?;
        }
        let mut pieces = std::pin::pin!(pieces);
        let mut separator = "";
        while let Some(piece) = pieces.try_next().await? {
            for made in &piece {
                if self.json {
                    write!(out, "{separator}{}", serde_json::to_string(made)?)?;
                    separator = ",";
                } else {
                    let GeneratedPuzzle { puzzle, solution, clues, rating, level } = made;
                    writeln!(out, "{puzzle},{solution},{clues},{rating:.1},{level}")?;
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
