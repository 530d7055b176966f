//! Links that open a puzzle in other programs.

use super::origin::{status_of, warning_without_verdict};
use super::{FromOptions, NoReply, Options, Question};
use crate::engine::Solver;
use crate::model::{Code, ReadError, Status, Sudoku, Verdict, Warning};
use crate::pace::Pace;
use crate::read::MAX_UNPACKED_CHARACTERS;
use crate::share::{Written, write};

/// Makes links that open a puzzle in SudokuPad and in f-puzzles, with its rules in words, and its
/// solution if it has just one. It fails for a puzzle that is too large for a link.
///
/// ```
/// use ninefold_core::{Board, ShareOptions, share};
///
/// let links = share(Board::EMPTY, &ShareOptions::new().title("Monday"))?;
/// assert!(links.sudokupad.starts_with("https://sudokupad.app/"));
/// # Ok::<(), ninefold_core::ReadError>(())
/// ```
pub fn share(puzzle: impl Into<Sudoku>, options: &ShareOptions) -> Result<Links, ReadError> {
    Solver::new().share(puzzle, options)
}

/// What a link says besides the puzzle.
#[derive(Debug, Clone, Default)]
pub struct ShareOptions {
    title: Option<String>,
    author: Option<String>,
}

impl ShareOptions {
    /// The title and the setter that the puzzle came with, if any.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the puzzle.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Names its setter.
    pub fn author(self, author: impl Into<String>) -> Self {
        Self { author: Some(author.into()), ..self }
    }
}

impl Solver {
    /// As [`share`].
    pub fn share(
        &self,
        puzzle: impl Into<Sudoku>,
        options: &ShareOptions,
    ) -> Result<Links, ReadError> {
        let ShareOptions { title, author } = options.clone();
        self.ask_unhurried(&ShareRequest { board: puzzle.into(), title, author })
    }
}

#[doc(hidden)]
#[derive(Debug, Clone)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct ShareRequest {
    #[cfg_attr(feature = "schema", schema(value_type = super::BoardInput))]
    pub board: Sudoku,
    /// The puzzle's name. Without it, a link's own is kept.
    #[cfg_attr(feature = "schema", schema(max_length = 200))]
    pub title: Option<String>,
    /// Its setter. Without it, a link's own is kept.
    #[cfg_attr(feature = "schema", schema(max_length = 200))]
    pub author: Option<String>,
}

/// Addresses that hold a whole puzzle.
#[derive(Debug, Clone, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Links {
    /// Opens it to play.
    pub sudokupad: String,
    /// Opens it to edit.
    pub fpuzzles: String,
    /// The links hold the solution only if this is `unique`.
    pub status: Status,
    /// The rules that the links only draw and describe, and those that they lack.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub warnings: Vec<Warning>,
}

impl FromOptions for ShareRequest {
    const OPTIONS: &[&str] = &["title", "author"];

    fn from_options(options: &Options) -> Result<Self, ReadError> {
        let (title, author) = (options.label("title")?, options.label("author")?);
        Ok(Self { board: options.sudoku()?, title, author })
    }
}

impl Question for ShareRequest {
    type Reply = Links;

    fn reply(&self, solver: Solver, pace: &dyn Pace) -> Result<Links, NoReply> {
        let (puzzle, verdict) = (&self.board, solver.verdict(&self.board, pace)?);
        let Written { mut json, unstated } = write(puzzle, pace)?;
        let title = self.title.as_deref().or(puzzle.title());
        let author = self.author.as_deref().or(puzzle.author());
        for (name, text) in [("title", title), ("author", author)] {
            text.into_iter().for_each(|text| json[name] = text.into());
        }
        if let Some(solution) = verdict.iter().find_map(Verdict::only_solution) {
            json["solution"] = solution.digits().into();
        }
        let json: Vec<_> = json.to_string().encode_utf16().collect();
        if json.len() > MAX_UNPACKED_CHARACTERS {
            let detail = format!(
                "a link holds {MAX_UNPACKED_CHARACTERS} characters, and this puzzle takes more"
            );
            return Err(ReadError::new(Code::BadLink, detail).into());
        }
        let packed = lz_str::compress_to_base64(&json);
        // SudokuPad takes it from the path, where `//` would become `/`.
        let escaped = packed.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");

        let status = status_of(&verdict);
        // Rules in words travel with the link, and so deserve no warning.
        let missing = warning_without_verdict(puzzle, Some(Status::Unique), solver, pace)?;
        let unstated = (!unstated.is_empty()).then(|| {
            let names = Vec::from_iter(unstated).join("`, `");
            Warning::new(
                "not_stated",
                format!("the links only draw or describe these rules: `{names}`"),
            )
        });
        Ok(Links {
            sudokupad: format!("https://sudokupad.app/fpuzzles{escaped}"),
            fpuzzles: format!("https://f-puzzles.com/?load={packed}"),
            status,
            warnings: missing.into_iter().chain(unstated).collect(),
        })
    }
}
