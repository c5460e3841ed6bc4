//! Runs the real binaries under load and seeded faults, waits until they are idle, and checks the
//! history. It then loses committed history on purpose, twice, and checks a ledger. `scripts/chaos`
//! starts LocalStack and calls this.

mod cluster;
mod example_poller;
mod faults;
mod lost_history;
mod stories;
mod subscribers;

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use clap::Parser;
use nivaran_tests::aws;
use nivaran_tests::database::REPUBLISHED;
use nivaran_tests::history::History;
use nivaran_tests::history::deliveries::payments_with_wrong_events;
use nivaran_tests::load::{Load, Staff};
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use crate::cluster::Cluster;
use crate::faults::Nemesis;
use crate::lost_history::Loss;

#[derive(Parser)]
struct Args {
    /// Fixes the requests and the order of the faults. Their timing still varies
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Payments to dispute
    #[arg(long, default_value_t = 1200)]
    disputes: u64,
    /// Faults to inject, spread evenly over the load. Every 22 hold each kind once. The two that
    /// lose history follow them
    #[arg(long, default_value_t = 44, value_parser = clap::value_parser!(u64).range(1..))]
    faults: u64,
    /// The most disputes a second
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..=2000))]
    rate: u32,
}

#[tokio::main]
async fn main() -> ExitCode {
    let args = Args::parse();
    let mut cluster = Cluster::start().await;
    let staff = Staff::create(&cluster.db.pool).await;
    let load = Arc::new(Load::new(args.seed, cluster.apis(), staff.clone()));
    let mut nemesis = Nemesis::new(args.seed, &cluster.sqs, load.clone());
    let started = Instant::now();
    let stop_paying = CancellationToken::new();
    println!(
        "Seed {}: {} disputes and {} faults.",
        args.seed, args.disputes, args.faults
    );

    let bank = [
        tokio::spawn(load.clone().post_by_id(stop_paying.clone())),
        tokio::spawn(load.clone().post_offers(stop_paying.clone())),
    ];
    let stop_ruling = CancellationToken::new();
    let supervisor = tokio::spawn(load.clone().rule_on_recoveries(stop_ruling.clone()));
    let per_fault = args.disputes.div_ceil(args.faults);
    // Load and faults advance in step, so that every fault meets traffic however slow the machine
    // is.
    let (allowance, allowed) = tokio::sync::watch::channel(per_fault);
    let clients = tokio::spawn(
        load.clone()
            .raise_disputes(args.disputes, args.rate, allowed),
    );
    for fault in 0..args.faults {
        allowance.send_replace((fault + 2) * per_fault);
        nemesis.strike(&mut cluster).await;
        while load.begun.load(Relaxed) < ((fault + 1) * per_fault).min(args.disputes)
            && !clients.is_finished()
        {
            cluster.revive();
            sleep(Duration::from_millis(20)).await;
        }
        if (fault + 1) % 44 == 0 {
            println!(
                "  {:>4.0} s: {} faults, {} disputes",
                started.elapsed().as_secs_f64(),
                fault + 1,
                load.begun.load(Relaxed)
            );
        }
    }
    nemesis.rest(&mut cluster).await;
    clients.await.unwrap();
    stop_ruling.cancel();
    supervisor.await.unwrap();
    let is_idle = cluster.wait_until_idle().await;
    stop_paying.cancel();
    for poller in bank {
        poller.await.unwrap();
    }

    let history = std::mem::take(&mut *load.history.lock().unwrap());
    let mut violations = history.check(&cluster.db.pool).await;
    violations.extend((!is_idle).then(|| "the system did not become idle".to_owned()));
    for service in cluster.unready_services().await {
        violations.push(format!("one {service} did not become ready again"));
    }
    violations.extend(
        load.surprises
            .lock()
            .unwrap()
            .iter()
            .take(5)
            .map(|answer| format!("an answer that no fault explains: {answer}")),
    );
    for subscription in &cluster.subscriptions {
        violations.extend(subscription.violations(&cluster.db.pool).await);
    }
    let wrong = payments_with_wrong_events(&cluster.db.pool).await;
    violations.extend(wrong.first().map(|txn_id| {
        format!(
            "events that differ from the timeline: {}, such as {txn_id}",
            wrong.len()
        )
    }));
    let dead = aws::dead_letters(&cluster.queue).await;
    violations.extend((dead > 0).then(|| format!("good messages were dead-lettered: {dead}")));

    let count = async |from| cluster.db.count(from).await as u64;
    let posted = async |direction, kind| {
        let from = format!(
            "ops.postings WHERE (direction, kind, status) = ('{direction}', '{kind}', 'confirmed')"
        );
        cluster.db.count(&from).await as u64
    };
    let ruled = |action| {
        let recoveries = history.recoveries.iter();
        recoveries.filter(|it| it.action == action).count() as u64
    };
    let acknowledged = history
        .requests
        .iter()
        .filter(|request| request.acknowledged.is_some())
        .count() as u64;
    let [
        (ordered_refused, ordered_accepted),
        (unordered_refused, unordered_accepted),
    ] = cluster
        .subscriptions
        .each_ref()
        .map(subscribers::Subscription::calls);
    let bites = [
        ("ordered calls accepted", ordered_accepted),
        ("ordered calls refused", ordered_refused),
        ("unordered calls accepted", unordered_accepted),
        ("unordered calls refused", unordered_refused),
        ("imported changes", load.imported.load(Relaxed)),
        ("redeliveries", nemesis.redeliveries()),
        ("replayed requests", load.replays.load(Relaxed)),
        ("republished events", count(REPUBLISHED).await),
    ];
    let money_turns = [
        ("partial upholds", history.upheld_for.len() as u64),
        (
            "reversals that name our credit",
            count_reports(&history, "credit_id"),
        ),
        (
            "refunds by others",
            count_reports(&history, "refunded_paise"),
        ),
        (
            "compensation credits paid",
            posted("credit", "compensation").await,
        ),
        (
            "automatic cases",
            count("ops.disputes WHERE origin = 'automatic'").await,
        ),
        (
            "provisional credits paid",
            posted("credit", "provisional").await,
        ),
        ("debits posted", history.takings.len() as u64),
        ("registered complaints", count("ops.complaints").await),
        (
            "refunds cancelled by a reopening",
            count("ops.timeline WHERE detail->>'why' = 'the dispute has been reopened'").await,
        ),
        ("holds released", posted("release", "provisional").await),
        (
            "approvals by a supervisor",
            count("ops.timeline WHERE kind = 'approved' AND actor LIKE 'supervisor-%'").await,
        ),
        (
            "approvals by the ombudsman",
            count("ops.timeline WHERE kind = 'approved' AND actor = 'ombudsman'").await,
        ),
        (
            "repeated approvals refused",
            load.repeated_approvals.load(Relaxed),
        ),
        ("recoveries debited", ruled("debit")),
        ("recoveries written off", ruled("write-off")),
        ("recoveries made by hand", ruled("recovered")),
        (
            "payments left overpaid",
            count("ops.transactions WHERE overpaid_paise > 0").await,
        ),
    ];
    let figures = [
        ("seconds", started.elapsed().as_secs()),
        ("writes, retries aside", load.writes.load(Relaxed)),
        ("retries", load.retries.load(Relaxed)),
        ("disputes and flags acknowledged", acknowledged),
        (
            "disputes and flags refused",
            history.requests.len() as u64 - acknowledged,
        ),
        ("disputes", count("ops.disputes").await),
        ("events", count("ops.outbox").await),
        ("credits paid", history.payments.len() as u64),
        (
            "credits cancelled",
            count("ops.postings WHERE direction = 'credit' AND status = 'cancelled'").await,
        ),
        ("faults", args.faults),
    ];
    for (name, figure) in figures.iter().chain(&money_turns).chain(&bites) {
        println!("{name:<34}{figure:>8}");
    }
    println!("{}", nemesis.summary());
    violations.extend(
        bites
            .iter()
            .chain(&money_turns)
            .filter(|(_, count)| *count == 0)
            .map(|(name, _)| format!("no {name}, so the run proves too little")),
    );

    // What is lost from here on was acknowledged, so the checks above could not hold for it.
    for loss in [Loss::LaggingStandby, Loss::Restore] {
        let load = Load::new(args.seed, cluster.apis(), staff.clone());
        violations.extend(loss.run(args.seed, &mut cluster, &load).await);
    }

    for violation in &violations {
        println!("FAILED: {violation}");
    }
    cluster.stop(!violations.is_empty()).await;
    if violations.is_empty() {
        println!("Under faults, nothing was lost, repeated, out of order or mispaid.");
        println!("After history was lost, the ledger paid nothing twice.");
    }
    ExitCode::from(u8::from(!violations.is_empty()))
}

/// The accepted reports that gave `field`.
fn count_reports(history: &History, field: &str) -> u64 {
    history
        .reports
        .values()
        .flatten()
        .filter(|report| !report[field].is_null())
        .count() as u64
}
