//! Turns a refusal into an HTTP response.

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::Value;

use crate::base::error::{Code, Error};

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        as_refusal(&self, Json(&self.problem).into_response())
    }
}

/// Gives `response` the status of `error`, and the headers that go with it.
pub fn as_refusal(error: &Error, mut response: Response) -> Response {
    *response.status_mut() = StatusCode::from_u16(error.status()).expect("a status");
    response.extensions_mut().insert(error.code);
    if let Some(wait) = error.problem.details.get("retry_after_s").and_then(Value::as_u64) {
        response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from(wait));
    }
    if response.status() == StatusCode::UNAUTHORIZED {
        let challenge = match error.code {
            Code::BadToken => "Bearer realm=\"catchme\", error=\"invalid_token\"",
            _ => "Bearer realm=\"catchme\"",
        };
        response
            .headers_mut()
            .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static(challenge));
    }
    response
}
