//! What batches are charged to the memory budget, and how large the budget is.

use ninefold_files::memory::Budget;

use crate::config::Settings;
use crate::heap::Resident;

/// What every batch is sure of: its connection's and spool's buffers, a plain decoder, one chunk,
/// and the three pieces of its answer that may be on their way out.
pub const BATCH_BYTES: usize = 4 << 20;
/// The part of that which is the decoder's. A decoder that holds more is charged the rest.
pub const DECODER_BYTES: usize = 512 << 10;
/// A further chunk, with its answers and their text.
pub const CHUNK_BYTES: usize = 3 << 19;
/// A chunk with more text, as a model's long reply gives it, is charged for that and goes alone.
pub const LONG_TEXT_BYTES: usize = CHUNK_BYTES / 2;
/// A chunk has a reply twice, as a field and to grade. With the grader's copies and the pieces of
/// the answer, it takes this many times its text.
pub const COPIES_OF_LONG_TEXT: usize = 4;

/// With the rest of the process, this fits in 512 MB.
const LEAST_AUTOMATIC: u64 = 384 << 20;
/// What an automatic budget has for large decoders and further chunks when all else is in use.
const AUTOMATIC_MARGIN: u64 = 96 << 20;

/// What an idle server holds, with its spare buffers. It comes on top of `max_memory`.
const PROGRAM_BYTES: usize = 16 << 20;

/// `max_memory`, divided.
pub struct MemoryShares {
    pub spools: u64,
    pub budget: Budget,
}

impl MemoryShares {
    pub fn of(settings: &Settings) -> Self {
        let spools = settings.max_spool_memory;
        let (total, spools) = match settings.max_memory {
            Some(total) => (total, spools.min(total / 4)),
            None => {
                let all_batches = settings.max_batches as u64 * BATCH_BYTES as u64;
                let total = spools.saturating_add(all_batches + AUTOMATIC_MARGIN);
                (total.max(LEAST_AUTOMATIC), spools)
            }
        };
        let [limit, spool_bytes] =
            [total - spools, spools].map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX));
        let (resident, outside) = (Resident::new(), spool_bytes.saturating_add(PROGRAM_BYTES));
        let measure = move || resident.bytes().unwrap_or(0).saturating_sub(outside);
        Self { spools, budget: Budget::measured(limit, measure) }
    }
}

#[test]
fn an_automatic_budget_admits_every_batch_beside_all_the_further_chunks() {
    use ninefold_files::memory::Need;

    for batches in [1, 64] {
        let settings = Settings::load(None, [], [("max_batches", batches.to_string())]).unwrap();
        let budget = MemoryShares::of(&settings).budget;
        let chunks: Vec<_> =
            std::iter::from_fn(|| budget.try_reserve(CHUNK_BYTES, Need::Speed)).collect();
        assert_eq!(chunks.len(), 39);
        assert!(budget.reserve(batches * BATCH_BYTES, Need::Start).is_ok());
    }
}
