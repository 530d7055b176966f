//! A call's board and keywords, as the core's options.

use std::num::NonZero;

use ninefold_core::unstable::{Caller, Code, FromOptions, Given, Options};
use ninefold_core::{ReadError, Solver};
use pyo3::prelude::*;
use serde_json::Value;

use crate::value::{members, to_json};
use crate::{Keywords, Object};

pyo3::import_exception!(ninefold._replies, InputError);

/// More than any machine has cores, and fewer than would exhaust one.
const MAX_THREADS: u64 = 4096;

/// A piece this long keeps the lanes full, and its boards and answers stay in the cache.
const LONGEST_PIECE: usize = 1024;
/// A piece this short still fills each lane twice.
const SHORTEST_PIECE: usize = 32;
/// Several pieces for each thread, so that they end at about the same time.
const PIECES_FOR_EACH_THREAD: usize = 4;

pub fn refuse(refusal: ReadError) -> PyErr {
    InputError::new_err((refusal.code, refusal.detail))
}

/// The keywords that the service has as settings.
pub struct Settings {
    pub solver: Solver,
    threads: usize,
}

impl Settings {
    pub const ONE_THREAD: &[&str] = &["work_limit"];
    pub const MANY_THREADS: &[&str] = &["work_limit", "threads"];

    /// Takes the keywords of these `names`, and adds the others to `options`.
    pub fn split(
        keywords: &Keywords,
        names: &'static [&'static str],
        options: &mut Options,
    ) -> PyResult<Self> {
        if keywords.is_empty() {
            return Ok(Self { solver: Solver::default(), threads: 0 });
        }
        let (own, others) =
            members(keywords)?.into_iter().partition(|(name, _)| names.contains(&&**name));
        let mut settings = Options::new(Caller::Local, names);
        let read = || -> Result<_, ReadError> {
            settings.add_members(own)?;
            options.add_members(others)?;
            let work_limit = settings.integer("work_limit", 1..=u64::MAX)?;
            Ok(Self {
                solver: Solver::new().work_limit(work_limit.unwrap_or(Solver::DEFAULT_WORK_LIMIT)),
                threads: settings.integer("threads", 0..=MAX_THREADS)?.unwrap_or(0) as usize,
            })
        };
        read().map_err(refuse)
    }

    /// How many threads should share these rows, and how many rows each should take at a time.
    pub fn share(&self, rows: usize) -> (usize, usize) {
        match self.threads(rows.div_ceil(SHORTEST_PIECE)) {
            1 => (1, LONGEST_PIECE),
            threads => {
                let even_share = rows / (threads * PIECES_FOR_EACH_THREAD);
                (threads, even_share.clamp(SHORTEST_PIECE, LONGEST_PIECE))
            }
        }
    }

    /// No more than `useful`. Counting the cores reads files, so one piece of work does not ask.
    pub fn threads(&self, useful: usize) -> usize {
        match self.threads {
            _ if useful <= 1 => 1,
            0 => std::thread::available_parallelism().map_or(1, NonZero::get).min(useful),
            threads => threads.min(useful),
        }
    }
}

/// The request that a board and keywords make.
pub fn read<Request: FromOptions>(
    board: &Object,
    keywords: &Keywords,
    setting_names: &'static [&'static str],
) -> PyResult<(Request, Settings)> {
    let mut options = Options::of::<Request>(Caller::Local);
    let settings = Settings::split(keywords, setting_names, &mut options)?;
    add_board(&mut options, to_json(board)?).map_err(refuse)?;
    Ok((Request::from_options(&options).map_err(refuse)?, settings))
}

/// Takes whatever a request's body may be: a board, or an object with options beside it.
fn add_board(options: &mut Options, board: Value) -> Result<(), ReadError> {
    match unquoted(board) {
        Value::Null => Ok(()),
        _ if options.board.is_some() => {
            Err(ReadError::new(Code::TwoBoards, "the board is given twice"))
        }
        Value::Object(members) => options.add_members(members.into_iter().collect()),
        value => {
            options.board = Some(Given::Json(value));
            Ok(())
        }
    }
}

/// The JSON that a string holds, if it holds any. What `print` shows of an array is none, and
/// stays text.
pub fn unquoted(board: Value) -> Value {
    let text = board.as_str().filter(|text| text.trim_start().starts_with(['{', '[', '"']));
    text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or(board)
}
