//! What the settings make of the solver and of batches.

use std::ffi::OsString;
use std::path::Path;

use ninefold_core::Solver;
use ninefold_files::Limits;
use ninefold_files::batch::BatchSetup;

use super::{SettingError, Settings};

impl Settings {
    pub fn solver(&self) -> Result<Solver, SettingError> {
        let solver = Solver::new().work_limit(self.work_limit).with_backend(&self.simd);
        solver.map_err(|why| SettingError::new("simd", why))
    }

    /// With no limit on memory, as for a command that reads its user's own file.
    pub fn batch_setup(&self) -> Result<BatchSetup, SettingError> {
        let limits = Limits {
            max_record_bytes: usize::try_from(self.max_record_size).unwrap_or(usize::MAX),
            max_reply_bytes: usize::try_from(self.max_reply_size).unwrap_or(usize::MAX),
            max_unpacked_bytes: self.max_unpacked_size,
            max_distinct_rows: self.max_distinct_rows,
        };
        let (solver, parser_command) = (self.solver()?, parser_command());
        Ok(BatchSetup { solver, limits, parser_command, ..BatchSetup::default() })
    }
}

/// This program, with its hidden command for parsing one file.
fn parser_command() -> Vec<OsString> {
    // That link still leads to the running program after an upgrade has replaced its file.
    let link = Path::new("/proc/self/exe");
    let program =
        if link.exists() { link.into() } else { std::env::current_exe().unwrap_or_default() };
    vec![program.into(), "parse-file".into()]
}

#[test]
fn the_default_settings_are_the_libraries_own() {
    let settings = Settings::load(None, [], []).unwrap();
    assert_eq!(settings.work_limit, Solver::DEFAULT_WORK_LIMIT);
    assert_eq!(settings.batch_setup().unwrap().limits, Limits::default());
}
