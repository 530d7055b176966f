//! A file's plan, which the summary reports, and what was left unread by it.

use ninefold_core::Warning;
use ninefold_core::unstable::excerpt;
use serde::Serialize;
use wide::u8x16;

use super::{FileType, ValueKind};
use crate::puzzle::RowPuzzle;
use crate::rows::Rows;

/// How the file was read.
#[serde_with::skip_serializing_none]
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "schema", schema(as = Reading))]
pub struct DetectedFormat {
    /// For a file that is not text. Of a file in an archive, its own type if it has one.
    pub file_type: Option<FileType>,
    /// The member of the archive that was read.
    pub member: Option<String>,
    /// The sheet of the workbook that was read.
    pub sheet: Option<String>,
    pub cells: Option<CellCoding>,
    pub layout: Option<Layout>,
    /// How many cells a row of each board has, unless all are classic or they differ.
    pub size: Option<usize>,
    /// A box's rows and columns, where the boards showed that they are not the usual ones.
    #[serde(rename = "box")]
    pub boxes: Option<[usize; 2]>,
    /// Present if a full grid that follows a puzzle is taken for its solution, right or wrong.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub solutions_follow: bool,
    pub maps: Option<Maps>,
    /// What stands between a table's columns. A space means any run of spaces and tabs.
    pub separator: Option<char>,
    /// The line that names the columns.
    pub header_line: Option<u64>,
    pub puzzle_column: Option<String>,
    pub solution_column: Option<String>,
    pub prediction_column: Option<String>,
    /// The column that was found to hold a jigsaw's maps.
    pub regions_column: Option<String>,
    /// The other columns, which pass through in `fields`.
    pub columns: Vec<String>,
    /// Lines that hold no puzzle: titles, comments, blank lines and repeats of the header.
    pub lines_skipped: u64,
    /// The first few JSON members, arrays, sheets or members of an archive that were not read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "schema", schema(required = false))]
    pub members_skipped: Vec<String>,
    pub encoding: Encoding,
    pub compression: Option<Compression>,
    /// Whether the puzzle's column may hold solutions too.
    #[serde(skip)]
    pub(super) may_pair: bool,
    /// The rules that the file's text names, as terms of every row.
    #[serde(skip)]
    pub(super) named_rules: Vec<(String, String)>,
    /// The summary shows these beside `input`.
    #[serde(skip)]
    pub warnings: Vec<Warning>,
}

/// A file may have any number of columns or members, and the summary stays short.
pub(crate) const MOST_NAMES: usize = 20;

impl DetectedFormat {
    /// Says it once, however often it is called.
    pub fn warn(&mut self, warning: Warning) {
        if self.warnings.len() < MOST_NAMES && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Fixes the answer's columns: those of `names` that are not the puzzle's or the solution's.
    pub(super) fn pass_through(&mut self, mut names: Vec<String>) {
        let boards = [self.puzzle_column.as_ref(), self.solution_column.as_ref()];
        names.retain(|name| !boards.contains(&Some(name)));
        self.columns = names;
    }

    /// Warns of a board in a column or member that is not the puzzle's, solution's or prediction's.
    pub(super) fn note_unread(&mut self, name: &str, kind: ValueKind) {
        let name = excerpt(name);
        if kind.is_complete() {
            let detail = format!("{name:?} holds full grids that were not checked");
            self.warn(Warning::new("unchecked_solutions", detail));
        } else if kind.is_board() {
            let detail = format!("{name:?} holds boards that were neither solved nor checked");
            self.warn(Warning::new("unread_boards", detail));
        }
    }
}

/// A file's rows, those of them that could be read, and those that are full grids.
#[derive(Default)]
pub(super) struct RowCounts {
    pub rows: u64,
    boards: u64,
    full_grids: u64,
    /// A bit for the size of each puzzle that is not classic.
    other_sizes: u32,
    has_classic: bool,
}

impl RowCounts {
    pub fn count(&mut self, rows: &Rows, first: usize) {
        self.rows += (rows.len() - first) as u64;
        for index in first..rows.len() {
            let is_full = match rows.puzzle(index) {
                Ok(RowPuzzle::Classic(board)) => {
                    self.has_classic = true;
                    // Nearly every puzzle has a blank among its first cells.
                    let has_blank = |&run| u8x16::from_array(run).simd_eq(u8x16::ZERO).any();
                    !board.digits().first_chunk().is_some_and(has_blank) && board.is_complete()
                }
                Ok(RowPuzzle::Other(clues, setup)) => {
                    self.other_sizes |= 1 << setup.size();
                    !clues.contains(&0)
                }
                Err(_) => continue,
            };
            self.boards += 1;
            self.full_grids += u64::from(is_full);
        }
    }

    /// Adds what only all the rows show.
    pub fn complete(&self, detected: &mut DetectedFormat) {
        let Self { boards, full_grids, .. } = *self;
        let sizes = self.other_sizes | u32::from(self.has_classic) << 9;
        let has_one_size = self.other_sizes > 0 && sizes.is_power_of_two();
        detected.size = has_one_size.then(|| sizes.ilog2() as usize);
        // About half of them: one here and there is a puzzle that happens to be finished.
        let are_many = full_grids > 0 && full_grids * 5 >= boards * 2;
        if are_many && full_grids == boards {
            let detail = "every puzzle is a full grid, so there was nothing to solve";
            detected.warn(Warning::new("only_full_grids", detail));
        } else if are_many && detected.solution_column.is_none() {
            let detail = format!(
                "{full_grids} rows are full grids, and were not checked against any puzzle"
            );
            detected.warn(Warning::new("unchecked_solutions", detail));
        }
    }
}

/// Where the maps of a jigsaw's regions stand, in a file that has them among its puzzles.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Maps {
    Before,
    After,
}

/// How an array's numbers stand for cells, where that is not 0 to 9.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub enum CellCoding {
    /// 1 is a blank, and 2 to 10 are the digits 1 to 9.
    #[serde(rename = "1-10")]
    FromOne,
}

/// How the puzzles are arranged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    /// One puzzle on each line.
    List,
    /// One puzzle on each line, among other columns.
    Table,
    /// Free text, with each puzzle on nine lines or on one.
    Grids,
    Json,
    JsonLines,
}

/// The character encoding.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub enum Encoding {
    #[default]
    #[serde(rename = "utf-8")]
    Utf8,
    #[serde(rename = "utf-16le")]
    Utf16Le,
    #[serde(rename = "utf-16be")]
    Utf16Be,
    #[serde(rename = "windows-1252")]
    Windows1252,
}

/// How the file was packed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum Compression {
    Gzip,
    Zstd,
}
