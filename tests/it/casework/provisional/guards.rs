//! What the database refuses by itself.

use chrono::Utc;
use nivaran_tests::casework::{reject, uphold};
use nivaran_tests::desk::Desk;
use serde_json::json;

use super::{advance, card_payment, fraud, paid_fraud, post_debit, rejected_fraud};
use crate::desk::guards::{assert_refused, new_credit, new_debit};

fn change_debit(txn_id: &str, change: &str) -> String {
    format!("UPDATE ops.postings SET {change} WHERE txn_id = '{txn_id}' AND direction = 'debit'")
}

#[tokio::test]
async fn the_database_keeps_what_is_held_within_the_amount_and_a_debit_within_what_was_paid() {
    let desk = Desk::api_only().await;
    let debit = |txn_id| new_debit(txn_id, "provisional", 1);
    let ruled_and_debited = |txn_id| {
        format!(
            r#"UPDATE ops.disputes SET recoveries = '{{"principal": {{"to_debit": 999999}}}}'; {}"#,
            debit(txn_id)
        )
    };
    fraud(&desk, "NONE").await;
    advance(&desk, &fraud(&desk, "PART").await, Some(100_000))
        .await
        .expect(201);
    paid_fraud(&desk, "OPEN").await;
    rejected_fraud(&desk, "REJECTED").await;
    let cut = fraud(&desk, "CUT").await;
    advance(&desk, &cut, Some(100_000)).await.expect(201);
    uphold(&desk.api, &cut, Some(100_000)).await.expect(200);
    let claimed = fraud(&desk, "CLAIMED").await;
    advance(&desk, &claimed, None).await.expect(201);
    desk.claim_newest("CLAIMED").await;
    reject(&desk.api, &claimed).await.expect(200);

    for (txn_id, kind, cause) in [
        ("OPEN", "provisional", "principal_within_remainder"),
        ("OPEN", "principal", "principal_within_remainder"),
        ("REJECTED", "principal", "principal_within_remainder"),
        ("CUT", "principal", "principal_within_grant"),
        ("NONE", "provisional", "principal_within_grant"),
        ("PART", "provisional", "principal_within_grant"),
    ] {
        assert_refused(&desk, &new_credit(txn_id, kind, 1), cause).await;
    }
    let claim = |txn_id| change_debit(txn_id, "status = 'claimed'");
    let cancel = change_debit("REJECTED", "status = 'cancelled'");
    let cancel_once_claimed = format!("{};{cancel}", claim("REJECTED"));
    let change_amount = change_debit("REJECTED", "amount_paise = 1");
    for (sql, cause) in [
        (debit("OPEN"), "debit_follows_decision"),
        (debit("REJECTED"), "debit_follows_decision"),
        (ruled_and_debited("REJECTED"), "debit_within_paid"),
        (ruled_and_debited("CUT"), "debit_within_paid"),
        (claim("CLAIMED"), "debit_within_paid"),
        (change_amount, "posting_keeps_its_course"),
        (cancel_once_claimed, "posting_keeps_its_course"),
    ] {
        assert_refused(&desk, &sql, cause).await;
    }
}

#[tokio::test]
async fn only_money_that_is_known_to_be_back_makes_room_for_another_credit() {
    let desk = Desk::api_only().await;
    for txn_id in ["DEBITED", "BY_HAND", "WRITTEN_OFF"] {
        rejected_fraud(&desk, txn_id).await;
    }
    let granted_again = |txn_id: &str, paise| {
        format!(
            "UPDATE ops.disputes SET status = 'upheld', granted_paise = amount_paise
             WHERE txn_id = '{txn_id}'; {}",
            new_credit(txn_id, "principal", paise)
        )
    };
    let assert_no_room = async |txn_id| {
        let sql = granted_again(txn_id, 1);
        assert_refused(&desk, &sql, "principal_within_remainder").await;
    };

    post_debit(&desk, "DEBITED", "claim").await.expect(200);
    assert_no_room("DEBITED").await;
    post_debit(&desk, "DEBITED", "confirm").await.expect(200);
    desk.db.run(&granted_again("DEBITED", 250_000)).await;
    assert_no_room("DEBITED").await;

    let ruling = json!({ "note": "At the branch.", "amount_paise": 1000 });
    for path in ["BY_HAND/recovered", "WRITTEN_OFF/write-off"] {
        let path = format!("/v1/recoveries/{path}");
        desk.api.post(&path, &ruling).await.expect(200);
    }
    desk.db.run(&granted_again("BY_HAND", 1000)).await;
    assert_no_room("BY_HAND").await;
    assert_no_room("WRITTEN_OFF").await;
}

#[tokio::test]
async fn what_the_ledger_debited_too_much_can_be_credited_though_the_payment_is_reversed() {
    let desk = Desk::api_only().await;
    rejected_fraud(&desk, "T1").await;
    let reversal = json!({ "status": "reversed", "status_at": Utc::now() });
    desk.feed("T1", card_payment(reversal)).await;
    let by_the_ledger =
        "status = 'confirmed', posted_at = now(), already_posted = true, amount_paise = 251000";
    desk.db.run(&change_debit("T1", by_the_ledger)).await;
    let credit = |paise| new_credit("T1", "principal", paise);
    desk.db.run(&credit(1000)).await;
    assert_refused(&desk, &credit(1), "principal_within_remainder").await;
}
