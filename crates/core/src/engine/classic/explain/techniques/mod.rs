//! One file for each family of techniques, and the searches that they share.

pub mod chains;
pub mod contradiction;
pub mod fish;
pub mod forcing;
pub mod implications;
pub mod intersections;
pub mod layouts;
pub mod singles;
pub mod subsets;
mod unions;
pub mod uniqueness;
pub mod wings;
pub mod x_chains;
