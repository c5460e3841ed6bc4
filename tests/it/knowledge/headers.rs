//! Where a header comes from, other ways in, and the way out.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use nivaran_tests::http::text;
use nivaran_tests::process::{Process, binary, command};
use nivaran_tests::{aws, total};
use serde_json::json;

use super::{Library, ask, document, ingest, policy};

const PAGE: &str = "<!doctype html><title>Intranet</title><script>var zebra</script>\
    <h1>Cash</h1><p>Never in <a href='/x'>cash</a> &amp; coins.</p>";

/// The library's own worker is idle. This one is a process, which can start a copy of itself.
pub async fn with_real_worker() -> (Library, Process) {
    let it = Library::open(&["--mode", "trigger"]).await;
    // With a host name, the bucket would by default be looked for as a subdomain.
    let s3 = aws::localstack().replace("127.0.0.1", "localhost");
    let mut worker = command(binary("ingest-worker"));
    let port = nivaran_tests::process::free_ports();
    worker.env_remove("AWS_ENDPOINT_URL").envs([
        ("NIVARAN_LISTEN", format!("127.0.0.1:{port}").as_str()),
        ("DATABASE_URL", it.desk.db.url.as_str()),
        ("NIVARAN_INGEST_QUEUE", it.queue.url()),
        ("NIVARAN_POLL_WAIT", "1s"),
        ("AWS_ENDPOINT_URL_SQS", &aws::localstack()),
        ("AWS_ENDPOINT_URL_S3", &s3),
    ]);
    let mut worker = Process::spawn(worker, port);
    worker.await_ready().await;
    (it, worker)
}

async fn upload_with(it: &Library, key: &str, sequencer: &str, body: &str, keys: &[(&str, &str)]) {
    it.put_with(key, body, keys).await;
    it.notify(key, sequencer).await;
}

#[tokio::test]
async fn an_objects_metadata_is_its_header_and_a_file_that_kills_its_parser_spares_the_worker() {
    let (it, mut worker) = with_real_worker().await;
    let title = format!("=?UTF-8?B?{}?=", BASE64_STANDARD.encode("नकद"));
    let keys = [("doc-code", "WEB-1"), ("title", title.as_str())];
    let bottomless = format!("{}x</b>", "<b>".repeat(300_000));
    upload_with(&it, "a.html", "01", &bottomless, &keys).await;
    upload_with(&it, "b.pdf", "01", "%PDF-1.7", &keys).await;
    upload_with(&it, "c.html", "01", PAGE, &[("mtime", "1")]).await;
    upload_with(&it, "d.html", "01", PAGE, &keys).await;

    it.expect_refused(&[
        "split it or save it again",
        "PDF is damaged",
        "no header block",
    ])
    .await;
    assert!(!worker.has_ended());
    let stored = document(&it.desk, "WEB-1").await;
    assert_eq!(
        ["title", "classification", "text"].map(|field| text(&stored, field)),
        ["नकद", "internal", "# Cash\n\nNever in cash & coins."]
    );

    let restricted = [keys[0], keys[1], ("sensitivity", "restricted")];
    upload_with(&it, "d.html", "02", PAGE, &restricted).await;
    let stored = document(&it.desk, "WEB-1").await;
    assert_eq!(stored["classification"], "restricted");
}

#[tokio::test]
async fn a_notification_may_come_through_sns_or_event_bridge() {
    let it = Library::open(&[]).await;
    for (key, doc_code) in [
        ("a b.md", "A"),
        ("b+%41.md", "B"),
        ("c d.md", "C"),
        ("d.md", "D"),
    ] {
        it.put(key, policy(doc_code, "1", "text")).await;
    }
    let by_sns = |inner: serde_json::Value| json!({ "Type": "Notification", "Subject": "Amazon S3 Notification", "Message": inner.to_string() });
    let by_event_bridge = |kind: &str, key: &str| {
        json!({
            "version": "0",
            "detail-type": kind,
            "source": "aws.s3",
            "detail": {
                "version": "0",
                "bucket": { "name": it.bucket },
                "object": { "key": key, "size": 5, "etag": "b1", "sequencer": "01" },
            },
        })
    };
    it.deliver([
        by_sns(json!({ "Records": [it.record("a+b.md", "01")] })),
        by_sns(json!({ "Service": "Amazon S3", "Event": "s3:TestEvent" })),
        by_event_bridge("Object Created", "b+%41.md"),
        by_sns(by_event_bridge("Object Created", "c+d.md")),
        by_event_bridge("Object Deleted", "d.md"),
    ])
    .await;
    let removal = json!({
        "eventVersion": "2.1",
        "eventName": "ObjectRemoved:DeleteMarkerCreated",
        "s3": { "bucket": { "name": it.bucket }, "object": { "key": "a+b.md", "sequencer": "02" } },
    });
    it.deliver([json!({ "Records": [removal] })]).await;
    assert_eq!(it.versions().await, ["A 1", "B 1", "C 1"]);
    let metrics = it.worker.metrics().await;
    assert_eq!(total(&metrics, "nivaran_consumer_ignored_total"), 3.0);
    assert_eq!(it.desk.db.count("ops.failed_attempts").await, 0);
}

#[tokio::test]
async fn a_withdrawn_document_comes_back_only_by_a_later_upload() {
    let it = Library::open(&[]).await;
    let api = &it.desk.api;
    it.put("slow.md", policy("A", "0", "quokka")).await;
    it.upload("a.md", "01", policy("A", "1", "quokka")).await;
    // S3's dates have whole seconds, so the withdrawal must fall in a later one than the uploads.
    let in_the_past = "ops.documents WHERE uploaded_at < date_trunc('second', now())";
    it.desk.db.await_count(in_the_past, 1).await;
    api.delete("/v1/documents/A").await.expect(204);
    api.delete("/v1/documents/A")
        .await
        .refused(404, "not_found");

    let late = ["a.md", "slow.md"].map(|key| json!({ "Records": [it.record(key, "01")] }));
    it.deliver(late).await;
    api.get("/v1/documents/A").await.expect(404);
    assert!(ask(api, "quokka").await.is_empty());
    assert_eq!(it.desk.db.count("ops.word_index").await, 0);
    assert_eq!(
        api.get("/v1/health").await.json["knowledge_base"]["documents"],
        0
    );
    let logged = &api.items("/v1/audit-log").await[0];
    assert_eq!(
        [&logged["action"], &logged["target"]],
        ["document.withdraw", "A"]
    );

    it.upload("a.md", "02", policy("A", "1", "quokka")).await;
    assert_eq!(ask(api, "quokka").await.len(), 1);
}

#[tokio::test]
async fn the_command_names_every_bad_file_and_prints_the_class_that_it_applied() {
    let it = Library::open(&["--mode", "trigger"]).await;
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("good.md", policy("A", "1\nsensitivity: restricted", "text")),
        (
            "typo.md",
            policy("B", "1\nclassification: restrcted", "text"),
        ),
        ("page.html", PAGE.into()),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let ingest = async |args: &str| ingest(&it.bucket, &folder, args).await;
    let refused = ingest("good.md typo.md page.html").await;
    let faults: Vec<_> = refused.stderr.lines().collect();
    assert!(
        !refused.success
            && faults[0].starts_with("typo.md: the header's classification must be")
            && faults[1].starts_with("page.html: the file has no header block"),
        "{faults:?}"
    );
    let listed = it.s3.list_objects_v2().bucket(&it.bucket).send().await;
    assert!(listed.unwrap().contents().is_empty());

    let sent = ingest("good.md").await.ok();
    assert!(sent.ends_with("A.md. It is restricted.\n"));
    let sent = ingest("page.html --doc-code WEB --title Cash --version 2")
        .await
        .ok();
    assert!(
        sent.contains("WEB.md. It is internal, unless it inherits"),
        "{sent}"
    );
}
