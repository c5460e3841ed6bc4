use std::sync::Once;

use nivaran_http::telemetry::{self, LogFormat};
use nivaran_postgres::{PoolSettings, connect};
use sqlx::{AssertSqlSafe, Connection, PgConnection, PgPool};
use tokio::sync::OnceCell;

use crate::{required, unique, until};

/// A database of one test's own, on the server that `scripts/test` started.
pub struct Database {
    pub url: String,
    /// The test's own connections, which no proxy disturbs.
    pub pool: PgPool,
}

impl Database {
    pub async fn empty() -> Self {
        Self::copy_of("template0").await
    }

    pub async fn migrated() -> Self {
        static TEMPLATE: OnceCell<String> = OnceCell::const_new();
        let template = TEMPLATE.get_or_init(async || {
            let database = Self::empty().await;
            nivaran::migrate(&database.pool).await.unwrap();
            database.pool.close().await;
            database.url.rsplit('/').next().unwrap().to_owned()
        });
        Self::copy_of(template.await).await
    }

    async fn copy_of(template: &str) -> Self {
        static TELEMETRY: Once = Once::new();
        TELEMETRY.call_once(|| telemetry::install("tests", LogFormat::Text, "error").unwrap());
        let server = required("TEST_DATABASE_URL");
        let name = unique("test_");
        let mut admin = PgConnection::connect(&server).await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(format!(
            "CREATE DATABASE {name} TEMPLATE {template}"
        )))
        .execute(&mut admin)
        .await
        .unwrap();
        admin.close().await.unwrap();
        Self::at(format!("{}/{name}", server.rsplit_once('/').unwrap().0)).await
    }

    pub async fn at(url: String) -> Self {
        Self {
            pool: sqlx::postgres::PgPoolOptions::new()
                .max_connections(8)
                .connect(&url)
                .await
                .unwrap(),
            url,
        }
    }

    pub async fn run(&self, sql: &str) {
        sqlx::raw_sql(AssertSqlSafe(sql))
            .execute(&self.pool)
            .await
            .unwrap_or_else(|error| panic!("{sql}: {error}"));
    }

    /// `from` is a table, with a `WHERE` if wanted.
    pub async fn count(&self, from: &str) -> i64 {
        let sql = format!("SELECT count(*) FROM {from}");
        sqlx::query_scalar(AssertSqlSafe(sql))
            .fetch_one(&self.pool)
            .await
            .unwrap_or_else(|error| panic!("{from}: {error}"))
    }

    /// Events with no effect yet, postings not yet posted, and disputes that the worker is still
    /// to judge again.
    pub async fn work_left(&self) -> i64 {
        self.count(
            "(SELECT FROM ops.event_states WHERE state NOT IN ('processed', 'discarded')
              UNION ALL SELECT FROM ops.postings WHERE status NOT IN ('confirmed', 'cancelled')
              UNION ALL SELECT FROM ops.disputes WHERE judge_at IS NOT NULL) work",
        )
        .await
    }

    pub async fn await_count(&self, from: &str, count: i64) {
        until(&format!("{from} had {count} rows"), async || {
            self.count(from).await == count
        })
        .await;
    }

    /// Every table in which some row has the card number 4111 1111 1111 1111, as text or as bytes,
    /// and with or without separators.
    pub async fn tables_with_the_card(&self) -> Vec<String> {
        let in_bytes = "34313131(..)?31313131(..)?31313131";
        (self.tables_matching(&format!("4111.?1111.?1111|{in_bytes}"))).await
    }

    /// Every table in which some row, as a dump would show it, matches the regular expression.
    pub async fn tables_matching(&self, pattern: &str) -> Vec<String> {
        let sql = format!(
            "SELECT tablename::text FROM pg_tables WHERE schemaname = 'ops' AND query_to_xml(format(
                 'SELECT 1 FROM ops.%I r WHERE r::text ~ %L', tablename, '{pattern}'
             ), false, true, '')::text <> '' ORDER BY 1"
        );
        self.texts(&sql).await
    }

    pub async fn texts(&self, sql: &str) -> Vec<String> {
        sqlx::query_scalar(AssertSqlSafe(sql))
            .fetch_all(&self.pool)
            .await
            .unwrap_or_else(|error| panic!("{sql}: {error}"))
    }

    /// An open transaction that has run `sql`, to hold its locks.
    pub async fn holding(&self, sql: &str) -> sqlx::Transaction<'static, sqlx::Postgres> {
        let mut transaction = self.pool.begin().await.unwrap();
        sqlx::raw_sql(AssertSqlSafe(sql))
            .execute(&mut *transaction)
            .await
            .unwrap();
        transaction
    }

    /// An open transaction that makes any writer of an event wait. Readers pass, so a service's
    /// upkeep is not counted by [`Self::await_lock_waiters`].
    pub async fn blocking_new_events(&self) -> sqlx::Transaction<'static, sqlx::Postgres> {
        self.holding("LOCK ops.outbox IN EXCLUSIVE MODE").await
    }

    /// An open transaction that holds the lock of every payment.
    pub async fn locking_payments(&self) -> sqlx::Transaction<'static, sqlx::Postgres> {
        self.holding("SELECT FROM ops.transactions FOR UPDATE")
            .await
    }

    /// Commits `holder` once that many sessions wait for a lock.
    pub async fn release_to(&self, waiters: i64, holder: sqlx::Transaction<'_, sqlx::Postgres>) {
        self.await_lock_waiters(waiters).await;
        holder.commit().await.unwrap();
    }

    /// Keeps the statistics as they are, and autovacuum's reads out of any count.
    pub async fn stop_autovacuum(&self) {
        let sql = "SELECT format('ALTER TABLE ops.%I SET (autovacuum_enabled = false)', tablename)
                   FROM pg_tables WHERE schemaname = 'ops'";
        self.run(&self.texts(sql).await.join(";")).await;
    }

    /// Has the test's own connections report what they have read. An idle one takes up to 10 s to
    /// do that, and so would add to a later count of [`buffers`].
    pub async fn flush_statistics(&self) {
        let mut flushed = Vec::new();
        for _ in 0..self.pool.options().get_max_connections() {
            let mut connection = self.pool.acquire().await.unwrap();
            let flush = sqlx::raw_sql("SELECT pg_stat_force_next_flush()");
            flush.execute(&mut *connection).await.unwrap();
            flushed.push(connection);
        }
    }

    pub async fn await_lock_waiters(&self, count: i64) {
        self.await_count(
            "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'",
            count,
        )
        .await;
    }
}

/// The blocks of tables and indexes that `work` touches on `pool`, which must have one connection.
/// Call [`Database::flush_statistics`] first. Nothing else may use the database meanwhile.
pub async fn buffers<T>(pool: &PgPool, work: impl Future<Output = T>) -> i64 {
    let so_far = async || -> i64 {
        sqlx::raw_sql("SELECT pg_stat_force_next_flush()")
            .execute(pool)
            .await
            .unwrap();
        let sql = "SELECT sum(pg_stat_get_blocks_fetched(oid))::bigint FROM pg_class
                   WHERE relnamespace = 'ops'::regnamespace";
        sqlx::query_scalar(sql).fetch_one(pool).await.unwrap()
    };
    let before = so_far().await;
    work.await;
    so_far().await - before
}

/// A pool as a service would open it.
pub async fn service_pool(url: &str, pool_size: u32) -> PgPool {
    connect(
        "tests",
        url,
        PoolSettings {
            size: pool_size,
            ..PoolSettings::default()
        },
    )
    .await
    .unwrap()
}

/// The statement that records the events which meet `condition` as published at `time`, as a relay
/// would, and sends nothing.
pub fn mark_published(condition: &str, time: &str) -> String {
    format!(
        "WITH marked AS (
             UPDATE ops.outbox SET published_at = {time} WHERE {condition} RETURNING position
         ),
         claimed AS (
             DELETE FROM ops.new_deliveries WHERE destination = 0 AND position IN (TABLE marked)
         )
         INSERT INTO ops.sends (sent_at, block, destination, positions)
         SELECT {time}, ops.block_of(position), 0, array_agg(position) FROM marked
         GROUP BY 2 ORDER BY 2"
    )
}

/// The statement that changes what is on record of every event's way to the relay's own queue.
pub fn set_in_own_deliveries(assignments: &str) -> String {
    format!(
        "SELECT ops.track_deliveries(0, array(SELECT position FROM ops.outbox));
         UPDATE ops.tracked_deliveries SET {assignments} WHERE destination = 0"
    )
}

/// The events that were lost from the relay's own queue, and sent again.
pub const REPUBLISHED: &str =
    "ops.outbox JOIN ops.tracked_deliveries USING (position) WHERE destination = 0 AND losses > 0";
