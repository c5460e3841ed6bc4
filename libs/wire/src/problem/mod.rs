//! Errors as RFC 9457 problems.

#[cfg(feature = "postgres")]
mod database;
#[cfg(feature = "axum")]
mod response;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::{mask_cards, mask_cards_in_place};

/// A kind of error, with the `code` that clients match on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ProblemKind {
    pub status: u16,
    pub code: &'static str,
    pub title: &'static str,
}

macro_rules! problem_kinds {
    ($($name:ident = $status:literal $code:literal $title:literal;)*) => {
        $(pub const $name: ProblemKind =
            ProblemKind { status: $status, code: $code, title: $title };)*
    };
}

problem_kinds! {
    MALFORMED = 400 "malformed_request"
        "The request cannot be read";
    UNAUTHENTICATED = 401 "unauthenticated"
        "The key or token is missing, unknown, revoked or past its time";
    FORBIDDEN = 403 "forbidden"
        "The key's roles do not allow this";
    NOT_FOUND = 404 "not_found"
        "There is no such thing";
    METHOD_NOT_ALLOWED = 405 "method_not_allowed"
        "The route does not take this method";
    TIMEOUT = 408 "request_timeout"
        "The body did not arrive in time";
    TOO_LARGE = 413 "body_too_large"
        "The body is past the limit";
    INVALID = 422 "invalid_field"
        "A field is missing, unknown or wrong";
    INTERNAL = 500 "internal_error"
        "The service failed";
    UNAVAILABLE = 503 "unavailable"
        "A dependency is down or busy; try again";
    KEY_INVALID = 400 "idempotency_key_invalid"
        "The Idempotency-Key header is missing or malformed";
    KEY_IN_USE = 409 "idempotency_key_in_use"
        "A request with this key is still running; try again";
    KEY_REUSED = 422 "idempotency_key_reused"
        "The key was used with another body";
    EVENT_PROCESSED = 409 "event_processed"
        "The event has taken effect, so it cannot be discarded";
    SUBSCRIPTION_CONFLICT = 409 "subscription_conflict"
        "The subscription is of another kind, or its queue is in use for something else";
    SECRETS_KEY_UNUSABLE = 409 "secrets_key_unusable"
        "The service's NIVARAN_SECRETS_KEY is missing, or does not decrypt the webhook";
}

/// The detail of [`UNAUTHENTICATED`] for a key or token that is not accepted.
pub const NO_SUCH_KEY: &str = "The key is unknown, revoked or expired, or the session has ended.";

impl ProblemKind {
    /// The detail may quote the request, so any card number in it is masked.
    pub fn because(self, detail: impl Into<String>) -> Problem {
        Problem(Box::new(ProblemBody {
            r#type: format!("urn:nivaran:problem:{}", self.code),
            title: self.title,
            status: self.status,
            code: self.code,
            detail: mask_cards(&detail.into()).into_owned(),
            trace_id: None,
            errors: Vec::new(),
            more: Map::new(),
            lock_timeout: None,
        }))
    }
}

/// An extension of a response whose request gave up waiting for a lock in the database.
#[derive(Debug, Clone, Copy)]
pub struct LockTimeout;

/// A response extension with the problem's detail, so that a layer can show it as HTML.
#[derive(Clone)]
pub struct Detail(pub String);

#[derive(Debug, Clone)]
pub struct Problem(Box<ProblemBody>);

/// An RFC 9457 problem. Some codes add members, such as `dispute_id` or `remaining_paise`.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(as = Problem))]
pub struct ProblemBody {
    #[cfg_attr(
        feature = "openapi",
        schema(example = "urn:nivaran:problem:invalid_field")
    )]
    r#type: String,
    #[cfg_attr(
        feature = "openapi",
        schema(example = "A field is missing, unknown or wrong")
    )]
    title: &'static str,
    #[cfg_attr(feature = "openapi", schema(example = 422))]
    status: u16,
    /// What to match on. New codes may appear.
    #[cfg_attr(feature = "openapi", schema(example = "invalid_field"))]
    code: &'static str,
    #[cfg_attr(
        feature = "openapi",
        schema(example = "amount_paise: it must be above zero")
    )]
    detail: String,
    #[cfg_attr(
        feature = "openapi",
        schema(example = "4bf92f3577b34da6a3ce929d0e0e4736")
    )]
    trace_id: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", schema(required = false))]
    errors: Vec<FieldError>,
    #[serde(flatten)]
    #[cfg_attr(feature = "openapi", schema(ignore))]
    more: Map<String, Value>,
    #[serde(skip)]
    lock_timeout: Option<LockTimeout>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FieldError {
    pub field: String,
    pub message: String,
    /// In an uploaded file, the line, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
}

impl Problem {
    /// 422 for one field.
    pub fn invalid(field: impl Into<String>, message: impl Into<String>) -> Self {
        let field = field.into();
        let message = message.into();
        INVALID
            .because(format!("{field}: {message}"))
            .with_errors([FieldError {
                field,
                message,
                line: None,
            }])
    }

    /// 404.
    pub fn no_such(thing: &str) -> Self {
        NOT_FOUND.because(format!("There is no such {thing}."))
    }

    /// 500. The cause goes to the log, under the trace id that the caller gets.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!(cause = &*mask_cards(&cause.to_string()), "a request failed");
        INTERNAL.because("The service failed. Its log has the cause, under this trace id.")
    }

    #[must_use]
    pub fn with_errors(mut self, errors: impl IntoIterator<Item = FieldError>) -> Self {
        for mut error in errors {
            mask_cards_in_place(&mut error.field);
            mask_cards_in_place(&mut error.message);
            self.0.errors.push(error);
        }
        self
    }

    #[must_use]
    pub fn with(mut self, member: &str, value: impl Into<Value>) -> Self {
        self.0.more.insert(member.to_owned(), value.into());
        self
    }

    /// Marks the response with [`LockTimeout`].
    #[must_use]
    pub fn after_lock_timeout(mut self) -> Self {
        self.0.lock_timeout = Some(LockTimeout);
        self
    }

    pub fn status(&self) -> u16 {
        self.0.status
    }

    pub fn code(&self) -> &'static str {
        self.0.code
    }

    pub fn detail(&self) -> &str {
        &self.0.detail
    }
}
