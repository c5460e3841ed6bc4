//! The staged rows that do nothing but create a payment.

use nivaran_domain::{Payment, Row};
use nivaran_postgres::DbTransaction;
use sqlx::AssertSqlSafe;

const NEW_PAYMENTS: &str = "import_lines l
    WHERE NOT EXISTS (SELECT FROM import_ids_to_decide d WHERE d.txn_id = l.txn_id)";

/// Puts the ids of all other rows into `import_ids_to_decide`, and returns how many rows are left.
pub(super) async fn find(transaction: &mut DbTransaction) -> sqlx::Result<u64> {
    // Autovacuum never analyses a temporary table.
    let sql = "
        ANALYZE import_lines (txn_id, id_as_a_number, id_with_other_zeros);
        INSERT INTO import_ids_to_decide
        SELECT txn_id FROM import_lines
        GROUP BY txn_id HAVING count(*) > 1 OR count(customer_id) = 0
        UNION
        SELECT txn_id FROM import_lines JOIN ops.transactions USING (txn_id)
        UNION
        SELECT l.txn_id FROM import_lines l JOIN ops.transactions t ON t.txn_id = l.id_as_a_number
        UNION
        SELECT l.txn_id FROM import_lines l
        JOIN ops.transactions t ON t.txn_id = l.id_with_other_zeros;
        ANALYZE import_ids_to_decide";
    execute(transaction, sql).await?;
    count(transaction).await
}

/// Inserts the new payments, and returns how many. One that the feed has stored since [`find`] goes
/// to `import_ids_to_decide`.
pub(super) async fn insert(transaction: &mut DbTransaction) -> sqlx::Result<u64> {
    let columns = Payment::COLUMNS.iter().copied();
    let is_staged = |name: &&str| !["feed_record", "overpaid_paise"].contains(name);
    let columns = Vec::from_iter(columns.filter(is_staged)).join(", ");
    let sql = format!(
        "INSERT INTO ops.transactions ({columns}) SELECT {columns} FROM {NEW_PAYMENTS}
         ORDER BY txn_id ON CONFLICT DO NOTHING"
    );
    let inserted = execute(transaction, &sql).await?;
    if inserted < count(transaction).await? {
        let sql = format!(
            "INSERT INTO import_ids_to_decide
             SELECT txn_id FROM (SELECT txn_id FROM {NEW_PAYMENTS}) new
             JOIN ops.transactions t USING (txn_id) WHERE t.xmin <> pg_current_xact_id()::xid;
             ANALYZE import_ids_to_decide"
        );
        execute(transaction, &sql).await?;
    }
    let sql = format!(
        "INSERT INTO ops.unattended (initiated_at, txn_id, channel, paise, may_open)
         SELECT initiated_at, txn_id, channel, unattended_paise, may_open
         FROM {NEW_PAYMENTS} AND unattended_paise IS NOT NULL"
    );
    execute(transaction, &sql).await?;
    Ok(inserted)
}

async fn count(transaction: &mut DbTransaction) -> sqlx::Result<u64> {
    let sql = AssertSqlSafe(format!("SELECT count(*) FROM {NEW_PAYMENTS}"));
    let count: i64 = sqlx::query_scalar(sql)
        .fetch_one(&mut **transaction)
        .await?;
    Ok(count.unsigned_abs())
}

/// Returns how many rows it has written.
pub(super) async fn execute(transaction: &mut DbTransaction, sql: &str) -> sqlx::Result<u64> {
    let done = sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut **transaction);
    Ok(done.await?.rows_affected())
}
