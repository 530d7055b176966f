//! `ninefold batch`.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use ninefold_core::unstable::Named;
use ninefold_files::output::{OutputFile, is_same_file};
use ninefold_files::reader::Source;
use ninefold_files::{AnswerOptions, ColumnChoice, Format, Only, Sameness};
use tracing::Span;

use super::against::OtherFile;
use super::input::Input;
use super::terms::TermFlags;
use super::{CommandResult, PoolFlags, Verdict, block_on, choice};
use crate::batch::{Batch, Engine, FileOptions};
use crate::pool::Flow;

#[derive(Args)]
pub struct BatchCommand {
    /// The puzzle file, or - for standard input
    file: PathBuf,
    /// The form of the answer [default: csv or parquet if OUT ends so, else ndjson]
    #[arg(long, value_name = "F", value_parser = choice::<Format>())]
    format: Option<Format>,
    /// Write the answer to this file instead of standard output; it changes only at a clean end
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Keep the `clean` rows (unique, not wrong, not marked by --duplicates or --against), or the others
    #[arg(long, value_parser = choice::<Only>())]
    only: Option<Only>,
    /// The puzzles' column: a header name, or a position from 1
    #[arg(long, value_name = "COLUMN", value_parser = column)]
    puzzle_column: Option<ColumnChoice>,
    /// The solutions' column, or none to check nothing
    #[arg(long, value_name = "COLUMN", value_parser = column)]
    solution_column: Option<ColumnChoice>,
    /// The workbook's sheet: a name, or a position from 1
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
    #[arg(long, value_name = "KIND", value_parser = choice::<Sameness>())]
    duplicates: Option<Sameness>,
    /// Mark rows that are equivalent to one in this file, such as a training set
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// The puzzles' column in that file [default: as --puzzle-column]
    #[arg(long, value_name = "COLUMN", value_parser = column, requires = "against")]
    against_column: Option<ColumnChoice>,
    /// The sheet in that file
    #[arg(long, value_name = "NAME", requires = "against")]
    against_sheet: Option<String>,
    /// The member of that file
    #[arg(long, value_name = "NAME", requires = "against")]
    against_member: Option<String>,
    /// Grade a model's answers in this column
    #[arg(long, value_name = "COLUMN", value_parser = column)]
    prediction_column: Option<ColumnChoice>,
    /// Add the steps that solve each unique row
    #[arg(long)]
    steps: bool,
    #[command(flatten)]
    pool: PoolFlags,
    #[command(flatten)]
    terms: TermFlags,
}

impl BatchCommand {
    pub fn run(self) -> CommandResult {
        let engine = Engine::start(&self.pool.load(None)?)?;
        let extension = self.output.as_deref().and_then(Path::extension);
        let is_named =
            |format: &Format| extension.is_some_and(|it| it.eq_ignore_ascii_case(format.name()));
        let unasked = [Format::Csv, Format::Parquet].into_iter().find(is_named).unwrap_or_default();
        let answer = AnswerOptions {
            format: Format::choose(self.format, self.spreadsheet, unasked)?,
            only: self.only,
            spreadsheet: self.spreadsheet,
            rate: self.rate,
            keep_input: self.keep_input,
            canonical: self.canonical,
            duplicates: self.duplicates,
            steps: self.steps,
            ..AnswerOptions::default()
        };

        let input = open(&self.file)?;
        self.refuse_to_overwrite(&input)?;
        let other = self.against.as_deref().map(|path| self.read_other(&engine, path, &input));
        let other = other.transpose()?.unwrap_or_default();
        let rows_fill_terminal =
            self.output.is_none() && io::stdout().is_terminal() && answer.format != Format::Summary;
        if rows_fill_terminal && answer.format == Format::Parquet {
            return Err("Parquet is not for a terminal; write it to a file with -o".into());
        }
        let progress =
            if rows_fill_terminal { ProgressBar::hidden() } else { progress_bar(&input)? };
        let file = FileOptions {
            puzzle_column: self.puzzle_column,
            solution_column: self.solution_column,
            keep_input: self.keep_input,
            terms: self.terms.read()?,
            prediction_column: self.prediction_column,
            sheet: self.sheet,
            member: self.member,
            host: Input::host(&input, &progress)?,
            against: other.puzzles,
            ..FileOptions::default()
        };
        let mut batch = start(&engine, Input::source(input, &progress)?, file, answer)?;
        batch.warn(other.warnings);
        let written = block_on(write_answer(&mut batch, output_path(&self.output)))?;
        progress.finish_and_clear();
        written?;
        if !progress.is_hidden() && answer.format != Format::Summary {
            writeln!(io::stderr(), "{}", batch.totals())?;
        }
        for warning in batch.warnings() {
            writeln!(io::stderr(), "warning: {warning} ({})", warning.code)?;
        }
        Ok(Verdict::well_if(!batch.totals().has_problems() && !other.has_unread_rows))
    }

    fn read_other(
        &self,
        engine: &Arc<Engine>,
        path: &Path,
        own: &File,
    ) -> CommandResult<OtherFile> {
        let is_other_part = (&self.against_sheet, &self.against_member)
            != (&self.sheet, &self.member)
            || self
                .against_column
                .as_ref()
                .is_some_and(|it| Some(it) != self.puzzle_column.as_ref());
        let input = open(path)?;
        let is_itself = path == self.file || is_same_file(&input.metadata()?, &own.metadata()?);
        if is_itself && (!is_other_part || path == Path::new("-")) {
            return Err(
                "--against names the file itself; --duplicates compares within a file".into()
            );
        }
        self.refuse_to_overwrite(&input)?;
        let column = self.against_column.as_ref().or(self.puzzle_column.as_ref());
        let (sheet, member) = (self.against_sheet.clone(), self.against_member.clone());
        let (puzzle_column, terms) = (column.cloned(), self.terms.read()?);
        let file = FileOptions { puzzle_column, sheet, member, terms, ..FileOptions::default() };
        OtherFile::read(engine, input, file)
            .map_err(|error| format!("in {}, {error}", path.display()).into())
    }

    fn refuse_to_overwrite(&self, input: &File) -> CommandResult<()> {
        let output = match output_path(&self.output) {
            Some(path) => path.metadata(),
            None => standard_output()?.metadata(),
        };
        let input = input.metadata()?;
        if output.is_ok_and(|output| is_same_file(&output, &input)) {
            return Err("the output is the input file; write the answer to another".into());
        }
        Ok(())
    }
}

/// `None` for standard output.
fn output_path(flag: &Option<PathBuf>) -> Option<&Path> {
    flag.as_deref().filter(|path| *path != Path::new("-"))
}

/// As a file, since `Stdout` would search each piece for line breaks.
fn standard_output() -> io::Result<File> {
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

pub fn open(path: &Path) -> CommandResult<File> {
    if path == Path::new("-") {
        return Ok(io::stdin().as_fd().try_clone_to_owned()?.into());
    }
    Ok(File::open(path).map_err(|error| format!("can't read {}: {error}", path.display()))?)
}

pub fn start(
    engine: &Arc<Engine>,
    source: Box<dyn Source>,
    file: FileOptions,
    answer: AnswerOptions,
) -> CommandResult<Batch> {
    Ok(engine.batch(Arc::new(Flow::new(Span::none())), source, file, answer)?)
}

async fn write_answer(batch: &mut Batch, path: Option<&Path>) -> CommandResult<()> {
    // A pipe gets nothing if the input is refused outright.
    let mut step = batch.next().await?;
    let cannot_write = |error: io::Error| {
        let name = path.unwrap_or(Path::new("the answer")).display();
        io::Error::new(error.kind(), format!("can't write {name}: {error}"))
    };
    let output = path.map_or_else(|| standard_output().map(OutputFile::direct), OutputFile::create);
    let mut output = output.map_err(cannot_write)?;
    while let Some(bytes) = step {
        output.write_all(&bytes).map_err(cannot_write)?;
        step = match batch.next().await {
            Ok(step) => step,
            Err(fault) => {
                output.write_all(&batch.aborted(&fault))?;
                return Err(fault.into());
            }
        };
    }
    Ok(output.finish().map_err(cannot_write)?)
}

/// A bar on standard error, which hides itself where that is no terminal.
pub fn progress_bar(input: &File) -> CommandResult<ProgressBar> {
    let metadata = input.metadata()?;
    let (bar, template) = if metadata.is_file() {
        (ProgressBar::new(metadata.len()), "{wide_bar} {bytes}/{total_bytes}, {eta} left")
    } else {
        (ProgressBar::new_spinner(), "{spinner} {bytes}")
    };
    Ok(bar.with_style(ProgressStyle::with_template(template)?))
}

fn column(text: &str) -> Result<ColumnChoice, String> {
    text.parse().map_err(|error| format!("{error}"))
}
