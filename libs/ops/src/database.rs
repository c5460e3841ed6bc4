use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, bail};
use nivaran_queue::internal::{Schema, is_outage, retry_delays};
use nivaran_runtime::settings::{Secret, positive_duration};
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, PgPool};
use tokio::time::{Instant, sleep, timeout};

/// Each connection states it, so that a migration can keep an older release from writing what it would get wrong.
const RELEASE: u32 = 2;
/// How long a request waits for a connection before it is answered 503.
const ACQUIRE: Duration = Duration::from_secs(3);
/// How long a service waits at start for a database that does not answer.
const STARTUP: Duration = Duration::from_secs(10);
/// About how long a connection in use keeps its query plans. PostgreSQL keeps one until the next `ANALYZE`, so
/// a plan that scans a quiet, empty table would go on scanning it as a burst fills it.
const PLAN_LIFE: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, clap::Args)]
pub struct PoolSettings {
    /// The most connections in the pool. A relay holds one more to listen, and the PostgreSQL queue up to five
    #[arg(long, env = "NIVARAN_POOL_SIZE", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=1000))]
    pub pool_size: u32,
    /// How long a statement waits for a lock, and a request for its twin
    #[arg(long, env = "NIVARAN_LOCK_TIMEOUT", default_value = "5s", value_parser = positive_duration)]
    pub lock_timeout: Duration,
    /// How long a statement may run, and a transaction may idle, before PostgreSQL ends it and frees its rows
    #[arg(long, env = "NIVARAN_DATABASE_TIMEOUT", default_value = "30s", value_parser = positive_duration)]
    pub database_timeout: Duration,
}

impl Default for PoolSettings {
    fn default() -> Self {
        Self {
            pool_size: 10,
            lock_timeout: Duration::from_secs(5),
            database_timeout: Duration::from_secs(30),
        }
    }
}

/// Opens a pool once the database answers.
pub async fn connect(name: &str, url: &Secret, settings: &PoolSettings) -> anyhow::Result<PgPool> {
    let url = url.expose();
    anyhow::ensure!(
        url.starts_with("postgres://") || url.starts_with("postgresql://"),
        "DATABASE_URL must start with postgres://"
    );
    let options = url
        .parse::<PgConnectOptions>()
        .context("DATABASE_URL is wrong")?
        .application_name(name)
        .disable_statement_logging();
    await_server(&options).await?;

    let milliseconds = |duration: Duration| duration.as_millis().clamp(1, i32::MAX as u128);
    let (lock, limit) = (milliseconds(settings.lock_timeout), milliseconds(settings.database_timeout));
    // Whatever the server's defaults: the locking assumes read committed, and a confirmed commit must be on disk.
    // An incremental sort would let a list take an index that only begins with its order.
    let session = format!(
        "SET lock_timeout = {lock}; SET statement_timeout = {limit}; SET idle_in_transaction_session_timeout = {limit};
         SET client_connection_check_interval = 250; SET TIME ZONE 'UTC'; SET jit = off; SET enable_incremental_sort = off;
         SET default_transaction_isolation = 'read committed'; SET nivaran.release = {RELEASE};
         SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"
    );
    let (replan_interval, next_replan) = (PLAN_LIFE / settings.pool_size, Mutex::new(Instant::now()));
    Ok(PgPoolOptions::new()
        .max_connections(settings.pool_size)
        .acquire_timeout(ACQUIRE)
        .after_connect(move |connection, _| {
            let session = AssertSqlSafe(session.clone());
            Box::pin(async move { sqlx::raw_sql(session).execute(connection).await.map(drop) })
        })
        // A connection that was used a moment ago has just proved itself.
        .test_before_acquire(false)
        .before_acquire(|connection, used| {
            Box::pin(
                async move { Ok(used.idle_for < Duration::from_millis(100) || answers(connection).await?) },
            )
        })
        // Without a limit, a connection that went silent, or whose cancelled statement still runs, keeps its slot
        // and its locks.
        .after_release(move |connection, _| {
            let mut next_replan = next_replan.lock().unwrap_or_else(PoisonError::into_inner);
            if Instant::now() < *next_replan {
                return Box::pin(answers(connection));
            }
            *next_replan = Instant::now() + replan_interval;
            Box::pin(promptly(async { sqlx::raw_sql("DISCARD PLANS").execute(connection).await.map(drop) }))
        })
        .connect_lazy_with(options))
}

async fn answers(connection: &mut sqlx::PgConnection) -> sqlx::Result<bool> {
    promptly(connection.ping()).await
}

async fn promptly(exchange: impl Future<Output = sqlx::Result<()>>) -> sqlx::Result<bool> {
    let answer = timeout(Duration::from_secs(1), exchange).await;
    answer.map_err(|_| sqlx::Error::Io(std::io::ErrorKind::TimedOut.into()))?.map(|()| true)
}

async fn await_server(options: &PgConnectOptions) -> anyhow::Result<()> {
    let deadline = Instant::now() + STARTUP;
    let mut delays = retry_delays();
    loop {
        let attempt = timeout(ACQUIRE, options.connect()).await;
        match attempt.unwrap_or_else(|_| Err(sqlx::Error::Io(std::io::ErrorKind::TimedOut.into()))) {
            Ok(connection) => return Ok(connection.close().await?),
            Err(error)
                if is_outage(&error)
                    && !matches!(error, sqlx::Error::Tls(_))
                    && Instant::now() < deadline =>
            {
                sleep(delays.next().unwrap_or_default()).await;
            }
            Err(error) => bail!(
                "cannot connect to PostgreSQL at {}:{}: {error}",
                options.get_host(),
                options.get_port()
            ),
        }
    }
}

/// Refuses a schema older than this build. A newer one is accepted, and itself refuses any write that this build
/// would get wrong.
pub async fn require_schemas(pool: &PgPool, schemas: &[Schema]) -> anyhow::Result<()> {
    for schema in schemas {
        let (applied, wanted) = (schema.applied(pool).await?, schema.wanted());
        if applied < wanted {
            bail!(
                "the database's {} schema is at version {applied}, and this build needs {wanted}; run `nivaran migrate`",
                schema.name
            );
        }
    }
    Ok(())
}
