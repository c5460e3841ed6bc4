//! The peak memory of a service that is given the worst that its limits let through.

use std::time::Duration;

use futures_util::future::join_all;
use nivaran_queue::SqsQueue;
use nivaran_tests::http::send;
use nivaran_tests::process::Process;
use nivaran_tests::{aws, required};
use reqwest::Method;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use crate::rig::{Rig, wait};
use crate::side::Side;
use crate::table::Table;
use crate::usage::usage;
use crate::workbook;

const WORK: &str = "At the limits, peak MB";

fn add(table: &mut Table, side: &'static str, process: &Process) {
    table.add(WORK, side, usage(0.0, &[process]).megabytes_as_value());
}

pub async fn at_the_limits(table: &mut Table) {
    sockets(table).await;
    unfinished_bodies(table).await;
    wide_files(table).await;
    let side = "A workbook of 100,000 rows, with its parser";
    table.add(WORK, side, workbook::import(100_000).await);
    large_payloads(
        table,
        None,
        ["Relay, 900 kB payloads, SQS", "Worker, the same"],
    )
    .await;
    large_payloads(
        table,
        Some("postgres"),
        [
            "Relay, 900 kB payloads, PostgreSQL",
            "Worker, the same in PostgreSQL",
        ],
    )
    .await;
    for (side, unit) in [
        ("A document of short lines", "a\n"),
        ("A document of [", "["),
        ("A document of >", ">"),
    ] {
        document(table, side, unit).await;
    }
}

/// 1,200 heads that never end: a third each of nothing, of just under the limit, and of 390 kB.
async fn sockets(table: &mut Table) {
    let rig = Rig::new(Side::Ours).await;
    let api = rig.start("core-api", &[]).await;
    let mut sockets = Vec::new();
    for bytes in [0, 32_000, 390_000].into_iter().cycle().take(1200) {
        let mut socket = TcpStream::connect(api.http.url.trim_start_matches("http://"))
            .await
            .expect("core-api accepts");
        let head = format!("GET / HTTP/1.1\r\nx: {}", "x".repeat(bytes));
        // It may have been refused by now.
        let _ = socket.write_all(head.as_bytes()).await;
        sockets.push(socket);
    }
    api.http.get("/healthz").await.expect(200);
    tokio::time::sleep(Duration::from_secs(1)).await;
    add(table, "1,200 unfinished heads", &api);
    drop(api);
    rig.close().await;
}

/// As many connections as are let in, each with the largest head and nearly the largest body.
async fn unfinished_bodies(table: &mut Table) {
    let request = format!(
        "POST /x HTTP/1.1\r\nhost: x\r\nx: {}\r\ncontent-length: 65536\r\n\r\n{}",
        "x".repeat(32_000),
        "x".repeat(65_000)
    );
    for (service, side) in [
        ("mcp-gateway", "Gateway, 1,024 unfinished bodies"),
        ("ops-console", "Console, the same"),
    ] {
        let process = Process::service(service, &[("NIVARAN_URL", "http://127.0.0.1:9")]).await;
        let mut sockets = Vec::new();
        for _ in 0..1024 {
            let mut socket = TcpStream::connect(process.http.url.trim_start_matches("http://"))
                .await
                .expect("it accepts");
            // It may have been closed to make room by now.
            let _ = socket.write_all(request.as_bytes()).await;
            sockets.push(socket);
        }
        tokio::time::sleep(Duration::from_secs(1)).await;
        add(table, side, &process);
    }
}

async fn wide_files(table: &mut Table) {
    let rig = Rig::new(Side::Ours).await;
    let api = rig.start("core-api", &[]).await;
    let file = format!(
        "txn_id,customer_id,channel,amount,initiated_at,status{}\n",
        ",".repeat(1_000_000)
    );
    let dry_run = |_| {
        send(
            api.http
                .request(Method::POST, "/v1/transaction-imports?dry_run=true")
                .body(file.clone()),
        )
    };
    let replies = join_all((0..8).map(dry_run)).await;
    assert!(replies.iter().any(|reply| reply.text.contains("columns")));
    add(table, "Eight files of a million columns", &api);
    drop(api);
    rig.close().await;
}

/// 1,000 events, which the worker finds waiting in its queue.
async fn large_payloads(table: &mut Table, queue: Option<&str>, sides: [&'static str; 2]) {
    let rig = Rig::new(Side::Ours).await;
    rig.prepare(
        "SELECT feed(1, 1000), raise(1, 1000);
         INSERT INTO ops.outbox
         SELECT event_id, event_type, event_version, aggregate_type, aggregate_id,
                payload || jsonb_build_object('padding', repeat('x', 900000))
         FROM events(1, 1000)",
    )
    .await;
    let localstack = required("BENCH_LOCALSTACK_URL");
    let in_sqs = SqsQueue::provision(aws::sqs(&localstack), &aws::spec(600, 5))
        .await
        .expect("LocalStack answers");
    let settings = [
        ("AWS_ENDPOINT_URL", localstack.as_str()),
        ("NIVARAN_EVENTS_QUEUE", queue.unwrap_or(in_sqs.url())),
    ];
    let relay = rig.start("outbox-relay", &settings).await;
    rig.await_sent().await;
    assert_eq!(
        rig.db
            .count("ops.outbox WHERE published_at IS NOT NULL")
            .await,
        1000
    );
    let worker = rig.start("events-worker", &settings).await;
    wait(async || rig.db.count("ops.postings").await == 1000).await;
    add(table, sides[0], &relay);
    add(table, sides[1], &worker);
    drop((relay, worker));
    rig.close().await;
}

/// 20 MiB of `unit`.
async fn document(table: &mut Table, side: &'static str, unit: &str) {
    let rig = Rig::new(Side::Ours).await;
    let inbox = tempfile::tempdir().expect("there is a temporary folder");
    let header = "---\ndoc_code: A\ntitle: A\nversion: 1\n---\n";
    let body = unit.repeat((20 * 1024 * 1024 - header.len()) / unit.len());
    std::fs::write(inbox.path().join("a.md"), header.to_owned() + &body)
        .expect("the disk has room");
    let folder = inbox.path().to_string_lossy();
    let settings = [
        ("NIVARAN_INGEST_QUEUE", "postgres"),
        ("NIVARAN_INBOX", &folder),
    ];
    let worker = rig.start("ingest-worker", &settings).await;
    wait(async || rig.db.count("ops.documents").await == 1).await;
    add(table, side, &worker);
    drop(worker);
    rig.close().await;
}
