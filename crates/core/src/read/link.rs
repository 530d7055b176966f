//! Links that carry a puzzle: the JSON of f-puzzles or of SudokuMaker, packed by lz-string and written in Base64.

use super::Described;
use super::cells::Notation;
use crate::model::{Code, ReadError};

/// What stands before the packed text, the longer of two alike first.
const MARKERS: [&str; 5] = ["?load=", "&load=", "sudokumaker.app/?puzzle=", "fpuzzles", "fpuz"];

/// How `{"` is packed, and so how every packed puzzle starts.
const PACKED_START: &str = "N4I";

/// Whether `text` is an address, with or without its scheme.
pub fn is_address(text: &str) -> bool {
    let starts = [
        "https://",
        "http://",
        "www.",
        "f-puzzles.com/",
        "sudokupad.app/",
        "sudokumaker.app/",
        "tinyurl.com/",
    ];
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

/// Sites whose every link is to a puzzle, and shorteners that setters use.
const PUZZLE_SITES: [&str; 6] = [
    "sudokupad.app/",
    "crackingthecryptic.com/sudoku/",
    "f-puzzles.com/?",
    "sudokumaker.app/?",
    "sudokustudio",
    "tinyurl.com/",
];

/// Whether `text` is a link to a puzzle that is neither in a form that we read nor just 81 cells.
pub fn is_unread(text: &str) -> bool {
    is_address(text)
        && !text.contains(char::is_whitespace)
        && packed_part(text).is_none()
        && (text.contains("#board=") && text.contains("&rules=")
            || PUZZLE_SITES.iter().any(|site| text.contains(site) && !text.ends_with(site))
                && Notation::NINE.longest_run(text) < 81)
}

/// Why an address with no puzzle that we read in it is refused.
pub fn without_puzzle(address: &str) -> ReadError {
    let has = |forms: &[&str]| forms.iter().any(|form| address.contains(form));
    bad_link(match () {
        _ if has(&["sudokustudio"]) => {
            "this link is in Sudoku Studio's form, which is not read; export the puzzle there as \
             an f-puzzles link"
        }
        _ if has(&["/scl", "/ctc", "=scl", "=ctc"]) => {
            "this link is in SudokuPad's own form, which draws most rules and does not state them; \
             send the puzzle's SudokuMaker or f-puzzles link"
        }
        _ if has(&["#board="]) => {
            "this is a link to a game on ninefold's page; open it there, or send its `board` and \
             `rules` as options"
        }
        _ => {
            "this link does not hold its puzzle, as a short link does not, and nothing is ever \
             fetched; open it, and send the full f-puzzles or SudokuMaker link"
        }
    })
}

#[cfg(feature = "serde")]
pub fn read(packed: &str) -> Result<Described, ReadError> {
    let puzzle = serde_json::from_str(&super::foreign::unpack(packed)?).unwrap_or_default();
    let neither = || Err(bad_link("the link holds the JSON of neither f-puzzles nor SudokuMaker"));
    super::foreign::read(&puzzle).unwrap_or_else(neither)
}

#[cfg(not(feature = "serde"))]
pub fn read(_: &str) -> Result<Described, ReadError> {
    Err(bad_link("reading a link needs the crate's feature `serde`"))
}

pub fn bad_link(detail: impl Into<String>) -> ReadError {
    ReadError::new(Code::BadLink, detail)
}
