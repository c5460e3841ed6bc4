//! An HTTP proxy in front of LocalStack's SQS, for the faults that LocalStack cannot produce.

use std::sync::{Arc, Mutex};

use axum::body::Bytes;
use axum::http::{HeaderMap, Method, StatusCode};
use axum::routing::post;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use nivaran_queue::SqsQueue;
use serde_json::{Value, json};
use tokio_util::task::AbortOnDropHandle;

use crate::aws::{localstack, sqs};
use crate::http::{Http, try_send};
use crate::serve;

/// One request to SQS.
pub struct Call {
    /// Such as `SendMessageBatch`.
    pub action: String,
    pub body: Value,
    headers: HeaderMap,
    upstream: Http,
}

pub type Answer = (u16, Value);
type Hook = Arc<dyn Fn(Call) -> BoxFuture<'static, Answer> + Send + Sync>;

impl Call {
    pub async fn forward(&self) -> Answer {
        let mut request = self
            .upstream
            .request(Method::POST, "/")
            .body(self.body.to_string());
        for name in ["authorization", "content-type", "x-amz-target"] {
            request = request.header(name, &self.headers[name]);
        }
        try_send(request).await.map_or_else(
            |_| failure(502, "BadGateway"),
            |reply| (reply.status, reply.json),
        )
    }

    pub fn entries(&mut self) -> &mut Vec<Value> {
        self.body["Entries"].as_array_mut().unwrap()
    }
}

pub fn failure(status: u16, code: &str) -> Answer {
    (
        status,
        json!({ "__type": format!("com.amazonaws.sqs#{code}"), "message": "made up by the test" }),
    )
}

pub fn failed_entry(entry: &Value, code: &str) -> Value {
    json!({
        "Id": entry["Id"],
        "Code": code,
        "SenderFault": false,
        "Message": "made up by the test",
    })
}

pub struct SqsProxy {
    pub url: String,
    hook: Arc<Mutex<Option<Hook>>>,
    _task: AbortOnDropHandle<()>,
}

impl SqsProxy {
    pub async fn start() -> Self {
        let hook: Arc<Mutex<Option<Hook>>> = Arc::default();
        let current = hook.clone();
        let upstream = Http::new(&localstack(), "");
        let handle = async move |headers: HeaderMap, body: Bytes| {
            let action = headers["x-amz-target"]
                .to_str()
                .unwrap()
                .trim_start_matches("AmazonSQS.")
                .to_owned();
            let call = Call {
                action,
                body: serde_json::from_slice(&body).unwrap(),
                headers,
                upstream,
            };
            let hook = current.lock().unwrap().clone();
            let (status, body) = match hook {
                Some(hook) => hook(call).await,
                None => call.forward().await,
            };
            (
                StatusCode::from_u16(status).unwrap(),
                [("content-type", "application/x-amz-json-1.0")],
                body.to_string(),
            )
        };
        let (url, task) = serve(axum::Router::new().route("/", post(handle))).await;
        Self {
            url,
            hook,
            _task: task,
        }
    }

    /// Has `hook` answer every call from now on.
    pub fn intercept_all<F: Future<Output = Answer> + Send + 'static>(
        &self,
        hook: impl Fn(Call) -> F + Send + Sync + 'static,
    ) {
        *self.hook.lock().unwrap() = Some(Arc::new(move |call| hook(call).boxed()));
    }

    pub fn intercept<F: Future<Output = Answer> + Send + 'static>(
        &self,
        action: &'static str,
        hook: impl Fn(Call) -> F + Send + Sync + 'static,
    ) {
        self.intercept_all(move |call| {
            if call.action == action {
                hook(call).boxed()
            } else {
                async move { call.forward().await }.boxed()
            }
        });
    }

    pub fn heal(&self) {
        *self.hook.lock().unwrap() = None;
    }

    /// The same queue, reached through the proxy.
    pub fn front(&self, queue: &SqsQueue) -> SqsQueue {
        SqsQueue::new(sqs(&self.url), queue.url())
    }
}
