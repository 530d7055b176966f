//! Hints, ratings and new puzzles beyond classic 9×9: CPU time on one thread.

use std::hint::black_box;
use std::path::PathBuf;

use anyhow::Result;
use cpu_time::ThreadTime;
use ninefold_core::{GenerateRequest, Level, Technique, Variant, generate, hint, rate};

use crate::sets;
use crate::variants::read_set;

const NEW_PUZZLES: u64 = 100;

#[derive(clap::Args)]
pub struct Options {
    /// The directory that holds the classic sets, with `variants` beside it
    #[arg(default_value = sets::DEFAULT_DIRECTORY, hide_default_value = true)]
    directory: PathBuf,
}

pub fn run(options: &Options) -> Result<()> {
    println!("{:<36}{:>12}{:>12}", "task", "median_ms", "slowest_ms");
    for file in ["killers_newspaper.jsonl", "fpuzzles.jsonl"] {
        let cases = read_set(&options.directory.join("../variants").join(file))?;
        let puzzles = || cases.iter().map(|case| &case.puzzle);
        time_each(&format!("hint: {file}"), puzzles(), hint);
        let rated = time_each(&format!("rate: {file}"), puzzles(), rate);
        let needing = |technique| {
            rated
                .iter()
                .flat_map(|it| &it.techniques)
                .filter(|it| it.contains_key(&technique))
                .count()
        };
        let [supposed, read] = [Technique::Supposition, Technique::TrialAndError].map(needing);
        println!("  of {}, {supposed} need a supposition and {read} the solution", rated.len());
    }
    for level in Level::ALL {
        let order = GenerateRequest::new().variant(Variant::Killer).level(level);
        let make = |seed| generate(&order.clone().seed(seed));
        let made = time_each(&format!("generate: one {level} killer"), 0..NEW_PUZZLES, make);
        made.into_iter().collect::<Result<Vec<_>, _>>()?;
    }
    Ok(())
}

fn time_each<Input, Output>(
    task: &str,
    inputs: impl Iterator<Item = Input>,
    work: impl Fn(Input) -> Output,
) -> Vec<Output> {
    let timed = |input| {
        let start = ThreadTime::now();
        (black_box(work(input)), start.elapsed().as_secs_f64() * 1e3)
    };
    let (outputs, mut times): (Vec<_>, Vec<_>) = inputs.map(timed).unzip();
    times.sort_by(f64::total_cmp);
    println!("{task:<36}{:>12.2}{:>12.2}", times[times.len() / 2], times[times.len() - 1]);
    outputs
}
