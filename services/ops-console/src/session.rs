//! Who is signed in, and what they are shown.

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{StatusCode, Uri};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use nivaran_api::domain::Role;
use nivaran_api::{Client, IdempotencyKey, Identity};
use nivaran_server::telemetry::trace_headers;
use sha2::{Digest, Sha256};

use crate::frame::{Frame, SECTIONS, Section};
use crate::response::PageError;
use crate::{App, cookie};

pub struct Session {
    pub app: App,
    /// core-api, with the caller's key.
    pub api: Client,
    pub who: Identity,
    uri: Uri,
    api_key: String,
}

impl Session {
    /// Only decides what to show. The APIs decide what may be done.
    pub fn has_any(&self, roles: &[Role]) -> bool {
        roles.iter().any(|&role| self.who.has(role))
    }

    pub fn require(&self, roles: &[Role]) -> Result<(), PageError> {
        if self.has_any(roles) {
            return Ok(());
        }
        let names: Vec<_> = roles.iter().map(|role| role.as_str()).collect();
        Err(PageError::forbidden(format!(
            "This page is for the role {}.",
            names.join(" or ")
        )))
    }

    pub fn path(&self) -> &str {
        self.uri.path()
    }

    /// `client`, calling with this session's key.
    pub fn authorise(&self, client: &Client) -> Client {
        client.acting_as(&self.api_key, trace_headers())
    }

    /// Another site can make a browser send the cookie, but cannot read it to work this out.
    pub fn csrf_token(&self) -> String {
        let digest = Sha256::new()
            .chain_update("csrf ")
            .chain_update(&self.api_key)
            .finalize();
        URL_SAFE_NO_PAD.encode(digest)
    }

    pub fn sections(&self) -> impl Iterator<Item = &'static Section> {
        SECTIONS
            .iter()
            .filter(|section| self.has_any(section.roles))
    }

    pub fn frame(&self) -> Frame {
        let roles: Vec<_> = self.who.roles.iter().map(ToString::to_string).collect();
        let query_string = self.uri.query().unwrap_or_default();
        let done = url::form_urlencoded::parse(query_string.as_bytes())
            .find(|(name, _)| name == "done")
            .and_then(|(_, value)| value.parse().ok());
        Frame {
            sections: self.sections().collect(),
            who: format!("{} · {}", self.who.name, roles.join(", ")),
            path: self.path().to_owned(),
            query_string: query_string.to_owned(),
            csrf_token: self.csrf_token(),
            idempotency_key: IdempotencyKey::generate().as_str().to_owned(),
            done,
            error: None,
            trace_url: self.app.trace_url.clone(),
        }
    }
}

impl FromRequestParts<App> for Session {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, PageError> {
        let api_key = cookie::api_key(&parts.headers)
            .ok_or_else(|| PageError::new(StatusCode::UNAUTHORIZED, "Sign in first."))?;
        let api = app.core_api.acting_as(&api_key, trace_headers());
        let who = api.get_identity().await?;
        Ok(Self {
            app: app.clone(),
            api,
            who,
            uri: parts.uri.clone(),
            api_key,
        })
    }
}
