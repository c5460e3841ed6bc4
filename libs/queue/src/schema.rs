use backon::Retryable;
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::{AssertSqlSafe, Connection, PgPool};

use crate::queue::retry_delays;

/// One crate's migrations, with a history table of their own.
pub struct Schema {
    pub name: &'static str,
    pub migrator: fn() -> Migrator,
}

pub const SCHEMA: Schema = Schema { name: "queue", migrator: || sqlx::migrate!("../../migrations/queue") };

/// Creates or upgrades this crate's tables in the schema `ops`. Safe to run twice at once.
pub async fn migrate(pool: &PgPool) -> Result<(), MigrateError> {
    SCHEMA.apply(pool).await
}

impl Schema {
    fn history_table(&self) -> String {
        format!("ops.{}_migrations", self.name)
    }

    /// Waits for as long as others hold the locks that it needs.
    pub async fn apply(&self, pool: &PgPool) -> Result<(), MigrateError> {
        (|| self.try_apply(pool))
            .retry(retry_delays())
            .when(is_lock_conflict)
            .notify(|_, _| tracing::warn!(schema = self.name, "the migration is waiting for a lock"))
            .await
    }

    async fn try_apply(&self, pool: &PgPool) -> Result<(), MigrateError> {
        let mut migrator = (self.migrator)();
        migrator.dangerous_set_table_name(self.history_table());
        migrator.create_schema("ops");
        // An older release may start beside a newer schema.
        migrator.set_ignore_missing(true);
        // The connection leaves the pool: a failed run keeps its advisory lock until the session ends.
        let mut connection = pool.acquire().await?.detach();
        // Every query on a table queues behind a migration that waits to lock it, so the wait must be short. It is
        // also below PostgreSQL's `deadlock_timeout`, so that in a deadlock the migration is the one to give way.
        sqlx::raw_sql("SET lock_timeout = '500ms'; SET statement_timeout = 0")
            .execute(&mut connection)
            .await?;
        migrator.run_direct(None, &mut connection, false).await?;
        Ok(connection.close().await?)
    }

    /// The newest version that this build knows.
    pub fn wanted(&self) -> i64 {
        (self.migrator)().iter().map(|migration| migration.version).max().unwrap_or(0)
    }

    /// The newest version in the database; 0 if there is none.
    pub async fn applied(&self, pool: &PgPool) -> sqlx::Result<i64> {
        let sql = format!("SELECT coalesce(max(version), 0) FROM {} WHERE success", self.history_table());
        match sqlx::query_scalar(AssertSqlSafe(sql)).fetch_one(pool).await {
            Err(sqlx::Error::Database(error)) if error.code().as_deref() == Some("42P01") => Ok(0),
            result => result,
        }
    }
}

fn is_lock_conflict(error: &MigrateError) -> bool {
    let (MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _)) = error else {
        return false;
    };
    let code = error.as_database_error().and_then(|error| error.code());
    matches!(code.as_deref(), Some("55P03" | "40P01"))
}
