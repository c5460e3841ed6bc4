//! A payment's whole case, what a change would do to it, and the refusal of a stale change.

use nivaran_domain::Role;
use nivaran_tests::casework::{act, desk_with, person, raise_as, uphold};
use nivaran_tests::desk::{Desk, complaint, on};
use nivaran_tests::http::{Http, Reply, column, send, text};
use nivaran_tests::unique;
use serde_json::{Value, json};

async fn uphold_at(who: &Http, dispute_id: &str, version: &str) -> Reply {
    let path = format!("/v1/disputes/{dispute_id}/transitions");
    let request = who.keyed(&path, &unique("k"), &json!({ "status": "upheld" }));
    send(request.header("if-match", format!("\"{version}\""))).await
}

async fn case_of(who: &Http, txn_id: &str) -> Value {
    who.get(&format!("/v1/transactions/{txn_id}/case"))
        .await
        .expect(200)
}

#[tokio::test]
async fn a_preview_writes_nothing_and_tells_what_the_change_then_does() {
    let desk = Desk::api_only().await;
    let id = desk.dispute_payment("T1", json!({})).await;
    let transition = json!({ "status": "upheld", "amount_paise": 150_000 });
    let request = json!({ "dispute_id": id, "transition": transition });
    let preview = desk.api.post("/v1/previews", &request).await.expect(200);
    assert_eq!(preview["dispute"]["granted_paise"], 150_000);
    assert_eq!(desk.kinds(&id).await, ["raised"]);
    assert_eq!(desk.credits("T1").await, [""; 0]);

    act(&desk.api, &id, "transitions", transition)
        .await
        .expect(200);
    let entries = preview["entries"].as_array().unwrap();
    assert_eq!(column(entries, "kind"), desk.kinds(&id).await[1..]);
    assert_eq!(entries[1]["detail"]["amount_paise"], 150_000);
    assert_eq!(case_of(&desk.api, "T1").await["remaining_paise"], 100_000);
    desk.api
        .post("/v1/previews", &request)
        .await
        .refused(409, "invalid_transition");
}

#[tokio::test]
async fn a_preview_needs_one_change_and_the_role_for_it() {
    let desk = Desk::api_only().await;
    let id = desk.dispute_payment("T1", json!({})).await;
    let note = json!({ "note": "Why." });
    for request in [
        json!({ "dispute_id": id }),
        json!({ "reopen": note }),
        json!({ "raise": complaint("T1"), "reopen": note }),
        json!({ "dispute_id": id, "raise": complaint("T1"), "reopen": note }),
        json!({ "dispute_id": id, "reopen": note, "provisional_credit": {} }),
    ] {
        desk.api
            .post("/v1/previews", &request)
            .await
            .invalid("dispute_id");
    }
    let agent = desk.caller(Role::Agent).await;
    for change in [
        json!({ "dispute_id": id, "transition": { "status": "upheld" } }),
        json!({ "dispute_id": id, "approval": { "approve": true } }),
        json!({ "dispute_id": id, "provisional_credit": {} }),
    ] {
        agent
            .post("/v1/previews", &change)
            .await
            .refused(403, "forbidden");
    }
}

#[tokio::test]
async fn a_change_is_refused_once_the_money_has_moved_but_not_for_a_note() {
    let desk = Desk::api_only().await;
    let id = desk.dispute_payment("T1", json!({})).await;
    let stale = case_of(&desk.api, "T1").await;
    let report = json!({ "refunded_paise": 100_000, "status_at": on("11-13") });
    desk.feed("T1", report).await;
    uphold_at(&desk.api, &id, text(&stale, "version"))
        .await
        .refused(412, "case_changed");
    assert_eq!(desk.credits("T1").await, [""; 0]);

    let fresh = case_of(&desk.api, "T1").await;
    act(&desk.api, &id, "notes", json!({ "note": "Called." }))
        .await
        .expect(201);
    uphold_at(&desk.api, &id, text(&fresh, "version"))
        .await
        .expect(200);
    assert_eq!(desk.credits("T1").await, ["principal 150000 instructed"]);
}

#[tokio::test]
async fn a_case_tells_the_caller_their_own_part_and_their_own_flags() {
    let desk = desk_with(&["--second-approval-paise", "0"]).await;
    let agent = person(&desk, "desk", Role::Agent).await;
    let lead = person(&desk, "lead", Role::Supervisor).await;
    desk.feed("T1", json!({})).await;
    let id = raise_as(&agent, "T1", json!({})).await;
    uphold(&lead, &id, None).await.expect(202);
    agent
        .post("/v1/flags", &json!({ "txn_id": "T1", "reason": "Odd." }))
        .await
        .expect(201);
    for (who, raised, proposed, flags) in [
        (&agent, true, false, 1),
        (&lead, false, true, 0),
        (&desk.api, false, false, 0),
    ] {
        let case = case_of(who, "T1").await;
        assert_eq!(case["disputes"][0]["raised_by_you"], raised);
        assert_eq!(case["disputes"][0]["proposed_by_you"], proposed);
        assert_eq!(who.items("/v1/flags?txn_id=T1").await.len(), flags);
    }
    assert_eq!(
        column(
            &desk.api.items("/v1/transactions/T1/events").await,
            "event_type"
        ),
        ["TransactionFlagged", "DisputeRaised"]
    );
}
