use nivaran_tests::casework::txn_ids;
use nivaran_tests::desk::Desk;
use serde_json::json;

use crate::desk::fixtures::reason;

#[tokio::test]
async fn a_payment_is_found_by_its_amount_its_account_and_its_day_in_india() {
    let desk = Desk::api_only().await;
    for (txn_id, amount_paise, account_ref, initiated_at) in [
        ("MONDAY", 120_000, "A", "2026-11-09T23:59:59+05:30"),
        ("FIRST", 120_000, "A", "2026-11-10T00:00:00+05:30"),
        ("LAST", 120_001, "B", "2026-11-10T23:59:59+05:30"),
        ("WEDNESDAY", 120_000, "B", "2026-11-11T00:00:00+05:30"),
    ] {
        let payment = json!({
            "amount_paise": amount_paise, "account_ref": account_ref, "initiated_at": initiated_at,
        });
        desk.feed(txn_id, payment).await;
    }
    for (query, expected) in [
        ("from=2026-11-10&to=2026-11-10", &["LAST", "FIRST"][..]),
        ("from=2026-11-11", &["WEDNESDAY"]),
        ("to=2026-11-09", &["MONDAY"]),
        ("amount_paise=120000", &["WEDNESDAY", "FIRST", "MONDAY"]),
        ("account_ref=B", &["WEDNESDAY", "LAST"]),
        (
            "account_ref=A&amount_paise=120000&from=2026-11-10",
            &["FIRST"],
        ),
        ("amount_paise=120000&status=succeeded", &[]),
    ] {
        let found = txn_ids(&desk.api, &format!("/v1/transactions?{query}")).await;
        assert_eq!(found, expected, "{query}");
    }
    for (query, field) in [
        ("from=10/11/2026", "from"),
        ("from=2026-11-11&to=2026-11-10", "to"),
        ("amount_paise=1200.00", "amount_paise"),
    ] {
        let reply = desk.api.get(&format!("/v1/transactions?{query}")).await;
        reply.invalid(field);
    }
}

#[tokio::test]
async fn disputes_are_listed_by_reason_and_a_credit_is_read_by_its_id() {
    let desk = Desk::running().await;
    desk.dispute_payment("T1", json!({})).await;
    desk.feed("T2", json!({})).await;
    desk.raise("T2", reason("duplicate")).await;
    desk.wait_until_idle().await;
    for query in ["", "&sort=due", "&settled=false"] {
        let path = format!("/v1/disputes?reason_code=duplicate{query}");
        assert_eq!(txn_ids(&desk.api, &path).await, ["T2"]);
    }

    let path = format!("/v1/credits/{}", desk.credit_id("T1").await);
    assert_eq!(
        [desk.api.get(&path).await.expect(200)],
        *desk.api.items("/v1/credits").await
    );
    let missing = desk.api.get("/v1/credits/crd_none").await;
    missing.refused(404, "not_found");
}
