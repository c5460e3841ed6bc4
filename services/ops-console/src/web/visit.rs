//! One request of someone who is signed in.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use nivaran_api::{Client, ClientError, Endpoint, IdempotencyKey, Identity};
use nivaran_http::telemetry::trace_headers;
use serde::de::DeserializeOwned;
use subtle::ConstantTimeEq;

use super::cookies::{Cookies, Kind, sign};
use super::error::{PageError, PageResult};
use super::fields::{Fields, with_query};
use super::site::{Site, local_path};
use crate::view::filters::{Filter, Filters};
use crate::view::frame::Frame;
use crate::view::parts::{Link, Notice};
use crate::words::url_encode;

/// A notice travels in a cookie, which holds about 4 KB.
const MAX_NOTICE_CHARS: usize = 600;

#[derive(Clone)]
pub struct Visit {
    pub site: Arc<Site>,
    /// core-api, with the session's token.
    pub api: Client,
    pub who: Identity,
    /// Without the site's root, as is every path that these methods take.
    pub path: String,
    pub query: Fields,
    /// The form that was posted. Its CSRF token is not checked yet; see [`Self::key_if_own_form`].
    pub posted: Option<Fields>,
    pub(super) cookies: Cookies,
    pub(super) token: String,
}

impl Visit {
    /// Whether the person's roles may call the endpoint. This only decides what to show: the APIs
    /// check every call themselves.
    pub fn may<P, I, A>(&self, endpoint: Endpoint<P, I, A>) -> bool {
        self.who.may_call(&endpoint.declaration)
    }

    /// Refuses the page unless the person may call the endpoint that it depends on.
    pub fn require<P, I, A>(&self, endpoint: Endpoint<P, I, A>) -> PageResult<()> {
        let roles = endpoint.declaration.roles;
        if self.may(endpoint) {
            return Ok(());
        }
        let roles = match roles.map(|it| it.names()) {
            Some(names) if !names.is_empty() => names.join(" or "),
            _ => "admin".into(),
        };
        Err(PageError::forbidden(format!(
            "This page is for the role {roles}."
        )))
    }

    /// Looks up an id that someone typed. `None` if there is no such record, or the text cannot be an
    /// id at all.
    pub async fn find<A: DeserializeOwned>(
        &self,
        lookup: Endpoint<(), (), A>,
    ) -> PageResult<Option<A>> {
        match self.api.call(lookup).await {
            Ok(found) => Ok(Some(found)),
            Err(ClientError::BadId(_)) => Ok(None),
            Err(error) if matches!(error.code(), Some("not_found" | "invalid_field")) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    /// `client`, calling with this session's token.
    pub fn authorise(&self, client: &Client) -> Client {
        client.acting_as(&self.token, trace_headers())
    }

    /// The form's idempotency key, if its CSRF token is this session's. With `None`, the form must
    /// not be acted on.
    pub fn key_if_own_form(&self, form: &Fields) -> Option<IdempotencyKey> {
        let is_own = form
            .text("csrf")
            .as_bytes()
            .ct_eq(self.csrf_token().as_bytes());
        form.text("once").parse().ok().filter(|_| is_own.into())
    }

    fn csrf_token(&self) -> String {
        sign(&self.token, "csrf")
    }

    pub fn frame(&self, title: impl Into<String>) -> Frame {
        let signed = self.cookies.read::<(Notice, String)>(Kind::Notice);
        let notice = signed.filter(|(notice, signature)| {
            self.posted.is_none() && *signature == sign(&self.token, &notice.text)
        });
        Frame {
            title: title.into(),
            notice: notice.map(|(notice, _)| notice),
            back: self.back().map(|path| self.url(path)),
            csrf_token: self.csrf_token(),
            idempotency_key: IdempotencyKey::generate().as_str().to_owned(),
            ..Frame::new(&self.site.root, Some(&self.who), &self.path)
        }
    }

    /// Redirects to `path` after a form has acted, so that a reload does not send it again. The
    /// notice travels in a signed cookie, so that nobody else can make the console say that
    /// something happened.
    pub fn done(&self, path: &str, mut notice: Notice) -> Response {
        notice.text = notice.text.chars().take(MAX_NOTICE_CHARS).collect();
        let signature = sign(&self.token, &notice.text);
        let cookie = self.cookies.set(Kind::Notice, &(notice, signature));
        (cookie, Redirect::to(&self.url_keeping_back(path))).into_response()
    }

    pub fn url(&self, path: &str) -> String {
        self.site.url(path)
    }

    /// The address of `path` with the current list as `back`, so that its page offers "Back to the
    /// list" with the same filters and cursor.
    pub fn url_from_list(&self, path: &str) -> String {
        let here = self.query.without(&["back"]).added_to(&self.path);
        with_query(&self.url(path), "back", &here)
    }

    /// The address of `path` with the current page's own `back`, so that the way back to the list
    /// survives another click.
    pub fn url_keeping_back(&self, path: &str) -> String {
        with_query(&self.url(path), "back", self.back().unwrap_or_default())
    }

    fn back(&self) -> Option<&str> {
        local_path(self.query.text("back"))
    }

    pub fn link(&self, label: impl Into<String>, path: &str) -> Link {
        Link::new(label, self.url(path))
    }

    pub fn link_from_list(&self, label: &str, path: &str) -> Link {
        Link::new(label, self.url_from_list(path))
    }

    /// The link, if the person may call the endpoint behind it, or else none.
    pub fn if_allowed<P, I, A>(&self, endpoint: Endpoint<P, I, A>, link: Link) -> Vec<Link> {
        Vec::from_iter(self.may(endpoint).then_some(link))
    }

    /// The filters of a list that has only a search.
    pub fn search_box(&self, name: &'static str, label: &'static str) -> Filters {
        let fields = vec![Filter::search(name, label)];
        Filters::new("Search", self.query.pairs(), fields)
    }

    /// A link to a form. `seen` is the version of the record that this page shows, so that the form
    /// can say if it has changed since.
    pub fn link_to_form(&self, label: impl Into<String>, path: &str, seen: &str) -> Link {
        let href = with_query(&self.url_keeping_back(path), "seen", seen);
        Link::new(label, href)
    }

    pub fn trace_link(&self, trace_id: &str) -> Option<String> {
        let url = self.site.trace_url.as_ref()?;
        Some(url.replace("{trace_id}", &url_encode(trace_id)))
    }
}

impl<S: Sync> FromRequestParts<S> for Visit {
    type Rejection = PageError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> PageResult<Self> {
        parts.extensions.remove().ok_or_else(PageError::signed_out)
    }
}
