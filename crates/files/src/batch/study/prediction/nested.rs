//! A reply that is JSON, such as a chat, as the text that the model last said.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

const LONGEST_CELL: usize = 3;
const SPEAKER_KEYS: [&str; 2] = ["role", "from"];
const OTHER_SPEAKERS: [&str; 6] = ["user", "human", "system", "developer", "tool", "function"];
/// As a member's name, or as the `type` of a message's part.
const THOUGHTS: [&str; 6] =
    ["think", "thinking", "thought", "thoughts", "reasoning", "reasoning_content"];

/// Any other reply is left as it is.
pub fn last_words(reply: &str) -> Cow<'_, str> {
    let (mut text, mut json) = (String::new(), serde_json::Deserializer::from_str(reply));
    let is_json = reply.trim_start().starts_with(['[', '{'])
        && Said(&mut text).deserialize(&mut json).is_ok()
        && json.end().is_ok();
    if is_json { text.into() } else { reply.into() }
}

/// Appends a value's text as it is parsed, since a tree would take many times its memory.
struct Said<'a>(&'a mut String);

/// Whether a value is one of the model's turns in a chat.
type IsTurn = bool;

impl<'de> DeserializeSeed<'de> for Said<'_> {
    type Value = IsTurn;

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<IsTurn, D::Error> {
        value.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Said<'_> {
    type Value = IsTurn;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<IsTurn, E> {
        self.0.push_str(if text.is_empty() { "." } else { text });
        Ok(false)
    }

    fn visit_unit<E: Error>(self) -> Result<IsTurn, E> {
        self.visit_str("")
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<IsTurn, E> {
        self.visit_str(if value { "true" } else { "false" })
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<IsTurn, E> {
        self.visit_str(itoa::Buffer::new().format(number))
    }

    /// Arrays have -1 for a blank.
    fn visit_i64<E: Error>(self, _negative: i64) -> Result<IsTurn, E> {
        self.visit_unit()
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<IsTurn, E> {
        let whole = number as u64;
        if whole as f64 == number { self.visit_u64(whole) } else { self.visit_unit() }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<IsTurn, A::Error> {
        let (start, mut item_start) = (self.0.len(), self.0.len());
        while let Some(is_turn) = items.next_element_seed(Said(self.0))? {
            let is_cell = self.0.len() - item_start <= LONGEST_CELL;
            if is_turn {
                self.0.drain(start..item_start);
            }
            self.0.push_str(if is_cell { ", " } else { "\n" });
            item_start = self.0.len();
        }
        self.0.push('\n');
        Ok(false)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<IsTurn, A::Error> {
        let (start, mut has_speaker, mut is_left_out) = (self.0.len(), false, false);
        while let Some(key) = members.next_key::<String>()? {
            let member_start = self.0.len();
            self.0.extend([&key, ": "]);
            let value_start = self.0.len();
            members.next_value_seed(Said(self.0))?;
            let (key, value) = (key.as_str(), &self.0[value_start..]);
            has_speaker |= SPEAKER_KEYS.contains(&key);
            is_left_out |= SPEAKER_KEYS.contains(&key) && is_among(value, &OTHER_SPEAKERS)
                || key == "type" && is_among(value, &THOUGHTS)
                || key == "thought" && value == "true";
            if is_among(key, &THOUGHTS) {
                self.0.truncate(member_start);
            }
            self.0.push('\n');
        }
        if is_left_out {
            self.0.truncate(start);
        }
        Ok(has_speaker && !is_left_out)
    }
}

fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|it| word.eq_ignore_ascii_case(it))
}
