//! Puts a deduction in words.

mod facts;

use super::deduction::{Basis, Deduction, Effect};
use super::facts::{Facts, Kind, Origin};
use super::position::Position;
use crate::model::{
    Alphabet, Cell, CellDigit, Digits, GroupOrigin, Move, Rule, Rulebook, Step, Technique,
    UnitKind, and, or,
};

#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub rulebook: &'a Rulebook,
    pub facts: &'a Facts<'a>,
    pub alphabet: &'a Alphabet,
    /// As it is before the step.
    pub position: &'a Position,
}

impl Words<'_> {
    pub fn step(&self, deduction: &Deduction) -> Step {
        let Move { mut explanation, mut cells, placements, eliminations } = self.told(deduction);
        let mut moves = Vec::new();
        if let Basis::Supposition { moves: deductions, .. } = &deduction.basis {
            let mut position = self.position.clone();
            for deduction in deductions {
                moves.push(Words { position: &position, ..*self }.told(deduction));
                position.apply(&deduction.effect);
            }
            let story: Vec<_> = moves.iter().map(|it| it.explanation.as_str()).collect();
            explanation = format!("{} {explanation}", story.join(" "));
            let changes = moves.iter().flat_map(|it| it.placements.iter().chain(&it.eliminations));
            for cell in changes.map(|it| Cell { row: it.row, col: it.col }) {
                if !cells.contains(&cell) {
                    cells.push(cell);
                }
            }
        }
        let (technique, links) = (deduction.technique, Vec::new());
        Step { technique, rating: None, explanation, cells, placements, eliminations, links, moves }
    }

    fn told(&self, deduction: &Deduction) -> Move {
        let shape = self.rulebook.shape();
        let at = |cell, digit| {
            let Cell { row, col } = shape.cell(cell);
            CellDigit { row, col, digit }
        };
        let (mut explanation, mut cells) = (self.reason(deduction), self.pattern(deduction));
        let (mut placements, mut eliminations) = (Vec::new(), Vec::new());
        match &deduction.effect {
            &Effect::Place { cell, digit } => {
                placements.push(at(cell, digit));
                cells.extend(cells.is_empty().then_some(cell));
            }
            Effect::Eliminate(removals) => {
                explanation += &self.outcome(deduction, removals);
                for &(cell, digits) in removals {
                    eliminations.extend(digits.iter().map(|digit| at(cell, digit)));
                }
            }
            Effect::Contradiction => {}
        }
        let cells = cells.into_iter().map(|cell| shape.cell(cell)).collect();
        Move { explanation, cells, placements, eliminations }
    }

    /// The cells to highlight: for a total its houses and what sticks out, and for a fact all of it.
    fn pattern(&self, deduction: &Deduction) -> Vec<usize> {
        let Basis::Fact(fact) = deduction.basis else { return deduction.cells.clone() };
        let (fact, groups) = (&self.facts.all[fact], &self.position.sight.groups);
        let mut cells = [&fact.cells[..], &deduction.cells].concat();
        if let Origin::Total { houses, .. } = &fact.origin {
            cells.extend(houses.iter().flat_map(|&house| &groups[house].cells));
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn reason(&self, deduction: &Deduction) -> String {
        use Technique::*;

        let Deduction { technique, basis, cells, digits, effect } = deduction;
        let (named, digit) = (and(self.cells(cells)), and(self.symbols(*digits)));
        match (basis, technique, effect) {
            (Basis::Fact(fact), ..) => self.fact(*fact, deduction),
            (Basis::Confinement { house, fact }, ..) => self.confinement(*house, *fact, *digits),
            (Basis::Supposition { .. }, ..) => format!("So {named} is not {digit}."),
            (_, Supposition, &Effect::Place { cell, digit }) => {
                format!("Suppose that {} is {}.", self.cell(cell), self.alphabet.symbol(digit))
            }
            (Basis::Solution, _, &Effect::Place { digit, .. }) => format!(
                "None of the known techniques applies, so this step comes from the solution: \
                 {named} could be {}, and is {}.",
                or(self.symbols(*digits)),
                self.alphabet.symbol(digit),
            ),
            (Basis::House(house), _, Effect::Contradiction) => {
                format!("But then {digit} has no place in {}.", self.group(*house))
            }
            (_, _, Effect::Contradiction) => format!("But then no digit is left for {named}."),
            (Basis::House(house), FullHouse, &Effect::Place { cell, .. }) => format!(
                "The last blank in {} is {}, and the missing digit is {digit}.",
                self.group(*house),
                self.cell(cell),
            ),
            (Basis::House(house), _, &Effect::Place { cell, .. }) => {
                format!("In {}, {digit} can only go in {}.", self.group(*house), self.cell(cell))
            }
            (Basis::House(house), Pointing | Claiming, _) => format!(
                "In {}, {digit} can only go in {}, so it can't go in a cell that sees {}.",
                self.group(*house),
                or(self.cells(cells)),
                all_of(cells.len()),
            ),
            (Basis::House(house), ..) => format!(
                "In {}, the digits {digit} can only go in {named}, which fills those cells.",
                self.group(*house),
            ),
            (Basis::Group(group), ..) => format!(
                "In {}, {named} can only hold {digit}, which uses those digits up.",
                self.group(*group),
            ),
            (Basis::Houses { houses, .. }, TurbotFish, _) => {
                let [start, a, b, end] = [0, 1, 2, 3].map(|at| self.cell(cells[at]));
                format!(
                    "In {}, {digit} can only go in {start} or {a}, and in {} only in {b} or {end}. \
                     Since {a} sees {b}, they are not both {digit}, so {start} or {end} is.",
                    self.group(houses[0]),
                    self.group(houses[1]),
                )
            }
            (Basis::Houses { houses, covers }, ..) => format!(
                "In {}, {digit} can only go in {}. These all lie in {}, which then have no {digit} \
                 to spare for any other cell.",
                self.groups(houses),
                or(self.cells(cells)),
                self.groups(covers),
            ),
            (_, XyWing | XyzWing, _) => {
                let [pivot, first, second] = [0, 1, 2].map(|at| {
                    let options = or(self.symbols(self.position.marks[cells[at]]));
                    format!("{} ({options})", self.cell(cells[at]))
                });
                let holders = or(self.cells(&cells[usize::from(*technique == XyWing)..]));
                format!(
                    "The cell {pivot} sees {first} and {second}. Whichever digit it takes, {holders} \
                     is {digit}."
                )
            }
            _ => format!("Every digit but {digit} is ruled out in {named}."),
        }
    }

    /// "So remove 3 from r1c1 and r1c2; 5 and 6 from r1c3", or what is left if that is shorter.
    fn outcome(&self, deduction: &Deduction, removals: &[(usize, Digits)]) -> String {
        let left: Vec<_> =
            removals.iter().map(|&(cell, it)| (cell, self.position.marks[cell] - it)).collect();
        let count = |all: &[(usize, Digits)]| all.iter().map(|it| it.1.len()).sum::<usize>();
        let narrows = match deduction.basis {
            Basis::Supposition { .. } => return String::new(),
            Basis::Fact(fact) => {
                deduction.digits.is_empty() && !matches!(self.facts.all[fact].kind, Kind::Different)
            }
            _ => false,
        };
        let tells_rest =
            narrows && count(&left) <= count(removals) && left.iter().all(|it| !it.1.is_empty());
        let mut alike: Vec<(Digits, Vec<usize>)> = Vec::new();
        for &(cell, digits) in if tells_rest { &left } else { removals } {
            match alike.iter_mut().find(|(others, _)| *others == digits) {
                Some((_, cells)) => cells.push(cell),
                None => alike.push((digits, vec![cell])),
            }
        }
        let phrase = |(digits, cells): &(Digits, Vec<usize>)| {
            let (digits, cells) = (self.symbols(*digits), and(self.cells(cells)));
            match tells_rest {
                true => format!("{cells} can only be {}", or(digits)),
                false => format!("{} from {cells}", and(digits)),
            }
        };
        let phrases = alike.iter().map(phrase).collect::<Vec<_>>().join("; ");
        format!(" So {}{phrases}.", if tells_rest { "" } else { "remove " })
    }

    /// "rows 1 and 2", or "row 1 and the diagonal from r1c1".
    fn groups(&self, numbers: &[usize]) -> String {
        let mut numbers = numbers.to_vec();
        numbers.sort_unstable();
        let names: Vec<_> = numbers.iter().map(|&number| self.group(number)).collect();
        for (one, several) in [("row ", "rows"), ("column ", "columns"), ("box ", "boxes")] {
            let rests: Option<Vec<_>> = names.iter().map(|it| it.strip_prefix(one)).collect();
            if let Some(rests) = rests.filter(|rests| rests.len() > 1) {
                return format!("{several} {}", and(rests));
            }
        }
        and(names)
    }

    fn group(&self, number: usize) -> String {
        let group = &self.position.sight.groups[number];
        let first = self.cell(group.cells[0]);
        let has_boxes = self.rulebook.shape().box_size().is_some();
        let index = match group.origin {
            GroupOrigin::Unit(unit) if unit.kind != UnitKind::Box || has_boxes => {
                return unit.to_string();
            }
            GroupOrigin::Unit(_) => return format!("the region at {first}"),
            GroupOrigin::Rule(index) => index,
        };
        match self.rulebook.rules()[index] {
            Rule::Diagonal { .. } => format!("the diagonal from {first}"),
            Rule::Windoku => format!("the window at {first}"),
            Rule::DisjointGroups => format!("the cells that lie in their boxes as {first} does"),
            Rule::Cage { .. } => format!("the cage at {first}"),
            Rule::Renban { .. } => format!("the renban line at {first}"),
            Rule::Distinct { .. } => format!("the extra region at {first}"),
            ref rule => format!("the {} at {first}", rule.definition().title.to_lowercase()),
        }
    }

    fn symbols(&self, digits: Digits) -> impl Iterator<Item = char> {
        digits.iter().map(|digit| self.alphabet.symbol(digit))
    }

    fn cell(&self, index: usize) -> String {
        self.rulebook.shape().cell(index).name()
    }

    fn cells(&self, indexes: &[usize]) -> impl Iterator<Item = String> {
        indexes.iter().map(|&index| self.cell(index))
    }
}

fn all_of(count: usize) -> &'static str {
    if count == 2 { "both" } else { "all of these" }
}
