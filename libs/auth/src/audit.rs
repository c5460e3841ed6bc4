//! Who signed in, who did what to keys, events and dead letters, and who exported or redacted what.
//! The table is append-only.

use nivaran_wire::trace;
use nivaran_wire::{AuditEntry, AuditQuery};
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
        trace::trace_id(),
    )
    .execute(executor)
    .await
    .map(drop)
}

/// An action that has begun outside the database, and so cannot commit together with its entry.
/// If the process dies before [`Self::finish`], [`record_abandoned`] makes the entry.
pub struct Intent(i64);

impl Intent {
    pub async fn begin(
        pool: &PgPool,
        actor: &str,
        action: &str,
        target: &str,
        request: Value,
    ) -> sqlx::Result<Self> {
        let insert = sqlx::query_scalar!(
            "INSERT INTO ops.audit_intents (actor, action, target, detail, trace_id)
             VALUES ($1, $2, $3, $4, $5) RETURNING intent_id",
            actor,
            action,
            target,
            request,
            trace::trace_id(),
        );
        insert.fetch_one(pool).await.map(Self)
    }

    /// Writes the audit entry, with the members of `outcome` merged over those of the request. It is
    /// dated from the start, so that it comes before whatever the action set off.
    /// `None` means that nothing happened, and writes no entry.
    pub async fn finish(self, pool: &PgPool, outcome: Option<Value>) -> sqlx::Result<()> {
        let finish = sqlx::query!(
            "WITH done AS (DELETE FROM ops.audit_intents WHERE intent_id = $1 RETURNING *)
             INSERT INTO ops.audit_log (at, actor, action, target, detail, trace_id)
             SELECT at, actor, action, target, detail || $2::jsonb, trace_id FROM done
             WHERE $2 IS NOT NULL",
            self.0,
            outcome,
        );
        finish.execute(pool).await.map(drop)
    }
}

/// Records each action that began over ten minutes ago and never finished, as one whose outcome is
/// unknown.
pub async fn record_abandoned(pool: &PgPool) -> sqlx::Result<()> {
    let record = sqlx::query!(
        r#"WITH abandoned AS (
               DELETE FROM ops.audit_intents WHERE at < now() - interval '10 minutes' RETURNING *
           )
           INSERT INTO ops.audit_log (at, actor, action, target, detail, trace_id)
           SELECT at, actor, action, target, detail || '{"outcome": "unknown"}', trace_id
           FROM abandoned"#
    );
    record.execute(pool).await.map(drop)
}

/// Lists entries before the id `before`, newest first. It ignores `filter`'s `limit` and `cursor`.
pub async fn list(
    pool: &PgPool,
    filter: &AuditQuery,
    before: Option<i64>,
    limit: i64,
) -> sqlx::Result<Vec<AuditEntry>> {
    let mut transaction = pool.begin().await?;
    // A generic plan could not use an index for any of these optional filters.
    sqlx::query!("SET LOCAL plan_cache_mode = force_custom_plan")
        .execute(&mut *transaction)
        .await?;
    let entries = sqlx::query_as!(
        AuditEntry,
        "SELECT entry_id, at, actor, action, target, detail, trace_id FROM ops.audit_log
         WHERE entry_id < $1
           AND ($3::text IS NULL OR actor = $3)
           AND ($4::text IS NULL OR action = $4)
           AND ($5::text IS NULL OR target = $5 OR (detail ? 'ids' AND detail -> 'ids' ? $5))
           AND ($6::timestamptz IS NULL OR at >= $6)
           AND ($7::timestamptz IS NULL OR at < $7)
         ORDER BY entry_id DESC LIMIT $2",
        before.unwrap_or(i64::MAX),
        limit,
        filter.actor,
        filter.action,
        filter.target,
        filter.since,
        filter.until,
    )
    .fetch_all(&mut *transaction)
    .await?;
    transaction.commit().await?;
    Ok(entries)
}
