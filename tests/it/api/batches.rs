//! Disputes that are raised at the same time share a transaction, and nobody can tell.

use futures_util::future::join_all;
use nivaran_tests::desk::{Desk, complaint, merged};
use nivaran_tests::http::{Http, Reply, send, text};
use nivaran_tests::postgres_proxy::AtCommit;
use nivaran_tests::{background, total};
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::api_behind_proxy;
use crate::identity::token_for;

const CROWD: i64 = 30;

/// A desk with the payments `T0` to `T29`, and those named.
async fn desk_with(others: &[&str]) -> Desk {
    let desk = Desk::api_only().await;
    let crowd = (0..CROWD).map(|number| format!("T{number}"));
    for txn_id in crowd.chain(others.iter().map(|&id| id.to_owned())) {
        desk.feed(&txn_id, json!({})).await;
    }
    desk
}

/// Under the payment's id as its key.
async fn raise(api: &Http, txn_id: &str) -> Reply {
    send(api.keyed("/v1/disputes", txn_id, &complaint(txn_id))).await
}

async fn raise_crowd(api: &Http) -> Vec<Reply> {
    let raise = async |number| raise(api, &format!("T{number}")).await;
    join_all((0..CROWD).map(raise)).await
}

fn assert_all_created(replies: &[Reply]) {
    for (number, reply) in replies.iter().enumerate() {
        assert_eq!(reply.status, 201, "{}", reply.text);
        assert_eq!(reply.json["txn_id"], format!("T{number}"));
    }
}

async fn assert_written(desk: &Desk, count: i64) {
    for from in [
        "ops.disputes",
        "ops.timeline WHERE kind = 'raised'",
        "ops.outbox",
        "ops.idempotency_keys WHERE path = '/v1/disputes'",
    ] {
        assert_eq!(desk.db.count(from).await, count, "{from}");
    }
}

fn locking(txn_id: &str) -> String {
    format!("SELECT FROM ops.transactions WHERE txn_id = '{txn_id}' FOR UPDATE")
}

async fn commits(desk: &Desk) -> i64 {
    let from = "(SELECT DISTINCT xmin::text FROM ops.disputes WHERE txn_id LIKE 'T%') commits";
    desk.db.count(from).await
}

#[tokio::test]
async fn each_request_of_a_batch_has_its_own_answer_key_and_trace() {
    let desk = desk_with(&[]).await;
    let replies = raise_crowd(&desk.api).await;
    assert_all_created(&replies);
    assert_written(&desk, CROWD).await;
    assert!(commits(&desk).await < CROWD, "no transaction was shared");
    assert_eq!(desk.db.count("ops.unattended").await, 0);

    let traces = "(SELECT DISTINCT d.trace_id FROM ops.disputes d
                   JOIN ops.timeline t USING (dispute_id, trace_id)
                   JOIN ops.outbox o ON o.aggregate_id = dispute_id AND o.trace_id = d.trace_id) t";
    assert_eq!(desk.db.count(traces).await, CROWD);
    for (first, again) in replies.iter().zip(raise_crowd(&desk.api).await) {
        let location = format!("/v1/disputes/{}", text(&first.json, "dispute_id"));
        assert_eq!(first.header("location"), Some(location.as_str()));
        assert!(again.replayed());
        assert_eq!(again.text, first.text);
        assert_eq!(again.header("location"), first.header("location"));
    }
    assert_written(&desk, CROWD).await;
}

#[tokio::test]
async fn a_refused_request_gets_its_own_refusal_and_spares_the_others() {
    let desk = desk_with(&["twice", "used", "reused", "theirs", "dated", "stale"]).await;
    raise(&desk.api, "used").await.expect(201);
    let stranger = token_for(&desk, "cust_2").await;
    let owner = token_for(&desk, "cust_1").await;
    let dated = json!({ "complained_at": "2026-11-13T00:00:00Z" });
    let post = |who: &Http, key, body| who.keyed("/v1/disputes", key, &body);
    let others = [
        post(&desk.api, "a", complaint("unknown")),
        post(&desk.api, "used", complaint("reused")),
        post(&stranger, "b", complaint("theirs")),
        post(&owner, "c", merged(complaint("dated"), dated)),
        post(&desk.api, "d", complaint("stale")).header("if-match", "0"),
        post(&desk.api, "e", json!({ "txn_id": "stale" })),
        post(&desk.api, "f", complaint("twice")),
        post(&desk.api, "g", complaint("twice")),
    ];

    let (others, crowd) = tokio::join!(join_all(others.map(send)), raise_crowd(&desk.api));
    assert_all_created(&crowd);
    let mut codes: Vec<_> = others.iter().map(|it| it.json["code"].as_str()).collect();
    codes[6..].sort();
    assert_eq!(
        codes,
        [
            Some("transaction_unknown"),
            Some("idempotency_key_reused"),
            Some("not_found"),
            Some("forbidden"),
            Some("case_changed"),
            Some("invalid_field"),
            None,
            Some("dispute_already_open"),
        ]
    );
    assert_written(&desk, CROWD + 2).await;
}

#[tokio::test]
async fn one_key_that_is_sent_twice_at_once_with_two_bodies_raises_one_dispute() {
    let desk = desk_with(&["one", "other"]).await;
    let rival = |txn_id| send(desk.api.keyed("/v1/disputes", "same", &complaint(txn_id)));
    let (one, other, crowd) = tokio::join!(rival("one"), rival("other"), raise_crowd(&desk.api));
    assert_all_created(&crowd);
    let mut statuses = [one.status, other.status];
    statuses.sort();
    assert_eq!(statuses, [201, 422]);
    assert_written(&desk, CROWD + 1).await;
}

#[tokio::test]
async fn a_request_that_the_database_fails_takes_no_other_with_it() {
    let desk = desk_with(&["poison"]).await;
    desk.db
        .run("ALTER TABLE ops.disputes ADD CHECK (txn_id <> 'poison')")
        .await;
    let (poison, crowd) = tokio::join!(raise(&desk.api, "poison"), raise_crowd(&desk.api));
    poison.refused(500, "internal_error");
    assert_all_created(&crowd);
    assert!(!crowd.iter().any(Reply::replayed));
    assert!(total(&desk.api.metrics().await, "nivaran_batch_rollbacks_total") >= 1.0);
    assert_written(&desk, CROWD).await;
}

#[tokio::test]
async fn a_locked_payment_holds_up_only_its_own_request() {
    let desk = desk_with(&["locked"]).await;
    let api = desk.start_api(&["--lock-timeout", "25s"]).await;
    let lock = desk.db.holding(&locking("locked")).await;
    let others = async {
        assert_all_created(&raise_crowd(&api).await);
        assert_written(&desk, CROWD).await;
        lock.rollback().await.unwrap();
    };
    let (locked, ()) = tokio::join!(raise(&api, "locked"), others);
    locked.expect(201);
}

#[tokio::test]
async fn a_batch_passes_over_a_locked_payment_without_waiting_for_it() {
    let desk = desk_with(&[]).await;
    let api = desk.start_api(&["--lock-timeout", "100ms"]).await;
    let _lock = desk.db.holding(&locking("T0")).await;
    raise(&api, "T0").await.refused(503, "unavailable");
    let rollbacks = total(&api.metrics().await, "nivaran_batch_rollbacks_total");
    assert_eq!(rollbacks, 0.0);
}

#[tokio::test]
async fn a_commit_that_hangs_holds_up_only_its_own_batch() {
    let desk = desk_with(&["held"]).await;
    let (api, link) = api_behind_proxy(&desk, &[]).await;
    link.at_next_commits(1, AtCommit::HoldBefore);
    let held = background({
        let api = api.clone();
        async move { raise(&api, "held").await }
    });
    link.await_held().await;

    assert_all_created(&raise_crowd(&api).await);
    assert!(!held.is_finished());
    link.release();
    held.await.unwrap().expect(201);
}

#[tokio::test]
async fn a_refusal_does_not_wait_for_the_commit_of_its_batch() {
    let desk = desk_with(&[]).await;
    let (api, link) = api_behind_proxy(&desk, &["--pool-size", "60"]).await;
    link.at_next_commits(usize::MAX, AtCommit::HoldBefore);

    let beside_a_good_one = async |number| {
        let held = begin_to_raise(&api, &format!("T{number}")).await;
        (raise(&api, &format!("unknown{number}")).await, held)
    };
    for (reply, _held) in join_all((0..CROWD).map(beside_a_good_one)).await {
        reply.refused(422, "transaction_unknown");
    }
}

#[tokio::test]
async fn a_batch_whose_commit_goes_unanswered_is_replayed_and_not_raised_again() {
    let desk = desk_with(&[]).await;
    let (api, link) = api_behind_proxy(&desk, &[]).await;
    link.at_next_commits(2, AtCommit::CutAfter);
    let statuses: Vec<_> = raise_crowd(&api).await.iter().map(|it| it.status).collect();
    assert!(statuses.contains(&503) && statuses.iter().all(|it| [201, 503].contains(it)));

    let retries = raise_crowd(&api).await;
    assert_all_created(&retries);
    assert!(retries.iter().all(Reply::replayed));
    assert_written(&desk, CROWD).await;
}

/// Counts the disputes that are written, in a way that shows before they commit, and keeps their
/// transactions waiting for as long as `gate` has a row.
const CLOSE_GATE: &str = "
    CREATE SEQUENCE written;
    CREATE TABLE gate AS SELECT;
    CREATE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        PERFORM nextval('public.written') FROM new_disputes;
        WHILE EXISTS (SELECT FROM public.gate) LOOP PERFORM pg_sleep(0.05); END LOOP;
        RETURN NULL;
    END $$;
    CREATE TRIGGER gate AFTER INSERT ON ops.disputes REFERENCING NEW TABLE AS new_disputes
        FOR EACH STATEMENT EXECUTE FUNCTION wait_at_gate()";

/// Sends what [`raise`] sends, and returns its connection without waiting for the answer.
async fn begin_to_raise(api: &Http, txn_id: &str) -> TcpStream {
    let address = api.url.trim_start_matches("http://");
    let body = complaint(txn_id).to_string();
    let request = format!(
        "POST /v1/disputes HTTP/1.1\r\nhost: {address}\r\nauthorization: Bearer {}\r\n\
         idempotency-key: {txn_id}\r\ncontent-type: application/json\r\n\
         content-length: {}\r\n\r\n{body}",
        api.key,
        body.len(),
    );
    let mut connection = TcpStream::connect(address).await.unwrap();
    connection.write_all(request.as_bytes()).await.unwrap();
    connection
}

/// Returns once the server has noticed.
async fn hang_up(mut connection: TcpStream) {
    connection.shutdown().await.unwrap();
    let mut answer = String::new();
    connection.read_to_string(&mut answer).await.unwrap();
    assert_eq!(answer, "");
}

/// Such a client has sent its request again. If that was refused, nobody knows of this dispute.
#[tokio::test]
async fn a_request_whose_client_has_hung_up_is_not_committed_with_the_others() {
    let left: Vec<_> = (0..CROWD).map(|number| format!("left{number}")).collect();
    let desk = desk_with(&Vec::from_iter(left.iter().map(String::as_str))).await;
    let api = desk.start_api(&["--pool-size", "60"]).await;
    desk.db.run(CLOSE_GATE).await;

    let leave = async {
        let connections = join_all(left.iter().map(|txn_id| begin_to_raise(&api, txn_id))).await;
        let all_written = format!("written WHERE last_value = {}", 2 * CROWD);
        desk.db.await_count(&all_written, 1).await;
        join_all(connections.into_iter().map(hang_up)).await;
        desk.db.run("DELETE FROM gate").await;
    };
    let (stayed, ()) = tokio::join!(raise_crowd(&api), leave);
    assert_all_created(&stayed);
    assert!(!stayed.iter().any(Reply::replayed));
    assert!(total(&api.metrics().await, "nivaran_batch_rollbacks_total") >= 1.0);
    assert_written(&desk, CROWD).await;
}
