//! Error replies, as RFC 9457 problem details.

use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use ninefold_core::ReadError;
use ninefold_core::unstable::Code;
use ninefold_files::Fault;
use serde::Serialize;

/// Why a request got no answer. A handler returns it; the service adds the request's id.
#[derive(Debug, Clone)]
pub struct Problem {
    status: StatusCode,
    pub fault: Fault,
}

/// Why a request got no answer (RFC 9457).
#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema), schema(as = Problem))]
pub struct ProblemBody<'a> {
    /// Always `about:blank`; `code` tells the problems apart.
    r#type: &'a str,
    /// The status's name.
    title: &'a str,
    status: u16,
    #[serde(flatten)]
    fault: &'a Fault,
    /// As in the `X-Request-Id` header and the log.
    request_id: &'a str,
}

fn status_of(code: Code) -> StatusCode {
    use Code::*;
    match code {
        BadMultipart | BodyCutOff | BrokenCompression | BrokenFile | BrokenJson => {
            StatusCode::BAD_REQUEST
        }
        NotFound => StatusCode::NOT_FOUND,
        MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        BodyStalled | BodyTooSlow | ReaderStalled => StatusCode::REQUEST_TIMEOUT,
        BodyTooLarge | NeedsTooMuchMemory | TooManyDistinctRows | UnpackedTooLarge => {
            StatusCode::PAYLOAD_TOO_LARGE
        }
        UnsupportedEncoding | UnsupportedFile => StatusCode::UNSUPPORTED_MEDIA_TYPE,
        MemoryFull | QueueFull | TooManyBatches => StatusCode::TOO_MANY_REQUESTS,
        Internal | Stopped => StatusCode::INTERNAL_SERVER_ERROR,
        ShuttingDown | SpoolFull => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    }
}

impl Problem {
    pub fn new(code: Code, detail: &str) -> Self {
        Fault::new(code, detail).into()
    }

    /// Whether one of the service's limits was the cause.
    pub fn is_rejection(&self) -> bool {
        matches!(self.status.as_u16(), 408 | 413 | 429 | 503)
    }

    pub fn write(&self, request_id: &str, reply: &mut Response) {
        let (title, status) = (self.status.canonical_reason().unwrap_or(""), self.status.as_u16());
        let body =
            ProblemBody { r#type: "about:blank", title, status, fault: &self.fault, request_id };
        *reply.body_mut() = serde_json::to_vec(&body).unwrap_or_default().into();
        let headers = reply.headers_mut();
        headers.remove(CONTENT_LENGTH);
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/problem+json"));
        if matches!(status, 429 | 503) {
            headers.insert(RETRY_AFTER, HeaderValue::from_static("1"));
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self)).into_response()
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        Self { status: status_of(fault.code), fault }
    }
}

impl From<ReadError> for Problem {
    fn from(refusal: ReadError) -> Self {
        let status =
            if refusal.is_malformed { StatusCode::BAD_REQUEST } else { status_of(refusal.cause) };
        Self { status, fault: refusal.into() }
    }
}
