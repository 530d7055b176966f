//! The other file of `ninefold batch --against`.

use std::fs::File;
use std::sync::Arc;

use ninefold_core::Warning;
use ninefold_files::Fault;
use ninefold_files::study::{Seen, other_file_options, other_file_warnings};

use super::batch::{progress_bar, start};
use super::input::Input;
use super::{CommandResult, block_on};
use crate::batch::{Engine, FileOptions};

#[derive(Default)]
pub struct OtherFile {
    pub puzzles: Option<Arc<Seen>>,
    pub has_unread_rows: bool,
    pub warnings: Vec<Warning>,
}

impl OtherFile {
    pub fn read(engine: &Arc<Engine>, input: File, file: FileOptions) -> CommandResult<Self> {
        let progress = progress_bar(&input)?;
        let file = FileOptions { host: Input::host(&input, &progress)?, ..file };
        let input = Input::source(input, &progress)?;
        let mut batch = start(engine, input, file, other_file_options())?;
        let read = block_on(async {
            while batch.next().await?.is_some() {}
            Ok::<_, Fault>(())
        })?;
        progress.finish_and_clear();
        read?;
        Ok(Self {
            has_unread_rows: batch.totals().error > 0,
            warnings: other_file_warnings(&batch.totals(), batch.warnings()),
            puzzles: batch.into_seen().map(Arc::new),
        })
    }
}
