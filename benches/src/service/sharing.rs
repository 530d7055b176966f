//! A batch and a hint on two workers, beside two clients that ask for long work without a break.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::Bench;
use super::over_http::{Server, curl};

const SLOWEST_REPAIR: &str =
    ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
/// Its next digit takes a dozen steps.
const HARD_HINT: &str =
    ".48..367.9372864156.14....81739458..4.97.8..1.8.3.1.4.89..3...43148.....7.2..4.83";
const BUSY_CLIENTS: usize = 2;
const HINTS: usize = 200;
/// Long enough for the busy clients' first requests to have started.
const WARM_UP: Duration = Duration::from_millis(20);

pub fn run(bench: &Bench<'_>) -> Result<()> {
    let mut command = Command::new(&bench.program);
    command.args(["--listen", "127.0.0.1:0", "--threads", "2"]);
    let server = Server::start(&mut command, &bench.scratch.join("sharing.log"))?;
    let batch = || curl(&server.url("/batch"), &bench.challenge, Path::new("/dev/null"));
    for (work, path, board) in [
        ("the slowest repair", "/repair", SLOWEST_REPAIR),
        // The empty board's digits are interchangeable, which makes its count short work.
        ("a count to a million", "/solve?count_limit=1000000", &format!("{:.<81}", "123456789")),
    ] {
        let long_work = || post(&server, path, board);
        bench.compare(
            &format!("challenge_50k beside {work}"),
            "ms",
            [("busy", &mut || beside(&long_work, batch)), ("quiet", &mut || batch())],
        )?;
        let hints = || (0..HINTS).map(|_| post(&server, "/hint", HARD_HINT)).collect();
        let mut times: Vec<f64> = beside(&long_work, hints)?;
        times.sort_by(f64::total_cmp);
        let (median, longest) = (times[HINTS / 2], times[HINTS - 1]);
        println!("{HINTS} hints beside {work}: median {median:.1} ms, longest {longest:.1} ms");
    }
    Ok(())
}

/// Runs `measure` while the busy clients repeat `request`.
fn beside<T>(
    request: &(impl Fn() -> Result<f64> + Sync),
    measure: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let is_over = AtomicBool::new(false);
    std::thread::scope(|threads| {
        let repeat = || {
            while !is_over.load(Relaxed) {
                request()?;
            }
            anyhow::Ok(())
        };
        let clients = [(); BUSY_CLIENTS].map(|()| threads.spawn(repeat));
        std::thread::sleep(WARM_UP);
        let measured = measure();
        is_over.store(true, Relaxed);
        for client in clients {
            client.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        }
        measured
    })
}

/// Milliseconds from the start of the connection to the reply's last byte.
fn post(server: &Server, path: &str, body: &str) -> Result<f64> {
    let started = Instant::now();
    let headers = format!("Host: bench\r\nConnection: close\r\nContent-Length: {}", body.len());
    let mut stream = TcpStream::connect(&server.address)?;
    stream.write_all(format!("POST {path} HTTP/1.1\r\n{headers}\r\n\r\n{body}").as_bytes())?;
    let mut reply = String::new();
    stream.read_to_string(&mut reply)?;
    ensure!(reply.starts_with("HTTP/1.1 200"), "{path} answered {reply}");
    Ok(started.elapsed().as_secs_f64() * 1e3)
}
