//! A desk that has been in use for some weeks. No name, account or payment in it is real.

use std::collections::HashMap;

use chrono::{DateTime, TimeDelta, Utc};
use nivaran_api::{Client, Credit, Dispute, Imported, Page, Review};
use nivaran_auth::keys;
use nivaran_domain::Role;
use nivaran_domain::{CreditKind, DisputeStatus};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use reqwest::Method;
use serde_json::{Value, json};
use sqlx::PgPool;

use super::await_verdict;
use crate::commands::keys::local_actor;

const TRANSACTIONS: usize = 320;
const CHANNELS: [&str; 11] =
    ["upi_p2p", "upi_p2m", "upi_p2p", "imps", "upi_p2m", "atm", "upi_p2p", "pos", "ecom", "neft", "upi_p2m"];
const COMPLAINTS: [(&str, &str); 4] = [
    ("unauthorised", "I did not make this payment, and my phone was with me."),
    ("goods_not_received", "The order never came, and the seller does not answer."),
    ("duplicate", "I was charged twice for one bill."),
    ("amount_mismatch", "The bill was for less than I was charged."),
];
const FAILURES: [&str; 3] = [
    "The money left my account, and the app said that the payment failed.",
    "पैसे कट गए, पर भुगतान नहीं हुआ।",
    "Debited, but the shop was not paid.",
];

struct Payment {
    txn_id: String,
    amount_paise: i64,
    initiated_at: DateTime<Utc>,
    status: &'static str,
    line: String,
}

struct Staff {
    agent: Client,
    supervisor: Client,
    analyst: Client,
    feed: Client,
}

/// Works under keys of its own, so that timelines name their actors, and revokes them afterwards.
pub async fn fill(admin: &Client, pool: &PgPool) -> anyhow::Result<()> {
    let names = [
        ("support-desk", Role::Agent),
        ("disputes-lead", Role::Supervisor),
        ("risk-desk", Role::Analyst),
        ("core-banking", Role::Feed),
    ];
    let hire = async |(name, role): (&str, Role)| {
        // A fill that was interrupted leaves its keys live.
        let _ = keys::revoke(pool, &local_actor(), name, None).await;
        anyhow::Ok(admin.acting_as(&keys::create(pool, &local_actor(), name, &[role]).await?, HashMap::new()))
    };
    let staff = Staff {
        agent: hire(names[0]).await?,
        supervisor: hire(names[1]).await?,
        analyst: hire(names[2]).await?,
        feed: hire(names[3]).await?,
    };
    staff.work(&payments()).await?;
    for (name, _) in names {
        keys::revoke(pool, &local_actor(), name, None).await?;
    }
    Ok(())
}

fn payments() -> Vec<Payment> {
    let (mut random, now) = (StdRng::seed_from_u64(2026), Utc::now());
    let payment = |index: usize| {
        let channel = CHANNELS[index % CHANNELS.len()];
        let status = match index % 16 {
            0 | 4 => "failed_debited",
            8 => "pending",
            9 => "failed_not_debited",
            _ => "succeeded",
        };
        let days = if status == "succeeded" { 45 } else { 8 };
        let initiated_at = now - TimeDelta::minutes(random.random_range(180..days * 24 * 60));
        let amount_paise = random.random_range(2..400_i64).pow(2) / 2 * 100 + random.random_range(0..2) * 50;
        let (rrn, customer) = (
            6_000_000 * 100_000 + (now.timestamp() % 100_000) * 1000 + index as i64,
            random.random_range(1000..1120),
        );
        let txn_id = format!("{}-{rrn}", channel.split('_').next().unwrap_or(channel).to_uppercase());
        let risk = random.random_range(1..60);
        let line = format!(
            "{txn_id},cust_{customer},acct_{customer},{rrn},{channel},{amount_paise},{},{status},{risk}\n",
            initiated_at.to_rfc3339()
        );
        Payment { txn_id, amount_paise, initiated_at, status, line }
    };
    (0..TRANSACTIONS).map(payment).collect()
}

impl Staff {
    async fn work(&self, payments: &[Payment]) -> anyhow::Result<()> {
        let header =
            "txn_id,customer_id,account_ref,rrn,channel,amount_paise,initiated_at,status,risk_score\n";
        let file: String =
            std::iter::once(header).chain(payments.iter().map(|payment| payment.line.as_str())).collect();
        self.feed
            .send::<Imported>(self.feed.request(Method::POST, &["transaction-imports"])?.body(file))
            .await?;

        for (turn, payment) in payments.iter().skip(2).step_by(37).enumerate() {
            let reasons = [
                "The customer was on a call while paying.",
                "Many small payments to one new payee.",
                "The device changed an hour before.",
            ];
            let flag =
                json!({ "txn_id": payment.txn_id, "reason": reasons[turn % 3], "risk_score": 45 + turn * 6 });
            self.agent.post::<Value>(&["flags"], &flag).await?;
        }
        let mut disputes = Vec::new();
        for (turn, payment) in payments.iter().step_by(4).enumerate() {
            let (reason, description) = if payment.status == "succeeded" {
                COMPLAINTS[turn / 4 % 4]
            } else {
                ("failed_but_debited", FAILURES[turn % 3])
            };
            let complained_at = payment.initiated_at + TimeDelta::hours(2);
            let complaint = json!({ "txn_id": payment.txn_id, "reason_code": reason, "description": description, "complained_at": complained_at });
            disputes.push((payment, self.agent.post::<Dispute>(&["disputes"], &complaint).await?));
        }
        for (turn, (payment, dispute)) in disputes.iter().enumerate() {
            await_verdict(&self.agent, dispute.dispute_id.as_str()).await?;
            self.decide(turn, payment, dispute.dispute_id.as_str()).await?;
            self.pay(turn, payment).await?;
        }

        let reviews: Page<Review> = self.analyst.get(&["reviews"]).await?;
        for (review, status) in
            reviews.items.iter().filter(|review| review.history.len() == 1).zip(["cleared", "in_review"])
        {
            let step = json!({ "status": status, "note": "Spoke to the customer." });
            self.analyst
                .post::<Review>(&["reviews", review.review.review_id.as_str(), "transitions"], &step)
                .await?;
        }
        Ok(())
    }

    async fn decide(&self, turn: usize, payment: &Payment, dispute_id: &str) -> anyhow::Result<()> {
        if self.agent.get::<Dispute>(&["disputes", dispute_id]).await?.status != DisputeStatus::Open {
            return Ok(());
        }
        let (who, transition) = match turn % 7 {
            0 | 1 => (
                &self.agent,
                json!({ "status": "investigating", "note": "Asked the other bank for its records." }),
            ),
            2 => (&self.supervisor, json!({ "status": "upheld", "note": "The other bank confirms it." })),
            3 if payment.status == "succeeded" => (
                &self.supervisor,
                json!({ "status": "rejected", "note": "The merchant has proof of delivery." }),
            ),
            4 if payment.status == "succeeded" => {
                (&self.agent, json!({ "status": "withdrawn", "note": "The merchant refunded the customer." }))
            }
            3 => {
                let stored: Value = self.feed.get(&["transactions", &payment.txn_id]).await?;
                let reversal = json!({
                    "customer_id": stored["customer_id"], "channel": stored["channel"], "amount_paise": payment.amount_paise,
                    "initiated_at": payment.initiated_at, "status": "reversed", "status_at": Utc::now(),
                });
                return Ok(self
                    .feed
                    .put::<Value>(&["transactions", &payment.txn_id], &reversal)
                    .await
                    .map(drop)?);
            }
            _ => return Ok(()),
        };
        Ok(who.post::<Dispute>(&["disputes", dispute_id, "transitions"], &transition).await.map(drop)?)
    }

    /// Core banking pays most credits, some of them late, and has not yet come to the rest.
    async fn pay(&self, turn: usize, payment: &Payment) -> anyhow::Result<()> {
        for kind in [CreditKind::Principal, CreditKind::Compensation] {
            let credits: Page<Credit> = self
                .feed
                .list(&["credits"], &[("txn_id", payment.txn_id.as_str()), ("status", "instructed")])
                .await?;
            let Some(credit) = credits.items.iter().find(|credit| credit.kind == kind && turn % 9 != 5)
            else {
                continue;
            };
            self.feed.post::<Credit>(&["credits", credit.credit_id.as_str(), "claim"], &json!({})).await?;
            let credited_at =
                (payment.initiated_at + TimeDelta::hours(3 + turn as i64 % 5 * 20)).min(Utc::now());
            let (action, body) = match turn % 17 {
                16 => ("fail", json!({ "reason": "The account is frozen." })),
                _ => (
                    "confirm",
                    json!({ "reference": format!("CBS-{}", &credit.credit_id.as_str()[20..]), "credited_at": credited_at }),
                ),
            };
            self.feed.post::<Credit>(&["credits", credit.credit_id.as_str(), action], &body).await?;
        }
        Ok(())
    }
}
