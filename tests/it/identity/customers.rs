use nivaran_domain::Role;
use nivaran_tests::casework::{
    act, desk_with, path_of, person, register, states, txn_ids, uphold, upload, withdraw,
};
use nivaran_tests::desk::{Desk, complaint, merged};
use nivaran_tests::http::{Reply, column, send, text};
use serde_json::{Value, json};

use super::{assert_is_own, identity_of, session_of, token_for};
use crate::knowledge::policy;

/// In every name and text of staff in these tests, and in nothing of a customer's.
const STAFF: &str = "STAFF";

fn without_trace(reply: Reply) -> (u16, Value) {
    (
        reply.status,
        merged(reply.json, json!({ "trace_id": null })),
    )
}

#[tokio::test]
async fn another_customers_record_looks_just_like_none() {
    let desk = Desk::api_only().await;
    let customer = token_for(&desk, "cust_1").await;
    desk.dispute_payment("OWN", json!({})).await;
    let other = json!({ "customer_id": "cust_2", "rrn": "42", "account_ref": "acct_2" });
    let dispute = desk.dispute_payment("OTHER", other).await;
    uphold(&desk.api, &dispute, None).await.expect(200);
    let credit = desk.credit_id("OTHER").await;
    let file = upload(&desk.api, &dispute, "a.txt", "a").await.expect(201);
    let file = text(&file, "evidence_id");
    let theirs = json!({ "customer_id": "cust_2" });
    let registered = register(&desk.api, json!([{ "rrn": "7" }]), theirs);
    let registered = registered.await.expect(201);
    let registered = text(&registered, "complaint_id");

    let note = json!({ "note": "Mine." });
    for (path, id, body) in [
        ("transactions/{}".to_owned(), "OTHER", None),
        ("credits/{}".into(), &credit, None),
        ("complaints/{}".into(), registered, None),
        ("complaints/{}/close".into(), registered, Some(note.clone())),
        ("disputes/{}".into(), &dispute, None),
        ("disputes/{}/timeline".into(), &dispute, None),
        ("disputes/{}/evidence".into(), &dispute, None),
        (format!("disputes/{{}}/evidence/{file}"), &dispute, None),
        (
            "disputes/{}/evidence?name=a".into(),
            &dispute,
            Some(json!({})),
        ),
        ("disputes/{}/notes".into(), &dispute, Some(note.clone())),
        (
            "disputes/{}/transitions".into(),
            &dispute,
            Some(json!({ "status": "withdrawn" })),
        ),
        ("disputes?customer_id={}".into(), "cust_2", None),
        ("transactions?customer_id={}".into(), "cust_2", None),
        ("complaints?customer_id={}".into(), "cust_2", None),
    ] {
        let call = async |id: &str| {
            let path = format!("/v1/{}", path.replace("{}", id));
            without_trace(match &body {
                Some(body) => customer.post(&path, body).await,
                None => customer.get(&path).await,
            })
        };
        let answer = call(id).await;
        assert_eq!(answer.0, 404, "{path}");
        assert_eq!(answer, call("NONE").await, "{path}");
    }
    for txn_id in ["OTHER", "NONE"] {
        customer
            .post("/v1/disputes", &complaint(txn_id))
            .await
            .refused(404, "not_found");
    }
    for list in ["transactions", "disputes"] {
        assert_eq!(txn_ids(&customer, &format!("/v1/{list}")).await, ["OWN"]);
    }
    for list in [
        "credits",
        "credits?txn_id=OTHER",
        "credits?status=instructed",
        "complaints",
        "complaints?waiting=true",
        "disputes?txn_id=OTHER",
        "disputes?status=upheld",
        "transactions?rrn=42",
        "transactions?account_ref=acct_2",
        "transactions?unattended=true",
    ] {
        let items = customer.items(&format!("/v1/{list}")).await;
        assert_eq!(items, [Value::Null; 0], "{list}");
    }

    let payments = json!([{ "txn_id": "OTHER" }, { "rrn": "42" }, { "txn_id": "NONE" }]);
    let own = register(&customer, payments.clone(), json!({}))
        .await
        .expect(201);
    assert_eq!(states(&own), ["waiting"; 3]);
    assert_eq!(own["payments"][0]["cause"], own["payments"][2]["cause"]);
    assert_eq!(own["payments"][1]["candidates"], json!([]));
    register(&customer, payments, json!({ "customer_id": "cust_2" }))
        .await
        .refused(404, "not_found");
}

#[tokio::test]
async fn a_customer_sees_no_name_and_no_text_of_staff() {
    let desk = desk_with(&["--second-approval-paise", "0"]).await;
    let customer = token_for(&desk, "cust_1").await;
    let agent = person(&desk, "STAFF-agent", Role::Agent).await;
    let lead = person(&desk, "STAFF-lead", Role::Supervisor).await;
    let head = person(&desk, "STAFF-head", Role::Supervisor).await;
    let feed = person(&desk, "STAFF-feed", Role::Feed).await;
    desk.feed("T1", json!({ "status": "succeeded", "risk_score": 77 }))
        .await;
    desk.feed("OTHER", json!({ "customer_id": "cust_2" })).await;
    let fraud = json!({ "reason_code": "unauthorised", "description": STAFF });
    let payments = json!([{ "txn_id": "T1" }, { "rrn": "1" }, { "txn_id": "OTHER" }]);
    let registered = register(&agent, payments, fraud).await.expect(201);
    let id = text(&registered["payments"][0], "dispute_id");
    let note = json!({ "note": STAFF });
    agent
        .post(&format!("{}/close", path_of(&registered)), &note)
        .await
        .expect(200);
    act(&agent, id, "notes", note.clone()).await.expect(201);
    let assignment = json!({ "assignee": "STAFF-agent" });
    act(&lead, id, "assignment", assignment).await.expect(200);
    let staff_file = upload(&agent, id, STAFF, STAFF).await.expect(201);
    let findings = json!({ "cause": "bank", "account_type": "savings" });
    lead.put(&format!("/v1/disputes/{id}/assessment"), &findings)
        .await
        .expect(200);
    let upheld = json!({ "status": "upheld", "note": STAFF });
    act(&lead, id, "transitions", upheld).await.expect(202);
    act(&customer, id, "notes", json!({ "note": "My own." }))
        .await
        .expect(201);
    let own_file = upload(&customer, id, "own.txt", "My file.").await;

    let assert_nothing_shows = async || {
        for path in [
            "transactions".to_owned(),
            "transactions/T1".into(),
            "disputes".into(),
            format!("disputes/{id}"),
            format!("disputes/{id}/timeline"),
            format!("disputes/{id}/evidence"),
            "credits".into(),
            "complaints".into(),
            path_of(&registered).replace("/v1/", ""),
        ] {
            let reply = customer.get(&format!("/v1/{path}")).await;
            assert_eq!(reply.status, 200, "{path}");
            for hidden in [STAFF, "risk_score", "another customer", "customer_mismatch"] {
                assert!(!reply.text.contains(hidden), "{path}: {}", reply.text);
            }
        }
    };
    assert_nothing_shows().await;
    for filter in ["pending_approval=true", "assignee=STAFF-agent"] {
        customer
            .get(&format!("/v1/disputes?{filter}"))
            .await
            .refused(403, "forbidden");
    }
    let approval = json!({ "approve": true, "note": STAFF });
    act(&head, id, "approval", approval).await.expect(200);
    let credit = format!("/v1/credits/{}", desk.credit_id("T1").await);
    feed.post(&format!("{credit}/claim"), &json!({}))
        .await
        .expect(200);
    feed.post(&format!("{credit}/fail"), &json!({ "reason": STAFF }))
        .await
        .expect(200);
    assert_nothing_shows().await;
    let credit = customer.get(&credit).await.expect(200);
    assert!(!credit.to_string().contains(STAFF));

    let timeline = customer.items(&format!("/v1/disputes/{id}/timeline")).await;
    assert_eq!(
        column(&timeline, "kind"),
        [
            "raised",
            "note",
            "evidence_added",
            "status_changed",
            "credit_instructed",
            "credit_failed"
        ]
    );
    assert_eq!(timeline[1]["actor"], "customer:cust_1");
    assert_eq!(timeline[1]["detail"]["note"], "My own.");
    let own_file = customer.get(own_file.header("location").unwrap()).await;
    assert_eq!(own_file.text, "My file.");
    let staff_file = text(&staff_file, "evidence_id");
    let staff_file = format!("/v1/disputes/{id}/evidence/{staff_file}");
    customer.get(&staff_file).await.refused(404, "not_found");
}

#[tokio::test]
async fn a_customer_may_raise_and_withdraw_but_not_date_or_work_a_case() {
    let desk = Desk::api_only().await;
    let lead = person(&desk, "lead", Role::Supervisor).await;
    let customer = session_of(&lead, json!({ "customer_id": "cust_1" })).await;
    assert_eq!(
        identity_of(&customer).await,
        json!({ "name": "customer:cust_1", "roles": [], "customer_id": "cust_1" })
    );
    desk.feed("T1", json!({})).await;
    let dated = json!({ "complained_at": "2026-11-13T00:00:00Z" });
    customer
        .post("/v1/disputes", &merged(complaint("T1"), dated.clone()))
        .await
        .refused(403, "forbidden");
    register(&customer, json!([{ "txn_id": "T1" }]), dated)
        .await
        .refused(403, "forbidden");

    let body = merged(complaint("T1"), json!({ "description": "Mine." }));
    let dispute = customer.post("/v1/disputes", &body).await.expect(201);
    let id = text(&dispute, "dispute_id");
    assert_eq!(dispute["description"], "Mine.");
    for status in ["investigating", "upheld", "rejected"] {
        let body = json!({ "status": status, "note": "So be it." });
        act(&customer, id, "transitions", body)
            .await
            .refused(403, "forbidden");
    }
    // Or a supervisor could raise a case in a customer's name, and then decide it.
    assert_is_own(&lead, id).await;
    assert_eq!(
        withdraw(&customer, id).await.expect(200)["status"],
        "withdrawn"
    );

    let analyst = desk.caller(Role::Analyst).await;
    analyst
        .post("/v1/sessions", &json!({ "customer_id": "cust_1" }))
        .await
        .refused(403, "forbidden");
}

#[tokio::test]
async fn an_idempotency_key_is_the_customers_whichever_token_sends_it() {
    let desk = Desk::api_only().await;
    let chatbot = desk.caller(Role::Agent).await;
    for (customer_id, is_replay) in [("cust_1", false), ("cust_2", false), ("cust_1", true)] {
        let token = session_of(&chatbot, json!({ "customer_id": customer_id })).await;
        let body = json!({
            "customer_id": customer_id, "reason_code": "duplicate", "payments": [{ "rrn": "1" }],
        });
        let reply = send(token.keyed("/v1/complaints", "same", &body)).await;
        assert_eq!(reply.replayed(), is_replay);
        assert_eq!(reply.expect(201)["customer_id"], customer_id);
    }
}

#[tokio::test]
async fn a_customer_reads_only_public_documents() {
    let desk = Desk::api_only().await;
    let ingest = desk.start_ingest(&["--ingest-queue", "postgres"]).await;
    for class in ["public", "internal"] {
        let text = policy(class, "1", "Refunds take a day.").replacen(
            "title",
            &format!("classification: {class}\ntitle"),
            1,
        );
        let upload = ingest.request(reqwest::Method::POST, "/v1/documents");
        send(upload.body(text)).await.expect(200);
    }
    let customer = token_for(&desk, "cust_1").await;
    for path in ["/v1/documents", "/v1/search?q=refunds"] {
        assert_eq!(column(&customer.items(path).await, "doc_code"), ["public"]);
    }
    let document = customer.get("/v1/documents/public").await.expect(200);
    assert_eq!(document["source"], "");
    assert_eq!(document["owner"], Value::Null);
    customer
        .get("/v1/documents/internal")
        .await
        .refused(404, "not_found");
}

#[tokio::test]
async fn a_payment_that_staff_found_to_be_anothers_looks_like_one_that_waits() {
    let desk = Desk::api_only().await;
    desk.feed("OTHER", json!({ "customer_id": "cust_2" })).await;
    let payments = json!([{ "txn_id": "OTHER" }, { "txn_id": "NONE" }]);
    let registered = register(&desk.api, payments, json!({})).await.expect(201);
    assert_eq!(states(&registered), ["refused", "waiting"]);

    let customer = token_for(&desk, "cust_1").await;
    let shown = customer.get(&path_of(&registered)).await.expect(200);
    let as_first = json!({ "position": 0, "txn_id": "OTHER" });
    assert_eq!(
        shown["payments"][0],
        merged(shown["payments"][1].clone(), as_first)
    );
}

#[tokio::test]
async fn a_customer_leaves_room_for_the_banks_evidence() {
    let desk = Desk::api_only().await;
    let customer = token_for(&desk, "cust_1").await;
    let dispute = desk.dispute_payment("T1", json!({})).await;
    for _ in 0..20 {
        upload(&customer, &dispute, "a.txt", "a").await.expect(201);
    }
    upload(&customer, &dispute, "a.txt", "a")
        .await
        .refused(409, "evidence_full");
    upload(&desk.api, &dispute, "a.txt", "a").await.expect(201);
}
