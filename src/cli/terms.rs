//! The flags that say how to read a board, or each board of a file.

use clap::Args;

use super::{CommandResult, Flags, flag};

#[derive(Args)]
#[command(next_help_heading = "Other sizes and rules")]
pub struct TermFlags {
    /// How many cells a row has, from 4 to 25, or auto [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<String>,
    /// A box's rows and columns, such as 3x2
    #[arg(long = "box", value_name = "RxC")]
    box_size: Option<String>,
    /// In place of boxes: a label for each cell, or none
    #[arg(long, value_name = "LABELS")]
    regions: Option<String>,
    /// Pencil marks, in any form that the API reads, or @FILE
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true)]
    candidates: Option<String>,
    /// Further rules, as a JSON list or @FILE
    #[arg(long, value_name = "JSON")]
    rules: Option<String>,
    /// Rules that have no fields, such as diagonal,anti_king
    #[arg(long, value_name = "NAMES")]
    variant: Option<String>,
    /// The character of each digit, in order
    #[arg(long, value_name = "ALPHABET")]
    symbols: Option<String>,
    /// Answer without the rules that a puzzle states and that can't be applied
    #[arg(long)]
    ignore_unknown_rules: bool,
}

impl TermFlags {
    pub fn flags(&self) -> CommandResult<Flags> {
        let long = |text: &Option<String>| -> CommandResult<_> {
            let Some(path) = text.as_ref().and_then(|text| text.strip_prefix('@')) else {
                return Ok(flag(text.as_ref()));
            };
            let text = std::fs::read_to_string(path).map_err(|why| format!("{path}: {why}"))?;
            Ok(flag(Some(text)))
        };
        Ok(vec![
            ("size", flag(self.size.as_ref())),
            ("box", flag(self.box_size.as_ref())),
            ("regions", long(&self.regions)?),
            ("candidates", long(&self.candidates)?),
            ("rules", long(&self.rules)?),
            ("variant", flag(self.variant.as_ref())),
            ("symbols", flag(self.symbols.as_ref())),
            ("ignore_unknown_rules", flag(self.ignore_unknown_rules.then_some(true))),
        ])
    }
}
