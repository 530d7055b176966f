//! What a puzzle's link says of it in words.

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct About {
    pub title: Option<String>,
    pub author: Option<String>,
    pub ruleset: Option<String>,
}
