//! Lines and 2×2 blocks that take their digits from different groups, such as odd and even.

use std::borrow::Cow;

use super::*;

/// The groups that have names.
#[derive(Clone, Copy)]
pub enum Grouping {
    Parity,
    Modular,
    Entropy,
}

crate::named!(Grouping { Parity = "parity", Modular = "modular", Entropy = "entropy" });

impl Grouping {
    pub fn groups(self, size: usize) -> Vec<Vec<u8>> {
        let group_of = |digit: usize| match self {
            Self::Parity => (digit - 1) % 2,
            Self::Modular => (digit - 1) % 3,
            Self::Entropy => (digit - 1) * 3 / size,
        };
        let mut groups = vec![Vec::new(); 3];
        (1..=size).for_each(|digit| groups[group_of(digit)].push(digit as u8));
        groups.retain(|group| !group.is_empty());
        groups
    }
}

pub const GROUP_LINE: Definition = Definition {
    title: "Group line",
    required: &[Field::Cells, Field::Groups],
    make: |it, _| Rule::GroupLine { cells: it.cells, groups: it.groups },
    needs: |rule, _| {
        let (groups, mut digits) = (groups(rule), groups(rule).concat());
        digits.sort_unstable();
        let are_apart = digits.windows(2).all(|two| two[0] != two[1]);
        (groups.is_empty() || groups.iter().any(Vec::is_empty) || !are_apart)
            .then(|| "`groups` that each have a digit, and share none".into())
    },
    check: |rule, check| {
        let groups = groups(rule);
        check.each(rule.cells(), |digit| place(&groups, digit).is_some(), "is in no group");
        for gap in 1..groups.len() {
            let differ = |a, b| place(&groups, a) != place(&groups, b);
            check.steps(rule.cells(), gap, differ, "are in one group");
        }
    },
    demand: |rule, demand| {
        let (count, masks) = (groups(rule).len(), masks(rule));
        if !masks[1..=demand.shape.size()].iter().all(|&mask| mask != 0) {
            demand.allow(rule.cells(), |digit| masks[usize::from(digit)] != 0);
        }
        for gap in 1..=count {
            let are_alike = |a: u64, b: u64| masks[a as usize] == masks[b as usize];
            demand.steps(rule.cells(), gap, |a, b| are_alike(a, b) == (gap == count));
        }
    },
    pictures: |rule, words| {
        let count = groups(rule).len();
        let colour = [Colour::Yellow, Colour::Brown, Colour::Teal][count.clamp(1, 3) - 1];
        let key = format!(
            "Any {count} cells in a row on a {colour} line hold one digit each from {}.",
            listed(rule, words)
        );
        vec![Line::wide(colour).meaning(key)]
    },
    says: |rule, words| {
        let (count, groups) = (groups(rule).len(), listed(rule, words));
        format!("any {count} in a row on the line {} hold one digit each from {groups}", words.line)
    },
    ..USUAL
};

pub const ENTROPIC: Definition = Definition {
    title: "Entropic",
    required: &[Field::Cells],
    make: |it, _| Rule::Entropic { cells: it.cells },
    needs: |_, shape| (shape.size() != 9).then(|| "a size of 9".into()),
    pictures: |_, _| {
        let key = "Entropic: any three in a row on an orange line are a low (1–3), a middle (4–6) \
                   and a high digit (7–9).";
        vec![Line::wide(Colour::Orange).meaning(key)]
    },
    says: |_, Wording { line, .. }| {
        format!("any three in a row on the line {line} are one low, one middle and one high")
    },
    ..GROUP_LINE
};

pub const GROUP_BLOCKS: Definition = Definition {
    title: "Blocks",
    required: &[Field::Groups],
    make: |it, _| Rule::GroupBlocks { groups: it.groups },
    needs: GROUP_LINE.needs,
    check: |rule, check| {
        let groups = groups(rule);
        for block in blocks(check.shape()) {
            let held = block.iter().filter_map(|&cell| place(&groups, check.digit(cell)?));
            let held = held.fold(0_u32, |all, group| all | 1 << group).count_ones() as usize;
            let fits = held + check.count(&block, None) >= groups.len().min(block.len());
            check.require(fits, &block, format_args!("a 2×2 block lacks a group"));
        }
    },
    demand: |rule, demand| {
        let (groups, masks) = (groups(rule), masks(rule));
        if groups.len() >= 4 {
            let touching = demand.moves(&[(0, 1), (1, -1), (1, 0), (1, 1)]);
            return demand.pairs(touching, |a, b| {
                let [a, b] = [a, b].map(|digit| masks[digit as usize]);
                a != 0 && b != 0 && a != b
            });
        }
        // Each other group takes a cell too.
        let counts = (1 << (6 - groups.len())) - 2;
        for block in blocks(demand.shape) {
            for group in groups.iter() {
                demand.pattern(Pattern::Count(masks[usize::from(group[0])]), counts, &block);
            }
        }
    },
    says: |rule, words| {
        let which = if groups(rule).len() > 4 { "four" } else { "each" };
        format!("every 2×2 block holds a digit from {which} of {}", listed(rule, words))
    },
    ..USUAL
};

fn groups(rule: &Rule) -> Cow<'_, [Vec<u8>]> {
    match rule {
        Rule::GroupLine { groups, .. } | Rule::GroupBlocks { groups } => groups.into(),
        _ => Grouping::Entropy.groups(9).into(),
    }
}

fn place(groups: &[Vec<u8>], digit: u64) -> Option<usize> {
    groups.iter().position(|group| group.contains(&(digit as u8)))
}

/// For each digit, all those of its group.
fn masks(rule: &Rule) -> [u32; MAX_SIZE + 1] {
    let mut masks = [0; MAX_SIZE + 1];
    for group in groups(rule).iter() {
        let all: Digits = group.iter().copied().collect();
        group.iter().for_each(|&digit| masks[usize::from(digit)] = all.0);
    }
    masks
}

/// "147, 258 and 369".
fn listed(rule: &Rule, words: &Wording) -> String {
    and(groups(rule).iter().map(|group| String::from_iter(words.symbols(group))))
}

fn blocks(shape: &Shape) -> impl Iterator<Item = [Cell; 4]> {
    let from = |at| Some([at, shape.step(at, 0, 1)?, shape.step(at, 1, 0)?, shape.step(at, 1, 1)?]);
    shape.cells().filter_map(from)
}
