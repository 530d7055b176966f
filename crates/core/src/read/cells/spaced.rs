//! Rows in which a blank is a space, so that only its place says which cell a digit is in.

use super::Notation;
use super::rows::are_row_numbers;
use super::symbols::is_bar;
use crate::model::ReadError;

/// No drawing gives each cell more characters; it bounds the search.
const WIDEST_CELL: usize = 14;

/// A digit and where it stands.
struct Clue {
    row: usize,
    place: usize,
    code: u8,
}

/// Tries every even spacing of the columns. `None` if none fits, or if no space is a blank.
pub fn read_rows(notation: &Notation, lines: &[&str]) -> Option<Result<Vec<u8>, ReadError>> {
    let size = notation.size();
    let mut clues = Vec::new();
    let mut bars = Vec::new();
    for (row, line) in lines.iter().enumerate() {
        for (place, symbol) in line.trim_end().chars().enumerate() {
            match symbol {
                _ if place > WIDEST_CELL * size => return None,
                ' ' | '\u{a0}' => {}
                _ if is_bar(symbol) => bars.push(place),
                _ => {
                    let code =
                        notation.code_of_char(symbol).filter(|&it| it > 0 || symbol == '0')?;
                    clues.push(Clue { row, place, code });
                }
            }
        }
    }
    bars.sort_unstable();
    bars.dedup();

    if lines.iter().all(|line| line.len() + 2 < size) {
        return None;
    }

    let leftmost = clues.iter().map(|clue| clue.place).min()?;
    let first = |row| clues.iter().find(|clue| clue.row == row && clue.place == leftmost);
    if are_row_numbers((0..size).map(|row| first(row).map(|clue| clue.code.into()))) {
        clues.retain(|clue| clue.place != leftmost);
    }

    // Rows that only stop early are short rows, not rows with blanks.
    let has_inner_blank = |codes: &Vec<u8>| {
        codes.chunks(size).any(|row| row.windows(2).any(|pair| pair[0] == 0 && pair[1] != 0))
    };
    let leftmost = clues.iter().map(|clue| clue.place).min()?;
    let box_widths = (2..=size).filter(|&it| size.is_multiple_of(it) && (it < size || size != 9));
    let spacings = (1..=4).flat_map(|step| (0..=4).map(move |gap| (step, gap)));
    let mut readings = Vec::new();
    for (width, (step, gap)) in box_widths.flat_map(|it| spacings.clone().map(move |by| (it, by))) {
        for start in 0..=leftmost {
            let places: Vec<_> = (0..size).map(|it| start + it * step + it / width * gap).collect();
            let Some(codes) = fit(&places, width, &clues, &bars) else { continue };
            // A character for each cell from the margin is the plain form, and needs no second
            // thought.
            if (start, step, gap) == (0, 1, 0) {
                return has_inner_blank(&codes).then_some(Ok(codes));
            }
            readings.push(codes);
        }
    }
    let codes = readings.first().filter(|codes| has_inner_blank(codes))?;
    Some(if readings.iter().all(|other| other == codes) {
        Ok(codes.clone())
    } else {
        Err(ReadError::ambiguous(
            "with spaces for blanks, the digits' columns are unclear; use . for a blank",
        ))
    })
}

fn fit(places: &[usize], box_width: usize, clues: &[Clue], bars: &[usize]) -> Option<Vec<u8>> {
    let is_between_boxes = |bar: &usize| {
        !places.contains(bar) && places.iter().filter(|&place| place < bar).count() % box_width == 0
    };
    if !bars.iter().all(is_between_boxes) {
        return None;
    }
    let mut codes = vec![0; places.len() * places.len()];
    for clue in clues {
        codes[clue.row * places.len() + places.binary_search(&clue.place).ok()?] = clue.code;
    }
    Some(codes)
}
