use sqlx::migrate::{MigrateError, Migrator};
use sqlx::{AssertSqlSafe, PgPool};

use crate::error::ErrorClass;
use crate::migrating;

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
        let mut migrator = (self.migrator)();
        migrator.dangerous_set_table_name(self.history_table());
        // An older release may start beside a newer schema.
        migrator.set_ignore_missing(true);
        match migrating::run(pool, &migrator).await {
            // A role with rights to rows only cannot even check the history, and need not.
            Err(error)
                if migrating::class_of(&error) == ErrorClass::Denied
                    && self.require(pool).await.is_ok() =>
            {
                Ok(())
            }
            result => result,
        }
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
