//! Subscriptions with their backlogs.

use nivaran_wire::{Open, Subscription};
use sqlx::PgExecutor;

use crate::subscriptions::error::SubscriptionError;
use crate::subscriptions::key::SecretsKeys;
use crate::subscriptions::webhooks::Stored;

pub async fn find(
    executor: impl PgExecutor<'_>,
    keys: &SecretsKeys,
    name: &str,
) -> Result<Subscription, SubscriptionError> {
    select(executor, keys, Some(name), "", 1)
        .await?
        .pop()
        .ok_or(SubscriptionError::NotFound)
}

/// Lists up to `limit` subscriptions by name, starting after the name `after`.
pub async fn list(
    executor: impl PgExecutor<'_>,
    keys: &SecretsKeys,
    after: Option<&str>,
    limit: i64,
) -> sqlx::Result<Vec<Subscription>> {
    select(executor, keys, None, after.unwrap_or_default(), limit).await
}

/// Every subscription, for reporting backlogs. The URLs of webhooks are not decrypted.
pub async fn all(executor: impl PgExecutor<'_>) -> sqlx::Result<Vec<Subscription>> {
    list(executor, &SecretsKeys::default(), None, i64::MAX).await
}

async fn select(
    executor: impl PgExecutor<'_>,
    keys: &SecretsKeys,
    name: Option<&str>,
    after: &str,
    limit: i64,
) -> sqlx::Result<Vec<Subscription>> {
    sqlx::query!(
        r#"SELECT name, kind, url, types, ordered, retries, s.state, last_error, last_error_at,
                  s.subscription_id, encrypted_url, key_id,
                  created_at, catch_up_after IS NOT NULL AS "catching_up!",
                  pending AS "pending!", delayed AS "delayed!", failed AS "failed!",
                  extract(epoch FROM now() - pending_since)::float8 AS pending_age,
                  extract(epoch FROM now() - least(pending_since, failed_since,
                                                   unprocessed_since))::float8 AS held_age,
                  CASE WHEN throttled_until > now() THEN throttled_until END AS throttled_until,
                  (SELECT (SELECT count(*) FROM ops.queue_messages WHERE queue = dead_letter_queue)
                   FROM ops.queues q WHERE q.name = s.name AND kind = 'postgres') AS dead_letters
           FROM (SELECT * FROM ops.subscriptions
                 WHERE name = coalesce($1, name) AND name > $2 ORDER BY name LIMIT $3) s,
                ops.backlog(subscription_id),
                -- What a consumer has processed is pruned in time, so what it has not ends up
                -- among the oldest sends. Reading only those keeps this cheap.
                LATERAL (SELECT min(ops.waiting_since(position)) AS unprocessed_since
                         FROM ops.subscription_consumers c, LATERAL (
                             SELECT position
                             FROM ops.unprocessed_events(consumer, c.subscription_id)
                             WHERE send_id <= (SELECT least(9e18::bigint, ops.next_checkpoint(
                                 ARRAY[c.subscription_id], 0, 'infinity')))
                             ORDER BY send_id LIMIT 1) first
                         WHERE c.subscription_id = s.subscription_id) unprocessed
           ORDER BY name"#,
        name,
        after,
        limit,
    )
    .map(|row| Subscription {
        name: row.name,
        kind: Open::named(&row.kind),
        url: row.url.or_else(|| {
            let stored = Stored {
                subscription_id: row.subscription_id,
                url: None,
                encrypted_url: row.encrypted_url,
                key_id: row.key_id,
                secrets: Vec::new(),
            };
            stored.read(keys).ok().map(|(url, _)| url.into())
        }),
        types: row.types,
        ordered: row.ordered,
        retries: row.retries,
        state: Open::named(&row.state),
        catching_up: row.catching_up,
        pending: row.pending,
        delayed: row.delayed,
        failed: row.failed,
        dead_letters: row.dead_letters,
        throttled_until: row.throttled_until,
        oldest_pending_age_seconds: row.pending_age,
        oldest_held_age_seconds: row.held_age,
        last_error: row.last_error,
        last_error_at: row.last_error_at,
        created_at: row.created_at,
    })
    .fetch_all(executor)
    .await
}
