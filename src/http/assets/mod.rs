//! The page and the API explorer, which are built into the binary as they are.

#[cfg_attr(not(feature = "explorer"), path = "no_docs.rs")]
pub mod docs;
pub mod page;
pub mod site;
