//! The benchmarks. Start them with `benches/run`, which also builds the peer.

mod canonical;
mod chart;
mod climb;
mod file_types;
mod peer;
mod players;
mod python;
mod service;
mod sets;
mod solver;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "benches/run")]
enum Benchmark {
    /// Time one thread of each back end beside the `sudoku` crate
    Solver(solver::Options),
    /// Time the command line and the server beside the solver alone and a bare axum server
    Service(service::Options),
    #[command(hide = true)]
    BareServer,
    /// Draw the output of `solver --tsv`, from standard input, as SVG
    Chart,
    /// Time canonical forms beside the `sudoku` crate's
    Canonical(canonical::Options),
    /// Time Parquet, Arrow and NumPy files beside CSV
    FileTypes(file_types::Options),
    /// Search for the boards that take the solver longest
    Climb(climb::Options),
    /// Time ratings, hints, repairs, and generation beside qqwing
    Players(players::Options),
    /// Time the Python package beside the solver alone and py-sudoku
    Python(python::Options),
}

fn main() -> anyhow::Result<()> {
    match Benchmark::parse() {
        Benchmark::Solver(options) => solver::run(&options),
        Benchmark::Service(options) => service::run(&options),
        Benchmark::BareServer => service::bare::serve(),
        Benchmark::Chart => chart::run(),
        Benchmark::Canonical(options) => canonical::run(&options),
        Benchmark::FileTypes(options) => file_types::run(&options),
        Benchmark::Climb(options) => climb::run(&options),
        Benchmark::Players(options) => players::run(&options),
        Benchmark::Python(options) => python::run(&options),
    }
}
