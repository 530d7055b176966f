//! Generates `openapi.yaml` from the routes, and fails when the committed copy differs.

use ninefold_core::internals::reply::term_schemas;
use ninefold_formats::RowLine;
use utoipa::OpenApi;
use utoipa::openapi::schema::AdditionalProperties;
use utoipa::openapi::{Content, Ref, RefOr, Response, ResponseBuilder, Schema};

use crate::http::problem::{PROBLEM_JSON, ProblemBody};
use crate::http::router;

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
    components(schemas(ProblemBody, RowLine)),
)]
struct Frame;

/// The problems that any POST may meet.
const PROBLEMS: [(&str, &str); 8] = [
    ("400", "Broken JSON, multipart or compression, or a bad query option."),
    ("408", "The body stopped arriving."),
    ("413", "The body is over its limit."),
    ("415", "An encoding or kind of file that is not read."),
    ("422", "No readable board, a bad option or rule, or a file without puzzles."),
    ("429", "Too many batches, or a full queue. See `Retry-After`."),
    ("500", "The service's own fault."),
    ("503", "No spool room, or shutting down. See `Retry-After`."),
];

fn problem(description: &str) -> Response {
    let content = Content::new(Some(Ref::from_schema_name("Problem")));
    ResponseBuilder::new().description(description).content(PROBLEM_JSON, content).build()
}

fn generate() -> String {
    let mut document = Frame::openapi().merge_from(router::description());
    document.info.contact = None;
    for post in document.paths.paths.values_mut().filter_map(|path| path.post.as_mut()) {
        for (status, description) in PROBLEMS {
            post.responses.responses.insert(status.into(), problem(description).into());
        }
    }
    // utoipa can call a body optional only by also allowing `null`.
    let generate = document.paths.paths.get_mut("/generate").and_then(|path| path.post.as_mut());
    if let Some(RefOr::T(body)) = &mut generate.unwrap().request_body {
        body.required = None;
    }
    // Every route refuses an unknown option.
    for (name, schema) in document.components.iter_mut().flat_map(|parts| &mut parts.schemas) {
        if let (true, RefOr::T(Schema::Object(request))) = (name.ends_with("Request"), schema) {
            request.additional_properties = Some(Box::new(AdditionalProperties::FreeForm(false)));
            // The terms may stand beside any board, and then in its place.
            if request.properties.contains_key("board") {
                request.properties.extend(term_schemas());
                request.required.retain(|name| name != "board");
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
    assert!(is_current, "openapi.yaml is stale; run UPDATE_OPENAPI=1 cargo test --lib openapi");
}
