//! Tests of the real binary, over HTTP and on the command line.

mod batch;
mod batch_faults;
mod boards;
mod cli;
mod connections;
mod datasets;
mod file_types;
mod generate;
mod helper;
mod hints;
mod manual;
mod observability;
mod page;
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
