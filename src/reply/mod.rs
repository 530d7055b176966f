//! What the command line and HTTP share in answering a question. The questions and their replies
//! are the core's, which the libraries use too.

mod generate;

pub use generate::{Piece, pieces};
use ninefold_core::ReadError;
use ninefold_core::unstable::Options;

/// Reads a body of UTF-8, or of what its byte order mark says. A broken byte becomes a character
/// that no board has.
pub fn add_body(options: &mut Options, body: &[u8]) -> Result<(), ReadError> {
    options.add_body(&encoding_rs::UTF_8.decode(body).0)
}
