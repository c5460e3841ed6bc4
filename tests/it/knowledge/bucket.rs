use std::collections::HashMap;

use nivaran_domain::Role;
use nivaran_tests::desk::Desk;
use nivaran_tests::http::{column, text};
use nivaran_tests::process::{Process, binary, command, finish};
use nivaran_tests::{aws, eventually, total, unique, until};
use serde_json::json;

use super::{Library, ask, document, ingest, policy};

#[tokio::test]
async fn an_upload_to_the_provisioned_bucket_reaches_search_and_health() {
    let desk = Desk::running().await;
    let printed =
        finish(command(binary("nivaran")).args(["provision", "--prefix", &(unique("p") + "-")]))
            .await
            .ok();
    let settings: HashMap<_, _> = printed
        .lines()
        .filter_map(|line| line.split_once('='))
        .collect();
    let bucket = settings["NIVARAN_BUCKET"];
    let queue = settings["NIVARAN_INGEST_QUEUE"];
    let worker = desk
        .start_ingest(&["--ingest-queue", queue, "--bucket", bucket])
        .await;

    let s3 = ingest_worker::s3_client(&aws::config(&aws::localstack()));
    let body = "# Deadline\nA failed payment must be reversed by the next day.\n# Compensation\n\
        The bank pays ₹100 for each day of delay.";
    for (key, doc_code) in [("kb/a b+c=100%.md", "POL-1"), ("a//b.md", "POL-2")] {
        s3.put_object()
            .bucket(bucket)
            .key(key)
            .body(policy(doc_code, "1.10", body).into_bytes().into())
            .send()
            .await
            .unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let hindi = policy("RBI/2026-27/1", "1", "भुगतान असफल होने पर पैसे वापस मिलेंगे।");
    std::fs::write(folder.path().join("circular"), hindi).unwrap();
    let sent = ingest(bucket, &folder, "circular").await.ok();
    assert!(sent.starts_with("Sent RBI/2026-27/1 to s3://"), "{sent}");

    let totals = eventually("health counted them", async || {
        Some(desk.api.get("/v1/health").await.json["knowledge_base"].take())
            .filter(|totals| totals["documents"] == 3)
    })
    .await;
    assert!(totals["chunks"] == 5 && totals["last_ingested_at"].is_string());
    let stored = document(&desk, "POL-1").await;
    assert_eq!(
        ["source", "version", "text"].map(|field| text(&stored, field)),
        [&format!("s3://{bucket}/kb/a b+c=100%.md"), "1.10", body]
    );
    document(&desk, "RBI%2F2026-27%2F1").await;

    let question = "How+much+does+the+bank+pay+me+when+my+refund+is+delayed?";
    let found = ask(&desk.api, question).await;
    assert_eq!(
        [text(&found[0], "heading"), text(&found[0], "text")],
        ["Compensation", "The bank pays ₹100 for each day of delay."]
    );
    let found = ask(&desk.api, "क्या मिलेंगे?").await;
    assert_eq!(column(&found, "doc_code"), ["RBI/2026-27/1"]);
    for question in ["the", "%27%20%26%20!(:*%5C", "zebra"] {
        assert!(ask(&desk.api, question).await.is_empty());
    }
    until("S3's test event was counted", async || {
        total(&worker.metrics().await, "nivaran_consumer_ignored_total") >= 1.0
    })
    .await;
    assert_eq!(desk.db.count("ops.failed_attempts").await, 0);
}

#[tokio::test]
async fn a_key_is_decoded_as_aws_encodes_it_and_only_once() {
    let it = Library::open(&[]).await;
    it.put("kb/a b+c=100%.md", policy("A", "1", "text")).await;
    it.put("%41.md", policy("B", "1", "text")).await;
    it.deliver([json!({
        "Records": [it.record("kb/a+b%2Bc%3D100%25.md", "01"), it.record("%2541.md", "01")],
    })])
    .await;
    assert_eq!(it.versions().await, ["A 1", "B 1"]);
}

#[tokio::test]
async fn what_names_no_document_is_deleted_and_counted() {
    let it = Library::open(&[]).await;
    let mut removal = it.record("a.md", "01");
    removal["eventName"] = "ObjectRemoved:Delete".into();
    it.deliver([
        json!({ "Records": [it.record("kb/", "01")] }),
        json!({ "Records": [it.record("deleted.md", "01")] }),
        json!({ "Records": [removal] }),
        json!({ "Service": "Amazon S3", "Event": "s3:TestEvent" }),
    ])
    .await;
    let metrics = it.worker.metrics().await;
    assert_eq!(total(&metrics, "nivaran_consumer_ignored_total"), 4.0);
    assert_eq!(aws::dead_letters(&it.queue).await, 0);
    assert_eq!(it.desk.db.count("ops.failed_attempts").await, 0);
}

#[tokio::test]
async fn a_403_is_never_taken_for_gone() {
    let it = Library::open(&["--mode", "trigger"]).await;
    let denied = axum::Router::new().fallback(async || {
        (
            axum::http::StatusCode::FORBIDDEN,
            "<Error><Code>AccessDenied</Code><Message>No kms:Decrypt on key/1.</Message></Error>",
        )
    });
    let (s3, _task) = nivaran_tests::serve(denied).await;
    let settings = [
        ("DATABASE_URL", it.desk.db.url.as_str()),
        ("NIVARAN_INGEST_QUEUE", it.queue.url()),
        ("NIVARAN_POLL_WAIT", "1s"),
        ("AWS_ENDPOINT_URL_S3", &s3),
    ];
    let _worker = Process::service("ingest-worker", &settings).await;
    it.upload("a.md", "01", policy("A", "1", "text")).await;
    assert_eq!(
        it.causes().await,
        [
            "transient: S3 denies access; the worker needs s3:GetObject and s3:ListBucket, and \
          kms:Decrypt for a key of your own. S3 says: No kms:Decrypt on key/1."
        ]
    );
}

#[tokio::test]
async fn the_later_upload_wins_whole_and_repeats_change_nothing() {
    let it = Library::open(&[]).await;
    let db = &it.desk.db;
    let first = policy("A", "1", "# One\nold\n# Two\nobsolete");
    it.upload("a.md", "0A", first).await;
    it.upload("a.md", "100", policy("A", "2", "new")).await;
    // The same notification, the same content under a later one, and then what only an older one
    // stands for.
    it.notify("a.md", "100").await;
    it.upload("a.md", "0101", policy("A", "2", "new")).await;
    it.upload("a.md", "FF", policy("A", "1", "old")).await;
    assert_eq!(it.versions().await, ["A 2"]);
    assert_eq!(db.texts("SELECT text FROM ops.chunks").await, ["new"]);
    let payloads = "SELECT payload::text FROM ops.outbox ORDER BY position";
    assert_eq!(
        db.texts(payloads).await[1..],
        [r#"{"chunks": 1, "version": "2", "doc_code": "A"}"#]
    );

    // Another key with the same code replaces it, unless that is the earlier upload.
    it.upload("b.md", "01", policy("A", "3", "newer")).await;
    db.run("UPDATE ops.documents SET uploaded_at = now() + interval '1 hour'")
        .await;
    it.upload("c.md", "01", policy("A", "0", "ancient")).await;
    assert_eq!(it.versions().await, ["A 3"]);
}

#[tokio::test]
async fn a_bad_file_is_dead_lettered_after_three_receives_with_its_name_and_cause() {
    let it = Library::open(&[]).await;
    let files = [
        ("1.md", "no header".into()),
        ("2.pdf", "%PDF-1.7".into()),
        ("3.md", policy("C", "1", &"x".repeat(20 << 20))),
        ("4.md", policy("D", "1", "a\0b")),
    ];
    for (key, text) in &files {
        it.put(key, text.clone()).await;
    }
    it.put("good.md", policy("GOOD", "1", "text")).await;
    let messages = files
        .iter()
        .map(|(key, _)| json!({ "Records": [it.record(key, "01"), it.record("good.md", "01")] }));
    it.deliver(messages.chain([json!({ "Records": [it.record("z%00.md", "01")] })]))
        .await;

    it.expect_refused(&[
        "no header block",
        "no header block",
        "larger than 20 MiB",
        "NUL bytes",
        "name holds NUL",
    ])
    .await;
    assert_eq!(aws::dead_letters(&it.queue).await, 5);
    assert_eq!(it.desk.db.count("ops.failed_attempts").await, 15);
    let listed = it.worker.get("/v1/dlq").await.text;
    assert!(listed.contains(&format!("s3://{}/2.pdf", it.bucket)));
    assert_eq!(it.versions().await, ["GOOD 1"]);
    assert_eq!(it.desk.db.count("ops.outbox").await, 1);

    it.put("1.md", policy("MENDED", "1", "text")).await;
    it.worker
        .post("/v1/dlq/redrive", &json!({}))
        .await
        .expect(200);
    it.desk.db.await_count("ops.documents", 2).await;
}

#[tokio::test]
async fn a_document_above_the_callers_role_does_not_exist() {
    let it = Library::open(&[]).await;
    for level in ["public", "internal", "confidential", "restricted"] {
        let file = policy(
            level,
            &format!("1\nclassification: {level}"),
            "mule accounts",
        );
        it.upload(level, "01", file).await;
    }
    for (role, levels) in [
        (Role::Agent, "internal public"),
        (Role::Supervisor, "internal public"),
        (Role::Analyst, "confidential internal public restricted"),
    ] {
        let api = it.desk.caller(role).await;
        for list in ["/v1/documents", "/v1/search?q=mule"] {
            let items = api.items(list).await;
            let mut codes = column(&items, "doc_code");
            codes.sort_unstable();
            assert_eq!(codes.join(" "), levels, "{role} {list}");
        }
        assert_eq!(
            api.get("/v1/documents/confidential").await.status,
            if role == Role::Analyst { 200 } else { 404 }
        );
    }
    let first = it.desk.api.get("/v1/documents?limit=3").await.expect(200);
    let rest = format!("/v1/documents?cursor={}", text(&first, "next_cursor"));
    let rest = it.desk.api.items(&rest).await;
    assert_eq!(column(&rest, "doc_code"), ["public"]);
}
