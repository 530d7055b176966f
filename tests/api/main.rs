//! Tests of the real binary, over HTTP and on the command line.

mod batch;
mod batch_faults;
mod boards;
mod cli;
mod connections;
#[cfg(feature = "parquet")]
mod damaged_files;
mod datasets;
#[cfg(feature = "parquet")]
mod file_types;
mod generate;
mod helper;
mod hints;
mod links;
#[path = "../../crates/files/src/read/tests/binary/makers.rs"]
#[expect(dead_code, reason = "the readers' own tests use the rest")]
mod makers;
mod manual;
mod observability;
mod page;
#[cfg(target_os = "linux")]
mod parser_process;
mod render;
mod repair;
mod replies;
mod setters;
mod shared_files;
mod shutdown;
mod solve;
mod traces;
mod unknown_rules;
mod validate;
mod variant_files;
mod variants;
