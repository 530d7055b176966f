//! The digit at the place that a line's first digit names.

use super::*;

pub const NUMBERED_ROOM: Definition = Definition {
    title: "Numbered room",
    required: &[Field::Cells, Field::Value],
    make: |it, _| Rule::NumberedRoom { cells: it.cells, value: it.value.unwrap_or(0) },
    needs: whole_line,
    check: |rule, check| {
        let (first, value) = (rule.cells()[0], rule.number());
        if let Some(place) = check.digit(first) {
            let room = rule.cells()[place as usize - 1];
            let holds = check.digit(room).is_none_or(|digit| digit == value);
            check.require(holds, &[first, room], format_args!("{room} must hold the clue's digit"));
        }
    },
    // The line has the value just once, so its place also names the first digit.
    demand: |rule, demand| {
        for (&room, place) in rule.cells().iter().zip(1..) {
            demand.pairs([[rule.cells()[0], room]], |a, b| (a == place) == (b == rule.number()));
        }
    },
    pictures: |_, _| {
        let key = "Numbered room: a number in a diamond is the xth digit of its line, where x is \
                   the first.";
        vec![Figure::Outside(Frame::Diamond).meaning(key)]
    },
    says: |_, Wording { line, value, .. }| {
        format!("going {line}, the first digit names the place of {value}")
    },
    ..USUAL
};
