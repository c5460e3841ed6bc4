use backon::Retryable;
use sqlx::migrate::{MigrateError, Migrator};
use sqlx::{AssertSqlSafe, Connection, PgPool};

use crate::error::ErrorClass;
use crate::repeat::retry_delays;

/// One set of migrations. Its tables are in the SQL schema `ops`, and its history in
/// `ops.NAME_migrations`.
#[derive(Debug, Clone, Copy)]
pub struct Schema {
    name: &'static str,
    migrator: fn() -> Migrator,
}

/// Why a program must not start on a database.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SchemaError {
    /// The database lacks migrations that this build needs.
    #[error(
        "the database's {name} schema is at version {applied}, and this build needs {needed}; \
         run `nivaran migrate`"
    )]
    Outdated {
        /// The name of the set of migrations.
        name: &'static str,
        /// The newest version in the database.
        applied: i64,
        /// The newest version in this build.
        needed: i64,
    },
    /// The database could not be asked.
    #[error(transparent)]
    Database(#[from] sqlx::Error),
}

impl Schema {
    /// `migrator` is a closure around `sqlx::migrate!`. `name` becomes part of a table's name, so
    /// it must never change.
    pub const fn new(name: &'static str, migrator: fn() -> Migrator) -> Self {
        Self { name, migrator }
    }

    /// The short name, such as `outbox`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    fn history_table(&self) -> String {
        format!("ops.{}_migrations", self.name)
    }

    /// Applies the migrations that the database lacks. It is safe to run twice at once, and waits
    /// for as long as others hold the locks that it needs.
    pub async fn apply(&self, pool: &PgPool) -> Result<(), MigrateError> {
        (|| self.try_apply(pool))
            .retry(retry_delays())
            .when(is_contention)
            .notify(|_, _| {
                tracing::warn!(schema = self.name, "the migration is waiting for a lock")
            })
            .await
    }

    async fn try_apply(&self, pool: &PgPool) -> Result<(), MigrateError> {
        let mut migrator = (self.migrator)();
        migrator.dangerous_set_table_name(self.history_table());
        migrator.create_schema("ops");
        // An older release may start beside a newer schema.
        migrator.set_ignore_missing(true);
        // The connection leaves the pool: a failed run keeps its advisory lock until the session
        // ends.
        let mut connection = pool.acquire().await?.detach();
        // Every query on a table queues behind a migration that waits to lock it, so the wait must
        // be short. It is also below PostgreSQL's `deadlock_timeout`, so that in a deadlock the
        // migration is the one to give way.
        sqlx::raw_sql("SET lock_timeout = '500ms'; SET statement_timeout = 0")
            .execute(&mut connection)
            .await?;
        migrator.run_direct(None, &mut connection, false).await?;
        Ok(connection.close().await?)
    }

    /// Fails if the database is older than this build. A newer one is accepted: it refuses by
    /// itself any write that this build would get wrong.
    pub async fn require(&self, pool: &PgPool) -> Result<(), SchemaError> {
        let applied = self.applied_version(pool).await?;
        let needed = (self.migrator)()
            .iter()
            .map(|migration| migration.version)
            .max()
            .unwrap_or(0);
        if applied < needed {
            return Err(SchemaError::Outdated {
                name: self.name,
                applied,
                needed,
            });
        }
        Ok(())
    }

    /// The newest version in the database, or 0 if there is none.
    pub async fn applied_version(&self, pool: &PgPool) -> sqlx::Result<i64> {
        let sql = format!(
            "SELECT coalesce(max(version), 0) FROM {} WHERE success",
            self.history_table()
        );
        match sqlx::query_scalar(AssertSqlSafe(sql)).fetch_one(pool).await {
            Err(error) if ErrorClass::of(&error) == ErrorClass::MissingTable => Ok(0),
            result => result,
        }
    }
}

fn is_contention(error: &MigrateError) -> bool {
    match error {
        MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => {
            ErrorClass::of(error).is_contention()
        }
        _ => false,
    }
}
