//! Where the console is, and the services behind it.

use std::time::Duration;

use axum::http::HeaderMap;
use axum::http::header::HOST;
use nivaran_api::Client;
use nivaran_http::telemetry::trace_headers;
use tokio::sync::Semaphore;
use url::Url;

use crate::settings::Settings;

/// Each file of evidence is held in memory while it is forwarded, so only this many may be at once.
const MAX_UPLOADS: usize = 4;

/// What all requests share. The clients have no credentials; each request adds its session's token.
pub struct Site {
    pub core_api: Client,
    pub events_worker: Option<Client>,
    pub ingest_worker: Option<Client>,
    pub trace_url: Option<String>,
    pub public_url: Option<Url>,
    /// What goes before every path in a link: nothing, or such as `/desk`.
    pub root: String,
    pub session_idle: Duration,
    pub uploads: Semaphore,
}

impl Site {
    pub fn new(settings: &Settings) -> anyhow::Result<Self> {
        let client = |url: &Url| Client::new(url.clone(), "");
        let optional = |url: &Option<Url>| url.as_ref().map(client).transpose();
        let public_url = settings.own.public_url.clone();
        let root = public_url
            .as_ref()
            .map_or("", |url| url.path().trim_end_matches('/'));
        Ok(Self {
            core_api: client(&settings.url)?,
            events_worker: optional(&settings.events_worker_url)?,
            ingest_worker: optional(&settings.ingest_worker_url)?,
            trace_url: settings.own.trace_url.clone(),
            root: root.to_owned(),
            public_url,
            session_idle: settings.own.session_idle,
            uploads: Semaphore::new(MAX_UPLOADS),
        })
    }

    /// core-api, called with a key or a session's token, as part of the current trace.
    pub fn core_api_as(&self, bearer: &str) -> Client {
        self.core_api.acting_as(bearer, trace_headers())
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.root)
    }

    /// Whether the browser came over HTTPS.
    pub fn is_secure(&self, request: &HeaderMap) -> bool {
        let says_https = |name| {
            request
                .get(name)
                .is_some_and(|value| value.as_bytes().starts_with(b"https"))
        };
        match &self.public_url {
            Some(url) => url.scheme() == "https",
            None => says_https("x-forwarded-proto") || says_https("origin"),
        }
    }

    /// The scheme and the host, as the browser sees them.
    pub fn origin(&self, request: &HeaderMap) -> String {
        if let Some(url) = &self.public_url {
            return url.origin().ascii_serialization();
        }
        let scheme = if self.is_secure(request) {
            "https"
        } else {
            "http"
        };
        let host = request.get(HOST).and_then(|host| host.to_str().ok());
        format!("{scheme}://{}", host.unwrap_or_default())
    }
}

/// `target`, if it can only lead to a page of this console. This keeps `next` and `back` from being
/// used as open redirects.
pub fn local_path(target: &str) -> Option<&str> {
    let is_plain = target
        .bytes()
        .all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    let path = target.split(['?', '#']).next().unwrap_or_default();
    let stays = path.starts_with('/') && !path.contains("//") && !path.contains("/.");
    (is_plain && stays && !path.to_ascii_lowercase().contains("/%2e")).then_some(target)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_that_could_leave_the_console_is_not_local() {
        for target in [
            "",
            "desk",
            "//evil.test",
            "/\\evil.test",
            "https://evil.test",
            "/../x",
            "/%2E%2e/x",
            "/\t/x",
        ] {
            assert_eq!(local_path(target), None, "{target}");
        }
        assert!(local_path("/desk?back=%2Fdesk%3Fview%3Dall&q=a//b").is_some());
    }
}
