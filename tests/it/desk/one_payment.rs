//! Unless a test says otherwise the payment is ₹2,500 by `imps`, began on 12 November 2026, and so
//! is late from the 14th.

use std::ops::Deref;

use nivaran_tests::casework::uphold;
use nivaran_tests::desk::{Desk, merged};
use nivaran_tests::http::{Reply, text};
use serde_json::{Value, json};

use super::fixtures::fields;

/// A desk with one payment, T1.
pub struct Payment {
    desk: Desk,
    identity: Value,
}

impl Deref for Payment {
    type Target = Desk;

    fn deref(&self) -> &Desk {
        &self.desk
    }
}

impl Payment {
    pub async fn new(channel: &str, rupees: i64) -> Self {
        Self {
            desk: Desk::running().await,
            identity: json!({ "channel": channel, "amount_paise": rupees * 100 }),
        }
    }

    pub async fn usual(status: &str) -> Self {
        let payment = Self::new("imps", 2500).await;
        payment.update(json!({ "status": status })).await;
        payment
    }

    pub async fn try_update(&self, report: Value) -> Reply {
        self.report("T1", merged(self.identity.clone(), report))
            .await
    }

    /// Reports the payment, lets the worker catch up, and returns the payment as stored.
    pub async fn update(&self, report: Value) -> Value {
        let reply = self.try_update(report).await;
        assert!(reply.status < 300, "{}", reply.text);
        self.wait_until_idle().await;
        reply.json
    }

    pub async fn complain(&self, complaint: Value) -> String {
        let dispute_id = self.raise("T1", complaint).await;
        self.wait_until_idle().await;
        dispute_id
    }

    /// Raises a dispute and upholds it. Returns the dispute's id and its credit's.
    pub async fn uphold(&self, reason: &str, rupees: i64) -> (String, String) {
        let dispute_id = self.complain(json!({ "reason_code": reason })).await;
        let upheld = uphold(&self.api, &dispute_id, Some(rupees * 100)).await;
        upheld.expect(200);
        (dispute_id, self.credit_id("T1").await)
    }

    pub async fn assert_credits(&self, expected: &[&str]) {
        assert_eq!(self.credits("T1").await, expected);
    }

    /// The recoveries, each as `PAISE: CAUSE`.
    pub async fn to_recover(&self) -> Vec<String> {
        let recoveries = self.api.items("/v1/recoveries").await;
        let describe = |it: &Value| format!("{}: {}", it["amount_paise"], text(it, "cause"));
        recoveries.iter().map(describe).collect()
    }

    pub async fn fields<const N: usize>(&self, dispute_id: &str, names: [&str; N]) -> Value {
        fields(&self.dispute(dispute_id).await, names)
    }
}
