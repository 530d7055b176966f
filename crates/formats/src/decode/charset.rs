//! From bytes to text.

use std::borrow::Cow;

use super::detected::{DetectedFormat, Encoding};

/// Reads UTF-8, or else Windows-1252. Deciding afresh for each line needs no look ahead, and suits
/// files that were joined from both.
pub fn text_of<'a>(bytes: &'a [u8], reading: &mut DetectedFormat) -> Cow<'a, str> {
    str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
        reading.encoding = Encoding::Windows1252;
        encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0
    })
}
