use nivaran_tests::casework::{act, desk_with, download, path_of, register, upload, withdraw};
use nivaran_tests::desk::Desk;
use nivaran_tests::http::{Reply, column, send, text};
use serde_json::{Value, json};

use super::approvals::LIMIT;
use crate::desk::guards::assert_refused;

const PASTED: &str = "My PIN is 7391-secret.";

async fn redact_description(desk: &Desk, dispute_id: &str) -> Value {
    let target = json!({ "description": true });
    redact(desk, dispute_id, target).await.expect(201)
}

async fn redact(desk: &Desk, dispute_id: &str, mut target: Value) -> Reply {
    target["reason"] = "A PIN was pasted.".into();
    act(&desk.api, dispute_id, "redactions", target).await
}

/// Every table in which some row holds the PIN, as text or as bytes.
async fn tables_with_the_pin(desk: &Desk) -> Vec<String> {
    let pattern = format!("7391-secret|{}", hex::encode("7391-secret"));
    desk.db.tables_matching(&pattern).await
}

#[tokio::test]
async fn a_text_leaves_every_table_that_holds_it() {
    let desk = desk_with(&LIMIT).await;
    desk.start_pipeline(&[]).await;
    for txn_id in ["T1", "T2"] {
        desk.feed(txn_id, json!({ "status": "succeeded" })).await;
    }
    let body = json!({
        "customer_id": "cust_1", "reason_code": "unauthorised", "description": PASTED,
        "payments": [{ "txn_id": "T1" }, { "txn_id": "T2" }, { "txn_id": "T3" }],
    });
    let register = async || send(desk.api.keyed("/v1/complaints", "k", &body)).await;
    let complaint = register().await.expect(201);
    let [first, second] = [0, 1].map(|it| text(&complaint["payments"][it], "dispute_id"));

    let close = format!("{}/close", path_of(&complaint));
    let flag = json!({ "txn_id": "T1", "reason": PASTED });
    let proposal = json!({ "status": "upheld", "note": PASTED });
    let grant = json!({ "status": "upheld", "amount_paise": 100 });
    desk.api
        .post(&close, &json!({ "note": PASTED }))
        .await
        .expect(200);
    desk.api.post("/v1/flags", &flag).await.expect(201);
    act(&desk.api, first, "notes", json!({ "note": PASTED }))
        .await
        .expect(201);
    desk.transition(first, proposal).await.expect(202);
    desk.transition(second, grant).await.expect(200);
    let credit_id = desk.claim_newest("T2").await;
    desk.act(&credit_id, "fail", json!({ "reason": PASTED }))
        .await
        .expect(200);
    let receipt = upload(&desk.api, second, PASTED, "A receipt.").await;
    desk.wait_until_idle().await;
    assert_eq!(
        tables_with_the_pin(&desk).await,
        [
            "complaints",
            "disputes",
            "evidence",
            "flags",
            "idempotency_keys",
            "postings",
            "review_history",
            "timeline"
        ]
    );

    let entry = redact_description(&desk, first).await;
    assert_eq!(tables_with_the_pin(&desk).await, [""; 0]);
    assert_eq!(
        json!([entry["actor"], entry["detail"]]),
        json!(["bootstrap-admin", { "description": true, "why": "A PIN was pasted." }])
    );
    assert_eq!(desk.kinds(second).await.pop().unwrap(), "redacted");
    let audited = desk.api.items("/v1/audit-log").await;
    assert_eq!(column(&audited, "action")[0], "dispute.redact");

    // All else stays.
    let replayed = register().await;
    assert!(replayed.replayed());
    assert_eq!(replayed.json["description"], "[redacted]");
    assert_eq!(replayed.json["payments"], complaint["payments"]);
    assert_eq!(
        desk.dispute(first).await["pending_approval"]["note"],
        "[redacted]"
    );
    let content = download(&desk.api, receipt.header("location").unwrap()).await;
    assert_eq!(content, b"A receipt.");
}

#[tokio::test]
async fn a_note_a_file_and_a_complaint_without_a_dispute_can_each_be_redacted() {
    let desk = Desk::api_only().await;
    let id = desk.dispute_payment("T1", json!({})).await;
    let note = async |note| act(&desk.api, &id, "notes", json!({ "note": note })).await;
    let pasted = note(PASTED).await.expect(201);
    note("She will call again.").await.expect(201);
    let file = upload(&desk.api, &id, "card.txt", PASTED).await;
    upload(&desk.api, &id, "copy.txt", PASTED).await.expect(201);
    let waiting = register(
        &desk.api,
        json!([{ "rrn": "1" }]),
        json!({ "description": PASTED }),
    );
    let path = format!("{}/redactions", path_of(&waiting.await.expect(201)));

    for target in [
        json!({ "entry_id": pasted["entry_id"] }),
        json!({ "evidence_id": file.json["evidence_id"] }),
    ] {
        redact(&desk, &id, target).await.expect(201);
    }
    let reason = json!({ "reason": "Pasted." });
    desk.api.post(&path, &reason).await.expect(200);
    assert_eq!(tables_with_the_pin(&desk).await, [""; 0]);

    let timeline = desk.timeline(&id).await;
    assert_eq!(
        json!([timeline[1]["detail"], timeline[2]["detail"]]),
        json!([{ "note": "[redacted]" }, { "note": "She will call again." }])
    );
    assert_eq!(timeline[3]["detail"]["sha256"], file.json["sha256"]);
    let gone = desk.api.get(file.header("location").unwrap()).await;
    assert!(text(&gone.refused(404, "not_found"), "detail").contains("redacted"));
}

#[tokio::test]
async fn a_redaction_needs_one_target_of_this_dispute_and_a_reason() {
    let desk = Desk::api_only().await;
    let id = desk.dispute_payment("T1", json!({})).await;
    let other = desk.dispute_payment("T2", json!({})).await;
    let theirs = act(&desk.api, &other, "notes", json!({ "note": PASTED })).await;
    let raised = desk.timeline(&id).await.remove(0);
    for (target, field) in [
        (json!({}), "entry_id"),
        (json!({ "entry_id": 1, "description": true }), "entry_id"),
        (json!({ "entry_id": theirs.json["entry_id"] }), "entry_id"),
        (json!({ "entry_id": raised["entry_id"] }), "entry_id"),
        (json!({ "evidence_id": "evd_none" }), "evidence_id"),
        (json!({ "description": true }), "description"),
    ] {
        redact(&desk, &id, target).await.invalid(field);
    }
    let unexplained = json!({ "entry_id": theirs.json["entry_id"], "reason": " " });
    act(&desk.api, &other, "redactions", unexplained)
        .await
        .invalid("reason");
    assert_eq!(
        desk.db.count("ops.timeline WHERE kind = 'redacted'").await,
        0
    );
}

#[tokio::test]
async fn the_database_lets_nothing_but_a_recorded_redaction_change_a_timeline_or_a_file() {
    let desk = Desk::api_only().await;
    let id = desk.dispute_payment("T1", json!({})).await;
    let note = act(&desk.api, &id, "notes", json!({ "note": PASTED })).await;
    upload(&desk.api, &id, "a", "x").await.expect(201);
    // An entry from an earlier commit is no licence.
    redact(&desk, &id, json!({ "entry_id": note.json["entry_id"] }))
        .await
        .expect(201);

    let recorded = format!(
        "INSERT INTO ops.timeline (dispute_id, kind, at, actor, detail)
         VALUES ('{id}', 'redacted', now(), 'x', '{{}}');"
    );
    for sql in [
        r#"UPDATE ops.timeline SET detail = '{"note": "x"}' WHERE kind = 'note'"#.to_owned(),
        "UPDATE ops.evidence SET name = 'b'".to_owned(),
        format!("{recorded} UPDATE ops.timeline SET actor = 'y' WHERE kind = 'note'"),
        format!("{recorded} UPDATE ops.timeline SET detail = '{{}}' WHERE kind = 'raised'"),
        format!("{recorded} UPDATE ops.evidence SET content = 'y'"),
        format!("{recorded} DELETE FROM ops.timeline"),
        format!("{recorded} DELETE FROM ops.evidence"),
    ] {
        assert_refused(&desk, &sql, "does not allow").await;
    }
}

#[tokio::test]
async fn a_redaction_follows_the_text_from_payment_to_complaint_to_payment_and_no_further() {
    let desk = Desk::running().await;
    for txn_id in ["T1", "T2", "T3", "UNRELATED"] {
        desk.feed(txn_id, json!({ "status": "succeeded" })).await;
    }
    let complain = async |txn_ids: &[&str], description: &str| {
        let payments = Vec::from_iter(txn_ids.iter().map(|txn_id| json!({ "txn_id": txn_id })));
        let described = json!({ "description": description });
        register(&desk.api, json!(payments), described)
            .await
            .expect(201)
    };
    let first = complain(&["T1", "T2"], PASTED).await;
    // She calls again. Only a flag holds the text on T3.
    complain(&["T2"], PASTED).await;
    complain(&["T2", "T3"], "One more.").await;
    let flag = json!({ "txn_id": "T3", "reason": PASTED });
    desk.api.post("/v1/flags", &flag).await.expect(201);
    let unrelated = complain(&["UNRELATED"], "Another matter.").await;
    let withdrawn = withdraw(&desk.api, text(&first["payments"][0], "dispute_id")).await;
    withdrawn.expect(200);
    let direct = desk.raise("T1", json!({ "description": PASTED })).await;
    desk.wait_until_idle().await;

    redact_description(&desk, &direct).await;
    assert_eq!(tables_with_the_pin(&desk).await, [""; 0]);
    let kinds = desk
        .kinds(text(&unrelated["payments"][0], "dispute_id"))
        .await;
    assert!(!kinds.contains(&"redacted".into()));
}

/// The query with which the manual finds what earlier releases stored.
fn search_for_old_cards() -> &'static str {
    let manual = include_str!("../../../docs/desk.md");
    let (_, rest) = manual.split_once("```sql\n").unwrap();
    rest.split_once(";\n```").unwrap().0
}

#[tokio::test]
async fn a_card_number_that_an_earlier_release_stored_is_found_and_redacted_even_as_an_rrn() {
    let desk = Desk::api_only().await;
    desk.feed("T1", json!({ "rrn": "OLD-CARD", "status": "pending" }))
        .await;
    desk.feed("T1", json!({ "status_at": "2026-11-13T09:14:03Z" }))
        .await;
    let references = json!([{ "txn_id": "T1" }, { "rrn": "OLD-CARD1" }, { "txn_id": "OLD-CARD" }]);
    let described = json!({ "description": "It is OLD-CARD." });
    let complaint = register(&desk.api, references, described).await.expect(201);
    let id = text(&complaint["payments"][0], "dispute_id");
    let note = json!({ "note": "She gave OLD-CARD again." });
    act(&desk.api, id, "notes", note).await.expect(201);
    let alone = register(&desk.api, json!([{ "rrn": "OLD-CARD1" }]), json!({}));
    let alone = alone.await.expect(201);
    let old = |column: &str| {
        format!("regexp_replace({column}, 'OLD-CARD1?', '4111-1111-1111-1111', 'g')")
    };
    let (rrn, description) = (old("rrn"), old("description"));
    let [record, payments, detail] =
        ["feed_record", "payments", "detail"].map(|it| old(&format!("{it}::text")));
    let body = old("convert_from(body, 'UTF8')");
    desk.db
        .run(&format!(
            "BEGIN; SET LOCAL session_replication_role = replica;
             UPDATE ops.transactions SET rrn = {rrn}, feed_record = {record}::jsonb;
             UPDATE ops.complaints SET description = {description}, payments = {payments}::jsonb;
             UPDATE ops.disputes SET description = {description};
             UPDATE ops.timeline SET detail = {detail}::jsonb;
             UPDATE ops.idempotency_keys SET body = convert_to({body}, 'UTF8'); COMMIT"
        ))
        .await;
    assert_eq!(
        desk.db.tables_with_the_card().await,
        [
            "complaints",
            "disputes",
            "idempotency_keys",
            "timeline",
            "transactions"
        ]
    );
    assert_eq!(
        desk.db.texts(search_for_old_cards()).await,
        [
            text(&complaint, "complaint_id"),
            text(&alone, "complaint_id"),
            id
        ]
    );

    redact_description(&desk, id).await;
    let path = format!("{}/redactions", path_of(&alone));
    let redacted = desk.api.post(&path, &json!({ "reason": "A card." })).await;
    assert_eq!(
        redacted.expect(200)["payments"][0]["rrn"],
        "XXXX-XXXX-XXXX-1111"
    );
    assert_eq!(desk.db.tables_with_the_card().await, [""; 0]);
    assert_eq!(desk.db.texts(search_for_old_cards()).await, [""; 0]);
    assert_eq!(
        desk.timeline(id).await[1]["detail"]["note"],
        "She gave XXXX-XXXX-XXXX-1111 again."
    );
}
