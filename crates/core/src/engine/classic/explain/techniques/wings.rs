//! Wings: a few cells of which one must hold a certain digit.

use std::hint::select_unpredictable;

use super::unions::find_union;
use crate::engine::classic::explain::deduction::{Deduction, Effect};
use crate::engine::classic::explain::position::{Candidate, Moment, Position};
use crate::engine::classic::explain::reason::{Grounds, Inference, Reason};
use crate::engine::classic::explain::sets::{CellSet, DigitSet, cell_at, cells_of, peers};
use crate::engine::classic::explain::words;
use crate::model::{Technique, Tenths};

pub fn xy_wing(position: &Position, since: Moment) -> Option<Deduction> {
    pivot_and_pincers(position, since, position.cells_with::<2>(), Technique::XyWing, 42)
}

pub fn xyz_wing(position: &Position, since: Moment) -> Option<Deduction> {
    pivot_and_pincers(position, since, position.cells_with::<3>(), Technique::XyzWing, 44)
}

fn pivot_and_pincers(
    position: &Position,
    since: Moment,
    pivots: CellSet,
    technique: Technique,
    rating: Tenths,
) -> Option<Deduction> {
    let pairs = position.cells_with::<2>();
    // A wing that was not there before has a new pivot or a new pincer.
    let new_pairs = position.changed_among(pairs, since).iter();
    let near_new = new_pairs.fold(CellSet::NONE, |near, pair| near | peers(pair));
    (pivots & near_new | position.changed_among(pivots, since)).iter().find_map(|pivot| {
        let held = position.options(pivot);
        let fits = |&cell: &usize| {
            position.options(cell) != held && (position.options(cell) | held).len() == 3
        };
        let pincers: CellSet = (pairs & peers(pivot)).iter().filter(fits).collect();
        pincers.iter().find_map(|one| {
            pincers.iter().take_while(|&other| other < one).find_map(|other| {
                let (first, second) = (position.options(one), position.options(other));
                let shared = first & second;
                if !shared.is_single() || held | shared != first | second {
                    return None;
                }
                let digit = shared.first();
                let cells = CellSet::from_iter([pivot, one, other]);
                let holders = cells & position.places(digit);
                let seen = holders.common_peers() & position.places(digit);
                let effect = Effect::eliminate_digit(digit, seen)?;
                Some(Deduction::new(technique, rating, cells, effect, move || {
                    let (x, y) = (first.other_than(digit), second.other_than(digit));
                    // An XYZ-wing's pivot has a third choice, so it is no chain.
                    let links = [(one, [digit, x]), (pivot, [x, y]), (other, [y, digit])]
                        .into_iter()
                        .filter(|_| technique == Technique::XyWing)
                        .map(|(cell, ends)| ends.map(|digit| [Candidate { cell, digit }]));
                    let chain = Inference::alternating(links);
                    let [pivot, one, other] = [pivot, one, other].map(words::cell);
                    let words = format!(
                        "{pivot} is {}. If it is {x}, {one} is {digit}; if it is {y}, {other} is \
                         {digit}. One of {holders} is {digit}, so no cell that sees them all is.",
                        words::or(held.iter()),
                    );
                    Reason::new(Grounds::cells(cells), words).with_chain(chain)
                }))
            })
        })
    })
}

/// `SIZE` cells of one unit that hold `SIZE + 1` digits, and a cell with two of those digits.
/// The group can do without one digit only, so if the pair cell takes one from it, it must use
/// all the others.
pub fn large_wing<const SIZE: usize>(position: &Position, since: Moment) -> Option<Deduction> {
    let pairs = position.cells_with::<2>();
    let new_pairs = position.changed_among(pairs, since);
    let mut best: Option<Deduction> = None;
    for unit in (0..27).filter(|&unit| position.blanks(unit) > SIZE) {
        // With the pair cell in the same unit, the cells would be a naked subset.
        let (pairs, new_pairs) = (pairs - cells_of(unit), new_pairs - cells_of(unit));
        let changed = position.changed_in(unit, since);
        let in_sight = |places: DigitSet| {
            places.iter().fold(CellSet::NONE, |all, place| all | peers(cell_at(unit, place)))
        };
        if changed.is_empty() && new_pairs.is_empty() {
            continue;
        }
        let options = position.options_in(unit);
        find_union(&options, SIZE, SIZE + 1, |places, digits| {
            // Most groups have no pair cell of their own digits in sight.
            let pairs = if (places & changed).any() { pairs } else { new_pairs };
            let others = (DigitSet::DIGITS - digits).iter();
            let pairs = others.fold(pairs, |pairs, digit| pairs - position.places(digit));
            if (pairs & in_sight(places)).is_empty() {
                return None;
            }
            let widest = places.iter().map(|place| options[place].len()).max()?;
            let kind = classify(SIZE, widest);
            if best.as_ref().is_none_or(|best| kind.1 < best.rating) {
                let group = CellSet::at(unit, places);
                best = with_pair_cell(position, pairs, group, digits, kind).or(best.take());
            }
            None::<()>
        });
    }
    best
}

fn classify(size: usize, widest: usize) -> (Technique, Tenths) {
    match size {
        3 => (Technique::WxyzWing, 56 - widest.abs_diff(3) as Tenths),
        _ => (Technique::VwxyzWing, 64 - widest.abs_diff(3) as Tenths),
    }
}

fn with_pair_cell(
    position: &Position,
    pairs: CellSet,
    group: CellSet,
    digits: DigitSet,
    (technique, rating): (Technique, Tenths),
) -> Option<Deduction> {
    // For each digit, its places outside the group that see all of its places inside.
    let mut seeing = [CellSet::NONE; 10];
    let mut linked = CellSet::NONE;
    for digit in digits.iter() {
        let places = position.places(digit);
        // Every cell is visited, so that the loops are of fixed lengths.
        seeing[digit] = group.iter().fold(places - group, |seeing, cell| {
            seeing
                & select_unpredictable(position.options(cell).has(digit), peers(cell), CellSet::ALL)
        });
        linked |= seeing[digit];
    }
    (linked & pairs).iter().find_map(|pair| {
        position.options(pair).iter().filter(|&link| seeing[link].has(pair)).find_map(|link| {
            let digit = position.options(pair).other_than(link);
            let is_double = seeing[digit].has(pair);
            if !is_double && (seeing[digit] & peers(pair)).is_empty() {
                return None;
            }
            let victims = if is_double { digits } else { DigitSet::of(digit) };
            let effect = Effect::eliminate(victims.iter().flat_map(|victim| {
                let in_pair = position.options(pair).has(victim);
                let cells = seeing[victim] & if in_pair { peers(pair) } else { CellSet::ALL };
                position.among(cells, DigitSet::of(victim))
            }))?;
            let cells = group | CellSet::of(pair);
            Some(Deduction::new(technique, rating, cells, effect, move || {
                let pair = words::cell(pair);
                let conclusion = if is_double {
                    format!(
                        "Whichever it is, it takes that digit from them, and they use all the \
                         others. Each of {digits} is therefore in one of these cells."
                    )
                } else {
                    format!(
                        "If it is {link}, it takes {link} from them, and they need {digit}. \
                         Either way, {digit} is in one of these cells."
                    )
                };
                let words = format!(
                    "{group} must hold all but one of {digits}, and {pair} is {link} or {digit}. \
                     {conclusion}"
                );
                Reason::new(Grounds::cells(cells), words)
            }))
        })
    })
}
