//! Holds `openapi.yaml` to the code. Its routes are written by hand. Its schemas, and the options
//! in queries, come from our types.

use ninefold_core::unstable::{
    self as core, IGNORE_UNKNOWN_RULES, Named, TERM_NAMES, generated_sizes,
};
use ninefold_core::{
    Analysis, Difficulty, GenerateRequest, Generated, Hint, Links, Repairs, Rule, Solution,
    Validation, Variant,
};
use ninefold_files::{BatchOptions, Notice, RowLine};
use serde_json::{Value, json};
use utoipa::OpenApi;
use yaml_serde::to_value as yaml;

use super::problem::ProblemBody;
use super::routes::batch::query::SWITCHES;
use super::routes::operations::Health;

#[derive(OpenApi)]
#[openapi(components(schemas(
    core::ValidateRequest,
    Validation,
    core::SolveRequest,
    Solution,
    core::HintRequest,
    Hint,
    core::RateRequest,
    Difficulty,
    GenerateRequest,
    Generated,
    core::RepairRequest,
    Repairs,
    core::RenderRequest,
    core::ShareRequest,
    Links,
    core::AnalyzeRequest,
    Analysis,
    core::CellInput,
    core::PuzzleInput,
    Rule,
    RowLine,
    Notice,
    Health,
    ProblemBody,
)))]
struct Types;

/// These leave out a member that has no value, where utoipa takes it for `null`.
const NEVER_NULL: [&str; 5] = ["Fault", "Reading", "RowLine", "Summary", "Totals"];

fn schemas() -> Value {
    let mut schemas = json!(Types::openapi().components.unwrap().schemas);
    schemas["File"] =
        json!({"type": "string", "format": "binary", "description": "A puzzle file."});
    schemas["FileForm"] =
        json!({"type": "object", "required": ["file"], "properties": {"file": schemas["File"]}});
    NEVER_NULL.into_iter().for_each(|name| forbid_null(&mut schemas[name]));
    let all = schemas.as_object_mut().unwrap().iter_mut();
    for (name, request) in all.filter(|(name, _)| name.ends_with("Request")) {
        request["additionalProperties"] = json!(false);
        // Client generators pass over `not`, where `anyOf` would make them split the type.
        if name == "GenerateRequest" {
            request["not"] = orders_that_clash();
            continue;
        }
        request["not"] = bodies_without_puzzle();
        // The terms may stand beside any board, and then in its place.
        request.as_object_mut().unwrap().remove("required");
        let members = request["properties"].as_object_mut().unwrap();
        members.extend(core::term_schemas().map(|(name, schema)| (name, json!(schema))));
        // A game is sent as its board and its givens.
        if let Some(board) = members.remove("game") {
            let givens = json!({
                "description": "The puzzle that the player began from.",
                "oneOf": [{"$ref": "#/components/schemas/BoardInput"}, {"type": "null"}],
            });
            members.extend([("board".into(), board), ("givens".into(), givens)]);
        }
    }
    schemas
}

fn forbid_null(schema: &mut Value) {
    if let Some([kind, _null]) = schema["type"].clone().as_array().map(Vec::as_slice) {
        schema["type"] = kind.clone();
    } else if let Some(kinds) = schema.get("oneOf").and_then(Value::as_array) {
        *schema = kinds.iter().find(|kind| kind["type"] != "null").unwrap().clone();
    }
    for key in ["properties", "allOf"] {
        match schema.get_mut(key) {
            Some(Value::Object(members)) => members.values_mut().for_each(forbid_null),
            Some(Value::Array(parts)) => parts.iter_mut().for_each(forbid_null),
            _ => {}
        }
    }
}

fn batch_parameters() -> Vec<Value> {
    let switches = SWITCHES.map(|(name, about)| (name, about, json!({"type": "boolean"})));
    let options = BatchOptions::described().into_iter().chain(switches);
    // A file's terms go in the query, as text.
    let terms = core::term_schemas().map(|(name, own)| {
        let schema = match name.as_str() {
            "size" | "symbols" | IGNORE_UNKNOWN_RULES => json!(own),
            "variant" => json!(core::variant_names_schema()),
            _ => json!({"type": "string"}),
        };
        let about = format!("As `{name}` beside a single board, for each puzzle of the file.");
        in_query(&name, Some(&about), &schema)
    });
    options.map(|(name, about, schema)| in_query(name, Some(about), &schema)).chain(terms).collect()
}

fn in_query(name: &str, about: Option<&str>, schema: &Value) -> Value {
    let about = about.or(schema["description"].as_str()).unwrap_or_default();
    json!({"name": name, "in": "query", "required": false, "description": about, "schema": schema})
}

/// The bodies that have no board, and no term that makes a puzzle without one.
fn bodies_without_puzzle() -> Value {
    let has_any = |names: &[&str]| {
        let has_each: Vec<_> = names.iter().map(|name| json!({"required": [name]})).collect();
        json!({"anyOf": has_each})
    };
    let terms = TERM_NAMES.into_iter().filter(|&name| name != IGNORE_UNKNOWN_RULES);
    let board_or_term: Vec<_> = ["board"].into_iter().chain(terms).collect();
    let mut nothing_to_size = holding(json!({"size": {"const": "auto"}}));
    nothing_to_size["not"] = has_any(&["board", "regions", "candidates"]);
    json!({"anyOf": [{"not": has_any(&board_or_term)}, nothing_to_size]})
}

/// The options of /generate that can't go together.
fn orders_that_clash() -> Value {
    let sizes = |test: &dyn Fn(usize) -> bool| {
        generated_sizes(None).into_iter().filter(|&size| test(size)).collect::<Vec<_>>()
    };
    let any_of = |members: [Value; 2]| json!({"anyOf": members.map(holding)});
    let other_size = json!({"size": {"enum": sizes(&|size| size != 9)}});
    let not_classic = any_of([other_size, json!({"variant": {"type": "string"}})]);
    let is_given = json!({"type": ["number", "string"]});
    let rated = any_of([json!({"rating": is_given}), json!({"technique": is_given})]);
    let clues = |bound: &str, count: usize| json!({"type": "integer", bound: count});
    let unusual_clues =
        any_of([clues("maximum", 16), clues("minimum", 81)].map(|it| json!({"clues": it})));
    let mut clashes = vec![
        json!({"count": {"type": "integer", "minimum": 101}, "size": {"enum": sizes(&|size| size > 9)}}),
    ];
    for size in generated_sizes(None) {
        clashes.push(json!({"size": {"const": size}, "clues": clues("minimum", size * size)}));
    }
    for &variant in Variant::ALL {
        let made = generated_sizes(Some(variant));
        let lacking = sizes(&|size| !made.contains(&size));
        if !lacking.is_empty() {
            clashes.push(json!({"variant": {"const": variant}, "size": {"enum": lacking}}));
        }
    }
    let mut all_filled = holding(json!({"clues": clues("minimum", 81)}));
    all_filled["not"] = holding(json!({"size": {"type": "integer"}}));
    let others = [
        json!({"allOf": [not_classic, rated]}),
        json!({"allOf": [{"not": not_classic}, unusual_clues]}),
        all_filled,
    ];
    json!({"anyOf": clashes.into_iter().map(holding).chain(others).collect::<Vec<_>>()})
}

/// The objects that have all these members.
fn holding(members: Value) -> Value {
    let names: Vec<_> = members.as_object().unwrap().keys().collect();
    json!({"required": names, "properties": members})
}

#[test]
fn the_committed_document_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");
    let committed: yaml_serde::Value =
        yaml_serde::from_str(include_str!("../../openapi.yaml")).unwrap();
    let (mut document, schemas) = (committed.clone(), schemas());
    let orders = schemas["GenerateRequest"]["properties"].as_object().unwrap();
    let orders: Vec<_> = orders.iter().map(|(name, it)| in_query(name, None, it)).collect();
    document["info"]["version"] = env!("CARGO_PKG_VERSION").into();
    document["paths"]["/generate"]["get"]["parameters"] = yaml(orders).unwrap();
    document["paths"]["/batch"]["post"]["parameters"] = yaml(batch_parameters()).unwrap();
    document["components"]["schemas"] = yaml(schemas).unwrap();
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        return std::fs::write(path, yaml_serde::to_string(&document).unwrap()).unwrap();
    }
    assert!(
        document == committed,
        "openapi.yaml is stale; run UPDATE_OPENAPI=1 cargo test --lib description"
    );

    let mut served: Vec<_> = super::router::described_routes().map(|(path, _)| path).collect();
    served.sort_unstable();
    assert_eq!(Vec::from_iter(document["paths"].as_mapping().unwrap().keys()), served);
}
