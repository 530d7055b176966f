//! `POST /solve`.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::HeaderValue;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use ninefold_core::unstable::SolveRequest;
use ninefold_core::{Answer, Board, Solution, Status};

use crate::http::App;
use crate::http::extract::question::read_question;
use crate::http::middleware::exchange::Exchange;
use crate::http::problem::Problem;
use axum::Json;

pub async fn solve(
    State(app): State<Arc<App>>,
    Extension(exchange): Extension<Arc<Exchange>>,
    request: Request,
) -> Result<Response, Problem> {
    answer(&app, &exchange, request).await
}

pub async fn answer(app: &App, exchange: &Exchange, request: Request) -> Result<Response, Problem> {
    let asked: SolveRequest = read_question(app, exchange, request).await?;
    let in_full = |solution: Solution| (solution.status, Json(solution).into_response());
    let (status, reply) = match asked.plain_board() {
        Some(board) => {
            let answer =
                app.at_once(exchange, move |solver, pace| solver.solve_board(&board, pace));
            match answer.await? {
                Answer::Unique(solution) => (Status::Unique, unique_reply(&solution)),
                answer => in_full(Solution::of_board(&board, &answer)),
            }
        }
        // Boxed, or every request would copy a future of this size.
        None => in_full(Box::pin(app.reply(exchange, asked)).await?),
    };
    exchange.set_rows(1);
    app.metrics.count_puzzles(status.as_str(), 1);
    Ok(reply)
}

fn unique_reply(solution: &Board) -> Response {
    /// Room for the headers that every reply gets.
    const HEADERS: usize = 4;
    let mut reply = Response::new(unique_solution(solution).into());
    reply.headers_mut().reserve(HEADERS);
    reply.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    reply
}

/// Writes what [`Solution`] would, in 450 instructions. serde takes 4,500, as many as solving does.
fn unique_solution(solution: &Board) -> Vec<u8> {
    let cells = solution.to_text();
    let mut grid = [*b"[0,0,0,0,0,0,0,0,0],"; 9];
    for (row, digits) in grid.iter_mut().zip(cells.as_chunks::<9>().0) {
        for (column, &digit) in digits.iter().enumerate() {
            row[1 + 2 * column] = digit;
        }
    }
    grid[8][19] = b']';
    let parts: [&[u8]; 5] = [
        br#"{"status":"unique","solution":""#,
        &cells,
        br#"","solution_grid":["#,
        grid.as_flattened(),
        br#","count":1,"count_exact":true}"#,
    ];
    parts.concat()
}

#[test]
fn the_short_way_writes_the_same_reply() {
    let text = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    let in_full = ninefold_core::solve(text.parse::<Board>().unwrap());
    let solution = in_full.solution.as_ref().unwrap().to_board().unwrap();
    assert_eq!(unique_solution(&solution), serde_json::to_vec(&in_full).unwrap());
}
