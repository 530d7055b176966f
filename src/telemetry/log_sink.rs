//! Hands log lines to a thread of their own, so that a slow sink never stalls a request.
//!
//! tracing-appender does the same with an allocation and a system call for each line, which costs
//! 4 µs more: a quarter of a request.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

/// Lines beyond this backlog are dropped and counted.
const MAX_BACKLOG: usize = 4 << 20;
/// Lines gather this long, so that under load they share a wake-up and a system call.
const GATHER_TIME: Duration = Duration::from_millis(20);
/// A sink that is stuck must not keep the process from ending.
const LAST_WRITE_TIME: Duration = Duration::from_secs(1);

/// Each `write` takes one whole line, and never blocks on the sink.
#[derive(Clone)]
pub struct LogSink(Arc<Shared>);

#[derive(Default)]
struct Shared {
    backlog: Mutex<Backlog>,
    filled: Condvar,
    written: Condvar,
}

#[derive(Default)]
struct Backlog {
    text: Vec<u8>,
    dropped_lines: u64,
    writing: bool,
}

impl LogSink {
    pub fn start(sink: impl Write + Send + 'static) -> io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let writer = Arc::clone(&shared);
        std::thread::Builder::new().name("log".into()).spawn(move || writer.write_to(sink))?;
        Ok(Self(shared))
    }

    pub fn push(&self, line: &[u8]) {
        let mut backlog = self.0.backlog.lock();
        if backlog.text.len() >= MAX_BACKLOG {
            backlog.dropped_lines += 1;
            return;
        }
        if backlog.text.is_empty() {
            self.0.filled.notify_one();
        }
        backlog.text.extend_from_slice(line);
    }

    pub fn wait_until_written(&self) {
        let unwritten = |backlog: &mut Backlog| backlog.writing || !backlog.text.is_empty();
        self.0.written.wait_while_for(&mut self.0.backlog.lock(), unwritten, LAST_WRITE_TIME);
    }
}

impl Shared {
    fn write_to(&self, mut sink: impl Write) {
        let mut text = Vec::new();
        loop {
            self.filled.wait_while(&mut self.backlog.lock(), |backlog| backlog.text.is_empty());
            std::thread::sleep(GATHER_TIME);
            let mut backlog = self.backlog.lock();
            std::mem::swap(&mut backlog.text, &mut text);
            let dropped_lines = std::mem::take(&mut backlog.dropped_lines);
            backlog.writing = true;
            drop(backlog);
            // There is nowhere left to report a log that can't be written.
            let _ = sink.write_all(&text);
            text.clear();
            if dropped_lines > 0 {
                tracing::warn!(dropped_lines, "the log's reader was too slow");
            }
            self.backlog.lock().writing = false;
            self.written.notify_all();
        }
    }
}

impl Write for LogSink {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        self.push(line);
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sink_that_never_reads_costs_lines_and_blocks_nobody() {
        let (_unread, pipe) = io::pipe().unwrap();
        let sink = LogSink::start(pipe).unwrap();
        for _ in 0..4 * MAX_BACKLOG / 1024 {
            sink.push(&[b'x'; 1024]);
        }
        let backlog = sink.0.backlog.lock();
        assert!(backlog.text.len() <= MAX_BACKLOG);
        assert!(backlog.dropped_lines > 0);
    }
}
