//! What the description says of each route. The functions are there to carry their attributes.
#![expect(dead_code)]

use ninefold_core::unstable::{
    AnalyzeRequest, HintRequest, RateRequest, RenderRequest, RepairRequest, ShareRequest,
    SolveRequest, ValidateRequest,
};
use ninefold_core::{
    Analysis, Difficulty, GenerateRequest, Generated, Hint, Links, Repairs, Solution, Validation,
};
use ninefold_files::Notice;
use utoipa::{OpenApi, ToSchema};

use crate::http::problem::ProblemBody;
use crate::http::routes::health::Health;

#[derive(OpenApi)]
#[openapi(paths(
    validate,
    solve,
    batch,
    hint,
    rate,
    generate,
    generate_from_query,
    repair,
    render,
    share,
    analyze,
    healthz,
    readyz,
    openapi,
    metrics,
))]
pub struct Routes;

/// Check a board against the rules
///
/// Lists every conflict, without solving. With `givens`, also finds a player's mistakes.
#[utoipa::path(
    post,
    path = "/validate",
    tag = "boards",
    request_body(content = ValidateRequest, example = json!({
        "board": "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..77",
    })),
    responses((status = 200, description = "The board could be read.", body = Validation, example = json!({
        "board": "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..77",
        "valid": false, "complete": false, "clues": 30,
        "conflicts": [
            {"unit": "row", "index": 9, "digit": 7, "cells": [{"row": 9, "col": 8}, {"row": 9, "col": 9}]},
            {"unit": "box", "index": 9, "digit": 7, "cells": [{"row": 9, "col": 8}, {"row": 9, "col": 9}]},
        ],
    }))),
)]
fn validate() {}

/// Solve a board
///
/// Always proves whether the solution is the only one.
#[utoipa::path(
    post,
    path = "/solve",
    tag = "boards",
    request_body(content = SolveRequest, example = json!({
        "board": "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
    })),
    responses((status = 200, description = "The board could be read.", body = Solution, example = json!({
        "status": "unique", "count": 1, "count_exact": true,
        "solution": "534678912672195348198342567859761423426853791713924856961537284287419635345286179",
        "solution_grid": [
            [5, 3, 4, 6, 7, 8, 9, 1, 2], [6, 7, 2, 1, 9, 5, 3, 4, 8], [1, 9, 8, 3, 4, 2, 5, 6, 7],
            [8, 5, 9, 7, 6, 1, 4, 2, 3], [4, 2, 6, 8, 5, 3, 7, 9, 1], [7, 1, 3, 9, 2, 4, 8, 5, 6],
            [9, 6, 1, 5, 3, 7, 2, 8, 4], [2, 8, 7, 4, 1, 9, 6, 3, 5], [3, 4, 5, 2, 8, 6, 1, 7, 9],
        ],
    }))),
)]
fn solve() {}

/// Solve a file of puzzles
///
/// The body is the file, raw or as the file part of a form, and plain, gzip, zstd or zipped. It
/// may be text, JSON, Parquet, Arrow, NumPy or a workbook, which is found from its content.
/// The answer streams in the file's order, and starts when the upload
/// has ended. If it can't be finished, its last line is `aborted` and the connection is broken.
#[utoipa::path(
    post,
    path = "/batch",
    tag = "files",
    request_body(content(
        (String = "text/csv", example = "id,puzzle\n1,53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79\n"),
        (File = "application/octet-stream"),
        (FileForm = "multipart/form-data"),
    )),
    responses((
        status = 200,
        description = "The file could be read. In NDJSON each line is a `RowLine` or a `Notice`. JSON is the summary alone, and comes only with `format=summary`.",
        content(
            (String = "application/x-ndjson", example = json!(concat!(
                r#"{"index":1,"line":2,"puzzle":"53..7…","status":"unique","solution":"53467…","fields":{"id":"1"}}"#,
                "\n",
                r#"{"summary":{"rows":1,"unique":1,…}}"#,
            ))),
            (String = "text/csv", example = "index,line,puzzle,status,solution,check,error,id,extra\n1,2,53..7…,unique,53467…,,,1,\n"),
            (Notice = "application/json"),
            (File = "application/vnd.apache.parquet"),
        ),
    )),
)]
fn batch() {}

/// Explain the next step
///
/// Points out the player's mistakes, or else gives the reasoning that the next digit needs.
#[utoipa::path(
    post,
    path = "/hint",
    tag = "boards",
    request_body(content = HintRequest, example = json!({
        "board": "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
    })),
    responses((status = 200, description = "The board could be read.", body = Hint, example = json!({
        "status": "unique",
        "steps": [{
            "technique": "hidden_single", "rating": 1.2,
            "explanation": "In box 2, 8 can only go in row 1, column 6.",
            "cells": [
                {"row": 1, "col": 4}, {"row": 1, "col": 5}, {"row": 1, "col": 6},
                {"row": 2, "col": 4}, {"row": 2, "col": 5}, {"row": 2, "col": 6},
                {"row": 3, "col": 4}, {"row": 3, "col": 5}, {"row": 3, "col": 6},
            ],
            "placements": [{"row": 1, "col": 6, "digit": 8}], "eliminations": [],
        }],
        "candidates": [
            "5", "3", "124", "26", "7", "8", "149", "1249", "24",
            "6", "247", "247", "1", "9", "5", "3478", "234", "2478",
            "12", "9", "8", "23", "34", "24", "13457", "6", "247",
            "8", "125", "1259", "579", "6", "147", "4579", "2459", "3",
            "4", "25", "2569", "8", "5", "3", "579", "259", "1",
            "7", "15", "1359", "59", "2", "14", "4589", "459", "6",
            "139", "6", "134579", "357", "35", "7", "2", "8", "4",
            "23", "278", "237", "4", "1", "9", "36", "3", "5",
            "123", "1245", "12345", "2356", "8", "26", "1346", "7", "9",
        ],
    }))),
)]
fn hint() {}

/// Rate a puzzle
///
/// Solves it as a person would, easiest technique first, and gives the hardest step's rating.
#[utoipa::path(
    post,
    path = "/rate",
    tag = "boards",
    request_body(content = RateRequest, example = json!({
        "board": "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
        "steps": false,
    })),
    responses((status = 200, description = "The board could be read.", body = Difficulty, example = json!({
        "status": "unique", "rating": 1.2, "level": "easy", "lower_bound": false,
        "techniques": {"full_house": 21, "hidden_single": 30},
    }))),
)]
fn rate() {}

/// Make puzzles
///
/// Each has exactly one solution. Every option may be left out, and so may the body.
#[utoipa::path(
    post,
    path = "/generate",
    tag = "boards",
    request_body(content = GenerateRequest, example = json!({
        "level": "medium", "count": 1, "seed": 42, "symmetry": "rotational",
    })),
    responses((status = 200, description = "The puzzles.", body = Generated, example = json!({
        "seed": 42,
        "puzzles": [{
            "puzzle": ".57..9..83.8....54......9.....7.5.83.........46.8.2.....1......92....4.75..9..32.",
            "solution": "157439268398126754642587931219745683875693142463812579731264895926358417584971326",
            "clues": 26, "rating": 1.5, "level": "medium",
        }],
    }))),
)]
fn generate() {}

/// Make puzzles from a link
///
/// The same as POST, with the options in the query. With a `seed`, the answer may be cached for an
/// hour.
#[utoipa::path(
    get,
    path = "/generate",
    tag = "boards",
    responses((status = 200, description = "The puzzles.", body = Generated)),
)]
fn generate_from_query() {}

/// Repair a mistyped board
///
/// For a board with no solution, finds the fewest clues to correct or remove, up to three. For a
/// board with several, finds few clues to add that leave one.
#[utoipa::path(
    post,
    path = "/repair",
    tag = "boards",
    request_body(content = RepairRequest, example = json!({
        "board": "53..7....6..195....98....6.8.2.6...34..8.3..17...2...6.6....28....419..5....8..79",
    })),
    responses((status = 200, description = "The board could be read.", body = Repairs, example = json!({
        "status": "unsolvable", "stopped_early": false,
        "repairs": [{
            "changes": [{"row": 4, "col": 3, "from": 2, "to": 9}], "status": "unique",
            "board": "53..7....6..195....98....6.8.9.6...34..8.3..17...2...6.6....28....419..5....8..79",
        }, {
            "changes": [{"row": 4, "col": 3, "from": 2, "to": 0}], "status": "unique",
            "board": "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
        }],
    }))),
)]
fn repair() {}

/// Draw a puzzle
///
/// Gives an SVG picture of the board with its regions and rules, and if asked its solution or
/// pencil marks.
#[utoipa::path(
    post,
    path = "/render",
    tag = "boards",
    request_body(content = RenderRequest, example = json!({
        "board": "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
        "solution": true,
    })),
    responses((
        status = 200,
        description = "The board could be read.",
        body = String,
        content_type = "image/svg+xml",
        example = json!("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-4 -4 908 908\">…</svg>"),
    )),
)]
fn render() {}

/// Make links to a puzzle
///
/// They open it in SudokuPad and in f-puzzles, with its rules in words, and its solution if it has
/// just one.
#[utoipa::path(
    post,
    path = "/share",
    tag = "boards",
    request_body(content = ShareRequest, example = json!({
        "size": 4, "board": "...3.2.........1", "variant": "diagonal", "title": "Monday",
    })),
    responses((status = 200, description = "The board could be read.", body = Links, example = json!({
        "sudokupad": "https://sudokupad.app/fpuzzlesN4Ig…",
        "fpuzzles": "https://f-puzzles.com/?load=N4Ig…",
        "status": "unique",
    }))),
)]
fn share() {}

/// Answer a setter's questions
///
/// Which digits each cell can still hold, and which clues are not needed.
#[utoipa::path(
    post,
    path = "/analyze",
    tag = "boards",
    request_body(content = AnalyzeRequest, example = json!({"size": 4, "board": "12..34.........."})),
    responses((status = 200, description = "The board could be read.", body = Analysis, example = json!({
        "status": "multiple",
        "true_candidates": [
            "1", "2", "34", "34", "3", "4", "12", "12",
            "24", "13", "1234", "1234", "24", "13", "1234", "1234",
        ],
        "warnings": [{
            "code": "not_applicable",
            "detail": "`canonical` is left out: only classic 9×9 boards have that form",
        }],
    }))),
)]
fn analyze() {}

/// Whether the process is alive
#[utoipa::path(
    get,
    path = "/healthz",
    tag = "operations",
    responses((status = 200, description = "It is.", body = Health, example = json!({"status": "ok"}))),
)]
fn healthz() {}

/// Whether to send it requests
#[utoipa::path(
    get,
    path = "/readyz",
    tag = "operations",
    responses(
        (status = 200, description = "It is ready.", body = Health, example = json!({"status": "ok"})),
        (status = 503, description = "It is shutting down.", body = ProblemBody, content_type = "application/problem+json"),
    ),
)]
fn readyz() {}

/// This description
#[utoipa::path(
    get,
    path = "/openapi.yaml",
    tag = "operations",
    responses((status = 200, description = "An OpenAPI 3.1 document.", content_type = "application/yaml",
        body = Object, example = json!({"openapi": "3.1.0", "info": {"title": "ninefold"}}))),
)]
fn openapi() {}

/// Metrics for Prometheus
#[utoipa::path(
    get,
    path = "/metrics",
    tag = "operations",
    responses((status = 200, description = "Prometheus's text format.", body = String, content_type = "text/plain",
        example = "# TYPE ninefold_workers gauge\nninefold_workers 8\n")),
)]
fn metrics() {}

/// A puzzle file.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
struct File(());

#[derive(ToSchema)]
struct FileForm {
    #[schema(inline)]
    file: File,
}
