//! Flags that stand for a route's options. Each is passed on under its field's name.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ninefold_core::ReadError;
use ninefold_core::unstable::{Caller, Given, Named, Options};
use serde::Serialize;
use serde_json::Value;

use super::CommandResult;

#[derive(Args, Serialize)]
#[command(next_help_heading = "Other sizes and rules")]
pub struct TermFlags {
    /// How many cells a row has, from 4 to 25, or auto [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<String>,
    /// A box's rows and columns, such as 3x2
    #[arg(long = "box", value_name = "RxC")]
    #[serde(rename = "box")]
    box_size: Option<String>,
    /// In place of boxes: a label for each cell, or none
    #[arg(long, value_name = "LABELS", value_parser = text_or_file)]
    regions: Option<String>,
    /// Pencil marks, in any form that the API reads, or @FILE
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, value_parser = text_or_file)]
    candidates: Option<String>,
    /// Further rules, as a JSON list or @FILE
    #[arg(long, value_name = "JSON", value_parser = text_or_file)]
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

fn text_or_file(text: &str) -> std::io::Result<String> {
    text.strip_prefix('@').map_or(Ok(text.to_owned()), std::fs::read_to_string)
}

/// Parses a flag whose value is one of a few words, and lists them in the help.
pub fn choice<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::names()).try_map(|word| T::from_name(&word).ok_or("unknown word"))
}

/// Adds the `flags` that were given, as a query would have them.
pub fn with_flags(mut options: Options, flags: &impl Serialize) -> CommandResult<Options> {
    for (name, value) in serde_json::to_value(flags)?.as_object().into_iter().flatten() {
        let value = match value {
            Value::Null | Value::Bool(false) => continue,
            Value::String(text) if name == "givens" => {
                second_board(text).map_err(|why| format!("in --givens, {why}"))?
            }
            Value::String(text) => Given::Text(text.clone()),
            other => Given::Text(other.to_string()),
        };
        options.add(name, value)?;
    }
    Ok(options)
}

/// It may have any form that the first has.
fn second_board(text: &str) -> Result<Given, ReadError> {
    let mut options = Options::new(Caller::Local, &[]).with_board();
    options.add_body(text)?;
    // An object is the whole puzzle, with its terms.
    let object = serde_json::from_str(text).ok().filter(Value::is_object);
    Ok(object.map(Given::Json).or(options.board).unwrap_or(Given::Text(String::new())))
}
