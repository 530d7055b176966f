//! The room that all spools share.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytesize::ByteSize;
use ninefold_core::unstable::Code;
use ninefold_files::{Fault, FaultKind};

use crate::config::Settings;

pub struct SpoolBudget {
    pub(super) directory: PathBuf,
    total: Quota,
    memory: Quota,
}

struct Quota {
    used: AtomicU64,
    limit: u64,
}

impl Quota {
    fn take(&self, bytes: u64) -> bool {
        let grown = |used: u64| used.checked_add(bytes).filter(|&sum| sum <= self.limit);
        self.used.fetch_update(Relaxed, Relaxed, grown).is_ok()
    }

    fn give_back(&self, bytes: u64) {
        self.used.fetch_sub(bytes, Relaxed);
    }
}

impl SpoolBudget {
    pub fn new(settings: &Settings, memory: u64) -> Self {
        let quota = |limit| Quota { used: AtomicU64::new(0), limit };
        Self {
            directory: settings.spool_dir.clone(),
            total: quota(settings.max_spool_size),
            memory: quota(memory),
        }
    }

    pub fn used(&self) -> u64 {
        self.total.used.load(Relaxed)
    }

    /// Refuses early what can't fit now. Nothing is set aside, or a client that declared a
    /// length and sent nothing could shut the others out.
    pub(super) fn check_room(&self, bytes: u64) -> Result<(), Fault> {
        if self.used().saturating_add(bytes) > self.total.limit {
            Err(self.refusal(bytes))
        } else {
            Ok(())
        }
    }

    /// Takes room for `bytes` more of an upload that is `size` with them.
    pub(super) fn take(&self, bytes: u64, size: u64) -> Result<(), Fault> {
        if self.total.take(bytes) { Ok(()) } else { Err(self.refusal(size)) }
    }

    /// Whether a piece that costs `bytes` may stay in memory instead of going to the disk.
    pub(super) fn take_memory(&self, bytes: u64) -> bool {
        self.memory.take(bytes)
    }

    pub(super) fn give_back(&self, bytes: u64, memory: u64) {
        self.total.give_back(bytes);
        self.memory.give_back(memory);
    }

    fn refusal(&self, size: u64) -> Fault {
        let limit = ByteSize(self.total.limit);
        if size > self.total.limit {
            let detail =
                format!("the upload is over the {limit} of the whole spool (max_spool_size)");
            return Fault::new(FaultKind::TooLarge, Code::BodyTooLarge, detail);
        }
        let detail =
            format!("there is no room for this upload in the {limit} of spool (max_spool_size)");
        Fault::new(FaultKind::Unavailable, Code::SpoolFull, detail)
    }
}
