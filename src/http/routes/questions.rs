//! The routes that put one of the core's questions.

use std::sync::atomic::Ordering::Relaxed;

use axum::extract::Request;
use axum::http::Method;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::IntoResponse;
use futures_util::TryStreamExt;
use ninefold_core::unstable::{FromOptions, Pace, Question, RenderRequest, Series, SolveRequest};
use ninefold_core::{Answer, Board, GenerateRequest, Solution, Status};
use serde::Serialize;

use super::{Own, Reply, Shared, json, written_json};
use crate::http::app::{App, solving};
use crate::http::extract::question::read_question;
use crate::http::middleware::exchange::Exchange;

/// A question whose route has nothing to add: its reply is sent as JSON.
pub trait Plain: FromOptions + Question<Reply: Serialize + Send> + Send + 'static {}
impl<Q: FromOptions + Question<Reply: Serialize + Send> + Send + 'static> Plain for Q {}

pub async fn ask<Q: Plain>(app: Shared, exchange: Own, request: Request) -> Reply {
    answer::<Q>(&app, &exchange, request).await
}

/// [`ask`], for a caller that does not come through the router.
pub async fn answer<Q: Plain>(app: &App, exchange: &Exchange, request: Request) -> Reply {
    let asked: Q = read_question(app, exchange, request).await?;
    json(&app.reply(exchange, asked).await?)
}

pub async fn render(app: Shared, exchange: Own, request: Request) -> Reply {
    let asked: RenderRequest = read_question(&app, &exchange, request).await?;
    // A browser that is sent here opens the picture as a page of ours.
    let headers =
        [(CONTENT_TYPE, "image/svg+xml"), (CONTENT_SECURITY_POLICY, "default-src 'none'")];
    Ok((headers, app.reply(&exchange, asked).await?.svg).into_response())
}

pub async fn generate(app: Shared, exchange: Own, request: Request) -> Reply {
    let may_be_cached = request.method() != Method::POST;
    let asked: GenerateRequest = read_question(&app, &exchange, request).await?;
    let series = Series::new(&asked)?;
    let puzzles = app.pool.generate(&exchange.flow, &series, app.setup.solver).try_concat().await?;
    exchange.tally.rows.store(series.count, Relaxed);
    // A cache would repeat a random seed. It must not keep a seed's puzzles far into the next release.
    let caching = if asked.seed.is_some() { "max-age=3600" } else { "no-store" };
    let headers = may_be_cached.then_some([(CACHE_CONTROL, caching)]);
    Ok((headers, json(&series.reply(puzzles))?).into_response())
}

pub async fn solve(app: &App, exchange: &Exchange, request: Request) -> Reply {
    let asked: SolveRequest = read_question(app, exchange, request).await?;
    let in_full = |solution: Solution| (solution.status, json(&solution));
    let (status, reply) = match asked.plain_board() {
        Some(board) => {
            let solver = app.setup.solver;
            let work = move |pace: &dyn Pace| solving(|| solver.solve_board(&board, pace));
            match app.pool.run_quick(&exchange.flow, work).await? {
                Answer::Unique(solution) => {
                    (Status::Unique, Ok(written_json(unique_solution(&solution))))
                }
                answer => in_full(Solution::of_board(&board, &answer)),
            }
        }
        // Boxed, or every request would copy a future of this size.
        None => in_full(Box::pin(app.reply(exchange, asked)).await?),
    };
    exchange.tally.rows.store(1, Relaxed);
    app.metrics.count_puzzles(status.as_str(), 1);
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
