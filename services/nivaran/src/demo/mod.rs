//! `up --demo` and `demo`: made-up data, taken through the real HTTP path.

mod casework;
mod core_banking;
mod desk;
mod fraud;
mod payments;
mod recoveries;
mod staff;
mod subscriber;
mod unasked;

use std::time::Duration;

use anyhow::{Context, bail};
use chrono::{TimeDelta, Utc};
use nivaran_api::endpoints::*;
use nivaran_api::{Client, PageQuery, TimelineEntry};
use nivaran_domain::time::IST;
use nivaran_domain::{
    Channel, DisputeId, EntryKind, NewDispute, Paise, PaymentStatus, PaymentUpdate, Reason, TxnId,
};

pub use self::staff::KEY_NAMES;
use self::staff::Staff;
pub use self::subscriber::{NAME as SUBSCRIPTION, Subscriber};
pub use self::unasked::{AUTO_REVERSE_CHANNELS, unasked_from};
use crate::output::say;

/// ₹50,000.
pub const SECOND_APPROVAL_PAISE: i64 = 5_000_000;

/// The demo's policy documents, each as its file name and text.
pub const POLICIES: [(&str, &str); 4] = [
    ("failed-upi.md", include_str!("policies/failed-upi.md")),
    ("unauthorised.md", include_str!("policies/unauthorised.md")),
    ("sahayata.md", include_str!("policies/sahayata.md")),
    ("aml.md", include_str!("policies/aml.md")),
];

pub async fn fill(admin: &Client) -> anyhow::Result<()> {
    say("\nFilling the desk with made-up cases…");
    let staff = Staff::hire(admin).await?;
    staff.work(&payments::make_up()).await?;
    staff.work_one_case_of_each_kind().await?;
    staff.work_frauds().await?;
    staff.overpay().await?;
    staff.feed_failures_without_complaints().await?;
    staff.dismiss().await
}

/// Says what the desk holds, and takes one more payment through it.
pub async fn show(admin: &Client, subscriber: &Subscriber) -> anyhow::Result<()> {
    let stats = admin.call(GET_STATS).await?;
    let counts: Vec<_> = stats
        .disputes_by_status
        .iter()
        .map(|(status, count)| format!("{count} {status}"))
        .collect();
    say(&format!(
        "\nThe desk holds {}; {} are overdue.",
        counts.join(", "),
        stats.overdue
    ));
    reverse_one(admin, subscriber).await
}

/// Takes one failed payment from its report to its refund, and says what each step did.
async fn reverse_one(client: &Client, subscriber: &Subscriber) -> anyhow::Result<()> {
    let txn_id = TxnId::from(format!("UPI-{}", Utc::now().timestamp_millis()));
    let heard = subscriber.hear_until_paid(txn_id.clone());
    let report = PaymentUpdate {
        channel: Channel::UpiP2p,
        // The worker leaves the switch two hours in which to reverse a payment itself.
        initiated_at: Utc::now() - TimeDelta::hours(3),
        status: PaymentStatus::FailedDebited,
        ..casework::payment_of_yesterday("cust_1042", Paise(250_000), None)
    };
    let amount = client
        .call(PUT_TRANSACTION.at(&txn_id).with(&report))
        .await?
        .amount_paise;
    say(&format!("\n1. PUT /v1/transactions/{txn_id}"));
    say(&format!(
        "   A UPI payment of {amount} failed three hours ago, and the customer was debited."
    ));

    let complaint = NewDispute {
        txn_id: txn_id.clone(),
        reason_code: Reason::FailedButDebited,
        amount_paise: None,
        description: Some("Debited, but my friend got nothing.".into()),
        complained_at: None,
    };
    let dispute = client.call(RAISE_DISPUTE.with(&complaint)).await?;
    let due = dispute
        .tat_due_at
        .with_timezone(&IST)
        .format("%d %b %Y %H:%M IST");
    say("2. POST /v1/disputes");
    say(&format!(
        "   {} is {}, and due by {due}. Its event is in the same commit.",
        dispute.dispute_id, dispute.status
    ));

    say("3. The relay publishes the event, and the worker applies it once:");
    for entry in wait_for_worker(client, &dispute.dispute_id).await? {
        let after = (entry.at - dispute.created_at).num_milliseconds();
        let why = entry.detail["why"].as_str().unwrap_or_default();
        say(format!(
            "   {after:>+5} ms  {:<18} by {} {why}",
            entry.kind, entry.actor
        )
        .trim_end());
    }
    say("4. POST /v1/postings/claim, then POST /v1/postings/results");
    let postings = core_banking::poll_once(client).await?;
    match postings.iter().find(|posting| posting.txn_id == txn_id) {
        Some(refund) => say(&format!(
            "   The reversal of {} is claimed and paid by core banking, as {}.",
            refund.amount_paise, refund.posting_id
        )),
        None => say("   No refund is due yet: this desk's settings make it wait."),
    }
    let heard = heard.await;
    let heard = if heard.is_empty() {
        "nothing yet".into()
    } else {
        heard.join(", then ")
    };
    say(&format!(
        "5. The webhook {} has heard {heard}.",
        subscriber::NAME
    ));
    let trace_id = dispute.trace_id.context("the dispute has no trace id")?;
    say(&format!(
        "\nTrace id of the request and its effect: {trace_id}"
    ));
    Ok(())
}

/// Waits until the worker has started the dispute's clock, and returns its timeline.
async fn wait_for_worker(
    client: &Client,
    dispute_id: &DisputeId,
) -> anyhow::Result<Vec<TimelineEntry>> {
    for _ in 0..1200 {
        let read = GET_TIMELINE.at(dispute_id).with(&PageQuery::default());
        let timeline = client.call(read).await?.items;
        if timeline.iter().any(|it| it.kind == EntryKind::TatStarted) {
            return Ok(timeline);
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    bail!("the worker did not reach {dispute_id} within a minute")
}
