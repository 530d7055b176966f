//! Starts the real server on port 0, and runs the real command line.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use reqwest::blocking::{Body, Client, RequestBuilder, Response};
use serde_json::Value;

pub const PUZZLE: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
pub const TWO_SOLUTIONS: &str =
    "349618572782359...651742389273895...195476238864231957527164893918523764436987125";
pub const UNSOLVABLE: &str =
    "53..7....6..195....98....6.8.2.6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const INVALID: &str =
    "11...............................................................................";
/// Takes hundreds of guesses to prove unsolvable.
pub const SLOW: &str =
    ".....5...73.6.1.4..........6..5...8...71.6............5......61......3...........";

/// `NINEFOLD_UNDER_TEST` names another build, such as the one that ships.
pub const PROGRAM: &str = match option_env!("NINEFOLD_UNDER_TEST") {
    Some(path) => path,
    None => env!("CARGO_BIN_EXE_ninefold"),
};
/// Far longer than anything should take: it turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server {
    pub address: String,
    /// The event that it logged when it began to listen.
    pub started: Value,
    /// The events before that one.
    pub warnings: Vec<Value>,
    pub client: Client,
    pub process: Child,
    events: mpsc::Receiver<Value>,
}

impl Server {
    pub fn start() -> Self {
        Self::with(&[])
    }

    /// `settings` are names as in `config/default.toml` or `OTEL_*` variables, with their values.
    pub fn with(settings: &[(&str, &str)]) -> Self {
        Self::after("true", settings)
    }

    /// Started by a shell that first runs `setup`.
    pub fn after(setup: &str, settings: &[(&str, &str)]) -> Self {
        let mut process = command("/bin/sh", settings)
            .args(["-c", &format!("{setup} && exec \"$@\""), "sh", PROGRAM])
            .args(["serve", "--listen", "127.0.0.1:0"])
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let log = BufReader::new(process.stderr.take().unwrap());
        let (sender, events) = mpsc::channel();
        std::thread::spawn(move || {
            for line in log.lines().map_while(Result::ok) {
                let event =
                    serde_json::from_str(&line).unwrap_or_else(|_| panic!("not JSON: {line}"));
                drop(sender.send(event));
            }
        });
        let client = Client::builder().no_proxy().timeout(PATIENCE).build().unwrap();
        let mut warnings = Vec::new();
        let started: Value = loop {
            let event: Value = events.recv_timeout(PATIENCE).unwrap();
            if event["address"].is_string() {
                break event;
            }
            warnings.push(event);
        };
        let address = started["address"].as_str().unwrap().to_owned();
        Self { address, started, warnings, client, process, events }
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub fn get(&self, path: &str) -> Response {
        self.client.get(self.url(path)).send().unwrap()
    }

    pub fn request(&self, path: &str, body: impl Into<Body>) -> RequestBuilder {
        self.client.post(self.url(path)).body(body)
    }

    pub fn post(&self, path: &str, body: impl Into<Body>) -> Response {
        self.request(path, body).send().unwrap()
    }

    /// The answer to a question that must get 200.
    pub fn ask(&self, path: &str, question: &Value) -> Value {
        serde_json::from_str(&ok(self.post(path, question.to_string()))).unwrap()
    }

    /// A connection on which `start` has been sent, for clients that misbehave.
    pub fn connect(&self, start: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(start.as_bytes()).unwrap();
        stream
    }

    /// A POST that declares `length` bytes and has sent `start` of them.
    pub fn begin_post(&self, path: &str, length: usize, start: &str) -> TcpStream {
        let headers = format!("Host: test\r\nConnection: close\r\nContent-Length: {length}");
        self.connect(&format!("POST {path} HTTP/1.1\r\n{headers}\r\n\r\n{start}"))
    }

    /// The next log event that `is_wanted`.
    pub fn event(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.events.recv_timeout(PATIENCE).unwrap())
            .find(is_wanted)
            .unwrap()
    }

    /// The value of a series, named with its labels as `/metrics` writes them.
    pub fn metric(&self, series: &str) -> Option<f64> {
        let text = ok(self.get("/metrics"));
        text.lines().find_map(|line| line.strip_prefix(series)?.strip_prefix(' ')?.parse().ok())
    }

    pub fn wait_for_metric(&self, series: &str, value: f64) {
        wait_until(|| self.metric(series) == Some(value));
    }

    pub fn terminate(&self) {
        let killed =
            Command::new("sh").args(["-c", &format!("kill {}", self.process.id())]).status();
        assert!(killed.unwrap().success());
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.process.kill());
        drop(self.process.wait());
    }
}

#[track_caller]
pub fn wait_until(mut is_met: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_met() {
        assert!(Instant::now() < deadline, "waited too long");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// The body of a reply that must be 200.
#[track_caller]
pub fn ok(reply: Response) -> String {
    let (status, text) = (reply.status(), reply.text().unwrap());
    assert_eq!(status, 200, "{text}");
    text
}

/// Checks that the reply is this problem, and returns its detail.
#[track_caller]
pub fn problem(reply: Response, status: u16, code: &str) -> String {
    let (got, headers) = (reply.status(), reply.headers().clone());
    let text = reply.text().unwrap();
    assert_eq!(got, status, "{text}");
    assert_eq!(headers["content-type"], "application/problem+json");
    assert_eq!(headers.contains_key("retry-after"), status == 429 || status == 503);
    let body: Value = serde_json::from_str(&text).unwrap();
    assert_eq!((&body["status"], &body["code"]), (&status.into(), &code.into()), "{text}");
    assert_eq!(body["request_id"], headers["x-request-id"].to_str().unwrap());
    body["detail"].as_str().unwrap().to_owned()
}

pub fn lines(ndjson: &str) -> Vec<Value> {
    ndjson.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// All that can be read, and whether it ended cleanly.
pub fn read_all(mut source: impl Read) -> (String, bool) {
    let mut bytes = Vec::new();
    let is_whole = source.read_to_end(&mut bytes).is_ok();
    (String::from_utf8_lossy(&bytes).into_owned(), is_whole)
}

fn command(program: &str, settings: &[(&str, &str)]) -> Command {
    let mut command = Command::new(program);
    command.env_clear();
    for (name, value) in settings {
        let prefix = if name.starts_with("OTEL_") { "" } else { "NINEFOLD_" };
        command.env(format!("{prefix}{}", name.to_uppercase()), value);
    }
    command
}

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub error: String,
}

/// Runs the command line with `input` as its standard input.
pub fn run(arguments: &[&str], input: &[u8]) -> Ran {
    run_with(&[], arguments, input)
}

pub fn run_with(settings: &[(&str, &str)], arguments: &[&str], input: &[u8]) -> Ran {
    let mut stdin = tempfile::NamedTempFile::new().unwrap();
    stdin.write_all(input).unwrap();
    let output =
        command(PROGRAM, settings).args(arguments).stdin(stdin.reopen().unwrap()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        error: text(output.stderr),
    }
}

/// A path in the folder of public puzzle files that sits beside the repository.
pub fn shared(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path)
}
