//! Who did what to keys, events and dead letters, and who exported or redacted what. The table is append-only.

use nivaran_operator::AuditEntry;
use nivaran_server::telemetry;
use serde_json::Value;
use sqlx::{PgExecutor, PgPool};

pub async fn record(
    executor: impl PgExecutor<'_>,
    actor: &str,
    action: &str,
    target: &str,
    detail: Value,
) -> sqlx::Result<()> {
    sqlx::query!(
        "INSERT INTO ops.audit_log (actor, action, target, detail, trace_id)
         VALUES ($1, $2, $3, $4, $5)",
        actor,
        action,
        target,
        detail,
        telemetry::trace_id(),
    )
    .execute(executor)
    .await
    .map(drop)
}

/// Newest first.
pub async fn list(pool: &PgPool, before: Option<i64>, limit: i64) -> sqlx::Result<Vec<AuditEntry>> {
    sqlx::query_as!(
        AuditEntry,
        "SELECT entry_id, at, actor, action, target, detail, trace_id FROM ops.audit_log
         WHERE entry_id < $1 ORDER BY entry_id DESC LIMIT $2",
        before.unwrap_or(i64::MAX),
        limit,
    )
    .fetch_all(pool)
    .await
}
