use nivaran_api::endpoints::*;
use nivaran_api::*;
use nivaran_domain::{CreditStatus, Direction, Paise, RecoveryAction, TxnId};
use nivaran_tests::desk::payment;
use serde_json::json;

use super::{Api, typed};

/// A refund is paid, the merchant refunds the payment too, and each ruling deals with a part.
pub(super) async fn pay_and_recover(api: &Api) {
    let txn_id = TxnId::from("T4");
    let report = typed(payment(json!({ "status": "succeeded" })));
    api.call(PUT_TRANSACTION.at(&txn_id).with(&report)).await;
    let complaint = typed(json!({ "txn_id": txn_id, "reason_code": "duplicate" }));
    let dispute = api.call(RAISE_DISPUTE.with(&complaint)).await;
    let upheld = typed(json!({ "status": "upheld" }));
    api.call(TRANSITION_DISPUTE.at(&dispute.dispute_id).with(&upheld))
        .await;

    let claim = PostingClaim::default();
    let claimed = api.call(CLAIM_POSTINGS.with(&claim)).await;
    let credit = claimed.items.iter().find(|it| it.txn_id == txn_id).unwrap();
    let results = typed(json!({ "items": [{
        "posting_id": credit.posting_id, "outcome": "posted", "reference": "CBS-4",
        "posted_at": credit.claimed_at,
    }] }));
    let mut recorded = api.call(RECORD_RESULTS.with(&results)).await;
    let posted = recorded.items.remove(0).posting.unwrap();
    assert_eq!(posted.status, CreditStatus::Confirmed);

    let refund = json!({
        "status": "succeeded", "status_at": credit.claimed_at, "refunded_paise": 250_000,
    });
    api.call(PUT_TRANSACTION.at(&txn_id).with(&typed(payment(refund))))
        .await;
    let listed = api.all(LIST_RECOVERIES).await;
    assert_eq!(listed[0].amount_paise, Paise(250_000));
    for (action, amount, left) in [
        (RecoveryAction::Debit, 100_000, 150_000),
        (RecoveryAction::WriteOff, 90_000, 60_000),
        (RecoveryAction::Recovered, 60_000, 0),
    ] {
        let request = typed(json!({ "note": "Paid twice.", "amount_paise": amount }));
        let recovery = api.call(recovery(action).at(&txn_id).with(&request)).await;
        assert_eq!(recovery.amount_paise, Paise(left));
    }

    let query = PostingQuery {
        txn_id: Some(txn_id),
        ..PostingQuery::default()
    };
    let postings = api.call(LIST_POSTINGS.with(&query)).await.items;
    assert_eq!(postings[1].direction, Direction::Debit);
    assert_eq!(postings[1].amount_paise, Paise(100_000));
    let report = REPORT_POSTINGS.with(&CreditReportQuery::default());
    assert!(api.download(report).await.contains("CBS-4"));
}
