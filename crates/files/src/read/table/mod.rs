//! What the readers of text and of typed files share: which column is which, what a value holds, and
//! where rows go.

pub mod columns;
pub mod roles;
pub mod sink;
pub mod size;
pub mod stated;
pub mod value;
