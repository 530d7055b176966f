//! Reads the public puzzle sets.

use std::path::Path;

use anyhow::{Context, Result, ensure};

pub use crate::method::Line;

/// The puzzles' default home: `shared/puzzles` beside the repository.
pub const DEFAULT_DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/puzzles");

/// The puzzle that starts each line of a file, past its comments and its header.
pub fn read(path: &Path) -> Result<Vec<Line>> {
    let text =
        std::fs::read_to_string(path).with_context(|| format!("reading {}", path.display()))?;
    let mut puzzles = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        if line.is_empty()
            || line.starts_with('#')
            || number == 1 && line.starts_with(char::is_alphabetic)
        {
            continue;
        }
        let cells = line.as_bytes().get(..81);
        let cells = cells.with_context(|| format!("{}:{number} is no puzzle", path.display()))?;
        let mut puzzle = [b'\n'; 82];
        puzzle[..81].copy_from_slice(cells);
        puzzles.push(puzzle);
    }
    ensure!(!puzzles.is_empty(), "{} holds no puzzle", path.display());
    Ok(puzzles)
}
