//! Sessions: tokens that work as a key does, for a limited time, and that the server can end.

use std::time::Duration;

use chrono::{DateTime, Utc};
use nivaran_postgres::DbTransaction;
use nivaran_wire::Problem;
use nivaran_wire::problem::{FORBIDDEN, NO_SUCH_KEY, NOT_FOUND, UNAUTHENTICATED};
use serde_json::json;
use sqlx::PgPool;

use crate::audit;
use crate::caller::{Bearer, Caller, SecretHash};
use crate::keys::hash;
use crate::people::{self, Vouched};

const LIFETIME: Duration = Duration::from_secs(12 * 3600);
const CUSTOMER_LIFETIME: Duration = Duration::from_secs(3600);

/// Shortens a session. It never outlasts the default lifetime of its kind, or its key.
#[derive(Default, Clone, Copy)]
pub struct Limits {
    pub lifetime: Option<Duration>,
    /// It ends this long after its start, or after it was last [renewed](renew).
    pub idle: Option<Duration>,
}

pub struct Started {
    /// Only its hash is stored, so it cannot be read again.
    pub token: String,
    pub expires_at: DateTime<Utc>,
}

struct NewSession<'a> {
    key_hash: Option<SecretHash>,
    person_id: &'a str,
    name: &'a str,
    roles: &'a [String],
    customer_id: Option<&'a str>,
}

/// Starts a session for the holder of a key or, with `customer_id`, a customer's token.
pub async fn start_with_key(
    pool: &PgPool,
    caller: &Caller,
    customer_id: Option<&str>,
    limits: Limits,
) -> Result<Started, Problem> {
    let Bearer::Key(key_hash) = caller.bearer else {
        return Err(FORBIDDEN.because("Only a key can start a session. This is a session's token."));
    };
    // No key's name has a colon, so none can pass for a customer.
    let name = customer_id.map_or_else(|| caller.name.to_string(), |id| format!("customer:{id}"));
    let session = NewSession {
        key_hash: Some(key_hash),
        person_id: &caller.person_id,
        name: &name,
        roles: customer_id.map_or(&caller.roles, |_| &[]),
        customer_id,
    };
    Ok(store_and_commit(pool.begin().await?, session, limits).await?)
}

/// Starts a session for someone who has come by single sign-on.
pub async fn start_for(pool: &PgPool, vouched: &Vouched, limits: Limits) -> sqlx::Result<Started> {
    let mut transaction = pool.begin().await?;
    let (person_id, name) = people::record_sign_in(&mut transaction, vouched).await?;
    let session = NewSession {
        key_hash: None,
        person_id: &person_id,
        name: &name,
        roles: &vouched.roles,
        customer_id: None,
    };
    store_and_commit(transaction, session, limits).await
}

/// Stores the session and audits it. Customers' tokens are not audited, since a chatbot would flood
/// the log with them.
async fn store_and_commit(
    mut transaction: DbTransaction,
    session: NewSession<'_>,
    limits: Limits,
) -> sqlx::Result<Started> {
    let token = format!("nvs_{}", hex::encode(rand::random::<[u8; 32]>()));
    let longest = session.customer_id.map_or(LIFETIME, |_| CUSTOMER_LIFETIME);
    let expires_at = sqlx::query_scalar!(
        "INSERT INTO ops.sessions (
             token_hash, key_hash, person_id, name, roles, customer_id, idle_limit, expires_at)
         VALUES ($1, $2, $3, $4, $5, $6, make_interval(secs => $7),
                 least(now() + make_interval(secs => $8),
                       (SELECT expires_at FROM ops.api_keys WHERE key_hash = $2)))
         RETURNING expires_at",
        &hash(&token),
        session.key_hash.as_ref().map(|hash| &hash[..]),
        session.person_id,
        session.name,
        session.roles,
        session.customer_id,
        limits.idle.map(|idle| idle.as_secs_f64()),
        limits
            .lifetime
            .unwrap_or(longest)
            .min(longest)
            .as_secs_f64(),
    )
    .fetch_one(&mut *transaction)
    .await?;
    if session.customer_id.is_none() {
        let by = session.key_hash.map_or("sso", |_| "key");
        let detail = json!({ "by": by, "roles": session.roles });
        let name = session.name;
        audit::record(&mut *transaction, name, "session.start", name, detail).await?;
    }
    transaction.commit().await?;
    Ok(Started { token, expires_at })
}

/// Resets the idle timer of the caller's session.
pub async fn renew(pool: &PgPool, caller: &Caller) -> Result<(), Problem> {
    let renewed = sqlx::query!(
        "UPDATE ops.running_sessions SET renewed_at = now() WHERE token_hash = $1",
        &token_hash(caller)?,
    );
    match renewed.execute(pool).await?.rows_affected() {
        0 => Err(UNAUTHENTICATED.because(NO_SUCH_KEY)),
        _ => Ok(()),
    }
}

/// Ends the caller's session.
pub async fn end(pool: &PgPool, caller: &Caller) -> Result<(), Problem> {
    let ended = sqlx::query!(
        "DELETE FROM ops.sessions WHERE token_hash = $1",
        &token_hash(caller)?
    );
    ended.execute(pool).await?;
    Ok(())
}

fn token_hash(caller: &Caller) -> Result<SecretHash, Problem> {
    match caller.bearer {
        Bearer::Token(hash) => Ok(hash),
        Bearer::Key(_) => {
            Err(NOT_FOUND.because("This request came with a key, and so has no session."))
        }
    }
}

/// Ends every session of a person, and the customers' tokens that they made. Their roles from
/// single sign-on are forgotten until they sign in again. Returns whether anyone has that name.
pub async fn end_all_of(pool: &PgPool, actor: &str, name: &str) -> sqlx::Result<bool> {
    let person_id = match people::find(pool, name).await? {
        Some(person) => person.person_id,
        None if name == crate::keys::BOOTSTRAP => name.to_owned(),
        None => return Ok(false),
    };
    let mut transaction = pool.begin().await?;
    let delete = sqlx::query!(
        "WITH forgotten AS (UPDATE ops.people SET roles = '{}' WHERE person_id = $1)
         DELETE FROM ops.running_sessions WHERE person_id = $1",
        person_id
    );
    let ended = delete.execute(&mut *transaction).await?.rows_affected();
    let detail = json!({ "sessions": ended });
    audit::record(&mut *transaction, actor, "session.end", name, detail).await?;
    transaction.commit().await?;
    Ok(true)
}

/// Deletes the sessions that have expired.
pub async fn prune(pool: &PgPool) -> sqlx::Result<()> {
    let delete = sqlx::query!("DELETE FROM ops.sessions WHERE expires_at < now()");
    delete.execute(pool).await.map(drop)
}
