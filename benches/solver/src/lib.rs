//! What the benchmarks share.

pub mod method;
pub mod peer;
pub mod sets;
