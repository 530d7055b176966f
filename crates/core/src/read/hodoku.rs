//! HoDoKu's library lines, `:technique:digits:board:deleted:…`, where candidates were deleted.

use super::cells::parse_line;
use super::{Described, Role};
use crate::model::{Code, Digits, ReadError, Shape, excerpt};

/// The line's board and its deleted candidates, if it has some.
fn parts(text: &str) -> Option<(&str, &str)> {
    let mut fields = text.strip_prefix(':')?.split(':').skip(2);
    let (board, deleted) = (fields.next()?, fields.next()?);
    let is_one_line = !text.trim_end().contains(['\n', '\r']);
    (board.len() >= 81 && !deleted.trim().is_empty() && fields.next().is_some() && is_one_line)
        .then_some((board, deleted))
}

pub fn is_position(text: &str) -> bool {
    parts(text).is_some()
}

pub fn read(text: &str) -> Result<Described, ReadError> {
    let (board, deleted) = parts(text).unwrap_or_default();
    let clues = parse_line(board, Role::Puzzle)?.digits().to_vec();
    let mut candidates = vec![Digits::all(9); 81];
    for word in deleted.split_whitespace() {
        let [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = *word.as_bytes()
        else {
            let word = excerpt(word);
            let detail =
                format!("the deleted candidate {word:?} is not a digit, a row and a column");
            return Err(ReadError::new(Code::BadCharacter, detail));
        };
        let marks = &mut candidates[usize::from((row - b'1') * 9 + column - b'1')];
        *marks = marks.iter().filter(|&it| it != digit - b'0').collect();
    }
    let (shape, candidates) = (Shape::new(9)?, Some(candidates));
    Ok(Described { candidates, ..Described::new(shape, Vec::new(), clues) })
}
