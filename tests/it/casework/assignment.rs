use nivaran_domain::Role;
use nivaran_tests::casework::{act, person, txn_ids, withdraw};
use nivaran_tests::desk::{Desk, on};
use nivaran_tests::http::{Http, Reply, send};
use serde_json::json;

pub async fn assign(who: &Http, dispute_id: &str, assignee: Option<&str>) -> Reply {
    let body = json!({ "assignee": assignee });
    act(who, dispute_id, "assignment", body).await
}

#[tokio::test]
async fn the_next_case_is_the_free_unfinished_one_that_is_due_soonest() {
    let desk = Desk::api_only().await;
    let agent = person(&desk, "agent-1", Role::Agent).await;
    let mut ids = Vec::new();
    for (txn_id, day) in [
        ("LATER", "11-20"),
        ("SOONER", "11-15"),
        ("WITHDRAWN", "11-10"),
        ("TAKEN", "11-11"),
    ] {
        let begun = json!({ "initiated_at": on(day) });
        ids.push(desk.dispute_payment(txn_id, begun).await);
    }
    withdraw(&agent, &ids[2]).await.expect(200);
    assign(&desk.api, &ids[3], Some("bootstrap-admin"))
        .await
        .expect(200);

    let next = async |key| send(agent.keyed("/v1/disputes/next", key, &json!({}))).await;
    let first = next("1").await.expect(200);
    assert_eq!(
        json!([first["txn_id"], first["assignee"]]),
        json!(["SOONER", "agent-1"])
    );
    assert_eq!(next("1").await.expect(200), first);
    assert_eq!(next("2").await.expect(200)["txn_id"], "LATER");
    for _ in 0..2 {
        let none = next("3").await;
        assert_eq!((none.status, none.text.as_str()), (204, ""));
    }

    let list = async |query| txn_ids(&agent, &format!("/v1/disputes?{query}")).await;
    assert_eq!(list("assignee=agent-1").await, ["SOONER", "LATER"]);
    assert_eq!(list("assignee=none").await, ["WITHDRAWN"]);
    assign(&agent, &ids[0], None).await.expect(200);
    assert_eq!(list("assignee=none&settled=false").await, ["LATER"]);
    assert_eq!(list("assignee=agent-1&status=open").await, ["SOONER"]);
}

#[tokio::test]
async fn an_agent_takes_and_hands_back_and_only_a_supervisor_moves_a_case() {
    let desk = Desk::api_only().await;
    let one = person(&desk, "agent-1", Role::Agent).await;
    let two = person(&desk, "agent-2", Role::Agent).await;
    let supervisor = person(&desk, "lead", Role::Supervisor).await;
    person(&desk, "switch", Role::Feed).await;
    let id = desk.dispute_payment("T1", json!({})).await;

    assign(&one, &id, Some("agent-2"))
        .await
        .refused(403, "forbidden");
    for _ in 0..2 {
        assign(&one, &id, Some("agent-1")).await.expect(200);
    }
    for to in [Some("agent-2"), None] {
        assign(&two, &id, to).await.refused(409, "already_assigned");
    }
    for nobody in ["agent-3", "switch", "none", ""] {
        assign(&supervisor, &id, Some(nobody))
            .await
            .invalid("assignee");
    }
    act(&one, &id, "assignment", json!({}))
        .await
        .invalid("assignee");
    assign(&supervisor, &id, Some("agent-2")).await.expect(200);
    let handed_back = assign(&two, &id, None).await.expect(200);
    assert!(handed_back["assignee"].is_null());

    let timeline = desk.timeline(&id).await;
    assert_eq!(
        Vec::from_iter(
            timeline[1..]
                .iter()
                .map(|it| json!([it["actor"], it["detail"]]))
        ),
        [
            json!(["agent-1", { "to": "agent-1" }]),
            json!(["lead", { "from": "agent-1", "to": "agent-2" }]),
            json!(["agent-2", { "from": "agent-2" }]),
        ]
    );
}
