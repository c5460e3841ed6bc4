//! The worked cases of docs/rules.md in which two things happen at once, or before the worker runs.

use nivaran_queue::{Outgoing, Queue};
use nivaran_tests::aws;
use nivaran_tests::casework::withdraw;
use nivaran_tests::desk::Desk;
use nivaran_tests::http::Reply;
use serde_json::json;

use super::fixtures::{count_entries, status_of};
use super::worked_cases::{INSTRUCTED, disputed, later};

/// The answer with the lower status comes first.
async fn twice_at_once<F: Future<Output = Reply>>(request: impl Fn() -> F) -> [Reply; 2] {
    let mut replies = <[_; 2]>::from(tokio::join!(request(), request()));
    replies.sort_by_key(|reply| reply.status);
    replies
}

#[tokio::test]
async fn an_event_that_comes_many_times_to_two_workers_gives_one_credit() {
    let desk = Desk::api_only().await;
    let dispute_id = desk.dispute_payment("T1", json!({})).await;
    desk.start_relay(&[]).await;
    let body = aws::take(&desk.queue, 1).await.remove(0);
    desk.queue.delete(&[&body]).await.unwrap();
    tokio::join!(desk.start_worker(&[]), desk.start_worker(&[]));
    desk.queue.send(&vec![Outgoing::new(body.body); 40]).await;
    aws::await_empty(&desk.queue).await;
    assert_eq!(desk.credits("T1").await, [INSTRUCTED]);
    assert_eq!(count_entries(&desk, &dispute_id, "tat_started").await, 1);
}

#[tokio::test]
async fn of_two_disputes_at_once_one_wins_and_the_other_is_told_which() {
    let desk = Desk::api_only().await;
    desk.feed("T1", json!({})).await;
    let [won, lost] = twice_at_once(|| desk.try_raise("T1", json!({}))).await;
    assert_eq!(
        won.expect(201)["dispute_id"],
        lost.refused(409, "dispute_already_open")["dispute_id"]
    );
    desk.start_pipeline(&[]).await;
    desk.wait_until_idle().await;
    assert_eq!(desk.credits("T1").await, [INSTRUCTED]);
}

#[tokio::test]
async fn of_two_pollers_one_gets_the_credit() {
    let (desk, _) = disputed(json!({})).await;
    let credit_id = desk.credit_id("T1").await;
    let [won, lost] = twice_at_once(|| desk.act(&credit_id, "claim", json!({}))).await;
    assert_eq!(won.expect(200)["status"], "claimed");
    lost.refused(409, "credit_already_claimed");
}

#[tokio::test]
async fn success_before_the_worker_runs_means_no_credit() {
    let desk = Desk::api_only().await;
    let dispute_id = desk.dispute_payment("T1", json!({})).await;
    desk.feed("T1", later("succeeded")).await;
    desk.start_pipeline(&[]).await;
    desk.wait_until_idle().await;
    assert!(desk.credits("T1").await.is_empty());
    assert_eq!(status_of(&desk, &dispute_id).await, "open");
    let declines = count_entries(&desk, &dispute_id, "auto_reversal_declined").await;
    assert_eq!(declines, 1);
}

#[tokio::test]
async fn a_dispute_withdrawn_before_its_event_is_handled_gets_no_credit_and_no_reminder() {
    let desk = Desk::api_only().await;
    let recent = json!({ "initiated_at": chrono::Utc::now() });
    let withdrawn = desk.dispute_payment("T1", recent.clone()).await;
    let control = desk.dispute_payment("T2", recent).await;
    withdraw(&desk.api, &withdrawn).await.expect(200);
    // Otherwise the withdrawn dispute's payment would get a case of the worker's own.
    desk.start_pipeline(&[
        "--unasked-from=off",
        "--reminder-lead=3d",
        "--auto-reverse-after=0",
    ])
    .await;
    desk.wait_until_idle().await;
    nivaran_tests::until("the other dispute had its reminder", async || {
        desk.kinds(&control).await.contains(&"reminder".into())
    })
    .await;
    assert_eq!(
        desk.kinds(&withdrawn).await,
        ["raised", "status_changed", "tat_started"]
    );
    assert!(desk.credits("T1").await.is_empty());
}
