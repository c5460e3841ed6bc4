//! The layer around every page that needs someone to be signed in.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect};
use nivaran_api::endpoints::{GET_IDENTITY, RENEW_SESSION};

use super::cookies::{Cookies, Kind};
use super::error::{PageError, PageResult};
use super::fields::{Fields, with_query};
use super::kept_form::{self, KEY_FIELD};
use super::site::Site;
use super::visit::Visit;
use crate::view::frame::Frame;

/// A page's script sends this header when it refreshes the page by itself.
const LIVE_HEADER: &str = "x-nivaran-live";
const IDENTITY_TIMEOUT: Duration = Duration::from_secs(10);

/// Gives the handler its [`Visit`], and draws the page for an error that it returns.
pub async fn attach(State(site): State<Arc<Site>>, request: Request, next: Next) -> PageResult {
    let (mut parts, mut body) = request.into_parts();
    let cookies = Cookies::of(&site, &parts.headers);
    let mut posted = None;
    if parts.method == Method::POST && !is_upload(&parts) {
        let fields = Fields::read(&parts.headers, std::mem::replace(&mut body, Body::empty()));
        posted = Some(fields.await?.without(&[KEY_FIELD]));
    }
    let is_live = parts.headers.contains_key(LIVE_HEADER);
    let is_page = parts.method == Method::GET && !is_live;
    let target = parts.uri.path_and_query();
    let address = target.map_or("/", |target| target.as_str()).to_owned();

    let (error, frame) = match identify(&site, &parts, &cookies, posted.clone(), is_live).await {
        Err(error) => (
            error,
            Frame::new(&site.root, cookies.read(Kind::Who).as_ref(), ""),
        ),
        Ok(visit) => {
            let frame = visit.frame("");
            let shows_notice = is_page && frame.notice.is_some();
            parts.extensions.insert(visit);
            let mut response = next.run(Request::from_parts(parts, body)).await;
            match response.extensions_mut().remove::<PageError>() {
                Some(error) => (error, frame),
                None if shows_notice && response.status().is_success() => {
                    return Ok((cookies.clear(Kind::Notice), response).into_response());
                }
                None => return Ok(response),
            }
        }
    };

    if let Some(posted) = posted {
        return kept_form::page(&site, frame, &address, &posted, error).await;
    }
    if error.status != StatusCode::UNAUTHORIZED {
        return Ok(error.into_page(frame));
    }
    if is_live {
        return Ok(StatusCode::UNAUTHORIZED.into_response());
    }
    let mut sign_in = with_query(&site.url("/sign-in"), "next", &address);
    if cookies.token().is_some() {
        sign_in = with_query(&sign_in, "ended", "yes");
    }
    Ok(Redirect::to(&sign_in).into_response())
}

fn is_upload(parts: &Parts) -> bool {
    let kind = parts.headers.get(CONTENT_TYPE);
    kind.is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/form-data"))
}

/// Asks core-api whose session it is. A page's automatic refresh does not renew the session, or an
/// unattended browser would never be signed out.
async fn identify(
    site: &Arc<Site>,
    parts: &Parts,
    cookies: &Cookies,
    posted: Option<Fields>,
    is_live: bool,
) -> PageResult<Visit> {
    let token = cookies.token().ok_or_else(PageError::signed_out)?;
    let api = site.core_api_as(&token);
    let ask = async {
        if is_live {
            api.call(GET_IDENTITY).await
        } else {
            api.call(RENEW_SESSION).await
        }
    };
    let who = match tokio::time::timeout(IDENTITY_TIMEOUT, ask).await {
        Ok(Ok(who)) => who,
        // The cookie holds an API key, which is valid but has no session to renew.
        Ok(Err(error)) if error.code() == Some("not_found") => return Err(PageError::signed_out()),
        Ok(Err(error)) => return Err(error.into()),
        Err(_) => return Err(PageError::no_answer()),
    };
    Ok(Visit {
        site: site.clone(),
        api,
        who,
        path: parts.uri.path().to_owned(),
        query: Fields::parse(parts.uri.query().unwrap_or_default().as_bytes()),
        posted,
        cookies: cookies.clone(),
        token,
    })
}
