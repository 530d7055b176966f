//! Links that carry a puzzle: f-puzzles' JSON, packed by lz-string and written in Base64.

use super::Described;
use crate::model::{Code, ReadError};

/// What stands before the packed text, the longer of two alike first.
const MARKERS: [&str; 4] = ["?load=", "&load=", "fpuzzles", "fpuz"];

/// How `{"` is packed, and so how every packed puzzle starts.
const PACKED_START: &str = "N4I";

/// Whether `text` is an address, with or without its scheme.
pub fn is_address(text: &str) -> bool {
    let starts =
        ["https://", "http://", "www.", "f-puzzles.com/", "sudokupad.app/", "tinyurl.com/"];
    starts.iter().any(|start| text.starts_with(start))
}

/// The packed part of `text`, if that is a link with a puzzle in it, or the end of one.
pub fn packed_part(text: &str) -> Option<&str> {
    let after = |marker: &&str| match is_address(text) {
        true => Some(text.split_once(marker)?.1),
        false => text.strip_prefix(marker).filter(|rest| rest.starts_with(PACKED_START)),
    };
    let bare = Some(text).filter(|text| text.starts_with(PACKED_START));
    MARKERS.iter().find_map(after).or(bare)?.split(['&', '?', '#']).next()
}

/// Why an address with no puzzle in it is refused.
pub fn without_puzzle(address: &str) -> ReadError {
    bad_link(if ["/scl", "/ctc", "=scl", "=ctc"].iter().any(|form| address.contains(form)) {
        "this link is in SudokuPad's own form, which draws the rules and does not state them; \
         send the puzzle's f-puzzles link"
    } else {
        "this link does not hold its puzzle, as a short link does not, and nothing is ever \
         fetched; open it, and send the full f-puzzles link, with `?load=`"
    })
}

#[cfg(feature = "serde")]
pub fn read(packed: &str) -> Result<Described, ReadError> {
    let puzzle = serde_json::from_str(&super::unpack::unpack(packed)?);
    super::fpuzzles::read(&puzzle.map_err(|_| bad_link("the link does not hold f-puzzles' JSON"))?)
}

#[cfg(not(feature = "serde"))]
pub fn read(_: &str) -> Result<Described, ReadError> {
    Err(bad_link("reading a link needs the crate's feature `serde`"))
}

pub fn bad_link(detail: impl Into<String>) -> ReadError {
    ReadError::new(Code::BadLink, detail)
}
