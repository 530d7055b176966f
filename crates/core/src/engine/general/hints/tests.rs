//! Holds every step to all solutions, on seeded positions of many shapes and of every type of rule.

use std::cell::Cell as Counter;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::Attempt;
use crate::engine::general::solver::rule_for;
use crate::engine::general::{Order, Solver};
use crate::model::{
    Alphabet, Cell, CellDigit, Digits, Level, Named, Rule, RuleKind, Rulebook, Shape, Step,
    Technique, Variant, Wishes,
};
use crate::pace::{Cancelled, Pace, Unhurried};

const WORK_LIMIT: u64 = 2_000;

struct Sample {
    rulebook: Arc<Rulebook>,
    clues: Vec<u8>,
    /// All of them.
    solutions: Vec<Vec<u8>>,
}

impl Sample {
    /// Has a rule of this kind, and as few clues as leave `most` solutions at most.
    fn new(kind: RuleKind, seed: u64, most: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(1_000 * seed + kind as u64);
        let shape = match (kind, seed % 4) {
            (RuleKind::Entropic | RuleKind::Windoku, _) => Shape::new(9),
            (RuleKind::DisjointGroups | RuleKind::RegionSum, _) | (_, 0 | 1) => Shape::new(6),
            (_, 2) => Shape::with_boxes(6, 3, 2),
            _ => Shape::without_regions(6),
        };
        let shape = shape.unwrap();
        let rulebook =
            |rules: &[Rule]| Arc::new(Rulebook::new(shape.clone(), rules.into()).unwrap());
        let mut rules = Vec::from_iter(Rule::without_fields(kind));
        let mut solver = Solver::new(rulebook(&rules), 100 * WORK_LIMIT);
        let Some(grid) = solver.random_grid(ChaCha8Rng::from_rng(&mut random), &Unhurried).unwrap()
        else {
            return Self::new(kind, seed + 1, most);
        };
        let others = RuleKind::ALL.sample(&mut random, 2).copied().collect::<Vec<_>>();
        for kind in std::iter::repeat_n(kind, random.random_range(3..8)).chain(others) {
            let rule = rule_for(kind, &shape, &grid, &mut random);
            let holds = |rule: &Rule| {
                Rule::without_fields(rule.kind()).is_none()
                    && rulebook(std::slice::from_ref(rule)).is_solution(&grid)
            };
            rules.extend(rule.filter(holds));
        }
        if rules.iter().all(|rule| rule.kind() != kind) {
            return Self::new(kind, seed + 1, most);
        }
        Self::dug(rulebook(&rules), grid, most, &mut random)
    }

    fn dug(rulebook: Arc<Rulebook>, grid: Vec<u8>, most: u64, random: &mut ChaCha8Rng) -> Self {
        let (mut solver, mut clues) = (Solver::new(rulebook.clone(), WORK_LIMIT), grid.clone());
        let (mut cells, mut solutions) = (Vec::from_iter(0..clues.len()), vec![grid.clone()]);
        cells.shuffle(random);
        for cell in cells {
            clues[cell] = 0;
            match solver.list(&clues, None, most + 1, &Unhurried).unwrap().exact {
                true => solutions = solver.solutions().map(Vec::from).collect(),
                false => clues[cell] = grid[cell],
            }
        }
        Self { rulebook, clues, solutions }
    }

    /// A killer that has lost a few cages, so that it may have several solutions.
    fn killer(seed: u64) -> Self {
        let (variant, level) = (Some(Variant::Killer), Some(Level::Hard));
        let order = Order::new(Wishes { seed, size: 6, variant, level, ..Wishes::default() });
        let made = order.unwrap().puzzle(0, &Unhurried).unwrap().unwrap();
        let (shape, rules) = (made.puzzle.rulebook().shape(), made.puzzle.rulebook().rules());
        let rulebook = Rulebook::new(shape.clone(), rules[seed as usize % 3..].into()).unwrap();
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        Self::dug(Arc::new(rulebook), made.solution.digits().into(), 6, random)
    }

    fn attempt(&self) -> Attempt<'_> {
        Attempt { rulebook: &self.rulebook, digits: &self.clues, marks: None, solution: None }
    }

    /// Plays the steps on `digits`, and fails if one goes against a solution or does nothing.
    fn replay(&self, steps: &[Step], digits: &mut [u8]) {
        let index = |it: &CellDigit| self.rulebook.shape().index(Cell { row: it.row, col: it.col });
        let holders = |it: &CellDigit| {
            self.solutions.iter().filter(|grid| grid[index(it)] == it.digit).count()
        };
        for step in steps {
            assert!(step.placements.is_empty() != step.eliminations.is_empty(), "{step:?}");
            assert!(!step.cells.is_empty() && step.explanation.ends_with('.'), "{step:?}");
            assert!(step.eliminations.iter().all(|it| holders(it) == 0), "{step:?}");
            for placed in &step.placements {
                assert_eq!(
                    (digits[index(placed)], holders(placed)),
                    (0, self.solutions.len()),
                    "{step:?}"
                );
                digits[index(placed)] = placed.digit;
            }
            assert_eq!(step.moves.is_empty(), step.technique != Technique::Supposition);
            if let [first, .., last] = &step.moves[..] {
                assert_eq!(first.placements, step.eliminations);
                assert!(last.placements.is_empty() && last.eliminations.is_empty(), "{step:?}");
                assert!(last.explanation.contains("But ") && !last.cells.is_empty(), "{step:?}");
            }
        }
    }

    /// Gives the techniques that it met.
    fn check(&self) -> impl Iterator<Item = Technique> + use<> {
        let path = self.attempt().path(Some(&Alphabet::FROM_ONE), &Unhurried).unwrap();
        let mut digits = self.clues.clone();
        self.replay(&path.steps, &mut digits);
        let level = (!digits.contains(&0)).then_some(path.rating.level);
        for ceiling in [Level::Medium, Level::Diabolical] {
            let reach = self.attempt().reach(ceiling, u64::MAX, &Unhurried).unwrap();
            assert_eq!(reach.level, level.filter(|&level| level <= ceiling));
        }
        let hint = self.attempt().hint(&Alphabet::FROM_ONE, &Unhurried).unwrap();
        self.replay(&hint.steps, &mut self.clues.clone());
        let has_digit = hint.steps.last().is_some_and(|step| !step.placements.is_empty());
        assert_eq!(has_digit, digits != self.clues);
        path.techniques.into_keys()
    }
}

fn check_every_type_of_rule(seeds: Range<u64>) -> BTreeSet<Technique> {
    let mut techniques = BTreeSet::new();
    for seed in seeds {
        for (at, &kind) in (0..).zip(RuleKind::ALL) {
            techniques.extend(Sample::new(kind, seed + at, [1, 4][seed as usize % 2]).check());
        }
        techniques.extend(Sample::killer(seed).check());
    }
    techniques
}

#[test]
fn every_step_holds_in_all_solutions() {
    use Technique::*;

    let techniques = check_every_type_of_rule(0..3);
    for technique in
        [Rule, DigitSets, LockedDigit, LeftoverCell, LeftoverCells, Pointing, Supposition]
    {
        assert!(techniques.contains(&technique), "{technique} was never tried");
    }
}

#[test]
#[ignore = "slow without optimisation"]
fn even_the_rare_steps_hold_in_all_solutions() {
    use Technique::*;

    let techniques = check_every_type_of_rule(3..200);
    for technique in [ForcedDigit, ConfinedDigit, XWing, Swordfish, TurbotFish, XyWing, XyzWing] {
        assert!(techniques.contains(&technique), "{technique} was never tried");
    }
}

#[test]
fn following_hints_solves_the_puzzle_and_never_repeats_an_elimination() {
    for (seed, &kind) in (0..).zip(RuleKind::ALL).step_by(3) {
        let sample = Sample::new(kind, seed, 1);
        let (mut digits, solution) = (sample.clues.clone(), &sample.solutions[0]);
        let (mut marks, mut removed): (Option<Vec<Digits>>, _) = (None, Vec::new());
        while digits != *solution {
            let (before, solution) = (digits.clone(), Some(&solution[..]));
            let attempt =
                Attempt { digits: &before, marks: marks.as_deref(), solution, ..sample.attempt() };
            let hint = attempt.hint(&Alphabet::FROM_ONE, &Unhurried).unwrap();
            assert_eq!(hint.steps.last().unwrap().placements.len(), 1);
            sample.replay(&hint.steps, &mut digits);
            for elimination in hint.steps.iter().flat_map(|step| &step.eliminations) {
                assert!(!removed.contains(elimination), "{kind}");
                removed.push(*elimination);
            }
            marks = Some(hint.marks);
        }
    }
}

/// Each cage is a total, with its cells' places in reading order.
fn killer_of_four(cages: &[(u32, &[usize])]) -> Rulebook {
    let shape = Shape::new(4).unwrap();
    let cage = |&(total, cells): &(u32, &[usize])| Rule::Cage {
        cells: cells.iter().map(|&cell| shape.cell(cell)).collect(),
        value: Some(total),
    };
    Rulebook::new(shape.clone(), cages.iter().map(cage).collect()).unwrap()
}

fn first_hint(rulebook: &Rulebook, alphabet: &Alphabet) -> Vec<String> {
    let attempt = Attempt { rulebook, digits: &[0; 16], marks: None, solution: None };
    let steps = attempt.hint(alphabet, &Unhurried).unwrap().steps;
    steps.into_iter().map(|step| format!("{}: {}", step.technique, step.explanation)).collect()
}

#[test]
fn a_total_is_told_in_numbers_and_its_digit_in_the_puzzles_symbols() {
    assert_eq!(
        first_hint(&killer_of_four(&[(7, &[0, 1, 2])]), &Alphabet::new("WXYZ").unwrap()),
        [
            "leftover_cell: Row 1 adds up to 10, and the cage at r1c1 to 7. That leaves 3 for r1c4. So r1c4 is Y."
        ]
    );
    assert_eq!(
        first_hint(&killer_of_four(&[(5, &[0, 1]), (7, &[2, 3, 7])]), &Alphabet::FROM_ONE),
        [
            "leftover_cell: Row 1 adds up to 10, and the cages at r1c1 and r1c3 to 12. That is 2 over, \
          which must be outside, in r2c4. So r2c4 is 2."
        ]
    );
}

#[test]
fn a_draft_gets_its_eliminations_and_no_more() {
    let steps = first_hint(&killer_of_four(&[(3, &[0, 1])]), &Alphabet::FROM_ONE);
    assert_eq!(
        steps[0],
        "digit_sets: The cage of two cells at r1c1 adds up to 3. Only 1+2 fits the marks. So r1c1 \
         and r1c2 can only be 1 or 2."
    );
    assert!(steps[1].ends_with("So remove 1 and 2 from r1c3, r1c4, r2c1 and r2c2."), "{steps:?}");
    assert!(first_hint(&killer_of_four(&[]), &Alphabet::FROM_ONE).is_empty());
}

#[test]
fn the_work_can_be_cancelled_at_any_pause() {
    struct Until(Counter<u32>);

    impl Pace for Until {
        fn pause(&self) -> Result<(), Cancelled> {
            self.0.get().checked_sub(1).map(|left| self.0.set(left)).ok_or(Cancelled)
        }
    }

    let rulebook = Rulebook::new(Shape::new(9).unwrap(), vec![Rule::NonConsecutive]).unwrap();
    let attempt = Attempt { rulebook: &rulebook, digits: &[0; 81], marks: None, solution: None };
    for pauses in 0..8 {
        assert!(attempt.path(None, &Until(pauses.into())).is_err(), "{pauses}");
    }
}

#[cfg(feature = "serde")]
#[test]
#[ignore = "reads ../shared"]
fn published_puzzles_are_explained() {
    use crate::read::{GivenRef, Terms};

    // How many puzzles there are, how many need a supposition, and how many the solution.
    let tally = |file: &str| {
        let path = format!("{}/../../../shared/variants/{file}", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let mut counts = [0; 3];
        for line in text.lines() {
            let mut record: serde_json::Map<_, _> = serde_json::from_str(line).unwrap();
            record
                .retain(|name, _| ["size", "box", "regions", "rules", "board"].contains(&&**name));
            let puzzle = Terms::new().read_source(Some(GivenRef::Json(&record.into()))).unwrap();
            let (rulebook, clues) = (puzzle.rulebook().clone(), puzzle.digits().to_vec());
            let mut solver = Solver::new(rulebook.clone(), u64::MAX);
            solver.solve(&clues, None, &Unhurried).unwrap();
            let solutions: Vec<_> = solver.solutions().map(Vec::from).collect();
            let path = puzzle.view().walkthrough(&solutions[0], true, &Unhurried).unwrap();
            Sample { rulebook, clues: clues.clone(), solutions }
                .replay(&path.steps, &mut clues.clone());
            counts[0] += 1;
            counts[1] += usize::from(path.techniques.contains_key(&Technique::Supposition));
            counts[2] += usize::from(path.rating.lower_bound);
        }
        counts
    };
    let (killers, links) = (tally("killers_newspaper.jsonl"), tally("fpuzzles.jsonl"));
    assert!(matches!(killers, [400, ..=40, 0]), "{killers:?}");
    assert!(matches!(links, [40, _, ..=6]), "{links:?}");
}
