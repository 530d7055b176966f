use std::io::{self, Cursor, Read};

use super::*;
use crate::Format;
use crate::local::threads::with_threads;
use crate::local::wait_for;

const ROW: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79\n";

struct Blocks<R>(R);

impl<R: Read + Send> Source for Blocks<R> {
    fn next(&mut self) -> io::Result<bytes::Bytes> {
        let mut block = vec![0; reader::READ_BYTES];
        let length = self.0.read(&mut block)?;
        block.truncate(length);
        Ok(block.into())
    }
}

/// A source with a bug, which goes off on the worker that reads it.
struct Panics;

impl Read for Panics {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("a bug")
    }
}

/// The answer, its number of rows, and the fault that ended it.
fn answer_to(
    executor: &Arc<dyn Executor>,
    file: impl Read + Send + 'static,
) -> (Vec<u8>, u64, Option<Fault>) {
    let (source, host) = (Box::new(Blocks(file)), None);
    let input = Input { source, host, content_encoding: None };
    let options = BatchOptions { format: Format::Csv, ..BatchOptions::default() };
    let mut batch = BatchSetup::default().start(executor.clone(), input, options).unwrap();
    let mut answer = Vec::new();
    loop {
        match wait_for(batch.next(), || Ok(())).unwrap() {
            Ok(Some(bytes)) => answer.extend_from_slice(&bytes),
            end => return (answer, batch.totals.rows, end.err()),
        }
    }
}

/// A disk that fails once, and then seems to be at the file's end.
struct FailsOnce(bool);

impl Read for FailsOnce {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        if std::mem::replace(&mut self.0, true) {
            Ok(0)
        } else {
            Err(io::Error::other("a bad sector"))
        }
    }
}

#[test]
fn workers_that_parse_side_by_side_give_the_answer_of_one_and_lose_no_fault() {
    let record = |id: usize| {
        let puzzle = if id % 1_700 == 900 { "53..7" } else { ROW.trim_end() };
        format!("{{\"id\": {id}, \"puzzle\": \"{puzzle}\"}}\n")
    };
    let file = Cursor::new(String::from_iter((0..12_000).map(record)));
    let alone = with_threads(1, |one| answer_to(&one, file.clone())).unwrap();
    assert_eq!((alone.1, &alone.2), (12_000, &None));
    assert!(with_threads(4, |four| answer_to(&four, file.clone())).unwrap() == alone);

    let failing = file.chain(FailsOnce(false));
    let (answer, _, fault) = with_threads(4, |four| answer_to(&four, failing)).unwrap();
    assert!(answer == alone.0);
    assert!(fault.is_some_and(|fault| fault.detail.contains("a bad sector")));
}

#[test]
fn a_panic_in_mid_batch_fails_that_batch_openly_and_no_other() {
    let file = || Cursor::new(ROW.repeat(5000));
    for threads in [1, 3] {
        let both = |it| (answer_to(&it, file().chain(Panics)), answer_to(&it, file()));
        let ((_, rows, fault), (_, all_rows, no_fault)) = with_threads(threads, both).unwrap();
        assert!(rows <= 5000 && fault == Some(Fault::internal()), "{rows}: {fault:?}");
        assert_eq!((all_rows, no_fault), (5000, None));
    }
}
