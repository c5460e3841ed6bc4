//! Reads a request within the stated limits, [masks card numbers](crate::masking), and refuses it
//! with a problem that names the field.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequestParts, Path, RawPathParams, Request};
use axum::http::HeaderMap;
use axum::http::header::{AUTHORIZATION, CONTENT_LENGTH};
use axum::http::request::Parts;
use futures_util::StreamExt;
use nivaran_wire::endpoint::{self, Declaration, Empty, Nothing, Query, Upload};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Problem;
use crate::masking::{mask_json, mask_query};
use crate::problem::{MALFORMED, TIMEOUT, TOO_LARGE, UNAUTHENTICATED};

pub const MAX_JSON_BYTES: usize = 64 * 1024;
/// For a route that takes many items at once.
const MAX_BATCH_BYTES: usize = 1024 * 1024;
pub const MAX_TEXT_CHARS: usize = 2000;
/// How long a body that is held in memory may take to arrive, and how long an upload may pause.
const BODY_TIMEOUT: Duration = Duration::from_secs(15);

/// The key in the `Authorization` header.
pub fn api_key(headers: &HeaderMap) -> Result<&str, Problem> {
    let header = headers
        .get(AUTHORIZATION)
        .and_then(|value| value.to_str().ok()?.split_once(' '));
    let key = header
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        .map(|(_, key)| key.trim());
    key.ok_or_else(|| UNAUTHENTICATED.because("Send the header `Authorization: Bearer KEY`."))
}

pub(crate) fn announces_more_than(limit: usize, headers: &HeaderMap) -> bool {
    let announced = headers
        .get(CONTENT_LENGTH)
        .and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    announced.is_some_and(|length| length > limit)
}

/// A request body, read piece by piece within a limit.
pub struct LimitedBody {
    stream: axum::body::BodyDataStream,
    limit: usize,
    read: usize,
}

impl LimitedBody {
    /// Refuses a body that announces too much before any of it is read.
    pub fn new(headers: &HeaderMap, body: Body, limit: usize) -> Result<Self, Problem> {
        let body = Self {
            stream: body.into_data_stream(),
            limit,
            read: 0,
        };
        if announces_more_than(limit, headers) {
            Err(body.too_large())
        } else {
            Ok(body)
        }
    }

    pub fn of(request: Request, limit: usize) -> Result<Self, Problem> {
        let (parts, body) = request.into_parts();
        Self::new(&parts.headers, body, limit)
    }

    pub async fn next(&mut self) -> Result<Option<Bytes>, Problem> {
        let piece = tokio::time::timeout(BODY_TIMEOUT, self.stream.next())
            .await
            .map_err(|_| TIMEOUT.because("The body stopped arriving."))?;
        let piece = piece
            .transpose()
            .map_err(|_| MALFORMED.because("The body was cut off."))?;
        self.read += piece.as_ref().map_or(0, Bytes::len);
        if self.read > self.limit {
            Err(self.too_large())
        } else {
            Ok(piece)
        }
    }

    /// Reads a whole body into memory.
    pub async fn read(headers: &HeaderMap, body: Body, limit: usize) -> Result<Bytes, Problem> {
        Self::new(headers, body, limit)?.collect().await
    }

    pub async fn collect(mut self) -> Result<Bytes, Problem> {
        let read_all = async {
            let mut bytes = Vec::new();
            while let Some(piece) = self.next().await? {
                bytes.extend_from_slice(&piece);
            }
            Ok(bytes.into())
        };
        let too_slow =
            |_| TIMEOUT.because(format!("The body must arrive within {BODY_TIMEOUT:?}."));
        tokio::time::timeout(BODY_TIMEOUT, read_all)
            .await
            .map_err(too_slow)?
    }

    fn too_large(&self) -> Problem {
        let rounded = match self.limit >> 20 {
            0 => format!("{} KiB", self.limit >> 10),
            mebibytes => format!("{mebibytes} MiB"),
        };
        TOO_LARGE.because(format!(
            "The body may have at most {} bytes ({rounded}).",
            self.limit
        ))
    }
}

/// Reads a body as a JSON object. An empty body is an empty object.
pub fn parse_object(bytes: &[u8]) -> Result<Value, Problem> {
    if bytes.trim_ascii().is_empty() {
        return Ok(Value::Object(serde_json::Map::new()));
    }
    match serde_json::from_slice(bytes) {
        Ok(object @ Value::Object(_)) => Ok(object),
        Ok(_) => Err(MALFORMED.because("The body must be a JSON object.")),
        Err(error) => Err(MALFORMED.because(format!("The body is not valid JSON: {error}."))),
    }
}

pub fn parse_body<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Problem> {
    let mut object = parse_object(bytes)?;
    for (field, value) in object.as_object().into_iter().flatten() {
        check_texts(field, value)?;
    }
    // From the bytes again, since a `Value` has already dropped the first of two equal keys.
    let bytes = if bytes.trim_ascii().is_empty() {
        b"{}"
    } else {
        bytes
    };
    let as_sent =
        serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(bytes))
            .map_err(field_problem)?;
    if mask_json(&mut object) {
        serde_path_to_error::deserialize(object).map_err(field_problem)
    } else {
        Ok(as_sent)
    }
}

/// Reads a JSON body's bytes, within its route's limit.
pub async fn json_bytes(parts: &Parts, body: Body) -> Result<Bytes, Problem> {
    let limit = match parts.extensions.get::<Arc<Declaration>>() {
        Some(declared) if declared.takes_batches => MAX_BATCH_BYTES,
        _ => MAX_JSON_BYTES,
    };
    LimitedBody::read(&parts.headers, body, limit).await
}

/// How each kind of [input](endpoint::Input) is read from a request.
pub trait Receive: 'static {
    /// What the handler gets.
    type Received: Send + 'static;

    fn receive(request: Request) -> impl Future<Output = Result<Self::Received, Problem>> + Send;
}

/// An upload whose file is still to be read.
pub struct Uploaded<Q> {
    pub query: Q,
    pub request: Request,
}

impl Receive for () {
    type Received = ();

    async fn receive(_: Request) -> Result<(), Problem> {
        Ok(())
    }
}

impl Receive for Empty {
    type Received = ();

    async fn receive(request: Request) -> Result<(), Problem> {
        endpoint::Body::<Nothing>::receive(request).await.map(drop)
    }
}

impl<T: DeserializeOwned + Send + 'static> Receive for endpoint::Body<T> {
    type Received = T;

    async fn receive(request: Request) -> Result<T, Problem> {
        let (parts, body) = request.into_parts();
        parse_body(&json_bytes(&parts, body).await?)
    }
}

impl<T: DeserializeOwned + Send + 'static> Receive for Query<T> {
    type Received = T;

    async fn receive(request: Request) -> Result<T, Problem> {
        parse_query(&request)
    }
}

impl<T: DeserializeOwned + Send + 'static> Receive for Upload<T> {
    type Received = Uploaded<T>;

    async fn receive(request: Request) -> Result<Uploaded<T>, Problem> {
        let query = parse_query(&request)?;
        Ok(Uploaded { query, request })
    }
}

fn parse_query<T: DeserializeOwned>(request: &Request) -> Result<T, Problem> {
    let query = mask_query(request.uri().query().unwrap_or_default());
    let pairs = url::form_urlencoded::parse(query.as_bytes());
    for (field, text) in pairs {
        check_text(&field, &text)?;
    }
    serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs))
        .map_err(field_problem)
}

/// The ids in a route's path: none, one, or a pair.
pub async fn path_ids<P: DeserializeOwned + Send>(parts: &mut Parts) -> Result<P, Problem> {
    let unreadable = || Problem::invalid("path", "it must be UTF-8");
    let texts = RawPathParams::from_request_parts(parts, &()).await;
    for (_, id) in &texts.map_err(|_| unreadable())? {
        check_text("path", id)?;
    }
    let path = Path::from_request_parts(parts, &()).await;
    Ok(path.map_err(|_| unreadable())?.0)
}

fn check_texts(field: &str, value: &Value) -> Result<(), Problem> {
    match value {
        Value::String(text) => check_text(field, text),
        Value::Array(items) => items.iter().try_for_each(|item| check_texts(field, item)),
        Value::Object(members) => members
            .values()
            .try_for_each(|member| check_texts(field, member)),
        _ => Ok(()),
    }
}

fn check_text(field: &str, text: &str) -> Result<(), Problem> {
    if text.contains('\0') {
        Err(Problem::invalid(field, "it must not contain NUL"))
    } else if text.len() > MAX_TEXT_CHARS && text.chars().count() > MAX_TEXT_CHARS {
        Err(Problem::invalid(
            field,
            format!("it may have at most {MAX_TEXT_CHARS} characters"),
        ))
    } else {
        Ok(())
    }
}

fn field_problem<E: std::fmt::Display>(error: serde_path_to_error::Error<E>) -> Problem {
    let text = error.inner().to_string();
    let message = text
        .rsplit_once(" at line ")
        .map_or(text.as_str(), |(message, _)| message);
    // serde reports these two against the whole object, and names the field only in its text.
    for (prefix, plain) in [
        ("missing field `", "it is required"),
        ("duplicate field `", "it is given twice"),
    ] {
        if let Some(field) = message.strip_prefix(prefix) {
            return Problem::invalid(field.trim_end_matches('`'), plain);
        }
    }
    // A type with its own `Deserialize` names the faulty field in this format.
    if let Some((field, fault)) = message
        .strip_prefix("invalid field `")
        .and_then(|rest| rest.split_once("`: "))
    {
        return Problem::invalid(field, fault);
    }
    Problem::invalid(
        error.path().to_string(),
        message.replace("expected i64", "expected a whole number"),
    )
}
