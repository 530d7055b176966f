//! The page and the API explorer, which are built into the binary as they are.

pub mod docs;
pub mod page;
pub mod site;
