//! Cells whose digits say where the number of their own column, or row, stands.

use super::*;

pub const INDEXER: Definition = Definition {
    title: "Indexer",
    required: &[Field::Cells, Field::Along],
    make: |it, _| Rule::Indexer { cells: it.cells, along: it.along.unwrap_or(Along::Row) },
    check: |rule, check| {
        for &cell in rule.cells() {
            let Some(digit) = check.digit(cell) else { continue };
            let (named, place) = match along(rule) {
                Along::Row => (Cell { col: digit as u8, ..cell }, cell.col),
                Along::Column => (Cell { row: digit as u8, ..cell }, cell.row),
            };
            let holds = check.digit(named).is_none_or(|digit| digit == u64::from(place));
            let place = check.symbol(place.into());
            check.require(holds, &[cell, named], format_args!("{named} must hold {place}"));
        }
    },
    demand: |rule, demand| {
        let (size, mut cells) = (demand.shape.size(), rule.cells().to_vec());
        let place = |cell: &Cell| if along(rule) == Along::Row { cell.col } else { cell.row };
        cells.sort_unstable_by_key(|cell| (place(cell), *cell));
        cells.dedup();
        for alike in cells.chunk_by(|a, b| place(a) == place(b)) {
            for digit in 1..=size as u8 {
                let with_named = |&cell: &Cell| match along(rule) {
                    Along::Row => [cell, Cell { col: digit, ..cell }],
                    Along::Column => [cell, Cell { row: digit, ..cell }],
                };
                let table = Table::together(size, digit, place(&alike[0]));
                demand.table(alike.iter().map(with_named), table);
            }
        }
    },
    pictures: |rule, _| {
        vec![match along(rule) {
            Along::Row => Figure::Shade(Some(Colour::Red)).meaning(
                "In a red cell, a digit d in column c puts the digit c in column d of its row.",
            ),
            Along::Column => Figure::Shade(Some(Colour::Teal)).meaning(
                "In a teal cell, a digit d in row r puts the digit r in row d of its column.",
            ),
        }]
    },
    says: |rule, Wording { cells, .. }| {
        let along = along(rule);
        let place = if along == Along::Row { Along::Column } else { Along::Row };
        format!(
            "in each of {cells}, the digit names the {place} where the number of the cell's own \
             {place} stands in that {along}"
        )
    },
    ..USUAL
};

fn along(rule: &Rule) -> Along {
    if let Rule::Indexer { along, .. } = rule { *along } else { Along::Row }
}
