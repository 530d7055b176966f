//! Remembers where each distinct puzzle of a file first stood.

use std::hash::{BuildHasher, Hash, RandomState};
use std::sync::LazyLock;

use hashbrown::HashTable;
use ninefold_core::unstable::Code;
use siphasher::sip128::{Hasher128, SipHasher13};

use crate::Fault;
use crate::memory::Reservation;

/// An entry, and its share of a table that is at its emptiest.
const BYTES_PER_ROW: usize = 32;
/// Tables grow one at a time, so growing neither doubles the memory nor holds a worker long.
const TABLES: usize = 256;
/// Memory is reserved for this many rows at once.
const RESERVED_ROWS: usize = 1 << 13;

/// Stands for a puzzle in a sixth of its room. It is a hash of 112 bits under a secret key, so
/// among a billion puzzles the chance that any two share one is below 10⁻¹⁶.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fingerprint([u8; 14]);

static HASHER: LazyLock<SipHasher13> = LazyLock::new(|| {
    let secret = RandomState::new();
    SipHasher13::new_with_keys(secret.hash_one(0), secret.hash_one(1))
});

impl Fingerprint {
    pub fn of(puzzle: &impl Hash) -> Self {
        let mut hasher = *HASHER;
        puzzle.hash(&mut hasher);
        let bytes = hasher.finish128().as_bytes();
        Self(std::array::from_fn(|at| bytes[at]))
    }

    fn table(self) -> usize {
        usize::from(self.0[13]) % TABLES
    }

    fn hash(self) -> u64 {
        u64::from_le_bytes(std::array::from_fn(|at| self.0[at]))
    }
}

struct Entry {
    puzzle: Fingerprint,
    /// The row's index, which 48 bits hold for any file.
    index: [u8; 6],
}

impl Entry {
    fn index(&self) -> u64 {
        let mut bytes = [0; 8];
        bytes[..6].copy_from_slice(&self.index);
        u64::from_le_bytes(bytes)
    }
}

/// The distinct puzzles of a file.
pub struct Seen {
    entries: Vec<Entry>,
    /// Places in `entries`. Tables are often half empty, so the entries themselves stay out.
    tables: Vec<HashTable<u32>>,
    max_rows: u32,
    memory: Reservation,
}

impl Seen {
    pub fn new(max_rows: u32, memory: Reservation) -> Self {
        Self { entries: Vec::new(), tables: vec![HashTable::new(); TABLES], max_rows, memory }
    }

    /// The index of the first row with this puzzle.
    pub fn find(&self, puzzle: Fingerprint) -> Option<u64> {
        let entry = |place: &u32| &self.entries[*place as usize];
        let table = &self.tables[puzzle.table()];
        table.find(puzzle.hash(), |place| entry(place).puzzle == puzzle).map(|it| entry(it).index())
    }

    /// The same, but if there is no such row, then row `index` becomes it.
    pub fn find_or_add(&mut self, puzzle: Fingerprint, index: u64) -> Result<Option<u64>, Fault> {
        if let Some(first) = self.find(puzzle) {
            return Ok(Some(first));
        }
        let place = self.entries.len();
        let too_many = |limit: &str| {
            let detail = format!(
                "row {index} follows {place} distinct puzzles, and {limit} leaves room to remember \
                 no more; raise it, at {BYTES_PER_ROW} bytes a puzzle"
            );
            Fault::new(Code::TooManyDistinctRows, detail)
        };
        if place >= self.max_rows as usize {
            return Err(too_many("max_distinct_rows"));
        }
        if place.is_multiple_of(RESERVED_ROWS) {
            self.memory.resize((place + RESERVED_ROWS) * BYTES_PER_ROW).map_err(|fault| {
                if fault.code == Code::NeedsTooMuchMemory { too_many("max_memory") } else { fault }
            })?;
        }
        let index = std::array::from_fn(|at| index.to_le_bytes()[at]);
        self.entries.push(Entry { puzzle, index });
        let hash_at = |place: &u32| self.entries[*place as usize].puzzle.hash();
        self.tables[puzzle.table()].insert_unique(puzzle.hash(), place as u32, hash_at);
        Ok(None)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::memory::{Budget, Need};

    fn seen(max_rows: u32, budget: &Budget) -> Seen {
        Seen::new(max_rows, budget.reserve(0, Need::Finish).unwrap())
    }

    fn puzzle(number: u64) -> Fingerprint {
        Fingerprint::of(&number.to_le_bytes())
    }

    #[test]
    fn agrees_with_a_map_and_holds_no_more_than_it_reserves() {
        let (budget, mut firsts) = (Budget::default(), HashMap::new());
        let mut seen = seen(u32::MAX, &budget);
        let mut random = rand::rngs::ChaCha8Rng::seed_from_u64(1);
        for index in (1 << 40)..(1 << 40) + 150_000 {
            let number = random.random_range(0..200_000);
            let first = *firsts.entry(number).or_insert(index);
            assert_eq!(
                seen.find_or_add(puzzle(number), index),
                Ok((first < index).then_some(first))
            );
            if index.is_multiple_of(1000) {
                let tables: usize = seen.tables.iter().map(HashTable::allocation_size).sum();
                assert!(tables + size_of_val(&seen.entries[..]) <= budget.used());
            }
        }
        assert_eq!(seen.find(puzzle(200_000)), None);
    }

    #[test]
    fn one_distinct_row_too_many_names_the_limit() {
        let small = Budget::new(RESERVED_ROWS * BYTES_PER_ROW);
        for (mut seen, rows, limit) in [
            (seen(3, &Budget::default()), 3, "max_distinct_rows"),
            (seen(u32::MAX, &small), RESERVED_ROWS as u64, "max_memory"),
        ] {
            (1..=rows).for_each(|row| assert_eq!(seen.find_or_add(puzzle(row), row), Ok(None)));
            assert_eq!(seen.find_or_add(puzzle(2), rows + 1), Ok(Some(2)));
            let fault = seen.find_or_add(puzzle(0), rows + 2).unwrap_err();
            assert!(fault.code == Code::TooManyDistinctRows && fault.detail.contains(limit));
        }
    }
}
