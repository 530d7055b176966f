//! The native half of the Python package: it reads arguments, releases the GIL and asks the core.
//!
//! A reply crosses as its route's JSON, which `python/ninefold` turns into typed objects. Arrays
//! cross as buffers, without a copy.

mod arguments;
mod array;
mod ask;
mod items;
mod many;
mod threads;
mod value;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        array::answer_array,
        ask::{ask, generate, solve},
        items::answer_items,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
