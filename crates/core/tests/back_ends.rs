//! Runs the solver's properties on the back ends that a CPU may lack. The standard harness cannot
//! skip a test once it runs, and would report these as passed.

#[path = "../src/classic/solver/tests/properties.rs"]
mod properties;
#[path = "../src/classic/solver/tests/random_boards.rs"]
mod random_boards;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Completion, Trial};
use ninefold_core::internals::pace::Unhurried;
use ninefold_core::internals::solver::{
    Answer, Backend, Count, DEFAULT_WORK_LIMIT, Marks, Solver, Status, is_legal_grid, reference,
};
use ninefold_core::{Board, Cell, conflicts};

fn trial(backend: &'static str, name: &str, property: fn(Solver)) -> Trial {
    Trial::ignorable_test(format!("{backend}::{name}"), move || {
        Ok(match Backend::named(backend) {
            Ok(backend) => {
                property(Solver::new(backend, DEFAULT_WORK_LIMIT));
                Completion::Completed
            }
            Err(error) => Completion::ignored_with(error),
        })
    })
}

macro_rules! trials {
    ($($property:ident),*) => {
        ["avx512", "avx2"].into_iter().flat_map(|backend| {
            [$(trial(backend, stringify!($property), properties::$property)),*]
        })
    };
}

fn main() -> ExitCode {
    let trials = properties::with_properties!(trials).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
