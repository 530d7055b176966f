//! How large the memory budget is.

use ninefold_files::batch::BATCH_BYTES;
use ninefold_files::memory::Budget;

use crate::config::Settings;
use crate::heap::resident_bytes;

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
        let (resident, outside) = (resident_bytes(), spool_bytes.saturating_add(PROGRAM_BYTES));
        let measure = move || resident().unwrap_or(0).saturating_sub(outside);
        Self { spools, budget: Budget::measured(limit, measure) }
    }
}

#[test]
fn an_automatic_budget_admits_every_batch_beside_all_the_further_chunks() {
    use ninefold_files::batch::CHUNK_BYTES;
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
