//! The page shown when a form cannot be processed, because the session has ended or a service is
//! down. It holds what was typed, so that the form can be sent again.

use askama::Template;
use axum::http::StatusCode;
use axum::response::IntoResponse;

use nivaran_api::endpoints::GET_SINGLE_SIGN_ON;

use super::error::{PageError, PageResult, render};
use super::fields::{Fields, with_query};
use super::site::Site;
use crate::view::frame::Frame;

/// The field of the key with which someone signs in.
pub const KEY_FIELD: &str = "key";
/// The fields that the console adds to a form, as against those that a person fills in.
///
/// `csrf` is the CSRF token, `once` the idempotency key, `seen` the version of the record that the
/// form showed, and `step` the button that was pressed on the confirmation page.
const OWN_FIELDS: [&str; 4] = ["csrf", "once", "seen", "step"];

#[derive(Template)]
#[template(path = "kept_form.html")]
struct KeptFormPage<'a> {
    frame: Frame,
    message: String,
    /// Where the form was sent.
    address: String,
    posted: &'a Fields,
    typed: Fields,
    may_retry: bool,
    /// Set if the session has ended.
    sign_in_address: Option<String>,
    has_single_sign_on: bool,
}

pub async fn page(
    site: &Site,
    mut frame: Frame,
    address: &str,
    posted: &Fields,
    error: PageError,
) -> PageResult {
    let is_signed_out = error.status == StatusCode::UNAUTHORIZED;
    if is_signed_out {
        frame = Frame::new(&site.root, None, "");
    }
    frame.title = if is_signed_out {
        "Sign in again"
    } else {
        "The form is kept"
    }
    .into();
    let page = KeptFormPage {
        frame,
        may_retry: error.is_retryable(),
        message: error.message,
        address: site.url(address),
        posted,
        typed: posted.without(&OWN_FIELDS),
        sign_in_address: is_signed_out.then(|| with_query(&site.url("/sign-in"), "next", address)),
        has_single_sign_on: is_signed_out && has_single_sign_on(site).await,
    };
    Ok((error.status, render(&page)?).into_response())
}

pub async fn has_single_sign_on(site: &Site) -> bool {
    let ask = site.core_api.call(GET_SINGLE_SIGN_ON);
    let answer = tokio::time::timeout(std::time::Duration::from_secs(3), ask).await;
    matches!(answer, Ok(Ok(answer)) if answer.enabled)
}
