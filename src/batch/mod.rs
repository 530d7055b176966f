//! The ordered pipeline that takes a file through reading, solving and writing. It knows nothing
//! of HTTP.

mod answer;
mod buffer_pool;
mod engine;
mod memory;
mod pipeline;
mod window;

pub use answer::{Batch, InputWaker};
pub use engine::{Engine, FileOptions, solver_for};
pub use memory::MemoryShares;
