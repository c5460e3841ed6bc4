//! Who is signed in. The cookie holds their API key, so any replica can serve them, and revoking the key signs them out.

use std::collections::HashMap;

use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header::COOKIE;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use nivaran_api::{Client, Identity};
use nivaran_server::extract::{LimitedBody, MAX_JSON_BYTES};
use nivaran_server::telemetry::trace_headers;
use sha2::{Digest, Sha256};

use crate::App;
use crate::frame::Trouble;

const NAME: &str = "nivaran_session";
pub const STAFF: &[&str] = &["agent", "supervisor", "analyst"];
pub const DESK: &[&str] = &["agent", "supervisor"];
pub const SUPERVISOR: &[&str] = &["supervisor"];
pub const ANALYST: &[&str] = &["analyst"];
pub const OPERATOR: &[&str] = &["operator"];

/// The `Set-Cookie` value that holds `key` for a working day or, with none, ends the session.
pub fn cookie(key: Option<&str>, request: &HeaderMap) -> String {
    let secure = ["x-forwarded-proto", "origin"]
        .iter()
        .any(|name| request.get(*name).is_some_and(|value| value.as_bytes().starts_with(b"https")));
    let (value, seconds) = key.map_or((String::new(), 0), |key| (URL_SAFE_NO_PAD.encode(key), 12 * 3600));
    format!(
        "{NAME}={value}; Max-Age={seconds}; Path=/; HttpOnly; SameSite=Lax{}",
        if secure { "; Secure" } else { "" }
    )
}

/// A query string or a form. A field that is missing reads as empty.
#[derive(Default, Clone)]
pub struct Fields(HashMap<String, String>);

impl Fields {
    pub fn parse(bytes: &[u8]) -> Self {
        Self(url::form_urlencoded::parse(bytes).into_owned().collect())
    }

    pub async fn of_form(request: Request) -> Result<Self, Trouble> {
        let (parts, body) = request.into_parts();
        let bytes = async { LimitedBody::new(&parts.headers, body, MAX_JSON_BYTES)?.collect().await }.await;
        Ok(Self::parse(
            &bytes.map_err(|problem| Trouble::new(StatusCode::PAYLOAD_TOO_LARGE, problem.detail()))?,
        ))
    }

    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", |value| value.trim())
    }

    pub fn filled(&self, name: &str) -> Option<&str> {
        Some(self.get(name)).filter(|value| !value.is_empty())
    }

    /// Those of `names` that have a value, as a query for the API.
    pub fn pick(&self, names: &[&'static str]) -> Vec<(&'static str, &str)> {
        names.iter().filter_map(|&name| Some((name, self.filled(name)?))).collect()
    }

    /// The same query, at another page.
    pub fn at_cursor(&self, cursor: &str) -> String {
        let kept = self.0.iter().filter(|(name, _)| !matches!(name.as_str(), "cursor" | "done"));
        format!(
            "?{}",
            url::form_urlencoded::Serializer::new(String::new())
                .extend_pairs(kept)
                .append_pair("cursor", cursor)
                .finish()
        )
    }
}

pub struct Session {
    pub app: App,
    pub api: Client,
    pub who: Identity,
    pub path: String,
    pub query: Fields,
    key: String,
}

impl Session {
    /// Only decides what to show. The APIs decide what may be done.
    pub fn has(&self, roles: &[&str]) -> bool {
        self.who.roles.iter().any(|role| role == "admin" || roles.contains(&role.as_str()))
    }

    pub fn require(&self, roles: &[&str]) -> Result<(), Trouble> {
        if self.has(roles) {
            Ok(())
        } else {
            Err(Trouble::new(
                StatusCode::FORBIDDEN,
                format!("This page is for the role {}.", roles.join(" or ")),
            ))
        }
    }

    pub fn lend(&self, client: &Client) -> Client {
        client.acting_as(&self.key, trace_headers())
    }

    /// Another site can make a browser send the cookie, but cannot read it to work this out.
    pub fn csrf_token(&self) -> String {
        URL_SAFE_NO_PAD.encode(Sha256::new().chain_update("csrf ").chain_update(&self.key).finalize())
    }
}

impl FromRequestParts<App> for Session {
    type Rejection = Trouble;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, Trouble> {
        let mut cookies = parts
            .headers
            .get_all(COOKIE)
            .iter()
            .filter_map(|header| header.to_str().ok())
            .flat_map(|header| header.split(';'));
        let value = cookies.find_map(|cookie| cookie.trim().strip_prefix(NAME)?.strip_prefix('='));
        let key = value
            .and_then(|value| String::from_utf8(URL_SAFE_NO_PAD.decode(value).ok()?).ok())
            .filter(|key| could_be_key(key));
        let key = key.ok_or_else(|| Trouble::new(StatusCode::UNAUTHORIZED, ""))?;
        let api = app.core_api.acting_as(&key, trace_headers());
        let (who, query) =
            (api.get(&["identity"]).await?, Fields::parse(parts.uri.query().unwrap_or_default().as_bytes()));
        Ok(Self { app: app.clone(), api, who, path: parts.uri.path().to_owned(), query, key })
    }
}

pub fn could_be_key(text: &str) -> bool {
    (1..=1024).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_graphic())
}

/// A form that one of this session's own pages sent.
pub struct Submitted(pub Session, pub Fields);

impl FromRequest<App> for Submitted {
    type Rejection = Trouble;

    async fn from_request(request: Request, app: &App) -> Result<Self, Trouble> {
        let (mut parts, body) = request.into_parts();
        let session = Session::from_request_parts(&mut parts, app).await?;
        let form = Fields::of_form(Request::from_parts(parts, body)).await?;
        // Digests are compared, so that the time taken says nothing of the token.
        if Sha256::digest(form.get("csrf")) != Sha256::digest(session.csrf_token()) {
            return Err(Trouble::new(
                StatusCode::FORBIDDEN,
                "That form is from another session, so nothing was done. Open the page again.",
            ));
        }
        Ok(Self(session, form))
    }
}
