//! `ninefold batch`.

use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use ninefold_core::unstable::Named;
use ninefold_files::local::{LocalBatch, LocalFile, Output};
use ninefold_files::{BatchOptions, Format, Only, Sameness};
use serde::Serialize;

use super::flags::{TermFlags, with_flags};
use super::{CommandResult, PoolFlags, Verdict};

#[derive(Args)]
pub struct BatchCommand {
    /// The puzzle file, or - for standard input
    file: PathBuf,
    /// Write the answer to this file instead of standard output; it changes only at a clean end
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Mark rows that are equivalent to one in this file, such as a training set
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    #[command(flatten)]
    options: OptionFlags,
    #[command(flatten)]
    pool: PoolFlags,
    #[command(flatten)]
    terms: TermFlags,
}

#[derive(Args, Serialize)]
struct OptionFlags {
    /// The form of the answer [default: csv or parquet if OUT ends so, else ndjson]
    #[arg(long, value_name = "F", value_parser = Format::names())]
    format: Option<String>,
    /// Keep the `clean` rows (unique, not wrong, not marked by --duplicates or --against), or the others
    #[arg(long, value_parser = Only::names())]
    only: Option<String>,
    /// The puzzles' column: a header name, or a position from 1
    #[arg(long, value_name = "COLUMN")]
    puzzle_column: Option<String>,
    /// The solutions' column, or none to check nothing
    #[arg(long, value_name = "COLUMN")]
    solution_column: Option<String>,
    /// The workbook's sheet: a name, a position from 1, or all
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The file to read in a zip archive
    #[arg(long, value_name = "NAME")]
    member: Option<String>,
    /// Write CSV that a spreadsheet opens without turning boards into numbers
    #[arg(long)]
    spreadsheet: bool,
    /// Add a rating and a level to each unique row
    #[arg(long)]
    rate: bool,
    /// Add the file's own puzzle and solution text, as input_puzzle and input_solution
    #[arg(long)]
    keep_input: bool,
    /// Add each puzzle's canonical (minlex) form
    #[arg(long)]
    canonical: bool,
    /// Mark rows that repeat an earlier one, as it is or rearranged
    #[arg(long, value_name = "KIND", value_parser = Sameness::names())]
    duplicates: Option<String>,
    /// The puzzles' column in that file [default: as --puzzle-column]
    #[arg(long, value_name = "COLUMN", requires = "against")]
    against_column: Option<String>,
    /// The sheet in that file
    #[arg(long, value_name = "NAME", requires = "against")]
    against_sheet: Option<String>,
    /// The member of that file
    #[arg(long, value_name = "NAME", requires = "against")]
    against_member: Option<String>,
    /// Grade a model's answers in this column
    #[arg(long, value_name = "COLUMN")]
    prediction_column: Option<String>,
    /// Add the steps that solve each unique row
    #[arg(long)]
    steps: bool,
}

impl BatchCommand {
    pub fn run(self) -> CommandResult {
        let options =
            with_flags(with_flags(LocalBatch::no_options(), &self.options)?, &self.terms)?;
        let (settings, output) = (self.pool.load(None)?, output_to(self.output)?);
        let format = BatchOptions::read(&options, output.usual_format())?.format;
        let rows_fill_terminal = fills_terminal(&output, format)?;
        // On standard error, where it hides itself unless that is a terminal.
        let bar = if rows_fill_terminal { ProgressBar::hidden() } else { ProgressBar::no_length() };
        let [for_pipe, for_file] =
            ["{spinner} {bytes}", "{wide_bar} {bytes}/{total_bytes}, {eta} left"]
                .map(ProgressStyle::with_template);
        let styles = [for_pipe?, for_file?];
        let watch = &mut |done, size| {
            if bar.length() != Some(size) {
                bar.set_style(styles[usize::from(size > 0)].clone());
                bar.set_length(size);
            }
            bar.set_position(done);
            Ok(())
        };

        let (input, against) = (open(&self.file)?, self.against.as_deref().map(open).transpose()?);
        let batch = LocalBatch { setup: settings.batch_setup()?, threads: settings.threads, watch };
        let answered = batch.answer(input, against, output, &options);
        bar.finish_and_clear();
        let answered = answered?;
        if !bar.is_hidden() && format != Format::Summary {
            writeln!(io::stderr(), "{}", answered.summary.totals)?;
        }
        for warning in &answered.summary.warnings {
            writeln!(io::stderr(), "warning: {warning} ({})", warning.code)?;
        }
        Ok(Verdict::well_if(!answered.has_problems))
    }
}

/// A path, or else standard output.
pub fn output_to(path: Option<PathBuf>) -> io::Result<Output> {
    Ok(match path.filter(|path| path != "-") {
        Some(path) => Output::Path(path),
        // As a file, since `Stdout` would search each piece for line breaks.
        None => Output::Open(io::stdout().as_fd().try_clone_to_owned()?.into()),
    })
}

/// Whether rows go to a terminal, where they leave no room for a progress bar.
pub fn fills_terminal(output: &Output, format: Format) -> CommandResult<bool> {
    let is_terminal = matches!(output, Output::Open(file) if file.is_terminal());
    if is_terminal && format == Format::Parquet {
        return Err("Parquet is not for a terminal; write it to a file with -o".into());
    }
    Ok(is_terminal && format != Format::Summary)
}

fn open(path: &Path) -> io::Result<LocalFile> {
    if path == Path::new("-") {
        return LocalFile::new(path, io::stdin().as_fd().try_clone_to_owned()?.into());
    }
    LocalFile::open(path)
}
