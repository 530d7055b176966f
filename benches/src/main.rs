//! The benchmarks. Start them with `benches/run`, which also builds the peer.

mod canonical;
mod file_types;
mod killers;
mod layouts;
mod players;
mod python;
mod service;
mod variants;

use clap::Parser;
use ninefold_bench_solver::{method, peer, sets};

#[derive(Parser)]
#[command(bin_name = "benches/run", after_help = "Also: solver, chart and climb, each with --help")]
enum Benchmark {
    /// Time the command line and the server beside the solver alone and a bare axum server
    Service(service::Options),
    #[command(hide = true)]
    BareServer,
    /// Time canonical forms beside the `sudoku` crate's
    Canonical(canonical::Options),
    /// Time Parquet, Arrow and NumPy files beside CSV
    FileTypes(file_types::Options),
    /// Time JSON, 81 columns and nine-line boards beside CSV, on one thread and two
    Layouts(layouts::Options),
    /// Time other sizes and variants beside OR-Tools' CP-SAT
    Variants(variants::Options),
    /// Time ratings, hints, repairs, and generation beside qqwing
    Players(players::Options),
    /// Time hints, ratings and new puzzles for killers, and count the published puzzles explained
    Killers(killers::Options),
    /// Time the Python package beside the solver alone and py-sudoku
    Python(python::Options),
}

fn main() -> anyhow::Result<()> {
    match Benchmark::parse() {
        Benchmark::Service(options) => service::run(&options),
        Benchmark::BareServer => service::bare::serve(),
        Benchmark::Canonical(options) => canonical::run(&options),
        Benchmark::FileTypes(options) => file_types::run(&options),
        Benchmark::Layouts(options) => layouts::run(&options),
        Benchmark::Variants(options) => variants::run(&options),
        Benchmark::Players(options) => players::run(&options),
        Benchmark::Killers(options) => killers::run(&options),
        Benchmark::Python(options) => python::run(&options),
    }
}
