//! A call's board and keywords, as the core's options.

use std::num::NonZero;

use ninefold_core::internals::reply::{Caller, FromOptions, Given, Options, Refusal};
use ninefold_core::internals::solver::{Backend, DEFAULT_WORK_LIMIT, Solver};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde_json::Value;

use crate::value::{members, to_json};

pyo3::import_exception!(ninefold._replies, InputError);

/// More than any machine has cores, and fewer than would exhaust one.
const MAX_THREADS: u64 = 4096;

pub fn refuse(refusal: impl Into<Refusal>) -> PyErr {
    let refusal = refusal.into();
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
        keywords: &Bound<'_, PyDict>,
        names: &'static [&'static str],
        options: &mut Options,
    ) -> PyResult<Self> {
        if keywords.is_empty() {
            return Ok(Self { solver: Solver::default(), threads: 0 });
        }
        let (own, others) =
            members(keywords)?.into_iter().partition(|(name, _)| names.contains(&&**name));
        let mut settings = Options::new(Caller::Local, names);
        let read = || -> Result<_, Refusal> {
            settings.add_members(own)?;
            options.add_members(others)?;
            let work_limit = settings.integer("work_limit", 1..=u64::MAX)?;
            Ok(Self {
                solver: Solver::new(Backend::best(), work_limit.unwrap_or(DEFAULT_WORK_LIMIT)),
                threads: settings.integer("threads", 0..=MAX_THREADS)?.unwrap_or(0) as usize,
            })
        };
        read().map_err(refuse)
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
    board: &Bound<'_, PyAny>,
    keywords: &Bound<'_, PyDict>,
    setting_names: &'static [&'static str],
) -> PyResult<(Request, Settings)> {
    let mut options = Options::of::<Request>(Caller::Local);
    let settings = Settings::split(keywords, setting_names, &mut options)?;
    add_board(&mut options, to_json(board)?).map_err(refuse)?;
    Ok((Request::from_options(&options).map_err(refuse)?, settings))
}

/// Takes whatever a request's body may be: a board, or an object with options beside it.
pub fn add_board(options: &mut Options, board: Value) -> Result<(), Refusal> {
    match board {
        Value::Null => Ok(()),
        _ if options.board.is_some() => Err(Refusal::new("two_boards", "the board is given twice")),
        Value::Object(members) => options.add_members(members.into_iter().collect()),
        Value::String(text) if text.trim_start().starts_with('{') => options.add_body(&text),
        Value::String(text) if text.trim_start().starts_with(['[', '"']) => {
            // What `print` shows of an array is no JSON, but is one of the text forms.
            let value = serde_json::from_str(&text).unwrap_or(Value::String(text));
            options.board = Some(Given::Json(value));
            Ok(())
        }
        value => {
            options.board = Some(Given::Json(value));
            Ok(())
        }
    }
}
