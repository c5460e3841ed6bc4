//! Turns decisions into rows. Rows travel as JSON arrays, so one statement serves a batch of any size.

use chrono::{DateTime, Utc};
use nivaran_domain::events::Announcement;
use nivaran_domain::{Author, Case, Decision, Entry};
use nivaran_outbox::{NewEvent, enqueue_all};
use sqlx::PgConnection;
use sqlx::types::Json;

use crate::{Transaction, reviews};

/// Inserts the transactions that are not stored yet, and returns their ids.
pub(crate) async fn insert_absent(
    connection: &mut PgConnection,
    transactions: Vec<&nivaran_domain::Transaction>,
) -> sqlx::Result<Vec<String>> {
    if transactions.is_empty() {
        return Ok(Vec::new());
    }
    sqlx::query_scalar!(
        "INSERT INTO ops.transactions (txn_id, customer_id, channel, amount_paise, initiated_at, status, status_at, rrn, account_ref, risk_score)
         SELECT txn_id, customer_id, channel, amount_paise, initiated_at, status, status_at, rrn, account_ref, risk_score
         FROM jsonb_populate_recordset(NULL::ops.transactions, $1)
         ON CONFLICT DO NOTHING RETURNING txn_id",
        Json(transactions) as _,
    )
    .fetch_all(connection)
    .await
}

/// What decisions add beside their cases.
#[derive(Default)]
pub(crate) struct Writes {
    timeline: Vec<Entry>,
    events: Vec<Announcement>,
    recoveries: Vec<reviews::Recovery>,
}

impl Writes {
    pub fn note(&mut self, decision: &Decision, author: &Author) {
        self.timeline.extend_from_slice(&decision.timeline);
        self.events.extend_from_slice(&decision.events);
        for note in decision.recoveries.iter().cloned() {
            self.recoveries.push(reviews::Recovery {
                txn_id: decision.case.transaction.txn_id.clone(),
                actor: author.name.clone(),
                note,
            });
        }
    }

    /// Writes whatever differs between each case as stored and as decided, and everything noted.
    pub async fn save(
        self,
        transaction: &mut Transaction,
        cases: Vec<(&Case, &Case)>,
        now: DateTime<Utc>,
    ) -> sqlx::Result<()> {
        let (mut transactions, mut disputes, mut credits) = (Vec::new(), Vec::new(), Vec::new());
        for (before, after) in cases {
            transactions.extend((before.transaction != after.transaction).then_some(&after.transaction));
            disputes.extend(after.disputes.iter().filter(|dispute| !before.disputes.contains(dispute)));
            credits.extend(after.credits.iter().filter(|credit| !before.credits.contains(credit)));
        }
        // A unique index is checked row by row, so a dispute must finish before another reopens. Credits are
        // already in order: a cancelled one is older than its replacement.
        disputes.sort_by_key(|dispute| dispute.status.is_unfinished());

        if !transactions.is_empty() {
            sqlx::query!(
                "UPDATE ops.transactions t
                 SET (status, status_at, rrn, account_ref, credit_id, risk_score)
                   = (new.status, new.status_at, new.rrn, new.account_ref, new.credit_id, new.risk_score)
                 FROM jsonb_populate_recordset(NULL::ops.transactions, $1) new WHERE t.txn_id = new.txn_id",
                Json(transactions) as _,
            )
            .execute(&mut **transaction)
            .await?;
        }
        if !(disputes.is_empty() && self.timeline.is_empty()) {
            sqlx::query!(
                "WITH disputes AS (
                     INSERT INTO ops.disputes (dispute_id, txn_id, customer_id, reason_code, amount_paise, description, status,
                         tat_due_at, tat_rule, compensation_per_day_paise, complained_at, created_by, created_at, trace_id,
                         settled_at, remind_at, breach_at, declined_because)
                     SELECT dispute_id, txn_id, customer_id, reason_code, amount_paise, description, status,
                         tat_due_at, tat_rule, compensation_per_day_paise, complained_at, created_by, created_at, trace_id,
                         settled_at, remind_at, breach_at, declined_because
                     FROM jsonb_populate_recordset(NULL::ops.disputes, $1)
                     ON CONFLICT (dispute_id) DO UPDATE SET (status, settled_at, remind_at, breach_at, declined_because)
                         = (excluded.status, excluded.settled_at, excluded.remind_at, excluded.breach_at, excluded.declined_because)
                 )
                 INSERT INTO ops.timeline (dispute_id, kind, at, actor, trace_id, detail)
                 SELECT dispute_id, kind, at, actor, trace_id, detail FROM jsonb_populate_recordset(NULL::ops.timeline, $2)",
                Json(disputes) as _,
                Json(self.timeline) as _,
            )
            .execute(&mut **transaction)
            .await?;
        }
        if !credits.is_empty() {
            sqlx::query!(
                "INSERT INTO ops.credits (credit_id, txn_id, dispute_id, kind, amount_paise, status, created_at, claimed_at,
                     claimed_by, credited_at, reference, failures, failure_reason, contested)
                 SELECT credit_id, txn_id, dispute_id, kind, amount_paise, status, created_at, claimed_at,
                     claimed_by, credited_at, reference, failures, failure_reason, contested
                 FROM jsonb_populate_recordset(NULL::ops.credits, $1)
                 ON CONFLICT (credit_id) DO UPDATE SET (status, claimed_at, claimed_by, credited_at, reference, failures, failure_reason, contested)
                     = (excluded.status, excluded.claimed_at, excluded.claimed_by, excluded.credited_at, excluded.reference,
                        excluded.failures, excluded.failure_reason, excluded.contested)",
                Json(credits) as _,
            )
            .execute(&mut **transaction)
            .await?;
        }
        for recovery in self.recoveries {
            reviews::open_recovery(transaction, recovery, now).await?;
        }
        let events = self.events.into_iter().map(|event| match event {
            Announcement::DisputeRaised(dispute_id, payload) => NewEvent::new(dispute_id, &payload),
            Announcement::TransactionStatusChanged(txn_id, payload) => NewEvent::new(txn_id, &payload),
        });
        enqueue_all(transaction, &events.collect::<sqlx::Result<Vec<_>>>()?).await
    }
}
