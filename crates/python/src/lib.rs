//! The native half of the Python package: it reads arguments, releases the GIL and asks the core.
//!
//! A reply crosses as its route's JSON, which `python/ninefold` turns into typed objects. Arrays
//! cross as buffers, without a copy.

mod arguments;
mod array;
mod ask;
mod file;
mod generate;
mod grade;
mod many;
mod rows;
mod symmetry;
mod threads;
mod value;

use ninefold_files::lock;

type Object<'py> = pyo3::Bound<'py, pyo3::PyAny>;
type Keywords<'py> = pyo3::Bound<'py, pyo3::types::PyDict>;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        ask::{ask, solve},
        file::{batch::batch, read::read, run_parser},
        generate::{generate, generate_many},
        grade::grade,
        many::solve_many,
        symmetry::{canonical, shuffle},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
