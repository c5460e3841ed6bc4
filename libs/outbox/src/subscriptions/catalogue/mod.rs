//! The stored subscriptions. Each function that writes expects to be in a transaction.

mod queues;
mod read;

use nivaran_wire::{
    SavedSubscription, Subscription, SubscriptionKind, SubscriptionStart, SubscriptionState,
};
use sqlx::PgConnection;
use url::Url;

pub use self::queues::reserve_relay_queue;
pub use self::read::{all, find, list};
use crate::subscriptions::definition::Definition;
use crate::subscriptions::error::SubscriptionError;
use crate::subscriptions::key::{KeyError, SecretsKeys};
use crate::subscriptions::{event_types, webhooks};

type Result<T> = std::result::Result<T, SubscriptionError>;

pub struct Saved {
    pub is_new: bool,
    pub answer: SavedSubscription,
}

/// Creates the subscription, or changes the one of that name.
pub async fn save(
    connection: &mut PgConnection,
    keys: &SecretsKeys,
    definition: &Definition,
) -> Result<Saved> {
    let warnings = event_types::check(connection, &definition.name, &definition.types).await?;
    let webhook = match definition.webhook_url() {
        Some(url) => Some((url, webhooks::key_for_writing(connection, keys).await?)),
        None => None,
    };
    let new_id = insert(connection, definition).await?;
    let id = match new_id {
        Some(id) => id,
        None => update(connection, keys, definition).await?,
    };
    queues::attach(connection, id, definition).await?;
    let mut secret = None;
    if let Some((url, key)) = webhook {
        webhooks::store_url(connection, key, id, url).await?;
        secret = webhooks::add_missing_secret(connection, key, id).await?;
    }
    let subscription = find(connection, keys, &definition.name).await?;
    Ok(Saved {
        is_new: new_id.is_some(),
        answer: SavedSubscription {
            subscription,
            secret,
            warnings,
        },
    })
}

/// Returns the subscription as it last was.
pub async fn delete(
    connection: &mut PgConnection,
    keys: &SecretsKeys,
    name: &str,
) -> Result<Subscription> {
    let id = lock(connection, name).await?;
    let last = find(&mut *connection, keys, name).await?;
    sqlx::query!(
        "DELETE FROM ops.subscriptions WHERE subscription_id = $1",
        id
    )
    .execute(connection)
    .await?;
    Ok(last)
}

pub async fn set_state(
    connection: &mut PgConnection,
    keys: &SecretsKeys,
    name: &str,
    state: SubscriptionState,
) -> Result<Subscription> {
    let id = lock(connection, name).await?;
    if state == SubscriptionState::Active {
        queues::require_own_queue(connection, id).await?;
        let hurry = sqlx::query!("SELECT FROM ops.hurry_deliveries($1, true)", id);
        hurry.execute(&mut *connection).await?;
    }
    sqlx::query!(
        "UPDATE ops.subscriptions SET state = $2, throttled_until = DEFAULT
         WHERE subscription_id = $1",
        id,
        <&str>::from(state),
    )
    .execute(&mut *connection)
    .await?;
    find(connection, keys, name).await
}

/// Gives the webhook a new secret. Each old one also signs for a day after it was replaced.
pub async fn rotate_secret(
    connection: &mut PgConnection,
    keys: &SecretsKeys,
    name: &str,
) -> Result<SavedSubscription> {
    if find(&mut *connection, keys, name).await?.kind != SubscriptionKind::Webhook {
        return Err(SubscriptionError::Conflict(
            "Only a webhook has a secret.".into(),
        ));
    }
    let key = webhooks::key_for_writing(connection, keys).await?;
    let id = lock(connection, name).await?;
    if webhooks::reveal(&mut *connection, keys, name)
        .await?
        .is_empty()
    {
        return Err(KeyError::Forgotten.into());
    }
    sqlx::query!(
        "WITH expired AS (
             DELETE FROM ops.subscription_secrets WHERE subscription_id = $1 AND expires_at < now()
         )
         UPDATE ops.subscription_secrets SET expires_at = now() + interval '24 hours'
         WHERE subscription_id = $1 AND expires_at IS NULL",
        id,
    )
    .execute(&mut *connection)
    .await?;
    Ok(SavedSubscription {
        secret: webhooks::add_missing_secret(connection, key, id).await?,
        subscription: find(connection, keys, name).await?,
        warnings: Vec::new(),
    })
}

pub(crate) async fn id_of(connection: &mut PgConnection, name: &str) -> Result<i32> {
    let id = sqlx::query_scalar!(
        "SELECT subscription_id FROM ops.subscriptions WHERE name = $1",
        name
    );
    id.fetch_optional(connection)
        .await?
        .ok_or(SubscriptionError::NotFound)
}

/// Waits for a relay that is claiming or recording this subscription's deliveries, and keeps the
/// next one out until the commit. Returns the subscription's id.
pub(crate) async fn lock(connection: &mut PgConnection, name: &str) -> Result<i32> {
    let id = id_of(connection, name).await?;
    sqlx::query!("SELECT FROM ops.lock_destination($1)", id)
        .execute(connection)
        .await?;
    Ok(id)
}

/// Returns the new subscription's id, or `None` if the name is taken.
async fn insert(
    connection: &mut PgConnection,
    definition: &Definition,
) -> sqlx::Result<Option<i32>> {
    sqlx::query_scalar!(
        "INSERT INTO ops.subscriptions (name, kind, url, types, ordered, retries, catch_up_after)
         VALUES ($1, $2, $3, $4, $5, $6, $7)
         ON CONFLICT (name) DO NOTHING RETURNING subscription_id",
        definition.name,
        <&str>::from(definition.kind),
        definition.queue_url(),
        &definition.types,
        definition.ordered,
        definition.retries.as_deref(),
        (definition.start == SubscriptionStart::Earliest).then_some(0_i64),
    )
    .fetch_optional(connection)
    .await
}

/// Returns the subscription's id.
async fn update(
    connection: &mut PgConnection,
    keys: &SecretsKeys,
    definition: &Definition,
) -> Result<i32> {
    let id = lock(connection, &definition.name).await?;
    let before = find(&mut *connection, keys, &definition.name).await?;
    if before.kind != definition.kind {
        return Err(SubscriptionError::Conflict(format!(
            "Its kind is {}, which cannot change. Delete it first, or choose another name.",
            before.kind
        )));
    }
    sqlx::query!(
        "UPDATE ops.subscriptions
         SET url = $2, types = $3, ordered = $4, retries = $5
         WHERE subscription_id = $1",
        id,
        definition.queue_url(),
        &definition.types,
        definition.ordered,
        definition.retries.as_deref(),
    )
    .execute(&mut *connection)
    .await?;
    if before.url.as_deref() != definition.url.as_ref().map(Url::as_str) {
        forget_old_address(connection, id).await?;
    }
    if definition.ordered && !before.ordered {
        // Only a tracked delivery holds back the later ones of its key.
        let track = sqlx::query!(
            "SELECT FROM ops.track_claimed($1, array(
                 SELECT unnest(positions) FROM ops.claims WHERE destination = $1))",
            id,
        );
        track.execute(&mut *connection).await?;
    }
    if before.ordered && !definition.ordered {
        release_waiting_deliveries(connection, id).await?;
    }
    Ok(id)
}

/// Ends the waits that the old address caused, and has its answers to the calls under way ignored.
async fn forget_old_address(connection: &mut PgConnection, id: i32) -> sqlx::Result<()> {
    let expire = sqlx::query!(
        "WITH claims AS (UPDATE ops.claims SET expires_at = 'epoch' WHERE destination = $1)
         UPDATE ops.subscriptions SET throttled_until = DEFAULT WHERE subscription_id = $1",
        id,
    );
    expire.execute(&mut *connection).await?;
    let make_due = sqlx::query!(
        "SELECT FROM ops.release_expired_claims(), ops.hurry_deliveries($1, true)",
        id
    );
    make_due.execute(connection).await.map(drop)
}

async fn release_waiting_deliveries(connection: &mut PgConnection, id: i32) -> sqlx::Result<()> {
    sqlx::query!(
        "UPDATE ops.tracked_deliveries d
         SET due_at = greatest(now(), not_before),
             ready_at = least(ready_at, greatest(now(), not_before))
         FROM ops.outbox o
         WHERE destination = $1 AND state = 'pending' AND due_at IS NULL AND NOT is_claimed
           AND o.position = d.position",
        id,
    )
    .execute(connection)
    .await
    .map(drop)
}
