//! Random rules of every type, which a given grid usually obeys.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::model::{
    Along, Alphabet, Cell, Field, Fields, Named, Relation, Rule, RuleKind, Rulebook, Shape,
};

/// A rule that `grid` obeys if some tries find one, or nothing if the shape allows no such rule.
pub fn rule_for(
    kind: RuleKind,
    shape: &Shape,
    grid: &[u8],
    random: &mut ChaCha8Rng,
) -> Option<Rule> {
    let tries = if random.random_ratio(1, 8) { 1 } else { 200 };
    let mut last = None;
    for _ in 0..tries {
        let rule = excusing(any_rule(kind, shape, random), shape, grid);
        if let Ok(rulebook) = Rulebook::new(shape.clone(), vec![rule.clone()]) {
            last = Some(rule);
            if rulebook.allows(grid) || Rule::without_fields(kind).is_some() {
                break;
            }
        }
    }
    last
}

/// Hardly any grid obeys a `negative` everywhere, so the pairs that break it become exceptions.
fn excusing(rule: Rule, shape: &Shape, grid: &[u8]) -> Rule {
    let Rule::Negative { of, value, .. } = rule else { return rule };
    let rulebook = Rulebook::new(shape.clone(), vec![Rule::Negative { of, value, except: vec![] }]);
    let faults: Vec<_> = rulebook
        .unwrap()
        .conflicts(grid, &Alphabet::FROM_ONE)
        .into_iter()
        .flat_map(|it| it.cells)
        .collect();
    let pairs = faults.iter().flat_map(|&a| faults.iter().map(move |&b| vec![a, b]));
    let is_edge =
        |it: &Vec<Cell>| [shape.step(it[0], 0, 1), shape.step(it[0], -1, 0)].contains(&Some(it[1]));
    Rule::Negative { of, value, except: pairs.filter(is_edge).collect() }
}

/// A walk by king's moves, which may cross itself, or cells from anywhere.
fn any_cells(shape: &Shape, most: usize, random: &mut ChaCha8Rng) -> Vec<Cell> {
    let anywhere = |random: &mut ChaCha8Rng| shape.cell(random.random_range(0..shape.cell_count()));
    let (len, walks) = (
        random.random_range(1..=most).max(random.random_range(1..=3).min(most)),
        random.random_ratio(3, 4),
    );
    let mut cells = vec![anywhere(random)];
    while cells.len() < len {
        let (down, right) = (random.random_range(-1..=1), random.random_range(-1..=1));
        let next = if walks {
            shape.step(cells[cells.len() - 1], down, right)
        } else {
            Some(anywhere(random))
        };
        cells.extend(next.filter(|next| !cells.contains(next) || random.random_ratio(1, 10)));
    }
    cells
}

/// Every field gets a value, and the type takes those that it has.
pub fn any_rule(kind: RuleKind, shape: &Shape, random: &mut ChaCha8Rng) -> Rule {
    use RuleKind::*;

    let size = shape.size() as u32;
    let mut cells = any_cells(shape, 7, random);
    if matches!(kind, Sandwich | Skyscraper | XSum | NumberedRoom) {
        cells = shape.units().swap_remove(random.random_range(0..2 * shape.size())).1;
        match random.random_range(0..5) {
            0 => cells.shuffle(random),
            1 | 2 => cells.reverse(),
            _ => {}
        }
    }
    let value = match kind {
        Cage | Sum => random.random_range(0..=size * cells.len() as u32),
        Sandwich | XSum => random.random_range(0..=size * (size + 1) / 2),
        NumberedRoom | Negative => random.random_range(0..=size + 1),
        _ => random.random_range(0..=size / 2 + 1),
    };
    let count = random.random_range(1..=4);
    let mut groups = vec![Vec::new(); random.random_range(1..=5)];
    let last = groups.len() - usize::from(random.random_ratio(3, 4));
    for digit in 1..=size as u8 {
        groups.get_mut(random.random_range(0..=last)).into_iter().for_each(|it| it.push(digit));
    }
    groups.retain(|group| !group.is_empty());
    let most = if kind == Negative { 2 } else { random.random_range(1..=3) };
    let sets = (0..random.random_range(2..=3)).map(|_| any_cells(shape, most, random)).collect();
    let definition = kind.definition();
    let is_needed = definition.required.contains(&Field::Value);
    let fields = Fields {
        cells,
        bulb: any_cells(shape, 2, random),
        sets,
        value: (is_needed || random.random_ratio(5, 6)).then_some(value),
        digits: (0..count).map(|_| random.random_range(1..=size as u8)).collect(),
        counts: (0..count).map(|_| random.random_range(0..=2)).collect(),
        groups,
        slow: random.random(),
        which: crate::model::Diagonal::ALL.get(random.random_range(0..3)).copied(),
        along: Along::ALL.choose(random).copied(),
        of: Relation::ALL.choose(random).copied(),
    };
    (definition.make)(fields, shape.size())
}
