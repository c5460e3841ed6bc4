use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use backon::Retryable;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgConnection, PgPool};
use tokio::time::Instant;

use crate::error::ErrorClass;
use crate::repeat::retry_delays;
use crate::timeout::with_timeout;

/// Each connection states it, so that a migration can keep an older release from writing what it
/// would get wrong.
const RELEASE: u32 = 2;
/// How long a request waits for a connection before it is answered 503.
const ACQUIRE_TIMEOUT: Duration = Duration::from_secs(3);
/// How long a service waits at start for a database that does not answer.
const STARTUP_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a connection has to show that it is alive.
const PING_TIMEOUT: Duration = Duration::from_secs(1);
/// A connection that was in use as recently as this is handed out again without a ping.
const RECENTLY_USED: Duration = Duration::from_millis(100);
/// About how long a connection in use keeps its query plans. PostgreSQL keeps one until the next
/// `ANALYZE`, so a plan that scans a quiet, empty table would go on scanning it as a burst fills
/// it.
const PLAN_LIFETIME: Duration = Duration::from_secs(1);

/// The size of a pool, and the limits of its sessions.
#[derive(Debug, Clone, Copy)]
pub struct PoolSettings {
    /// The most connections; 10 by default.
    pub size: u32,
    /// How long a statement waits for a lock; 5 s by default.
    pub lock_timeout: Duration,
    /// How long a statement may run, and a transaction may idle; 30 s by default.
    pub statement_timeout: Duration,
}

impl Default for PoolSettings {
    fn default() -> Self {
        Self {
            size: 10,
            lock_timeout: Duration::from_secs(5),
            statement_timeout: Duration::from_secs(30),
        }
    }
}

/// Why [`connect`] failed. The text never holds the password.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ConnectError(String);

/// Opens a pool once the database answers. PostgreSQL lists its sessions under `application_name`.
pub async fn connect(
    application_name: &str,
    url: &str,
    settings: PoolSettings,
) -> Result<PgPool, ConnectError> {
    if !url.starts_with("postgres://") && !url.starts_with("postgresql://") {
        return Err(ConnectError(
            "DATABASE_URL must start with postgres://".into(),
        ));
    }
    let options = url
        .parse::<PgConnectOptions>()
        .map_err(|error| ConnectError(format!("DATABASE_URL is wrong: {error}")))?
        .application_name(application_name)
        .disable_statement_logging();
    wait_for_server(&options).await?;

    let session_sql = session_sql(settings);
    let replan_interval = PLAN_LIFETIME / settings.size;
    let next_replan = Mutex::new(Instant::now());
    Ok(PgPoolOptions::new()
        .max_connections(settings.size)
        .acquire_timeout(ACQUIRE_TIMEOUT)
        .after_connect(move |connection, _| {
            let sql = AssertSqlSafe(session_sql.clone());
            Box::pin(async move { sqlx::raw_sql(sql).execute(connection).await.map(drop) })
        })
        .test_before_acquire(false)
        .before_acquire(|connection, metadata| {
            Box::pin(
                async move { Ok(metadata.idle_for < RECENTLY_USED || ping(connection).await?) },
            )
        })
        // A connection must answer before it goes back. Otherwise one that went silent, or whose
        // cancelled statement still runs, would keep its slot and its locks.
        .after_release(move |connection, _| {
            let mut next_replan = next_replan.lock().unwrap_or_else(PoisonError::into_inner);
            if Instant::now() < *next_replan {
                return Box::pin(ping(connection));
            }
            *next_replan = Instant::now() + replan_interval;
            Box::pin(discard_plans(connection))
        })
        .connect_lazy_with(options))
}

/// Overrides the server's defaults where Nivaran depends on them: the locking assumes read
/// committed, and a confirmed commit must be on disk. An incremental sort would let a list take an
/// index that only begins with its order.
fn session_sql(settings: PoolSettings) -> String {
    let milliseconds = |duration: Duration| duration.as_millis().clamp(1, i32::MAX as u128);
    let lock_timeout = milliseconds(settings.lock_timeout);
    let statement_timeout = milliseconds(settings.statement_timeout);
    format!(
        "SET lock_timeout = {lock_timeout};
         SET statement_timeout = {statement_timeout};
         SET idle_in_transaction_session_timeout = {statement_timeout};
         SET client_connection_check_interval = 250;
         SET TIME ZONE 'UTC';
         SET jit = off;
         SET enable_incremental_sort = off;
         SET default_transaction_isolation = 'read committed';
         SET nivaran.release = {RELEASE};
         SELECT set_config('synchronous_commit', 'on', false)
         WHERE current_setting('synchronous_commit') = 'off'"
    )
}

/// `true` tells the pool to keep the connection.
async fn ping(connection: &mut PgConnection) -> sqlx::Result<bool> {
    with_timeout(PING_TIMEOUT, connection.ping()).await?;
    Ok(true)
}

/// `true` tells the pool to keep the connection.
async fn discard_plans(connection: &mut PgConnection) -> sqlx::Result<bool> {
    with_timeout(
        PING_TIMEOUT,
        sqlx::raw_sql("DISCARD PLANS").execute(connection),
    )
    .await?;
    Ok(true)
}

async fn wait_for_server(options: &PgConnectOptions) -> Result<(), ConnectError> {
    let deadline = Instant::now() + STARTUP_TIMEOUT;
    // Waiting does not fix a wrong certificate.
    let is_worth_waiting = |error: &sqlx::Error| {
        ErrorClass::of(error) == ErrorClass::Outage
            && !matches!(error, sqlx::Error::Tls(_))
            && Instant::now() < deadline
    };
    let attempt = || async {
        with_timeout(ACQUIRE_TIMEOUT, options.connect())
            .await?
            .close()
            .await
    };
    attempt
        .retry(retry_delays())
        .when(is_worth_waiting)
        .await
        .map_err(|error| {
            ConnectError(format!(
                "cannot connect to PostgreSQL at {}:{}: {error}",
                options.get_host(),
                options.get_port()
            ))
        })
}

/// Another pool with the same settings as `pool`, for work that must neither wait for its
/// connections nor use them up. It connects when it is first used.
pub fn separate_pool(pool: &PgPool, size: u32) -> PgPool {
    pool.options()
        .clone()
        .max_connections(size)
        .connect_lazy_with((*pool.connect_options()).clone())
}
