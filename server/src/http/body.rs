//! Extractors for bodies and queries. They keep to the limits, and refuse with the protocol's
//! codes.

use axum::extract::{FromRequest, FromRequestParts, Query, Request};
use axum::http::request::Parts;
use futures_util::StreamExt;
use serde::de::DeserializeOwned;

use super::Site;
use crate::base::error::{Code, Error, Result};
use crate::base::{json, limits};

/// A body of at most `LIMIT` bytes.
pub struct File<const LIMIT: usize>(pub Vec<u8>);

pub type HouseFile = File<{ catchme_rules::limits::FILE_BYTES }>;
pub type RecordFile = File<{ limits::RECORD_BYTES }>;

impl<S: Send + Sync, const LIMIT: usize> FromRequest<S> for File<LIMIT> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let (head, body) = request.into_parts();
        let slow_client = Site::of(&head)?.config().waits.slow_client;
        let read = async {
            let mut chunks = body.into_data_stream();
            let mut bytes = Vec::new();
            let mut length = 0;
            // Some of the excess is read too, or the sender would meet a reset instead of the refusal.
            while length <= limits::DISCARDED_BYTES
                && let Some(chunk) = chunks.next().await
            {
                let chunk = chunk.map_err(|_| Code::BadRequest.because("its body is cut short"))?;
                length += chunk.len();
                if length <= LIMIT {
                    bytes.extend_from_slice(&chunk);
                }
            }
            if length > LIMIT { Err(Error::too_large(LIMIT)) } else { Ok(File(bytes)) }
        };
        let read = tokio::time::timeout(slow_client, read).await;
        read.map_err(|_| Code::BadRequest.because("its body came too slowly"))?
    }
}

/// A JSON object, whatever the content type says. No body counts as `{}`.
pub struct Input<T, const LIMIT: usize = { limits::JSON_BODY_BYTES }>(pub T);

impl<T: DeserializeOwned, S: Send + Sync, const LIMIT: usize> FromRequest<S> for Input<T, LIMIT> {
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let File(bytes) = File::<LIMIT>::from_request(request, state).await?;
        let object = json::object(if bytes.trim_ascii().is_empty() { b"{}" } else { &bytes });
        let object = object.map_err(|cause| Code::BadRequest.because(cause))?;
        serde_json::from_value(object).map(Input).map_err(|error| Code::BadRequest.because(error))
    }
}

/// The query string.
pub struct Params<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let query = Query::try_from_uri(&parts.uri)
            .map_err(|rejection| Code::BadRequest.because(rejection.body_text()));
        query.map(|Query(params)| Params(params))
    }
}
