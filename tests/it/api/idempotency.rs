use futures_util::future::join_all;
use nivaran_domain::Role;
use nivaran_http::service::write::prune_idempotency_keys;
use nivaran_tests::background;
use nivaran_tests::casework::{person, withdraw};
use nivaran_tests::desk::{Desk, complaint, merged};
use nivaran_tests::http::{Http, Reply, send, text, try_send};
use nivaran_tests::postgres_proxy::AtCommit;
use nix::sys::signal::Signal;
use reqwest::Method;
use serde_json::json;

use super::api_behind_proxy;

const LOCK_T1: &str = "SELECT FROM ops.transactions WHERE txn_id = 'T1' FOR UPDATE";
const IDLE_IN_TRANSACTION: &str =
    "pg_stat_activity WHERE datname = current_database() AND state LIKE 'idle in transaction%'";

async fn desk() -> Desk {
    let desk = Desk::api_only().await;
    desk.feed("T1", json!({})).await;
    desk
}

async fn raise(api: &Http, key: &str, txn_id: &str) -> Reply {
    send(api.keyed("/v1/disputes", key, &complaint(txn_id))).await
}

async fn assert_written(desk: &Desk, count: i64) {
    for table in ["ops.disputes", "ops.outbox", "ops.idempotency_keys"] {
        assert_eq!(desk.db.count(table).await, count, "{table}");
    }
}

#[tokio::test]
async fn a_missing_or_malformed_key_is_400() {
    let desk = desk().await;
    let unkeyed = |path| desk.api.request(Method::POST, path).json(&complaint("T1"));
    let keyed = |key: &str| desk.api.keyed("/v1/disputes", key, &complaint("T1"));
    let mut requests = vec![
        unkeyed("/v1/disputes"),
        unkeyed("/v1/flags"),
        keyed("a").header("idempotency-key", "b"),
    ];
    requests.extend(["", "\"\"", "two words", "clé", "tab\tbed", &"k".repeat(256)].map(keyed));
    for request in requests {
        send(request).await.refused(400, "idempotency_key_invalid");
    }
    assert_written(&desk, 0).await;
    raise(&desk.api, &"k".repeat(255), "T1").await.expect(201);
}

#[tokio::test]
async fn the_same_request_gets_the_first_answer_whatever_its_spelling() {
    let desk = desk().await;
    let first = raise(&desk.api, "k1", "T1").await;
    let dispute_id = text(&first.json, "dispute_id");
    withdraw(&desk.api, dispute_id).await.expect(200);

    let respelt = "{ \"reason_code\" : \"failed_but_debited\",\n\t\"txn_id\": \"\\u00541\" }";
    let request = desk.api.request(Method::POST, "/v1/disputes");
    let again = send(request.header("idempotency-key", "\"k1\"").body(respelt)).await;
    assert_eq!((first.status, first.replayed()), (201, false));
    assert_eq!((again.status, again.replayed()), (201, true));
    assert_eq!(again.text, first.text);
    for name in ["location", "content-type"] {
        assert_eq!(again.header(name), first.header(name));
    }
    let now = desk.api.get(first.header("location").unwrap()).await;
    assert_eq!(now.expect(200)["status"], "withdrawn");
    assert_eq!(desk.db.count("ops.outbox").await, 1);
}

#[tokio::test]
async fn the_same_key_with_another_body_is_422() {
    let desk = desk().await;
    raise(&desk.api, "k1", "T1").await.expect(201);
    let other = merged(complaint("T1"), json!({ "description": "more" }));
    send(desk.api.keyed("/v1/disputes", "k1", &other))
        .await
        .refused(422, "idempotency_key_reused");
    assert_written(&desk, 1).await;
}

#[tokio::test]
async fn a_concurrent_request_with_the_same_key_waits_and_gets_the_first_answer() {
    let desk = desk().await;
    let lock = desk.db.holding(LOCK_T1).await;
    let release = desk.db.release_to(2, lock);
    let (one, other, ()) = tokio::join!(
        raise(&desk.api, "k1", "T1"),
        raise(&desk.api, "k1", "T1"),
        release
    );
    assert_eq!((one.status, &one.text), (201, &other.text));
    assert_ne!(one.replayed(), other.replayed());
    assert_written(&desk, 1).await;
}

#[tokio::test]
async fn a_concurrent_request_that_waits_too_long_for_its_key_is_409_and_can_try_again() {
    let desk = desk().await;
    let (slow, link) = api_behind_proxy(&desk, &[]).await;
    let impatient = desk.start_api(&["--lock-timeout", "200ms"]).await;
    link.at_next_commits(1, AtCommit::HoldBefore);
    let first = background(async move { raise(&slow, "k1", "T1").await });
    link.await_held().await;

    raise(&impatient, "k1", "T1")
        .await
        .refused(409, "idempotency_key_in_use");
    link.release();
    assert_eq!(
        first.await.unwrap().expect(201),
        raise(&impatient, "k1", "T1").await.expect(201)
    );
}

#[tokio::test]
async fn a_key_belongs_to_one_caller_and_one_path_and_only_a_success_uses_it_up() {
    let desk = desk().await;
    let key_of = async |name| person(&desk, name, Role::Agent).await;
    let one = key_of("one").await;
    let rotated = key_of("one").await;
    let other = key_of("other").await;

    raise(&one, "k", "T2")
        .await
        .refused(422, "transaction_unknown");
    send(one.keyed("/v1/disputes", "k", &json!({ "txn_id": "T1" })))
        .await
        .invalid("reason_code");
    let dispute = raise(&one, "k", "T1").await.expect(201);

    raise(&other, "k", "T1")
        .await
        .refused(409, "dispute_already_open");
    assert_eq!(raise(&rotated, "k", "T1").await.expect(201), dispute);
    let dispute_id = text(&dispute, "dispute_id");
    let notes = format!("/v1/disputes/{dispute_id}/notes");
    for replayed in [false, true] {
        let note = send(one.keyed(&notes, "k", &json!({ "note": "hello" }))).await;
        assert_eq!(note.replayed(), replayed);
        assert_eq!(note.expect(201)["kind"], "note");
    }
    assert_eq!(desk.kinds(dispute_id).await, ["raised", "note"]);
}

#[tokio::test]
async fn a_database_connection_lost_around_commit_leaves_one_dispute() {
    let desk = Desk::api_only().await;
    let (api, link) = api_behind_proxy(&desk, &["--pool-size", "1"]).await;
    let faults = [
        (AtCommit::CutBefore, Some(false)),
        (AtCommit::CutDuring, None),
        (AtCommit::CutAfter, Some(true)),
    ];
    for (written, (fault, committed)) in (1..).zip(faults) {
        let txn_id = format!("{fault:?}");
        desk.feed(&txn_id, json!({})).await;
        link.at_next_commits(1, fault);
        let lost = raise(&api, &txn_id, &txn_id).await;
        assert_eq!(lost.header("retry-after"), Some("1"));
        lost.refused(503, "unavailable");

        let retry = raise(&api, &txn_id, &txn_id).await;
        assert_eq!(
            (retry.status, retry.replayed()),
            (201, committed.unwrap_or(retry.replayed())),
            "{fault:?}"
        );
        assert_written(&desk, written).await;
        desk.db.await_count(IDLE_IN_TRANSACTION, 0).await;
    }
}

#[tokio::test]
async fn a_client_that_hangs_up_around_commit_leaves_one_dispute() {
    let desk = Desk::api_only().await;
    let (api, link) = api_behind_proxy(&desk, &["--pool-size", "1"]).await;
    for (written, hold) in (1..).zip([None, Some(AtCommit::HoldBefore), Some(AtCommit::HoldAfter)])
    {
        let txn_id = format!("T{written}");
        desk.feed(&txn_id, json!({})).await;
        let lock = if hold.is_none() {
            Some(desk.db.holding(LOCK_T1).await)
        } else {
            None
        };
        hold.into_iter()
            .for_each(|fault| link.at_next_commits(1, fault));

        let request = api.keyed("/v1/disputes", &txn_id, &complaint(&txn_id));
        let request = background(try_send(request));
        if hold.is_some() {
            link.await_held().await
        } else {
            desk.db.await_lock_waiters(1).await
        }
        request.abort();
        assert!(request.await.unwrap_err().is_cancelled());
        link.release();
        drop(lock);

        raise(&api, &txn_id, &txn_id).await.expect(201);
        assert_written(&desk, written).await;
        desk.db.await_count(IDLE_IN_TRANSACTION, 0).await;
    }
}

#[tokio::test]
async fn a_killed_core_api_leaves_no_key_in_progress() {
    let desk = desk().await;
    let patient = [
        ("NIVARAN_LOCK_TIMEOUT", "10m"),
        ("NIVARAN_DATABASE_TIMEOUT", "10m"),
    ];
    let mut doomed = desk.spawn("core-api", &patient).await;
    let lock = desk.db.blocking_new_events().await;
    let request = doomed.http.keyed("/v1/disputes", "k1", &complaint("T1"));
    let request = background(try_send(request));
    desk.db.await_lock_waiters(1).await;
    doomed.end(Signal::SIGKILL).await;
    request.await.unwrap().unwrap_err();

    // Its session ends although the lock that it waits for is still held.
    desk.db.await_lock_waiters(0).await;
    lock.rollback().await.unwrap();
    let retry = raise(&desk.api, "k1", "T1").await;
    assert_eq!((retry.status, retry.replayed()), (201, false));
    assert_written(&desk, 1).await;
}

#[tokio::test]
async fn an_event_that_cannot_be_written_takes_its_dispute_and_key_with_it() {
    let desk = desk().await;
    desk.db
        .run("ALTER TABLE ops.outbox ADD CONSTRAINT broken CHECK (false)")
        .await;
    let problem = raise(&desk.api, "k1", "T1")
        .await
        .refused(500, "internal_error");
    assert!(!problem.to_string().contains("broken"));
    assert_written(&desk, 0).await;
    desk.db
        .run("ALTER TABLE ops.outbox DROP CONSTRAINT broken")
        .await;
    raise(&desk.api, "k1", "T1").await.expect(201);
}

#[tokio::test]
async fn twenty_requests_at_once_finish_on_a_pool_of_two() {
    let desk = Desk::api_only().await;
    let api = desk
        .start_api(&["--pool-size", "2"])
        .await
        .with_key(&desk.caller(Role::Agent).await.key);
    let ids: Vec<_> = (0..10).map(|number| format!("T{number}")).collect();
    join_all(ids.iter().map(|id| desk.feed(id, json!({})))).await;
    let replies = join_all(ids.iter().chain(&ids).map(|id| raise(&api, id, id))).await;
    assert_eq!(
        replies.iter().map(|reply| reply.status).collect::<Vec<_>>(),
        [201; 20]
    );
    assert_written(&desk, 10).await;
}

#[tokio::test]
async fn a_key_is_kept_for_48_hours() {
    let desk = desk().await;
    raise(&desk.api, "k1", "T1").await.expect(201);
    for (hours, pruned) in [(47, 0), (49, 1)] {
        let age = format!(
            "UPDATE ops.idempotency_keys SET created_at = now() - interval '{hours} hours'"
        );
        desk.db.run(&age).await;
        assert_eq!(prune_idempotency_keys(&desk.db.pool).await.unwrap(), pruned);
    }
}
