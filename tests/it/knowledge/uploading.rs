//! A document that is sent to ingest-worker, and a file that is corrected.

use nivaran_tests::desk::Desk;
use nivaran_tests::http::column;
use nivaran_tests::{aws, eventually, until};

use super::{Library, document, policy, upload};

#[tokio::test]
async fn an_upload_is_checked_stored_once_and_audited() {
    let desk = Desk::api_only().await;
    let worker = desk.start_ingest(&["--ingest-queue", "postgres"]).await;
    upload(&worker, "", "No header.").await.invalid("file");
    let named = "doc_code=A&title=Refunds&version=1";
    let checked = upload(&worker, &format!("{named}&dry_run=true"), "No header.")
        .await
        .expect(200);
    assert_eq!(checked["title"], "Refunds");
    assert_eq!(checked["stored"], false);
    desk.api
        .get("/v1/documents/A")
        .await
        .refused(404, "not_found");

    for stored in [true, false] {
        assert_eq!(
            upload(&worker, named, "No header.").await.expect(200)["stored"],
            stored
        );
    }
    let second = upload(&worker, "", &policy("A", "2", "New."))
        .await
        .expect(200);
    assert_eq!(second["replaces"], "1");
    assert_eq!(document(&desk, "A").await["version"], "2");
    assert_eq!(
        column(&desk.api.items("/v1/audit-log?target=A").await, "action"),
        ["document.upload"; 2]
    );
}

#[tokio::test]
async fn a_bad_file_is_listed_at_its_first_failure_and_cleared_by_a_corrected_one() {
    let desk = Desk::api_only().await;
    let inbox = tempfile::tempdir().unwrap();
    let path = inbox.path().to_str().unwrap();
    let flags = ["--ingest-queue", "postgres", "--inbox", path];
    let worker = desk.start_ingest(&flags).await;
    std::fs::write(inbox.path().join("a.md"), "No header.").unwrap();
    let failed = eventually("it was listed", async || {
        worker.items("/v1/failures").await.pop()
    })
    .await;
    assert_eq!(failed["subject"], "inbox/a.md");
    assert_eq!(failed["dead"], false);

    std::fs::write(inbox.path().join("a.md"), policy("A", "1", "Good.")).unwrap();
    until("it was cleared", async || {
        worker.items("/v1/failures").await.is_empty()
    })
    .await;
    document(&desk, "A").await;
}

#[tokio::test]
async fn a_corrected_file_takes_its_dead_letter_out_of_the_queue_and_leaves_the_others() {
    let library = Library::open(&[]).await;
    library.upload("a.md", "01", "No header.").await;
    library.upload("b.md", "01", "No header.").await;
    assert_eq!(library.causes().await.len(), 2);

    library
        .upload("a.md", "02", policy("A", "1", "Good."))
        .await;
    until("only the other was left", async || {
        library.worker.items("/v1/failures").await.len() == 1
            && aws::dead_letters(&library.queue).await == 1
    })
    .await;
    let left = library.worker.items("/v1/failures").await;
    assert_eq!(
        column(&left, "subject"),
        [format!("s3://{}/b.md", library.bucket)]
    );
    assert_eq!(library.versions().await, ["A 1"]);
}
