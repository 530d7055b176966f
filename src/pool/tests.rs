use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::join_all;
use tracing::Span;

use super::*;

fn flow() -> Arc<Flow> {
    Arc::new(Flow::new(Span::none()))
}

/// Work that ends only when it is cancelled, and says when it starts and stops.
fn endless(signals: mpsc::Sender<&'static str>) -> impl FnOnce(&dyn Pace) -> Result<(), Cancelled> {
    move |pace| {
        signals.send("started").unwrap();
        while pace.pause().is_ok() {
            std::thread::sleep(Duration::from_micros(100));
        }
        signals.send("stopped").unwrap();
        Err(Cancelled)
    }
}

#[tokio::test]
async fn work_that_only_pauses_shares_its_worker_and_stops_when_its_caller_leaves() {
    let (pool, flows) = (Pool::start(1, 8).unwrap(), [flow(), flow()]);
    let (signals, heard) = mpsc::channel();
    let mut long = flows.each_ref().map(|flow| Box::pin(pool.run(flow, endless(signals.clone()))));
    for work in &mut long {
        assert!(work.now_or_never().is_none());
        assert_eq!(heard.recv(), Ok("started"));
    }

    assert_eq!(pool.run(&flow(), |_| Ok(7)).await, Ok(7));
    assert!(heard.try_recv().is_err());
    drop(long);
    assert_eq!([heard.recv(), heard.recv()], [Ok("stopped"); 2]);
}

#[tokio::test]
async fn no_more_jobs_run_than_there_are_workers_and_few_more_have_begun_than_may_pause() {
    static RUNNING: AtomicUsize = AtomicUsize::new(0);
    static BEGUN: AtomicUsize = AtomicUsize::new(0);
    let pool = Pool::start(2, 1000).unwrap();
    let flows: Vec<_> = (0..queue::MAX_PAUSED + 20).map(|_| flow()).collect();
    let jobs = flows.iter().map(|flow| {
        pool.run(flow, |pace| {
            let (begun, mut running) = (BEGUN.fetch_add(1, SeqCst) + 1, 0);
            for _ in 0..3 {
                running = running.max(RUNNING.fetch_add(1, SeqCst) + 1);
                std::thread::sleep(Duration::from_millis(1));
                RUNNING.fetch_sub(1, SeqCst);
                pace.pause()?;
            }
            BEGUN.fetch_sub(1, SeqCst);
            Ok((running, begun))
        })
    });
    let (running, begun): (Vec<_>, Vec<_>) =
        join_all(jobs).await.into_iter().map(Result::unwrap).unzip();
    assert_eq!(running.iter().max(), Some(&2));
    assert!((3..=queue::MAX_PAUSED + 2).contains(begun.iter().max().unwrap()));
}

#[tokio::test]
async fn the_clock_of_paused_work_stands_still() {
    const OTHER_WORK: Duration = Duration::from_millis(50);
    let pool = Arc::new(Pool::start(1, 8).unwrap());
    let (other, own) = (Arc::clone(&pool), flow());
    let lag = pool.run(&own, move |pace| {
        let (done, is_done) = mpsc::channel();
        other.spawn(&flow(), move |_| {
            std::thread::sleep(OTHER_WORK);
            done.send(()).unwrap();
            Turn::Done
        });
        while is_done.try_recv().is_err() {
            pace.pause()?;
        }
        Ok(pace.now().elapsed())
    });
    assert!(lag.await.unwrap() >= OTHER_WORK);
    assert!(own.timing.queue() >= OTHER_WORK);
}

#[tokio::test]
async fn quick_work_runs_on_the_spot_and_falls_back_to_a_worker_if_it_is_slow() {
    let (pool, flow) = (Pool::start(1, 8).unwrap(), flow());
    let is_on_worker = || std::thread::current().name() == Some("worker");
    assert_eq!(pool.run_quick(&flow, move |_| Ok(is_on_worker())).await, Ok(false));
    let slow = pool.run_quick(&flow, move |pace| {
        std::thread::sleep(ON_THE_SPOT);
        pace.pause().map(|()| is_on_worker())
    });
    assert_eq!(slow.await, Ok(true));
    assert!(flow.timing.solve() >= 2 * ON_THE_SPOT);
}

#[tokio::test]
async fn a_full_queue_refuses() {
    let (pool, flow) = (Pool::start(1, 1).unwrap(), flow());
    let (signals, heard) = mpsc::channel();
    let mut long = Box::pin(pool.run(&flow, endless(signals)));
    assert!((&mut long).now_or_never().is_none());
    assert_eq!(heard.recv(), Ok("started"));
    let mut waiting = Box::pin(pool.run(&flow, |_| Ok(1)));
    assert!((&mut waiting).now_or_never().is_none());

    assert_eq!(pool.run(&flow, |_| Ok(2)).await, Err(PoolError::Full));
    drop(long);
    assert_eq!(waiting.await, Ok(1));
}

#[tokio::test]
async fn a_panic_fails_only_its_own_job() {
    let (pool, flow) = (Pool::start(1, 8).unwrap(), flow());
    assert_eq!(pool.run::<()>(&flow, |_| panic!("a bug")).await, Err(PoolError::Failed));
    assert_eq!(pool.run(&flow, |_| Ok(3)).await, Ok(3));
}

#[test]
fn flows_get_equal_time_however_long_their_turns() {
    let queue = Queue::new(1);
    let flows = [(flow(), Duration::from_millis(1)), (flow(), Duration::from_millis(9))];
    for (flow, _) in &flows {
        queue.push(Arc::clone(flow), Box::new(|_| Turn::Again));
    }
    let mut job = queue.first().unwrap();
    for _ in 0..100 {
        let (flow, turn) = flows.iter().find(|(flow, _)| Arc::ptr_eq(flow, &job.flow)).unwrap();
        flow.charge(*turn);
        job = queue.next(Some(job)).unwrap();
    }
    assert_eq!(flows.map(|(flow, _)| flow.timing.solve().as_millis()), [90, 90]);
}
