//! Why a parser stops. A `Fault` is one of our own, and any other error is damage to the file.

use std::fmt::Display;

use ninefold_core::unstable::Code;

use crate::read::{Fault, FileType};

pub type Error = Box<dyn std::error::Error>;
pub type Result<T> = std::result::Result<T, Error>;

pub fn damaged(cause: impl Display) -> Error {
    cause.to_string().into()
}

pub fn refusal(code: Code, detail: impl Display) -> Error {
    Fault::new(code, printable(detail)).into()
}

pub fn unsupported(detail: impl Display) -> Error {
    refusal(Code::UnsupportedFile, detail)
}

pub fn pickled() -> Error {
    unsupported(
        "the file holds pickled Python objects, which are never loaded; \
         save the boards as an array of numbers or of strings",
    )
}

pub fn fault_of(error: Error, file_type: FileType) -> Fault {
    error.downcast().map(|fault| *fault).unwrap_or_else(|cause| {
        let (noun, cause) = (file_type.noun(), printable(cause));
        Fault::new(Code::BrokenFile, format!("the {noun} is damaged or cut off: {cause}"))
    })
}

/// A library's message may quote any amount of the file.
fn printable(detail: impl Display) -> String {
    const LONGEST_DETAIL: usize = 1000;
    detail.to_string().replace(char::is_control, " ").chars().take(LONGEST_DETAIL).collect()
}
