use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use nivaran_server::Problem;
use nivaran_server::problem::UNAVAILABLE;
use nivaran_server::settings::Secret;
use sqlx::PgPool;
use subtle::ConstantTimeEq;
use tokio::sync::Semaphore;

use crate::caller::{ADMIN, Caller};
use crate::keys::{self, KeyHash};
use crate::lookup::Lookup;
use crate::shares::Shares;

/// How long a key is trusted without asking the database, and so how long a revoked one still
/// works.
const CACHE_LIFETIME: Duration = Duration::from_secs(3);
const MAX_NEW_KEYS: usize = 256;

/// Turns a key into a caller. Routes behind [`allow`](crate::allow) need it, in an `Arc`, as an
/// extension.
pub struct Authenticator {
    lookup: Lookup,
    /// A permit for each request that waits to learn of a key that has not been seen here. Without
    /// this limit, wrong keys could take up all the requests that a service allows.
    new_keys: Semaphore,
    pub(crate) shares: Shares,
    admin_key_hash: Option<KeyHash>,
    /// Holds only real keys, so callers cannot make it grow.
    cache: Mutex<HashMap<KeyHash, (Instant, Caller)>>,
}

impl Authenticator {
    /// `admin_key` has the admin role without being stored. A caller may have `share` requests
    /// under way.
    pub fn new(pool: PgPool, admin_key: Option<&Secret>, share: usize) -> Self {
        Self {
            lookup: Lookup::start(pool),
            new_keys: Semaphore::new(MAX_NEW_KEYS),
            shares: Shares::new(share),
            admin_key_hash: admin_key.map(|key| keys::hash(key.expose())),
            cache: Mutex::default(),
        }
    }

    /// `None` if the key is unknown or revoked. Stored keys are looked up by hash, so the time that
    /// a lookup takes says nothing of a key.
    pub(crate) async fn identify(&self, key: &str) -> Result<Option<Caller>, Problem> {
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
        let cached = cache().get(&hash).cloned();
        let _waiting = match cached {
            Some((asked_at, caller)) if asked_at.elapsed() < CACHE_LIFETIME => {
                return Ok(Some(caller));
            }
            Some(_) => None,
            None => Some(self.new_keys.try_acquire().map_err(|_| {
                UNAVAILABLE
                    .because("Too many unknown keys are being checked. Send the request again.")
            })?),
        };

        let asked_at = Instant::now();
        let Some(caller) = self.lookup.find(hash).await? else {
            cache().remove(&hash);
            return Ok(None);
        };
        cache().insert(hash, (asked_at, caller.clone()));
        Ok(Some(caller))
    }
}
