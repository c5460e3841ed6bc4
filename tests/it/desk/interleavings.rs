//! Seeded random lives of a transaction, through HTTP and the real handlers. The test plays the
//! queue, so it can deliver any event late, twice or out of order.

use std::sync::Arc;

use futures_util::{StreamExt, stream};
use nivaran_desk::cases;
use nivaran_desk::policy::Policies;
use nivaran_domain::{Author, Change};
use nivaran_outbox::Handlers;
use nivaran_queue::{Consumer, ConsumerSettings, Message};
use nivaran_tests::desk::{Desk, payment};
use nivaran_tests::history::{History, Payment, Request};
use nivaran_tests::http::{Reply, text};
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::fixtures::confirm;

const SEEDS: u64 = 80;
const STEPS: usize = 24;
const STATUSES: [&str; 8] = [
    "failed_debited",
    "failed_debited",
    "failed_debited",
    "succeeded",
    "succeeded",
    "pending",
    "failed_not_debited",
    "reversed",
];

struct Life<'a> {
    desk: &'a Desk,
    consumer: &'a Consumer<Handlers>,
    random: StdRng,
    /// It names the seed, so a violation does too.
    txn_id: String,
    history: History,
    claimed: Vec<Value>,
}

/// Any step may be refused, and none may fail.
fn tolerate(reply: Reply) -> Option<Value> {
    assert!(
        matches!(reply.status, 200 | 201 | 409 | 422),
        "{}",
        reply.text
    );
    (reply.status < 300).then_some(reply.json)
}

impl Life<'_> {
    async fn live(mut self) -> History {
        let status = STATUSES[..6].choose(&mut self.random);
        self.report(json!({ "status": status })).await;
        for step in 0..STEPS {
            match self.random.random_range(0..14) {
                0..=2 => self.raise(step).await,
                3 => self.decide(json!({ "status": "withdrawn" })).await,
                4 => {
                    let amount = [None, Some(100_000)].choose(&mut self.random).copied();
                    self.decide(json!({ "status": "upheld", "amount_paise": amount }))
                        .await;
                }
                5 | 6 => {
                    let status_at = format!(
                        "2026-11-{}T00:00:00Z",
                        13 + step / 2 + self.random.random_range(0..4)
                    );
                    let status = STATUSES.choose(&mut self.random);
                    let refunded =
                        [None, None, Some(50_000), Some(150_000)].choose(&mut self.random);
                    self.report(json!({
                        "status": status,
                        "status_at": status_at,
                        "refunded_paise": refunded,
                    }))
                    .await;
                }
                7..=9 => self.claim().await,
                10 | 11 => self.finish_claim().await,
                _ => self.deliver(false).await,
            }
        }
        while !self.claimed.is_empty() {
            self.finish_claim().await;
        }
        self.deliver(true).await;
        self.fire_timers().await;
        self.history
    }

    async fn report(&mut self, changes: Value) {
        if tolerate(self.desk.report(&self.txn_id, changes.clone()).await).is_some() {
            self.history.reported(&self.txn_id, payment(changes));
        }
    }

    async fn raise(&mut self, step: usize) {
        let tag = format!("{}-{step}", self.txn_id);
        let complaint = match self.random.random_range(0..4) {
            0 => json!({ "description": tag, "reason_code": "duplicate", "amount_paise": 100_000 }),
            _ => json!({ "description": tag }),
        };
        let acknowledged = tolerate(self.desk.try_raise(&self.txn_id, complaint).await)
            .map(|dispute| text(&dispute, "dispute_id").to_owned());
        self.history.requests.push(Request { tag, acknowledged });
    }

    async fn decide(&mut self, transition: Value) {
        let ids: Vec<_> = self
            .history
            .requests
            .iter()
            .rev()
            .filter_map(|request| request.acknowledged.as_ref())
            .take(2)
            .collect();
        if let Some(dispute_id) = ids.choose(&mut self.random) {
            tolerate(self.desk.transition(dispute_id, transition).await);
        }
    }

    async fn claim(&mut self) {
        let credits = self
            .desk
            .api
            .items(&format!("/v1/credits?txn_id={}", self.txn_id))
            .await;
        if let Some(credit) = credits.choose(&mut self.random) {
            self.claimed.extend(tolerate(
                self.desk
                    .act(text(credit, "credit_id"), "claim", json!({}))
                    .await,
            ));
        }
    }

    async fn finish_claim(&mut self) {
        let Some(credit) = self.claimed.pop() else {
            return;
        };
        let credit_id = text(&credit, "credit_id").to_owned();
        if self.random.random_ratio(1, 4) {
            self.desk.fail_credit(&credit_id).await;
            return;
        }
        let credited_at = format!("2026-11-{}T06:00:00Z", self.random.random_range(13..30));
        self.desk.backdate_postings(&self.txn_id).await;
        let confirmed = confirm(self.desk, &credit_id, &credited_at).await;
        confirmed.expect(200);
        self.history
            .payments
            .push(Payment::of(&credit, credited_at.parse().unwrap()));
        if credit["kind"] == "principal" && self.random.random_ratio(1, 3) {
            self.report(
                json!({ "status": "reversed", "status_at": credited_at, "credit_id": credit_id }),
            )
            .await;
        }
    }

    /// Judging one dispute can reopen the next, so it goes on until none is left.
    async fn fire_timers(&self) {
        let author = Author {
            name: events_worker::NAME.into(),
            ..Author::default()
        };
        let request = [cases::ChangeRequest {
            txn_id: self.txn_id.as_str().into(),
            change: Change::FireTimers,
            author,
            span: tracing::Span::none(),
        }];
        let waiting = format!(
            "ops.disputes WHERE txn_id = '{}' AND judge_at IS NOT NULL",
            self.txn_id
        );
        while self.desk.db.count(&waiting).await > 0 {
            let mut transaction = self.desk.db.pool.begin().await.unwrap();
            cases::apply(&mut transaction, &Policies::default(), &request)
                .await
                .unwrap();
            transaction.commit().await.unwrap();
        }
    }

    /// Delivers some or all of the transaction's events, whether or not they have been delivered
    /// before.
    async fn deliver(&mut self, all: bool) {
        let sql = format!(
            "UPDATE ops.outbox o SET published_at = now()
             WHERE '{}' IN (aggregate_id, payload->>'txn_id')
             RETURNING (to_jsonb(o) || jsonb_build_object('occurred_at', created_at))::text",
            self.txn_id
        );
        let mut bodies = self
            .desk
            .db
            .texts(&format!(
                "WITH sent (body) AS ({sql}) SELECT body FROM sent ORDER BY body::jsonb->'position'"
            ))
            .await;
        bodies.shuffle(&mut self.random);
        bodies.truncate(if all { bodies.len() } else { 2 });
        let messages = Vec::from_iter(bodies.into_iter().map(|body| Message::new("", body)));
        for outcome in self.consumer.process(&messages).await {
            outcome.unwrap();
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn no_order_of_events_mispays_or_leaves_a_confirmed_failure_unreversed() {
    let desk = Desk::api_only().await;
    let handlers = Handlers::register(desk.db.pool.clone(), events_worker::NAME, &desk.queue)
        .await
        .unwrap();
    let handlers = events_worker::register(handlers, &Policies::default());
    let consumer = Consumer::new(
        Arc::new(desk.queue.clone()),
        desk.db.pool.clone(),
        handlers,
        ConsumerSettings::default(),
    );

    let life = |seed| {
        let random = StdRng::seed_from_u64(seed);
        let txn_id = format!("seed-{seed}");
        Life {
            desk: &desk,
            consumer: &consumer,
            random,
            txn_id,
            history: History::default(),
            claimed: Vec::new(),
        }
        .live()
    };
    let mut history = History::default();
    for life in stream::iter(0..SEEDS)
        .map(life)
        .buffer_unordered(4)
        .collect::<Vec<_>>()
        .await
    {
        history.requests.extend(life.requests);
        history.payments.extend(life.payments);
        history.reports.extend(life.reports);
    }
    assert_eq!(history.check(&desk.db.pool).await, [""; 0]);

    let reached = [
        "ops.postings WHERE kind = 'compensation' AND status = 'confirmed'",
        "ops.postings WHERE status = 'cancelled'",
        "ops.postings WHERE failures > 0",
        "ops.transactions WHERE overpaid_paise > 0",
        "ops.disputes WHERE status = 'reversed_elsewhere'",
        "ops.transactions WHERE credit_id IS NOT NULL",
        "ops.timeline WHERE detail->>'why' = 'money has come back by another way'",
        "ops.timeline WHERE detail->>'from' = 'auto_reversed'",
    ];
    for corner in reached {
        assert!(desk.db.count(corner).await > 0, "no life reached {corner}");
    }
}
