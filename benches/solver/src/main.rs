//! The benchmarks of the classic solver. Start them with `benches/run`, which also builds the peer
//! that they are compared with.

mod baseline;
mod chart;
mod climb;
mod compare;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "benches/run")]
enum Benchmark {
    /// Time solving, counting and generation beside the `sudoku` crate, or beside another build
    Solver(compare::Options),
    /// Draw the output of `solver --tsv`, from standard input, as SVG
    Chart,
    /// Search for the boards that take the solver longest
    Climb(climb::Options),
}

fn main() -> anyhow::Result<()> {
    match Benchmark::parse() {
        Benchmark::Solver(options) => compare::run(&options),
        Benchmark::Chart => chart::run(),
        Benchmark::Climb(options) => climb::run(&options),
    }
}
