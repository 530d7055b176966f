use std::io::{Cursor, Read};

use ninefold_files::reader::Blocks;
use ninefold_files::{AnswerOptions, Format};

use super::*;
use crate::batch::FileOptions;
use crate::config::Settings;

const ROW: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79\n";

/// A source with a bug, which goes off on the worker that reads it.
struct Panics;

impl Read for Panics {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("a bug")
    }
}

fn engine_with(threads: &str) -> Arc<Engine> {
    Engine::start(&Settings::load(None, [], [("threads", threads.into())]).unwrap()).unwrap()
}

/// The answer, its number of rows, and the fault that ended it.
async fn answer_to(
    engine: &Arc<Engine>,
    file: impl Read + Send + 'static,
) -> (Vec<u8>, u64, Option<Fault>) {
    let (flow, source) = (Arc::new(Flow::new(Span::none())), Box::new(Blocks(file)));
    let options = AnswerOptions { format: Format::Csv, ..AnswerOptions::default() };
    let mut batch = engine.batch(flow, source, FileOptions::default(), options).unwrap();
    let mut answer = Vec::new();
    loop {
        match batch.next().await {
            Ok(Some(bytes)) => answer.extend_from_slice(&bytes),
            end => return (answer, batch.totals().rows, end.err()),
        }
    }
}

async fn rows_of(engine: &Arc<Engine>, file: impl Read + Send + 'static) -> (u64, Option<Fault>) {
    let (_, rows, fault) = answer_to(engine, file).await;
    (rows, fault)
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

#[tokio::test]
async fn workers_that_parse_side_by_side_give_the_answer_of_one_and_lose_no_fault() {
    let record = |id: usize| {
        let puzzle = if id % 1_700 == 900 { "53..7" } else { ROW.trim_end() };
        format!("{{\"id\": {id}, \"puzzle\": \"{puzzle}\"}}\n")
    };
    let file = Cursor::new(String::from_iter((0..12_000).map(record)));
    let alone = answer_to(&engine_with("1"), file.clone()).await;
    assert_eq!((alone.1, &alone.2), (12_000, &None));
    let four = engine_with("4");
    assert!(answer_to(&four, file.clone()).await == alone);

    let (answer, _, fault) = answer_to(&four, file.chain(FailsOnce(false))).await;
    assert!(answer == alone.0);
    assert!(fault.is_some_and(|fault| fault.detail.contains("a bad sector")));
}

#[tokio::test]
async fn a_panic_in_mid_batch_fails_that_batch_openly_and_no_other() {
    for threads in ["1", "3"] {
        let engine = engine_with(threads);
        let file = || Cursor::new(ROW.repeat(5000));
        let (broken, whole) =
            tokio::join!(rows_of(&engine, file().chain(Panics)), rows_of(&engine, file()));
        assert!((1..=5000).contains(&broken.0), "{broken:?}");
        assert_eq!((broken.1, whole), (Some(Fault::internal()), (5000, None)));
        assert_eq!(rows_of(&engine, file()).await, (5000, None));
    }
}
