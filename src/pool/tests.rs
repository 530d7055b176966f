use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::join_all;
use tracing::Span;

use super::*;

fn pool(threads: usize, max_queued: usize) -> Pool {
    Pool::start(threads, max_queued, Budget::default()).unwrap()
}

/// One that has had enough time to be long.
fn long_flow() -> Arc<Flow> {
    let flow = flow();
    flow.charge(Duration::from_nanos(flow::SHORT_NANOS));
    flow
}

fn flow() -> Arc<Flow> {
    Arc::new(Flow::new(Span::none()))
}

/// Work that ends only when it is cancelled, and says when it starts and stops.
fn endless(signals: mpsc::Sender<&'static str>) -> impl Fn(&dyn Pace) -> Result<(), Cancelled> {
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
    let (pool, flows) = (pool(1, 8), [flow(), flow()]);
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
    let pool = pool(2, 1000);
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

#[test]
fn of_requests_that_wait_the_smaller_go_first() {
    let pool = pool(1, 1000);
    let ((release, held), (tell, heard)) = (mpsc::channel::<()>(), mpsc::channel());
    let started = tell.clone();
    pool.spawn(&flow(), move |_| {
        started.send(usize::MAX).unwrap();
        held.recv().unwrap();
        Turn::Done
    });
    heard.recv().unwrap();
    for bytes in [60_000, 50_000, 0, 3_000, 55_000] {
        let (flow, tell) = (flow(), tell.clone());
        flow.start_behind_smaller(bytes);
        pool.spawn(&flow, move |_| {
            tell.send(bytes).unwrap();
            Turn::Done
        });
    }
    release.send(()).unwrap();
    assert_eq!(Vec::from_iter(heard.iter().take(5)), [0, 3_000, 50_000, 55_000, 60_000]);
}

#[tokio::test]
async fn the_clock_of_paused_work_stands_still() {
    const OTHER_WORK: Duration = Duration::from_millis(50);
    let pool = Arc::new(pool(1, 8));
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
    assert!(own.waited.get() >= OTHER_WORK);
}

#[tokio::test]
async fn quick_work_runs_on_the_spot_and_falls_back_to_a_worker_if_it_is_slow() {
    let (pool, flow) = (pool(1, 8), flow());
    let is_on_worker = || std::thread::current().name() == Some("worker");
    assert_eq!(pool.run_quick(&flow, move |_| Ok(is_on_worker())).await, Ok(false));
    let slow = pool.run_quick(&flow, move |pace| {
        std::thread::sleep(ON_THE_SPOT);
        pace.pause().map(|()| is_on_worker())
    });
    assert_eq!(slow.await, Ok(true));
    assert!(flow.worked.get() >= 2 * ON_THE_SPOT);
}

#[tokio::test]
async fn a_full_queue_refuses() {
    let (pool, flow) = (pool(1, 1), flow());
    let (signals, heard) = mpsc::channel();
    let mut long = Box::pin(pool.run(&flow, endless(signals)));
    assert!((&mut long).now_or_never().is_none());
    assert_eq!(heard.recv(), Ok("started"));
    let mut waiting = Box::pin(pool.run(&flow, |_| Ok(1)));
    assert!((&mut waiting).now_or_never().is_none());

    assert_eq!(pool.run(&flow, |_| Ok(2)).await, Err(full()));
    drop(long);
    assert_eq!(waiting.await, Ok(1));
}

#[tokio::test]
async fn a_panic_fails_only_its_own_job() {
    let (pool, flow) = (pool(1, 8), flow());
    assert_eq!(pool.run::<()>(&flow, |_| panic!("a bug")).await, Err(Fault::internal()));
    assert_eq!(pool.run(&flow, |_| Ok(3)).await, Ok(3));
}

#[test]
fn flows_get_equal_time_however_long_their_turns() {
    let queue = Queue::new(1, Budget::default());
    let flows = [(flow(), Duration::from_millis(1)), (flow(), Duration::from_millis(9))];
    for (flow, _) in &flows {
        queue.push(Arc::clone(flow), Box::new(|_| Turn::Again));
    }
    let mut job = queue.first().unwrap();
    for _ in 0..100 {
        let (flow, turn) = flows.iter().find(|(flow, _)| Arc::ptr_eq(flow, &job.flow)).unwrap();
        flow.charge(*turn);
        job = queue.next(queue::Ended { unfinished: Some(job), ..Default::default() }).unwrap();
    }
    assert_eq!(flows.map(|(flow, _)| flow.worked.get().as_millis()), [90, 90]);
}

/// Holds `bytes` over a few slices, and gives the most that such jobs held together.
fn holding(
    bytes: usize,
    all_held: &'static AtomicUsize,
) -> impl Fn(&dyn Pace) -> Result<usize, Cancelled> {
    move |pace| {
        let block = std::hint::black_box(vec![0_u8; bytes]);
        pace.pause()?;
        let most = all_held.fetch_add(block.len(), SeqCst) + block.len();
        let slices = (0..3).try_for_each(|_| {
            std::thread::sleep(Duration::from_millis(1));
            pace.pause()
        });
        all_held.fetch_sub(block.len(), SeqCst);
        slices.map(|()| most)
    }
}

#[tokio::test]
async fn jobs_past_the_budget_wait_and_all_end_even_if_one_alone_is_too_large() {
    static HELD: AtomicUsize = AtomicUsize::new(0);
    let budget = Budget::new(8 << 20);
    let pool = Pool::start(2, 100, budget.clone()).unwrap();
    let flows: Vec<_> = (0..40).map(|_| flow()).collect();
    let jobs = flows.iter().map(|flow| pool.run(flow, holding(1 << 20, &HELD)));
    let most = join_all(jobs).await.into_iter().map(Result::unwrap).max().unwrap();
    // Solvers get half of the budget, and one may overdraw it.
    assert!((2 << 20..=5 << 20).contains(&most), "{most}");
    assert_eq!(pool.run(&flow(), holding(16 << 20, &HELD)).await, Ok(16 << 20));
}

#[tokio::test]
async fn a_short_request_is_answered_while_long_ones_fill_every_seat_and_the_queue() {
    let (pool, (signals, heard)) = (pool(1, seats::MAX_SEATED + 8), mpsc::channel());
    let flows: Vec<_> = (0..seats::MAX_SEATED + 8).map(|_| long_flow()).collect();
    let work = |flow| Box::pin(pool.run(flow, endless(signals.clone())));
    let mut long: Vec<_> = flows.iter().map(work).collect();
    assert!(long.iter_mut().all(|work| work.now_or_never().is_none()));
    // Those that find no seat are stopped, to start again later.
    assert_eq!(heard.iter().filter(|&signal| signal == "stopped").take(8).count(), 8);

    static HELD: AtomicUsize = AtomicUsize::new(0);
    assert_eq!(pool.run(&flow(), holding(1000, &HELD)).await, Ok(1000));
}

#[tokio::test]
async fn a_large_reply_is_refused_while_the_process_holds_too_much_and_a_small_one_is_not() {
    let budget = Budget::measured(8 << 20, || 8 << 20);
    budget.measure();
    let pool = Pool::start(1, 8, budget).unwrap();
    assert_eq!(pool.run(&flow(), |_| Ok(vec![0_u8; 1 << 20])).await, Err(Budget::full()));
    assert_eq!(pool.run(&flow(), |_| Ok(vec![7_u8])).await, Ok(vec![7]));
}

#[test]
fn a_short_flow_goes_before_long_ones_in_every_turn() {
    let (queue, short) = (Queue::new(1, Budget::default()), flow());
    for flow in [long_flow(), long_flow(), Arc::clone(&short)] {
        queue.push(flow, Box::new(|_| Turn::Again));
    }
    let mut job = queue.first().unwrap();
    while !short.is_long() {
        assert!(Arc::ptr_eq(&job.flow, &short));
        short.charge(Duration::from_millis(1));
        job = queue.next(queue::Ended { unfinished: Some(job), ..Default::default() }).unwrap();
    }
    assert!(!Arc::ptr_eq(&job.flow, &short));
}
