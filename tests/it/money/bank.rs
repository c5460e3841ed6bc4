//! A desk with its staff, and a core banking system that posts what it is offered.

use std::ops::Deref;

use chrono::{TimeDelta, Utc};
use nivaran_domain::Role;
use nivaran_tests::casework::{act, person, uphold};
use nivaran_tests::desk::{Desk, merged, on};
use nivaran_tests::http::{Http, Reply, text};
use serde_json::{Value, json};

/// Ten in the morning of 1 January 2027, in India. The rules of 2027 apply to it.
pub const NEW_YEAR: &str = "2027-01-01T04:30:00Z";

/// The fields of a report by which a payment began at [`NEW_YEAR`].
pub fn of_2027() -> Value {
    json!({ "initiated_at": NEW_YEAR })
}

/// The customer's fault, reported in time for small-value compensation.
pub fn eligible() -> Value {
    json!({ "cause": "customer", "cybercrime_reported_at": "2027-01-01T06:00:00Z" })
}

/// A third party's fault. The 19th is the fourth working day after the alert, so the cap applies.
pub fn capped() -> Value {
    json!({ "cause": "third_party", "alerted_at": on("11-13"), "reported_at": on("11-19") })
}

pub struct Bank {
    desk: Desk,
    pub first: Http,
    pub second: Http,
}

impl Deref for Bank {
    type Target = Desk;

    fn deref(&self) -> &Desk {
        &self.desk
    }
}

impl Bank {
    /// With the default settings, and no worker yet.
    pub async fn open() -> Self {
        Self::at(Desk::api_only().await).await
    }

    pub async fn at(desk: Desk) -> Self {
        Self {
            first: person(&desk, "first", Role::Supervisor).await,
            second: person(&desk, "second", Role::Supervisor).await,
            desk,
        }
    }

    /// Feeds a card payment that succeeded, with `changes`, or reports more of it.
    pub async fn card(&self, txn_id: &str, rupees: i64, changes: Value) {
        let usual = json!({
            "channel": "ecom", "amount_paise": rupees * 100, "status": "succeeded",
            "customer_id": "cust_1", "account_ref": "acct_1",
        });
        self.feed(txn_id, merged(usual, changes)).await;
    }

    /// Reports the payment again as it stands, with `changes`.
    pub async fn report_again(&self, txn_id: &str, changes: Value) -> Reply {
        let stored = self.payment(txn_id).await;
        let fields = [
            "customer_id",
            "channel",
            "amount_paise",
            "initiated_at",
            "status",
            "status_at",
        ];
        let same = Value::from_iter(fields.map(|field| (field, stored[field].clone())));
        self.report(txn_id, merged(same, changes)).await
    }

    /// As [`Self::report_again`], for a report that must be accepted. Returns the payment.
    pub async fn update(&self, txn_id: &str, changes: Value) -> Value {
        self.report_again(txn_id, changes).await.expect(200)
    }

    /// The merchant has returned this much in all, by now.
    pub async fn refund(&self, txn_id: &str, rupees: i64) {
        let changes = json!({ "refunded_paise": rupees * 100, "status_at": Utc::now() });
        self.update(txn_id, changes).await;
    }

    /// Feeds a card payment, and disputes it as unauthorised. One of 2027 is complained of an hour
    /// after it began, and an older one now.
    pub async fn fraud(&self, txn_id: &str, rupees: i64, changes: Value) -> String {
        let complained_at = (changes["initiated_at"] == NEW_YEAR).then_some("2027-01-01T05:30:00Z");
        self.card(txn_id, rupees, changes).await;
        let complaint = json!({ "reason_code": "unauthorised", "complained_at": complained_at });
        self.raise(txn_id, complaint).await
    }

    /// As [`Self::fraud`], with all of it credited provisionally, and that posted.
    pub async fn fraud_credited(&self, txn_id: &str, rupees: i64, changes: Value) -> String {
        let dispute_id = self.fraud(txn_id, rupees, changes).await;
        self.credit_provisionally(&dispute_id).await;
        assert_eq!(
            self.post_all().await,
            [format!("credit provisional {rupees}")]
        );
        dispute_id
    }

    /// Credits all of the claim provisionally.
    pub async fn credit_provisionally(&self, dispute_id: &str) {
        act(&self.first, dispute_id, "provisional-credit", json!({}))
            .await
            .expect(201);
    }

    pub async fn assess(&self, dispute_id: &str, findings: Value) -> Reply {
        let findings = merged(json!({ "account_type": "savings" }), findings);
        let path = format!("/v1/disputes/{dispute_id}/assessment");
        self.first.put(&path, &findings).await
    }

    pub async fn uphold(&self, dispute_id: &str, rupees: Option<i64>) -> Reply {
        uphold(&self.first, dispute_id, rupees.map(|rupees| rupees * 100)).await
    }

    /// Upholds it without an amount, which must take effect at once. Returns the dispute.
    pub async fn grant(&self, dispute_id: &str) -> Value {
        self.uphold(dispute_id, None).await.expect(200)
    }

    pub async fn recover(&self, txn_id: &str, action: &str, rupees: Option<i64>) -> Reply {
        let body = json!({ "note": "It is not owed.", "amount_paise": rupees.map(|it| it * 100) });
        self.first
            .post(&format!("/v1/recoveries/{txn_id}/{action}"), &body)
            .await
    }

    /// Each as `TXN_ID RUPEES`.
    pub async fn recoveries(&self) -> Vec<String> {
        let items = self.first.items("/v1/recoveries").await;
        let describe =
            |item: &Value| format!("{} {}", text(item, "txn_id"), rupees(&item["amount_paise"]));
        items.iter().map(describe).collect()
    }

    /// Sends one result, and returns what came of it.
    async fn result(&self, posting: &Value, result: Value) -> Value {
        let item = merged(json!({ "posting_id": posting["posting_id"] }), result);
        self.send_results(json!([item])).await.remove(0)
    }

    pub async fn post(&self, posting: &Value, changes: Value) -> Value {
        let posted = json!({ "outcome": "posted", "reference": posting["ledger_key"] });
        self.result(posting, merged(posted, changes)).await
    }

    pub async fn fail(&self, posting: &Value) {
        let failed = json!({ "outcome": "failed", "reason": "The account is empty." });
        assert_eq!(self.result(posting, failed).await["status"], 200);
    }

    /// Posts whatever is offered, until nothing is. Each is returned as `DIRECTION KIND RUPEES`.
    pub async fn post_all(&self) -> Vec<String> {
        let mut posted = Vec::new();
        loop {
            let offered = self.claim_postings().await;
            if offered.is_empty() {
                return posted;
            }
            for posting in offered {
                let recorded = self.post(&posting, json!({})).await;
                assert_eq!(recorded["status"], 200, "{recorded}");
                posted.push(describe(&posting));
            }
        }
    }

    /// Ends the pause of each posting that waits to be offered again.
    pub async fn let_the_pause_pass(&self) {
        self.db
            .run("UPDATE ops.postings SET offer_at = created_at WHERE offer_at IS NOT NULL")
            .await;
    }

    pub async fn payment(&self, txn_id: &str) -> Value {
        self.api
            .get(&format!("/v1/transactions/{txn_id}"))
            .await
            .expect(200)
    }

    /// Asserts what is owed, instructed, paid and overpaid, of `principal` or `compensation`.
    pub async fn assert_position(&self, txn_id: &str, money: &str, expected: [i64; 4]) {
        let path = format!("/v1/transactions/{txn_id}/case");
        let case = self.api.get(&path).await.expect(200);
        let figures = ["owed", "instructed", "paid", "overpaid"]
            .map(|figure| rupees(&case["position"][money][format!("{figure}_paise")]));
        assert_eq!(figures, expected, "the {money} of {txn_id}");
    }
}

pub fn rupees(paise: &Value) -> i64 {
    let paise = paise
        .as_i64()
        .unwrap_or_else(|| panic!("{paise} is no amount"));
    assert_eq!(paise % 100, 0, "{paise} paise are not whole rupees");
    paise / 100
}

/// A posting as `DIRECTION KIND RUPEES`.
pub fn describe(posting: &Value) -> String {
    let rupees = posting["amount_paise"].as_f64().unwrap() / 100.0;
    format!(
        "{} {} {rupees}",
        text(posting, "direction"),
        text(posting, "kind")
    )
}

pub fn ago(time: TimeDelta) -> Value {
    json!(Utc::now() - time)
}

pub const NOTHING: [&str; 0] = [];
