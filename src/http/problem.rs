//! Error replies, as RFC 9457 problem details.

use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use ninefold_core::ReadError;
use ninefold_core::unstable::Code;
use ninefold_files::memory::Budget;
use ninefold_files::{Choices, Fault, FaultKind};
use serde::Serialize;

use crate::pool::PoolError;

pub const PROBLEM_JSON: &str = "application/problem+json";
const RETRY_AFTER_SECONDS: HeaderValue = HeaderValue::from_static("1");

/// Why a request got no answer. A handler returns it; the service adds the request's id.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{detail}")]
pub struct Problem {
    status: StatusCode,
    pub code: Code,
    detail: String,
    choices: Option<Box<Choices>>,
}

/// Why a request got no answer (RFC 9457).
#[derive(Serialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[cfg_attr(test, schema(as = Problem))]
pub struct ProblemBody<'a> {
    /// Always `about:blank`; `code` tells the problems apart.
    #[cfg_attr(test, schema(example = "about:blank"))]
    r#type: &'a str,
    /// The status's name.
    #[cfg_attr(test, schema(example = "Unprocessable Entity"))]
    title: &'a str,
    #[cfg_attr(test, schema(example = 422))]
    status: u16,
    /// A stable name for the cause. New ones may be added.
    #[cfg_attr(test, schema(example = "wrong_length"))]
    code: &'a str,
    /// What is wrong and where. The wording may change.
    #[cfg_attr(test, schema(example = "row 4 has 8 cells; a row needs 9"))]
    detail: &'a str,
    /// What the caller may choose among, where a choice would settle it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schema(nullable = false))]
    choices: Option<&'a Choices>,
    /// As in the `X-Request-Id` header and the log.
    request_id: &'a str,
}

impl Problem {
    pub fn new(status: StatusCode, code: Code, detail: impl Into<String>) -> Self {
        Self { status, code, detail: detail.into(), choices: None }
    }

    pub fn bad_request(code: Code, detail: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, code, detail)
    }

    pub fn unprocessable(code: Code, detail: impl Into<String>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, code, detail)
    }

    pub fn internal() -> Self {
        Fault::internal().into()
    }

    /// Whether one of the service's limits was the cause.
    pub fn is_rejection(&self) -> bool {
        matches!(self.status.as_u16(), 408 | 413 | 429 | 503)
    }

    pub fn write(&self, request_id: &str, reply: &mut Response) {
        let body = ProblemBody {
            r#type: "about:blank",
            title: self.status.canonical_reason().unwrap_or_default(),
            status: self.status.as_u16(),
            code: self.code.as_str(),
            detail: &self.detail,
            choices: self.choices.as_deref(),
            request_id,
        };
        *reply.body_mut() = serde_json::to_vec(&body).unwrap_or_default().into();
        let headers = reply.headers_mut();
        headers.remove(CONTENT_LENGTH);
        headers.insert(CONTENT_TYPE, HeaderValue::from_static(PROBLEM_JSON));
        if matches!(self.status.as_u16(), 429 | 503) {
            headers.insert(RETRY_AFTER, RETRY_AFTER_SECONDS);
        }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut reply = self.status.into_response();
        reply.extensions_mut().insert(self);
        reply
    }
}

impl From<ReadError> for Problem {
    fn from(refusal: ReadError) -> Self {
        let problem = if refusal.is_malformed { Self::bad_request } else { Self::unprocessable };
        problem(refusal.cause, refusal.detail)
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        let status = match fault.kind {
            FaultKind::Broken => StatusCode::BAD_REQUEST,
            FaultKind::Stalled => StatusCode::REQUEST_TIMEOUT,
            FaultKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            FaultKind::Unsupported => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            FaultKind::Unprocessable => StatusCode::UNPROCESSABLE_ENTITY,
            FaultKind::Busy => StatusCode::TOO_MANY_REQUESTS,
            FaultKind::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            FaultKind::Internal => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self { choices: fault.choices, ..Self::new(status, fault.code, fault.detail) }
    }
}

impl From<PoolError> for Problem {
    fn from(error: PoolError) -> Self {
        match error {
            PoolError::Full => {
                let detail = format!("{error} (the limit is max_queued); try again shortly");
                Self::new(StatusCode::TOO_MANY_REQUESTS, Code::QueueFull, detail)
            }
            PoolError::NoMemory => Budget::full().into(),
            PoolError::Failed => Self::internal(),
        }
    }
}
