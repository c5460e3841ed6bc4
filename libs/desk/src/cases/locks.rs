//! A payment's lock, which covers its disputes, postings and reviews.

use nivaran_domain::{DisputeId, TxnId};
use nivaran_postgres::DbTransaction;
use sqlx::{PgConnection, PgExecutor};

use crate::now;

/// What to do about a payment that another transaction has locked.
#[derive(PartialEq)]
pub enum WhenHeld {
    Wait,
    PassOver,
}

/// Locks these payments' customers, to serialise the changes that read all of a customer's
/// payments, such as those that count towards a second approval.
pub(crate) async fn lock_customers(
    connection: &mut PgConnection,
    txn_ids: &[&TxnId],
) -> sqlx::Result<()> {
    if txn_ids.is_empty() {
        return Ok(());
    }
    sqlx::query(
        "SELECT pg_advisory_xact_lock(hashtext('nivaran customer'), key)
         FROM (SELECT DISTINCT hashtext(customer_id) AS key FROM ops.transactions
               WHERE txn_id = ANY(array(SELECT unnest($1::text[]))) ORDER BY 1) customers",
    )
    .bind(Vec::from_iter(txn_ids.iter().map(|txn_id| txn_id.as_str())))
    .execute(connection)
    .await
    .map(drop)
}

/// Locks the same customer's payments that share small-value compensation.
pub(crate) async fn lock_sharing_payments(
    connection: &mut PgConnection,
    txn_id: &TxnId,
) -> sqlx::Result<Vec<TxnId>> {
    sqlx::query!(
        r#"SELECT unnest(ops.lock_payments(ops.sharing_payments(ARRAY[$1]), false)) AS "txn_id!""#,
        txn_id.as_str(),
    )
    .map(|row| row.txn_id.into())
    .fetch_all(connection)
    .await
}

/// Locks the payments that exist, and returns the ids of those that it has locked.
pub async fn lock_payments(
    connection: &mut PgConnection,
    txn_ids: &[&TxnId],
    when_held: WhenHeld,
) -> sqlx::Result<Vec<TxnId>> {
    if txn_ids.is_empty() {
        return Ok(Vec::new());
    }
    sqlx::query!(
        r#"SELECT unnest(ops.lock_payments($1, $2)) AS "txn_id!""#,
        Vec::from_iter(txn_ids.iter().map(|txn_id| txn_id.as_str())) as _,
        when_held == WhenHeld::PassOver,
    )
    .map(|row| row.txn_id.into())
    .fetch_all(connection)
    .await
}

/// Finds the unassigned, unfinished dispute that is due soonest, and locks its payment. It skips
/// locked payments, so that agents who ask at once get different disputes.
pub async fn lock_next_untaken(
    transaction: &mut DbTransaction,
) -> sqlx::Result<Option<(TxnId, DisputeId)>> {
    sqlx::query!(
        "SELECT t.txn_id, d.dispute_id FROM ops.disputes d JOIN ops.transactions t USING (txn_id)
         WHERE d.assignee IS NULL AND d.status IN ('open', 'investigating')
           AND d.txn_id <> ALL((SELECT ops.set_aside_payments())::text[])
         ORDER BY d.tat_due_at, d.dispute_id LIMIT 1
         FOR NO KEY UPDATE OF t SKIP LOCKED"
    )
    .map(|row| (row.txn_id.into(), row.dispute_id.into()))
    .fetch_optional(&mut **transaction)
    .await
}

/// As [`lock_next_untaken`], but it takes no lock and skips no locked payment.
pub async fn next_untaken(
    executor: impl PgExecutor<'_>,
) -> sqlx::Result<Option<(TxnId, DisputeId)>> {
    sqlx::query!(
        "SELECT txn_id, dispute_id FROM ops.disputes
         WHERE assignee IS NULL AND status IN ('open', 'investigating')
           AND txn_id <> ALL((SELECT ops.set_aside_payments())::text[])
         ORDER BY tat_due_at, dispute_id LIMIT 1"
    )
    .map(|row| (row.txn_id.into(), row.dispute_id.into()))
    .fetch_optional(executor)
    .await
}

/// Locks up to `limit` payments that have a timer due, passing over those that another worker
/// holds.
pub async fn lock_payments_with_due_timers(
    transaction: &mut DbTransaction,
    limit: i64,
) -> sqlx::Result<Vec<TxnId>> {
    sqlx::query!(
        "SELECT t.txn_id FROM ops.disputes d JOIN ops.transactions t USING (txn_id)
         WHERE d.settled_at IS NULL AND d.txn_id <> ALL((SELECT ops.set_aside_payments())::text[])
           AND least(remind_at, breach_at, judge_at, provisional_remind_at, provisional_breach_at) <= $1
         ORDER BY least(remind_at, breach_at, judge_at, provisional_remind_at, provisional_breach_at)
         LIMIT $2
         FOR NO KEY UPDATE OF t SKIP LOCKED",
        now(),
        limit,
    )
    .map(|row| row.txn_id.into())
    .fetch_all(&mut **transaction)
    .await
}
