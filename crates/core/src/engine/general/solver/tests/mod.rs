mod control;
mod lanes;
mod oracle;
pub mod random_rules;
#[cfg(feature = "serde")]
mod shared_sets;
