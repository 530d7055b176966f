mod control;
mod lanes;
mod oracle;
mod random_rules;
#[cfg(feature = "serde")]
mod shared_sets;
