//! A webhook on loopback that answers as it is told, and keeps what it was sent.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use serde_json::Value;
use tokio_util::task::AbortOnDropHandle;

use crate::history::deliveries::Heard;
use crate::http::text;
use crate::{eventually, serve};

#[derive(Debug, Clone)]
pub struct Call {
    pub headers: HeaderMap,
    pub body: String,
    pub envelope: Value,
}

impl Call {
    pub fn event_id(&self) -> &str {
        text(&self.envelope, "event_id")
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }

    pub fn is_signed_by(&self, secret: &str) -> bool {
        let key = STANDARD
            .decode(secret.strip_prefix("whsec_").unwrap())
            .unwrap();
        let signed = [
            self.header("webhook-id"),
            self.header("webhook-timestamp"),
            &self.body,
        ]
        .join(".");
        let mac = Hmac::<sha2::Sha256>::new_from_slice(&key)
            .unwrap()
            .chain_update(signed);
        let expected = format!("v1,{}", STANDARD.encode(mac.finalize().into_bytes()));
        self.header("webhook-signature")
            .split(' ')
            .any(|signature| signature == expected)
    }
}

pub enum Answer {
    Status(u16),
    /// It accepts the event after this long, if the caller is still waiting.
    AcceptAfter(Duration),
    /// It accepts the event, and never says so.
    AcceptAndHang,
    Hang,
    Custom(Response),
}

type Answering = Arc<dyn Fn(&Call) -> Answer + Send + Sync>;

struct Inner {
    answering: Mutex<Answering>,
    calls: Mutex<Vec<Call>>,
    heard: Mutex<Vec<Heard>>,
}

pub struct Subscriber {
    pub url: String,
    inner: Arc<Inner>,
    _server: AbortOnDropHandle<()>,
}

impl Subscriber {
    /// It accepts everything until it is told otherwise.
    pub async fn start() -> Self {
        let inner = Arc::new(Inner {
            answering: Mutex::new(Arc::new(|_| Answer::Status(204))),
            calls: Mutex::default(),
            heard: Mutex::default(),
        });
        let (url, server) = serve(
            axum::Router::new()
                .fallback(receive)
                .with_state(inner.clone()),
        )
        .await;
        Self {
            url,
            inner,
            _server: server,
        }
    }

    pub fn answer(&self, answering: impl Fn(&Call) -> Answer + Send + Sync + 'static) {
        *self.inner.answering.lock().unwrap() = Arc::new(answering);
    }

    pub fn accept_all(&self) {
        self.answer(|_| Answer::Status(204));
    }

    pub fn calls(&self) -> Vec<Call> {
        self.inner.calls.lock().unwrap().clone()
    }

    /// The id of each call, in the order of arrival.
    pub fn ids(&self) -> Vec<String> {
        self.calls()
            .iter()
            .map(|call| call.event_id().to_owned())
            .collect()
    }

    pub fn heard(&self) -> Vec<Heard> {
        self.inner.heard.lock().unwrap().clone()
    }

    /// Waits for at least `count` calls, and returns all so far.
    pub async fn await_calls(&self, count: usize) -> Vec<Call> {
        eventually(&format!("the subscriber had {count} calls"), async || {
            Some(self.calls()).filter(|calls| calls.len() >= count)
        })
        .await
    }
}

async fn receive(State(inner): State<Arc<Inner>>, headers: HeaderMap, body: String) -> Response {
    let call = Call {
        headers,
        envelope: serde_json::from_str(&body).unwrap(),
        body,
    };
    let event_id = call.event_id().to_owned();
    let answering = inner.answering.lock().unwrap().clone();
    let answer = answering(&call);
    inner.calls.lock().unwrap().push(call);
    inner
        .heard
        .lock()
        .unwrap()
        .push(Heard::Arrived(event_id.clone()));
    let accept = || inner.heard.lock().unwrap().push(Heard::Accepted(event_id));

    let response = match answer {
        Answer::Status(code) => StatusCode::from_u16(code).unwrap().into_response(),
        Answer::Custom(response) => response,
        Answer::AcceptAfter(delay) => {
            tokio::time::sleep(delay).await;
            StatusCode::OK.into_response()
        }
        Answer::AcceptAndHang => {
            accept();
            return std::future::pending().await;
        }
        Answer::Hang => return std::future::pending().await,
    };
    if response.status().is_success() {
        accept();
    }
    response
}
