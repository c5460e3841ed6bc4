//! API keys, stored only as hashes.

use anyhow::ensure;
use chrono::{DateTime, Utc};
use nivaran_text::IdGrammar;
use serde::Serialize;
use serde_json::json;
use sha2::{Digest, Sha256};
use sqlx::{PgExecutor, PgPool};

use crate::audit;

/// The caller that `NIVARAN_ADMIN_KEY` stands for.
pub const BOOTSTRAP: &str = "bootstrap-admin";
/// Names that appear as actors on their own account.
const RESERVED: [&str; 3] = [BOOTSTRAP, "events-worker", "ingest-worker"];
const NAME_GRAMMAR: IdGrammar = IdGrammar {
    punctuation: "_.@-",
};
const PREFIX_CHARS: usize = 12;

pub(crate) type KeyHash = [u8; 32];

#[derive(Debug, Serialize)]
pub struct KeyRecord {
    pub name: String,
    pub prefix: String,
    pub roles: Vec<String>,
    pub created_at: DateTime<Utc>,
    pub revoked_at: Option<DateTime<Utc>>,
}

pub fn generate() -> String {
    format!("nvk_{}", hex::encode(rand::random::<[u8; 32]>()))
}

pub(crate) fn hash(key: &str) -> KeyHash {
    Sha256::digest(key).into()
}

/// Returns the new key, which cannot be read again. A name holds at most two live keys, for
/// rotation.
pub async fn create(
    pool: &PgPool,
    actor: &str,
    name: &str,
    roles: &[impl AsRef<str>],
) -> anyhow::Result<String> {
    ensure!(NAME_GRAMMAR.allows(name), "a key's name is {NAME_GRAMMAR}");
    ensure!(!RESERVED.contains(&name), "the name {name} is reserved");
    ensure!(!roles.is_empty(), "a key needs a role");

    let key = generate();
    let roles: Vec<_> = roles.iter().map(|role| role.as_ref().to_owned()).collect();
    let mut transaction = pool.begin().await?;
    sqlx::query!("LOCK ops.api_keys IN SHARE ROW EXCLUSIVE MODE")
        .execute(&mut *transaction)
        .await?;
    let inserted = sqlx::query!(
        "INSERT INTO ops.api_keys (key_hash, prefix, name, roles)
         SELECT $1, $2, $3, $4
         WHERE (SELECT count(*) FROM ops.api_keys WHERE name = $3 AND revoked_at IS NULL) < 2",
        &hash(&key),
        &key[..PREFIX_CHARS],
        name,
        &roles,
    )
    .execute(&mut *transaction)
    .await?;
    ensure!(
        inserted.rows_affected() == 1,
        "{name} has two keys already; revoke one first"
    );
    audit::record(
        &mut *transaction,
        actor,
        "key.create",
        name,
        json!({ "prefix": &key[..PREFIX_CHARS], "roles": roles }),
    )
    .await?;
    transaction.commit().await?;
    Ok(key)
}

/// The roles of the name's live keys. `None` if it has no live key.
pub async fn roles_of(
    executor: impl PgExecutor<'_>,
    name: &str,
) -> sqlx::Result<Option<Vec<String>>> {
    sqlx::query_scalar!(
        "SELECT array_agg(role) FROM ops.api_keys, unnest(roles) role
         WHERE name = $1 AND revoked_at IS NULL",
        name
    )
    .fetch_one(executor)
    .await
}

pub async fn list(pool: &PgPool) -> sqlx::Result<Vec<KeyRecord>> {
    sqlx::query_as!(
        KeyRecord,
        "SELECT name, prefix, roles, created_at, revoked_at FROM ops.api_keys
         ORDER BY name, created_at"
    )
    .fetch_all(pool)
    .await
}

/// Revokes the name's keys, or only the one with `prefix`, and returns their prefixes.
pub async fn revoke(
    pool: &PgPool,
    actor: &str,
    name: &str,
    prefix: Option<&str>,
) -> anyhow::Result<Vec<String>> {
    let mut transaction = pool.begin().await?;
    let revoked = sqlx::query_scalar!(
        "UPDATE ops.api_keys SET revoked_at = now()
         WHERE name = $1 AND prefix = coalesce($2, prefix) AND revoked_at IS NULL RETURNING prefix",
        name,
        prefix,
    )
    .fetch_all(&mut *transaction)
    .await?;
    ensure!(
        !revoked.is_empty(),
        "{name:?} has no such live key; see `nivaran keys list`"
    );
    audit::record(
        &mut *transaction,
        actor,
        "key.revoke",
        name,
        json!({ "prefixes": revoked }),
    )
    .await?;
    transaction.commit().await?;
    Ok(revoked)
}
