//! What the readers of text and of typed files share: the file's plan, which column is which, what a
//! value holds, and where rows go.

pub mod columns;
pub mod plan;
pub mod roles;
pub mod sink;
pub mod stated;
pub mod value;
