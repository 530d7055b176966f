//! Moves an upload into its spool as fast as it comes, out of a multipart form if need be.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use axum::http::HeaderMap;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_ENCODING, CONTENT_TYPE};
use futures_util::stream;
use multer::Multipart;
use ninefold_core::unstable::Code;
use ninefold_files::Fault;

use super::admission::RatedBody;
use super::query::NAMES;
use super::spool::SpoolWriter;

/// The form's parser holds all bytes until it finds a boundary or the end of a part's headers.
const MAX_UNPARSED_BYTES: usize = 1 << 20;

/// How the file is wrapped in the request's body.
pub struct Envelope {
    /// Set for a multipart form.
    boundary: Option<String>,
    encoding: Option<String>,
}

impl Envelope {
    pub fn of(headers: &HeaderMap) -> Result<Self, Fault> {
        let text = |name| headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()));
        let form = text(CONTENT_TYPE)
            .filter(|kind| kind.to_ascii_lowercase().starts_with("multipart/form-data"));
        let boundary = form.map(multer::parse_boundary).transpose().map_err(broken_form)?;
        Ok(Self { boundary, encoding: text(CONTENT_ENCODING).map(String::from) })
    }

    /// The declared encoding of the file itself. One inside a form is known by its first bytes.
    pub fn file_encoding(&self) -> Option<String> {
        self.encoding.clone().filter(|_| self.boundary.is_none())
    }

    pub async fn unwrap_into(self, mut body: RatedBody, spool: SpoolWriter) -> Result<(), Fault> {
        let Some(boundary) = self.boundary else {
            while let Some(bytes) = body.next().await? {
                spool.write(bytes).await?;
            }
            return spool.finish().await;
        };
        match copy_file_part(body, boundary, &spool).await {
            Ok(()) => spool.finish().await,
            Err(fault) if fault.code == Code::BadMultipart && self.encoding.is_some() => {
                let detail = "a form can't be compressed as a whole; compress the file in it";
                Err(Fault::new(Code::UnsupportedEncoding, detail))
            }
            Err(fault) => Err(fault),
        }
    }
}

async fn copy_file_part(body: RatedBody, boundary: String, to: &SpoolWriter) -> Result<(), Fault> {
    let unparsed = &AtomicUsize::new(0);
    let body = stream::try_unfold(body, |mut body| async move {
        // The parser buffers for as long as the stream is ready, which a fast upload always is.
        tokio::task::yield_now().await;
        let Some(bytes) = body.next().await? else { return Ok(None) };
        if unparsed.fetch_add(bytes.len(), Relaxed) > MAX_UNPARSED_BYTES {
            return Err(broken_form(multer::Error::IncompleteHeaders));
        }
        Ok(Some((bytes, body)))
    });

    let mut form = Multipart::new(body, boundary);
    let mut has_file = false;
    while let Some(mut part) = form.next_field().await.map_err(broken_form)? {
        let is_file = has_file_name(part.headers()) || part.name() == Some("file");
        if is_file && std::mem::replace(&mut has_file, true) {
            let detail = "the form has more than one file; send each in a request of its own";
            return Err(Fault::new(Code::SeveralFiles, detail));
        }
        if let Some(name) = part.name().filter(|name| !is_file && NAMES.contains(name)) {
            let detail = format!("`{name}` is in the form; options go in the query");
            return Err(Fault::new(Code::BadOption, detail));
        }
        unparsed.store(0, Relaxed);
        while let Some(bytes) = part.chunk().await.map_err(broken_form)? {
            unparsed.store(0, Relaxed);
            if is_file {
                to.write(bytes).await?;
            }
        }
    }
    if !has_file {
        let detail = "the form has no file part; with curl, use -F file=@puzzles.csv";
        return Err(Fault::new(Code::NoFile, detail));
    }
    Ok(())
}

/// The parser sees a file name only if it is UTF-8, and old clients send Latin-1 or `filename*`.
fn has_file_name(part: &HeaderMap) -> bool {
    let Some(disposition) = part.get(CONTENT_DISPOSITION) else { return false };
    let text = String::from_utf8_lossy(disposition.as_bytes()).to_ascii_lowercase();
    let unquoted: String = text.split('"').step_by(2).collect();
    let mut names = unquoted.split(';').filter_map(|parameter| parameter.split_once('='));
    names.any(|(name, _)| matches!(name.trim(), "filename" | "filename*"))
}

fn broken_form(error: multer::Error) -> Fault {
    if let multer::Error::StreamReadFailed(cause) = &error
        && let Some(fault) = cause.downcast_ref::<Fault>()
    {
        return fault.clone();
    }
    let detail = format!("the multipart form is broken: {error}");
    Fault::new(Code::BadMultipart, detail)
}
