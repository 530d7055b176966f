use std::task::{Context, Waker};

use super::*;

fn piece(text: &str) -> Piece {
    Piece { packed: text.into(), checksum: Crc::new(), totals: Totals::default(), unwritten: None }
}

/// A window with `jobs` that have started.
fn started(jobs: usize, budget: &Budget) -> Window {
    Window { jobs, ..Window::new(jobs, budget.clone()) }
}

/// One job's read of a chunk, and its slot.
fn read(window: &mut Window, rest: Rest) -> Option<u64> {
    let mut turn = window.begin_read()?;
    let slot = window.reserve(turn.memory.take());
    window.end_read(turn, rest);
    Some(slot)
}

/// What the consumer gets now: a piece's text, or how the batch ended.
fn poll(window: &mut Window) -> String {
    match window.poll_next(&Context::from_waker(Waker::noop())) {
        Poll::Ready(Next::Piece(_, piece)) => String::from_utf8(piece.packed).unwrap(),
        Poll::Ready(Next::End(end)) => {
            end.map_or_else(|fault| fault.code.as_str(), |_| "end").into()
        }
        Poll::Pending => "pending".into(),
    }
}

#[test]
fn pieces_leave_in_the_files_order_and_the_end_comes_after_them() {
    let mut window = started(2, &Budget::default());
    let first = read(&mut window, Rest::More).unwrap();
    let second = read(&mut window, Rest::End(Ok(Box::default()))).unwrap();
    assert_eq!(read(&mut window, Rest::More), None);

    window.fill(second, piece("second"));
    assert_eq!(poll(&mut window), "pending");
    window.fill(first, piece("first"));
    assert_eq!([(); 3].map(|()| poll(&mut window)), ["first", "second", "end"]);
}

#[test]
fn the_consumer_is_due_only_for_the_next_piece_and_a_patient_one_only_among_several() {
    for (is_patient, chunks, is_due) in
        [(false, 2, true), (true, MAX_READY - 1, false), (true, MAX_READY, true)]
    {
        let mut window = Window { is_patient, ..started(2, &Budget::default()) };
        let slots: Vec<_> = (0..chunks).map(|_| read(&mut window, Rest::More).unwrap()).collect();
        assert_eq!(poll(&mut window), "pending");
        assert!(window.fill(slots[1], piece("second")).is_none());
        assert_eq!(window.fill(slots[0], piece("first")).is_some(), is_due, "{chunks}");
    }
}

#[test]
fn a_job_that_retires_wakes_a_patient_consumer() {
    let mut window = Window { is_patient: true, ..started(1, &Budget::default()) };
    let slot = read(&mut window, Rest::NotYet).unwrap();
    assert_eq!(poll(&mut window), "pending");
    window.fill(slot, piece("rows"));
    assert!(window.consumer.is_some());
    assert!(window.begin_read().is_none() && window.consumer.is_none());
}

#[test]
fn a_chunk_that_is_not_all_written_keeps_its_place() {
    let mut window = started(2, &Budget::default());
    let slots = [(); 2].map(|()| read(&mut window, Rest::More).unwrap());
    window.fill(slots[0], Piece { unwritten: Some(Box::default()), ..piece("start") });
    window.fill(slots[1], piece("next"));
    assert_eq!([(); 2].map(|()| poll(&mut window)), ["start", "pending"]);
    window.fill(slots[0], piece("rest"));
    assert_eq!([(); 2].map(|()| poll(&mut window)), ["rest", "next"]);
}

#[test]
fn a_failure_passes_the_pieces_that_wait_since_one_may_be_missing() {
    let mut window = started(2, &Budget::default());
    let slots = [(); 2].map(|()| read(&mut window, Rest::More).unwrap());
    window.fill(slots[1], piece("after the gap"));
    window.fail(Fault::internal());
    assert_eq!(poll(&mut window), "internal");
    assert!(!window.admit_job());
}

#[test]
fn reading_stops_while_the_client_lags_and_goes_on_when_it_takes_a_piece() {
    for (others_hold, most) in [(0, MAX_READY + QUIET_EXTRA), (QUIET_BYTES, MAX_READY)] {
        let budget = Budget::default();
        let _others = budget.reserve(others_hold, Need::Start).unwrap();
        let mut window = started(32, &budget);
        let mut chunks = 0;
        while let Some(slot) = read(&mut window, Rest::More) {
            window.fill(slot, piece("rows"));
            chunks += 1;
        }
        assert_eq!(chunks, most);
        assert!(!window.admit_job());
        assert_eq!(poll(&mut window), "rows");
        assert!(window.admit_job());
        assert!(!window.admit_job(), "one job starts at a time");
    }
}

#[test]
fn reading_goes_on_for_a_patient_consumer_once_it_has_nearly_caught_up() {
    let mut window = Window { is_patient: true, ..started(2, &Budget::default()) };
    while let Some(slot) = read(&mut window, Rest::More) {
        window.fill(slot, piece("rows"));
    }
    for _ in 0..=QUIET_EXTRA {
        assert!(!window.admit_job());
        assert_eq!(poll(&mut window), "rows");
    }
    assert!(window.admit_job());
}

#[test]
fn input_that_arrives_during_a_read_is_not_missed() {
    let mut window = started(1, &Budget::default());
    let turn = window.begin_read().unwrap();
    window.input_arrived();
    window.end_read(turn, Rest::NotYet);

    let turn = window.begin_read().expect("there may be more");
    window.end_read(turn, Rest::NotYet);
    assert!(window.begin_read().is_none() && !window.admit_job());
    window.input_arrived();
    assert!(window.admit_job());
}

#[test]
fn with_no_memory_to_spare_a_batch_goes_on_one_chunk_at_a_time() {
    let mut window = started(2, &Budget::new(0));
    let slot = read(&mut window, Rest::More).unwrap();
    assert_eq!(read(&mut window, Rest::More), None);
    window.fill(slot, piece("rows"));
    assert_eq!(poll(&mut window), "rows");
    assert!(read(&mut window, Rest::More).is_some());
}

#[test]
fn a_further_chunk_is_charged_then_its_text_then_nothing() {
    let budget = Budget::default();
    let mut window = started(2, &budget);
    let slots = [(); 2].map(|()| read(&mut window, Rest::More).unwrap());
    assert_eq!(budget.used(), CHUNK_BYTES);
    slots.into_iter().for_each(|slot| drop(window.fill(slot, piece("rows"))));
    assert_eq!(budget.used(), 4);
    assert_eq!([(); 2].map(|()| poll(&mut window)), ["rows"; 2]);
    assert_eq!(budget.used(), 0);
}
