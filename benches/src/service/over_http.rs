//! The server on loopback, with its default settings and its log going to a file.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::{Bench, COPIES};
use crate::method::Method;
use crate::sets;

const WRK_OPTIONS: [&str; 3] = ["--threads=1", "--connections=64", "--duration=1s"];

pub fn uploads(bench: &Bench<'_>) -> Result<()> {
    let (ours, other) = start_both(bench)?;
    let batch = ours.url("/batch");
    let (other_name, other_url) = match bench.options.baseline {
        Some(_) => ("the baseline", other.url("/batch")),
        None => ("echo", other.url("/file")),
    };
    let puzzles = sets::read(&bench.challenge)?;
    for (task, file, copies) in
        [("challenge_50k by curl", &bench.challenge, 1), ("164 MB by curl", &bench.large, COPIES)]
    {
        let answer = bench.scratch.join("answer");
        curl(&batch, file, &answer)?;
        let correct = fs::read_to_string(&answer)?.matches(r#""check":"correct""#).count();
        ensure!(correct == copies * puzzles.len(), "only {correct} rows were correct");
        fs::remove_file(answer)?;

        let timed = |url| curl(url, file, Path::new("/dev/null"));
        bench.compare(
            task,
            "ms",
            [("/batch", &mut || timed(&batch)), (other_name, &mut || timed(&other_url))],
        )?;
    }

    bench.compare(
        "challenge_50k",
        "ms",
        [
            ("plain backtracking", &mut || Method::Backtracking.milliseconds(&puzzles)),
            ("/batch by curl", &mut || curl(&batch, &bench.challenge, Path::new("/dev/null"))),
        ],
    )
}

pub fn requests(bench: &Bench<'_>) -> Result<()> {
    let (ours, other) = start_both(bench)?;
    let puzzle = String::from_utf8_lossy(&sets::read(&bench.challenge)?[0][..81]).into_owned();
    let script = bench.scratch.join("post.lua");
    let request = format!(
        "wrk.method = 'POST'\nwrk.headers['Content-Type'] = 'application/json'\n\
         wrk.body = '{{\"board\":\"{puzzle}\"}}'\n"
    );
    fs::write(&script, request)?;
    for route in ["/solve", "/validate"] {
        let (other_name, other_url) = match bench.options.baseline {
            Some(_) => ("the baseline", other.url(route)),
            None => ("bare JSON", other.url("/json")),
        };
        bench.compare(
            "an easy board by wrk",
            "requests/s",
            [
                (route, &mut || wrk(&ours.url(route), &script)),
                (other_name, &mut || wrk(&other_url, &script)),
            ],
        )?;
    }
    Ok(())
}

/// Milliseconds from the start of the connection to the answer's last byte.
pub fn curl(url: &str, file: &Path, answer: &Path) -> Result<f64> {
    let mut curl = Command::new("curl");
    curl.args(["--silent", "--fail", "--noproxy", "*", "--write-out", "%{time_total}", url]);
    curl.arg("--data-binary").arg(format!("@{}", file.display())).arg("--output").arg(answer);
    Ok(output_of(&mut curl)?.parse::<f64>()? * 1e3)
}

fn wrk(url: &str, script: &Path) -> Result<f64> {
    let report =
        output_of(Command::new("wrk").args(WRK_OPTIONS).arg("--script").arg(script).arg(url))?;
    ensure!(!report.contains("Non-2xx") && !report.contains("Socket errors"), "{report}");
    let rate = report.lines().find_map(|line| line.strip_prefix("Requests/sec:"));
    Ok(rate.context("wrk gave no rate")?.trim().parse()?)
}

fn output_of(command: &mut Command) -> Result<String> {
    let output =
        command.output().with_context(|| format!("starting {:?}", command.get_program()))?;
    ensure!(output.status.success(), "{command:?} ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

pub struct Server {
    process: Child,
    pub address: String,
}

/// Our server, and the baseline's or else the bare one.
fn start_both(bench: &Bench<'_>) -> Result<(Server, Server)> {
    let start = |program: &Path, arguments: &[&str], log| {
        Server::start(Command::new(program).args(arguments), &bench.scratch.join(log))
    };
    let listen = ["--listen", "127.0.0.1:0"];
    let other = match &bench.options.baseline {
        Some(baseline) => start(baseline, &listen, "other.log")?,
        None => start(&std::env::current_exe()?, &["bare-server"], "other.log")?,
    };
    Ok((start(&bench.program, &listen, "ours.log")?, other))
}

impl Server {
    pub fn start(command: &mut Command, log: &Path) -> Result<Self> {
        let process = command.stderr(File::create(log)?).spawn()?;
        let mut server = Self { process, address: String::new() };
        for _ in 0..500 {
            let text = fs::read_to_string(log)?;
            let mut events =
                text.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
            if let Some(address) =
                events.find_map(|event| event["address"].as_str().map(String::from))
            {
                server.address = address;
                return Ok(server);
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        bail!("{command:?} did not start: {}", fs::read_to_string(log)?)
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.process.kill());
        drop(self.process.wait());
    }
}
