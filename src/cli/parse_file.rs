//! The hidden command of the child process that parses a Parquet file, a workbook or the like.

use super::{CommandResult, Verdict};
use crate::heap;

pub fn run() -> CommandResult {
    heap::configure();
    ninefold_files::read::run_parser_process()?;
    Ok(Verdict::AllWell)
}
