use chrono::{TimeDelta, Utc};
use nivaran_auth::keys;
use nivaran_domain::Role;
use nivaran_domain::time::ist_date;
use nivaran_tests::casework::{
    act, approve, desk_with, person, raise_as, reject, uphold, withdraw,
};
use nivaran_tests::desk::on;
use nivaran_tests::http::{Http, text};
use nivaran_tests::identity_provider::{IdentityProvider, REDIRECT_URI};
use serde_json::{Value, json};

use super::bank::{Bank, NOTHING};
use crate::identity::session_of;

async fn undelivered(bank: &Bank, txn_id: &str, rupees: i64) -> String {
    raised_by(bank, &bank.api, txn_id, rupees).await
}

async fn raised_by(bank: &Bank, who: &Http, txn_id: &str, rupees: i64) -> String {
    bank.card(txn_id, rupees, json!({})).await;
    raise_as(who, txn_id, json!({ "reason_code": "goods_not_received" })).await
}

#[tokio::test]
async fn by_default_more_than_a_lakh_needs_a_second_supervisor() {
    let bank = Bank::open().await;
    let dispute_id = undelivered(&bank, "above", 100_001).await;
    bank.uphold(&dispute_id, None).await.expect(202);
    assert_eq!(bank.post_all().await, NOTHING);
    bank.grant(&undelivered(&bank, "at", 100_000).await).await;

    bank.start_api(&["--second-approval-paise", "off"]).await;
    bank.grant(&undelivered(&bank, "off", 900_000).await).await;
}

#[tokio::test]
async fn the_limit_counts_a_customers_rulings_of_the_last_24_hours() {
    let bank = Bank::at(desk_with(&["--second-approval-paise", "5000000"]).await).await;
    let mut disputes = Vec::new();
    for txn_id in ["A", "B", "C"] {
        disputes.push(undelivered(&bank, txn_id, 49_000).await);
    }
    // At once, so that none can have seen another's credit unless they take turns.
    let upholds = disputes
        .iter()
        .map(|dispute_id| bank.uphold(dispute_id, None));
    let replies = futures_util::future::join_all(upholds).await;
    let mut statuses = Vec::from_iter(replies.iter().map(|reply| reply.status));
    statuses.sort();
    assert_eq!(statuses, [200, 202, 202]);
    let fraud = bank.fraud("D", 2_000, json!({})).await;
    act(&bank.first, &fraud, "provisional-credit", json!({}))
        .await
        .expect(202);

    bank.db
        .run(
            "UPDATE ops.postings SET created_at = created_at - interval '25 hours';
 UPDATE ops.disputes SET decided_at = decided_at - interval '25 hours'",
        )
        .await;
    bank.grant(&undelivered(&bank, "E", 49_000).await).await;
}

#[tokio::test]
async fn the_ombudsman_reviews_rejections_once_anyone_has_been_given_that_role() {
    let bank = Bank::open().await;
    reject(&bank.first, &undelivered(&bank, "A", 100).await)
        .await
        .expect(200);
    let ombudsman = person(&bank, "ombudsman", Role::Ombudsman).await;
    let dispute_id = undelivered(&bank, "B", 100).await;
    reject(&bank.first, &dispute_id).await.expect(202);
    assert_eq!(
        approve(&ombudsman, &dispute_id).await.expect(200)["status"],
        "rejected"
    );

    keys::revoke(&bank.db.pool, "tests", "ombudsman", None)
        .await
        .unwrap();
    reject(&bank.first, &undelivered(&bank, "C", 100).await)
        .await
        .expect(202);
    bank.start_api(&["--ombudsman-review", "false"]).await;
    reject(&bank.first, &undelivered(&bank, "D", 100).await)
        .await
        .expect(200);
}

#[tokio::test]
async fn an_agent_cannot_withdraw_a_dispute_to_get_round_the_ombudsman() {
    let bank = Bank::open().await;
    let ombudsman = person(&bank, "ombudsman", Role::Ombudsman).await;
    let agent = person(&bank, "agent", Role::Agent).await;
    let rejected = undelivered(&bank, "A", 100).await;
    let cut = undelivered(&bank, "B", 100).await;
    reject(&bank.first, &rejected).await.expect(202);
    bank.uphold(&cut, Some(1)).await.expect(202);
    let decline = json!({ "approve": false, "note": "Look again." });
    act(&ombudsman, &cut, "approval", decline).await.expect(200);
    for dispute_id in [&rejected, &cut] {
        withdraw(&agent, dispute_id).await.refused(403, "forbidden");
        withdraw(&bank.second, dispute_id).await.invalid("note");
    }

    let customer = session_of(&bank.api, json!({ "customer_id": "cust_1" })).await;
    withdraw(&customer, &rejected).await.expect(200);
    let with_note = json!({ "status": "withdrawn", "note": "The customer wrote in." });
    act(&bank.second, &cut, "transitions", with_note)
        .await
        .expect(200);
}

#[tokio::test]
async fn a_name_in_another_case_is_the_same_person() {
    let bank = Bank::open().await;
    let shouting = person(&bank, "FIRST", Role::Supervisor).await;
    let own = raised_by(&bank, &bank.first, "A", 100).await;
    uphold(&shouting, &own, None)
        .await
        .refused(403, "own_dispute");
    let large = undelivered(&bank, "B", 200_000).await;
    bank.uphold(&large, None).await.expect(202);
    approve(&shouting, &large).await.refused(403, "own_dispute");

    let to_second = json!({ "assignee": "Second" });
    let assigned = act(&bank.first, &own, "assignment", to_second).await;
    assert_eq!(assigned.expect(200)["assignee"], "second");
}

#[tokio::test]
async fn a_single_sign_on_user_with_a_keys_name_counts_as_that_keys_holder() {
    let provider = IdentityProvider::start().await;
    let bank = Bank::at(desk_with(&provider.flags()).await).await;
    let stranger = bank.api.with_key("");
    let started = stranger
        .post("/v1/sso/start", &json!({ "redirect_uri": REDIRECT_URI }))
        .await;
    let claims = json!({ "preferred_username": "First", "groups": ["leads"] });
    let result = provider.authorize(&started.expect(200), claims);
    let session = stranger.post("/v1/sso/finish", &result).await.expect(201);
    let signed_on = stranger.with_key(text(&session, "token"));

    let by_key = raised_by(&bank, &bank.first, "A", 100).await;
    uphold(&signed_on, &by_key, None)
        .await
        .refused(403, "own_dispute");
    let large = undelivered(&bank, "B", 200_000).await;
    let proposed = uphold(&signed_on, &large, None).await.expect(202);
    assert_eq!(proposed["pending_approval"]["proposed_by"], "First-2");
    // A process remembers a key for a few seconds, so another one is asked.
    let afresh = bank.start_api(&[]).await.with_key(&bank.first.key);
    approve(&afresh, &large).await.refused(403, "own_dispute");
    approve(&bank.second, &large).await.expect(200);
}

#[tokio::test]
async fn the_cases_of_someone_who_can_no_longer_sign_in_are_free() {
    let bank = Bank::open().await;
    let leaver = person(&bank, "leaver", Role::Agent).await;
    let stayer = person(&bank, "stayer", Role::Agent).await;
    let dispute_id = undelivered(&bank, "T", 100).await;
    let next = async |who: &Http| who.post("/v1/disputes/next", &json!({})).await;
    next(&leaver).await.expect(200);
    assert_eq!(next(&stayer).await.status, 204);

    keys::revoke(&bank.db.pool, "tests", "leaver", None)
        .await
        .unwrap();
    let taken = next(&stayer).await.expect(200);
    assert_eq!(
        (text(&taken, "dispute_id"), text(&taken, "assignee")),
        (&*dispute_id, "stayer")
    );
    assert_eq!(next(&bank.first).await.status, 204);
}

#[tokio::test]
async fn the_summary_of_a_period_that_has_ended_never_changes() {
    let bank = Bank::open().await;
    let part = json!({ "reason_code": "duplicate", "amount_paise": 50_000 });
    bank.feed("reclassified", json!({})).await;
    let reclassified = bank.raise("reclassified", part).await;
    let paid_late = bank.dispute_payment("paid-late", json!({})).await;
    bank.grant(&paid_late).await;
    // All of that was two days ago.
    bank.db
        .run("SET LOCAL session_replication_role = replica; UPDATE ops.timeline SET at = at - interval '2 days'")
        .await;
    let today = ist_date(Utc::now());
    let yesterday = today - TimeDelta::days(1);
    let summary = async |query: String| -> Value {
        bank.api
            .get(&format!("/v1/reports/summary?{query}"))
            .await
            .expect(200)
    };
    let ended = summary(format!("from=2026-11-01&to={yesterday}")).await;
    assert_eq!(ended["by_reason"]["duplicate"]["closing_paise"], 50_000);

    let reason = json!({ "reason_code": "failed_but_debited", "note": "It failed." });
    act(&bank.first, &reclassified, "reason", reason)
        .await
        .expect(200);
    bank.pay("paid-late", &on("11-13")).await;
    bank.feed("backdated", json!({})).await;
    bank.raise("backdated", json!({ "complained_at": on("11-20") }))
        .await;
    assert_eq!(
        summary(format!("from=2026-11-01&to={yesterday}")).await,
        ended
    );

    let since = summary(format!("from={today}")).await;
    let figures = |of: &Value| {
        [
            "opening",
            "received",
            "reclassified",
            "closing",
            "closing_paise",
        ]
        .map(|name| of[name].as_i64().unwrap())
    };
    assert_eq!(figures(&since), [1, 1, 0, 2, 500_000]);
    assert_eq!(figures(&since["by_reason"]["duplicate"]), [1, -1, -1, 0, 0]);
    assert_eq!(
        figures(&since["by_reason"]["failed_but_debited"]),
        [0, 2, 1, 2, 500_000]
    );
    assert_eq!(since["principal_paid_paise"], 250_000);
}
