//! Signing in and out.

use askama::Template;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect};
use nivaran_server::telemetry::trace_headers;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::frame::Frame;
use crate::input::{FormBody, Submitted, Text};
use crate::response::{PageError, PageResult, render};
use crate::session::Session;
use crate::{App, cookie};

#[derive(Template)]
#[template(path = "sign_in.html")]
struct SignInPage {
    frame: Frame,
}

/// Leads to the first section that the caller may see.
pub async fn home(session: Session) -> PageResult {
    match session.sections().next() {
        Some(section) => Ok(Redirect::to(section.path).into_response()),
        None => Err(PageError::forbidden(
            "This key is for a program; the console has no page for its role.",
        )),
    }
}

pub async fn form() -> PageResult {
    render(&SignInPage {
        frame: Frame::default(),
    })
}

#[derive(Deserialize)]
struct SignInForm {
    #[serde(default)]
    key: Text,
}

pub async fn sign_in(State(app): State<App>, headers: HeaderMap, request: Request) -> PageResult {
    let (parts, body) = request.into_parts();
    let form: SignInForm = FormBody::read(parts, body).await?.parse().await?;
    let api_key = form.key.as_str();
    let error = match check_key(&app, api_key).await {
        Ok(()) => {
            return Ok((cookie::sign_in(api_key, &headers), Redirect::to("/")).into_response());
        }
        Err(error) if error.status == StatusCode::UNAUTHORIZED => {
            "That key is unknown or has been revoked.".into()
        }
        Err(error) => error.message,
    };
    let frame = Frame {
        error: Some(error),
        ..Frame::default()
    };
    render(&SignInPage { frame })
}

async fn check_key(app: &App, api_key: &str) -> Result<(), PageError> {
    if !cookie::could_be_api_key(api_key) {
        return Err(PageError::new(StatusCode::UNAUTHORIZED, "That is no key."));
    }
    app.core_api
        .acting_as(api_key, trace_headers())
        .get_identity()
        .await?;
    Ok(())
}

pub async fn sign_out(headers: HeaderMap, _: Submitted<IgnoredAny>) -> impl IntoResponse {
    (cookie::sign_out(&headers), Redirect::to("/sign-in"))
}
