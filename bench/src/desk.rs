//! The API's side: raising disputes, importing, listing and idling.

use std::path::Path;
use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use nivaran_tests::desk::complaint;
use nivaran_tests::http::{Http, send};
use nivaran_tests::process::{Process, command, finish};
use nivaran_tests::{aws, knowledge, list_cost, required};

use crate::rig::Rig;
use crate::side::Side;
use crate::table::{Sample, Table};
use crate::usage::usage;

const CONNECTIONS: i64 = 32;
pub const DISPUTES: i64 = CONNECTIONS * 500;

/// Disputes the payment of that number.
pub async fn raise(api: &Http, number: i64) {
    let txn_id = format!("T{number}");
    let request = api.keyed("/v1/disputes", &txn_id, &complaint(&txn_id));
    let answer = request.send().await.expect("core-api answers");
    assert_eq!(answer.status(), 201);
}

/// Raises [`DISPUTES`] disputes, as fast as they are answered.
pub async fn raise_all(api: &Http) {
    stream::iter(1..=DISPUTES)
        .for_each_concurrent(CONNECTIONS as usize, |number| raise(api, number))
        .await;
}

async fn fed() -> Rig {
    let rig = Rig::new(Side::Ours).await;
    // A desk with some history, so that PostgreSQL does not plan for empty tables.
    rig.prepare(&format!(
        "CREATE SEQUENCE next_txn; SELECT feed(1, 40000), raise(20001, 40000); {}",
        rig.enqueue(20_001, 40_000)
    ))
    .await;
    rig
}

async fn finish_raising(rig: Rig) {
    for table in ["ops.disputes", "ops.timeline", "ops.outbox"] {
        assert_eq!(rig.db.count(table).await, 20_000 + DISPUTES, "{table}");
    }
    rig.close().await;
}

pub async fn post() -> Sample {
    let rig = fed().await;
    let api = rig.start("core-api", &[]).await;
    let started = Instant::now();
    raise_all(&api.http).await;
    let sample = usage(DISPUTES as f64 / started.elapsed().as_secs_f64(), &[&api]);
    drop(api);
    finish_raising(rig).await;
    sample
}

pub async fn pgbench() -> Sample {
    let rig = fed().await;
    let mut pgbench = command(Path::new(&required("NIVARAN_POSTGRES_BIN")).join("pgbench"));
    pgbench.args([
        "-n",
        "-M",
        "prepared",
        "-j",
        "2",
        "-c",
        &CONNECTIONS.to_string(),
        "-t",
        &(DISPUTES / CONNECTIONS).to_string(),
        "-f",
    ]);
    let report = finish(
        pgbench
            .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("least.pgbench"))
            .arg(&rig.db.url),
    )
    .await
    .ok();
    let rate = report
        .lines()
        .find_map(|line| line.strip_prefix("tps = ")?.split(' ').next()?.parse().ok());
    finish_raising(rig).await;
    Sample::of(rate.expect("pgbench reports its rate"))
}

/// A file of new payments, and then the same file again.
pub async fn import(rows: i64) -> [Sample; 2] {
    let rig = Rig::new(Side::Ours).await;
    let api = rig.start("core-api", &[]).await;
    // A small desk in use, whose connections have saved plans that suit small tables.
    rig.prepare("SELECT feed(1, 300)").await;
    for number in 1..=300 {
        send(
            api.http
                .request(reqwest::Method::GET, &format!("/v1/transactions/T{number}")),
        )
        .await
        .expect(200);
    }
    // Out of order, as a real file's ids are.
    let line = |row| {
        format!(
            "UPI-{:012},cust_{},upi_p2p,\"1,47,418.35\",15/01/2026 14:30,succeeded,{row:012}\n",
            row * 7919 % rows,
            row % 50_000
        )
    };
    let file: String = ["txn_id,customer_id,channel,amount,initiated_at,status,rrn\n".to_owned()]
        .into_iter()
        .chain((0..rows).map(line))
        .collect();
    let upload = async |api: Process, effect: &str| {
        let request = api
            .http
            .request(reqwest::Method::POST, "/v1/transaction-imports")
            .body(file.clone());
        let started = Instant::now();
        let answer = send(request).await.expect(200);
        let sample = usage(started.elapsed().as_secs_f64(), &[&api]);
        assert_eq!(answer[effect], rows);
        assert_eq!(rig.db.count("ops.transactions").await, rows + 300);
        sample
    };
    let first = upload(api, "created").await;
    rig.prepare("").await;
    let again = upload(rig.start("core-api", &[]).await, "unchanged").await;
    rig.close().await;
    [first, again]
}

pub async fn lists(table: &mut Table) {
    let mut costs = Vec::new();
    for (side, disputes) in [
        ("10,000 disputes", 10_000),
        ("A million disputes", 1_000_000),
    ] {
        let rig = Rig::new(Side::Ours).await;
        list_cost::fill(&rig.db, disputes).await;
        let measured = list_cost::measure(&rig.db, disputes).await;
        let most = |is_stalled: bool| {
            let named = measured
                .iter()
                .filter(|(name, _)| name.contains("stalled") == is_stalled);
            Sample::of(named.map(|(_, buffers)| *buffers).max().unwrap_or_default() as f64)
        };
        table.add(
            "The most expensive list page or figure, buffers",
            side,
            most(false),
        );
        table.add(
            "The same beside a stalled consumer, and a prune",
            side,
            most(true),
        );
        costs.push(measured);
        rig.close().await;
    }
    assert_eq!(
        list_cost::outliers(&costs[0], &costs[1]),
        [""; 0],
        "these lists grow with the database"
    );
}

pub async fn search(table: &mut Table) {
    let rig = Rig::new(Side::Ours).await;
    let buffers = knowledge::search_cost(&rig.db, 5000).await;
    table.add(
        "The most expensive search, buffers",
        "5,000 documents of 20 passages",
        Sample::of(buffers as f64),
    );
    rig.close().await;
}

pub async fn idle(table: &mut Table) {
    let rig = Rig::new(Side::Ours).await;
    let ingest_queue = aws::new_queue(360, 3).await;
    let mut services = Vec::new();
    for name in [
        "core-api",
        "outbox-relay",
        "events-worker",
        "ingest-worker",
        "mcp-gateway",
        "ops-console",
    ] {
        services.push(
            rig.start(
                name,
                &[
                    ("NIVARAN_INGEST_QUEUE", ingest_queue.url()),
                    ("NIVARAN_URL", "http://127.0.0.1:9"),
                ],
            )
            .await,
        );
    }
    let cpu = || {
        services
            .iter()
            .map(|service| usage(0.0, &[service]).cpu_seconds)
            .collect::<Vec<_>>()
    };
    let before = cpu();
    tokio::time::sleep(Duration::from_secs(60)).await;
    let busiest = cpu()
        .iter()
        .zip(before)
        .map(|(after, before)| after - before)
        .fold(0.0, f64::max);
    table.add(
        "Idle, % of a core",
        "The busiest service",
        Sample::of(busiest / 60.0 * 100.0),
    );
    drop(services);
    rig.close().await;
}
