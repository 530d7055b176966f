//! JSudoku's killers: `3x3:d:k:`, then for each cell 256 times its cage's sum plus the cage's number.

use super::Described;
use crate::model::{Cell, Code, ReadError, Rule, Shape, excerpt};

const START: &str = "3x3:";

pub fn is_killer(text: &str) -> bool {
    text.starts_with(START)
}

pub fn read(text: &str) -> Result<Described, ReadError> {
    let bad = |code, why: String| ReadError::new(code, format!("the JSudoku killer {why}"));
    let (numbers, has_diagonals) =
        match (text.strip_prefix("3x3::k:"), text.strip_prefix("3x3:d:k:")) {
            (Some(numbers), _) => (numbers, false),
            (_, Some(numbers)) => (numbers, true),
            _ if text.matches(':').count() == 1 => {
                let detail = "this is a game id of Simon Tatham's Solo, which is not read; \
                              copy the game there, and send that text";
                return Err(ReadError::new(Code::NotABoard, detail));
            }
            _ => return Err(bad(Code::BadRule, "must start with `3x3::k:` or `3x3:d:k:`".into())),
        };
    let numbers = || numbers.split_terminator(':').map(str::trim);
    if numbers().count() != 81 {
        return Err(bad(
            Code::WrongLength,
            format!("has {} numbers; it needs 81", numbers().count()),
        ));
    }

    let mut cages: Vec<(u32, Vec<Cell>)> = Vec::new();
    for (cell, written) in Cell::all().zip(numbers()) {
        let number = written.parse().map_err(|_| {
            bad(
                Code::BadCharacter,
                format!("has {:?} and not a number at {cell}", excerpt(written)),
            )
        })?;
        match cages.iter_mut().find(|(known, _)| *known == number) {
            Some((_, cells)) => cells.push(cell),
            None => cages.push((number, vec![cell])),
        }
    }
    let cages = cages.into_iter().map(|(number, cells)| (number / 256, cells));
    let cages = cages.filter(|&(sum, _)| sum > 0);
    let cages = cages.map(|(sum, cells)| Rule::Cage { cells, value: Some(sum) });
    let rules = cages.chain(has_diagonals.then_some(Rule::Diagonal { which: None })).collect();
    Ok(Described::new(Shape::new(9)?, rules, vec![0; 81]))
}
