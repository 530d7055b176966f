//! A cage that holds some digits just so many times.

use super::*;

pub const LOOK_AND_SAY: Definition = Definition {
    title: "Look and say",
    required: &[Field::Cells, Field::Digits, Field::Counts],
    make: |it, _| Rule::LookAndSay { cells: it.cells, digits: it.digits, counts: it.counts },
    needs: |rule, shape| {
        let size = shape.size();
        let fit = (1..=size).contains(&rule.digits().len())
            && counts(rule).len() == rule.digits().len()
            && counts(rule).iter().all(|&count| usize::from(count) <= size);
        let wanted = || format!("1 to {size} `digits`, and for each a count from 0 to {size}");
        each_cell_once(rule, shape).or_else(|| (!fit).then(wanted))
    },
    check: |rule, check| {
        let (cells, blanks) = (rule.cells(), check.count(rule.cells(), None));
        for (&digit, &wanted) in rule.digits().iter().zip(counts(rule)) {
            let count = check.count(cells, Some(digit.into()));
            let fits = (count..=count + blanks).contains(&wanted.into());
            let digit = check.symbol(digit.into());
            check.require(fits, cells, format_args!("{digit} can't be in just {wanted} cells"));
        }
    },
    demand: |rule, demand| {
        for (&digit, &count) in rule.digits().iter().zip(counts(rule)) {
            demand.pattern(Pattern::Count(Digits::only(digit).0), 1 << count, rule.cells());
        }
    },
    pictures: |rule, words| {
        let key = "Look and say: a cage marked 2×3 holds just two 3s, and so on. Other digits are \
                   free, and may repeat.";
        let label = Vec::from_iter(clues(rule, words, "×")).join(" ");
        vec![Figure::Cage { label: Some(label), is_dashed: false }.meaning(key)]
    },
    says: |rule, words| {
        format!("the cells {} hold just {}", words.cells, and(clues(rule, words, " of the digit ")))
    },
    ..USUAL
};

fn counts(rule: &Rule) -> &[u8] {
    if let Rule::LookAndSay { counts, .. } = rule { counts } else { &[] }
}

fn clues(rule: &Rule, words: &Wording, joint: &str) -> impl Iterator<Item = String> {
    let pairs = counts(rule).iter().zip(words.symbols(rule.digits()));
    pairs.map(move |(count, digit)| format!("{count}{joint}{digit}"))
}
