//! Fills a desk through release 1's API. Each payment's id says what is left of it for the upgrade
//! to meet. Unless stated it is ₹2,500 by `imps`, failed on 12 November 2026, and is late from the
//! 14th.

use nivaran_tests::desk::{complaint, dated, merged, on, payment};
use nivaran_tests::http::{Http, Reply, send, text};
use nivaran_tests::until;
use reqwest::Method;
use serde_json::{Value, json};

use crate::installation::{Release, Running, trigger};

pub const FILE: &str = "txn_id,customer_id,channel,amount,initiated_at,status,rrn,account_ref
    imported-1,José,pos,\"1,47,418.35\",15/01/2026 14:30,succeeded,001234,acct_1
    imported-2,cust_2,atm,450,15/01/2026,pending,,";

const POLICY: &str = "---\ndoc_code: POL-1\ntitle: Refunds\nversion: 1.10\n---\n# When\n\nA \
    failed payment is refunded.\n";

/// What a client of release 1 still holds when the upgrade comes.
pub struct Kept {
    pub live_key: String,
    pub revoked_key: String,
    /// Each as its path, its body and the answer, under the idempotency key `saved`.
    pub saved_answers: Vec<(String, Value, Reply)>,
}

/// One payment, and the things that clients do with it.
pub struct Case<'a> {
    pub api: &'a Http,
    pub txn_id: &'a str,
}

impl Running {
    pub fn case<'a>(&'a self, txn_id: &'a str) -> Case<'a> {
        Case {
            api: &self.api,
            txn_id,
        }
    }

    pub async fn import(&self, file: &'static str) -> Value {
        send(
            self.api
                .request(Method::POST, "/v1/transaction-imports")
                .body(file),
        )
        .await
        .expect(200)
    }
}

impl Case<'_> {
    pub async fn report(&self, changes: Value) -> &Self {
        let report = payment(merged(
            json!({ "channel": "imps", "account_ref": "acct_A" }),
            changes,
        ));
        let reply = self
            .api
            .put(&format!("/v1/transactions/{}", self.txn_id), &report)
            .await;
        assert!(reply.status < 300, "{}", reply.text);
        self
    }

    pub async fn raise(&self, reason: &str) -> &Self {
        let complaint =
            json!({ "txn_id": self.txn_id, "reason_code": reason, "description": "पैसे कट गए" });
        self.api.post("/v1/disputes", &complaint).await.expect(201);
        self
    }

    /// Moves the newest dispute on.
    pub async fn decide(&self, transition: Value) -> &Self {
        let disputes = self
            .api
            .items(&format!("/v1/disputes?txn_id={}", self.txn_id))
            .await;
        let path = format!(
            "/v1/disputes/{}/transitions",
            text(&disputes[0], "dispute_id")
        );
        self.api.post(&path, &transition).await.expect(200);
        self
    }

    pub async fn raise_and_uphold(&self, reason: &str, paise: i64) -> &Self {
        self.raise(reason)
            .await
            .decide(json!({ "status": "upheld", "amount_paise": paise }))
            .await
    }

    pub async fn credits(&self) -> Vec<Value> {
        self.api
            .items(&format!("/v1/credits?txn_id={}", self.txn_id))
            .await
    }

    pub async fn newest_credit(&self) -> String {
        text(self.credits().await.last().unwrap(), "credit_id").to_owned()
    }

    /// Acts on the newest credit.
    pub async fn act(&self, action: &str, body: Value) -> &Self {
        self.api
            .post(
                &format!("/v1/credits/{}/{action}", self.newest_credit().await),
                &body,
            )
            .await
            .expect(200);
        self
    }

    pub async fn claim(&self) -> &Self {
        self.act("claim", json!({})).await
    }

    pub async fn confirm(&self, day: &str) -> &Self {
        self.act(
            "confirm",
            json!({ "reference": "CBS-1", "credited_at": on(day) }),
        )
        .await
    }

    pub async fn pay(&self, day: &str) -> &Self {
        self.claim().await.confirm(day).await
    }

    pub async fn fail(&self) -> &Self {
        self.act("fail", json!({ "reason": "The account is frozen." }))
            .await
    }
}

pub async fn fill(desk: &Running, release: &Release) -> Kept {
    desk.import(FILE).await;
    ordinary_cases(desk).await;
    cases_that_release_1_paid_wrongly(desk).await;
    reviews_and_documents(desk).await;
    let kept = keys_and_saved_answers(desk, release).await;
    desk.work_off().await;
    work_in_flight(desk).await;
    kept
}

async fn ordinary_cases(desk: &Running) {
    const FAILURE: &str = "failed_but_debited";
    let failed = async |txn_id| {
        let case = desk.case(txn_id);
        case.report(json!({})).await;
        case
    };
    failed("open").await.raise(FAILURE).await;
    failed("open-mismatch").await.raise("amount_mismatch").await;
    failed("withdrawn")
        .await
        .raise(FAILURE)
        .await
        .decide(json!({ "status": "withdrawn" }))
        .await;
    failed("rejected")
        .await
        .raise(FAILURE)
        .await
        .decide(json!({ "status": "rejected", "note": "No." }))
        .await;
    failed("reversed")
        .await
        .raise(FAILURE)
        .await
        .report(dated("reversed", "11-15"))
        .await;
    failed("instructed")
        .await
        .raise_and_uphold(FAILURE, 250_000)
        .await;
    failed("claimed")
        .await
        .raise_and_uphold(FAILURE, 250_000)
        .await
        .claim()
        .await;
    failed("failed")
        .await
        .raise_and_uphold(FAILURE, 250_000)
        .await
        .claim()
        .await
        .fail()
        .await;
    failed("paid")
        .await
        .raise_and_uphold(FAILURE, 250_000)
        .await
        .pay("11-15")
        .await
        .pay("11-15")
        .await;

    let case = failed("compensation-failed").await;
    case.raise_and_uphold(FAILURE, 250_000)
        .await
        .pay("11-15")
        .await
        .claim()
        .await
        .fail()
        .await;
    let case = failed("contested").await;
    case.raise_and_uphold(FAILURE, 250_000)
        .await
        .claim()
        .await
        .report(dated("succeeded", "11-15"))
        .await;
    let case = desk.case("upheld-over-success");
    case.report(json!({ "status": "succeeded" }))
        .await
        .raise_and_uphold("credit_not_received", 250_000)
        .await;
    let case = desk.case("merchant-reversed");
    case.report(json!({ "status": "succeeded" }))
        .await
        .raise("goods_not_received")
        .await;
    case.report(dated("reversed", "12-20")).await;
    desk.case("auto-reversed")
        .report(json!({ "channel": "upi_p2p" }))
        .await
        .raise(FAILURE)
        .await;
}

async fn cases_that_release_1_paid_wrongly(desk: &Running) {
    let case = desk.case("part-named");
    case.report(json!({ "status": "succeeded" }))
        .await
        .raise_and_uphold("duplicate", 100_000)
        .await;
    let first = case.claim().await.newest_credit().await;
    case.raise_and_uphold("duplicate", 150_000).await;
    case.report(merged(
        dated("reversed", "11-15"),
        json!({ "credit_id": first }),
    ))
    .await;

    let case = desk.case("not-debited");
    case.report(json!({}))
        .await
        .raise_and_uphold("failed_but_debited", 250_000)
        .await
        .claim()
        .await;
    case.report(dated("failed_not_debited", "11-15"))
        .await
        .confirm("11-20")
        .await;

    let case = desk.case("not-topped-up");
    case.report(json!({}))
        .await
        .raise_and_uphold("failed_but_debited", 100)
        .await;
    case.pay("11-14").await.pay("11-14").await;
    case.raise_and_uphold("failed_but_debited", 249_900)
        .await
        .pay("12-12")
        .await;

    let case = desk.case("never-failed");
    case.report(json!({ "status": "succeeded" }))
        .await
        .report(dated("reversed", "12-20"))
        .await;
    case.raise("failed_but_debited").await;

    let case = desk.case("not-compensated");
    case.report(json!({}))
        .await
        .raise_and_uphold("amount_mismatch", 250_000)
        .await
        .pay("11-22")
        .await;
}

async fn reviews_and_documents(desk: &Running) {
    let flag = json!({ "txn_id": "imported-1", "reason": "Coached on a call.", "risk_score": 90 });
    desk.api.post("/v1/flags", &flag).await.expect(201);
    if let Some((ingest, inbox)) = &desk.ingest {
        std::fs::write(inbox.join("refunds.md"), POLICY).unwrap();
        until("the document was stored", async || {
            trigger(ingest).await;
            desk.api.items("/v1/documents").await.len() == 1
        })
        .await;
    }
}

async fn keys_and_saved_answers(desk: &Running, release: &Release) -> Kept {
    let new_key = async |name| {
        release
            .nivaran(&desk.db, &["keys", "create", name, "--role", "agent,feed"])
            .await
            .trim()
            .to_owned()
    };
    let live_key = new_key("integrator").await;
    let revoked_key = new_key("leaver").await;
    release
        .nivaran(&desk.db, &["keys", "revoke", "leaver"])
        .await;

    desk.case("saved-raise").report(json!({})).await;
    let case = desk.case("saved-claim");
    case.report(json!({}))
        .await
        .raise_and_uphold("failed_but_debited", 250_000)
        .await;
    let claim = format!("/v1/credits/{}/claim", case.newest_credit().await);
    let mut saved_answers = Vec::new();
    for (path, body) in [
        ("/v1/disputes".to_owned(), complaint("saved-raise")),
        (claim, json!({})),
    ] {
        let answer = send(desk.api.with_key(&live_key).keyed(&path, "saved", &body)).await;
        assert!(answer.status < 300, "{}", answer.text);
        saved_answers.push((path, body, answer));
    }
    Kept {
        live_key,
        revoked_key,
        saved_answers,
    }
}

/// Leaves one reversible dispute's event in the dead-letter queue, one in the queue and one in the
/// outbox.
async fn work_in_flight(desk: &Running) {
    let raise = async |txn_id| {
        desk.case(txn_id)
            .report(json!({ "channel": "upi_p2p" }))
            .await
            .raise("failed_but_debited")
            .await;
    };
    raise("dead-letter").await;
    let lock = desk
        .db
        .holding("SELECT FROM ops.transactions WHERE txn_id = 'dead-letter' FOR UPDATE")
        .await;
    trigger(&desk.relay).await;
    until("the event was in the dead-letter queue", async || {
        trigger(&desk.worker).await;
        desk.worker.get("/v1/dlq").await.expect(200)["depth"] == 1
    })
    .await;
    lock.rollback().await.unwrap();

    raise("queued").await;
    trigger(&desk.relay).await;
    raise("in-outbox").await;
    let waiting = desk
        .db
        .texts("SELECT state FROM ops.event_states WHERE state <> 'processed' ORDER BY state")
        .await;
    assert_eq!(waiting, ["failing", "pending", "published"]);
}
