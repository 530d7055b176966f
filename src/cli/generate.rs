//! `ninefold generate`.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, value_parser};
use futures_util::TryStreamExt;
use indicatif::ProgressBar;
use ninefold_core::unstable::{Caller, FromOptions, Named, Options, Series};
use ninefold_core::{GenerateRequest, GeneratedPuzzle, Level, Symmetry, Variant};
use ninefold_files::Format;
use ninefold_files::local::{LocalBatch, LocalFile, Output};
use serde::Serialize;
use tracing::Span;

use super::batch::{fills_terminal, output_to};
use super::flags::{choice, with_flags};
use super::{CommandResult, PoolFlags, Verdict};
use crate::config::Settings;
use crate::pool::{Flow, Pool};

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    order: Order,
    /// Write the route's JSON instead of CSV
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Write to this file instead of standard output; it changes only at a clean end
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Any but csv has the rows of `batch --rate` [default: ndjson or parquet if OUT ends so, else csv]
    #[arg(long, value_name = "F", value_parser = choice::<Format>())]
    format: Option<Format>,
    #[command(flatten)]
    pool: PoolFlags,
}

#[derive(Args, Serialize)]
struct Order {
    /// How hard the puzzles are [default: as they come]
    #[arg(long, value_parser = Level::names())]
    level: Option<String>,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    count: u64,
    /// How many clues a puzzle has, such as 30 or 25-30 [default: as few as its level allows]
    #[arg(long, value_name = "N")]
    clues: Option<String>,
    /// A classic puzzle's rating, such as 3.2 or 2.5-3.4
    #[arg(long, value_name = "R")]
    rating: Option<String>,
    /// A technique that the way to a classic puzzle's solution must use, such as x_wing
    #[arg(long, value_name = "NAME")]
    technique: Option<String>,
    /// A number, or a text such as a date. The same seed gives the same puzzles [default: random]
    #[arg(long)]
    seed: Option<String>,
    /// The pattern of the clues, cages and jigsaw regions
    #[arg(long, value_parser = Symmetry::names(), default_value_t = Symmetry::default().to_string())]
    symmetry: String,
    /// How many cells a row has: 4, 6, 8, 9, 12 or 16 [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// A further rule, or new regions or cages for each puzzle
    #[arg(long, value_parser = Variant::names())]
    variant: Option<String>,
}

impl Generate {
    pub fn run(self) -> CommandResult {
        let settings = self.pool.load(None)?;
        let options = with_flags(Options::of::<GenerateRequest>(Caller::Local), &self.order)?;
        let series = Series::new(&GenerateRequest::from_options(&options)?)?;
        if self.order.seed.is_none() && !self.json {
            writeln!(io::stderr(), "seed: {}", series.seed())?;
        }
        let (format, output) = (self.format(), output_to(self.output.clone())?);
        let is_hidden = fills_terminal(&output, format)?;
        let progress =
            if is_hidden { ProgressBar::hidden() } else { ProgressBar::new(series.count) };
        // Even if `batch` is to write it, a bad path should show before the work is done.
        let (mut file, mut rows) = (output.create()?.ok_or("there is nowhere to write")?, None);
        let out: &mut dyn Write = match format {
            Format::Csv => &mut file,
            _ => rows.insert(tempfile::tempfile()?),
        };
        let runtime = tokio::runtime::Builder::new_current_thread().build()?;
        runtime.block_on(self.write(&series, &settings, out, progress))?;
        match rows {
            Some(rows) => convert(rows, output, format, &settings)?,
            None => file.finish()?,
        }
        Ok(Verdict::AllWell)
    }

    /// CSV also stands for the route's JSON, which is written here too.
    fn format(&self) -> Format {
        let ending = self.output.as_deref().and_then(Path::extension).filter(|_| !self.json);
        let named = match ending.map(|it| it.to_ascii_lowercase()) {
            Some(ending) if ending == "parquet" => Format::Parquet,
            Some(ending) if ending == "ndjson" || ending == "jsonl" => Format::Ndjson,
            _ => Format::Csv,
        };
        self.format.unwrap_or(named)
    }

    /// Writes the puzzles as they come, so that millions need no more memory than a few.
    async fn write(
        &self,
        series: &Series,
        settings: &Settings,
        out: &mut dyn Write,
        progress: ProgressBar,
    ) -> CommandResult<()> {
        let pool = Pool::start(settings.threads, settings.max_queued, Default::default())?;
        let flow = Arc::new(Flow::new(Span::none()));
        let mut pieces = std::pin::pin!(pool.generate(&flow, series, settings.solver()?));
        // `batch` adds the ratings itself, as numbers.
        let (mut out, with_ratings) = (BufWriter::new(out), self.format() == Format::Csv);
        if self.json {
            write!(out, r#"{{"seed":{},"puzzles":["#, series.seed())?;
        } else {
            let ratings = if with_ratings { ",rating,level" } else { "" };
            let terms = if series.is_classic() { "" } else { ",size,regions,rules" };
            writeln!(out, "puzzle,solution,clues{ratings}{terms}")?;
        }
        let mut separator = "";
        while let Some(piece) = pieces.try_next().await? {
            for made in &piece {
                if self.json {
                    write!(out, "{separator}{}", serde_json::to_string(made)?)?;
                    separator = ",";
                } else {
                    write_row(made, with_ratings, &mut out)?;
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

/// Has `batch` write the CSV `rows` in another format.
fn convert(
    mut rows: File,
    output: Output,
    format: Format,
    settings: &Settings,
) -> CommandResult<()> {
    let options = serde_json::json!({"format": format.name(), "rate": true});
    let options = with_flags(LocalBatch::no_options(), &options)?;
    rows.rewind()?;
    let (setup, threads) = (settings.batch_setup()?, settings.threads);
    let batch = LocalBatch { setup, threads, watch: &mut |_, _| Ok(()) };
    batch.answer(LocalFile::new(Path::new("new.csv"), rows)?, None, output, &options)?;
    Ok(())
}

/// A puzzle that is not classic has its terms beside it, as `ninefold batch` reads them.
fn write_row(made: &GeneratedPuzzle, with_rating: bool, out: &mut impl Write) -> io::Result<()> {
    let GeneratedPuzzle { puzzle, solution, clues, rating, level, .. } = made;
    match puzzle.classic() {
        Some(board) => write!(out, "{board},{solution},{clues}")?,
        None => write!(out, "{},{solution},{clues}", puzzle.grid())?,
    }
    match rating {
        _ if !with_rating => {}
        Some(rating) => write!(out, ",{rating:.1},{level}")?,
        None => write!(out, ",,{level}")?,
    }
    if puzzle.classic().is_some() {
        return writeln!(out);
    }
    let terms = serde_json::to_value(puzzle)?;
    let regions = terms["regions"].as_str().unwrap_or_default();
    let rules = terms.get("rules").map(|it| format!("\"{}\"", it.to_string().replace('"', "\"\"")));
    writeln!(out, ",{},{regions},{}", puzzle.size(), rules.unwrap_or_default())
}
