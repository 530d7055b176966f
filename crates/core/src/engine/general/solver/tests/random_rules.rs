//! Random rules of every type, which a given grid usually obeys.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::model::{Along, Cell, Diagonal, Named, Rule, RuleKind, Rulebook, Shape};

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
        let rule = any_rule(kind, shape, random);
        if let Ok(rulebook) = Rulebook::new(shape.clone(), vec![rule.clone()]) {
            last = Some(rule);
            if rulebook.allows(grid) || Rule::without_fields(kind).is_some() {
                break;
            }
        }
    }
    last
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

fn any_rule(kind: RuleKind, shape: &Shape, random: &mut ChaCha8Rng) -> Rule {
    let size = shape.size() as u32;
    let cells = any_cells(shape, 7, random);
    let mut line = shape.units().swap_remove(random.random_range(0..2 * shape.size())).1;
    match random.random_range(0..5) {
        0 => line.shuffle(random),
        1 | 2 => line.reverse(),
        _ => {}
    }
    let sum = random.random_range(0..=size * cells.len() as u32);
    let line_sum = random.random_range(0..=size * (size + 1) / 2);
    let small = random.random_range(0..=size / 2 + 1);
    let count = random.random_range(1..=4);
    let digits = (0..count).map(|_| random.random_range(1..=size as u8)).collect();
    match kind {
        RuleKind::Diagonal => {
            let which = [None, Some(Diagonal::Main), Some(Diagonal::Anti)];
            Rule::Diagonal { which: *which.choose(random).unwrap() }
        }
        RuleKind::NonConsecutive => Rule::no_difference_of(small.max(1)),
        RuleKind::NoRatio => Rule::no_ratio_of(small.max(2)),
        RuleKind::Odd => Rule::Odd { cells },
        RuleKind::Even => Rule::Even { cells },
        RuleKind::OneOf => Rule::OneOf { cells, digits },
        RuleKind::Contains => Rule::Contains { cells, digits },
        RuleKind::Distinct => Rule::Distinct { cells },
        RuleKind::Cage => Rule::Cage { cells, value: Some(sum).filter(|&sum| sum > 0) },
        RuleKind::Sum => Rule::Sum { cells, value: sum },
        RuleKind::Arrow => Rule::Arrow { bulb: any_cells(shape, 2, random), cells },
        RuleKind::Thermo => Rule::Thermo { cells, slow: random.random() },
        RuleKind::Palindrome => Rule::Palindrome { cells },
        RuleKind::Difference => Rule::Difference { cells, value: small },
        RuleKind::Ratio => Rule::Ratio { cells, value: small },
        RuleKind::Whisper => Rule::Whisper { cells, value: small },
        RuleKind::Renban => Rule::Renban { cells },
        RuleKind::Between => Rule::Between { cells },
        RuleKind::Entropic => Rule::Entropic { cells },
        RuleKind::Zipper => Rule::Zipper { cells },
        RuleKind::RegionSum => Rule::RegionSum { cells },
        RuleKind::Sandwich => Rule::Sandwich { cells: line, value: line_sum },
        RuleKind::Skyscraper => Rule::Skyscraper { cells: line, value: small },
        RuleKind::XSum => Rule::XSum { cells: line, value: line_sum },
        RuleKind::Indexer => Rule::Indexer { cells, along: *Along::ALL.choose(random).unwrap() },
        _ => Rule::without_fields(kind).unwrap(),
    }
}
