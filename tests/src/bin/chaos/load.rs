//! The clients: a support desk, a transaction feed and core banking. Each retries with its key until it has an answer.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use chrono::{TimeDelta, Utc};
use futures_util::{StreamExt, stream};
use nivaran_tests::desk::{merged, payment};
use nivaran_tests::history::{History, Payment, Request};
use nivaran_tests::http::{Http, Reply, text, try_send};
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use reqwest::Method;
use serde_json::{Value, json};
use tokio::sync::{Semaphore, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, MissedTickBehavior, interval, sleep};
use tokio_util::sync::CancellationToken;

const CLIENTS: usize = 32;

pub struct Load {
    seed: u64,
    apis: [Http; 2],
    pub history: Mutex<History>,
    pub surprises: Mutex<Vec<String>>,
    pub begun: AtomicU64,
    pub writes: AtomicU64,
    pub retries: AtomicU64,
    pub replays: AtomicU64,
}

impl Load {
    pub fn new(seed: u64, apis: [Http; 2]) -> Self {
        let [begun, writes, retries, replays] = Default::default();
        Self {
            seed,
            apis,
            history: Mutex::default(),
            surprises: Mutex::default(),
            begun,
            writes,
            retries,
            replays,
        }
    }

    async fn write(&self, method: Method, path: &str, key: &str, body: &Value, expected: &[u16]) -> Reply {
        let (first, deadline) =
            (self.writes.fetch_add(1, Relaxed) as usize, Instant::now() + Duration::from_secs(180));
        for api in self.apis.iter().cycle().skip(first % 2) {
            let request = api.request(method.clone(), path).header("idempotency-key", key).json(body);
            if let Ok(reply) = try_send(request.timeout(Duration::from_secs(2))).await
                && reply.status != 503
                && reply.json["code"] != "idempotency_key_in_use"
            {
                self.replays.fetch_add(reply.replayed().into(), Relaxed);
                if !expected.contains(&reply.status) {
                    self.surprises.lock().unwrap().push(format!("{path}: {}", reply.text));
                }
                if reply.status < 500 {
                    return reply;
                }
            }
            assert!(Instant::now() < deadline, "{path} had no answer for three minutes");
            self.retries.fetch_add(1, Relaxed);
            sleep(Duration::from_millis(100)).await;
        }
        unreachable!("a cycle has no end")
    }

    pub async fn raise_disputes(self: Arc<Self>, count: u64, rate: u32, mut allowed: watch::Receiver<u64>) {
        let (slots, mut cases, mut pace) =
            (Arc::new(Semaphore::new(CLIENTS)), JoinSet::new(), interval(Duration::from_secs(1) / rate));
        pace.set_missed_tick_behavior(MissedTickBehavior::Delay);
        for number in 0..count {
            allowed.wait_for(|&allowed| number < allowed).await.map(drop).unwrap();
            pace.tick().await;
            let (slot, load) = (slots.clone().acquire_owned().await.unwrap(), self.clone());
            self.begun.fetch_add(1, Relaxed);
            cases.spawn(async move {
                load.one_case(number).await;
                drop(slot);
            });
        }
        cases.join_all().await;
    }

    async fn one_case(&self, number: u64) {
        let mut random = StdRng::seed_from_u64(self.seed << 32 | number);
        let (txn_id, initiated_at) = (
            format!("T{number}"),
            Utc::now() - TimeDelta::days(random.random_range(0..4)) - TimeDelta::hours(1),
        );
        let path = format!("/v1/transactions/{txn_id}");
        let status = *[
            "failed_debited",
            "failed_debited",
            "pending",
            "pending",
            "succeeded",
            "succeeded",
            "failed_not_debited",
        ]
        .choose(&mut random)
        .unwrap();
        let channel = *["upi_p2p", "upi_p2m", "imps"].choose(&mut random).unwrap();
        let report = payment(json!({ "initiated_at": initiated_at, "status": status, "channel": channel }));
        self.write(Method::PUT, &path, "-", &report, &[200, 201]).await;

        let dispute = async |tag: String| {
            let complaint =
                json!({ "txn_id": txn_id, "reason_code": "failed_but_debited", "description": tag });
            self.record("/v1/disputes", tag, &complaint, "dispute_id").await;
        };
        if random.random_ratio(1, 8) {
            tokio::join!(dispute(format!("{txn_id}-a")), dispute(format!("{txn_id}-b")));
        } else {
            dispute(format!("{txn_id}-a")).await;
        }
        if random.random_ratio(1, 10) {
            let tag = format!("{txn_id}-flag");
            self.record("/v1/flags", tag.clone(), &json!({ "txn_id": txn_id, "reason": tag }), "flag_id")
                .await;
        }
        if random.random_ratio(1, 3) {
            sleep(Duration::from_millis(random.random_range(0..300))).await;
            let status = *["failed_debited", "failed_debited", "succeeded", "reversed", "failed_not_debited"]
                .choose(&mut random)
                .unwrap();
            self.write(
                Method::PUT,
                &path,
                "-",
                &merged(report, json!({ "status": status, "status_at": Utc::now() })),
                &[200],
            )
            .await;
        }
    }

    async fn record(&self, path: &str, tag: String, body: &Value, id: &str) {
        let reply = self.write(Method::POST, path, &tag, body, &[201, 409]).await;
        let acknowledged = (reply.status == 201).then(|| text(&reply.json, id).to_owned());
        self.history.lock().unwrap().requests.push(Request { tag, acknowledged });
    }

    /// One of core banking's pollers, which race for the same credits.
    pub async fn pay_credits(self: Arc<Self>, poller: usize, stop: CancellationToken) {
        for round in (0_u64..).take_while(|_| !stop.is_cancelled()) {
            let status = if round % 4 == 3 { "failed" } else { "instructed" };
            let list = self.apis[poller].request(Method::GET, &format!("/v1/credits?status={status}"));
            let page = try_send(list.timeout(Duration::from_secs(2)))
                .await
                .map(|reply| reply.json)
                .unwrap_or_default();
            let credits = page["items"].as_array().cloned().unwrap_or_default();
            stream::iter(credits)
                .for_each_concurrent(4, |credit| self.pay(format!("{poller}-{round}"), credit))
                .await;
            sleep(Duration::from_millis(200)).await;
        }
    }

    async fn pay(&self, key: String, credit: Value) {
        let (credit_id, txn_id) = (text(&credit, "credit_id"), text(&credit, "txn_id"));
        let act = async |action, body: Value, expected| {
            self.write(Method::POST, &format!("/v1/credits/{credit_id}/{action}"), &key, &body, expected)
                .await
        };
        let claim = act("claim", json!({}), &[200, 409]).await;
        if claim.status != 200 {
            return;
        }
        if txn_id.ends_with('7') && claim.json["failures"] == 0 {
            act("fail", json!({ "reason": "The account is frozen." }), &[200]).await;
            return;
        }
        let (kind, amount_paise) = (text(&credit, "kind").into(), credit["amount_paise"].as_i64().unwrap());
        self.history.lock().unwrap().payments.push(Payment {
            credit_id: credit_id.into(),
            txn_id: txn_id.into(),
            kind,
            amount_paise,
        });
        act("confirm", json!({ "reference": key }), &[200]).await;
    }
}
