//! The schemas of a puzzle in a request, where many forms are read.
//!
//! No member of a request has a `default`, which generators of TypeScript take to mean "required".

use serde_json::{Value, json};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::seed::MAX_SEED;
use super::{GenerateRequest, Series};
use crate::model::{
    Along, Field, Grouping, MAX_RULES, MAX_SIZE, MIN_SIZE, Named, Relation, Rule, RuleKind,
    Technique, Variant,
};

/// A board.
pub struct BoardInput;

/// A board with its terms, as answers give a puzzle that is not classic.
pub struct PuzzleObject;

/// A board with its terms, in any form that they are read in.
pub struct PuzzleInput;

/// A cell of a rule.
pub struct CellInput;

/// The members that may stand beside a board.
pub fn term_schemas() -> impl Iterator<Item = (String, RefOr<Schema>)> {
    let Value::Object(terms) = terms() else { unreachable!("the terms are an object") };
    terms.into_iter().map(|(name, term)| (name, schema(term)))
}

/// `variant` in a query, where an unknown name is refused.
pub fn variant_names_schema() -> RefOr<Schema> {
    let kinds = RuleKind::ALL.iter().filter(|&&kind| Rule::without_fields(kind).is_some());
    let names = kinds.map(|kind| kind.name()).collect::<Vec<_>>().join("|");
    let name = format!(r"\s*(({names})\s*)?");
    schema(json!({"type": "string", "pattern": format!("^{name}(,{name})*$")}))
}

/// The sizes at which plain puzzles, or those of a variant, are made.
pub fn generated_sizes(variant: Option<Variant>) -> Vec<usize> {
    let asked = |size| GenerateRequest { size: Some(size), variant, ..GenerateRequest::default() };
    (MIN_SIZE..=MAX_SIZE).filter(|&size| Series::new(&asked(size)).is_ok()).collect()
}

pub(super) fn generated_size() -> RefOr<Schema> {
    let sizes: Vec<_> = generated_sizes(None).into_iter().map(Some).chain([None]).collect();
    schema(json!({
        "description": "How many cells a row has; 9 by default.",
        "type": ["integer", "null"], "enum": sizes,
    }))
}

pub(super) fn clues() -> RefOr<Schema> {
    schema(json!({
        "description": "How many clues a puzzle has: a number, or a range such as `25-30`, with the \
            lesser first. A classic puzzle has from 17 to 80, and any other at least one blank. \
            Without it, as few as its level allows.",
        "anyOf": [
            {"type": "integer", "minimum": 0, "maximum": u8::MAX},
            {"type": "string", "pattern": "^[0-9]{1,3}(-[0-9]{1,3})?$"},
            {"type": "null"},
        ],
    }))
}

pub(super) fn technique() -> RefOr<Schema> {
    schema(json!({
        "description": "A technique that the way to a classic puzzle's solution must use, such as \
            `x_wing`.",
        "anyOf": [{"type": "string", "enum": Technique::names()}, {"type": "null"}],
    }))
}

pub(super) fn rating() -> RefOr<Schema> {
    schema(json!({
        "description": "A classic puzzle's rating: a number, or a range such as `2.5-3.4`, with the \
            lesser first.",
        "anyOf": [
            {"type": "number", "minimum": 0},
            {"type": "string", "pattern": "^[0-9]+(\\.[0-9]+)?(-[0-9]+(\\.[0-9]+)?)?$"},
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

fn list(items: &Value) -> Value {
    json!({"type": "array", "items": items})
}

fn named(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

fn terms() -> Value {
    let (text, number) = (json!({"type": "string"}), json!({"type": "integer"}));
    let object = json!({"type": "object", "additionalProperties": true});
    // utoipa drops an empty schema, and client generators refuse an array without one.
    let anything = json!({"type": null});
    let label = json!({"anyOf": [text, number]});
    let marks = json!({"anyOf": [text, number, list(&number), {"type": "null"}]});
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
            "description": "Rules beside those of rows, columns and regions.",
            "type": "array", "maxItems": MAX_RULES, "items": named("Rule"),
        },
        "variant": {
            "description": "Rules that have no fields, with commas between them, such as \
                `diagonal,anti_king`.",
            "type": "string",
        },
        "symbols": {
            "description": "The character of each digit, in order: as many different letters or \
                digits as the size, in any script.",
            "type": "string", "minLength": MIN_SIZE, "maxLength": MAX_SIZE,
            "pattern": r"^[^\x00-\x2f\x3a-\x40\x5b-\x60\x7b-\x7f]*$",
        },
        "cages": {
            "description": "A killer's cages, each with `cells` and `sum`. A cell is `r1c2`, a row \
                and a column, or a place in reading order. They are applied if it is clear whether \
                they count from 0 or from 1.",
            "type": "array", "items": object,
        },
        "constraints": {
            "description": "Rules in another program's form, or their names. They are never applied.",
            "anyOf": [text, list(&anything), object],
        },
        "ignore_unknown_rules": {
            "description": "Answer without the rules that can't be applied. Otherwise a puzzle that \
                states one, and is not unique without it, is refused with `bad_rule`.",
            "type": "boolean",
        },
    })
}

fn plain_boards() -> [Value; 3] {
    let cell = json!({"anyOf": [{"type": "integer"}, {"type": "string"}, {"type": "null"}]});
    [
        json!({"type": "string"}),
        json!({"type": "array", "minItems": 4, "maxItems": 25, "items": list(&cell)}),
        json!({"type": "array", "minItems": 4, "maxItems": 625, "items": cell}),
    ]
}

impl PartialSchema for PuzzleInput {
    fn schema() -> RefOr<Schema> {
        let mut members = terms();
        members["board"] = json!({"anyOf": plain_boards()});
        schema(
            json!({"description": "A board with its terms.", "type": "object", "properties": members}),
        )
    }
}

impl ToSchema for PuzzleInput {}

impl PartialSchema for BoardInput {
    fn schema() -> RefOr<Schema> {
        let foreign = |name: &str, kind: Value| {
            json!({
                "type": "object", "required": [name], "properties": {name: kind}, "additionalProperties": true,
            })
        };
        let objects = [
            named("PuzzleInput"),
            foreign("grid", list(&json!({"type": null}))),
            foreign("formatVersion", json!({"type": "string"})),
        ];
        schema(json!({
            "description": "A string of 81 cells or of nine lines; or an array of nine row strings, \
                of nine arrays of nine cells, or of 81 cells; or the same at another `size`. A \
                blank is one of `.0_-xX*` or a space, and in an array also `-1`, `null` or `\"\"`. \
                Also pencil marks as text, a JSudoku killer, the link or JSON of f-puzzles or \
                SudokuMaker, or a puzzle as /generate gives it.",
            "anyOf": ([plain_boards(), objects].concat()),
        }))
    }
}

impl ToSchema for BoardInput {}

impl PartialSchema for PuzzleObject {
    fn schema() -> RefOr<Schema> {
        let (terms, text, number) =
            (terms(), json!({"type": "string"}), json!({"type": "integer"}));
        let members = json!({
            "size": number, "board": text, "box": terms["box"], "regions": text,
            "candidates": list(&list(&number)), "rules": terms["rules"], "constraints": list(&text),
        });
        schema(json!({
            "description": "A puzzle of any size and rules. Every route that takes a board takes it \
                as it is, as the whole body or as `board`. `constraints` names its rules that are \
                not applied.",
            "type": "object", "required": ["size", "board"], "properties": members,
        }))
    }
}

impl ToSchema for PuzzleObject {}

impl PartialSchema for CellInput {
    fn schema() -> RefOr<Schema> {
        let name = json!({"type": "string", "pattern": "^[rR][0-9]+[cC][0-9]+$"});
        schema(json!({"description": "A cell, such as `r1c2`.", "anyOf": [name, named("Cell")]}))
    }
}

impl ToSchema for CellInput {}

fn field_schema(field: Field) -> Value {
    let (cells, number) = (list(&named("CellInput")), json!({"type": "integer", "minimum": 0}));
    let word = |names: Vec<&str>| json!({"type": "string", "enum": names});
    match field {
        Field::Cells | Field::Bulb => cells,
        Field::Sets | Field::Except => list(&cells),
        Field::Value => number,
        Field::Digits | Field::Counts => list(&number),
        Field::Groups => json!({"anyOf": [word(Grouping::names()), list(&list(&number))]}),
        Field::Slow => json!({"type": "boolean"}),
        Field::Which => word(vec!["main", "anti", "both"]),
        Field::Along => word(Along::names()),
        Field::Of => word(Relation::names()),
    }
}

/// One object for all the types that have the same fields.
impl PartialSchema for Rule {
    fn schema() -> RefOr<Schema> {
        let fields = |kind: &RuleKind| [kind.definition().required, kind.definition().optional];
        let object =
            |first: &RuleKind| {
                let alike =
                    Vec::from_iter(RuleKind::ALL.iter().filter(|it| fields(it) == fields(first)));
                let names = Vec::from_iter(alike.iter().map(|kind| kind.name()));
                let mut members = json!({"type": {"type": "string", "enum": names}});
                for field in fields(first).concat() {
                    members[field.name()] = field_schema(field);
                }
                let required = fields(first)[0].iter().map(|field| field.name()).chain(["type"]);
                (alike[0] == first).then(|| json!({
                "type": "object", "required": Vec::from_iter(required), "properties": members,
                "additionalProperties": false,
            }))
            };
        schema(json!({
            "description": "One rule. Its `type` says which fields it has, and docs/variants.md what it means.",
            "oneOf": Vec::from_iter(RuleKind::ALL.iter().filter_map(object)),
        }))
    }
}

impl ToSchema for Rule {}
