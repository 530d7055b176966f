//! Reads a request that asks about one board: `{"board": …}` with options, or the board alone.

use std::borrow::Cow;
use std::fmt;

use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::CONTENT_ENCODING;
use bytes::Bytes;
use ninefold_core::Board;
use ninefold_core::internals::text;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;

use super::intake::{Intake, SizeLimit};
use super::options::{Given, Options};
use crate::http::App;
use crate::http::problem::Problem;

const BOARD_NAMES: [&str; 3] = ["board", "puzzle", "grid"];

pub struct Question {
    pub options: Options,
    board: Option<Board>,
}

impl Question {
    /// Reads the query and the body. `known` names the route's options.
    pub async fn read(
        app: &App,
        request: Request,
        known: &'static [&'static str],
    ) -> Result<Self, Problem> {
        let options = Options::from_query(request.uri().query(), known)?;
        Self::parse(&read_body(app, request).await?, options)
    }

    /// The first character decides what the body is, since `curl -d` mislabels it.
    fn parse(body: &[u8], mut options: Options) -> Result<Self, Problem> {
        let text = as_text(body);
        let mut board = None;
        match text.trim_ascii_start().bytes().next() {
            None => {}
            Some(b'{') => {
                let Members(members) = serde_json::from_str(&text).map_err(broken_json)?;
                let mut board_name = None;
                for (name, value) in members {
                    if !BOARD_NAMES.contains(&name.as_str()) {
                        options.add(&name, Given::Body(value))?;
                    } else if let Some(first) = board_name.replace(name.clone()) {
                        return Err(two_boards(&first, &name));
                    } else {
                        board = Some(text::parse_json(&value));
                    }
                }
            }
            Some(b'[' | b'"') => {
                board = Some(text::parse_json(&serde_json::from_str(&text).map_err(broken_json)?));
            }
            Some(_) => board = Some(text::parse_text(&text)),
        }
        Ok(Self { options, board: board.transpose()? })
    }

    pub fn board(&self) -> Result<Board, Problem> {
        self.board.ok_or_else(|| {
            let detail = "there is no board; send {\"board\": …} or the board alone";
            Problem::unprocessable("no_board", detail)
        })
    }

    /// An option whose value is another board.
    pub fn other_board(&self, name: &str) -> Result<Option<Board>, Problem> {
        let named = |error: &text::ReadError| format!("in `{name}`, {}", error.detail);
        let read = |given: &Given| match given {
            Given::Query(text) => text::parse_text(text)
                .map_err(|error| Problem::bad_request("bad_option", named(&error))),
            Given::Body(value) => text::parse_json(value)
                .map_err(|error| Problem::unprocessable(error.code, named(&error))),
        };
        self.options.get(name).map(read).transpose()
    }
}

/// Reads the query and the body of a route that takes options and no board.
pub async fn read_options(
    app: &App,
    request: Request,
    known: &'static [&'static str],
) -> Result<Options, Problem> {
    let mut options = Options::from_query(request.uri().query(), known)?;
    let body = read_body(app, request).await?;
    let text = as_text(&body);
    match text.trim_ascii_start().bytes().next() {
        None => {}
        Some(b'{') => {
            let Members(members) = serde_json::from_str(&text).map_err(broken_json)?;
            members
                .into_iter()
                .try_for_each(|(name, value)| options.add(&name, Given::Body(value)))?;
        }
        Some(_) => {
            let detail = "this route's options go in a JSON object, or in the query";
            return Err(Problem::unprocessable("bad_option", detail));
        }
    }
    Ok(options)
}

async fn read_body(app: &App, request: Request) -> Result<Bytes, Problem> {
    let encoding = request.headers().get(CONTENT_ENCODING);
    if encoding.is_some_and(|name| !name.as_bytes().eq_ignore_ascii_case(b"identity")) {
        let detail = "only /batch takes a Content-Encoding; send this body as it is";
        let status = StatusCode::UNSUPPORTED_MEDIA_TYPE;
        return Err(Problem::new(status, "unsupported_encoding", detail));
    }
    let limit = SizeLimit { bytes: app.settings.max_request_size, setting: "max_request_size" };
    Ok(Intake::new(request.into_body(), limit, app.settings.stall_timeout)?.whole().await?)
}

/// The board of a request's body that has no options, for the command line.
pub fn read_board(body: &[u8]) -> Result<Board, Problem> {
    Question::parse(body, Options::from_query(None, &[])?)?.board()
}

/// UTF-8, or what a byte order mark says. A broken byte becomes a character that no board has.
fn as_text(body: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(body).0
}

fn broken_json(error: serde_json::Error) -> Problem {
    Problem::bad_request("bad_json", format!("the body is not JSON: {error}"))
}

fn two_boards(first: &str, second: &str) -> Problem {
    if first == second {
        Problem::unprocessable("repeated_key", format!("`{first}` is given twice"))
    } else {
        let detail = format!("`{first}` and `{second}` both name the board; give only one");
        Problem::unprocessable("two_boards", detail)
    }
}

/// An object's members in order. A map would hide a repeated key.
struct Members(Vec<(String, Value)>);

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some(member) = object.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
