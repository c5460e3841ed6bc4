use askama::Template;
use axum::extract::{Request, State};
use axum::http::header::SET_COOKIE;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect};
use nivaran_api::Identity;
use nivaran_server::telemetry::trace_headers;

use crate::App;
use crate::frame::{Frame, Rendered, SECTIONS, Trouble, render};
use crate::session::{Fields, Session, Submitted, cookie, could_be_key};

#[derive(Template)]
#[template(path = "sign_in.html")]
struct SignInPage {
    frame: Frame,
}

pub async fn home(session: Session) -> Rendered {
    let first = SECTIONS.iter().find(|(.., roles)| session.has(roles));
    let (path, ..) = first.ok_or_else(|| {
        Trouble::new(
            StatusCode::FORBIDDEN,
            "This key is for a program; the console has no page for its role.",
        )
    })?;
    Ok(Redirect::to(path).into_response())
}

pub async fn form() -> Rendered {
    render(&SignInPage { frame: Frame::default() })
}

pub async fn sign_in(State(app): State<App>, headers: HeaderMap, request: Request) -> Rendered {
    let form = Fields::of_form(request).await?;
    let key = Some(form.get("key")).filter(|key| could_be_key(key)).unwrap_or_default();
    let mut frame = Frame::default();
    frame.error = match app.core_api.acting_as(key, trace_headers()).get::<Identity>(&["identity"]).await {
        Ok(_) => return Ok(([(SET_COOKIE, cookie(Some(key), &headers))], Redirect::to("/")).into_response()),
        Err(error) if error.status() == Some(401) => "That key is unknown or has been revoked.".into(),
        Err(error) => Trouble::from(error).text,
    };
    render(&SignInPage { frame })
}

pub async fn sign_out(headers: HeaderMap, _: Submitted) -> impl IntoResponse {
    ([(SET_COOKIE, cookie(None, &headers))], Redirect::to("/sign-in"))
}
