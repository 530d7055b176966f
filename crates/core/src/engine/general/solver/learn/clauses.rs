//! The learnt clauses. Each is watched by two of its literals, and looked at only when one of
//! those turns false.

use super::trail::{Literal, Reason, Trail};
use crate::engine::general::solver::meter::{Meter, Stop};

/// Words of clauses, 4 MB, past which half are forgotten however few they are. If those that
/// cannot be forgotten nearly fill it, the search ends.
const MAX_WORDS: usize = 1 << 21;

/// Clauses at which half are first forgotten, and how many more are allowed each time after.
const FIRST_ROOM: usize = 2_000;
const MORE_ROOM: usize = 100;

/// A clause that has not been used ranks with one of so many times its levels.
const UNUSED_PENALTY: u32 = 3;

/// A clause is these words, and then its literals.
const LENGTH: usize = 0;
/// On how many decisions its literals depended. Clauses with few are the useful ones.
const LEVELS: usize = 1;
/// Whether it has had a part in a failure since clauses were last forgotten.
const USED: usize = 2;
const HEADER: usize = 3;

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of its literals. While that is true, the clause need not be read.
    blocker: Literal,
}

pub struct Clauses {
    words: Vec<Literal>,
    watches: Vec<Vec<Watch>>,
    count: usize,
    /// The count at which half are next forgotten.
    room: usize,
}

impl Clauses {
    /// The `levels` of a clause that rules out a solution, and so must stay.
    pub const PERMANENT: u16 = 0;

    pub fn new(variable_count: usize) -> Self {
        let watches = vec![Vec::new(); 2 * variable_count];
        Self { words: Vec::new(), watches, count: 0, room: FIRST_ROOM }
    }

    #[inline(always)]
    pub fn literals(&self, clause: u32) -> &[Literal] {
        let clause = &self.words[clause as usize..];
        &clause[HEADER..][..clause[LENGTH].index()]
    }

    pub fn note_use(&mut self, clause: u32) {
        self.words[clause as usize + USED].0 = 1;
    }

    /// The first two literals are watched.
    pub fn add(&mut self, literals: &[Literal], levels: u16) -> u32 {
        let clause = self.words.len() as u32;
        self.words.extend([literals.len() as u16, levels, 0].map(Literal));
        self.words.extend_from_slice(literals);
        self.watches[literals[0].index()].push(Watch { clause, blocker: literals[1] });
        self.watches[literals[1].index()].push(Watch { clause, blocker: literals[0] });
        self.count += 1;
        clause
    }

    /// Draws the consequences of a literal's being false, and gives a clause that is broken.
    #[inline(always)]
    pub fn visit(
        &mut self,
        falsified: Literal,
        trail: &mut Trail,
        ticks: &mut usize,
    ) -> Option<u32> {
        if self.watches[falsified.index()].is_empty() {
            return None;
        }
        let mut watches = std::mem::take(&mut self.watches[falsified.index()]);
        let mut broken = None;
        *ticks += 10 + 3 * watches.len();
        watches.retain_mut(|watch| {
            if trail.is_true(watch.blocker) || broken.is_some() {
                return true;
            }
            let clause = &mut self.words[watch.clause as usize..];
            let len = clause[LENGTH].index();
            let literals = &mut clause[HEADER..][..len];
            let other = Literal(literals[0].0 ^ literals[1].0 ^ falsified.0);
            watch.blocker = other;
            *ticks += 15;
            if trail.is_true(other) {
                return true;
            }
            let found = (2..len).find(|&at| !trail.is_true(!literals[at]));
            *ticks += 10 + found.unwrap_or(len);
            match found {
                Some(at) if trail.is_true(literals[at]) => watch.blocker = literals[at],
                Some(at) => {
                    (literals[0], literals[1], literals[at]) = (other, literals[at], falsified);
                    self.watches[literals[1].index()].push(*watch);
                    return false;
                }
                None if trail.is_true(!other) => broken = Some(watch.clause),
                None => trail.assign(other, Reason::Clause(watch.clause)),
            }
            true
        });
        self.watches[falsified.index()] = watches;
        broken
    }

    pub fn are_many(&self) -> bool {
        self.count >= self.room || self.words.len() >= MAX_WORDS
    }

    /// Keeps the better half. Nothing may be decided, and all consequences must have been drawn.
    pub fn forget(&mut self, trail: &Trail, meter: &mut Meter) -> Result<(), Stop> {
        let words = std::mem::take(&mut self.words);
        let (mut clauses, mut rest) = (Vec::new(), &words[..]);
        while !rest.is_empty() {
            let clause;
            (clause, rest) = rest.split_at(HEADER + rest[LENGTH].index());
            clauses.push(clause);
        }

        clauses.reverse();
        clauses.sort_by_key(|clause| {
            u32::from(clause[LEVELS].0) * if clause[USED].0 == 1 { 1 } else { UNUSED_PENALTY }
        });
        self.watches.iter_mut().for_each(Vec::clear);
        meter.spend(50 * clauses.len() + self.watches.len())?;
        (self.count, self.room) = (0, self.room + MORE_ROOM);
        let mut literals = Vec::new();
        for clause in &clauses {
            let is_full = self.count >= self.room / 2 || self.words.len() >= MAX_WORDS / 2;
            if is_full && clause[LEVELS].0 != Self::PERMANENT {
                break;
            }
            meter.spend(30 + 3 * clause.len())?;
            if !clause[HEADER..].iter().any(|&literal| trail.is_true(literal)) {
                literals.clear();
                literals
                    .extend(clause[HEADER..].iter().filter(|&&literal| !trail.is_true(!literal)));
                self.add(&literals, clause[LEVELS].0);
            }
        }
        self.room = self.room.max(2 * self.count);
        if self.words.len() < MAX_WORDS * 3 / 4 { Ok(()) } else { Err(Stop::OutOfWork) }
    }
}
