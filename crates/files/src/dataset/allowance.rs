//! Holds one stored file to its limits on memory and on unpacked bytes.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use super::host::Host;
use super::scratch::Scratch;
use super::trouble::{Result, too_large};
use crate::decode::{DecodeOptions, faults};
use crate::memory::{Need, Reservation};

/// Whatever the process's budget. A million pairs of boards in single pages take two thirds of it.
const MAX_MEMORY: usize = 256 << 20;
/// A row that takes no room in the file, as a repeated one does, counts as its board's text.
const BYTES_FOR_ROW: u64 = 81;

/// Its clones share one account.
#[derive(Clone)]
pub struct Allowance(Arc<Account>);

struct Account {
    host: Arc<dyn Host>,
    memory: Mutex<Memory>,
    unpacked: AtomicU64,
    max_unpacked: u64,
}

struct Memory {
    used: usize,
    /// The most that was used or expected. It is kept, since the next page will need it again.
    peak: usize,
    reservation: Reservation,
}

/// Memory that counts as used until this is dropped.
pub struct Charge {
    allowance: Allowance,
    bytes: usize,
}

impl Allowance {
    pub fn new(options: &DecodeOptions) -> Result<Self> {
        let reservation = options.memory.reserve(0, Need::Start)?;
        Ok(Self(Arc::new(Account {
            host: Arc::clone(&options.host),
            memory: Mutex::new(Memory { used: 0, peak: 0, reservation }),
            unpacked: AtomicU64::new(0),
            max_unpacked: options.max_unpacked_bytes,
        })))
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        crate::lock(&self.0.memory)
    }

    /// Call it before the memory is allocated.
    pub fn charge(&self, bytes: impl TryInto<usize>) -> Result<Charge> {
        let bytes = bytes.try_into().unwrap_or(usize::MAX);
        let mut memory = self.memory();
        let used = memory.used.saturating_add(bytes);
        if used > MAX_MEMORY {
            return Err(too_large(format_args!(
                "reading this file takes over {} MiB of memory at once; \
                 write it in smaller pages or batches",
                MAX_MEMORY >> 20
            )));
        }
        if used > memory.peak {
            memory.reservation.resize(used)?;
            memory.peak = used;
        }
        memory.used = used;
        Ok(Charge { allowance: self.clone(), bytes })
    }

    /// Reserves what later rows will need, so that a busy process refuses before the first.
    pub fn expect(&self, bytes: usize) -> Result<()> {
        self.charge(bytes.min(MAX_MEMORY / 2)).map(drop)
    }

    pub fn mark_started(&self) {
        self.memory().reservation.mark_started();
    }

    /// Refuses a file that says it is larger than the limit.
    pub fn check_claim(&self, bytes: u64) -> Result<()> {
        let limit = self.0.max_unpacked;
        if bytes > limit { Err(faults::unpacked_too_large(limit).into()) } else { Ok(()) }
    }

    pub fn check_rows(&self, rows: u64) -> Result<()> {
        self.check_claim(rows.saturating_mul(BYTES_FOR_ROW))
    }

    /// Counts bytes that are about to be unpacked.
    pub fn unpack(&self, bytes: u64) -> Result<()> {
        self.check_claim(bytes)?;
        self.check_claim(self.0.unpacked.fetch_add(bytes, Relaxed).saturating_add(bytes))
    }

    pub fn unpacked(&self) -> u64 {
        self.0.unpacked.load(Relaxed)
    }

    /// The file is read again from its start.
    pub fn forget_unpacked(&self) {
        self.0.unpacked.store(0, Relaxed);
    }

    pub fn scratch(&self) -> Scratch {
        Scratch::new(&self.0.host)
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.allowance.memory().used -= self.bytes;
    }
}
