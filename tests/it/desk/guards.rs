//! What the database itself refuses, whatever a service asks of it.

use nivaran_tests::casework::{uphold, withdraw};
use nivaran_tests::desk::{Desk, merged};
use serde_json::{Value, json};

use super::fixtures::{reason, upheld};
use super::worked_cases::later;

const NOV_20: &str = "2026-11-20T12:00:00+05:30";

/// SQL that inserts an instructed posting on the transaction's oldest dispute.
fn new_posting(txn_id: &str, direction: &str, kind: &str, paise: i64) -> String {
    format!(
        "INSERT INTO ops.postings (posting_id, ledger_key, txn_id, dispute_id, direction, kind,
             amount_paise, status, created_at)
         SELECT gen_random_uuid(), gen_random_uuid(), '{txn_id}', min(dispute_id), '{direction}',
             '{kind}', {paise}, 'instructed', now()
         FROM ops.disputes WHERE txn_id = '{txn_id}'"
    )
}

pub fn new_credit(txn_id: &str, kind: &str, paise: i64) -> String {
    new_posting(txn_id, "credit", kind, paise)
}

pub fn new_debit(txn_id: &str, kind: &str, paise: i64) -> String {
    new_posting(txn_id, "debit", kind, paise)
}

pub async fn assert_refused(desk: &Desk, sql: &str, cause: &str) {
    let error = sqlx::raw_sql(sqlx::AssertSqlSafe(sql))
        .execute(&desk.db.pool)
        .await
        .expect_err(sql);
    assert!(error.to_string().contains(cause), "{sql}: {error}");
}

/// T1 with its refund instructed. No worker runs, since it would act on what a test's SQL changes.
async fn with_a_refund() -> Desk {
    let desk = Desk::api_only().await;
    upheld(&desk, "T1").await;
    desk
}

/// Once the payment's unclaimed credits are cancelled, there is room for just this much.
async fn assert_compensation_limit(desk: &Desk, txn_id: &str, paise: i64) {
    desk.db
        .run(&format!(
            "UPDATE ops.postings SET status = 'cancelled'
             WHERE txn_id = '{txn_id}' AND status = 'instructed'"
        ))
        .await;
    let credit = |paise| new_credit(txn_id, "compensation", paise);
    if paise > 0 {
        desk.db.run(&credit(paise)).await;
    }
    assert_refused(desk, &credit(1), "compensation_within_owed").await;
}

#[tokio::test]
async fn the_database_refuses_a_second_credit_and_a_rewritten_history() {
    let desk = with_a_refund().await;
    desk.pay("T1", NOV_20).await;
    desk.db
        .run(
            "INSERT INTO ops.disputes
            SELECT (jsonb_populate_record(d, '{\"dispute_id\": \"dsp_2\"}')).* FROM ops.disputes d",
        )
        .await;
    let attempts = [
        (
            new_credit("T1", "principal", 1),
            "principal_within_remainder",
        ),
        (
            new_credit("T1", "compensation", 1),
            "compensation_within_owed",
        ),
        (
            "INSERT INTO ops.transactions
             SELECT (jsonb_populate_record(t, '{\"txn_id\": \"T2\"}')).* FROM ops.transactions t;
             INSERT INTO ops.postings OVERRIDING SYSTEM VALUE
             SELECT (jsonb_populate_record(p, '{\"posting_id\": \"crd_2\", \"txn_id\": \"T2\"}')).*
             FROM ops.postings p WHERE kind = 'compensation'"
                .into(),
            "posting_of_its_dispute",
        ),
        (
            "UPDATE ops.disputes SET status = 'open'".into(),
            "one_unfinished_dispute",
        ),
        (
            "UPDATE ops.disputes SET granted_paise = amount_paise + 1".into(),
            "granted_within_claim",
        ),
        (
            "UPDATE ops.transactions SET refunded_paise = amount_paise + 1".into(),
            "refunded_within_amount",
        ),
        ("DELETE FROM ops.postings".into(), "does not allow DELETE"),
        ("TRUNCATE ops.postings".into(), "does not allow TRUNCATE"),
        (
            "UPDATE ops.timeline SET actor = 'someone else'".into(),
            "does not allow UPDATE",
        ),
        ("TRUNCATE ops.timeline".into(), "does not allow TRUNCATE"),
        (
            "INSERT INTO ops.timeline (dispute_id, kind, at, actor, detail)
             SELECT dispute_id, 'note', now(), 'someone', '{}'::jsonb FROM ops.disputes
             UNION ALL SELECT 'dsp_unknown', 'note', now(), 'someone', '{}'"
                .into(),
            "there is no dispute dsp_unknown",
        ),
        ("DELETE FROM ops.disputes".into(), "does not allow DELETE"),
        (
            "UPDATE ops.disputes SET dispute_id = dispute_id || 'x'".into(),
            "does not allow UPDATE",
        ),
    ];
    for (sql, cause) in attempts {
        assert_refused(&desk, &sql, cause).await;
    }
}

#[tokio::test]
async fn a_postings_status_changes_only_in_the_allowed_order_and_only_the_ledger_changes_its_amount()
 {
    let desk = with_a_refund().await;
    let set = |change: &str| format!("UPDATE ops.postings SET {change}");
    let steps: [(&str, &[&str]); 6] = [
        (
            "status = 'instructed'",
            &[
                "posting_id = 'crd_2'",
                "ledger_key = 'crd_2'",
                "direction = 'release'",
                "kind = 'compensation'",
                "amount_paise = 1",
            ],
        ),
        (
            "status = 'claimed'",
            &[
                "status = 'cancelled'",
                "status = 'instructed'",
                "status = 'failed'",
            ],
        ),
        ("status = 'failed', failures = 1", &["amount_paise = 1"]),
        (
            "status = 'cancelled'",
            &["status = 'instructed'", "status = 'claimed'"],
        ),
        (
            "status = 'confirmed'",
            &[
                "status = 'cancelled'",
                "status = 'failed', failures = 2",
                "amount_paise = 1",
            ],
        ),
        (
            "amount_paise = 2, already_posted = true",
            &[
                "amount_paise = 1",
                "amount_paise = 1, already_posted = false",
            ],
        ),
    ];
    for (allowed, then_refused) in steps {
        desk.db.run(&set(allowed)).await;
        for change in then_refused {
            assert_refused(&desk, &set(change), "posting_keeps_its_course").await;
        }
    }
}

#[tokio::test]
async fn the_database_refuses_a_principal_above_the_grant_or_above_what_others_have_left() {
    let desk = Desk::api_only().await;
    let partial = desk.dispute_payment("T1", json!({})).await;
    uphold(&desk.api, &partial, Some(1000)).await.expect(200);
    let credit = |txn_id: &str| new_credit(txn_id, "principal", 1000);
    assert_refused(&desk, &credit("T1"), "principal_within_grant").await;

    let afterwards = [
        (
            "T2",
            json!({ "status_at": NOV_20, "refunded_paise": 249_001 }),
        ),
        ("T3", later("reversed")),
        ("T4", later("failed_not_debited")),
    ];
    for (txn_id, report) in afterwards {
        desk.dispute_payment(txn_id, json!({})).await;
        desk.feed(txn_id, report).await;
        assert_refused(&desk, &credit(txn_id), "principal_within_remainder").await;
    }
}

#[tokio::test]
async fn the_limit_on_compensation_is_what_is_owed_to_the_paisa() {
    let desk = Desk::api_only().await;
    let refunded = |paise: i64| json!({ "status_at": NOV_20, "refunded_paise": paise });
    let cases: [(&str, &[Value], i64); 7] = [
        ("failed_debited", &[], 0),
        ("failed_debited", &[later("reversed")], 20_000),
        ("failed_debited", &[refunded(1)], 70_000),
        ("failed_debited", &[refunded(1), later("reversed")], 20_000),
        ("pending", &[later("reversed")], 20_000),
        ("succeeded", &[later("reversed")], 0),
        (
            "failed_debited",
            &[
                json!({ "status_at": "2026-11-14T12:00:00Z", "refunded_paise": 1 }),
                later("succeeded"),
            ],
            0,
        ),
    ];
    for (number, (status, reports, owed)) in cases.into_iter().enumerate() {
        let txn_id = format!("T{number}");
        desk.feed(&txn_id, json!({ "status": status })).await;
        desk.raise(&txn_id, reason("duplicate")).await;
        for report in reports {
            desk.feed(&txn_id, report.clone()).await;
        }
        assert_compensation_limit(&desk, &txn_id, owed).await;
    }
}

#[tokio::test]
async fn the_limit_on_compensation_counts_what_others_have_paid_and_only_disputes_that_stand() {
    let desk = Desk::api_only().await;
    for (txn_id, paid, limit) in [("PART", 7000, 13_000), ("MORE", 30_000, 0)] {
        desk.dispute_payment(txn_id, json!({})).await;
        let report = merged(
            later("reversed"),
            json!({ "compensation_paid_paise": paid }),
        );
        desk.feed(txn_id, report).await;
        assert_compensation_limit(&desk, txn_id, limit).await;
    }

    let withdrawn = desk.dispute_payment("WITHDRAWN", json!({})).await;
    withdraw(&desk.api, &withdrawn).await.expect(200);
    desk.feed("WITHDRAWN", later("reversed")).await;
    assert_compensation_limit(&desk, "WITHDRAWN", 0).await;

    desk.dispute_payment("ADMITTED", json!({ "status": "succeeded" }))
        .await;
    let refund = json!({ "status": "succeeded", "status_at": NOV_20, "refunded_paise": 250_000 });
    desk.feed("ADMITTED", refund).await;
    assert_compensation_limit(&desk, "ADMITTED", 70_000).await;
}

#[tokio::test]
async fn the_limit_on_interest_is_that_of_the_highest_repo_rate() {
    let desk = Desk::api_only().await;
    let transfer = json!({ "channel": "neft", "amount_paise": 10_000_000 });
    desk.dispute_payment("T1", transfer.clone()).await;
    assert_compensation_limit(&desk, "T1", 0).await;
    desk.feed("T1", merged(transfer, later("reversed"))).await;
    assert_eq!(desk.credits("T1").await, ["compensation 6164 instructed"]);
    // Three days at 6.5% and 2%, rounded up.
    assert_compensation_limit(&desk, "T1", 6987).await;
}

#[tokio::test]
async fn a_debit_stays_within_a_ruling_and_within_what_was_credited_of_its_own_kind() {
    let desk = with_a_refund().await;
    desk.pay("T1", NOV_20).await;
    desk.pay("T1", NOV_20).await;
    desk.feed("T1", later("failed_not_debited")).await;
    let paid = [("principal", 250_000), ("compensation", 70_000)];
    for (kind, _) in paid {
        assert_refused(&desk, &new_debit("T1", kind, 1), "debit_follows_decision").await;
    }

    let ruling = json!({ "note": "Nothing was debited.", "amount_paise": 251_000 });
    desk.api
        .post("/v1/recoveries/T1/debit", &ruling)
        .await
        .expect(200);
    let debits = "SELECT kind || ' ' || amount_paise FROM ops.postings
                  WHERE direction = 'debit' ORDER BY number";
    assert_eq!(
        desk.db.texts(debits).await,
        ["principal 250000", "compensation 1000"]
    );
    for (kind, _) in paid {
        assert_refused(&desk, &new_debit("T1", kind, 1), "debit_follows_decision").await;
    }

    desk.db
        .run(
            r#"UPDATE ops.postings SET status = 'cancelled' WHERE direction = 'debit';
               UPDATE ops.disputes
               SET recoveries = '{"principal": {"to_debit": 999999}, "compensation": {"to_debit": 999999}}'"#,
        )
        .await;
    for (kind, paise) in paid {
        desk.db.run(&new_debit("T1", kind, paise)).await;
        assert_refused(&desk, &new_debit("T1", kind, 1), "debit_within_paid").await;
    }
}

#[tokio::test]
async fn of_two_credits_at_once_that_each_fit_alone_one_is_refused() {
    let desk = Desk::api_only().await;
    desk.dispute_payment("T1", later("reversed")).await;
    desk.db
        .run("UPDATE ops.postings SET status = 'cancelled'")
        .await;
    let credit = new_credit("T1", "compensation", 20_000);
    let first = desk.db.holding(&credit).await;
    tokio::join!(
        assert_refused(&desk, &credit, "compensation_within_owed"),
        desk.db.release_to(1, first)
    );
}
