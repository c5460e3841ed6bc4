//! Core banking, which follows the steps of docs/core-banking.md.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::Load;
use crate::desk::merged;
use crate::history::{Payment, Taking};
use crate::http::{text, try_send};

impl Load {
    /// One of two pollers, 0 or 1, which race for the same credits.
    pub async fn pay_credits(self: Arc<Self>, poller: usize, stop: CancellationToken) {
        for round in (0_u64..).take_while(|_| !stop.is_cancelled()) {
            let status = if round % 4 == 3 {
                "failed"
            } else {
                "instructed"
            };
            let key = format!("{poller}-{round}");
            for list in ["credits?", "credits?kind=provisional&", "debits?"] {
                let list =
                    self.apis[poller].request(Method::GET, &format!("/v1/{list}status={status}"));
                let page = try_send(list.timeout(Duration::from_secs(2))).await;
                let page = page.map(|reply| reply.json).unwrap_or_default();
                let items = page["items"].as_array().cloned().unwrap_or_default();
                let post = |item: Value| self.post(key.clone(), item);
                stream::iter(items).for_each_concurrent(4, post).await;
            }
            sleep(Duration::from_millis(200)).await;
        }
    }

    async fn post(&self, key: String, instruction: Value) {
        if instruction["debit_id"].is_null() {
            self.pay(key, instruction).await;
        } else {
            self.take(key, instruction).await;
        }
    }

    /// The first try fails if the payment's id ends in 4.
    async fn take(&self, key: String, debit: Value) {
        let taking = Taking {
            debit_id: text(&debit, "debit_id").into(),
            txn_id: text(&debit, "txn_id").into(),
            dispute_id: text(&debit, "dispute_id").into(),
            amount_paise: debit["amount_paise"].as_i64().unwrap(),
        };
        let path = |action| format!("/v1/debits/{}/{action}", taking.debit_id);
        let claim = self
            .write(Method::POST, &path("claim"), &key, &json!({}), &[200, 409])
            .await;
        if claim.status != 200 {
            return;
        }
        let (action, body) = if taking.txn_id.ends_with('4') && claim.json["failures"] == 0 {
            ("fail", json!({ "reason": "The account is empty." }))
        } else {
            self.history.lock().unwrap().takings.push(taking.clone());
            ("confirm", json!({ "reference": key }))
        };
        self.write(Method::POST, &path(action), &key, &body, &[200])
            .await;
    }

    /// The end of the payment's id says whether the first try fails, whether the feed reports the
    /// credit as a reversal before or after its confirmation, and whether a merchant then refunds
    /// the payment as well.
    pub(super) async fn pay(&self, key: String, credit: Value) {
        let credit_id = text(&credit, "credit_id");
        let txn_id = text(&credit, "txn_id");
        let act = async |action, body: Value, expected| {
            self.write(
                Method::POST,
                &format!("/v1/credits/{credit_id}/{action}"),
                &key,
                &body,
                expected,
            )
            .await
        };
        let claim = act("claim", json!({}), &[200, 409]).await;
        if claim.status != 200 {
            return;
        }
        if txn_id.ends_with('7') && claim.json["failures"] == 0 {
            act(
                "fail",
                json!({ "reason": "The account is frozen." }),
                &[200],
            )
            .await;
            return;
        }
        let payment = Payment::of(&credit, nivaran_store::now());
        self.history.lock().unwrap().payments.push(payment.clone());
        let is_refund = payment.kind != "compensation";
        let at = payment.credited_at;
        let reversal = json!({ "status": "reversed", "status_at": at, "credit_id": credit_id });
        if is_refund && txn_id.ends_with(['1', '2']) {
            self.report_again(txn_id, &reversal).await;
        }
        act(
            "confirm",
            json!({ "reference": key, "credited_at": at }),
            &[200],
        )
        .await;
        if is_refund && txn_id.ends_with(['3', '7']) {
            self.report_again(txn_id, &reversal).await;
        }
        if is_refund && txn_id.ends_with('5') && self.merchants_refund.load(Relaxed) {
            self.report_again(
                txn_id,
                &json!({ "status": "pending", "status_at": at, "refunded_paise": 200_000 }),
            )
            .await;
        }
    }

    async fn report_again(&self, txn_id: &str, changes: &Value) {
        let first = self.history.lock().unwrap().reports[txn_id][0].clone();
        self.report(txn_id, merged(first, changes.clone())).await;
    }
}
