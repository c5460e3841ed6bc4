//! Turns decisions into rows.

use chrono::{DateTime, Utc};
use nivaran_domain::{Author, Case, Decision, Dispute, Entry, TxnId};
use nivaran_outbox::{NewEvent, enqueue_all};
use nivaran_postgres::DbTransaction;
use serde::Serialize;
use sqlx::types::Json;
use sqlx::{AssertSqlSafe, PgConnection};
use tracing::Span;

use crate::events::outbox_row;
use crate::reviews;
use crate::rows::Columns;

/// Inserts the payments that are not stored yet, and returns their ids.
pub(crate) async fn insert_absent(
    connection: &mut PgConnection,
    payments: Vec<&nivaran_domain::Transaction>,
) -> sqlx::Result<Vec<TxnId>> {
    let Some(columns) = Columns::of(&payments) else {
        return Ok(Vec::new());
    };
    let sql = format!(
        "{} ON CONFLICT DO NOTHING RETURNING txn_id",
        columns.insert("ops.transactions", "$1")
    );
    let inserted: Vec<String> = sqlx::query_scalar(AssertSqlSafe(sql))
        .bind(Json(payments))
        .fetch_all(connection)
        .await?;
    Ok(inserted.into_iter().map(TxnId::from).collect())
}

/// What the facts of some decisions add beside their cases.
#[derive(Default)]
pub(crate) struct Writes {
    timeline: Vec<Entry>,
    events: Vec<NewEvent>,
    recoveries: Vec<reviews::Recovery>,
}

impl Writes {
    pub fn add(
        &mut self,
        decision: &Decision,
        author: &Author,
        span: &Span,
        now: DateTime<Utc>,
    ) -> sqlx::Result<()> {
        self.timeline.extend(decision.timeline(author, now));
        for event in decision.events() {
            self.events
                .push(outbox_row(&decision.case.transaction.txn_id, &event)?.in_span(span));
        }
        self.recoveries.extend(
            decision
                .overpayments()
                .map(|overpayment| reviews::Recovery {
                    txn_id: decision.case.transaction.txn_id.clone(),
                    actor: author.name.clone(),
                    note: overpayment.to_string(),
                }),
        );
        Ok(())
    }

    /// Writes whatever differs between each case as stored and as decided, and everything that was
    /// added. Credits come after payments, disputes and debits, because the database checks a new
    /// credit against those.
    pub async fn save(
        self,
        transaction: &mut DbTransaction,
        cases: Vec<(&Case, &Case)>,
        now: DateTime<Utc>,
    ) -> sqlx::Result<()> {
        let mut payments = Vec::new();
        let mut disputes = Vec::new();
        let mut credits = Vec::new();
        let mut debits = Vec::new();
        let mut riskier = Vec::new();
        for (before, after) in cases {
            if after.transaction.risk_score > before.transaction.risk_score {
                riskier.push(after.transaction.txn_id.as_str());
            }
            payments
                .extend((before.transaction != after.transaction).then_some(&after.transaction));
            disputes.extend(
                after
                    .disputes
                    .iter()
                    .filter(|dispute| !before.disputes.contains(dispute)),
            );
            credits.extend(
                after
                    .credits
                    .iter()
                    .filter(|credit| !before.credits.contains(credit)),
            );
            debits.extend(
                after
                    .debits
                    .iter()
                    .filter(|debit| !before.debits.contains(debit)),
            );
        }
        // A unique index is checked row by row, so a dispute must finish before another reopens.
        disputes.sort_by_key(|dispute| dispute.status.is_unfinished());

        if let Some(columns) = Columns::of(&payments) {
            let sql = columns.update("ops.transactions", "txn_id", "$1");
            sqlx::query(AssertSqlSafe(sql))
                .bind(Json(payments))
                .execute(&mut **transaction)
                .await?;
        }
        save_disputes_and_entries(transaction, &disputes, &self.timeline).await?;
        upsert(transaction, "ops.debits", "debit_id", &debits).await?;
        upsert(transaction, "ops.credits", "credit_id", &credits).await?;
        reviews::note_raised_scores(transaction, &riskier).await?;
        for recovery in self.recoveries {
            reviews::open_recovery(transaction, recovery, now).await?;
        }
        enqueue_all(transaction, &self.events).await
    }
}

async fn upsert(
    connection: &mut PgConnection,
    table: &str,
    key: &str,
    rows: &[impl Serialize + Sync],
) -> sqlx::Result<()> {
    let Some(columns) = Columns::of(rows) else {
        return Ok(());
    };
    let query = sqlx::query(AssertSqlSafe(columns.upsert(table, key, "$1"))).bind(Json(rows));
    query.execute(connection).await.map(drop)
}

/// Most changes write both, and one statement saves a round trip.
async fn save_disputes_and_entries(
    connection: &mut PgConnection,
    disputes: &[&Dispute],
    entries: &[Entry],
) -> sqlx::Result<()> {
    let save_disputes =
        Columns::of(disputes).map(|columns| columns.upsert("ops.disputes", "dispute_id", "$1"));
    let add_entries = Columns::of(entries).map(|columns| columns.insert("ops.timeline", "$2"));
    let sql = match (save_disputes, add_entries) {
        (Some(save_disputes), Some(add_entries)) => {
            format!("WITH saved AS ({save_disputes}) {add_entries}")
        }
        (Some(only), None) | (None, Some(only)) => only,
        (None, None) => return Ok(()),
    };
    sqlx::query(AssertSqlSafe(sql))
        .bind(Json(disputes))
        .bind(Json(entries))
        .execute(connection)
        .await
        .map(drop)
}
