use nivaran_domain::Role::{Agent, Supervisor};
use nivaran_tests::casework::{approve, desk_with, person, raise_as, register, uphold};
use nivaran_tests::desk::{Desk, merged};
use nivaran_tests::http::{Http, Reply, column, text};
use serde_json::{Value, json};

use super::{assert_is_own, assert_signed_in, await_refusal, identity_of, session_of};

async fn create(desk: &Desk, name: &str, changes: Value) -> Reply {
    let usual = json!({ "name": name, "roles": ["supervisor"] });
    desk.api.post("/v1/keys", &merged(usual, changes)).await
}

async fn feed_and_raise(who: &Http, desk: &Desk, txn_id: &str) -> String {
    desk.feed(txn_id, json!({ "status": "succeeded" })).await;
    raise_as(who, txn_id, json!({ "reason_code": "duplicate" })).await
}

#[tokio::test]
async fn an_admin_makes_lists_and_revokes_keys_that_are_never_stored_and_each_fault_is_named() {
    let desk = Desk::api_only().await;
    let changes = json!({ "roles": ["agent", "operator"], "expires_at": "2099-01-01T00:00:00Z" });
    let first = create(&desk, "lead", changes).await.expect(201);
    let old = desk.api.with_key(text(&first, "key"));
    let identity = json!({ "name": "lead", "roles": ["agent", "operator"] });
    assert_eq!(identity_of(&old).await, identity);
    let hidden = &old.key[12..];
    let stored =
        format!("ops.api_keys k, ops.audit_log a WHERE k::text || a::text LIKE '%{hidden}%'");
    assert_eq!(desk.db.count(&stored).await, 0);
    let second = create(&desk, "lead", json!({})).await.expect(201);
    assert_eq!(first["person_id"], second["person_id"]);
    create(&desk, "lead", json!({}))
        .await
        .refused(409, "two_keys_already");
    for (name, changes, field) in [
        ("a b", json!({}), "name"),
        ("events-worker", json!({}), "name"),
        ("x", json!({ "roles": [] }), "roles"),
        ("x", json!({ "roles": ["customer"] }), "roles[0]"),
        (
            "x",
            json!({ "expires_at": "2020-01-01T00:00:00Z" }),
            "expires_at",
        ),
        ("x", json!({ "person_id": "per_nobody" }), "person_id"),
    ] {
        create(&desk, name, changes).await.invalid(field);
    }

    let page = desk.api.get("/v1/keys?limit=1").await;
    assert!(!page.text.contains(text(&first, "key")));
    assert_eq!(page.json["items"][0]["expires_at"], "2099-01-01T00:00:00Z");
    let cursor = text(&page.json, "next_cursor");
    let rest = desk.api.items(&format!("/v1/keys?cursor={cursor}")).await;
    assert_eq!(column(&rest, "prefix"), [text(&second, "prefix")]);

    let path = format!("/v1/keys/lead?prefix={}", text(&first, "prefix"));
    desk.api.delete(&path).await.expect(204);
    desk.api.delete(&path).await.refused(404, "not_found");
    await_refusal(&old, "/v1/identity").await;
    assert_signed_in(&desk.api.with_key(text(&second, "key"))).await;
}

#[tokio::test]
async fn an_expired_key_stops_with_its_sessions_and_its_successor_is_the_same_person() {
    let desk = Desk::api_only().await;
    let old = person(&desk, "lead", Supervisor).await;
    let session = session_of(&old, json!({})).await;
    let dispute_id = feed_and_raise(&old, &desk, "T1").await;
    desk.db
        .run("UPDATE ops.api_keys SET expires_at = now()")
        .await;
    await_refusal(&old, "/v1/identity").await;
    await_refusal(&session, "/v1/identity").await;

    let renewed = person(&desk, "lead", Supervisor).await;
    assert_is_own(&renewed, &dispute_id).await;
}

#[tokio::test]
async fn the_ban_on_deciding_ones_own_case_follows_the_person_and_not_the_name() {
    let desk = desk_with(&["--second-approval-paise", "0"]).await;
    let first = create(&desk, "lead", json!({})).await.expect(201);
    let raiser = desk.api.with_key(text(&first, "key"));
    let raised = feed_and_raise(&raiser, &desk, "T1").await;
    let proposed = feed_and_raise(&person(&desk, "desk", Agent).await, &desk, "T2").await;
    uphold(&raiser, &proposed, None).await.expect(202);
    // Its dispute is raised only when the payment arrives, after the key has gone.
    register(&raiser, json!([{ "txn_id": "T3" }]), json!({}))
        .await
        .expect(201);
    desk.api.delete("/v1/keys/lead").await.expect(204);
    desk.feed("T3", json!({})).await;
    let registered = desk.api.items("/v1/disputes?txn_id=T3").await;
    let registered = text(&registered[0], "dispute_id");

    let renamed = create(&desk, "head", json!({ "person_id": first["person_id"] }))
        .await
        .expect(201);
    let renamed = desk.api.with_key(text(&renamed, "key"));
    for dispute_id in [&raised[..], registered] {
        assert_is_own(&renamed, dispute_id).await;
    }
    approve(&renamed, &proposed)
        .await
        .refused(403, "own_dispute");
    create(&desk, "desk", json!({ "person_id": first["person_id"] }))
        .await
        .invalid("name");

    let successor = person(&desk, "lead", Supervisor).await;
    uphold(&successor, &raised, None).await.expect(202);
    approve(&successor, &proposed).await.expect(200);
}

#[tokio::test]
async fn where_release_1_stored_no_id_the_name_decides() {
    let desk = Desk::api_only().await;
    let old = person(&desk, "lead", Supervisor).await;
    desk.db
        .run("UPDATE ops.api_keys SET person_id = NULL")
        .await;
    let before = feed_and_raise(&old, &desk, "T1").await;
    desk.db
        .run("UPDATE ops.disputes SET created_by_id = NULL")
        .await;
    let after = feed_and_raise(&old, &desk, "T2").await;

    let rotated = person(&desk, "lead", Supervisor).await;
    assert_is_own(&rotated, &after).await;
    desk.api.delete("/v1/keys/lead").await.expect(204);
    let successor = person(&desk, "lead", Supervisor).await;
    assert_is_own(&successor, &before).await;
    uphold(&successor, &after, None).await.expect(200);
}
