//! Runs migrations beside services that keep working.
//!
//! A migration that starts with `-- no-transaction` must be one
//! `CREATE INDEX CONCURRENTLY IF NOT EXISTS`.

use backon::Retryable;
use sqlx::migrate::{Migrate, MigrateError, Migration, Migrator};
use sqlx::{AssertSqlSafe, Connection, PgConnection, PgPool};

use crate::error::ErrorClass;
use crate::repeat::retry_delays;

/// Every query on a table queues behind a migration that waits to lock it, so the wait must be
/// short. It is also below PostgreSQL's `deadlock_timeout`, so that in a deadlock the migration is
/// the one to give way.
const WAIT_BRIEFLY: &str = "SET lock_timeout = '500ms'; SET statement_timeout = 0";
/// Building an index concurrently waits for every older transaction, and no query waits for it.
const WAIT_FOR_EVER: &str = "SET lock_timeout = 0";

pub(crate) async fn run(pool: &PgPool, migrator: &Migrator) -> Result<(), MigrateError> {
    (|| try_run(pool, migrator))
        .retry(retry_delays())
        .when(|error| class_of(error).is_contention())
        .notify(|_, _| tracing::warn!("the migration is waiting for a lock"))
        .await
}

pub(crate) fn class_of(error: &MigrateError) -> ErrorClass {
    match error {
        MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => {
            ErrorClass::of(error)
        }
        _ => ErrorClass::Other,
    }
}

async fn try_run(pool: &PgPool, migrator: &Migrator) -> Result<(), MigrateError> {
    // The connection leaves the pool, since it keeps the migrators' lock until its session ends.
    let mut connection = pool.acquire().await?.detach();
    execute(&mut connection, WAIT_BRIEFLY).await?;
    connection.lock().await?;
    // `CREATE SCHEMA IF NOT EXISTS` needs a right on the database even if the schema exists.
    let create_schema =
        "DO $$ BEGIN IF to_regnamespace('ops') IS NULL THEN CREATE SCHEMA ops; END IF; END $$";
    execute(&mut connection, create_schema).await?;
    for migration in migrator.iter() {
        if migration.no_tx {
            execute(&mut connection, WAIT_FOR_EVER).await?;
            drop_half_built_index(&mut connection, migration).await?;
        }
        migrator
            .run_direct(Some(migration.version), &mut connection, false)
            .await?;
        execute(&mut connection, WAIT_BRIEFLY).await?;
    }
    Ok(connection.close().await?)
}

/// A build that was interrupted leaves an invalid index, which `IF NOT EXISTS` would accept.
async fn drop_half_built_index(
    connection: &mut PgConnection,
    migration: &Migration,
) -> sqlx::Result<()> {
    let find = sqlx::query_scalar(
        "SELECT format('DROP INDEX CONCURRENTLY ops.%I', relname)
         FROM pg_index JOIN pg_class ON oid = indexrelid
         WHERE NOT indisvalid AND relnamespace = 'ops'::regnamespace
           AND strpos($1, ' EXISTS ' || relname || ' ON ') > 0",
    );
    let statement: Option<String> = find
        .bind(migration.sql.as_str())
        .fetch_optional(&mut *connection)
        .await?;
    match statement {
        Some(statement) => execute(connection, &statement).await,
        None => Ok(()),
    }
}

async fn execute(connection: &mut PgConnection, sql: &str) -> sqlx::Result<()> {
    sqlx::raw_sql(AssertSqlSafe(sql))
        .execute(connection)
        .await
        .map(drop)
}
