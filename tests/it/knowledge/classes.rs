//! Who may read a document, from one version to the next.

use nivaran_tests::desk::Desk;
use nivaran_tests::http::text;
use serde_json::json;

use super::{Library, ask, document, policy, upload};

async fn changes(desk: &Desk) -> Vec<String> {
    let sql =
        "SELECT concat_ws(' ', detail ->> 'from', detail ->> 'to', detail ->> 'ignored_marking')
               FROM ops.audit_log WHERE action = 'document.reclassify' ORDER BY entry_id";
    desk.db.texts(sql).await
}

async fn class_of_a(desk: &Desk) -> String {
    text(&document(desk, "A").await, "classification").to_string()
}

#[tokio::test]
async fn a_version_inherits_the_class_until_one_states_another_which_is_audited() {
    let desk = Desk::api_only().await;
    let worker = desk.start_ingest(&["--ingest-queue", "postgres"]).await;
    let class_after = async |query: &str, version: &str, body: &str| {
        let file = policy("A", version, body);
        let checked = upload(&worker, &format!("{query}&dry_run=true"), &file).await;
        let stored = upload(&worker, query, &file).await.expect(200);
        let class = class_of_a(&desk).await;
        assert_eq!(checked.expect(200)["classification"], class);
        assert_eq!(stored["classification"], class);
        class
    };
    let lower = "classification=internal";
    assert_eq!(
        class_after("classification=restricted", "1", "Text.").await,
        "restricted"
    );
    assert_eq!(class_after("", "2", "Text.").await, "restricted");
    desk.api.delete("/v1/documents/A").await.expect(204);
    assert_eq!(class_after("", "3", "Text.").await, "restricted");
    assert_eq!(
        class_after(lower, "4", "RESTRICTED\nText.").await,
        "restricted"
    );
    assert_eq!(changes(&desk).await, ["internal restricted"]);

    assert_eq!(class_after(lower, "5", "Text.").await, "internal");
    assert_eq!(class_after("", "6", "Text.").await, "internal");
    assert_eq!(
        class_after("ignore_markings=true", "7", "CONFIDENTIAL").await,
        "internal"
    );
    assert_eq!(
        changes(&desk).await[1..],
        ["restricted internal", "internal internal confidential"]
    );
}

#[tokio::test]
async fn a_version_from_the_bucket_inherits_the_class_even_if_it_is_notified_first() {
    let it = Library::open(&[]).await;
    let db = &it.desk.db;
    let restricted = policy("A", "1\nclassification: restricted", "Old.");
    it.put("v1.md", restricted).await;
    it.upload("v2.md", "01", policy("A", "2", "New.")).await;
    // S3's dates have whole seconds.
    db.run("UPDATE ops.documents SET uploaded_at = uploaded_at + '1 s'")
        .await;
    it.notify("v1.md", "01").await;
    assert_eq!(it.versions().await, ["A 2"]);
    assert_eq!(class_of_a(&it.desk).await, "restricted");

    let earlier = "UPDATE ops.documents SET uploaded_at = now() - interval '1 s'";
    db.run(earlier).await;
    let open = policy("A", "3", "Open.");
    upload(&it.worker, "classification=public", open)
        .await
        .expect(200);
    db.run("UPDATE ops.documents SET uploaded_at = now() + '1 h'")
        .await;
    it.notify("v1.md", "01").await;
    assert_eq!(class_of_a(&it.desk).await, "public");
    assert_eq!(
        changes(&it.desk).await,
        ["internal restricted", "restricted public"]
    );
}

#[tokio::test]
async fn the_upgrade_restricts_stored_documents_whose_marking_was_overlooked_and_finds_their_amounts()
 {
    let db = nivaran_tests::formats::empty_format_1().await;
    db.run(
        r#"INSERT INTO ops.documents
           SELECT code, code, 'T', '1', NULL, NULL, 'internal', metadata::jsonb, text, 1, '', 'x', now()
           FROM (VALUES ('A', '{"note": "restricted accounts"}', E'# Restricted accounts\nAt most ₹10,000.'),
                        ('B', '{"access": "Restricted - analysts only"}', 'Text.'),
                        ('C', '{}', E'# Limits\n\n**RESTRICTED** - for AML analysts only'),
                        ('D', '{}', '| Classification | Confidential |')) AS stored (code, metadata, text);
           INSERT INTO ops.chunks
           SELECT doc_code, 0, 'T', text, to_tsvector('english', text) FROM ops.documents"#,
    )
    .await;
    nivaran::migrate(&db.pool).await.unwrap();
    let mut desk = Desk::on(db, nivaran_tests::aws::new_queue(30, 5).await);
    desk.api = desk.start_api(&[]).await;
    let classes = "SELECT classification FROM ops.documents ORDER BY doc_code";
    let expected = ["internal", "restricted", "restricted", "confidential"];
    assert_eq!(desk.db.texts(classes).await, expected);
    assert_eq!(changes(&desk).await.len(), 3);
    assert_eq!(ask(&desk.api, "10000").await[0]["doc_code"], "A");
    assert_eq!(
        document(&desk, "A").await["blocks"][1],
        json!({ "type": "paragraph", "text": "At most ₹10,000." })
    );

    let worker = desk.start_ingest(&["--ingest-queue", "postgres"]).await;
    upload(&worker, "", policy("B", "2", "New."))
        .await
        .expect(200);
    assert_eq!(desk.db.texts(classes).await, expected);
}
