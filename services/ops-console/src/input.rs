//! What a browser sends: query strings and forms, as types.

use std::fmt;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum_extra::extract::Form;
use nivaran_api::IdempotencyKey;
use nivaran_api::domain::Paise;
use nivaran_api::domain::money::parse_rupees;
use nivaran_server::extract::{LimitedBody, MAX_JSON_BYTES};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use subtle::ConstantTimeEq;

use crate::App;
use crate::frame::Frame;
use crate::response::PageError;
use crate::session::Session;

/// What was typed into a field, without the spaces around it.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "String")]
pub struct Text(String);

impl Text {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// `None` if the field was left blank.
    pub fn optional(&self) -> Option<String> {
        Some(self.0.clone()).filter(|text| !text.is_empty())
    }

    /// Reads it as rupees. `None` if the field was left blank.
    pub fn amount(&self) -> Result<Option<Paise>, PageError> {
        let amount = self.optional().map(|text| parse_rupees(&text)).transpose();
        amount.map_err(|cause| PageError::invalid(format!("The amount cannot be used: {cause}.")))
    }
}

impl From<String> for Text {
    fn from(typed: String) -> Self {
        Self(typed.trim().to_owned())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// A query string. An empty value counts as none.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Query<T> {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, PageError> {
        match axum_extra::extract::Query::from_request_parts(parts, state).await {
            Ok(query) => Ok(Self(query.0)),
            Err(rejection) => Err(PageError::invalid(rejection.body_text())),
        }
    }
}

/// A form's body, which has been read within the limits.
pub struct FormBody {
    parts: Parts,
    bytes: Bytes,
}

impl FormBody {
    pub async fn read(parts: Parts, body: Body) -> Result<Self, PageError> {
        let bytes = async {
            LimitedBody::new(&parts.headers, body, MAX_JSON_BYTES)?
                .collect()
                .await
        };
        match bytes.await {
            Ok(bytes) => Ok(Self { parts, bytes }),
            Err(problem) => Err(PageError::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                problem.detail(),
            )),
        }
    }

    /// The fields that `T` names. Others are ignored.
    pub async fn parse<T: DeserializeOwned>(&self) -> Result<T, PageError> {
        let request = Request::from_parts(self.parts.clone(), Body::from(self.bytes.clone()));
        match Form::from_request(request, &()).await {
            Ok(form) => Ok(form.0),
            Err(rejection) => Err(PageError::invalid(rejection.body_text())),
        }
    }
}

/// The hidden fields of every form, from `tokens.html`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Tokens {
    csrf: String,
    once: String,
}

/// A form that one of this session's own pages sent.
pub struct Submitted<T> {
    pub session: Session,
    pub form: T,
    pub key: IdempotencyKey,
}

impl<T> Submitted<T> {
    /// The frame for showing the form again, with why it was refused.
    pub fn frame_with_error(&self, error: PageError) -> Frame {
        let mut frame = self.session.frame();
        // After an outage the first try may have gone through, so the second must keep its key.
        if error.status.is_server_error() {
            frame.idempotency_key = self.key.as_str().to_owned();
        }
        frame.done = None;
        frame.error = Some(error.message);
        frame
    }
}

impl<T: DeserializeOwned> FromRequest<App> for Submitted<T> {
    type Rejection = PageError;

    async fn from_request(request: Request, app: &App) -> Result<Self, PageError> {
        let (mut parts, body) = request.into_parts();
        let session = Session::from_request_parts(&mut parts, app).await?;
        let body = FormBody::read(parts, body).await?;
        let tokens: Tokens = body.parse().await?;
        let is_own_token = tokens
            .csrf
            .as_bytes()
            .ct_eq(session.csrf_token().as_bytes());
        if !bool::from(is_own_token) {
            return Err(PageError::forbidden(
                "That form is from another session, so nothing was done. Open the page again.",
            ));
        }
        let key = tokens.once.parse().map_err(|_| {
            PageError::invalid("That form is incomplete, so nothing was done. Open the page again.")
        })?;
        Ok(Self {
            session,
            form: body.parse().await?,
            key,
        })
    }
}
