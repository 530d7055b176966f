//! Parquet, Arrow and NumPy files beside CSV. `file_types.py` has pandas write them, and times them.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::sets;

#[derive(clap::Args)]
pub struct Options {
    /// The directory that holds the puzzle sets
    #[arg(default_value = sets::DEFAULT_DIRECTORY, hide_default_value = true)]
    directory: PathBuf,
    /// Turns that each side gets at each task
    #[arg(long, default_value_t = 9, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
}

pub fn run(options: &Options) -> Result<()> {
    let status = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/python-tool"))
        .args(["python", concat!(env!("CARGO_MANIFEST_DIR"), "/file_types.py")])
        .arg(std::env::current_exe()?.with_file_name("ninefold"))
        .arg(options.directory.join("challenge_50k.csv"))
        .arg(options.rounds.to_string())
        .status()?;
    ensure!(status.success(), "file_types.py failed");
    Ok(())
}
