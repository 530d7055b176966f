//! Generates `openapi.yaml` from the routes, and fails when the committed copy differs.
//!
//! It is built only for tests, so the program needs no code for its description.

mod routes;

use axum::http::StatusCode;
use ninefold_core::unstable::{
    CellInput, IGNORE_UNKNOWN_RULES, Named, PuzzleInput, TERM_NAMES, generated_sizes, term_schemas,
    variant_names_schema,
};
use ninefold_core::{Rule, Variant};
use ninefold_files::{BatchOptions, RowLine};
use serde_json::{Value, json};
use utoipa::openapi::path::{ParameterBuilder, ParameterIn};
use utoipa::openapi::schema::{AdditionalProperties, Object};
use utoipa::openapi::{Content, Ref, RefOr, Required, Response, ResponseBuilder, Schema};
use utoipa::{OpenApi, PartialSchema};

use crate::http::problem::{PROBLEM_JSON, ProblemBody};
use crate::http::router;
use crate::http::routes::batch::query::SWITCHES;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "ninefold",
        description = "A sudoku service that proves its answers.\n\n\
            A question that could be read gets 200, whatever the answer. Every other reply is a \
            problem with a stable `code`.\n\n\
            Where a route takes `{\"board\": …}`, `puzzle` and `grid` are other names for `board`, \
            the board may be sent alone as JSON or as plain text, and options may go in the query.\n\n\
            Later releases may add fields, codes, techniques and kinds of NDJSON line, and may \
            reword `detail` and `explanation`. The choice among several right answers is fixed \
            only within one release.",
    ),
    tags(
        (name = "boards", description = "Questions about one board."),
        (name = "files", description = "Files of puzzles."),
        (name = "operations", description = "Probes, metrics and this description."),
    ),
    components(schemas(CellInput, ProblemBody, PuzzleInput, RowLine, Rule)),
)]
struct Outline;

/// The problems that any POST may meet, each with an example's `code` and `detail`.
const PROBLEMS: [(u16, &str, [&str; 2]); 8] = [
    (
        400,
        "Broken JSON, multipart or compression, or a bad query option.",
        ["bad_json", "the body is not JSON: EOF while parsing a string at line 1 column 16"],
    ),
    (408, "The body stopped arriving.", ["body_stalled", "no more of the body arrived for 30 s"]),
    (413, "The body is over its limit.", ["body_too_large", "the body is over max_request_size"]),
    (
        415,
        "An encoding or kind of file that is not read.",
        ["unsupported_encoding", "only /batch takes a Content-Encoding; send this body as it is"],
    ),
    (
        422,
        "No readable board, a bad option or rule, or a file without puzzles.",
        ["wrong_length", "row 4 has 8 cells; a row needs 9"],
    ),
    (
        429,
        "Too many batches, or a full queue. See `Retry-After`.",
        ["queue_full", "too much work is waiting; try again shortly"],
    ),
    (500, "The service's own fault.", ["internal", "the service failed; its log has the cause"]),
    (
        503,
        "No spool room, or shutting down. See `Retry-After`.",
        ["shutting_down", "the server is shutting down; try again"],
    ),
];

fn problem(status: u16, description: &str, [code, detail]: [&str; 2]) -> Response {
    let title = StatusCode::from_u16(status).unwrap().canonical_reason();
    let mut content = Content::new(Some(Ref::from_schema_name("Problem")));
    content.example = Some(json!({
        "type": "about:blank", "title": title, "status": status, "code": code, "detail": detail,
        "request_id": "3f2a9c41d07b6e58",
    }));
    ResponseBuilder::new().description(description).content(PROBLEM_JSON, content).build()
}

/// GET /generate takes the members of POST's body as its query, and meets the same problems.
fn describe_get_like_post(document: &mut utoipa::openapi::OpenApi) {
    let schemas = &document.components.as_ref().unwrap().schemas;
    let RefOr::T(Schema::Object(request)) = &schemas["GenerateRequest"] else { unreachable!() };
    let parameters = request.properties.iter().map(|(name, schema)| {
        let parameter = ParameterBuilder::new().name(name).parameter_in(ParameterIn::Query);
        parameter.required(Required::False).schema(Some(schema.clone())).build().into()
    });
    let path = document.paths.paths.get_mut("/generate").unwrap();
    let get = path.get.as_mut().unwrap();
    get.parameters = Some(parameters.collect());
    get.responses = path.post.as_ref().unwrap().responses.clone();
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

/// Client generators pass over `not`, where an `anyOf` would make them split the request's type.
/// utoipa has no field for it, and writes an extension's name as it is.
fn rule_out(request: &mut Object, bodies: Value) {
    request.extensions = Some([("not", bodies)].into_iter().collect());
}

fn generate() -> String {
    let mut document = Outline::openapi().merge_from(routes::Routes::openapi());
    document.info.contact = None;
    for post in document.paths.paths.values_mut().filter_map(|path| path.post.as_mut()) {
        for (status, description, example) in PROBLEMS {
            post.responses
                .responses
                .insert(status.to_string(), problem(status, description, example).into());
        }
    }
    // utoipa can call a body optional only by also allowing `null`.
    let generate = document.paths.paths.get_mut("/generate").and_then(|path| path.post.as_mut());
    if let Some(RefOr::T(body)) = &mut generate.unwrap().request_body {
        body.required = None;
    }
    describe_get_like_post(&mut document);
    let batch = document.paths.paths.get_mut("/batch").and_then(|path| path.post.as_mut());
    let parameters = batch.unwrap().parameters.get_or_insert_default();
    let switches = SWITCHES.map(|(name, about)| (name, about, json!({"type": "boolean"})));
    for (name, about, schema) in BatchOptions::described().into_iter().chain(switches) {
        let parameter = json!({"name": name, "in": "query", "required": false, "description": about, "schema": schema});
        parameters.push(serde_json::from_value(parameter).unwrap());
    }
    // A file's terms go in the query, as text.
    parameters.extend(term_schemas().map(|(name, own)| {
        let schema = match name.as_str() {
            "size" | "symbols" | IGNORE_UNKNOWN_RULES => own,
            "variant" => variant_names_schema(),
            _ => String::schema(),
        };
        let about = format!("As `{name}` beside a single board, for each puzzle of the file.");
        let parameter = ParameterBuilder::new().name(name).parameter_in(ParameterIn::Query);
        parameter.description(Some(about)).schema(Some(schema)).build().into()
    }));
    // Every route refuses an unknown option.
    for (name, schema) in document.components.iter_mut().flat_map(|parts| &mut parts.schemas) {
        if let (true, RefOr::T(Schema::Object(request))) = (name.ends_with("Request"), schema) {
            request.additional_properties = Some(Box::new(AdditionalProperties::FreeForm(false)));
            // A game is sent as its board and its givens.
            if let Some(board) = request.properties.remove("game") {
                let givens = serde_json::from_value(json!({
                    "description": "The puzzle that the player began from.",
                    "oneOf": [{"$ref": "#/components/schemas/BoardInput"}, {"type": "null"}],
                }));
                request
                    .properties
                    .extend([("board".into(), board), ("givens".into(), givens.unwrap())]);
            }
            // The terms may stand beside any board, and then in its place.
            if request.properties.contains_key("board") {
                request.properties.extend(term_schemas());
                request.required.retain(|name| name != "board" && name != "game");
                rule_out(request, bodies_without_puzzle());
            } else if name == "GenerateRequest" {
                rule_out(request, orders_that_clash());
            }
        }
    }
    document.to_yaml().unwrap()
}

#[test]
fn the_committed_document_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml");
    if std::env::var_os("UPDATE_OPENAPI").is_some() {
        std::fs::write(path, generate()).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap() == generate();
    assert!(is_current, "openapi.yaml is stale; run UPDATE_OPENAPI=1 cargo test --lib description");
}

#[test]
fn it_has_the_routers_paths_and_no_others() {
    let mut served: Vec<_> = router::described_routes().map(|route| route.path).collect();
    served.sort_unstable();
    assert_eq!(Vec::from_iter(routes::Routes::openapi().paths.paths.into_keys()), served);
}
