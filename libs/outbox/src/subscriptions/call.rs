//! A call to a webhook, as Standard Webhooks 1.0 describes it.

use std::error::Error;
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use async_trait::async_trait;
use chrono::Utc;
use nivaran_envelope::Envelope;
use nivaran_wire::trace;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::header::{CONTENT_TYPE, RETRY_AFTER};
use reqwest::redirect::Policy;
use reqwest::{Client, Response};
use tracing::Span;
use tracing::field::Empty;
use url::Url;

use crate::delivery::{Advice, Attempt, Outbound, SendFailure, Sender};
use crate::subscriptions::guard::AddressGuard;
use crate::subscriptions::secret::Secret;

/// An answer's body is read only so that its connection can be used again, and only this far.
const MAX_ANSWER_BYTES: usize = 64 * 1024;
const ANSWER_BODY_TIMEOUT: Duration = Duration::from_secs(1);
/// A connection is a file, so a relay with many webhooks must not keep idle ones for long.
const IDLE_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_RETRY_AFTER: Duration = Duration::from_secs(24 * 3600);

/// A client for each scheme, because a resolver is not told the scheme, and the guard needs it.
pub(super) struct WebhookClients {
    guard: AddressGuard,
    timeout: Duration,
    https: OnceLock<Result<Client, String>>,
    http: OnceLock<Result<Client, String>>,
}

impl WebhookClients {
    pub fn new(guard: AddressGuard, timeout: Duration) -> Self {
        Self {
            guard,
            timeout,
            https: OnceLock::new(),
            http: OnceLock::new(),
        }
    }

    pub fn sender(
        &self,
        subscription: &str,
        url: Url,
        secrets: Vec<Secret>,
    ) -> Result<Box<dyn Sender>, String> {
        // Checked again, since the allow list may have changed since the URL was saved, and a URL
        // with a literal IP address never reaches the resolver.
        self.guard
            .check_url(&url)
            .map_err(|cause| format!("the URL is refused: {cause}"))?;
        let is_https = url.scheme() == "https";
        let client = if is_https { &self.https } else { &self.http };
        Ok(Box::new(WebhookSender {
            client: client.get_or_init(|| self.build(is_https)).clone()?,
            subscription: subscription.to_owned(),
            url,
            secrets,
            timeout: self.timeout,
        }))
    }

    fn build(&self, is_https: bool) -> Result<Client, String> {
        // A redirect or a proxy would lead to an address that the guard has not seen.
        let mut builder = Client::builder()
            .redirect(Policy::none())
            .no_proxy()
            .pool_idle_timeout(IDLE_TIMEOUT)
            .dns_resolver(GuardedResolver {
                guard: self.guard.clone(),
                is_https,
            })
            .user_agent(concat!("Nivaran/", env!("CARGO_PKG_VERSION")))
            .timeout(self.timeout);
        if !is_https {
            // Plain HTTP must work on a machine that has no certificates.
            builder = builder.tls_certs_only([]);
        }
        builder.build().map_err(|error| root_cause(&error))
    }
}

/// The connection is made to the very addresses that were checked, so a name cannot resolve to one
/// address for the check and to another for the call.
struct GuardedResolver {
    guard: AddressGuard,
    is_https: bool,
}

impl Resolve for GuardedResolver {
    fn resolve(&self, name: Name) -> Resolving {
        let guard = self.guard.clone();
        let is_https = self.is_https;
        Box::pin(async move {
            let name = name.as_str();
            let mut allowed = Vec::new();
            let mut refusal = None;
            for address in tokio::net::lookup_host((name, 0)).await? {
                match guard.check_resolved(name, address.ip(), is_https) {
                    Ok(()) => allowed.push(address),
                    Err(cause) => refusal = Some(cause),
                }
            }
            match refusal {
                Some(cause) if allowed.is_empty() => {
                    Err(format!("{name} is refused: {cause}").into())
                }
                _ => Ok(Box::new(allowed.into_iter()) as Addrs),
            }
        })
    }
}

struct WebhookSender {
    client: Client,
    subscription: String,
    url: Url,
    secrets: Vec<Secret>,
    timeout: Duration,
}

#[async_trait]
impl Sender for WebhookSender {
    async fn send(&self, batch: Vec<Outbound>) -> Vec<Attempt> {
        let mut attempts = Vec::with_capacity(batch.len());
        for Outbound { envelope, .. } in batch {
            let span = self.span(&envelope);
            let event_id = envelope.event_id.clone();
            let attempt = self.call(envelope, &span).await;
            span.record("http.response.status_code", attempt.status.map(i64::from));
            if let Err(failure) = &attempt.result {
                let status = attempt.status.map(|status| status.to_string());
                let kind = status.unwrap_or_else(|| "unconfirmed".into());
                crate::trace::mark_failed(&span, kind, &failure.cause);
                let (subscription, cause) = (&self.subscription, &failure.cause);
                span.in_scope(|| {
                    tracing::debug!(subscription, event_id, cause, "a delivery was not accepted")
                });
            }
            attempts.push(attempt);
        }
        attempts
    }
}

impl WebhookSender {
    /// All of the URL but its origin is left out, since it may hold a secret.
    fn span(&self, envelope: &Envelope) -> Span {
        let span = tracing::info_span!(
            parent: None,
            "deliver",
            otel.name = "POST",
            otel.kind = "client",
            http.request.method = "POST",
            http.response.status_code = Empty,
            server.address = self.url.host_str().map(|host| host.trim_matches(['[', ']'])),
            server.port = self.url.port_or_known_default().map(i64::from),
            url.full = format!("{}/REDACTED", self.url.origin().ascii_serialization()),
            messaging.destination.subscription.name = self.subscription,
            messaging.message.id = envelope.event_id,
        );
        crate::continue_trace(&span, envelope);
        span
    }

    async fn call(&self, envelope: Envelope, span: &Span) -> Attempt {
        let event_id = &envelope.event_id;
        if !event_id.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Attempt::failed(
                "the event's id is not all visible ASCII, so it cannot be the header webhook-id",
                Advice::GiveUp,
            );
        }
        let body = envelope.to_json();
        let timestamp = Utc::now().timestamp();
        let signatures: Vec<_> = self
            .secrets
            .iter()
            .map(|secret| secret.sign(event_id, timestamp, &body))
            .collect();
        let mut request = self
            .client
            .post(self.url.clone())
            .header(CONTENT_TYPE, "application/json")
            .header("webhook-id", event_id)
            .header("webhook-timestamp", timestamp)
            .header("webhook-signature", signatures.join(" "));
        for (name, value) in span.in_scope(trace::trace_headers) {
            if !value.contains(char::is_control) {
                request = request.header(name, value);
            }
        }
        // A call may hang, and should then hold its payload only once.
        drop(envelope);
        match request.body(body).send().await {
            Ok(response) => {
                let attempt = read_status(&response);
                let _ = tokio::time::timeout(ANSWER_BODY_TIMEOUT, skip_body(response)).await;
                attempt
            }
            Err(error) if error.is_timeout() => Attempt::failed(
                format!("no answer within {:?}", self.timeout),
                Advice::Retry(None),
            ),
            Err(error) => Attempt::failed(root_cause(&error.without_url()), Advice::Retry(None)),
        }
    }
}

fn read_status(response: &Response) -> Attempt {
    let retry_after = response
        .headers()
        .get(RETRY_AFTER)
        .and_then(|value| parse_retry_after(value.to_str().ok()?, SystemTime::now()));
    let code = response.status().as_u16();
    let advice = match (code, retry_after) {
        (410, _) => Advice::Disable,
        (429, Some(pause)) => Advice::Throttle(pause),
        (429 | 502 | 504, pause) => Advice::SlowDown(pause),
        (_, pause) => Advice::Retry(pause),
    };
    let result = match code {
        200..=299 => Ok(()),
        300..=399 => Err(format!("it answered {code}, and no redirect is followed")),
        410 => Err("it answered 410, which disables the subscription".into()),
        _ => Err(format!("it answered {code}")),
    };
    Attempt {
        status: Some(code),
        result: result.map_err(|cause| SendFailure { cause, advice }),
    }
}

/// The header is a number of seconds, or a date.
fn parse_retry_after(value: &str, now: SystemTime) -> Option<Duration> {
    let pause = match value.parse() {
        Ok(seconds) => Duration::from_secs(seconds),
        Err(_) => httpdate::parse_http_date(value)
            .ok()?
            .duration_since(now)
            .ok()?,
    };
    Some(pause.min(MAX_RETRY_AFTER))
}

async fn skip_body(mut response: Response) {
    let mut read = 0;
    while read < MAX_ANSWER_BYTES
        && let Ok(Some(piece)) = response.chunk().await
    {
        read += piece.len();
    }
}

/// A certificate's names can be part of a TLS error, so the text is cut and escaped.
fn root_cause(error: &reqwest::Error) -> String {
    let causes = std::iter::successors(Some(error as &dyn Error), |&error| error.source());
    let cause = causes.last().map(ToString::to_string).unwrap_or_default();
    nivaran_queue::SendError::Unconfirmed(cause).cause()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date_and_at_most_a_day() {
        let now = httpdate::parse_http_date("Thu, 12 Nov 2026 09:00:00 GMT").unwrap();
        let seconds = |value| parse_retry_after(value, now).map(|pause| pause.as_secs());
        assert_eq!(seconds("120"), Some(120));
        assert_eq!(seconds("Thu, 12 Nov 2026 09:05:00 GMT"), Some(300));
        assert_eq!(seconds("18446744073709551615"), Some(86_400));
        for unusable in ["", "-1", "soon", "Thu, 12 Nov 2026 08:00:00 GMT"] {
            assert_eq!(seconds(unusable), None);
        }
    }

    #[tokio::test]
    async fn the_resolver_gives_out_loopback_only_where_that_is_allowed() {
        let resolve = |guard| {
            GuardedResolver {
                guard,
                is_https: true,
            }
            .resolve("localhost".parse().unwrap())
        };
        let refusal = resolve(AddressGuard::default()).await.err().unwrap();
        assert!(refusal.to_string().contains("not a public address"));
        let addresses: Vec<_> = resolve(AddressGuard::loopback()).await.unwrap().collect();
        assert!(
            !addresses.is_empty() && addresses.iter().all(|address| address.ip().is_loopback())
        );
    }
}
