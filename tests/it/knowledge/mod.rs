mod bucket;
mod classes;
mod embeddings;
mod files;
mod folder;
mod headers;
mod search;
mod uploading;

use std::path::Path;

use nivaran_queue::{Outgoing, Queue, SqsQueue};
use nivaran_tests::desk::Desk;
use nivaran_tests::http::{Http, Reply, send};
use nivaran_tests::process::{Finished, binary, command, finish};
use nivaran_tests::{aws, unique};
use reqwest::Method;
use serde_json::{Value, json};

pub fn policy(doc_code: &str, version: &str, body: &str) -> String {
    format!("---\ndoc_code: {doc_code}\ntitle: A policy\nversion: {version}\n---\n{body}\n")
}

async fn upload(worker: &Http, query: &str, file: impl AsRef<[u8]>) -> Reply {
    let request = worker.request(Method::POST, &format!("/v1/documents?{query}"));
    send(request.body(file.as_ref().to_vec())).await
}

async fn document(desk: &Desk, doc_code: &str) -> Value {
    let path = format!("/v1/documents/{doc_code}");
    desk.api.get(&path).await.expect(200)
}

/// The passages that a search finds. `question` is URL-encoded.
async fn ask(api: &Http, question: &str) -> Vec<Value> {
    api.items(&format!("/v1/search?q={question}")).await
}

/// Runs `nivaran ingest` in `folder`, with arguments that have no spaces.
async fn ingest(bucket: &str, folder: impl AsRef<Path>, args: &str) -> Finished {
    let mut nivaran = command(binary("nivaran"));
    nivaran.current_dir(folder).env("NIVARAN_BUCKET", bucket);
    finish(nivaran.arg("ingest").args(args.split(' '))).await
}

/// A bucket that notifies nobody, so that a test can send the notifications itself.
struct Library {
    desk: Desk,
    worker: Http,
    queue: SqsQueue,
    s3: aws_sdk_s3::Client,
    bucket: String,
}

impl Library {
    async fn open(flags: &[&str]) -> Self {
        let desk = Desk::api_only().await;
        let queue = aws::new_queue(1, 3).await;
        let bucket = unique("b");
        let s3 = ingest_worker::s3_client(&aws::config(&aws::localstack()));
        s3.create_bucket().bucket(&bucket).send().await.unwrap();
        let worker = desk
            .start_ingest(&[&["--ingest-queue", queue.url(), "--bucket", &bucket], flags].concat())
            .await;
        Self {
            desk,
            worker,
            queue,
            s3,
            bucket,
        }
    }

    async fn put(&self, key: &str, bytes: impl Into<Vec<u8>>) {
        self.put_with(key, bytes, &[]).await;
    }

    async fn put_with(&self, key: &str, bytes: impl Into<Vec<u8>>, metadata: &[(&str, &str)]) {
        let mut put = self.s3.put_object().bucket(&self.bucket).key(key);
        for &(name, value) in metadata {
            put = put.metadata(name, value);
        }
        put.body(bytes.into().into()).send().await.unwrap();
    }

    /// A record as AWS writes it. `key` is form-encoded.
    fn record(&self, key: &str, sequencer: &str) -> Value {
        json!({
            "eventVersion": "2.3",
            "eventSource": "aws:s3",
            "awsRegion": "us-east-1",
            "eventName": "ObjectCreated:Put",
            "s3": {
                "s3SchemaVersion": "1.0",
                "bucket": { "name": self.bucket },
                "object": { "key": key, "size": 1, "sequencer": sequencer },
            },
        })
    }

    /// Sends the messages, and waits until each has succeeded or is dead.
    async fn deliver(&self, messages: impl IntoIterator<Item = Value>) {
        let messages = messages.into_iter().map(|it| Outgoing::new(it.to_string()));
        self.queue.send(&Vec::from_iter(messages)).await;
        aws::await_empty(&self.queue).await;
    }

    async fn notify(&self, key: &str, sequencer: &str) {
        let message = json!({ "Records": [self.record(key, sequencer)] });
        self.deliver([message]).await;
    }

    async fn upload(&self, key: &str, sequencer: &str, bytes: impl Into<Vec<u8>>) {
        self.put(key, bytes).await;
        self.notify(key, sequencer).await;
    }

    async fn versions(&self) -> Vec<String> {
        let sql = "SELECT doc_code || ' ' || version FROM ops.documents ORDER BY 1";
        self.desk.db.texts(sql).await
    }

    async fn causes(&self) -> Vec<String> {
        let sql = "SELECT class || ': ' || cause FROM ops.failed_messages
            WHERE state = 'dead' ORDER BY subject";
        self.desk.db.texts(sql).await
    }

    /// Asserts that the dead letters, in the order of their files' names, failed for good and for
    /// these causes.
    async fn expect_refused(&self, expected: &[&str]) {
        let causes = self.causes().await;
        assert_eq!(causes.len(), expected.len(), "{causes:?}");
        for (cause, expected) in causes.iter().zip(expected) {
            let is_expected = cause.starts_with("permanent") && cause.contains(expected);
            assert!(is_expected, "{cause}");
        }
    }
}
