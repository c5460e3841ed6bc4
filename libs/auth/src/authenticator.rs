use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use nivaran_server::settings::Secret;
use sqlx::PgPool;
use subtle::ConstantTimeEq;

use crate::caller::{ADMIN, Caller};
use crate::keys::{self, KeyHash};

/// How long a key is trusted without asking the database, and so how long a revoked one still
/// works.
const CACHE_LIFETIME: Duration = Duration::from_secs(3);

/// Turns a key into a caller. Routes behind [`allow`](crate::allow) need it, in an `Arc`, as an
/// extension.
pub struct Authenticator {
    pool: PgPool,
    admin_key_hash: Option<KeyHash>,
    /// Holds only real keys, so callers cannot make it grow.
    cache: Mutex<HashMap<KeyHash, (Instant, Caller)>>,
}

impl Authenticator {
    /// `admin_key` has the admin role without being stored.
    pub fn new(pool: PgPool, admin_key: Option<&Secret>) -> Self {
        Self {
            pool,
            admin_key_hash: admin_key.map(|key| keys::hash(key.expose())),
            cache: Mutex::default(),
        }
    }

    /// `None` if the key is unknown or revoked. Stored keys are looked up by hash, so the time that
    /// a lookup takes says nothing of a key.
    pub(crate) async fn identify(&self, key: &str) -> sqlx::Result<Option<Caller>> {
        let hash = keys::hash(key);
        if self
            .admin_key_hash
            .is_some_and(|admin| admin.ct_eq(&hash).into())
        {
            return Ok(Some(Caller {
                name: keys::BOOTSTRAP.into(),
                roles: [ADMIN.to_owned()].into(),
            }));
        }
        let cache = || self.cache.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((asked_at, caller)) = cache().get(&hash)
            && asked_at.elapsed() < CACHE_LIFETIME
        {
            return Ok(Some(caller.clone()));
        }

        let asked_at = Instant::now();
        let query = sqlx::query!(
            "SELECT name, roles FROM ops.api_keys WHERE key_hash = $1 AND revoked_at IS NULL",
            &hash
        );
        let Some(row) = query.fetch_optional(&self.pool).await? else {
            return Ok(None);
        };
        let caller = Caller {
            name: row.name.into(),
            roles: row.roles.into(),
        };
        cache().insert(hash, (asked_at, caller.clone()));
        Ok(Some(caller))
    }
}
