//! Two people, or a person and a system, at the same moment. Each test holds a lock until both
//! wait, so that they truly meet.

use std::collections::BTreeSet;

use futures_util::future::join_all;
use nivaran_domain::Role;
use nivaran_tests::casework::{
    approve, desk_with, person, read_again, register, reopen, states, uphold,
};
use nivaran_tests::desk::Desk;
use nivaran_tests::http::{Http, Reply, text};
use nivaran_tests::until;
use serde_json::json;

use super::approvals::{LIMIT, supervisors};
use super::assignment::assign;
use crate::desk::imports::import;

/// Both wait for the payments' lock, the first ahead of the second.
async fn in_this_order(
    desk: &Desk,
    first: impl Future<Output = Reply>,
    second: impl Future<Output = Reply>,
) -> (Reply, Reply) {
    let lock = desk.db.locking_payments().await;
    let behind_it = async {
        desk.db.await_lock_waiters(1).await;
        second.await
    };
    let release = desk.db.release_to(2, lock);
    let (first, second, ()) = tokio::join!(first, behind_it, release);
    (first, second)
}

#[tokio::test]
async fn of_two_takers_of_one_case_the_second_is_told_so() {
    let desk = Desk::api_only().await;
    let one = person(&desk, "agent-1", Role::Agent).await;
    let two = person(&desk, "agent-2", Role::Agent).await;
    let id = desk.dispute_payment("T1", json!({})).await;
    let take = |who, name| assign(who, &id, Some(name));

    let (won, lost) = in_this_order(&desk, take(&one, "agent-1"), take(&two, "agent-2")).await;
    assert_eq!(won.expect(200)["assignee"], "agent-1");
    lost.refused(409, "already_assigned");

    assign(&one, &id, None).await.expect(200);
    let nothing = json!({});
    let next = async |who: &Http| who.post("/v1/disputes/next", &nothing).await;
    let (won, lost) = in_this_order(&desk, next(&two), next(&one)).await;
    assert_eq!(won.expect(200)["assignee"], "agent-2");
    lost.expect(204);
}

#[tokio::test(flavor = "multi_thread")]
async fn twenty_five_agents_who_ask_at_once_get_twenty_five_cases() {
    let desk = Desk::api_only().await;
    let mut agents = Vec::new();
    for number in 0..25 {
        agents.push(person(&desk, &format!("agent-{number}"), Role::Agent).await);
        desk.dispute_payment(&format!("T{number}"), json!({})).await;
    }
    let nothing = json!({});
    let asking = agents
        .iter()
        .map(|agent| agent.post("/v1/disputes/next", &nothing));
    let taken = join_all(asking).await.into_iter();
    let taken =
        BTreeSet::from_iter(taken.map(|reply| text(&reply.expect(200), "txn_id").to_owned()));
    assert_eq!(taken.len(), 25);
    assert_eq!(
        desk.db.count("ops.timeline WHERE kind = 'assigned'").await,
        25
    );
}

#[tokio::test]
async fn two_approvers_at_once_instruct_one_credit() {
    let desk = desk_with(&LIMIT).await;
    let [proposer, one, two] = supervisors(&desk).await;
    let id = desk.dispute_payment("T1", json!({})).await;
    uphold(&proposer, &id, None).await.expect(202);

    let (won, lost) = in_this_order(&desk, approve(&one, &id), approve(&two, &id)).await;
    won.expect(200);
    lost.refused(409, "nothing_to_approve");
    assert_eq!(desk.credits("T1").await, ["principal 250000 instructed"]);
}

#[tokio::test]
async fn of_a_reopening_and_a_claim_only_the_first_takes_effect() {
    let desk = Desk::api_only().await;
    let id = desk.dispute_payment("T1", json!({})).await;
    let claim = async |credit_id: String| desk.act(&credit_id, "claim", json!({})).await;

    uphold(&desk.api, &id, None).await.expect(200);
    let credit_id = desk.credit_id("T1").await;
    let (reopened, claimed) = in_this_order(&desk, reopen(&desk.api, &id), claim(credit_id)).await;
    reopened.expect(200);
    claimed.refused(409, "credit_cancelled");

    uphold(&desk.api, &id, None).await.expect(200);
    let credit_id = desk.credit_id("T1").await;
    let (claimed, reopened) = in_this_order(&desk, claim(credit_id), reopen(&desk.api, &id)).await;
    claimed.expect(200);
    reopened.refused(409, "refund_under_way");
    assert_eq!(
        desk.credits("T1").await,
        ["principal 250000 cancelled", "principal 250000 claimed"]
    );
}

/// The complaint has looked for its payments, and waits to commit, while an import and a `PUT` come
/// and go. So neither side sees the other.
#[tokio::test]
async fn a_complaint_that_misses_its_payments_import_by_a_moment_is_raised_once() {
    let desk = Desk::api_only().await;
    desk.start_api(&[]).await;
    desk.db
        .run(
            "CREATE FUNCTION wait() RETURNS trigger LANGUAGE plpgsql
                 AS 'BEGIN PERFORM pg_advisory_xact_lock(15); RETURN NULL; END';
             CREATE CONSTRAINT TRIGGER wait AFTER INSERT ON ops.complaints
                 INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION wait()",
        )
        .await;
    let lock = desk.db.holding("SELECT pg_advisory_xact_lock(15)").await;
    let feed = async {
        desk.db.await_lock_waiters(1).await;
        let file = "txn_id,customer_id,channel,amount,initiated_at,status,rrn\n\
            T1,cust_1,upi_p2p,20,2026-11-12,failed_debited,777\n";
        import(&desk, "", file).await.expect(200);
        desk.feed("T2", json!({})).await;
        lock.rollback().await.unwrap();
    };
    let payments = json!([{ "rrn": "777" }, { "txn_id": "T2" }]);
    let (complaint, ()) = tokio::join!(register(&desk.api, payments, json!({})), feed);
    let complaint = complaint.expect(201);
    assert_eq!(states(&complaint), ["waiting", "waiting"]);

    until("both payments were raised", async || {
        states(&read_again(&desk, &complaint).await) == ["raised", "raised"]
    })
    .await;
    desk.start_pipeline(&[]).await;
    desk.wait_until_idle().await;
    assert_eq!(desk.db.count("ops.disputes").await, 2);
    assert_eq!(desk.credits("T1").await, ["principal 2000 instructed"]);
}
