//! The session's cookie. It holds the caller's API key, so any replica can serve them, and revoking
//! the key signs them out.

use axum::http::HeaderMap;
use axum_extra::extract::CookieJar;
use axum_extra::extract::cookie::{Cookie, SameSite};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use time::Duration;

const NAME: &str = "nivaran_session";
const LIFETIME: Duration = Duration::hours(12);

pub fn sign_in(api_key: &str, request: &HeaderMap) -> CookieJar {
    set(URL_SAFE_NO_PAD.encode(api_key), LIFETIME, request)
}

pub fn sign_out(request: &HeaderMap) -> CookieJar {
    set(String::new(), Duration::ZERO, request)
}

fn set(value: String, lifetime: Duration, request: &HeaderMap) -> CookieJar {
    let says_https = |name| {
        request
            .get(name)
            .is_some_and(|value| value.as_bytes().starts_with(b"https"))
    };
    let cookie = Cookie::build((NAME, value))
        .max_age(lifetime)
        .path("/")
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(says_https("x-forwarded-proto") || says_https("origin"));
    CookieJar::new().add(cookie)
}

pub fn api_key(request: &HeaderMap) -> Option<String> {
    let jar = CookieJar::from_headers(request);
    let bytes = URL_SAFE_NO_PAD.decode(jar.get(NAME)?.value()).ok()?;
    String::from_utf8(bytes)
        .ok()
        .filter(|key| could_be_api_key(key))
}

/// Whether it can be sent in a header at all.
pub fn could_be_api_key(text: &str) -> bool {
    (1..=1024).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic())
}
