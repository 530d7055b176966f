//! Why the reading of a stored file stops.

use std::cell::Cell;
use std::fmt::Display;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use ninefold_core::unstable::Code;

use super::FileType;
use crate::{Fault, FaultKind};

pub type Result<T> = std::result::Result<T, Trouble>;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Trouble {
    /// The cause, which [`Trouble::into_fault`] puts after the type of the file.
    #[error("{0}")]
    Damaged(String),
    /// A batch of this many rows would take too much memory; one of fewer may not.
    #[error("the rows are too large")]
    Heavy,
    #[error(transparent)]
    Fault(#[from] Fault),
}

pub fn damaged(cause: impl Display) -> Trouble {
    // A library's message may quote any amount of the file.
    const LONGEST_CAUSE: usize = 200;
    let printable = |symbol: char| if symbol.is_control() { ' ' } else { symbol };
    Trouble::Damaged(cause.to_string().chars().take(LONGEST_CAUSE).map(printable).collect())
}

pub fn unsupported(detail: impl Into<String>) -> Trouble {
    Fault::new(FaultKind::Unsupported, Code::UnsupportedFile, detail).into()
}

pub fn unprocessable(code: Code, detail: impl Into<String>) -> Fault {
    Fault::new(FaultKind::Unprocessable, code, detail)
}

/// `what` is over a limit that no setting raises.
pub fn too_large(what: impl Display) -> Trouble {
    Fault::new(FaultKind::TooLarge, Code::NeedsTooMuchMemory, what.to_string()).into()
}

pub fn pickle() -> Trouble {
    unsupported(
        "the file holds pickled Python objects, which are never loaded; \
         save the boards as an array of numbers or of strings",
    )
}

impl Trouble {
    pub fn into_fault(self, file_type: FileType) -> Fault {
        match self {
            Self::Damaged(cause) => {
                let detail = format!("the {} is damaged or cut off: {cause}", file_type.noun());
                Fault::new(FaultKind::Broken, Code::BrokenFile, detail)
            }
            Self::Heavy => {
                too_large("one row of the file is too large to be read").into_fault(file_type)
            }
            Self::Fault(fault) => fault,
        }
    }

    fn of_io(error: &io::Error) -> Self {
        match error.get_ref().and_then(|inner| inner.downcast_ref::<Self>()) {
            Some(ours) => ours.clone(),
            None if error.kind() == io::ErrorKind::UnexpectedEof => damaged("its data ends early"),
            None => damaged(error),
        }
    }
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self::of_io(&error)
    }
}

impl From<Trouble> for io::Error {
    fn from(trouble: Trouble) -> Self {
        Self::other(trouble)
    }
}

impl From<quick_xml::Error> for Trouble {
    fn from(error: quick_xml::Error) -> Self {
        match error {
            quick_xml::Error::Io(error) => Self::of_io(&error),
            other => damaged(other),
        }
    }
}

impl From<arrow_schema::ArrowError> for Trouble {
    fn from(error: arrow_schema::ArrowError) -> Self {
        damaged(error)
    }
}

impl From<parquet::errors::ParquetError> for Trouble {
    fn from(error: parquet::errors::ParquetError) -> Self {
        damaged(error)
    }
}

/// Calls a library that asserts what a damaged file need not keep, such as that an index lies
/// within its dictionary. Checking all that first would be decoding the file twice, so the failed
/// assertion is taken as the library's error, and is kept out of the log.
pub fn asserting<T>(call: impl FnOnce() -> Result<T>) -> Result<T> {
    thread_local!(static IS_EXPECTED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_EXPECTED.get() {
                usual(info);
            }
        }));
    });
    let was_expected = IS_EXPECTED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    IS_EXPECTED.set(was_expected);
    result.unwrap_or_else(|_| Err(damaged("its values contradict its own description of them")))
}
