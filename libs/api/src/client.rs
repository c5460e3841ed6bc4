use std::collections::HashMap;
use std::time::Duration;

use backon::{ExponentialBuilder, Retryable};
use reqwest::{Method, RequestBuilder};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use url::Url;

use crate::domain::Entry;
use crate::{Credit, Dispute, Page};

/// A client of one service's `/v1` routes. A path is given as its segments, so an id cannot change the route.
///
/// It retries an outage for a few seconds. A write keeps one idempotency key across those tries.
#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    base: Url,
    key: String,
    headers: HashMap<String, String>,
}

/// A service's problem response.
#[derive(Debug, Clone, Deserialize)]
pub struct ProblemReply {
    pub status: u16,
    pub code: String,
    pub detail: String,
    pub trace_id: Option<String>,
    #[serde(default)]
    pub errors: Vec<LineError>,
}

#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
pub struct LineError {
    /// In a file, counted from 1.
    pub line: Option<u64>,
    pub field: String,
    pub message: String,
}

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error("{} ({})", .0.detail, .0.code)]
    Problem(Box<ProblemReply>),
    /// No usable answer came, so a write may or may not have happened.
    #[error("{0}")]
    NoAnswer(String),
    #[error("{0:?} is not an id")]
    BadId(String),
}

impl ClientError {
    /// The same request may succeed later.
    pub fn is_passing(&self) -> bool {
        match self {
            Self::Problem(problem) => problem.status == 503 || problem.code == "idempotency_key_in_use",
            Self::NoAnswer(_) => true,
            Self::BadId(_) => false,
        }
    }

    pub fn status(&self) -> Option<u16> {
        if let Self::Problem(problem) = self { Some(problem.status) } else { None }
    }
}

impl Client {
    pub fn new(base: Url, key: impl Into<String>) -> Result<Self, ClientError> {
        // A redirect or a proxy that the environment names for the internet must not be handed the key.
        let http = reqwest::Client::builder()
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(Duration::from_secs(3));
        let http = http.build().map_err(|error| ClientError::NoAnswer(error.to_string()))?;
        Ok(Self { http, base, key: key.into(), headers: HashMap::new() })
    }

    /// The same connections, with another caller's key and trace headers.
    #[must_use]
    pub fn acting_as(&self, key: &str, headers: HashMap<String, String>) -> Self {
        Self { http: self.http.clone(), base: self.base.clone(), key: key.to_owned(), headers }
    }

    pub async fn get<T: DeserializeOwned>(&self, path: &[&str]) -> Result<T, ClientError> {
        self.retrying(|| self.request(Method::GET, path)).await
    }

    pub async fn list<T: DeserializeOwned>(
        &self,
        path: &[&str],
        query: &(impl Serialize + ?Sized),
    ) -> Result<T, ClientError> {
        self.retrying(|| Ok(self.request(Method::GET, path)?.query(query))).await
    }

    /// Every page of a list that is known to be short.
    pub async fn all<T: DeserializeOwned>(
        &self,
        path: &[&str],
        filter: &[(&str, &str)],
    ) -> Result<Vec<T>, ClientError> {
        let (mut items, mut cursor) = (Vec::new(), None::<String>);
        loop {
            let paging =
                [("limit", "200")].into_iter().chain(cursor.as_deref().map(|cursor| ("cursor", cursor)));
            let page: Page<T> =
                self.list(path, &filter.iter().copied().chain(paging).collect::<Vec<_>>()).await?;
            items.extend(page.items);
            cursor = page.next_cursor;
            if cursor.is_none() {
                return Ok(items);
            }
        }
    }

    /// A dispute with its timeline and its own credits.
    pub async fn dispute_in_full(
        &self,
        dispute_id: &str,
    ) -> Result<(Dispute, Vec<Entry>, Vec<Credit>), ClientError> {
        let dispute: Dispute = self.get(&["disputes", dispute_id]).await?;
        let timeline = self.all(&["disputes", dispute_id, "timeline"], &[]).await?;
        let mut credits: Vec<Credit> = self.all(&["credits"], &[("txn_id", dispute.txn_id.as_str())]).await?;
        credits.retain(|credit| credit.dispute_id == dispute.dispute_id);
        Ok((dispute, timeline, credits))
    }

    pub async fn put<T: DeserializeOwned>(
        &self,
        path: &[&str],
        body: &impl Serialize,
    ) -> Result<T, ClientError> {
        self.retrying(|| Ok(self.request(Method::PUT, path)?.json(body))).await
    }

    /// Posts under a new idempotency key.
    pub async fn post<T: DeserializeOwned>(
        &self,
        path: &[&str],
        body: &impl Serialize,
    ) -> Result<T, ClientError> {
        self.post_once(path, &Self::new_idempotency_key(), body).await
    }

    pub async fn post_once<T: DeserializeOwned>(
        &self,
        path: &[&str],
        idempotency_key: &str,
        body: &impl Serialize,
    ) -> Result<T, ClientError> {
        self.retrying(|| {
            Ok(self.request(Method::POST, path)?.header("idempotency-key", idempotency_key).json(body))
        })
        .await
    }

    pub fn new_idempotency_key() -> String {
        nivaran_envelope::new_id("req")
    }

    /// A request for [`Self::send`], with no timeout and no retries.
    pub fn request(&self, method: Method, path: &[&str]) -> Result<RequestBuilder, ClientError> {
        if let Some(segment) = path
            .iter()
            .find(|segment| matches!(**segment, "" | "." | "..") || segment.contains(char::is_control))
        {
            return Err(ClientError::BadId((*segment).to_owned()));
        }
        let mut url = self.base.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().push("v1").extend(path);
        }
        let request = self.http.request(method, url).bearer_auth(&self.key);
        Ok(self.headers.iter().fold(request, |request, (name, value)| request.header(name, value)))
    }

    /// Sends a request, and returns its response if that is a success.
    pub async fn respond(&self, request: RequestBuilder) -> Result<reqwest::Response, ClientError> {
        let response = request.send().await.map_err(|error| self.no_answer(&error))?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let foreign = |_| {
            ClientError::NoAnswer(format!("{} answered {status}, and not as Nivaran does", self.origin()))
        };
        Err(ClientError::Problem(response.json().await.map_err(foreign)?))
    }

    pub async fn send<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T, ClientError> {
        self.respond(request).await?.json().await.map_err(|error| self.no_answer(&error))
    }

    async fn retrying<T: DeserializeOwned>(
        &self,
        request: impl Fn() -> Result<RequestBuilder, ClientError>,
    ) -> Result<T, ClientError> {
        let delays = ExponentialBuilder::new()
            .with_min_delay(Duration::from_millis(100))
            .with_jitter()
            .with_max_times(3);
        let attempt = || async { self.send(request()?.timeout(Duration::from_secs(40))).await };
        attempt.retry(delays).when(ClientError::is_passing).await
    }

    fn origin(&self) -> String {
        self.base.origin().ascii_serialization()
    }

    fn no_answer(&self, error: &reqwest::Error) -> ClientError {
        let causes = std::iter::successors(Some(error as &dyn std::error::Error), |&error| error.source());
        ClientError::NoAnswer(format!(
            "no answer from {}: {}",
            self.origin(),
            causes.last().map(ToString::to_string).unwrap_or_default()
        ))
    }
}
