//! Listens, and stops gracefully.

mod activity;
mod connection;
mod memory;
mod socket;
mod upkeep;

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use ninefold_files::batch::BatchSetup;
use ninefold_files::memory::Need;
use tokio::net::{TcpListener, TcpSocket};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use tokio_util::task::TaskTracker;

use crate::config::{self, SettingError, Settings};
use crate::http::{App, Service};
use crate::pool::Pool;
use memory::MemoryShares;

const BACKLOG: u32 = 4096;
/// How long accepting pauses when descriptors or memory have run out.
const ACCEPT_RETRY: Duration = Duration::from_millis(50);
/// How long aborted batches get to write their last line.
const ABORT_TIME: Duration = Duration::from_secs(1);

/// Serves until SIGTERM or SIGINT.
pub async fn serve(settings: Settings) -> Result<(), Box<dyn std::error::Error>> {
    // Once this has a handler, a spool past `ulimit -f` fails to be written and kills nothing.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let mut next_delay = async |usual| {
        tokio::select! {
            _ = terminate.recv() => usual,
            // Someone at a terminal has no balancer to wait for.
            _ = interrupt.recv() => Duration::ZERO,
        }
    };
    // Where the limit can't be raised, accepting pauses whenever it is reached.
    drop(rlimit::increase_nofile_limit(u64::MAX));
    if let Err(error) = tempfile::tempfile_in(&settings.spool_dir) {
        let cause = format!("can't write in {}: {error}", settings.spool_dir.display());
        return Err(SettingError::new("spool_dir", cause).into());
    }
    let memory = MemoryShares::of(&settings);
    let pool = Pool::start(settings.threads, settings.max_queued, memory.budget.clone())
        .map_err(|error| SettingError::new("threads", error))?;
    let setup = BatchSetup { memory: memory.budget, ..settings.batch_setup()? };
    let app = App::new(settings, pool, setup, memory.spools)?;
    let settings = &app.settings;
    upkeep::start(Arc::clone(&app))?;

    let tasks = TaskTracker::new();
    let listener = listen("listen", &settings.listen)?;
    let mut metrics_address = None;
    if let Some(address) = &settings.metrics_listen {
        let listener = listen("metrics_listen", address)?;
        metrics_address = Some(listener.local_addr()?.to_string());
        tasks.spawn(accept(listener, Service::metrics(&app), tasks.clone()));
    }
    let address = listener.local_addr()?.to_string();
    tasks.spawn(accept(listener, Service::api(&app), tasks.clone()));
    tracing::info!(
        address,
        metrics_address,
        backend = app.setup.solver.backend(),
        threads = settings.threads as u64,
        version = env!("CARGO_PKG_VERSION"),
        "listening on http://{address}",
    );

    let delay = next_delay(settings.shutdown_delay).await;
    tokio::select! {
        () = stop(&app, delay, &tasks) => tracing::info!("stopped"),
        _ = next_delay(delay) => tracing::warn!("stopped at once by a second signal"),
    }
    Ok(())
}

async fn stop(app: &App, delay: Duration, tasks: &TaskTracker) {
    tracing::info!("draining");
    app.shutdown.draining.store(true, Relaxed);
    sleep(delay).await;
    app.shutdown.closing.cancel();
    tasks.close();
    if timeout(app.settings.shutdown_timeout, tasks.wait()).await.is_err() {
        tracing::warn!("shutdown_timeout has passed; aborting the work in flight");
        app.shutdown.overdue.cancel();
        drop(timeout(ABORT_TIME, tasks.wait()).await);
    }
}

fn listen(setting: &str, address: &str) -> Result<TcpListener, SettingError> {
    let bind = |address: SocketAddr| {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    bind(config::resolve(setting, address)?)
        .map_err(|error| SettingError::new(setting, format!("can't listen on {address}: {error}")))
}

async fn accept(listener: TcpListener, service: Arc<Service>, tasks: TaskTracker) {
    let app = &service.app;
    let room = Arc::new(Semaphore::new(app.settings.max_connections));
    let accepting = async {
        loop {
            while !app.setup.memory.has_room(0, Need::Finish) {
                sleep(ACCEPT_RETRY).await;
            }
            let stream = match listener.accept().await {
                Ok((stream, _)) => stream,
                Err(error) => {
                    tracing::warn!(%error, "a connection could not be accepted");
                    sleep(ACCEPT_RETRY).await;
                    continue;
                }
            };
            let Ok(slot) = Arc::clone(&room).acquire_owned().await else { break };
            tasks.spawn(connection::serve(stream, Arc::clone(&service), slot));
        }
    };
    app.shutdown.closing.run_until_cancelled(accepting).await;
}
