//! What the database itself refuses, whatever a service asks of it.

use nivaran_tests::desk::Desk;
use serde_json::{Value, json};

use super::worked_cases::{disputed, later};

const NOV_20: &str = "2026-11-20T12:00:00+05:30";

/// SQL that inserts an instructed credit on the transaction's oldest dispute.
pub fn new_credit(txn_id: &str, kind: &str, paise: i64) -> String {
    format!(
        "INSERT INTO ops.credits (credit_id, txn_id, dispute_id, kind, amount_paise, status,
             created_at, failures)
         SELECT 'crd_' || gen_random_uuid(), '{txn_id}', min(dispute_id), '{kind}', {paise},
             'instructed', now(), 0
         FROM ops.disputes WHERE txn_id = '{txn_id}'"
    )
}

pub async fn assert_refused(desk: &Desk, sql: &str, cause: &str) {
    let error = sqlx::raw_sql(sqlx::AssertSqlSafe(sql))
        .execute(&desk.db.pool)
        .await
        .expect_err(sql);
    assert!(error.to_string().contains(cause), "{sql}: {error}");
}

#[tokio::test]
async fn it_refuses_a_second_credit_and_a_rewritten_history() {
    let (desk, _) = disputed(json!({})).await;
    desk.pay("T1", NOV_20).await;
    desk.db
        .run(
            "INSERT INTO ops.disputes
            SELECT (jsonb_populate_record(d, '{\"dispute_id\": \"dsp_2\"}')).* FROM ops.disputes d",
        )
        .await;
    let attempts = [
        (new_credit("T1", "principal", 1), "principal_within_amount"),
        (
            new_credit("T1", "compensation", 1),
            "compensation_within_owed",
        ),
        (
            "INSERT INTO ops.transactions
             SELECT (jsonb_populate_record(t, '{\"txn_id\": \"T2\", \"principal_paise\": 0}')).*
             FROM ops.transactions t;
             INSERT INTO ops.credits
             SELECT (jsonb_populate_record(c, '{\"credit_id\": \"crd_2\", \"txn_id\": \"T2\"}')).*
             FROM ops.credits c WHERE kind = 'compensation'"
                .into(),
            "credit_of_its_dispute",
        ),
        (
            "UPDATE ops.credits SET status = 'cancelled' WHERE status = 'confirmed'".into(),
            "cannot change",
        ),
        (
            "UPDATE ops.credits SET amount_paise = 1".into(),
            "cannot change",
        ),
        (
            "UPDATE ops.credits SET status = 'claimed' WHERE status = 'instructed';
             UPDATE ops.credits SET status = 'cancelled' WHERE status = 'claimed'"
                .into(),
            "cannot change",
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
        ("DELETE FROM ops.credits".into(), "does not allow DELETE"),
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
async fn it_refuses_a_principal_above_the_grant_or_above_what_others_have_left() {
    let desk = Desk::api_only().await;
    let partial = desk.dispute_payment("T1", json!({})).await;
    desk.transition(
        &partial,
        json!({ "status": "upheld", "amount_paise": 1000 }),
    )
    .await
    .expect(200);
    assert_refused(
        &desk,
        &new_credit("T1", "principal", 1000),
        "principal_within_grant",
    )
    .await;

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
        assert_refused(
            &desk,
            &new_credit(txn_id, "principal", 1000),
            "principal_within_remainder",
        )
        .await;
    }
}

#[tokio::test]
async fn its_own_limit_on_compensation_is_what_is_owed_to_the_paisa() {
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
        desk.raise(&txn_id, json!({ "reason_code": "duplicate" }))
            .await;
        for report in reports {
            desk.feed(&txn_id, report.clone()).await;
        }
        desk.db
            .run(&format!(
                "UPDATE ops.credits SET status = 'cancelled' WHERE txn_id = '{txn_id}'"
            ))
            .await;
        if owed > 0 {
            desk.db
                .run(&new_credit(&txn_id, "compensation", owed))
                .await;
        }
        assert_refused(
            &desk,
            &new_credit(&txn_id, "compensation", 1),
            "compensation_within_owed",
        )
        .await;
    }
}

#[tokio::test]
async fn of_two_credits_at_once_that_each_fit_alone_it_refuses_one() {
    let desk = Desk::api_only().await;
    desk.dispute_payment("T1", later("reversed")).await;
    desk.db
        .run("UPDATE ops.credits SET status = 'cancelled'")
        .await;
    let credit = new_credit("T1", "compensation", 20_000);
    let first = desk.db.holding(&credit).await;
    tokio::join!(
        assert_refused(&desk, &credit, "compensation_within_owed"),
        async {
            desk.db.await_lock_waiters(1).await;
            first.commit().await.unwrap();
        }
    );
}
