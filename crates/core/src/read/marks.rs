//! Pencil marks: the digits that each cell may hold.

#[cfg(feature = "serde")]
use serde_json::Value;
use wide::u8x16;

use super::GivenRef;
use super::cells::{Notation, cell_of_char, is_separator, is_stroke};
use crate::model::{Code, Digits, ReadError};
use crate::read::Role;

/// With one cell of several digits, a grid is a board with a slip of the finger.
const FEWEST_OPEN_CELLS: usize = 2;

/// Reads the member `candidates`.
pub fn read(source: GivenRef<'_>, notation: &Notation) -> Result<Vec<Digits>, ReadError> {
    let marks = match source {
        GivenRef::Text(text) => in_text(text, notation),
        #[cfg(feature = "serde")]
        GivenRef::Json(Value::String(text)) => in_text(text, notation),
        #[cfg(feature = "serde")]
        GivenRef::Json(Value::Array(items)) => Some(in_list(items, notation)),
        #[cfg(feature = "serde")]
        GivenRef::Json(_) => None,
    };
    let (size, cells) = (notation.size(), notation.cell_count());
    let marks = marks.unwrap_or_else(|| {
        let detail = format!(
            "there are no pencil marks; give a list of {cells} entries, {} characters, or {size} \
             rows of {size} groups of digits",
            cells * size
        );
        Err(ReadError::new(Code::NotABoard, detail))
    });
    marks.map_err(|error| ReadError::new(error.cause, format!("in `candidates`, {error}")))
}

/// The marks that `text` writes out, or nothing if it is not meant as marks.
pub fn in_text(text: &str, notation: &Notation) -> Option<Result<Vec<Digits>, ReadError>> {
    if let Some(marks) = in_plain_places(text, notation) {
        return Some(Ok(marks));
    }
    let text = text.trim_start_matches('\u{feff}').trim();
    // One line may go on with a note or the solution.
    let before_note = || text.split(is_separator).next().filter(|_| !text.contains(['\n', '\r']));
    let by_place = in_places(text, notation).or_else(|| in_places(before_note()?, notation));
    by_place.or_else(|| in_groups(text, notation))
}

/// Whether a line can only be one row of a grid of pencil marks.
pub fn is_row_of_marks(line: &str, notation: &Notation) -> bool {
    let size = notation.size();
    let words = || line.split(is_separator).filter(|word| !word.is_empty());
    // Above 9, `12` is a number. A row of single digits has no more characters than this.
    if size > 9 || line.len() < 2 * size || words().count() != size {
        return false;
    }
    let is_in_places = |word: &str| {
        let is_own = |(place, symbol): (u8, u8)| matches!(symbol, b'.' | b'0') || symbol == place;
        word.len() == size && (b'1'..).zip(word.bytes()).all(is_own) && word.contains(|it| it > '0')
    };
    let are_groups = || {
        let groups: Vec<_> = words().map(|word| group(word, notation)).collect::<Option<_>>()?;
        let open_cells = groups.iter().filter(|group| group.len() > 1).count();
        // Each digit has a place in the row, which is not so of the totals under a grid.
        let digits = groups.into_iter().fold(Digits::NONE, |all, group| all | group).len();
        Some(open_cells >= FEWEST_OPEN_CELLS && digits + 1 >= size)
    };
    words().all(is_in_places) || are_groups() == Some(true)
}

/// A cell with one candidate is a clue.
pub fn clues_of(marks: &[Digits]) -> impl Iterator<Item = u8> {
    marks.iter().map(|marks| marks.single().unwrap_or(0))
}

/// A level line of a drawing, such as `.----+----.`.
fn is_rule(line: &str) -> bool {
    !line.contains(char::is_alphanumeric) && line.contains(|it| it == '-' || is_stroke(it))
}

fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(['\n', '\r']).filter(|line| !line.trim_start().starts_with('#') && !is_rule(line))
}

/// A short cut for the form that files of marks have: [`in_places`], with only digits and dots.
pub fn in_plain_places(text: &str, notation: &Notation) -> Option<Vec<Digits>> {
    if !notation.is_nine() || text.len() != 9 * 81 {
        return None;
    }
    let (mut marks, mut strays) = (Vec::with_capacity(81), 0);
    for cell in text.as_bytes().as_chunks::<9>().0 {
        let mut places = [b'.'; 16];
        places[..9].copy_from_slice(cell);
        let equal = |other: [u8; 16]| u8x16::from(places).simd_eq(u8x16::from(other)).to_bitmask();
        let digits = equal(*b"123456789-------");
        strays |= !(digits | equal([b'.'; 16])) & Digits::all(9).0;
        marks.push(Digits(digits));
    }
    (strays == 0 && marks.iter().any(|marks| !marks.is_empty())).then_some(marks)
}

/// `size` characters to a cell, each digit in its own place: `1.3.....9` is 1, 3 or 9.
fn in_places(text: &str, notation: &Notation) -> Option<Result<Vec<Digits>, ReadError>> {
    let (size, alphabet) = (notation.size(), notation.alphabet());
    let symbols = lines(text).flat_map(str::chars).filter(|&symbol| !is_separator(symbol));
    if symbols.clone().count() != notation.cell_count() * size {
        return None;
    }
    let (mut marks, mut strays, mut first_stray) =
        (vec![Digits::NONE; notation.cell_count()], 0, None);
    for (place, symbol) in symbols.enumerate() {
        let (cell, digit) = (place / size, (place % size) as u8 + 1);
        match alphabet.digit(symbol, size) {
            Some(written) if written == digit => marks[cell] = marks[cell] | Digits::only(digit),
            None if cell_of_char(symbol) == Some(0) => {}
            _ => {
                strays += 1;
                first_stray.get_or_insert((symbol, cell, digit));
            }
        }
    }
    // Nine boards have as many characters, with most of their digits out of place.
    match first_stray {
        None => marks.iter().any(|marks| !marks.is_empty()).then_some(Ok(marks)),
        Some(_) if strays > size => None,
        Some((symbol, cell, digit)) => Some(Err(ReadError::new(
            Code::BadCharacter,
            format!(
                "the pencil marks of {} have {symbol:?} in the place of {digit}",
                notation.cell(cell)
            ),
        ))),
    }
}

/// A group of digits for each cell, in rows or on one line.
fn in_groups(text: &str, notation: &Notation) -> Option<Result<Vec<Digits>, ReadError>> {
    let row_of = |line: &str| -> Option<Vec<Digits>> {
        let words = line.split(is_separator).filter(|word| !word.is_empty());
        words
            .map(|word| group(word, notation))
            .collect::<Option<Vec<_>>>()
            .filter(|it| !it.is_empty())
    };
    // Simple Sudoku draws the clues first, and perhaps the board so far, each before a gap.
    let text = text.replace("\r\n", "\n");
    let blocks: Vec<_> = text.split("\n\n").collect();
    let (boards, rest): (Vec<_>, Vec<_>) = blocks
        .iter()
        .map(|&it| (it, notation.read(GivenRef::Text(it), Role::Board).ok()))
        .partition(|it| it.1.is_some());
    let rows: Vec<_> = rest.iter().flat_map(|block| lines(block.0)).filter_map(row_of).collect();
    let (size, marks) = (notation.size(), rows.concat());
    let whole_rows = rows.iter().filter(|row| row.len() == size).count();
    let is_one_line = rows.len() == 1 && marks.len() == notation.cell_count();
    let open_cells = marks.iter().filter(|marks| marks.len() > 1).count();
    if open_cells < FEWEST_OPEN_CELLS || whole_rows * 2 <= size && !is_one_line {
        return None;
    }

    let wrong = |detail: String| Some(Err(ReadError::new(Code::WrongLength, detail)));
    // The numbers over the columns are a row of groups too.
    let is_labels = |row: &Vec<Digits>| clues_of(row).eq(1..=size as u8);
    let rows = &rows[usize::from(rows.len() > size && is_labels(&rows[0]))..];
    if let Some(index) = rows.iter().position(|row| row.len() != size && !is_one_line) {
        let (row, found) = (index + 1, rows[index].len());
        return wrong(format!("row {row} of the pencil marks has {found} cells; it needs {size}"));
    }
    let marks = rows.concat();
    if marks.len() != notation.cell_count() {
        let found = rows.len();
        return wrong(format!("the pencil marks have {found} readable rows; they need {size}"));
    }
    let differs = |(&clue, marks): (&u8, &Digits)| clue != 0 && marks.single() != Some(clue);
    let mut boards = boards.iter().filter_map(|(_, board)| board.as_ref());
    Some(match boards.find_map(|board| board.digits().iter().zip(&marks).position(differs)) {
        Some(cell) => Err(ReadError::ambiguous(format!(
            "the board and the pencil marks beside it differ at {}",
            notation.cell(cell)
        ))),
        None => Ok(marks),
    })
}

/// Rising digits. `.sdx` files put `u` before a digit that the player placed, and forums point
/// at cells and at the digits that a step removes: `*67`, `59-1`.
fn group(word: &str, notation: &Notation) -> Option<Digits> {
    let alphabet = notation.alphabet();
    let word = word.strip_prefix('u').filter(|rest| rest.len() == 1).unwrap_or(word);
    let rising = |run: &str| {
        run.chars().try_fold(Digits::NONE, |group, symbol| {
            let digit = Digits::only(alphabet.digit(symbol, notation.size())?);
            (digit.0 > group.0).then_some(group | digit)
        })
    };
    let mut runs = word.split(['*', '-', '+', '^', '@', '%']);
    runs.try_fold(Digits::NONE, |all, run| Some(all | rising(run)?)).filter(|it| !it.is_empty())
}

/// One entry for each cell, flat or in rows.
#[cfg(feature = "serde")]
fn in_list(items: &[Value], notation: &Notation) -> Result<Vec<Digits>, ReadError> {
    let size = notation.size();
    let wrong = |detail: String| Err(ReadError::new(Code::WrongLength, detail));
    let mut entries: Vec<&Value> = Vec::new();
    if items.len() == notation.cell_count() {
        entries.extend(items);
    } else if items.len() != size {
        let (found, cells) = (items.len(), notation.cell_count());
        return wrong(format!("there are {found} entries; it needs {cells}, or {size} rows"));
    } else if let Some(rows) = items.iter().map(Value::as_str).collect::<Option<Vec<_>>>()
        && let Some(marks) = in_text(&rows.join("\n"), notation)
    {
        return marks;
    } else {
        for (row, cells) in (1..).zip(items) {
            match cells.as_array() {
                Some(cells) if cells.len() == size => entries.extend(cells),
                _ => return wrong(format!("row {row} is not a list of {size} entries")),
            }
        }
    }
    let read = |(index, entry): (usize, &Value)| {
        entry_digits(entry, notation).ok_or_else(|| {
            let (written, cell) = (crate::model::excerpt(&entry.to_string()), notation.cell(index));
            let detail = format!("{written} is not digits from 1 to {size}, or null, at {cell}");
            ReadError::new(Code::BadCharacter, detail)
        })
    };
    entries.into_iter().enumerate().map(read).collect()
}

#[cfg(feature = "serde")]
fn entry_digits(entry: &Value, notation: &Notation) -> Option<Digits> {
    let (size, alphabet) = (notation.size(), notation.alphabet());
    let number = |value: &Value| {
        let number =
            value.as_f64().filter(|it| it.fract() == 0.0 && (1.0..=size as f64).contains(it));
        number.map(|number| number as u8)
    };
    match entry {
        Value::Null => Some(Digits::all(size)),
        Value::Array(numbers) => numbers.iter().map(number).collect(),
        // `1.3.....9` is allowed, but a blank alone could mean any digit or none.
        Value::String(text) if text != "." => {
            text.chars().filter(|&it| it != '.').map(|it| alphabet.digit(it, size)).collect()
        }
        _ => number(entry).map(Digits::only),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_reads_only_what_the_long_way_reads_alike() {
        let marks = "1.3.....9.2345678.123456789".repeat(27);
        let long_way = |text: &str| in_places(text, &Notation::NINE).and_then(Result::ok);
        assert_eq!(
            in_plain_places(&marks, &Notation::NINE).unwrap()[..2],
            [Digits(0x105), Digits(0xfe)]
        );
        for place in [0, 1, 8, 400, 728] {
            for symbol in "0123456789.-x ,#".chars().map(String::from) {
                let mut text = marks.clone();
                text.replace_range(place..=place, &symbol);
                let short = in_plain_places(&text, &Notation::NINE);
                assert!(short.is_none() || short == long_way(&text), "{text}");
            }
        }
        assert_eq!(in_plain_places(&".".repeat(729), &Notation::NINE), None);
    }
}
