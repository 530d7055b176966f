//! A killer's cages as most datasets have them: `[{"cells": […], "sum": 12}, …]`.

use serde_json::Value;

use super::members::whole;
use crate::model::{Cell, Rule};

const TOTAL_NAMES: [&str; 4] = ["sum", "total", "value", "target"];

/// Any other member, such as KenKen's `op`, may change what a cage means.
const OTHER_NAMES: [&str; 7] = ["cells", "id", "name", "label", "color", "colour", "size"];

/// Why the cages can't be read for certain.
type Doubt = &'static str;

const OTHER_FORM: Doubt = "not `cells` and `sum`";

/// A cell as it is written, counted from 0 or from 1.
#[derive(Clone, Copy)]
enum Place {
    Named(usize, usize),
    Pair(usize, usize),
    Flat(usize),
}

pub fn read(cages: &Value, size: usize) -> Result<Vec<Rule>, Doubt> {
    let cages = cages.as_array().and_then(|cages| cages.iter().map(cage).collect());
    let cages: Vec<_> = cages.ok_or(OTHER_FORM)?;
    let places: Vec<_> = cages.iter().flat_map(|(places, _)| places).copied().collect();
    let fits = |first| places.iter().all(|place| place.cell(first, size).is_some());
    let first = match (fits(0), fits(1)) {
        (true, false) => 0,
        (false, true) => 1,
        (true, true) if places.iter().all(|place| matches!(place, Place::Named(..))) => 1,
        (true, true) => return Err("numbered from 0 or 1"),
        (false, false) => return Err("off the board"),
    };
    let rule = |(places, sum): (Vec<Place>, u32)| Rule::Cage {
        cells: places.iter().filter_map(|place| place.cell(first, size)).collect(),
        value: Some(sum).filter(|&sum| sum > 0),
    };
    Ok(cages.into_iter().map(rule).collect())
}

fn cage(cage: &Value) -> Option<(Vec<Place>, u32)> {
    let mut others = cage.as_object()?.iter().filter(|it| !OTHER_NAMES.contains(&it.0.as_str()));
    let (Some((name, total)), None) = (others.next(), others.next()) else { return None };
    let total = whole(total).filter(|_| TOTAL_NAMES.contains(&name.as_str()))?;
    let cells = cage["cells"].as_array().filter(|cells| !cells.is_empty())?;
    Some((cells.iter().map(Place::read).collect::<Option<_>>()?, total.try_into().ok()?))
}

impl Place {
    fn read(cell: &Value) -> Option<Self> {
        Some(match cell {
            Value::String(name) => {
                let (row, col) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
                Self::Named(row.parse().ok()?, col.parse().ok()?)
            }
            Value::Array(pair) if pair.len() == 2 => Self::Pair(whole(&pair[0])?, whole(&pair[1])?),
            Value::Object(_) => Self::Pair(whole(&cell["row"])?, whole(&cell["col"])?),
            _ => Self::Flat(whole(cell)?),
        })
    }

    /// The cell of the board that it is, if numbers start at `first`.
    fn cell(self, first: usize, size: usize) -> Option<Cell> {
        let (row, col) = match self {
            Self::Named(row, col) | Self::Pair(row, col) => {
                (row.checked_sub(first)?, col.checked_sub(first)?)
            }
            Self::Flat(index) => index.checked_sub(first).map(|it| (it / size, it % size))?,
        };
        (row < size && col < size).then(|| Cell { row: row as u8 + 1, col: col as u8 + 1 })
    }
}
