//! The schemas of a puzzle in a request, where many forms are read.

use serde_json::{Value, json};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::seed::MAX_SEED;
use crate::engine::CLUES;
use crate::model::{MAX_RULES, Named, RuleKind};

/// A board.
pub struct BoardInput;

/// A board with its terms, as answers give a puzzle that is not classic.
pub struct PuzzleObject;

/// The members that may stand beside a board.
pub fn term_schemas() -> impl Iterator<Item = (String, RefOr<Schema>)> {
    let Value::Object(terms) = terms() else { unreachable!("the terms are an object") };
    terms.into_iter().map(|(name, term)| (name, schema(term)))
}

pub(super) fn clues() -> RefOr<Schema> {
    let (fewest, most) = CLUES.into_inner();
    schema(json!({
        "description": "How many clues a classic puzzle has: a number, or a range such as `25-30`. \
            Without it, as few as its level allows.",
        "anyOf": [
            {"type": "integer", "minimum": fewest, "maximum": most},
            {"type": "string", "pattern": "^[0-9]{2}(-[0-9]{2})?$"},
            {"type": "null"},
        ],
    }))
}

pub(super) fn seed() -> RefOr<Schema> {
    schema(json!({
        "description": "A number, or a text such as a date. The same seed and options give the same \
            puzzles within one release.",
        "anyOf": [
            {"type": "integer", "minimum": 0, "maximum": MAX_SEED},
            {"type": "string", "minLength": 1},
            {"type": "null"},
        ],
    }))
}

fn schema(value: Value) -> RefOr<Schema> {
    serde_json::from_value(value).expect("a schema")
}

fn terms() -> Value {
    let (text, number) = (json!({"type": "string"}), json!({"type": "integer"}));
    let list = |items: &Value| json!({"type": "array", "items": items});
    let label = json!({"anyOf": [text, number]});
    let marks = json!({"anyOf": [text, number, list(&number), {"type": "null"}]});
    let cells = list(&json!({"anyOf": [text, {"type": "object"}]}));
    json!({
        "size": {
            "description": "How many cells a row has; 9 by default. `auto` takes it from the board.",
            "anyOf": [{"type": "integer", "minimum": 4, "maximum": 25}, {"type": "string", "enum": ["auto"]}],
        },
        "box": {
            "description": "A box's rows and columns. By default the most nearly square that is no \
                taller than wide.",
            "type": "array", "minItems": 2, "maxItems": 2, "items": number,
        },
        "regions": {
            "description": "In place of boxes: a label for each cell, or `none` for a Latin square.",
            "anyOf": [text, list(&label), list(&list(&label))],
        },
        "candidates": {
            "description": "The digits that each cell may hold: for each cell, flat or in rows, a \
                string, a list of numbers or `null` for any; or pencil marks as text. With \
                `givens`, and on /hint, they are the player's marks.",
            "anyOf": [text, list(&marks), list(&list(&marks))],
        },
        "rules": {
            "description": "Rules beside those of rows, columns and regions. A cell is `r1c2` or \
                `{\"row\": 1, \"col\": 2}`. docs/variants.md says which fields each type has.",
            "type": "array", "maxItems": MAX_RULES,
            "items": {"type": "object", "required": ["type"], "properties": {
                "type": {"type": "string", "enum": RuleKind::names()},
                "cells": cells, "bulb": cells, "digits": list(&number), "value": number,
                "slow": {"type": "boolean"},
                "which": {"type": "string", "enum": ["main", "anti", "both"]},
                "along": {"type": "string", "enum": ["row", "column"]},
            }},
        },
        "variant": {
            "description": "Rules that have no fields, with commas between them, such as \
                `diagonal,anti_king`.",
            "type": "string",
        },
        "symbols": {"description": "The character of each digit, in order.", "type": "string"},
        "cages": {
            "description": "A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row \
                and a column, or a place in reading order. They are applied if it is clear whether \
                they count from 0 or from 1.",
            "type": "array", "items": {"type": "object"},
        },
        "constraints": {
            "description": "Rules in another program's form, or their names. They are never applied.",
            "anyOf": [text, {"type": "array", "items": {}}, {"type": "object"}],
        },
        "ignore_unknown_rules": {
            "description": "Answer without the rules that can't be applied. Otherwise a puzzle that \
                states one, and is not unique without it, is refused with `bad_rule`.",
            "type": "boolean",
        },
    })
}

impl PartialSchema for BoardInput {
    fn schema() -> RefOr<Schema> {
        let cell = json!({"anyOf": [{"type": "integer"}, {"type": "string"}, {"type": "null"}]});
        schema(json!({
            "description": "A string of 81 cells or of nine lines; or an array of nine row strings, \
                of nine arrays of nine cells, or of 81 cells; or the same at another `size`. A \
                blank is one of `.0_-xX*` or a space, and in an array also `-1`, `null` or `\"\"`. \
                Also pencil marks as text, a JSudoku killer, an f-puzzles link or object, or a \
                puzzle as /generate gives it.",
            "anyOf": [
                {"type": "string"},
                {"type": "array", "minItems": 4, "maxItems": 25, "items": {"type": "array", "items": cell}},
                {"type": "array", "minItems": 4, "maxItems": 625, "items": cell},
                {"type": "object"},
            ],
        }))
    }
}

impl ToSchema for BoardInput {}

impl PartialSchema for PuzzleObject {
    fn schema() -> RefOr<Schema> {
        let mut members = terms();
        members["board"] = json!({"type": "string"});
        schema(json!({
            "description": "A puzzle of any size and rules. Every route that takes a board takes it \
                as it is, as the whole body or as `board`.",
            "type": "object", "required": ["size", "board"], "properties": members,
        }))
    }
}

impl ToSchema for PuzzleObject {}
