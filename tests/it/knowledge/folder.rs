use std::io::Write;
use std::time::Duration;

use nivaran_tests::process::finish;
use nivaran_tests::{eventually, until};

use super::policy;
use crate::cli::up::Home;

#[tokio::test]
async fn a_dropped_file_is_ingested_once_it_is_whole() {
    let home = Home::new();
    let db = nivaran_tests::database::Database::empty().await;
    let up = home.up(&[], &[("DATABASE_URL", &db.url)]).await;
    let inbox = home.dir().join("inbox");
    std::fs::create_dir(inbox.join("sub folder")).unwrap();
    for ignored in [".hidden.md", "draft.md.part", "~$lock.md"] {
        std::fs::write(inbox.join(ignored), policy("IGNORED", "1", "text")).unwrap();
    }
    std::os::unix::fs::symlink(home.dir().join("up.json"), inbox.join("link.md")).unwrap();

    // A slow copy, which goes on for longer than a file must be left alone.
    let mut file = std::fs::File::create(inbox.join("sub folder/a+b 100%.md")).unwrap();
    file.write_all(policy("A", "1", "start").as_bytes())
        .unwrap();
    for _ in 0..40 {
        tokio::time::sleep(Duration::from_millis(100)).await;
        file.write_all(b"more ").unwrap();
    }
    let text_of = async |doc_code: &str| {
        up.http.get(&format!("/v1/documents/{doc_code}")).await.json["text"]
            .as_str()
            .map(str::to_owned)
    };
    let ingested = eventually("it was ingested", async || text_of("A").await).await;
    assert_eq!(ingested.matches("more").count(), 40);
    // A copy that stalls and goes on replaces what was taken from it.
    file.write_all(b"end").unwrap();
    until("the rest was ingested", async || {
        text_of("A").await.unwrap().ends_with("end")
    })
    .await;

    let good = home.dir().join("good.txt");
    let bad = home.dir().join("bad.txt");
    std::fs::write(&good, policy("B", "1", "by command")).unwrap();
    std::fs::write(&bad, "no header").unwrap();
    finish(home.nivaran(&["ingest"]).args([&good, &bad]))
        .await
        .fails_with("bad.txt: the file has no header block");
    assert!(!inbox.join("B.md").exists());
    finish(home.nivaran(&["ingest"]).arg(&good)).await.ok();
    until("health counted both", async || {
        up.http.get("/v1/health").await.json["knowledge_base"]["documents"] == 2
    })
    .await;
    assert_eq!(db.count("ops.outbox").await, 3);
    assert_eq!(db.count("ops.failed_attempts").await, 0);
}
