use chrono::{DateTime, TimeDelta, Utc};
use nivaran_domain::Role;
use nivaran_tests::casework::person;
use nivaran_tests::desk::Desk;
use nivaran_tests::http::{column, text};
use serde_json::json;

use super::{assert_signed_in, await_refusal, identity_of, session_of};

const RENEW: &str = "/v1/sessions/current/renew";

#[tokio::test]
async fn a_token_works_on_every_service_until_it_is_ended_and_is_never_stored() {
    let desk = Desk::api_only().await;
    let worker = desk.start_worker(&[]).await;
    let relay = desk.start_relay(&[]).await;
    let key = person(&desk, "on-call", Role::Operator).await;
    let session = session_of(&key, json!({})).await;
    let other = session_of(&key, json!({})).await;
    let identity = identity_of(&session).await;
    assert_eq!(
        identity,
        json!({ "name": "on-call", "roles": ["operator"] })
    );
    let elsewhere = [(&worker, "/v1/dlq"), (&relay, "/v1/events")];
    for (service, path) in elsewhere {
        service.with_key(&session.key).get(path).await.expect(200);
    }
    let stored = format!(
        "(SELECT s::text FROM ops.sessions s UNION ALL SELECT a::text FROM ops.audit_log a
          UNION ALL SELECT convert_from(body, 'UTF8') FROM ops.idempotency_keys) rows (line)
         WHERE line LIKE '%{}%'",
        &session.key[4..]
    );
    assert_eq!(desk.db.count(&stored).await, 0);

    session.delete("/v1/sessions/current").await.expect(204);
    session
        .get("/v1/identity")
        .await
        .refused(401, "unauthenticated");
    for (service, path) in elsewhere {
        await_refusal(&service.with_key(&session.key), path).await;
    }
    assert_signed_in(&other).await;
    key.delete("/v1/sessions/current")
        .await
        .refused(404, "not_found");

    desk.api.delete("/v1/keys/on-call").await.expect(204);
    await_refusal(&other, "/v1/identity").await;
    let log = desk.api.items("/v1/audit-log?target=on-call").await;
    assert_eq!(
        column(&log, "action"),
        ["key.revoke", "session.start", "session.start", "key.create"]
    );
}

#[tokio::test]
async fn a_session_outlasts_neither_its_limit_nor_its_key_and_cannot_start_another() {
    let desk = Desk::api_only().await;
    let expires_at = Utc::now() + TimeDelta::hours(3);
    let brief = json!({ "name": "brief", "roles": ["agent"], "expires_at": expires_at });
    let brief = desk.api.post("/v1/keys", &brief).await.expect(201);
    let brief = desk.api.with_key(text(&brief, "key"));
    let lasting = person(&desk, "lasting", Role::Agent).await;
    for (who, request, minutes) in [
        (&lasting, json!({}), 720),
        (&lasting, json!({ "lifetime_seconds": 600 }), 10),
        (
            &lasting,
            json!({ "customer_id": "c", "lifetime_seconds": 7200 }),
            60,
        ),
        (&brief, json!({}), 180),
    ] {
        let before = Utc::now();
        let session = who.post("/v1/sessions", &request).await.expect(201);
        let ends: DateTime<Utc> = text(&session, "expires_at").parse().unwrap();
        let off_by = ends - before - TimeDelta::minutes(minutes);
        assert!(off_by.abs() < TimeDelta::minutes(2), "{request}: {ends}");
    }
    let too_long = json!({ "lifetime_seconds": 43201 });
    lasting
        .post("/v1/sessions", &too_long)
        .await
        .invalid("lifetime_seconds");

    let session = session_of(&lasting, json!({})).await;
    session
        .post("/v1/sessions", &json!({}))
        .await
        .refused(403, "forbidden");
    desk.db
        .run("UPDATE ops.sessions SET expires_at = now()")
        .await;
    session
        .post(RENEW, &json!({}))
        .await
        .refused(401, "unauthenticated");
    await_refusal(&session, "/v1/identity").await;
    nivaran_auth::sessions::prune(&desk.db.pool).await.unwrap();
    assert_eq!(desk.db.count("ops.sessions").await, 0);
}

#[tokio::test]
async fn only_a_renewal_starts_the_idle_limit_again() {
    let desk = Desk::api_only().await;
    let session = session_of(&desk.api, json!({ "idle_seconds": 1800 })).await;
    let pass_20_minutes = "UPDATE ops.sessions SET renewed_at = renewed_at - interval '20 minutes'";
    desk.db.run(pass_20_minutes).await;
    session.post(RENEW, &json!({})).await.expect(200);
    desk.db.run(pass_20_minutes).await;
    session.get("/v1/disputes").await.expect(200);
    assert_eq!(desk.db.count("ops.running_sessions").await, 1);

    desk.db.run(pass_20_minutes).await;
    session
        .post(RENEW, &json!({}))
        .await
        .refused(401, "unauthenticated");
    await_refusal(&session, "/v1/disputes").await;
}

#[tokio::test]
async fn a_session_of_the_unstored_admin_key_ends_when_that_is_changed() {
    let desk = Desk::api_only().await;
    let session = session_of(&desk.api, json!({})).await;
    session.get("/v1/keys").await.expect(200);
    let changed = desk.start_api(&["--admin-key", &"k".repeat(32)]).await;
    changed
        .with_key(&session.key)
        .get("/v1/keys")
        .await
        .refused(401, "unauthenticated");

    let ended = desk.api.delete("/v1/people/bootstrap-admin/sessions").await;
    ended.expect(204);
    assert_eq!(desk.db.count("ops.sessions").await, 0);
}

#[tokio::test]
async fn an_admin_ends_one_persons_sessions() {
    let desk = Desk::api_only().await;
    let key = person(&desk, "one", Role::Agent).await;
    let session = session_of(&key, json!({})).await;
    let others = session_of(&person(&desk, "two", Role::Agent).await, json!({})).await;
    desk.api.delete("/v1/people/one/sessions").await.expect(204);
    await_refusal(&session, "/v1/identity").await;
    assert_signed_in(&key).await;
    assert_signed_in(&others).await;
}
