//! Signing in, with a key or by single sign-on, and signing out.

use std::sync::Arc;
use std::time::Duration;

use askama::Template;
use axum::body::Body;
use axum::extract::{RawQuery, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect};
use nivaran_api::endpoints::*;
use nivaran_api::{NewSession, NewSignIn, Session, SignInResult};

use serde::{Deserialize, Serialize};

use crate::view::frame::Frame;
use crate::view::parts::Notice;
use crate::web::cookies::{Cookies, Kind, could_be_bearer};
use crate::web::error::{PageError, PageResult, render};
use crate::web::fields::{Fields, with_query};
use crate::web::guard::CALLBACK_PATH;
use crate::web::kept_form::{self, KEY_FIELD};
use crate::web::site::{Site, local_path};
use crate::web::visit::Visit;

const SIGN_OUT_TIMEOUT: Duration = Duration::from_secs(3);
/// A longer address would not fit into the cookie.
const MAX_NEXT_BYTES: usize = 2000;
/// Of what the identity provider says of a refusal, the log gets this much.
const MAX_CAUSE_CHARS: usize = 500;

#[derive(Template)]
#[template(path = "sign_in.html")]
struct SignInPage {
    frame: Frame,
    with_key: String,
    with_single_sign_on: Option<String>,
}

/// What the browser keeps while it is at the identity provider.
#[derive(Serialize, Deserialize)]
struct Pending {
    secret: String,
    next: String,
}

fn read(query: RawQuery) -> Fields {
    Fields::parse(query.0.unwrap_or_default().as_bytes())
}

/// The page that the person was on their way to.
fn next(query: &Fields) -> &str {
    local_path(query.text("next")).unwrap_or("/")
}

fn idle_seconds(site: &Site) -> Option<u32> {
    site.session_idle.as_secs().try_into().ok()
}

/// Leads to the first section that the person may see.
pub async fn home(visit: Visit) -> PageResult {
    match visit.frame("").sections.first() {
        Some(section) => Ok(Redirect::to(&section.href).into_response()),
        None => Err(PageError::forbidden(
            "The console has no page for your roles.",
        )),
    }
}

pub async fn form(State(site): State<Arc<Site>>, query: RawQuery) -> PageResult {
    let query = read(query);
    let notice = query
        .has("ended")
        .then(|| Notice::waiting("Your session has ended. Sign in to go on where you were."));
    page(&site, next(&query), notice).await
}

async fn page(site: &Site, next: &str, notice: Option<Notice>) -> PageResult {
    let address = |path| with_query(&site.url(path), "next", next);
    render(&SignInPage {
        frame: Frame {
            title: "Sign in".into(),
            notice,
            ..Frame::new(&site.root, None, "")
        },
        with_key: address("/sign-in"),
        with_single_sign_on: kept_form::has_single_sign_on(site)
            .await
            .then(|| address("/sign-in/sso")),
    })
}

async fn refuse(site: &Site, next: &str, error: PageError) -> PageResult {
    let page = page(site, next, Some(Notice::bad(error.message))).await?;
    Ok((error.status, page).into_response())
}

pub async fn with_key(
    State(site): State<Arc<Site>>,
    query: RawQuery,
    headers: HeaderMap,
    body: Body,
) -> PageResult {
    let query = read(query);
    let next = next(&query);
    let posted = Fields::read(&headers, body).await?;
    let kept = posted.without(&[KEY_FIELD]);
    let has_kept_form = !kept.pairs().is_empty();
    // With status 307 the browser sends the kept form on to its own page, which shows it again.
    let onward = if has_kept_form {
        Redirect::temporary
    } else {
        Redirect::to
    };
    let signed_in = async {
        let session = start_session(&site, posted.text(KEY_FIELD)).await?;
        enter(&site, &headers, session, onward(&site.url(next))).await
    };
    match signed_in.await {
        Err(mut error) if has_kept_form => {
            error.status = StatusCode::UNAUTHORIZED;
            kept_form::page(&site, Frame::default(), next, &kept, error).await
        }
        Err(error) => refuse(&site, next, error).await,
        entered => entered,
    }
}

async fn start_session(site: &Site, key: &str) -> PageResult<Session> {
    let refusal = "That key is unknown, revoked or expired.";
    let unknown = || PageError::new(StatusCode::UNAUTHORIZED, refusal);
    if !could_be_bearer(key) {
        return Err(unknown());
    }
    let new = NewSession {
        idle_seconds: idle_seconds(site),
        ..NewSession::default()
    };
    let api = site.core_api_as(key);
    match api.call(START_SESSION.with(&new)).await {
        Err(error) if error.code() == Some("unauthenticated") => Err(unknown()),
        started => Ok(started?),
    }
}

async fn enter(site: &Site, headers: &HeaderMap, session: Session, onward: Redirect) -> PageResult {
    let api = site.core_api_as(&session.token);
    let who = api.call(GET_IDENTITY).await?;
    let cookies = Cookies::of(site, headers);
    // End the browser's earlier session first. Once its cookie is overwritten, signing out could no
    // longer end it.
    if !end_session(site, &cookies).await {
        return Err(PageError::no_answer());
    }
    let token = cookies.set(Kind::Session, &session.token);
    Ok((token, cookies.set(Kind::Who, &who), onward).into_response())
}

fn redirect_uri(site: &Site, headers: &HeaderMap) -> String {
    site.origin(headers) + &site.url(CALLBACK_PATH)
}

pub async fn start_single_sign_on(
    State(site): State<Arc<Site>>,
    query: RawQuery,
    headers: HeaderMap,
) -> PageResult {
    let query = read(query);
    let next = Some(next(&query))
        .filter(|next| next.len() <= MAX_NEXT_BYTES)
        .unwrap_or("/");
    let new = NewSignIn {
        redirect_uri: redirect_uri(&site, &headers),
    };
    match site.core_api_as("").call(START_SIGN_IN.with(&new)).await {
        Ok(started) => {
            let pending = Pending {
                secret: started.secret,
                next: next.to_owned(),
            };
            let cookie = Cookies::of(&site, &headers).set(Kind::SignIn, &pending);
            Ok((cookie, Redirect::to(&started.url)).into_response())
        }
        Err(error) => refuse(&site, next, error.into()).await,
    }
}

/// AD FS sends the browser back with a form. A browser keeps our cookies out of another site's
/// POST, and sends them with a GET, so the form is passed on as the query that other providers use.
pub async fn redirect_posted_callback(
    State(site): State<Arc<Site>>,
    headers: HeaderMap,
    body: Body,
) -> PageResult {
    let posted = Fields::read(&headers, body).await?;
    let mut answer = Fields::default();
    for name in ["code", "state", "error", "error_description"] {
        answer.push(name, posted.text(name));
    }
    Ok(Redirect::to(&answer.added_to(&site.url(CALLBACK_PATH))).into_response())
}

pub async fn finish_single_sign_on(
    State(site): State<Arc<Site>>,
    query: RawQuery,
    headers: HeaderMap,
) -> PageResult {
    let query = read(query);
    let cookies = Cookies::of(&site, &headers);
    let Some(Pending { secret, next }) = cookies.read(Kind::SignIn) else {
        let cause = "That sign-in was not begun in this browser, or took too long. Begin it again.";
        return refuse(&site, "/", PageError::forbidden(cause)).await;
    };
    let next = local_path(&next).unwrap_or("/");
    let signed_in = async {
        // The provider's description is not shown, since anyone can write one into a link.
        if !query.has("code") {
            let description = query.text("error_description");
            let cause = format!("{}: {description}", query.text("error"));
            let cause: String = cause.chars().take(MAX_CAUSE_CHARS).collect();
            tracing::warn!(cause, "the identity provider refused a sign-in");
            return Err(PageError::forbidden(
                "The identity provider did not sign you in. The console's log has its reason.",
            ));
        }
        let result = SignInResult {
            redirect_uri: redirect_uri(&site, &headers),
            secret,
            state: query.text("state").to_owned(),
            code: query.text("code").to_owned(),
            idle_seconds: idle_seconds(&site),
        };
        let api = site.core_api_as("");
        let session = api.call(FINISH_SIGN_IN.with(&result)).await?;
        enter(&site, &headers, session, Redirect::to(&site.url(next))).await
    };
    let response = match signed_in.await {
        Ok(response) => response,
        Err(error) => refuse(&site, next, error).await?,
    };
    Ok((cookies.clear(Kind::SignIn), response).into_response())
}

/// Ends the session that the browser has, if any. Returns false if it may still be running.
async fn end_session(site: &Site, cookies: &Cookies) -> bool {
    let Some(token) = cookies.token() else {
        return true;
    };
    let api = site.core_api_as(&token);
    match tokio::time::timeout(SIGN_OUT_TIMEOUT, api.call(END_SESSION)).await {
        Ok(Ok(())) => true,
        Ok(Err(error)) => matches!(error.code(), Some("unauthenticated" | "not_found")),
        Err(_) => false,
    }
}

/// It needs no CSRF token, so that it works from a page of an earlier session; `web::guard` checks
/// its origin. The cookies are cleared even if core-api does not answer.
pub async fn sign_out(State(site): State<Arc<Site>>, headers: HeaderMap) -> PageResult {
    let cookies = Cookies::of(&site, &headers);
    let response = if end_session(&site, &cookies).await {
        Redirect::to(&site.url("/sign-in")).into_response()
    } else {
        let limit = crate::words::duration(site.session_idle.as_secs_f64());
        let text = format!(
            "This browser is signed out. The service did not answer, so the session \
             itself ends within {limit}."
        );
        page(&site, "/", Some(Notice::waiting(text))).await?
    };
    let cleared = (cookies.clear(Kind::Session), cookies.clear(Kind::Who));
    Ok((cleared, response).into_response())
}
