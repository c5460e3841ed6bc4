//! `up --demo`: made-up data, taken through the real HTTP path.

mod desk;

use std::time::Duration;

use anyhow::{Context, bail};
use chrono::{TimeDelta, Utc};
use nivaran_api::{Client, Credit, Dispute, Page, Stats, Transaction};
use nivaran_domain::time::IST;
use nivaran_domain::{Entry, EntryKind};
use serde_json::json;
use sqlx::PgPool;

use crate::data_dir::DataDir;
use crate::output::say;

const POLICIES: [(&str, &str); 4] = [
    ("failed-upi.md", include_str!("policies/failed-upi.md")),
    ("unauthorised.md", include_str!("policies/unauthorised.md")),
    ("sahayata.md", include_str!("policies/sahayata.md")),
    ("aml.md", include_str!("policies/aml.md")),
];

pub async fn run(admin: &Client, pool: &PgPool, dir: &DataDir) -> anyhow::Result<()> {
    let filled = dir.path().join("filled");
    if !filled.exists() {
        say("\nFilling the desk with made-up cases…");
        for (name, text) in POLICIES {
            std::fs::write(dir.inbox().join(name), text)?;
        }
        desk::fill(admin, pool).await?;
        std::fs::write(filled, "")?;
    }
    let stats: Stats = admin.get(&["stats"]).await?;
    let counts: Vec<_> =
        stats.disputes_by_status.iter().map(|(status, count)| format!("{count} {status}")).collect();
    say(&format!("\nThe desk holds {}; {} are overdue.", counts.join(", "), stats.overdue));
    reverse_one(admin).await
}

async fn reverse_one(client: &Client) -> anyhow::Result<()> {
    let txn_id = format!("UPI-{}", Utc::now().timestamp_millis());
    let report = json!({
        "customer_id": "cust_1042", "account_ref": "acct_1042", "channel": "upi_p2p", "amount_paise": 250_000,
        "initiated_at": Utc::now() - TimeDelta::minutes(20), "status": "failed_debited",
    });
    let payment: Transaction = client.put(&["transactions", &txn_id], &report).await?;
    say(&format!(
        "\n1. PUT /v1/transactions/{txn_id}\n   A UPI payment of {} failed, and the customer was debited.",
        payment.amount_paise
    ));

    let complaint = json!({ "txn_id": txn_id, "reason_code": "failed_but_debited", "description": "Debited, but my friend got nothing." });
    let dispute: Dispute = client.post(&["disputes"], &complaint).await?;
    let due = dispute.tat_due_at.with_timezone(&IST).format("%d %b %Y %H:%M IST");
    say(&format!(
        "2. POST /v1/disputes\n   {} is {}, and due by {due}. Its event is in the same commit.",
        dispute.dispute_id, dispute.status
    ));

    say("3. The relay publishes the event, and the worker applies it once:");
    for entry in await_verdict(client, dispute.dispute_id.as_str()).await? {
        let after = (entry.at - dispute.created_at).num_milliseconds();
        let why = entry.detail["why"].as_str().unwrap_or_default();
        say(format!("   {after:>+5} ms  {:<18} by {} {why}", entry.kind.as_str(), entry.actor).trim_end());
    }
    let credits: Page<Credit> = client.list(&["credits"], &[("txn_id", &txn_id)]).await?;
    for credit in credits.items {
        say(&format!(
            "4. The reversal of {} waits for core banking as {}.",
            credit.amount_paise, credit.credit_id
        ));
    }
    say(&format!(
        "\nTrace id of the request and its effect: {}",
        dispute.trace_id.context("the dispute has no trace id")?
    ));
    Ok(())
}

/// Waits until the worker has met the dispute, and returns its timeline.
async fn await_verdict(client: &Client, dispute_id: &str) -> anyhow::Result<Vec<Entry>> {
    for _ in 0..1200 {
        let timeline: Page<Entry> = client.get(&["disputes", dispute_id, "timeline"]).await?;
        if timeline.items.iter().any(|entry| entry.kind == EntryKind::TatStarted) {
            return Ok(timeline.items);
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    bail!("the worker did not reach {dispute_id} within a minute")
}
