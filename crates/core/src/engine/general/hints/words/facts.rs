//! The words for a step from a fact: a rule with its sets of digits, or the total of some houses.

use super::{Words, all_of};
use crate::engine::general::hints::deduction::{Deduction, Effect};
use crate::engine::general::hints::facts::{Fact, Kind, Origin};
use crate::engine::general::hints::sets::Sets;
use crate::engine::general::hints::totals::house_total;
use crate::model::{Digits, Rule, Technique, Wording, and, capital, or};

/// Longer lists of sets, of cages or of marks are not spelled out.
const LONGEST_LIST: usize = 5;

impl Words<'_> {
    pub(super) fn fact(&self, number: usize, deduction: &Deduction) -> String {
        let (fact, Deduction { cells, digits, .. }) = (&self.facts.all[number], deduction);
        let (says, digit) = (self.statement(fact), and(self.symbols(*digits)));
        let sets = self.sets(fact, Digits::NONE).unwrap_or_default();
        match (deduction.technique, &deduction.effect) {
            (Technique::ForcedDigit, &Effect::Place { cell, .. }) => {
                format!("{says}.{sets} It needs {digit}, which fits only in {}.", self.cell(cell))
            }
            (Technique::LockedDigit, _) => format!(
                "{says}.{sets} It needs {digit} in {}, which rules {} out of any cell that sees {}.",
                if digits.len() == cells.len() {
                    and(self.cells(cells))
                } else {
                    or(self.cells(cells))
                },
                if digits.len() == 1 { "it" } else { "them" },
                all_of(cells.len()),
            ),
            (_, &Effect::Place { cell, digit }) => {
                let (cell, symbol) = (self.cell(cell), self.alphabet.symbol(digit));
                let is_said = says.ends_with(&format!(" {symbol} for {cell}"))
                    || says.ends_with(&format!("gives {cell} = {symbol}"));
                if is_said { says + "." } else { format!("{says}. So {cell} is {symbol}.") }
            }
            (_, Effect::Contradiction) => {
                let is_untold =
                    |&cell: &usize| fact.sum().is_none() || self.digit_in(cell).is_none();
                match self.marks_of(cells.iter().copied().filter(is_untold)) {
                    Some(marks) => format!("{says}. But that fails, since {marks}."),
                    None => format!("{says}. But what is left in those cells can't do that."),
                }
            }
            (_, Effect::Eliminate(removals)) => {
                let culprits = self.facts.culprits(fact, &self.position.marks, removals);
                let marks = self.marks_of(culprits.into_iter()).map(|it| format!(", and {it}"));
                format!("{says}{}.{sets}", marks.unwrap_or_default())
            }
        }
    }

    pub(super) fn confinement(&self, house: usize, fact: usize, digits: Digits) -> String {
        let fact = &self.facts.all[fact];
        format!(
            "{}. It must hold {}, which {} has nowhere else.{}",
            self.statement(fact),
            and(self.symbols(digits)),
            self.group(house),
            self.sets(fact, digits).unwrap_or_default(),
        )
    }

    /// What the fact says of the open cells, without a full stop.
    fn statement(&self, fact: &Fact) -> String {
        let rule = match &fact.origin {
            Origin::Total { houses, sums } => return self.total(houses, sums),
            Origin::Rule(index) => &self.rulebook.rules()[*index],
        };
        let wording = Wording::of(rule, self.position.sight.size, *self.alphabet);
        let says = capital(&(rule.definition().says)(rule, &wording));
        match &fact.kind {
            Kind::Reach(_) => match self.marks_of(fact.cells.iter().copied()) {
                Some(marks) => format!("{says}, and {marks}"),
                None => says,
            },
            Kind::Different => format!("{says}, so {} all differ", and(self.cells(&fact.cells))),
            Kind::Sum(sum) => {
                let (open, known) = self.split(sum.terms());
                let is_whole = fact.cells.len() >= rule.cells().len();
                if open.is_empty() || is_whole && open.len() == fact.cells.len() {
                    says
                } else if sum.terms().all(|(_, weight)| weight == 1) {
                    let cells = and(open.iter().map(|&(cell, _)| self.cell(cell)));
                    format!("{says}, which leaves {} for {cells}", sum.total - known)
                } else {
                    format!("{says}, which gives {}", self.equation(&open, sum.total - known))
                }
            }
            _ => says,
        }
    }

    /// " Only 1+4 or 2+3 fits.", for the open cells of a fact that has sets.
    fn sets(&self, fact: &Fact, needed: Digits) -> Option<String> {
        let (mut sets, mut marks) = (Sets::default(), self.position.marks.clone());
        let (mut settled, mut joint) = (Digits::NONE, "-");
        match &fact.kind {
            Kind::Run => sets.narrow_run(&fact.cells, self.position.sight.size, needed, &mut marks),
            Kind::Sum(sum) => {
                let known = fact.cells.iter().filter_map(|&cell| self.digit_in(cell));
                (settled, joint) = (known.collect(), "+");
                sets.narrow_sum(sum, needed, &mut marks)
            }
            _ => return None,
        };
        let sets = sets.listed()?.map(|set| set - settled);
        if sets.len() > LONGEST_LIST {
            return Some(format!(" Go through the {} sets of digits that fit.", sets.len()));
        }
        sets.clone().next().filter(|set| set.len() > 1)?;
        let written = |set| self.symbols(set).map(String::from).collect::<Vec<_>>().join(joint);
        Some(format!(" Only {} fits the marks.", or(sets.map(written))))
    }

    fn total(&self, houses: &[usize], sums: &[(usize, i64)]) -> String {
        let sight = &self.position.sight;
        let mut weights = vec![0; self.position.marks.len()];
        houses.iter().flat_map(|&house| &sight.groups[house].cells).for_each(|&it| weights[it] = 1);
        let is_inside: Vec<_> = weights.iter().map(|&weight| weight == 1).collect();
        let (whole, mut taken, mut are_plain) =
            (house_total(sight.size) * houses.len() as i64, 0, true);
        for (sum, times) in sums.iter().filter_map(|it| Some((self.facts.all[it.0].sum()?, it.1))) {
            sum.terms().for_each(|(cell, weight)| weights[cell] -= times * weight);
            are_plain &= times == 1 && sum.terms().all(|(_, weight)| weight == 1);
            taken += times * sum.total;
        }
        let terms = weights.iter().copied().enumerate();
        let (inside, known_inside) = self.split(terms.clone().filter(|term| term.1 > 0));
        let (outside, known_outside) = self.split(terms.clone().filter(|term| term.1 < 0));
        let left = whole - taken - known_inside - known_outside;
        let verb = if houses.len() == 1 { "adds" } else { "add" };
        let start = format!("{} {verb} up to {whole}", capital(&self.groups(houses)));
        let named = self.sums(sums, &is_inside);
        if !are_plain
            || terms
                .clone()
                .any(|(cell, it)| it != 0 && it != [-1, 1][usize::from(is_inside[cell])])
        {
            let known =
                if known_inside == 0 && known_outside == 0 { "" } else { " and the known digits" };
            let equation = self.equation(&[inside, outside].concat(), left);
            return format!("{start}. With {named}{known}, that gives {equation}");
        }
        let mut says = format!("{start}, and {named} to {taken}");
        if known_outside != 0 {
            says += &format!(", of which known digits outside make {}", -known_outside);
        }
        if known_inside != 0 {
            says += &format!(". Other known digits inside make {known_inside}");
        }
        let names =
            |terms: &[(usize, i64)]| terms.iter().map(|it| self.cell(it.0)).collect::<Vec<_>>();
        let (inside, outside) = (names(&inside), names(&outside));
        says + &match (inside.is_empty(), outside.is_empty()) {
            (true, true) => String::new(),
            (false, true) => format!(". That leaves {left} for {}", and(inside)),
            (true, false) => {
                format!(". That is {} over, which must be outside, in {}", -left, and(outside))
            }
            (false, false) => {
                let by = match left {
                    0 => "the same as".into(),
                    1.. => format!("{left} more than"),
                    _ => format!("{} less than", -left),
                };
                let (inside, outside) = (inside.join(" + "), outside.join(" + "));
                format!(". So what is left inside, {inside}, is {by} what sticks out, {outside}")
            }
        }
    }

    /// "the cages at r1c1 and r1c4", or "the 9 open cages inside with the one at r3c3".
    fn sums(&self, sums: &[(usize, i64)], is_inside: &[bool]) -> String {
        let facts = || sums.iter().map(|&(number, _)| &self.facts.all[number]);
        let rule_of = |fact: &Fact| match fact.origin {
            Origin::Rule(index) => self.rulebook.rules().get(index),
            Origin::Total { .. } => None,
        };
        let noun = |fact: &Fact| match rule_of(fact) {
            Some(Rule::RegionSum { .. }) => "region sum line".into(),
            Some(Rule::EqualSums { .. }) => "equal sum".into(),
            rule => rule.map_or("sum".into(), |rule| rule.kind().to_string().replace('_', " ")),
        };
        let start = |fact: &Fact| {
            let first = rule_of(fact).and_then(|it| it.listed_cells().next());
            (first.unwrap_or(self.rulebook.shape().cell(fact.cells[0])), noun(fact))
        };
        let listed = |facts: &mut dyn Iterator<Item = &Fact>| {
            let mut starts: Vec<_> = facts.map(start).map(|(cell, noun)| (noun, cell)).collect();
            starts.sort_unstable();
            starts.dedup();
            and(starts.chunk_by(|a, b| a.0 == b.0).map(|alike| {
                let plural = if alike.len() == 1 { "" } else { "s" };
                format!("the {}{plural} at {}", alike[0].0, and(alike.iter().map(|it| it.1.name())))
            }))
        };
        let is_inner = |fact: &&Fact| fact.cells.iter().all(|&cell| is_inside[cell]);
        let inner = facts().filter(is_inner).count();
        if inner <= LONGEST_LIST || facts().any(|fact| noun(fact) != "cage") {
            return listed(&mut facts());
        }
        let crossing = listed(&mut facts().filter(|fact| !is_inner(fact)));
        let with = if crossing.is_empty() { "" } else { " together with " };
        format!("{inner} cages inside{with}{crossing}")
    }

    /// "2×r1c1 + r1c2 = r2c2 + 4".
    fn equation(&self, terms: &[(usize, i64)], total: i64) -> String {
        let side = |sign: i64| {
            let term = |&(cell, weight): &(usize, i64)| match weight.abs() {
                1 => self.cell(cell),
                times => format!("{times}×{}", self.cell(cell)),
            };
            let mut parts: Vec<_> = terms.iter().filter(|it| it.1 * sign > 0).map(term).collect();
            if total * sign < 0 || parts.is_empty() {
                parts.push((-total * sign).max(0).to_string());
            }
            parts.join(" + ")
        };
        let sign = if terms.iter().any(|term| term.1 > 0) { 1 } else { -1 };
        format!("{} = {}", side(sign), side(-sign))
    }

    /// "r1c1 is 3 or 4 and r1c2 can't be 5", for those that have lost a digit, if they are few.
    fn marks_of(&self, cells: impl Iterator<Item = usize>) -> Option<String> {
        let phrase = |cell: usize| {
            let marks = self.position.marks[cell];
            let (name, lost) = (self.cell(cell), self.position.all_digits() - marks);
            (!lost.is_empty()).then(|| match marks.len() <= lost.len() + 1 {
                true => format!("{name} is {}", or(self.symbols(marks))),
                false => format!("{name} can't be {}", or(self.symbols(lost))),
            })
        };
        let phrases: Vec<_> = cells.filter_map(phrase).take(LONGEST_LIST + 1).collect();
        (1..=LONGEST_LIST).contains(&phrases.len()).then(|| and(phrases))
    }

    /// The terms that are open, and what the others add up to.
    fn split(&self, terms: impl Iterator<Item = (usize, i64)>) -> (Vec<(usize, i64)>, i64) {
        let (mut open, mut known) = (Vec::new(), 0);
        for (cell, weight) in terms {
            match self.digit_in(cell) {
                Some(digit) => known += weight * i64::from(digit),
                None => open.push((cell, weight)),
            }
        }
        open.sort_unstable();
        (open, known)
    }

    fn digit_in(&self, cell: usize) -> Option<u8> {
        self.position.marks[cell].single().filter(|_| !self.position.is_blank(cell))
    }
}
