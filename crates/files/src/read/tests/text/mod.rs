//! Files of our own, written as people keep them. Each is also decoded in small pieces.

mod differential;
mod fast_paths;
mod files;
mod free_text;
mod grids;
mod json;
mod plan;
mod shared;
mod sizes;
mod splitting;
mod tables;
mod unread;

use crate::Fault;
use crate::read::{AheadParser, DecodeOptions, Decoder, DetectedFormat};
use crate::rows::{FieldName, Rows};

/// Puzzles and their solutions. The last one has an empty row.
const BOARDS: [(&str, &str); 4] = [
    (
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179",
    ),
    (
        "365..7.4...4..2.96......87..7.....82.46...73.2..6...15..72......3..1......83.4...",
        "365897241784132596129456873571943682846521739293678415617289354432715968958364127",
    ),
    (
        "..98.1.37.2.94.6.....275..9.36..95.8.......4..8..57...8.........5173...2....9.8..",
        "549861237127943685368275419736419528915382746284657391893526174451738962672194853",
    ),
    (
        "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9",
        "987654321246173985351928746128537694634892157795461832519286473472319568863745219",
    ),
];

/// Replaces `P1` to `P4` with the puzzles and `S1` to `S4` with their solutions.
fn file(template: &str) -> String {
    let fill = |text: String, (index, (puzzle, solution)): (usize, &(&str, &str))| {
        let number = index + 1;
        text.replace(&format!("P{number}"), puzzle).replace(&format!("S{number}"), solution)
    };
    BOARDS.iter().enumerate().fold(template.to_owned(), fill)
}

/// The reverse of [`file`].
fn abridged(text: String) -> String {
    let shorten = |text: String, (index, (puzzle, solution)): (usize, &(&str, &str))| {
        let number = index + 1;
        text.replace(puzzle, &format!("P{number}")).replace(solution, &format!("S{number}"))
    };
    BOARDS.iter().enumerate().fold(text, shorten)
}

#[derive(Debug, PartialEq)]
struct Decoded {
    /// Each as `line puzzle [solution] [name=value]...`, with `!code` for an unreadable board.
    rows: Vec<String>,
    details: Vec<String>,
    end: Result<DetectedFormat, Fault>,
}

fn decode_pieces<'a>(
    pieces: impl IntoIterator<Item = &'a [u8]>,
    options: &DecodeOptions,
) -> Decoded {
    decode_and_count(pieces, options).0
}

/// Each piece is prepared by the `AheadParser` of two pieces before, as on another thread. Also says
/// how many records were adopted.
fn decode_and_count<'a>(
    pieces: impl IntoIterator<Item = &'a [u8]>,
    options: &DecodeOptions,
) -> (Decoded, u64) {
    let (mut ahead_parser, mut adopted) = (None::<AheadParser>, 0);
    let (mut texts, mut details) = (Vec::new(), Vec::new());
    let mut take = |decoder: &Decoder, rows: &mut Rows| {
        assert!(rows.len() < 5000, "{} rows from one call", rows.len());
        for row in rows.iter() {
            let solution = row.solution.map(|solution| solution.map_err(|unread| &unread.error));
            let mut words = vec![row.line.to_string()];
            for board in [Some(row.puzzle.map(|it| it.grid())), solution].into_iter().flatten() {
                details.extend(board.err().map(|error| error.detail.clone()));
                details.extend(row.unread_text().map(str::to_owned));
                words.push(board.map_or_else(|it| format!("!{}", it.code), |it| it.to_string()));
            }
            words.extend(row.fields().map(|(name, value)| match name {
                FieldName::Column(column) => format!("{}={value}", decoder.columns()[column]),
                FieldName::Extra(name) => format!("+{name}={value}"),
            }));
            texts.push(abridged(words.join(" ")));
        }
        rows.clear();
    };
    let end = Decoder::new(options.clone()).and_then(|mut decoder| {
        let mut rows = Rows::default();
        for mut piece in pieces {
            let earlier = std::mem::replace(&mut ahead_parser, decoder.ahead_parser());
            let mut prepared = earlier.and_then(|it| it.prepare(piece));
            while !piece.is_empty() {
                decoder.expect(prepared.take());
                let taken = decoder.feed(piece, &mut rows);
                adopted = decoder.sink.records_adopted;
                take(&decoder, &mut rows);
                piece = &piece[taken?..];
            }
        }
        loop {
            let is_done = decoder.finish(&mut rows);
            take(&decoder, &mut rows);
            if is_done? {
                return Ok(decoder.reading());
            }
        }
    });
    (Decoded { rows: texts, details, end }, adopted)
}

/// Decodes the file whole, in pieces and without the fast paths, which must all agree.
#[track_caller]
fn decode_with(bytes: &[u8], options: &DecodeOptions) -> Decoded {
    let whole = decode_pieces([bytes], options);
    let general = without_fast_paths(options);
    assert_eq!(decode_pieces([bytes], &general), whole, "without the fast paths");
    let sizes = if bytes.len() < 10_000 { [1, 211] } else { [997, 70_001] };
    for size in sizes {
        assert_eq!(decode_pieces(bytes.chunks(size), options), whole, "in pieces of {size}");
    }
    whole
}

#[track_caller]
fn decode(template: &str) -> Decoded {
    decode_with(file(template).as_bytes(), &DecodeOptions::default())
}

fn choosing(puzzle: &str, solution: &str) -> DecodeOptions {
    DecodeOptions::from(crate::BatchOptions {
        puzzle_column: puzzle.parse().ok(),
        solution_column: solution.parse().ok(),
        ..Default::default()
    })
}

impl Decoded {
    #[track_caller]
    fn is(self, rows: &[&str]) -> Self {
        assert_eq!(self.rows, rows, "{:?} {:?}", self.details, self.end);
        assert!(self.end.is_ok(), "{:?}", self.end);
        self
    }

    /// Looks at the puzzles alone.
    #[track_caller]
    fn has(self, puzzles: &str) -> Self {
        assert_eq!(self.puzzles().join(" "), puzzles, "{self:?}");
        assert!(self.end.is_ok(), "{:?}", self.end);
        self
    }

    /// Looks at the puzzles and their solutions.
    #[track_caller]
    fn has_pairs(self, pairs: &str) -> Self {
        let boards = |row: &String| {
            let words = row.split(' ').skip(1).take_while(|word| !word.contains('='));
            words.collect::<Vec<_>>().join(" ")
        };
        assert_eq!(self.rows.iter().map(boards).collect::<Vec<_>>().join(", "), pairs, "{self:?}");
        self
    }

    #[track_caller]
    fn warns(self, words: &[&str]) -> Self {
        let warnings = &self.end.as_ref().unwrap().warnings;
        let are_right = warnings.iter().zip(words).all(|(it, words)| it.detail.contains(words));
        assert!(are_right && warnings.len() == words.len(), "{warnings:?}");
        self
    }

    #[track_caller]
    fn has_no_rows(self) {
        assert_eq!(self.rows, [""; 0]);
    }

    fn puzzles(&self) -> Vec<&str> {
        self.rows.iter().map(|row| row.split(' ').nth(1).unwrap()).collect()
    }

    #[track_caller]
    fn says(self, words: &str) -> Self {
        assert!(self.details.iter().any(|detail| detail.contains(words)), "{self:?}");
        self
    }

    #[track_caller]
    fn fails(self, code: &str, words: &str) -> Self {
        let is_right = |fault: &Fault| fault.code.as_str() == code && fault.detail.contains(words);
        assert!(self.end.as_ref().is_err_and(is_right), "{self:?}");
        self
    }
}

/// They keep no text, so they are off for a file that is asked for its own.
fn without_fast_paths(options: &DecodeOptions) -> DecodeOptions {
    let mut options = options.clone();
    options.asked.keep_input = true;
    options
}
