//! Lets single boards that wait together share one hop to a worker, and one vector.
//!
//! Waking a thread costs more than solving an ordinary board. So a courier task gathers the
//! boards, takes them to the pool as one urgent job, and hands out the answers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ninefold_core::Board;
use ninefold_core::internals::pace::{Cancelled, Deadline, Unhurried};
use ninefold_core::internals::solver::{Answer, Solver};
use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::http::App;
use crate::http::middleware::exchange::Exchange;
use crate::http::problem::Problem;
use crate::pool::{Flow, PoolError};

const MAX_GROUP: usize = 64;
/// A group that takes longer gives up its place in front, and each board goes on alone.
const URGENT_TIME: Duration = Duration::from_millis(2);

#[derive(Default)]
pub struct SolveQueue(Mutex<Waiting>);

#[derive(Default)]
struct Waiting {
    tickets: Vec<Ticket>,
    /// Boards that have no answer yet, whether here or with a courier.
    unanswered: usize,
}

struct Ticket {
    board: Board,
    flow: Arc<Flow>,
    queued_at: Instant,
    /// Dropped unanswered if the group fails or is slow.
    reply: oneshot::Sender<Answer>,
}

impl SolveQueue {
    pub fn depth(&self) -> usize {
        self.0.lock().unanswered
    }
}

/// Solves one board, ahead of all batch work unless it proves slow.
pub async fn solve(app: &Arc<App>, exchange: &Exchange, board: Board) -> Result<Answer, Problem> {
    let (reply, answer) = oneshot::channel();
    let ticket =
        Ticket { board, flow: Arc::clone(&exchange.flow), queued_at: Instant::now(), reply };
    let needs_courier = {
        let mut waiting = app.solve_queue.0.lock();
        if waiting.unanswered >= app.settings.max_queued {
            return Err(PoolError::Full.into());
        }
        waiting.unanswered += 1;
        waiting.tickets.push(ticket);
        waiting.tickets.len() % MAX_GROUP == 1
    };
    if needs_courier {
        tokio::spawn(carry_group(Arc::clone(app)));
    }
    match answer.await {
        Ok(answer) => Ok(answer),
        Err(_) => app.work(exchange, move |solver, pace| solver.solve(&board, pace)).await,
    }
}

async fn carry_group(app: Arc<App>) {
    // Every request that is ready to be read gets its turn first, and joins the group.
    tokio::task::yield_now().await;
    let group: Vec<_> = {
        let tickets = &mut app.solve_queue.0.lock().tickets;
        tickets.drain(..tickets.len().min(MAX_GROUP)).collect()
    };
    let (size, solver) = (group.len(), app.engine.solver);
    let solved = app.engine.pool.run_urgently(move || (solve_group(solver, &group), group)).await;
    app.solve_queue.0.lock().unanswered -= size;
    if let Ok((Ok(answers), group)) = solved {
        for (ticket, answer) in group.into_iter().zip(answers) {
            // The client may have left.
            drop(ticket.reply.send(answer));
        }
    }
}

fn solve_group(solver: Solver, group: &[Ticket]) -> Result<Vec<Answer>, Cancelled> {
    let started = Instant::now();
    let span = |ticket: &Ticket| tracing::debug_span!(parent: &ticket.flow.span, "solve");
    let _spans: Vec<_> = group.iter().map(span).filter(|span| !span.is_disabled()).collect();
    let boards: Vec<_> = group.iter().map(|ticket| ticket.board).collect();
    let mut answers = Vec::with_capacity(group.len());
    let solved = solver.solve_all(
        &boards,
        &mut answers,
        &Deadline { pace: &Unhurried, at: started + URGENT_TIME },
    );
    let elapsed = started.elapsed();
    for Ticket { flow, queued_at, .. } in group {
        flow.timing.add_queue(started - *queued_at);
        flow.timing.add_solve(elapsed);
    }
    solved.map(|()| answers)
}
