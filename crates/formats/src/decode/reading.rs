//! How a file was read, for the summary.

use serde::Serialize;
use utoipa::ToSchema;

/// How the file was read.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, ToSchema)]
pub struct Reading {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layout: Option<Layout>,
    /// What stands between a table's columns. A space means any run of spaces and tabs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub separator: Option<char>,
    /// The line that names the columns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub header_line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle_column: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution_column: Option<String>,
    /// The other columns, which pass through in `fields`.
    pub columns: Vec<String>,
    /// Lines that hold no puzzle: titles, comments, blank lines and repeats of the header.
    pub lines_skipped: u64,
    /// The first few JSON members that belong to no puzzle and were not read.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(required = false)]
    pub members_skipped: Vec<String>,
    pub encoding: Encoding,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compression: Option<Compression>,
}

/// How the puzzles are arranged.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    /// One puzzle on each line.
    List,
    /// One puzzle on each line, among other columns.
    Table,
    /// Each puzzle on nine lines.
    Grids,
    Json,
    JsonLines,
}

/// The character encoding.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, ToSchema)]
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
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Compression {
    Gzip,
    Zstd,
}
