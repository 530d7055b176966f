//! Cells that add up to the number in a bulb.

use super::*;

/// All the cells that rules may list cannot add up to a longer number.
const MAX_BULB_CELLS: usize = 6;

pub const ARROW: Definition = Definition {
    title: "Arrow",
    required: &[Field::Cells, Field::Bulb],
    make: |it, _| Rule::Arrow { bulb: it.bulb, cells: it.cells },
    needs,
    check: |rule, check| {
        let append = |number, digit| number * if digit > 9 { 100 } else { 10 } + digit;
        let number = rule.bulb().iter().try_fold(0, |it, &at| Some(append(it, check.digit(at)?)));
        if let (Some(number), Some(sum)) = (number, check.sum(rule.cells()))
            && sum != number
        {
            let cells = Vec::from_iter(rule.listed_cells());
            (check.report)(&cells, format_args!("the sum is {sum}, not {number}"));
        }
    },
    demand: |rule, demand| {
        // `needs` has made sure that a later digit above 9 spells too great a number.
        if demand.shape.size() > 9 {
            demand.allow(&rule.bulb()[1..], |digit| digit <= 9);
        }
        let places = rule.bulb().rchunks(1).zip(0..).map(|(cell, at)| (-10_i32.pow(at), cell));
        demand.sum(&Vec::from_iter(places.chain([(1, rule.cells())])), 0);
    },
    pictures: |_, _| {
        vec![Figure::Arrow.meaning("Arrow: the digits along it add up to the number in its bulb.")]
    },
    says: |rule, words| {
        format!("the arrow through {} adds up to the number in {}", words.cells, names(rule.bulb()))
    },
    ..USUAL
};

/// The solver takes a bulb as units, tens and so on, which a later digit above 9 would shift.
fn needs(rule: &Rule, shape: &Shape) -> Option<String> {
    let length = rule.bulb().len();
    if !(1..=MAX_BULB_CELLS).contains(&length) {
        return Some(format!("a bulb of 1 to {MAX_BULB_CELLS} cells"));
    }
    let least_shifted = 11 * 10_usize.pow(length as u32 - 1);
    let longest = (least_shifted - 1) / shape.size();
    (shape.size() > 9 && length > 1 && rule.cells().len() > longest).then(|| {
        format!(
            "at most {longest} cells beyond this bulb, since more could reach a number in which \
             a later cell of the bulb is above 9"
        )
    })
}
