//! Clients that keep a desk busy while things go wrong around it: support staff, a transaction feed
//! and core banking. Each retries with its key until it has an answer, and notes in a [`History`]
//! what it was told.

mod cases;
mod imports;
mod poller;

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use reqwest::Method;
use serde_json::Value;
use tokio::time::{Instant, sleep};

use crate::history::{History, Request};
use crate::http::{Http, Reply, text, try_send};

const TIMEOUT: Duration = Duration::from_secs(2);

pub struct Load {
    pub gives_provisional_credit: bool,
    /// Whether merchants refund the payments that the pollers have paid.
    pub merchants_refund: AtomicBool,
    seed: u64,
    apis: [Http; 2],
    pub history: Mutex<History>,
    /// Answers that no fault explains.
    pub surprises: Mutex<Vec<String>>,
    pub begun: AtomicU64,
    pub writes: AtomicU64,
    pub retries: AtomicU64,
    pub replays: AtomicU64,
    /// Lines of imports that changed a payment.
    pub imported: AtomicU64,
}

impl Load {
    /// A request goes to either core-api, and its retry to the other.
    pub fn new(seed: u64, apis: [Http; 2]) -> Self {
        let [begun, writes, retries, replays, imported] = Default::default();
        Self {
            gives_provisional_credit: true,
            merchants_refund: true.into(),
            seed,
            apis,
            history: Mutex::default(),
            surprises: Mutex::default(),
            begun,
            writes,
            retries,
            replays,
            imported,
        }
    }

    async fn write(
        &self,
        method: Method,
        path: &str,
        key: &str,
        body: &Value,
        expected: &[u16],
    ) -> Reply {
        let first = self.writes.fetch_add(1, Relaxed) as usize;
        let deadline = Instant::now() + Duration::from_secs(180);
        for api in self.apis.iter().cycle().skip(first % 2) {
            let request = api
                .request(method.clone(), path)
                .header("idempotency-key", key)
                .json(body);
            if let Ok(reply) = try_send(request.timeout(TIMEOUT)).await
                && !should_try_the_other(&reply)
            {
                self.replays.fetch_add(reply.replayed().into(), Relaxed);
                if !expected.contains(&reply.status) {
                    self.surprises
                        .lock()
                        .unwrap()
                        .push(format!("{path}: {}", reply.text));
                }
                if reply.status < 500 {
                    return reply;
                }
            }
            assert!(
                Instant::now() < deadline,
                "{path} had no answer for three minutes"
            );
            self.retries.fetch_add(1, Relaxed);
            sleep(Duration::from_millis(100)).await;
        }
        unreachable!("a cycle has no end")
    }

    /// It may be refused, since the feed and core banking report the same payment without waiting
    /// for each other.
    async fn report(&self, txn_id: &str, report: Value) {
        let path = format!("/v1/transactions/{txn_id}");
        if self
            .write(Method::PUT, &path, "-", &report, &[200, 201, 409])
            .await
            .status
            < 300
        {
            self.history.lock().unwrap().reported(txn_id, report);
        }
    }

    /// Asks for a dispute or a flag, and returns its `id` unless it was refused.
    async fn request(&self, path: &str, tag: String, body: &Value, id: &str) -> Option<String> {
        let reply = self
            .write(Method::POST, path, &tag, body, &[201, 409])
            .await;
        let acknowledged = (reply.status == 201).then(|| text(&reply.json, id).to_owned());
        self.history.lock().unwrap().requests.push(Request {
            tag,
            acknowledged: acknowledged.clone(),
        });
        acknowledged
    }
}

fn should_try_the_other(reply: &Reply) -> bool {
    // During an upgrade, one core-api is release 1's.
    let is_too_old = reply.status == 404 || reply.text.contains("unknown field `refunded_paise`");
    reply.status == 503 || reply.json["code"] == "idempotency_key_in_use" || is_too_old
}
