//! The room that all spools share.

use std::path::PathBuf;

use bytesize::ByteSize;
use ninefold_core::unstable::Code;
use ninefold_files::Fault;
use ninefold_files::memory::Budget;

use crate::config::Settings;

pub struct SpoolBudget {
    pub(super) directory: PathBuf,
    pub total: Budget,
    /// What of that may stay in memory instead of going to the disk.
    pub(super) memory: Budget,
}

impl SpoolBudget {
    pub fn new(settings: &Settings, memory: u64) -> Self {
        let [total, memory] = [settings.max_spool_size, memory].map(|it| Budget::new(it as usize));
        Self { directory: settings.spool_dir.clone(), total, memory }
    }

    /// Refuses early what can't fit now. Nothing is set aside, or a client that declared a
    /// length and sent nothing could shut the others out.
    pub(super) fn check_room(&self, bytes: u64) -> Result<(), Fault> {
        let has_room = bytes <= (self.total.limit() - self.total.used()) as u64;
        if has_room { Ok(()) } else { Err(self.refusal(bytes)) }
    }

    /// For an upload of this `size`.
    pub(super) fn refusal(&self, size: u64) -> Fault {
        let limit = ByteSize(self.total.limit() as u64);
        if size > limit.as_u64() {
            let detail =
                format!("the upload is over the {limit} of the whole spool (max_spool_size)");
            return Fault::new(Code::BodyTooLarge, detail);
        }
        let detail =
            format!("there is no room for this upload in the {limit} of spool (max_spool_size)");
        Fault::new(Code::SpoolFull, detail)
    }
}
